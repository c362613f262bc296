/** The positive roots of a polynomial, isolated by Descartes' rule of signs and then bisected. */
import { ReckonerError } from "../errors.ts";
import { abs, bitLength, lcm } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import * as R from "../numerics/ball.ts";
import { spend } from "../numerics/budget.ts";
import { Real } from "../numerics/real.ts";

/** Whole coefficients, the constant first. */
type Polynomial = readonly bigint[];

/** An open interval that holds one simple root, and the polynomial's sign just inside its low end. */
interface Bracket {
  low: Rational;
  high: Rational;
  signAtLow: number;
}

/** Roots closer than 2^-this are taken for a repeated one, which the rule of signs never isolates. */
const MOST_HALVINGS = 120;
/** A root is tried as a decimal of this many places, so that 10% comes out exact. */
const TRIED_PLACES = 10n ** 12n;
const HALF = Rational.of(1, 2);

function signs(p: Polynomial): number[] {
  return p.filter((c) => c !== 0n).map((c) => c > 0n ? 1 : -1);
}

function signChanges(p: Polynomial): number {
  return signs(p).filter((sign, i, all) => i > 0 && sign !== all[i - 1]).length;
}

/** p(x + 1). */
function shifted(p: Polynomial): bigint[] {
  const q = [...p];
  spend(q.length * q.length / 4);
  for (let i = 0; i < q.length; i++) {
    for (let j = q.length - 2; j >= i; j--) q[j] += q[j + 1];
  }
  return q;
}

function exactSignAt(p: Polynomial, { numerator, denominator }: Rational): number {
  spend(p.length * p.length / 8);
  let [value, power] = [0n, 1n];
  for (const c of p.toReversed()) {
    [value, power] = [value * numerator + c * power, power * denominator];
  }
  return signs([value])[0] ?? 0;
}

function signAt(p: Polynomial, x: Rational): number {
  const point = R.fromRational(x);
  const value = p.reduceRight((sum, c) => R.add(R.mul(sum, point), R.ball(c)), R.ZERO);
  return R.sign(value) || exactSignAt(p, x);
}

/** The roots between `low` and `high`, where `p` is the polynomial with that interval mapped to (0, 1). */
function isolate(
  p: Polynomial,
  low: Rational,
  high: Rational,
  depth: number,
): (Bracket | Rational)[] {
  const most = signChanges(shifted(p.toReversed()));
  if (most <= 1) return most === 1 ? [{ low, high, signAtLow: signs(p)[0] }] : [];
  if (depth > MOST_HALVINGS) {
    throw new ReckonerError(
      `The value only touches 0 near a rate of ${
        Number((low.toNumber() - 1).toFixed(12))
      }, so no rate is certain`,
    );
  }
  const middle = low.add(high).mul(HALF);
  const left = p.map((c, i) => c << BigInt(p.length - 1 - i));
  const right = shifted(left);
  return [
    ...isolate(left, low, middle, depth + 1),
    ...right[0] === 0n ? [middle] : [],
    ...isolate(right, middle, high, depth + 1),
  ];
}

function rootIn(p: Polynomial, bracket: Bracket): Real {
  let { low, high } = bracket;
  const root = Real.computed(() => {
    const fine = Rational.of(2).pow(-R.precision());
    R.withPrecision(R.precision() + 32, () => {
      while (high.sub(low).compare(high.mul(fine)) > 0) {
        const middle = low.add(high).mul(HALF);
        const sign = signAt(p, middle);
        if (sign !== -bracket.signAtLow) low = middle;
        if (sign !== bracket.signAtLow) high = middle;
      }
    });
    return R.widen(R.fromRational(low), R.upper(R.fromRational(high.sub(low))));
  });
  const scaled = R.withPrecision(128, () => R.mul(root.ball(), R.ball(TRIED_PLACES)));
  const tried = Rational.of(R.nearestInteger(scaled), TRIED_PLACES);
  const isInside = tried.compare(low) >= 0 && tried.compare(high) <= 0;
  return isInside && exactSignAt(p, tried) === 0 ? Real.of(tried) : root;
}

/** The distinct roots above 0, ascending. The constant comes first, and not all are 0. */
export function positiveRoots(coefficients: readonly Rational[]): Real[] {
  const common = coefficients.reduce((all, { denominator }) => lcm(all, denominator), 1n);
  const whole = coefficients.map(({ numerator, denominator }) => numerator * common / denominator);
  const p = whole.slice(whole.findIndex((c) => c !== 0n), whole.findLastIndex((c) => c !== 0n) + 1);
  // Cauchy's bound on the roots, as a power of two.
  const largest = p.reduce((most, c) => abs(c) > most ? abs(c) : most, 0n);
  const reach = BigInt(bitLength(largest / abs(p[p.length - 1]) + 2n));
  const [low, high] = [Rational.ZERO, Rational.of(1n << reach)];
  const found = signChanges(p) === 1
    ? [{ low, high, signAtLow: signs(p)[0] }]
    : isolate(p.map((c, i) => c << reach * BigInt(i)), low, high, 0);
  return found.map((one) => one instanceof Rational ? Real.of(one) : rootIn(p, one));
}
