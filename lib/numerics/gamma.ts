/** The gamma and zeta families, by Stirling's series and Euler–Maclaurin summation (DLMF 5.11, 25.11). */
import { rangeProduct } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import * as R from "./ball.ts";
import { spend, TooLarge } from "./budget.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";

let tangentNumbers: bigint[] = [];

/** The Bernoulli number B(2k), for k ≥ 1, from tangent numbers (Brent and Harvey, 2011). */
export function evenBernoulli(k: number): Rational {
  if (k > tangentNumbers.length) {
    const count = 2 * k + 16;
    spend(count * count / 4);
    const t = [1n];
    for (let i = 1; i < count; i++) t[i] = BigInt(i) * t[i - 1];
    for (let i = 1; i < count; i++) {
      for (let j = i; j < count; j++) t[j] = BigInt(j - i) * t[j - 1] + BigInt(j - i + 2) * t[j];
    }
    tangentNumbers = t;
  }
  const four = 4n ** BigInt(k);
  return Rational.of(BigInt(k % 2 ? 2 * k : -2 * k) * tangentNumbers[k - 1], four * (four - 1n));
}

/** Σ B(2k)·weight(k) until the terms vanish against 2^scale. */
function bernoulliSum(weight: (k: number) => Complex, scale = 0): Complex {
  let sum = C.ZERO;
  for (let k = 1; k < R.precision(); k++) {
    const term = C.mul(weight(k), C.fromRational(evenBernoulli(k)));
    sum = C.add(sum, term);
    if (C.size(term) < scale - R.precision() - 8) return C.widen(sum, C.upper(term) + 8);
  }
  throw new R.Uncertain();
}

/** How far right of `z` the asymptotic series reach the working precision. */
function distanceToAsymptotic(z: Complex, margin = 0): number {
  const steps = Math.ceil(
    R.precision() / 3 + margin + Math.abs(R.toNumber(z.im)) - R.toNumber(z.re),
  );
  if (steps > 50_000) throw new TooLarge("The argument is too large to work with");
  return Math.max(0, steps);
}

export function gamma(z: Complex): Complex {
  // At thousands of digits a plain product is far quicker than Stirling's series.
  const n = R.toNumber(z.re);
  if (
    n >= 1 && n <= R.precision() && Number.isInteger(n) && C.isExactZero(C.sub(z, C.integer(n)))
  ) {
    let product = 1n;
    for (let k = 2; k < n; k++) product *= BigInt(k);
    return C.integer(product);
  }
  if (R.sign(z.re) < 0) {
    const [sin] = C.sinCos(C.mul(C.pi(), z));
    return C.div(C.pi(), C.mul(sin, gamma(C.sub(C.ONE, z))));
  }
  let rising = C.ONE;
  for (let steps = distanceToAsymptotic(z); steps > 0; steps--) {
    rising = C.mul(rising, z);
    z = C.add(z, C.ONE);
  }
  const square = C.mul(z, z);
  let power = z;
  const correction = bernoulliSum((k) =>
    C.div(power = C.div(power, square), C.integer(2 * k * (2 * k - 1)))
  );
  const main = C.sub(C.mul(C.sub(z, C.scale(C.ONE, -1)), C.log(z)), z);
  return C.div(C.mul(C.exp(C.add(main, correction)), C.sqrt(C.scale(C.pi(), 1))), rising);
}

function digamma(z: Complex): Complex {
  let skipped = C.ZERO;
  for (let steps = distanceToAsymptotic(z); steps > 0; steps--) {
    skipped = C.add(skipped, C.inverse(z));
    z = C.add(z, C.ONE);
  }
  const square = C.mul(z, z);
  let power = C.ONE;
  const correction = bernoulliSum((k) => C.div(power = C.div(power, square), C.integer(2 * k)));
  return [skipped, correction, C.scale(C.inverse(z), -1)].reduce(C.sub, C.log(z));
}

const eulerByPrecision = new Map<number, Complex>();

export function eulerGamma(): Complex {
  const bits = 2 ** Math.ceil(Math.log2(R.precision() + 16));
  const value = eulerByPrecision.get(bits) ?? R.withPrecision(bits, () => C.neg(digamma(C.ONE)));
  eulerByPrecision.set(bits, value);
  return value;
}

/** Hurwitz's zeta function, which is Riemann's for a = 1. */
export function zeta(s: Complex, a: Complex = C.ONE): Complex {
  let sum = C.ZERO;
  for (let steps = distanceToAsymptotic(a, 2 ** C.size(s)); steps > 0; steps--) {
    sum = C.add(sum, C.pow(a, C.neg(s)));
    a = C.add(a, C.ONE);
  }
  const edge = C.pow(a, C.neg(s));
  const square = C.mul(a, a);
  let weight = C.scale(C.div(C.mul(s, edge), a), -1);
  const correction = bernoulliSum((k) => {
    if (k === 1) return weight;
    const rise = C.mul(C.add(s, C.integer(2 * k - 3)), C.add(s, C.integer(2 * k - 2)));
    return weight = C.div(C.mul(weight, rise), C.mul(square, C.integer(2 * k * (2 * k - 1))));
  }, C.size(edge));
  return [C.div(C.mul(edge, a), C.sub(s, C.ONE)), C.scale(edge, -1), correction].reduce(C.add, sum);
}

export function polygamma(order: bigint, z: Complex): Complex {
  if (order < 0n || order > 1000n) throw new R.Undefined("polygamma takes an order from 0 to 1000");
  if (order === 0n) return digamma(z);
  const factor = rangeProduct(1n, order) * (order % 2n ? 1n : -1n);
  return C.mul(zeta(C.integer(order + 1n), z), C.integer(factor));
}
