/** A normal form for expressions with roots and `I`, which a `Ring` takes to be unrelated. */
import { div, mul, pow } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { asPower, integerOf, isRadical, rationalOf, same } from "../expression/inspect.ts";
import { type Expr, I, MINUS_ONE, ZERO } from "../expression/tree.ts";
import { some } from "../expression/walk.ts";
import { asQuotient, cancel, polynomialFrom, topAndBottom } from "../polynomial/forms.ts";
import { weightsFor } from "../polynomial/linear.ts";
import * as P from "../polynomial/poly.ts";

/** Each round clears one root from the denominator. */
const MOST_ROOTS = 6;

/** The `index` and `radicand` for which kernel^index = radicand, if the kernel is algebraic. */
function relationOf(kernel: Expr): { index: number; radicand: Expr } | undefined {
  if (same(kernel, I)) return { index: 2, radicand: MINUS_ONE };
  const [radicand, exponent] = asPower(kernel);
  const index = isRadical(kernel) ? integerOf(pow(exponent, -1)) : undefined;
  const isCompound = ["number", "add", "mul", "pow"].includes(radicand.kind);
  return index && isCompound ? { index, radicand } : undefined;
}

/** 1/`bottom` with its outermost root moved to the numerator; undefined if it has none. */
function reciprocal(bottom: Expr, isWanted: (root: Expr) => boolean): Expr | undefined {
  const [ring, quotient] = asQuotient(bottom);
  const [variable] = P.variablesOf(quotient.top)
    .filter((i) => relationOf(ring.kernels[i]) && isWanted(ring.kernels[i]))
    .sort((i, j) => ring.kernels[j].size - ring.kernels[i].size);
  const known = variable === undefined ? undefined : relationOf(ring.kernels[variable]);
  if (!known) return undefined;
  const radicand = ring.toQuotient(known.radicand);
  const modulus = P.sub(P.mul(P.monomial(variable, known.index), radicand.bottom), radicand.top);
  const weights = weightsFor(quotient.bottom, [
    ...P.multiples(variable, quotient.top, known.index),
    ...P.multiples(variable, modulus, P.degreeIn(quotient.top, variable)),
  ], [variable]);
  const coefficients = weights?.slice(0, known.index).map((weight) => ring.toFraction(weight));
  return coefficients && polynomialFrom(coefficients, ring.kernels[variable]);
}

/** A numerator and a denominator in which no root that `isWanted` is left below. */
export function withRootsAbove(e: Expr, isWanted: (root: Expr) => boolean): [Expr, Expr] {
  let [top, bottom] = topAndBottom(e);
  for (let round = 0; round < MOST_ROOTS; round++) {
    const inverse = reciprocal(bottom, isWanted);
    if (!inverse) break;
    [top, bottom] = topAndBottom(mul(top, inverse));
  }
  return [top, bottom];
}

/** Multiplied out, such a number is already in normal form. */
function isPolynomialInSurds(e: Expr): boolean {
  if (e.kind === "add" || e.kind === "mul") return e.args.every(isPolynomialInSurds);
  if (e.kind !== "pow") return e.kind === "number" || same(e, I);
  const [base, exponent] = e.args;
  if (isRadical(e)) return rationalOf(base)?.sign === 1;
  return (integerOf(exponent) ?? 0) > 0 && isPolynomialInSurds(base);
}

/** One fraction with no root below, so that equal values nearly always have equal forms. */
export function normalForm(e: Expr): Expr {
  if (e.size === 1) return e;
  if (isPolynomialInSurds(e)) return expand(e);
  if (!some(e, (part) => isRadical(part) || same(part, I))) return cancel(e);
  const [top, bottom] = withRootsAbove(e, () => true);
  const form = cancel(div(top, bottom));
  const hasNestedRoots = some(form, (part) => isRadical(part) && part.args[0].size > 1);
  return hasNestedRoots && vanishes(form) ? ZERO : form;
}
