/** Judges a list of roots: each must be one, and none may be missing. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { add, sub } from "../canonical/arithmetic.ts";
import { toDouble } from "../canonical/signs.ts";
import { canonical } from "../canonical/substitute.ts";
import { agree, USUAL_STANDARD, valuationOf } from "../check/agreement.ts";
import { checkEqual } from "../check/equality.ts";
import { lineOf } from "../check/landmarks.ts";
import { searchForRoots } from "../check/root_search.ts";
import { standingAt } from "../check/roots.ts";
import { parameterPoints } from "../check/samples.ts";
import { bitsOfLongNumbers } from "../check/scales.ts";
import { zeroFrom } from "../check/zeros.ts";
import type { Context } from "../context.ts";
import type { Point } from "../expression/evaluate.ts";
import { isZero } from "../expression/inspect.ts";
import { num, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { realValueAt, settledValue } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  isConstant,
  mentions,
  parametersBeside,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { toStatement, toText } from "../print/text.ts";
import { differenceOf } from "../solve/equation.ts";
import { withDecimals } from "./answer.ts";
import { isAllowedValue } from "./assumed_values.ts";
import { decimalOf, noteRounded, notSettled, right, roundsTo, wrong } from "./judging.ts";
import type { Claim, Judgement } from "./operation.ts";
import { type EquationProblem, rootsOf } from "./solve_equation.ts";

/** How many members of a family such as `pi/6 + 2*pi*n` are taken, on each side of n = 0. */
const FAMILY_REACH = 12;
const PARAMETER_SAMPLES = 3;

/** The values in `[1, 2]`, `x = 1 or x = 2`, `x_1 = 1, x_2 = 2` and the like. */
function valuesIn(item: Typed, x: Sym): Typed[] {
  if (item.kind === "list" || item.kind === "logic") {
    return item.args.flatMap((part) => valuesIn(part, x));
  }
  if (item.kind !== "relation") return [item];
  const isName = (side: Tree): boolean =>
    side.kind === "symbol" && side.name.replace(/_?\d+$/, "") === x.name.replace(/_?\d+$/, "");
  const named = item.operator === "=" ? item.args.findIndex(isName) : -1;
  if (named < 0) {
    throw notSettled(
      `${
        toStatement(item)
      } gives no value of ${x.name}; write such as ${x.name} = 1 or ${x.name} = 2`,
    );
  }
  return valuesIn(item.args[1 - named], x);
}

/** Whether two values cannot be told apart at any of the points, with `period` counting for nothing. */
export function areSameValue(a: Tree, b: Tree, points: readonly Point[], period?: Tree): boolean {
  return points.every((point) => {
    const turns = period
      ? Math.round(realValueAt(verbatim.div(verbatim.sub(a, b), period), point))
      : 0;
    const shifted = period && turns ? verbatim.add(b, verbatim.mul(num(turns), period)) : b;
    const long = bitsOfLongNumbers(a, b);
    const standard = {
      ...USUAL_STANDARD,
      bits: USUAL_STANDARD.bits + long,
      least: USUAL_STANDARD.least + long,
    };
    return !!agree(valuationOf(a, point), valuationOf(shifted, point), standard);
  });
}

