/** Complex balls, on the principal branches that SymPy and mpmath use. */
import type { Rational } from "../numbers/rational.ts";
import * as R from "./ball.ts";
import { type Ball, Uncertain, Undefined } from "./ball.ts";
import * as real from "./elementary.ts";

/** A value is known to be real only when `im` is exactly zero. */
export interface Complex {
  readonly re: Ball;
  readonly im: Ball;
}

let snapping = false;

/**
 * Runs `compute` taking a value that cannot be told from a branch cut or a jump to lie on it. That
 * suits checking an exact answer, and never suits producing digits.
 */
export function withSnapping<T>(compute: () => T): T {
  const outer = snapping;
  snapping = true;
  try {
    return compute();
  } finally {
    snapping = outer;
  }
}

/** The sign of `x`, where it matters which side of zero it is on. */
export function side(x: Ball): -1 | 0 | 1 {
  const sign = R.sign(x);
  const isNarrow = x.error < -R.precision() / 2;
  if (sign === 0 && !R.isExactZero(x) && !(snapping && isNarrow)) throw new Uncertain();
  return sign;
}

export function of(re: Ball, im: Ball = R.ZERO): Complex {
  return { re, im };
}

export function integer(n: number | bigint): Complex {
  return of(R.ball(BigInt(n)));
}

export function fromRational(value: Rational): Complex {
  return of(R.fromRational(value));
}

export function fromNumber(re: number, im = 0): Complex {
  return of(R.fromNumber(re), R.fromNumber(im));
}

export const ZERO: Complex = of(R.ZERO);
export const ONE: Complex = of(R.ONE);
export const I: Complex = of(R.ZERO, R.ONE);

export function pi(): Complex {
  return of(real.pi());
}

export function isReal(z: Complex): boolean {
  return R.isExactZero(z.im);
}

export function mayBeZero(z: Complex): boolean {
  return R.mayBeZero(z.re) && R.mayBeZero(z.im);
}

export function isExactZero(z: Complex): boolean {
  return R.isExactZero(z.re) && isReal(z);
}

/** log2 of the magnitude, to within half a bit. */
export function size(z: Complex): number {
  return Math.max(z.re.size, z.im.size);
}

export function error(z: Complex): number {
  return R.logSum(z.re.error, z.im.error);
}

export function upper(z: Complex): number {
  return R.logSum(R.upper(z.re), R.upper(z.im));
}

export function midpoint(z: Complex): Complex {
  return of(R.midpoint(z.re), R.midpoint(z.im));
}

/** Adds 2^by to the error. A real value stays real. */
export function widen(z: Complex, by: number): Complex {
  return of(R.widen(z.re, by), isReal(z) ? z.im : R.widen(z.im, by));
}

export function neg(z: Complex): Complex {
  return of(R.neg(z.re), R.neg(z.im));
}

export function timesI(z: Complex): Complex {
  return of(R.neg(z.im), z.re);
}

export function overI(z: Complex): Complex {
  return of(z.im, R.neg(z.re));
}

/** z · 2^power. */
export function scale(z: Complex, power: number): Complex {
  return of(R.scale(z.re, power), R.scale(z.im, power));
}

export function add(a: Complex, b: Complex): Complex {
  return of(R.add(a.re, b.re), R.add(a.im, b.im));
}

export function sub(a: Complex, b: Complex): Complex {
  return add(a, neg(b));
}

export function mul(a: Complex, b: Complex): Complex {
  if (isReal(b)) return of(R.mul(a.re, b.re), isReal(a) ? R.ZERO : R.mul(a.im, b.re));
  return of(
    R.sub(R.mul(a.re, b.re), R.mul(a.im, b.im)),
    R.add(R.mul(a.re, b.im), R.mul(a.im, b.re)),
  );
}

function norm(z: Complex): Ball {
  return R.add(R.mul(z.re, z.re), R.mul(z.im, z.im));
}

export function div(a: Complex, b: Complex): Complex {
  if (isReal(b)) return of(R.div(a.re, b.re), isReal(a) ? R.ZERO : R.div(a.im, b.re));
  return div(mul(a, of(b.re, R.neg(b.im))), of(norm(b)));
}

export function inverse(z: Complex): Complex {
  return div(ONE, z);
}

export function abs(z: Complex): Ball {
  return isReal(z) ? R.abs(z.re) : R.sqrt(norm(z));
}

export function arg(z: Complex): Ball {
  if (isExactZero(z)) throw new Undefined("Zero has no argument");
  if (z.im.size > z.re.size) {
    const quarter = R.scale(real.pi(), -1);
    const rest = real.atan(R.div(z.re, z.im));
    return R.sub(R.sign(z.im) > 0 ? quarter : R.neg(quarter), rest);
  }
  const angle = real.atan(R.div(z.im, z.re));
  if (R.sign(z.re) > 0) return angle;
  return side(z.im) < 0 ? R.sub(angle, real.pi()) : R.add(angle, real.pi());
}

