import * as R from "../../numerics/ball.ts";
import { attempt, TooLarge } from "../../numerics/budget.ts";
import { add, div, looksNegative, mul, neg } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import type { Point } from "../expression/evaluate.ts";
import { isCall, rationalOf, same } from "../expression/inspect.ts";
import { type Expr, num, ONE, PI, type Sym, TWO } from "../expression/tree.ts";
import { realValueAt, settledValue } from "../expression/values.ts";
import { asLinear, commonMeasure } from "../polynomial/forms.ts";
import { CIRCULAR, isOfFamily } from "../simplify/angles.ts";

/** The least common multiple of positive quantities, if they have one. */
export function commonMultiple(lengths: readonly Expr[]): Expr | undefined {
  const ratios = lengths.map((length) => rationalOf(div(lengths[0], length)));
  return lengths.length && ratios.every((r) => !!r)
    ? div(lengths[0], num(commonMeasure(ratios)))
    : undefined;
}

export function unsigned(e: Expr): Expr {
  return (signOf(e) ?? (looksNegative(e) ? -1 : 1)) < 0 ? neg(e) : e;
}

/** A period of `e`, when `x` appears only in circular functions of linear angles. */
export function periodOf(e: Expr, x: Sym): Expr | undefined {
  const periods: Expr[] = [];
  const isPeriodic = (part: Expr): boolean => {
    const [slope] = (isOfFamily(part, CIRCULAR) && asLinear(part.args[0], x)) || [];
    if (slope) periods.push(div(mul(isCall(part, "tan", "cot") ? ONE : TWO, PI), unsigned(slope)));
    return !!slope || (!same(part, x) && part.args.every(isPeriodic));
  };
  return isPeriodic(e) ? commonMultiple(periods) : undefined;
}

const MOST_MEMBERS = 400;

/** The members of a family, linear in the whole number `turns`, that lie in [from, to) at `point`. */
export function membersWithin(
  family: Expr,
  turns: Sym,
  [from, to]: number[],
  point: Point,
): Expr[] | undefined {
  const [slope, offset] = asLinear(family, turns) ?? [];
  if (!slope || !offset) return undefined;
  const stride = realValueAt(unsigned(slope), point);
  const start = attempt(() => R.toNumber(settledValue(offset, point).re)) ?? NaN;
  const [first, last] = [from, to].map((end) => Math.ceil((end - start) / stride - 1e-9));
  if (last - first > MOST_MEMBERS) {
    throw new TooLarge(`There are more than ${MOST_MEMBERS} solutions in the range`);
  }
  if (!(stride > 0) || Number.isNaN(start)) return undefined;
  return Array.from(
    { length: last - first },
    (_, k) => expand(add(offset, mul(num(first + k), unsigned(slope)))),
  );
}
