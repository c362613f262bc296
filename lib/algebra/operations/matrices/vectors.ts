/** Products, lengths and angles of vectors. Each is its defining formula, simplified and checked. */
import { ReckonerError } from "../../../errors.ts";
import { isReal, toDouble } from "../../canonical/signs.ts";
import { canonical } from "../../canonical/substitute.ts";
import { vanishes } from "../../canonical/vanishing.ts";
import type { Context } from "../../context.ts";
import { infinitySign, isScalar } from "../../expression/inspect.ts";
import { I, list, type Nested, nested, ONE, TWO, type Typed, ZERO } from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { contains, isConstant } from "../../expression/walk.ts";
import { mapGrid, transposed } from "../../matrices/grid.ts";
import { entryByEntry } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { simplified } from "../simplify.ts";
import { matrixAnswer } from "./checked.ts";
import {
  entriesOfVector,
  type Given,
  requireMatrix,
  requireVector,
  requireVectorPair,
} from "./shapes.ts";

export function byFormula(
  formula: (context: Context, call: Nested<"typed">) => Typed,
): Implementation {
  return {
    run: (context, call) => {
      const written = formula(context, call);
      context.step`By its definition, this is ${written}`;
      const [{ value, verified }, conditions] = context.quietly(() =>
        context.withConditions(() => entryByEntry(written, (entry) => simplified(context, entry)))
      );
      context.require(...conditions);
      const evidence = "it equals the defining formula with the entries put in";
      return { ...matrixAnswer(call, value, evidence), verified };
    },
  };
}

export function writtenDot(u: readonly Typed[], v: readonly Typed[]): Typed {
  return verbatim.add(...u.map((entry, k) => verbatim.mul(entry, v[k])));
}

/** The cross product, where `times(i, j)` is entry `i` of the first times entry `j` of the second. */
export function crossed(times: (i: number, j: number) => Typed): Typed[] {
  return [[1, 2], [2, 0], [0, 1]].map(([i, j]) => verbatim.sub(times(i, j), times(j, i)));
}

/** An entry such as sqrt(x) is taken where it is real. */
function isComplex(e: Typed): boolean {
  const entry = canonical(e);
  return !isReal(entry) && (isConstant(entry) || contains(entry, I));
}

function squaredLength(v: readonly Typed[]): Typed {
  return verbatim.add(
    ...v.map((e) => verbatim.pow(isComplex(e) ? verbatim.call("Abs", e) : e, TWO)),
  );
}

export function writtenLength(v: readonly Typed[]): Typed {
  return verbatim.call("sqrt", squaredLength(v));
}

export function requireDirection(v: readonly Typed[]): readonly Typed[] {
  if (!v.every((entry) => vanishes(canonical(entry)))) return v;
  throw new ReckonerError("The zero vector has no direction");
}

function dot(context: Context, { name, args }: Nested<"typed">): Typed {
  if (!args.every(entriesOfVector) && !args.some(isScalar)) {
    return context.resolve(verbatim.mul(...args));
  }
  if (args.some((arg) => contains(arg, I))) {
    context.note`Neither vector is conjugated; for that, write dot(u, conjugate(v))`;
  }
  return writtenDot(...requireVectorPair(args, name));
}

function cross(context: Context, { name, args }: Nested<"typed">): Typed {
  const [u, v] = requireVectorPair(args, name);
  if (u.length !== 2 && u.length !== 3) {
    throw new ReckonerError(`cross takes vectors of 3 entries, not of ${u.length}`);
  }
  if (u.length === 2) context.note`Took the third entry of both vectors as 0`;
  return list(crossed((i, j) => verbatim.mul(u[i] ?? ZERO, v[j] ?? ZERO)));
}

function norm(context: Context, { name, args: [given, order], options }: Nested<"typed">): Typed {
  if (isScalar(given) && !order) {
    if (given.kind === "symbol") {
      context.note`Read ${given} as a number, as it is not defined as a vector`;
    }
    return verbatim.call("Abs", given);
  }
  const word = options.word ?? options.ord;
  if (word !== undefined && !/^fro(benius)?$/i.test(word)) {
    throw new ReckonerError(`norm takes an order such as 1, 2 or oo, or "fro", not "${word}"`);
  }
  const vector = entriesOfVector(given);
  const rows = vector ? transposed([vector]) : requireMatrix(given, name);
  if (!order) {
    if (!vector && !word) {
      context.note`This is the Frobenius norm; norm(A, 2) is the largest singular value`;
    }
    return writtenLength(rows.flat());
  }
  const sizes = mapGrid(rows, (entry) => verbatim.call("Abs", entry));
  const largestSum = (lines: Given): Typed =>
    verbatim.call("Max", ...lines.map((line) => verbatim.add(...line)));
  if (infinitySign(order) > 0) return largestSum(sizes);
  const p = toDouble(order);
  if (p === 1) return largestSum(transposed(sizes));
  if (!vector && p === 2) {
    return verbatim.call("Max", ...context.resolve(nested("singular_values", [given])).args);
  }
  if (!vector || !(p > 1)) {
    throw new ReckonerError(
      `The order of a norm must be ${vector ? "1 or more, or oo" : "1, 2 or oo for a matrix"}`,
    );
  }
  return verbatim.pow(
    verbatim.add(...sizes.flat().map((size) => verbatim.pow(size, order))),
    verbatim.div(ONE, order),
  );
}

function requireRealPair(
  args: readonly Typed[],
  name: string,
): [readonly Typed[], readonly Typed[]] {
  const pair = requireVectorPair(args, name);
  if (!pair.flat().some(isComplex)) return pair;
  throw new ReckonerError(`${name} takes real vectors`);
}

export const VECTOR_OPERATIONS = {
  dot: byFormula(dot),
  cross: byFormula(cross),
  norm: byFormula(norm),
  normalize: byFormula((_, { name, args }) => {
    const v = requireDirection(requireVector(args[0], name));
    return list(v.map((entry) => verbatim.div(entry, writtenLength(v))));
  }),
  project: byFormula((context, { name, args }) => {
    const [u, v] = requireRealPair(args, name);
    context.note`This is the first vector projected on the second`;
    const share = verbatim.div(writtenDot(u, v), squaredLength(requireDirection(v)));
    return list(v.map((entry) => verbatim.mul(share, entry)));
  }),
  angle_between: byFormula((context, { name, args }) => {
    const [u, v] = requireRealPair(args, name).map(requireDirection);
    context.note`In radians; degrees(…) converts it`;
    return verbatim.call(
      "acos",
      verbatim.div(writtenDot(u, v), verbatim.mul(writtenLength(u), writtenLength(v))),
    );
  }),
};
