/**
 * Guesses the shape of the answer, a polynomial in the integrand's own kernels over its repeated
 * divisors, and solves for the coefficients (Risch and Norman, 1976).
 */
import { attempt } from "../../numerics/budget.ts";
import { call, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { isCall, isRadical } from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains, distinct } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { commonFactor } from "../polynomial/gcd.ts";
import { weightsFor } from "../polynomial/linear.ts";
import * as P from "../polynomial/poly.ts";
import type { Poly } from "../polynomial/poly.ts";
import { Ring } from "../polynomial/ring.ts";
import {
  anglesOf,
  CIRCULAR,
  HYPERBOLIC,
  inSinesAndCosines,
  isOfFamily,
  sineAndCosine,
  withoutSquaresOf,
} from "../simplify/angles.ts";

const MOST_UNKNOWNS = 120;

/** Kernels with a known square are kept to the first power, so that equal values have equal forms. */
function reduced(e: Expr): Expr {
  return [CIRCULAR, HYPERBOLIC].reduce((form, family) => withoutSquaresOf("sin", form, family), e);
}

function overOneDenominator(expressions: Expr[], x: Sym): [Ring, tops: Poly[]] {
  const ring = new Ring(expressions, [x]);
  const quotients = expressions.map((e) => ring.toQuotient(e));
  const common = quotients.reduce(
    (p: Poly, { bottom }) => P.mul(p, P.divide(bottom, commonFactor(p, bottom))!),
    P.ONE,
  );
  return [ring, quotients.map(({ top, bottom }) => P.mul(top, P.divide(common, bottom)!))];
}

function shapesFor(f: Expr, x: Sym): Expr[] | undefined {
  const partners = [CIRCULAR, HYPERBOLIC].flatMap((family) =>
    anglesOf(f, family).flatMap((angle) => sineAndCosine(angle, family))
  );
  const ring = new Ring([f, ...partners], [x]);
  const { top, bottom } = ring.toQuotient(f);
  const factors = factorPoly(bottom).factors.map(([factor, times]) => ({
    factor: ring.toExpr(factor),
    times,
  }))
    .filter(({ factor }) => contains(factor, x));
  const isSpecial = (factor: Expr): boolean =>
    factor.kind === "pow" || isOfFamily(factor, CIRCULAR) ||
    factor.kind === "add" && anglesOf(factor, CIRCULAR).length > 0;
  const divisor = product(
    factors.map(({ factor, times }) => pow(factor, isSpecial(factor) ? times : times - 1)),
  );
  let shapes = [pow(divisor, -1)];
  ring.kernels.forEach((kernel, i) => {
    if (!contains(kernel, x)) return;
    const degree = Math.max(P.degreeIn(top, i), P.degreeIn(bottom, i));
    const most = isCall(kernel, "sin", "sinh")
      ? 1
      : degree + Number(kernel.kind !== "pow" || isRadical(kernel)) + Number(isRadical(kernel));
    if (shapes.length <= MOST_UNKNOWNS) {
      shapes = shapes.flatMap((shape) =>
        Array.from({ length: most + 1 }, (_, k) => mul(shape, pow(kernel, k)))
      );
    }
  });
  return shapes.length > MOST_UNKNOWNS
    ? undefined
    : distinct([...shapes, ...factors.map(({ factor }) => call("log", factor))]);
}

export function byUndeterminedCoefficients(
  context: Context,
  given: Expr,
  x: Sym,
): Expr | undefined {
  const f = inSinesAndCosines(inSinesAndCosines(given, CIRCULAR), HYPERBOLIC);
  return attempt(() => {
    const shapes = shapesFor(f, x);
    if (!shapes) return undefined;
    const slopes = [f, ...shapes.map((shape) => differentiate(shape, x))];
    const [wide, tops] = overOneDenominator(slopes, x);
    const [ring, [target, ...basis]] = overOneDenominator(
      tops.map((top) => reduced(wide.toExpr(top))),
      x,
    );
    const weights = weightsFor(
      target,
      basis,
      [...ring.kernels.keys()].filter((i) => contains(ring.kernels[i], x)),
    );
    if (weights) {
      context
        .step`Try a combination of ${shapes.length} terms built from the parts of ${given}, and match coefficients in its derivative`;
    }
    return weights && sum(weights.map((weight, i) => mul(ring.toFraction(weight), shapes[i])));
  }, 3 * FORM_ALLOWANCE);
}
