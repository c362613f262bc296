/** Polylogarithms of whole order, on the principal branch (DLMF §25.12). */
import * as R from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";
import { dilogarithm } from "./dilogarithm.ts";
import { evenBernoulli, zeta } from "./gamma.ts";

/** Within this many bits of the unit circle neither power series is quick. */
const RING_BITS = 1;

/** A bound that holds where the value at 1 is used for a ball around it: within r, it is within √r. */
const NEAR_ONE_BITS = 20;

/** Σ z^k/k^order. With |z| ≤ 1/2, the rest is less than the last term. */
function powerSeries(order: number, z: Complex): Complex {
  let [sum, power] = [z, z];
  for (let k = 2n;; k++) {
    power = C.mul(power, z);
    const term = C.div(power, C.integer(k ** BigInt(order)));
    sum = C.add(sum, term);
    if (C.upper(term) <= Math.max(C.size(sum) - R.precision(), C.error(sum))) {
      return C.widen(sum, C.upper(term) + 1);
    }
  }
}

/** The last value of each ζ(n), as a check asks for the same ones at every point. */
const ZETAS = new Map<number, { bits: number; value: Complex }>();

/** ζ(n) for a whole n other than 1. */
function zetaOfWhole(n: number): Complex {
  if (n > 1) {
    const known = ZETAS.get(n);
    const value = known?.bits === R.precision() ? known.value : zeta(C.integer(n));
    ZETAS.set(n, { bits: R.precision(), value });
    return value;
  }
  if (n === 0) return C.fromNumber(-0.5);
  if (n % 2 === 0) return C.ZERO;
  return C.div(C.fromRational(evenBernoulli((1 - n) / 2)), C.integer(n - 1));
}

/** The series in log z. Here |log z| < 3.3, so past the order each term is under a third of the last. */
function nearUnitCircle(order: number, z: Complex): Complex {
  const log = C.log(z);
  let [sum, power, harmonic] = [zetaOfWhole(order), C.ONE, C.ZERO];
  for (let k = 1;; k++) {
    power = C.div(C.mul(power, log), C.integer(k));
    if (k < order) harmonic = C.add(harmonic, C.inverse(C.integer(k)));
    const weight = k === order - 1 ? C.sub(harmonic, C.log(C.neg(log))) : zetaOfWhole(order - k);
    const term = C.mul(power, weight);
    sum = C.add(sum, term);
    const isSmall = C.upper(term) <= Math.max(C.size(sum) - R.precision(), C.error(sum));
    if (k > order && !C.isExactZero(weight) && isSmall) return C.widen(sum, C.upper(term));
  }
}

/** Jonquière's inversion, as a polynomial in log(−z) and the value at 1/z. */
function inverted(order: number, z: Complex): Complex {
  const log = C.log(C.neg(z));
  const mirror = powerSeries(order, C.inverse(z));
  let sum = order % 2 === 0 ? mirror : C.neg(mirror);
  let power = C.ONE;
  for (let k = 0; k <= order; k++) {
    if (k > 0) power = C.div(C.mul(power, log), C.integer(k));
    const n = order - k;
    if (n % 2 === 1) continue;
    const twiceEta = C.mul(C.sub(C.integer(2), C.scale(C.ONE, 2 - n)), zetaOfWhole(n));
    sum = C.add(sum, C.mul(power, twiceEta));
  }
  return C.neg(sum);
}

/** For an order of 2 or more. */
export function polylogarithm(order: number, z: Complex): Complex {
  if (order === 2 || C.isExactZero(z)) return dilogarithm(z);
  const rest = C.sub(C.ONE, z);
  if (C.mayBeZero(rest) && C.upper(rest) < -NEAR_ONE_BITS) {
    return C.widen(zetaOfWhole(order), C.upper(rest) / 2);
  }
  const size = C.abs(z).size;
  if (size <= -RING_BITS) return powerSeries(order, z);
  if (size >= RING_BITS) return inverted(order, z);
  const value = nearUnitCircle(order, z);
  return C.isReal(z) && R.sign(rest.re) > 0 ? C.of(value.re) : value;
}