export function judgeRoots(context: Context, problem: EquationProblem, claim: Claim): Judgement {
  const { meant, x } = problem;
  const f = differenceOf(meant);
  const isIdentity = checkEqual(meant.left, meant.right).outcome === "holds";
  if (isIdentity || claim.word === "all numbers") {
    if (isIdentity === (claim.word === "all numbers")) {
      return right("The two sides are equal wherever they are real");
    }
    return wrong(
      isIdentity
        ? `The equation holds for every allowed ${x.name}`
        : "The two sides are not always equal",
    );
  }
  const parameters = parametersBeside(x, f);
  const points = parameterPoints(f, x, () => true).slice(0, PARAMETER_SAMPLES);
  const own = context.quietly(() =>
    attempt(() => context.withConditions(() => rootsOf(context, problem)))
  );
  const [found, conditions = []] = own ?? [];
  context.require(...conditions);

  const written = claim.word ? [] : claim.items.flatMap((item) => valuesIn(item, x));
  const counters = symbolsOf(...written).filter((symbol) =>
    !parameters.some(({ name }) => name === symbol.name)
  );
  if (counters.some(({ name }) => !/^[kmnNK]\d?$/.test(name))) {
    return wrong(
      `It holds ${
        counters.map(({ name }) => name).join(", ")
      }, which a solution for ${x.name} cannot`,
    );
  }
  if (counters.length > 0) context.note`Read ${counters} as any whole number`;
  const membersOf = (family: Typed): Typed[] =>
    Array.from({ length: 2 * FAMILY_REACH + 1 }, (_, i) => i % 2 ? (i + 1) / 2 : -i / 2)
      .map((n) => substituteVerbatim(family, new Map(counters.map(({ name }) => [name, num(n)]))));
  const holdsAt = (root: Tree, point: Point): boolean =>
    standingAt(f, new Map([[x.name, root]]), point) !== "false";
  const isRoot = (root: Tree): boolean => {
    const isListed = found?.solutions.some((known) =>
      areSameValue(known, root, points.filter((at) => holdsAt(known, at)))
    );
    return isAllowedValue(x, root) &&
      (isListed ? points.some((at) => holdsAt(root, at)) : points.every((at) => holdsAt(root, at)));
  };
  const exactly = (value: Typed): Tree => {
    const decimal = decimalOf(value);
    const near = decimal && parameters.length === 0 &&
      zeroFrom(f, { x, point: points[0] }, R.fromRational(decimal.value));
    const meantRoot = isRoot(value)
      ? undefined
      : [...found?.solutions ?? [], ...near ? [near] : []].find((root) => roundsTo(root, value));
    if (meantRoot) noteRounded(context, value);
    return meantRoot ?? value;
  };
  const roots = written.flatMap((value) =>
    counters.some((n) => mentions(value, n)) ? membersOf(value) : [value]
  ).map(exactly);
  const spurious = roots.find((root) => !isRoot(root));
  if (spurious) {
    const isSignSlip = !isZero(spurious) && isRoot(verbatim.neg(spurious)) &&
      !roots.some((root) => areSameValue(root, verbatim.neg(spurious), points));
    const at = attempt(() => new Map(points[0]).set(x.name, settledValue(spurious, points[0])));
    const shown = toText((counters.length > 0 && attempt(() => canonical(spurious))) || spurious);
    return wrong(
      `A false root: ${x.name} = ${shown} does not satisfy the equation${
        isSignSlip ? ", though its negative does" : ""
      }`,
      at,
    );
  }

  const period = counters.length === 0 ? found?.period : undefined;
  const wanted = (found?.solutions ?? []).flatMap((root) =>
    found?.period && !period ? [root, add(root, found.period), sub(root, found.period)] : [root]
  );
  const missing = wanted.find((root) =>
    !roots.some((given) =>
      areSameValue(root, given, points.filter((at) => holdsAt(root, at)), period)
    )
  );
  if (missing) {
    const isComplex = isConstant(missing) && Number.isNaN(toDouble(missing));
    const advice = isComplex ? `; for the real roots alone, set assume to "${x.name} real"` : "";
    const at = attempt(() => new Map(points[0]).set(x.name, settledValue(missing, points[0])));
    return wrong(`A missing root: ${x.name} = ${toText(withDecimals(missing))}${advice}`, at);
  }
  if (period) {
    context
      .note`These are the solutions in one period; the full answer adds any whole multiple of ${period}`;
  }
  const reason = roots.length > 0
    ? "Each root satisfies the equation, and none is missing"
    : "The equation has no solution";
  if (found && !found.isPartial) return right(reason);

  for (const point of points) {
    const search = searchForRoots(
      f,
      lineOf(x, point),
      roots.map((root) => realValueAt(root, point)),
      true,
    );
    if (search.outcome === "missing" || search.outcome === "interval") {
      const at = new Map(point).set(x.name, C.fromNumber(search.near));
      if (counters.length === 0) {
        return wrong(`A missing root, near ${x.name} = ${Number(search.near.toPrecision(6))}`, at);
      }
    }
    if (search.outcome !== "proved") {
      throw notSettled("each root given is one, but others cannot be ruled out");
    }
  }
  return right(reason);
}
