import { div, pow } from "../canonical/arithmetic.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { factorPoly } from "./factor.ts";
import { asQuotient, factored, polynomialFrom } from "./forms.ts";
import { weightsFor } from "./linear.ts";
import * as P from "./poly.ts";
import type { Poly } from "./poly.ts";
import * as Q from "./quotient.ts";
import type { Quotient } from "./quotient.ts";

/** top / factor^times, where `top` has lower degree than the irreducible `factor`. */
export interface PartialFraction {
  /** Lowest power first. */
  top: Quotient[];
  factor: Poly;
  times: number;
}

/** A quotient as a polynomial in `x`, lowest power first, and partial fractions. */
export function partialFractions(
  { top, bottom }: Quotient,
  x: number,
): { whole: Quotient[]; fractions: PartialFraction[] } {
  const slots = factorPoly(bottom).factors.filter(([factor]) => P.degreeIn(factor, x) > 0)
    .flatMap(([factor, most]) =>
      Array.from({ length: most }, (_, k) => ({ factor, times: k + 1 }))
    );
  const wholeLength = Math.max(0, P.degreeIn(top, x) - P.degreeIn(bottom, x) + 1);
  const weights = weightsFor(top, [
    ...P.multiples(x, bottom, wholeLength),
    ...slots.flatMap(({ factor, times }) =>
      P.multiples(x, P.exactQuotient(bottom, P.pow(factor, times)), P.degreeIn(factor, x))
    ),
  ], [x])!;
  return {
    whole: weights.splice(0, wholeLength),
    fractions: slots.map((slot) => ({
      ...slot,
      top: weights.splice(0, P.degreeIn(slot.factor, x)),
    }))
      .filter(({ top }) => !top.every(Q.isZero)),
  };
}

/** A rational function of `x` as its polynomial part and its partial fractions. */
export function partialFractionTerms(f: Expr, x: Sym): Expr[] {
  const [ring, quotient] = asQuotient(f, x);
  const toPolynomial = (weights: Quotient[]): Expr =>
    polynomialFrom(weights.map((w) => ring.toFraction(w)), x);
  const { whole, fractions } = partialFractions(quotient, 0);
  return [
    toPolynomial(whole),
    ...fractions.map(({ top, factor, times }) =>
      div(factored(toPolynomial(top)), pow(ring.toExpr(factor), times))
    ),
  ];
}
