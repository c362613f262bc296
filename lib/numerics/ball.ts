import { ReckonerError } from "../errors.ts";
import { big, bitLength, integerRoot } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import { spend, TooLarge } from "./budget.ts";

/** A real number known to lie within 2^error of mantissa · 2^exponent. */
export interface Ball {
  readonly mantissa: bigint;
  readonly exponent: number;
  /** -Infinity when the value is exact. */
  readonly error: number;
  /** log2 of the midpoint's magnitude; -Infinity for zero. */
  readonly size: number;
}

/** The value does not exist, as in 1/0. */
export class Undefined extends ReckonerError {}

/** This precision cannot tell what the value is; a higher one might. */
export class Uncertain extends ReckonerError {
  constructor() {
    super("The value is undefined, or too close to a pole or a jump to be worked out");
  }
}

/** Past this, a double no longer holds exponents and error bounds finely enough. */
const MAX_SIZE = 2 ** 44;

let bits = 128;

/** The working precision, in bits. */
export function precision(): number {
  return bits;
}

export function withPrecision<T>(wanted: number, compute: () => T): T {
  const outer = bits;
  bits = Math.ceil(wanted);
  try {
    return compute();
  } finally {
    bits = outer;
  }
}

/** An upper bound on log2(2^a + 2^b). */
export function logSum(a: number, b: number): number {
  if (a < b) [a, b] = [b, a];
  if (b === -Infinity) return a;
  return a + (a - b > 20 ? 2e-6 : Math.log2(1 + 2 ** (b - a)) + 1e-9);
}

function log2(n: bigint): number {
  const rough = Math.abs(Number(n));
  if (rough < Infinity) return Math.log2(rough);
  const dropped = bitLength(n) - 60;
  return dropped + Math.log2(Math.abs(Number(n >> BigInt(dropped))));
}

export function shift(n: bigint, by: number): bigint {
  return by >= 0 ? n << big(by) : n >> big(-by);
}

/** mantissa · 2^exponent ± 2^error, rounded to the working precision. */
export function ball(mantissa: bigint, exponent = 0, error = -Infinity): Ball {
  spend(1 + (bits >> 9));
  if (mantissa === 0n) return { mantissa, exponent: 0, error, size: -Infinity };
  const length = log2(mantissa);
  const size = length + exponent;
  if (size > MAX_SIZE) throw new TooLarge("The value is too large to work with");
  if (size < -MAX_SIZE) return ball(0n, 0, logSum(error, -MAX_SIZE));
  const excess = Math.floor(length) - bits;
  if (excess <= 0) return { mantissa, exponent, error, size };
  const by = big(excess);
  const rounded = mantissa >> by;
  const exact = error === -Infinity && rounded << by === mantissa;
  exponent += excess;
  return { mantissa: rounded, exponent, error: exact ? error : logSum(error, exponent), size };
}

export const ZERO: Ball = ball(0n);
export const ONE: Ball = ball(1n);

export function fromRational(value: Rational): Ball {
  const top = ball(value.numerator);
  return value.isInteger ? top : div(top, ball(value.denominator));
}

/** The double's exact value. */
export function fromNumber(value: number): Ball {
  if (Number.isInteger(value)) return ball(BigInt(value));
  if (!Number.isFinite(value)) throw new Uncertain();
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(value))) - 53, -1074);
  return ball(BigInt(value / 2 ** exponent), exponent);
}

export function toNumber(x: Ball): number {
  if (x.mantissa === 0n) return 0;
  const exponent = Math.floor(x.size) - 60;
  const half = Math.trunc(exponent / 2);
  return Number(shift(x.mantissa, x.exponent - exponent)) * 2 ** half * 2 ** (exponent - half);
}

/** The midpoint's exact value. */
export function toRational(x: Ball): Rational {
  if (Math.abs(x.exponent) > 1e6) throw new TooLarge("The value is too large to write exactly");
  return Rational.of(x.mantissa).mul(Rational.of(2).pow(x.exponent));
}

export function midpoint(x: Ball): Ball {
  return { ...x, error: -Infinity };
}

export function widen(x: Ball, error: number): Ball {
  return { ...x, error: logSum(x.error, error) };
}

