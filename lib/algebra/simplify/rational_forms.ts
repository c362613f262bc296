/** The ways to arrange sums, products and quotients. */
import { attempt } from "../../numerics/budget.ts";
import { div, looksNegative, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isOne,
  rationalOf,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, MINUS_ONE, num, ONE } from "../expression/tree.ts";
import { some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asQuotient, commonMeasure } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";

/** A sum with the factors that all its terms share taken out. */
export function withCommonFactor(e: Expr): Expr {
  if (e.kind !== "add") return e;
  const shared = factorsOf(e.args[0]).filter((factor) => factor.kind !== "number").flatMap(
    (factor) => {
      const [base] = asPower(factor);
      const powers = e.args.map((term) =>
        factorsOf(term).find((own) => same(asPower(own)[0], base))
      );
      if (!powers.every((power) => !!power)) return [];
      const gaps = powers.map((power) => rationalOf(sub(asPower(power)[1], asPower(factor)[1])));
      if (!gaps.every((gap) => !!gap)) return [];
      return [powers[gaps.indexOf(gaps.reduce((a, b) => b.compare(a) < 0 ? b : a))]];
    },
  );
  const scales = e.args.map((term) => splitCoefficient(term)[0]);
  const sign = scales.every((scale) => scale.sign < 0) ? MINUS_ONE : ONE;
  const common = mul(sign, num(commonMeasure(scales)), ...shared);
  const rest = sum(e.args.map((term) => div(term, common)));
  return mul(
    common,
    shared.length ? shortest(rest, attempt(() => expand(rest), FORM_ALLOWANCE)) : rest,
  );
}

/** A sum with the terms that share their dependence on `x` gathered. */
export function collected(e: Expr, isGathered: (factor: Expr) => boolean): Expr {
  const groups = Map.groupBy(termsOf(e), (term) => product(factorsOf(term).filter(isGathered)).key);
  return sum([...groups.values()].map((terms) => {
    const shared = product(factorsOf(terms[0]).filter(isGathered));
    return isOne(shared)
      ? sum(terms)
      : mul(shared, withCommonFactor(sum(terms.map((term) => div(term, shared)))));
  }));
}

/** Each power of a sum with its sign chosen so that no minus is left in front: 1/(1 - x). */
export function withoutLeadingMinus(given: Expr): Expr {
  const isAllNegative = (factor: Expr): boolean =>
    factor.kind === "add" && factor.args.every(looksNegative);
  const negatives = given.kind === "mul" ? given.args.filter(isAllNegative) : [];
  const e = negatives.length === 1
    ? mul(MINUS_ONE, div(given, negatives[0]), neg(negatives[0]))
    : given;
  const flippable = splitCoefficient(e)[0].sign < 0 && factorsOf(e).find((factor) => {
    const [base, exponent] = asPower(factor);
    return base.kind === "add" && (integerOf(exponent) ?? 0) % 2 !== 0 &&
      base.args.some(looksNegative);
  });
  if (!flippable) return e;
  const [base, exponent] = asPower(flippable);
  return mul(neg(div(e, flippable)), pow(neg(base), exponent));
}

/** One fraction in lowest terms, with its top and bottom each factored or not, whichever is shorter. */
export function shortestFraction(e: Expr): Expr {
  const [ring, { top, bottom }] = asQuotient(e);
  const [above, below] = [top, bottom].map((p) => {
    const whole = ring.toExpr(P.primitive(p));
    return shortest(
      whole,
      withCommonFactor(whole),
      attempt(() => ring.toFactored(Q.of(P.primitive(p))), FORM_ALLOWANCE),
    );
  });
  const arranged = mul(num(P.content(top)), div(above, below));
  return shortest(ring.toFraction({ top, bottom }), arranged);
}

export function rationalForms(e: Expr): Expr[] {
  if (!some(e, (part) => part.kind === "add")) return [e];
  const expanded = attempt(() => expand(e), FORM_ALLOWANCE);
  return [
    expanded,
    e,
    attempt(() => shortestFraction(e), 4 * FORM_ALLOWANCE),
    withCommonFactor(e),
    expanded && withCommonFactor(expanded),
  ].filter((form) => !!form).map(withoutLeadingMinus);
}

/** The shortest arrangement, with no identity of any function used. */
export function tidy(e: Expr): Expr {
  const [first, ...others] = rationalForms(e);
  return shortest(first, ...others);
}
