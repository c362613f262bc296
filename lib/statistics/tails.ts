/** The incomplete gamma and beta functions as chances: fractions where they are known to be. */
import { binomial } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import * as R from "../numerics/ball.ts";
import { spend } from "../numerics/budget.ts";
import { betaFamily, type Family, type Tails } from "../numerics/incomplete.ts";
import { lengthOf, MOST_EXACT_BITS, Real } from "../numerics/real.ts";
import { type Chances, chancesFromBelow, NONE_BELOW, swapped } from "./distribution.ts";

/** The chances on either side of w, which may be 0 or less. */
export function chancesIn(family: Family, w: Real): Chances {
  if (w.sign() <= 0) return NONE_BELOW;
  let known: { bits: number; tails: Tails } | undefined;
  const tail = (side: 0 | 1): Real =>
    Real.computed(() => {
      const bits = R.precision();
      if (!known || known.bits < bits) known = { bits, tails: family.tails(w) };
      return known.tails[side];
    });
  return { below: tail(0), above: tail(1) };
}

/** w times the density at w > 0. */
export function weightIn(family: Family, w: Real): Real {
  return Real.computed(() =>
    R.withPrecision(R.precision() + family.guardBits, () => family.weight(w.ball()))
  );
}

/** The chance of fewer than `count` successes in n trials, at the given odds on each. */
function fewerSuccesses(count: bigint, n: bigint, { numerator, denominator }: Rational): Real {
  let [sum, term] = [0n, denominator ** n];
  for (let k = 0n; k < count; k++) {
    spend(1 + (Number(n) >> 6));
    sum += term;
    term = term * ((n - k) * numerator) / ((k + 1n) * denominator);
  }
  return Real.of(Rational.of(sum, (numerator + denominator) ** n));
}

function isShort(trials: bigint, odds: Rational): boolean {
  return Number(trials) * (lengthOf(odds) + 1) <= MOST_EXACT_BITS;
}

/** The chances on either side of x = odds/(1 + odds) in Beta(a, b). */
export function betaChances(a: Real, b: Real, odds: Real): Chances {
  if (odds.sign() <= 0) return NONE_BELOW;
  if (odds.exact?.isOne && a.exact && b.exact?.equals(a.exact)) return chancesFromBelow(Real.HALF);
  if (odds.exact && a.exact?.isInteger && b.exact?.isInteger) {
    // With whole parameters it is the tail of a binomial distribution (DLMF 8.17.5).
    const [p, q] = [a.exact.numerator, b.exact.numerator];
    if (isShort(p + q, odds.exact)) {
      return p <= q
        ? swapped(chancesFromBelow(fewerSuccesses(p, p + q - 1n, odds.exact)))
        : chancesFromBelow(fewerSuccesses(q, p + q - 1n, Rational.ONE.div(odds.exact)));
    }
  }
  return chancesIn(betaFamily(a, b), odds);
}

/** x^a (1 − x)^b / B(a, b) at x = odds/(1 + odds), for odds above 0. */
export function betaWeight(a: Real, b: Real, odds: Real): Real {
  if (odds.exact && a.exact?.isInteger && b.exact?.isInteger) {
    const [p, q] = [a.exact.numerator, b.exact.numerator];
    if (isShort(p + q, odds.exact)) {
      const ways = Real.of(p * binomial(p + q - 1n, p));
      return ways.mul(odds.pow(a)).div(odds.add(Real.ONE).pow(a.add(b)));
    }
  }
  return weightIn(betaFamily(a, b), odds);
}
