/** Gosper's algorithm (1978), and Zeilberger's (1990) for a recurrence of the first order. */
import { Rational } from "../../numbers/rational.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { mul } from "../canonical/arithmetic.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asQuotient, cancel, factored, isRationalIn } from "../polynomial/forms.ts";
import { commonFactor } from "../polynomial/gcd.ts";
import { weightsFor } from "../polynomial/linear.ts";
import * as P from "../polynomial/poly.ts";
import type { Poly } from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import type { Quotient } from "../polynomial/quotient.ts";
import { Ring } from "../polynomial/ring.ts";
import { rationalAndRest, termRatio } from "./terms.ts";

/** The index is the first variable of each ring here. */
const INDEX = 0;

/** The most by which two factors may be shifted for the terms between them to be written out. */
const MOST_SHIFT = 60;

const MOST_SOLUTION_DEGREE = 120;

function shiftedPoly(p: Poly, by: number): Poly {
  return P.substitute(p, INDEX, P.add(P.monomial(INDEX), Rational.of(by)));
}

function degreeOf(p: Poly): number {
  return P.degreeIn(p, INDEX);
}

/** The second coefficient over the first, which a shift by h raises by h times the degree. */
function secondCoefficient(p: Poly): Quotient {
  const [leading, second = P.ZERO] = P.coefficientsIn(p, INDEX).toReversed();
  return Q.of(second, leading);
}

function wholeValue({ top, bottom }: Quotient): number | undefined {
  return P.isNumber(top) && P.isNumber(bottom) && top.isInteger ? top.toNumber() : undefined;
}

/** The ratio as a(k)/b(k) · c(k + 1)/c(k), where no factor of a is a factor of b shifted forward. */
export function gosperForm({ top, bottom }: Quotient): [a: Poly, b: Poly, c: Poly] {
  const [above, below] = [top, bottom].map((p) =>
    factorPoly(p).factors.map(([factor]) => factor).filter((factor) => degreeOf(factor) > 0)
  );
  const shifts = above.flatMap((p) =>
    below.filter((q) => degreeOf(q) === degreeOf(p)).flatMap((q) => {
      const gap = Q.sub(secondCoefficient(p), secondCoefficient(q));
      return wholeValue(Q.div(gap, Q.of(Rational.of(degreeOf(p))))) ?? [];
    })
  ).filter((shift) => shift > 0 && shift <= MOST_SHIFT);
  let [a, b, c] = [top, bottom, P.ONE];
  for (const shift of [...new Set(shifts)].sort((p, q) => p - q)) {
    const common = commonFactor(a, shiftedPoly(b, shift));
    [a, b] = [Q.of(a, common), Q.of(b, shiftedPoly(common, -shift))].map((own) => own.top);
    for (let i = 1; i <= shift; i++) c = P.mul(c, shiftedPoly(common, -i));
  }
  return [a, b, c];
}

/** The images of 1, k, k², … under x ↦ a(k)·x(k + 1) − b(k)·x(k), as far as may give this degree. */
function imagesUpTo(a: Poly, b: Poly, degree: number): Poly[] {
  const order = Math.max(degreeOf(a), degreeOf(b));
  const cancels = order === 0 ? P.equals(a, b) : degreeOf(P.sub(a, b)) < order;
  const resonance = cancels ? wholeValue(Q.sub(secondCoefficient(b), secondCoefficient(a))) : 0;
  const most = Math.max(degree - order + (cancels ? 1 : 0), resonance ?? 0, 0);
  if (most > MOST_SOLUTION_DEGREE) throw new TooLarge("The term's degree is too high");
  return Array.from({ length: most + 1 }, (_, n) => {
    const power = P.monomial(INDEX, n);
    return P.sub(P.mul(a, shiftedPoly(power, 1)), P.mul(b, power));
  });
}

/** T with T(k + 1) − T(k) = f(k), if there is a hypergeometric one. */
export function gosperSum(f: Expr, k: Sym): Expr | undefined {
  const step = termRatio(f, k);
  if (!step) return undefined;
  const [ring, quotient] = asQuotient(step, k);
  const [a, next, c] = gosperForm(quotient);
  const b = shiftedPoly(next, -1);
  const weights = weightsFor(c, imagesUpTo(a, b, degreeOf(c)), [INDEX]);
  if (!weights) return undefined;
  const x = weights.map((weight, n) => Q.mul(weight, Q.of(P.monomial(INDEX, n)))).reduce(Q.add);
  const [rational, rest] = rationalAndRest(f, k);
  return mul(factored(cancel(mul(ring.toFraction(Q.mul(x, Q.of(b, c))), rational))), rest);
}

/** S(n + 1)/S(n) for the sum of f over all k, if f(n + 1, k) less a multiple of f(n, k) telescopes. */
export function zeilbergerRatio(f: Expr, k: Sym, n: Sym): Expr | undefined {
  const [alongK, alongN] = [termRatio(f, k), termRatio(f, n)];
  if (!alongK || !alongN || !isRationalIn(alongN, k)) return undefined;
  const ring = new Ring([alongK, alongN], [k]);
  const { top: u, bottom: v } = ring.toQuotient(alongN);
  const [a, b, c] = gosperForm(Q.mul(ring.toQuotient(alongK), Q.of(v, shiftedPoly(v, 1))));
  const images = imagesUpTo(
    a,
    shiftedPoly(b, -1),
    degreeOf(c) + Math.max(degreeOf(u), degreeOf(v)),
  );
  const weight = weightsFor(P.mul(c, u), [...images, P.mul(c, v)], [INDEX])?.at(-1);
  return weight && !Q.isZero(weight) ? ring.toFactored(weight) : undefined;
}
