/** Sums, products, powers and functions whose arguments are vectors or matrices. */
import { ReckonerError } from "../../../errors.ts";
import { canonical } from "../../canonical/substitute.ts";
import type { Context } from "../../context.ts";
import { same } from "../../expression/inspect.ts";
import {
  type Call,
  callNode,
  E,
  HALF,
  I,
  list,
  matrix,
  MINUS_ONE,
  nested,
  ONE,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { isConstant, mapVerbatim } from "../../expression/walk.ts";
import { gridOf, mapGrid, transposed } from "../../matrices/grid.ts";
import { toPlain } from "../../print/text.ts";
import { requireValue } from "../variables.ts";
import { checkedEntry, checkedProduct } from "./checked.ts";
import { conjugateTranspose } from "./claims.ts";
import { checkedExponential, checkedPower } from "./powers.ts";
import {
  allowMatrixSize,
  type Given,
  isVector,
  requireMatrix,
  requireSquare,
  shapeText,
} from "./shapes.ts";

function isList(e: Tree): boolean {
  return e.kind === "list";
}

/** `rows` in the shape of `model`: a vector stays a list. */
export function shapedLike(model: Tree, rows: Given): Typed {
  return isVector(model) ? list(rows.flat()) : matrix(rows);
}

/** In a sum with a square matrix, the I of `A - 2*I` can only be the identity. */
function asIdentityMultiple(context: Context, term: Typed, model: Typed): Typed {
  const isUnit = (e: Tree): boolean => same(e, I) || same(e, sym("I"));
  const withoutUnit = (e: Typed): Typed | undefined => {
    if (isUnit(e)) return ONE;
    const place = e.kind === "mul" ? e.args.findLastIndex((arg) => withoutUnit(arg)) : -1;
    return place < 0
      ? undefined
      : mapVerbatim(e, (arg, i) => i === place ? withoutUnit(arg) ?? arg : arg);
  };
  const [factor, size] = [withoutUnit(term), model.args.length];
  if (!factor || isVector(model) || model.args[0].args.length !== size) {
    const advice = isVector(model)
      ? "a vector of the same length"
      : `${toPlain(term)}*eye(${size}) for a multiple of the identity`;
    throw new ReckonerError(
      `A single value cannot be added to ${shapeText(model)}: write ${advice}`,
    );
  }
  context.note`Read the I that is added to a matrix as the identity, eye(${size})`;
  return matrix(gridOf(size, size, (i, j) => i === j ? factor : ZERO));
}

function added(context: Context, e: Typed): Typed {
  const [model] = e.args.filter(isList);
  const first = requireMatrix(model, "Addition");
  const terms = e.args.map((term) => {
    const rows = requireMatrix(
      isList(term) ? term : asIdentityMultiple(context, term, model),
      "Addition",
    );
    if (rows.length === first.length && rows[0].length === first[0].length) return rows;
    throw new ReckonerError(
      `Cannot add ${shapeText(model)} and ${shapeText(term)}: the shapes differ`,
    );
  });
  const total = shapedLike(
    model,
    mapGrid(
      first,
      (_, i, j) => checkedEntry(context, verbatim.add(...terms.map((rows) => rows[i][j]))),
    ),
  );
  context.step`Add entry by entry: ${e} = ${total}`;
  return total;
}

/** A vector is a column on the right of a matrix, and a row on its left unless that is one row. */
function multiplied(context: Context, left: Typed, right: Typed): Typed {
  if (isVector(left) && isVector(right)) {
    throw new ReckonerError(
      "The product of two vectors is ambiguous: write dot(u, v) or cross(u, v)",
    );
  }
  const [column, b] = [left, right].map((e) => requireMatrix(e, "Multiplication"));
  const isRow = isVector(left) && b.length > 1;
  const a = isRow ? transposed(column) : column;
  if (a[0].length !== b.length) {
    throw new ReckonerError(
      `Cannot multiply ${shapeText(left)} by ${shapeText(right)}: the first has ${
        a[0].length
      } columns and the second ${b.length} rows`,
    );
  }
  allowMatrixSize(a.length, b[0].length);
  const rows = checkedProduct(context, a, b);
  if (!isRow && !isVector(right)) return matrix(rows);
  return rows.flat().length === 1 ? rows[0][0] : list(rows.flat());
}

/** The factors that are no lists. A capital letter among them may have been meant as a matrix. */
function scalarFactors(context: Context, e: Typed): Typed[] {
  const args: readonly Typed[] = e.args;
  const scalars = args.filter((arg) => !isList(arg)).map(requireValue);
  const [letter, other] = scalars.filter((arg) => !isConstant(arg));
  if (other || letter?.kind !== "symbol" || letter.assumed || !/^[A-Z]$/.test(letter.name)) {
    return scalars;
  }
  if (letter.name === "I") {
    throw new ReckonerError(
      'I times a matrix is ambiguous: write eye(n) for the identity, or set assume to "I imaginary"',
    );
  }
  if (args.indexOf(letter) > args.findIndex(isList)) {
    throw new ReckonerError(
      `${letter.name} is not defined: give a matrix its entries, as in ${letter.name} = [[a, b], [c, d]]; …, and put a number in front of the matrix`,
    );
  }
  context.note`Read ${letter} as a number, as it is not defined as a matrix`;
  return scalars;
}

function scaledAndMultiplied(context: Context, e: Typed): Typed {
  const whole = e.args.filter(isList).reduce((left, right) => multiplied(context, left, right));
  const scalars = scalarFactors(context, e);
  if (scalars.length === 0) return whole;
  const scaled = (entry: Typed): Typed => checkedEntry(context, verbatim.mul(...scalars, entry));
  if (!isList(whole)) return scaled(whole);
  const result = shapedLike(whole, mapGrid(requireMatrix(whole, "Multiplication"), scaled));
  context.step`Multiply each entry of ${whole} by ${verbatim.mul(...scalars)}: ${result}`;
  return result;
}

function exponential(context: Context, e: Typed): Typed {
  const result = matrix(checkedExponential(context, requireSquare(e, "exp")));
  context.note`This is the matrix exponential, not that of each entry`;
  return result;
}

function raised(context: Context, base: Typed, exponent: Typed): Typed {
  if (same(base, E)) return called(context, callNode("exp", [exponent]));
  if (same(exponent, sym("H"))) {
    context.note`Read ^H as the conjugate transpose`;
    return matrix(conjugateTranspose(requireMatrix(base, "^H")));
  }
  if (same(exponent, sym("t"))) context.note`Read ^t as a power; write ^T for the transpose`;
  if (isList(exponent)) {
    throw new ReckonerError("A list cannot be an exponent: write exp(A) for a matrix exponential");
  }
  if (isVector(base)) {
    throw new ReckonerError(
      "A vector has no powers and cannot be divided by: write dot(v, v) or norm(v)^2 for its square",
    );
  }
  // A typed division has the bare number -1 for its exponent, and a typed power never has.
  if (same(exponent, MINUS_ONE)) {
    context.note`Read division by a matrix as multiplying by its inverse on the right`;
  }
  return matrix(checkedPower(context, requireSquare(base, "A power"), exponent));
}

/** The functions that can only mean one thing for a matrix: that of each entry. */
const ENTRYWISE = ["conjugate", "re", "im", "Mod", "round", "floor", "ceiling", "trunc"];

function called(context: Context, e: Call<"typed">): Typed {
  const [first, ...rest] = e.args;
  const isSquareFunction = !isVector(first) && (e.name === "exp" || e.name === "sqrt");
  if (rest.some(isList)) {
    throw new ReckonerError(`${e.name} takes a list as its first argument only`);
  }
  if (isSquareFunction) {
    return e.name === "exp" ? exponential(context, first) : raised(context, first, HALF);
  }
  if (e.name === "Abs") {
    throw new ReckonerError(
      `The absolute value of ${shapeText(first)} is ambiguous: write norm(…) for its length${
        isVector(first) ? "" : " or det(…) for its determinant"
      }, or abs of each entry`,
    );
  }
  if (e.name === "powmod" && same(canonical(rest[0]), MINUS_ONE)) {
    return context.resolve(nested("inv_mod", [first, rest[1]]));
  }
  const rows = requireMatrix(first, e.name);
  if (!isVector(first) && !ENTRYWISE.includes(e.name)) {
    throw new ReckonerError(
      `${e.name} of a matrix is not worked out: exp, sqrt and powers are, or apply it to each entry yourself`,
    );
  }
  if (!ENTRYWISE.includes(e.name)) context.note`Applied ${e.name} to each entry`;
  return shapedLike(first, mapGrid(rows, (entry) => callNode(e.name, [entry, ...rest])));
}

export function matrixArithmetic(context: Context, e: Typed): Typed {
  if (e.kind === "call") return called(context, e);
  if (e.kind === "pow") return raised(context, e.args[0], e.args[1]);
  return e.kind === "add" ? added(context, e) : scaledAndMultiplied(context, e);
}
