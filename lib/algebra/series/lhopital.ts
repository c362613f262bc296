/** L'Hôpital's rule, for the quotients on which a student would use it. */
import { div, looksNegative, pow, product } from "../canonical/arithmetic.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import type { Approach } from "../expression/approach.ts";
import { asPower, factorsOf, infinitySign, isCall, isOne, isZero } from "../expression/inspect.ts";
import type { Expr } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, some } from "../expression/walk.ts";
import { cancel, topAndBottom } from "../polynomial/forms.ts";
import { divisorsOf } from "../simplify/simplify.ts";
import type { Limit } from "./leading_term.ts";

export function byLHopital(context: Context, given: Expr, approach: Approach): Limit | undefined {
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
    context.step`Write it as one quotient: ${verbatim.div(sides[0], sides[1])}`;
  }
  for (let round = 0; round <= 3; round++) {
    const [top, bottom] = sides.map((side) => context.limit(side, approach).value);
    if (!top || !bottom) return undefined;
    const form = isZero(top) && isZero(bottom)
      ? "0/0"
      : infinitySign(top) && infinitySign(bottom)
      ? "oo/oo"
      : undefined;
    if (!form) {
      if (round > 0) context.step`Now the top tends to ${top} and the bottom to ${bottom}`;
      // The rule says nothing when the new quotient has no limit.
      const { value } = round > 0
        ? context.limit(div(sides[0], sides[1]), approach)
        : { value: undefined };
      return value && { value };
    }
    sides = sides.map((side) => differentiate(side, approach.x));
    context
      .step`The form is ${form}, so by L'Hôpital's rule differentiate the top and the bottom: ${
      sides[0]
    } over ${sides[1]}`;
    if (sides.some((side) => divisorsOf(side).some((d) => contains(d, approach.x)))) {
      sides = topAndBottom(div(sides[0], sides[1]));
      context.step`Simplify: ${sides[0]} over ${sides[1]}`;
    }
    if (sides[0].size + sides[1].size > 80) return undefined;
  }
}