export function exp(z: Complex): Complex {
  if (isReal(z)) return of(real.exp(z.re));
  const [sin, cos] = real.sinCos(z.im);
  return mul(of(cos, sin), of(real.exp(z.re)));
}

export function log(z: Complex): Complex {
  return of(isReal(z) ? real.log(z.re) : R.scale(real.log(norm(z)), -1), arg(z));
}

/** A power of a value that may be zero, which is small whichever way it points. */
function smallPower(z: Complex, exponent: number): Complex {
  const part = R.ball(0n, 0, upper(z) * exponent);
  return of(part, snapping ? R.ZERO : part);
}

export function sqrt(z: Complex): Complex {
  if (mayBeZero(z)) return smallPower(z, 0.5);
  if (isReal(z)) return R.sign(z.re) > 0 ? of(R.sqrt(z.re)) : of(R.ZERO, R.sqrt(z.re));
  const larger = R.sqrt(R.scale(R.add(abs(z), R.abs(z.re)), -1));
  const smaller = R.div(z.im, R.scale(larger, 1));
  if (z.re.mantissa >= 0n) return of(larger, smaller);
  return side(z.im) < 0 ? of(R.neg(smaller), R.neg(larger)) : of(smaller, larger);
}

export function integerPower(z: Complex, n: bigint): Complex {
  if (n < 0n) return inverse(integerPower(z, -n));
  if (n <= 1n) return n === 1n ? z : ONE;
  let result = z;
  for (const bit of n.toString(2).slice(1)) {
    result = mul(result, result);
    if (bit === "1") result = mul(result, z);
  }
  return result;
}

export function rationalPower(z: Complex, exponent: Rational): Complex {
  if (exponent.isInteger) return integerPower(z, exponent.numerator);
  if (exponent.denominator === 2n) return integerPower(sqrt(z), exponent.numerator);
  return pow(z, fromRational(exponent));
}

export function pow(z: Complex, w: Complex): Complex {
  if (isReal(w) && w.re.size < 32 && (w.re.error === -Infinity || snapping)) {
    const whole = R.nearestInteger(w.re);
    const isWhole = R.mayBeZero(R.sub(w.re, R.ball(whole))) && w.re.error < -R.precision() / 2;
    if (isWhole) return integerPower(z, whole);
  }
  if (mayBeZero(z) && isReal(w) && R.sign(w.re) > 0 && upper(z) < 0) {
    return smallPower(z, Math.min(2 ** R.lower(w.re), 1e6));
  }
  return exp(mul(log(z), w));
}

export function sinhCosh(z: Complex): [sinh: Complex, cosh: Complex] {
  const [up, down] = [exp(z), exp(neg(z))];
  return [scale(sub(up, down), -1), scale(add(up, down), -1)];
}

export function sinCos(z: Complex): [sin: Complex, cos: Complex] {
  if (isReal(z)) {
    const [sin, cos] = real.sinCos(z.re);
    return [of(sin), of(cos)];
  }
  const [sinh, cosh] = sinhCosh(timesI(z));
  return [overI(sinh), cosh];
}

export function tanh(z: Complex): Complex {
  if (z.re.mantissa < 0n) return neg(tanh(neg(z)));
  const decay = exp(scale(neg(z), 1));
  return div(sub(ONE, decay), add(ONE, decay));
}

export function atan(z: Complex): Complex {
  return isReal(z) ? of(real.atan(z.re)) : overI(atanh(timesI(z)));
}

export function asin(z: Complex): Complex {
  const cos = sqrt(mul(sub(ONE, z), add(ONE, z)));
  return isReal(z) && isReal(cos) ? of(arg(of(cos.re, z.re))) : overI(log(add(timesI(z), cos)));
}

export function acos(z: Complex): Complex {
  const isImaginary = isReal(z) && R.sign(sub(z, ONE).re) > 0;
  return isImaginary ? timesI(acosh(z)) : sub(scale(pi(), -1), asin(z));
}

export function asinh(z: Complex): Complex {
  if (R.sign(z.re) < 0) return neg(asinh(neg(z)));
  return log(add(z, sqrt(add(mul(z, z), ONE))));
}

export function acosh(z: Complex): Complex {
  if (isReal(z) && R.sign(sub(ONE, mul(z, z)).re) > 0) return timesI(acos(z));
  return log(add(z, mul(sqrt(add(z, ONE)), sqrt(sub(z, ONE)))));
}

export function atanh(z: Complex): Complex {
  return scale(sub(log(add(ONE, z)), log(sub(ONE, z))), -1);
}