/** log2 of the largest magnitude in the ball. */
export function upper(x: Ball): number {
  return logSum(x.size, x.error);
}

export function isExactZero(x: Ball): boolean {
  return x.mantissa === 0n && x.error === -Infinity;
}

/** Whether zero is in the ball, or within a factor of two of being so. */
export function mayBeZero(x: Ball): boolean {
  return x.size <= x.error + 1;
}

/** The sign of every number in the ball; 0 when it may be zero. */
export function sign(x: Ball): -1 | 0 | 1 {
  return mayBeZero(x) ? 0 : x.mantissa > 0n ? 1 : -1;
}

export function neg(x: Ball): Ball {
  return { mantissa: -x.mantissa, exponent: x.exponent, error: x.error, size: x.size };
}

export function abs(x: Ball): Ball {
  return x.mantissa < 0n ? neg(x) : x;
}

/** x · 2^power. */
export function scale(x: Ball, power: number): Ball {
  return ball(x.mantissa, x.exponent + power, x.error + power);
}

export function add(a: Ball, b: Ball): Ball {
  if (a.size < b.size) [a, b] = [b, a];
  if (isExactZero(b)) return a;
  if (b.mantissa === 0n || a.size - b.size > bits + 8) return widen(a, upper(b));
  const exponent = Math.min(a.exponent, b.exponent);
  const sum = shift(a.mantissa, a.exponent - exponent) + shift(b.mantissa, b.exponent - exponent);
  return ball(sum, exponent, logSum(a.error, b.error));
}

export function sub(a: Ball, b: Ball): Ball {
  return add(a, neg(b));
}

export function mul(a: Ball, b: Ball): Ball {
  const error = logSum(upper(a) + b.error, b.size + a.error);
  return ball(a.mantissa * b.mantissa, a.exponent + b.exponent, error);
}

/** log2 of the smallest magnitude in a ball that excludes zero. */
export function lower(x: Ball): number {
  return x.size + Math.log2(1 - 2 ** (x.error - x.size)) - 1e-9;
}

export function div(a: Ball, b: Ball): Ball {
  if (isExactZero(b)) throw new Undefined("Division by zero has no value");
  if (mayBeZero(b)) throw new Uncertain();
  const error = logSum(a.error, a.size - b.size + b.error) - lower(b);
  if (a.mantissa === 0n) return ball(0n, 0, error);
  const lift = Math.max(0, Math.ceil(bits + 2 - (a.size - a.exponent) + (b.size - b.exponent)));
  const top = a.mantissa << BigInt(lift);
  const quotient = top / b.mantissa;
  const exponent = a.exponent - b.exponent - lift;
  const exact = error === -Infinity && quotient * b.mantissa === top;
  return ball(quotient, exponent, exact ? error : logSum(error, exponent));
}

/** The square root of |x|. */
export function sqrt(x: Ball): Ball {
  if (mayBeZero(x)) return ball(0n, 0, upper(x) / 2);
  const exponent = Math.floor(x.size / 2) - bits - 2;
  const square = shift(abs(x).mantissa, x.exponent - 2 * exponent);
  const root = integerRoot(square, 2);
  const exact = x.error === -Infinity && x.exponent >= 2 * exponent && root * root === square;
  return ball(root, exponent, exact ? -Infinity : logSum(x.error - x.size / 2, exponent + 1));
}

/** The whole number nearest the midpoint. */
export function nearestInteger(x: Ball): bigint {
  if (x.size > 1e6) throw new TooLarge("The value is too large to round");
  return x.size < -2 ? 0n : (shift(x.mantissa, x.exponent + 1) + 1n) >> 1n;
}

/**
 * Runs `compute` at doubling precision until it gives an answer, or gives undefined once the
 * precision passes `most`. `compute` asks for more by returning undefined or throwing `Uncertain`.
 */
export function refine<T>(
  least: number,
  most: number,
  compute: () => T | undefined,
): T | undefined {
  for (let bits = least; bits <= most; bits *= 2) {
    try {
      const result = withPrecision(bits, compute);
      if (result !== undefined) return result;
    } catch (error) {
      if (!(error instanceof Uncertain)) throw error;
    }
  }
}
