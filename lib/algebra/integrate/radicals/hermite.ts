/** Hermite's reduction for a rational function times a root. */
import { Rational } from "../../../numbers/rational.ts";
import type { Expr } from "../../expression/tree.ts";
import { commonFactor } from "../../polynomial/gcd.ts";
import { weightsFor } from "../../polynomial/linear.ts";
import * as P from "../../polynomial/poly.ts";
import type { Poly } from "../../polynomial/poly.ts";
import * as Q from "../../polynomial/quotient.ts";
import type { Quotient } from "../../polynomial/quotient.ts";
import { Ring } from "../../polynomial/ring.ts";
import type { ReducedCurve } from "./curve.ts";

/** The integral of rational·ROOT is algebraic·ROOT plus that of rest·ROOT. */
export interface Reduction {
  algebraic: Expr;
  /** It has simple poles only, and falls as 1/x² or faster. */
  rest: Expr;
}

export function hermiteReduction(rational: Expr, curve: ReducedCurve): Reduction | undefined {
  const { x, index, branches } = curve;
  const ring = new Ring([rational, curve.radicand], [x]);
  const { top, bottom } = ring.toQuotient(rational);
  const polyOf = (e: Expr): Poly => ring.toQuotient(e).top;
  const degree = (p: Poly): number => P.degreeIn(p, 0);
  const over = (a: Poly, b: Poly): Poly => Q.of(a, b).top;

  const radical = branches.map(({ base }) => polyOf(base)).reduce(P.mul);
  const repeated = commonFactor(bottom, P.derivative(bottom, 0));
  const poles = over(bottom, repeated);
  const simple = P.mul(radical, over(poles, commonFactor(poles, radical)));
  const common = P.mul(simple, repeated);

  // The logarithmic derivative of ROOT/repeated is growth/simple.
  const logSlope = (p: Poly): Quotient => Q.of(P.derivative(p, 0), p);
  const growth = Q.mul(
    Q.of(simple),
    branches.map(({ base, times }) =>
      Q.mul(Q.of(Rational.of(times, index)), logSlope(polyOf(base)))
    ).reduce(Q.add, Q.neg(logSlope(repeated))),
  );
  const target = Q.mul(Q.of(top, bottom), Q.of(P.mul(common, growth.bottom)));
  const count = degree(repeated) + Math.max(0, degree(top) - degree(bottom) + 2);
  const slopes = P.multiples(0, P.ONE, count).map((power) =>
    P.add(P.mul(P.mul(P.derivative(power, 0), simple), growth.bottom), P.mul(power, growth.top))
  );
  const leftovers = P.multiples(0, P.mul(repeated, growth.bottom), degree(simple) - 1);
  const weights = weightsFor(target.top, [...slopes, ...leftovers], [0]);
  if (!weights) return undefined;
  const fraction = (coefficients: Quotient[], divisor: Poly): Expr => {
    const total = coefficients.map((c, k) => Q.mul(c, Q.of(P.monomial(0, k))))
      .reduce(Q.add, Q.ZERO);
    return ring.toFraction(Q.div(total, Q.of(P.mul(divisor, target.bottom))));
  };
  return {
    algebraic: fraction(weights.slice(0, count), repeated),
    rest: fraction(weights.slice(count), simple),
  };
}
