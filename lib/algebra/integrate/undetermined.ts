/**
 * Guesses the shape of the answer, a polynomial in the integrand's own kernels over its repeated
 * divisors, and solves for the coefficients (Risch and Norman, 1976).
 */
import { attempt } from "../../numerics/budget.ts";
import { call, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { isCall, isExp, isRadical } from "../expression/inspect.ts";
import { type Expr, num, type Sym } from "../expression/tree.ts";
import { collect, contains, distinct, some } from "../expression/walk.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { isRationalIn } from "../polynomial/forms.ts";
import { weightsFor } from "../polynomial/linear.ts";
import * as P from "../polynomial/poly.ts";
import type { Poly } from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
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

/** Guessing is costly, and further down a chain of other methods it has not been seen to succeed. */
const DEEPEST_GUESS = 3;
const GUESSING_ALLOWANCE = 450_000;

/** Kernels with a known square are kept to the first power, so that equal values have equal forms. */
function reduced(e: Expr): Expr {
  return [CIRCULAR, HYPERBOLIC].reduce((form, family) => withoutSquaresOf("sin", form, family), e);
}

function overOneDenominator(expressions: Expr[], x: Sym): [Ring, tops: Poly[]] {
  const ring = new Ring(expressions, [x]);
  const quotients = expressions.map((e) => ring.toQuotient(e));
  const common = quotients.reduce((p: Poly, { bottom }) => P.mul(p, Q.of(p, bottom).bottom), P.ONE);
  return [ring, quotients.map((quotient) => Q.mul(quotient, Q.of(common)).top)];
}

function inWaves(e: Expr): Expr {
  return inSinesAndCosines(inSinesAndCosines(e, CIRCULAR), HYPERBOLIC);
}

/** Weights, free of `x`, with which `basis` adds up to `target`. */
export function constantWeights(target: Expr, basis: Expr[], x: Sym): Expr[] | undefined {
  const [wide, tops] = overOneDenominator([target, ...basis].map(inWaves), x);
  const [ring, [wanted, ...members]] = overOneDenominator(
    tops.map((top) => reduced(wide.toExpr(top))),
    x,
  );
  const variables = [...ring.kernels.keys()].filter((i) => contains(ring.kernels[i], x));
  return weightsFor(wanted, members, variables)?.map((weight) => ring.toFraction(weight));
}

/** The multiples k of a divisor u that are tried in Ei(k·u). */
const DIVISOR_MULTIPLES = [1, 2, -1];

/** Ei(u) and li(u) = Ei(log u), for each exponent u and each divisor that e^u or log u may come from. */
function exponentialIntegrals(f: Expr, divisors: Expr[], x: Sym): Expr[] {
  const exponents = collect(f, (part) => isExp(part) && contains(part, x)).map(({ args }) =>
    args[1]
  );
  const transcendental = divisors.filter((u) => !isRationalIn(u, x) && !isExp(u));
  const multiples = transcendental.filter((u) =>
    some(u, (part) => isCall(part, "log") || isExp(part))
  )
    .flatMap((u) => DIVISOR_MULTIPLES.map((k) => mul(num(k), u)));
  return [...exponents, ...multiples].map((u) =>
    isCall(u, "log") ? call("li", u.args[0]) : call("Ei", u)
  );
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
  if (shapes.length > MOST_UNKNOWNS) return undefined;
  const divisors = factors.map(({ factor }) => factor);
  return distinct([
    ...shapes,
    ...divisors.map((factor) => call("log", factor)),
    ...exponentialIntegrals(f, divisors, x),
  ]);
}

export function byUndeterminedCoefficients(context: Context, f: Expr, x: Sym): Expr | undefined {
  if (context.integrals.open.size > DEEPEST_GUESS) return undefined;
  return attempt(() => {
    const shapes = shapesFor(inWaves(f), x);
    const weights = shapes && constantWeights(f, shapes.map((shape) => differentiate(shape, x)), x);
    if (!shapes || !weights) return undefined;
    context
      .step`Try a combination of ${shapes.length} terms built from the parts of ${f}, and match coefficients in its derivative`;
    return sum(weights.map((weight, i) => mul(weight, shapes[i])));
  }, GUESSING_ALLOWANCE);
}
