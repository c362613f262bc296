/** Error functions, exponential integrals and Lambert's W (DLMF chapters 7, 6 and 4.13). */
import * as R from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";
import { eulerGamma } from "./gamma.ts";

/** Σ (−z)^k / (k! · divisor(k)) from k = first. */
function alternatingSeries(z: Complex, first: 0 | 1, divisor: (k: number) => number): Complex {
  const reach = 2 * 2 ** C.upper(z);
  let [sum, power] = [first ? C.ZERO : C.ONE, C.ONE];
  for (let k = 1;; k++) {
    power = C.div(C.mul(power, z), C.integer(-k));
    sum = C.add(sum, C.div(power, C.integer(divisor(k))));
    if (k > reach && C.size(power) <= Math.max(C.size(sum) - R.precision(), C.error(sum))) {
      return C.widen(sum, C.upper(power));
    }
  }
}

function isAsymptotic(z: Complex): boolean {
  return 2 ** C.size(z) > 0.75 * R.precision() + 10;
}

/** Γ(a, z) / z^(a−1) for large z. */
function incompleteGammaTail(a: number, z: Complex): Complex {
  let [sum, term] = [C.ONE, C.ONE];
  for (let k = 1; C.size(term) > -R.precision() && k < 2 ** C.size(z); k++) {
    term = C.div(C.mul(term, C.fromNumber(a - k)), z);
    sum = C.add(sum, term);
  }
  return C.mul(C.widen(sum, C.upper(term) + 8), C.exp(C.neg(z)));
}

/** Drops the rounding noise in the imaginary part of a function that is real for real `z`. */
function realLike(z: Complex, value: Complex): Complex {
  return C.isReal(z) ? C.of(value.re) : value;
}

export function erfc(z: Complex): Complex {
  const square = C.mul(z, z);
  const rootPi = C.sqrt(C.pi());
  if (!isAsymptotic(square)) {
    const series = alternatingSeries(square, 0, (k) => 2 * k + 1);
    return C.sub(C.ONE, C.div(C.scale(C.mul(z, series), 1), rootPi));
  }
  if (z.re.mantissa < 0n) return C.sub(C.integer(2), erfc(C.neg(z)));
  const tail = C.div(incompleteGammaTail(0.5, square), C.mul(z, rootPi));
  // On the imaginary axis the series misses the real part, which is exactly 1.
  return R.isExactZero(z.re) ? C.of(R.ONE, tail.im) : tail;
}

export function erf(z: Complex): Complex {
  return C.sub(C.ONE, erfc(z));
}

export function erfi(z: Complex): Complex {
  return realLike(z, C.overI(erf(C.timesI(z))));
}

export function fresnel(z: Complex): [sine: Complex, cosine: Complex] {
  const [up, down] = [C.fromNumber(0.5, 0.5), C.fromNumber(0.5, -0.5)];
  const scaled = C.mul(z, C.sqrt(C.pi()));
  const [a, b] = [erf(C.mul(up, scaled)), C.timesI(erf(C.mul(down, scaled)))];
  return [
    realLike(z, C.scale(C.mul(up, C.sub(a, b)), -1)),
    realLike(z, C.scale(C.mul(down, C.add(a, b)), -1)),
  ];
}

/** The entire function Ein, from which all the exponential integrals follow. */
export function ein(z: Complex): Complex {
  if (!isAsymptotic(z)) return C.neg(alternatingSeries(z, 1, (k) => k));
  return realLike(z, [C.div(incompleteGammaTail(0, z), z), C.log(z)].reduce(C.add, eulerGamma()));
}

export function ei(z: Complex): Complex {
  if (C.isReal(z) && isAsymptotic(z)) return C.div(incompleteGammaTail(0, C.neg(z)), z);
  return realLike(z, C.sub(C.add(eulerGamma(), C.log(z)), ein(C.neg(z))));
}

export function shi(z: Complex): Complex {
  return C.scale(C.sub(ein(z), ein(C.neg(z))), -1);
}

export function si(z: Complex): Complex {
  return realLike(z, C.overI(shi(C.timesI(z))));
}

function cosineIntegral(z: Complex, turned: Complex): Complex {
  const even = realLike(z, C.scale(C.add(ein(turned), ein(C.neg(turned))), -1));
  return C.sub(C.add(eulerGamma(), C.log(z)), even);
}

export function chi(z: Complex): Complex {
  return cosineIntegral(z, z);
}

export function ci(z: Complex): Complex {
  return cosineIntegral(z, C.timesI(z));
}

/** A start from which Halley's method reaches the wanted branch (Corless et al., 1996, §5). */
function lambertStart(z: Complex, branch: bigint, toBranchPoint: Complex): Complex {
  const [re, im] = [R.toNumber(z.re), R.toNumber(z.im)];
  const touchesBranchPoint = branch === 0n || branch === (im < 0 ? 1n : -1n);
  if (touchesBranchPoint && Math.hypot(re + 1 / Math.E, im) < 0.3) {
    const p = C.sqrt(C.scale(toBranchPoint, 1));
    const curve = C.div(C.mul(p, p), C.integer(3));
    return C.sub(C.sub(branch === 0n ? p : C.neg(p), C.ONE), curve);
  }
  if (branch === 0n && re > -0.2 - 2.5 * Math.abs(im) && re > -0.7 && Math.hypot(re, im) < 3) {
    return C.log(C.add(C.ONE, z));
  }
  const staysReal = branch === -1n && C.isReal(z) && re <= 0 && R.sign(toBranchPoint.re) > 0 &&
    R.sign(z.re) < 0;
  if (staysReal) {
    const log = C.log(C.neg(z));
    return C.sub(log, C.log(C.neg(log)));
  }
  const log = C.add(C.log(z), C.timesI(C.mul(C.pi(), C.integer(2n * branch))));
  return C.sub(log, C.log(log));
}

export function lambertW(z: Complex, branch: bigint): Complex {
  if (branch === 0n && C.upper(z) < -R.precision()) return C.widen(z, 2 * C.upper(z) + 1);
  const toBranchPoint = C.add(C.mul(z, C.exp(C.ONE)), C.ONE);
  if (C.mayBeZero(toBranchPoint) && (branch === 0n || branch === -1n)) {
    return C.sub(C.sqrt(C.scale(toBranchPoint, 3)), C.ONE);
  }
  let w = C.midpoint(lambertStart(z, branch, toBranchPoint));
  for (let round = 0; round < 100; round++) {
    const [growth, next] = [C.exp(w), C.add(w, C.ONE)];
    const miss = C.sub(C.mul(w, growth), z);
    const slope = C.mul(growth, next);
    if (C.mayBeZero(miss)) return C.widen(w, C.upper(miss) - C.size(slope) + 2);
    const bend = C.div(C.mul(C.add(next, C.ONE), miss), C.scale(next, 1));
    w = C.midpoint(C.sub(w, C.div(miss, C.sub(slope, bend))));
  }
  throw new R.Uncertain();
}
