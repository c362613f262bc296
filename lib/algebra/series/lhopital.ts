/** L'Hôpital's rule, for the quotients on which a student would use it. */
import type { Approach } from "../check/approach.ts";
import { cancel, topAndBottom } from "../polynomial/forms.ts";
import { divisorsOf } from "../simplify/simplify.ts";
import { div, looksNegative, pow, product } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { differentiate } from "../tree/derivative.ts";
import {
  asPower,
  contains,
  type Expr,
  factorsOf,
  infinitySign,
  isCall,
  isOne,
  isZero,
  some,
} from "../tree/expr.ts";
import { partition } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { type Limit, oneSidedLimit } from "./limit.ts";

export function byLHopital(given: Expr, approach: Approach): Limit | undefined {
  if (
    given.size > 40 ||
    some(
      given,
      (part) => isCall(part, "Abs", "sign", "floor", "ceiling", "gamma", "factorial", "binomial"),
    )
  ) return undefined;
  const e = given.kind === "add" && divisorsOf(given).length > 0 ? cancel(given) : given;
  const factors = partition(factorsOf(e), approach.x)[1];
  const divisors = factors.filter((factor) => looksNegative(asPower(factor)[1]));
  const logs = factors.filter((factor) => isCall(asPower(factor)[0], "log"));
  // A product with a logarithm becomes a quotient with the logarithm on top.
  const below = product(
    divisors.length || !logs.length ? divisors : factors.filter((factor) => !logs.includes(factor)),
  );
  let sides = [div(e, below), pow(below, -1)];
  if (isOne(below)) return undefined;
  if (e !== given || divisors.length === 0) {
    step`Write it as one quotient: ${verbatim.div(sides[0], sides[1])}`;
  }
  for (let round = 0; round <= 3; round++) {
    const [top, bottom] = sides.map((side) => oneSidedLimit(side, approach).value);
    if (!top || !bottom) return undefined;
    const form = isZero(top) && isZero(bottom)
      ? "0/0"
      : infinitySign(top) && infinitySign(bottom)
      ? "oo/oo"
      : undefined;
    if (!form) {
      if (round > 0) step`Now the top tends to ${top} and the bottom to ${bottom}`;
      // The rule says nothing when the new quotient has no limit.
      const { value } = round > 0
        ? oneSidedLimit(div(sides[0], sides[1]), approach)
        : { value: undefined };
      return value && { value };
    }
    sides = sides.map((side) => differentiate(side, approach.x));
    step`The form is ${form}, so by L'Hôpital's rule differentiate the top and the bottom: ${
      sides[0]
    } over ${sides[1]}`;
    if (sides.some((side) => divisorsOf(side).some((d) => contains(d, approach.x)))) {
      sides = topAndBottom(div(sides[0], sides[1]));
      step`Simplify: ${sides[0]} over ${sides[1]}`;
    }
    if (sides[0].size + sides[1].size > 80) return undefined;
  }
}
