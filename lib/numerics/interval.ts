/** Interval arithmetic in doubles: quick bounds on real values. */
import type { Rational } from "../numbers/rational.ts";
import * as R from "./ball.ts";
import { attempt } from "./budget.ts";
import * as C from "./complex.ts";

export interface Interval {
  low: number;
  high: number;
  /** Whether it may hold a pole, a jump, a corner or the edge of the domain. */
  isBroken: boolean;
}

/** Undefined stands for no real value anywhere in the range. */
export type Bounds = Interval | undefined;
export type Bounder = (low: number, high: number) => Bounds;

export const EVERYTHING: Interval = { low: -Infinity, high: Infinity, isBroken: true };
/** Several roundings' worth, as `Math` functions are good to about one. */
const SLACK = 2 ** -50;

export function spanning(isBroken: boolean, ...values: number[]): Interval {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (Number.isNaN(low)) return { ...EVERYTHING, isBroken };
  return {
    low: Math.min(low * (low > 0 ? 1 - SLACK : 1 + SLACK), Number.MAX_VALUE),
    high: Math.max(high * (high > 0 ? 1 + SLACK : 1 - SLACK), -Number.MAX_VALUE),
    isBroken,
  };
}

export function holdsZero({ low, high }: Interval): boolean {
  return low <= 0 && high >= 0;
}

/** Zero times infinity is zero here, as an infinite bound is never reached. Underflow is not zero. */
function times(p: number, q: number): number {
  return p && q ? p * q || Math.sign(p) * Math.sign(q) * Number.MIN_VALUE : 0;
}

/** The least double as a bound stands for any value that has underflowed, however small. */
function hasUnderflowed({ low, high }: Interval): boolean {
  return low === Number.MIN_VALUE || high === -Number.MIN_VALUE;
}

export function multiply(a: Interval, b: Interval): Interval {
  const product = plainProduct(a, b);
  if (!(hasUnderflowed(a) || hasUnderflowed(b)) || holdsZero(product)) return product;
  return spanning(
    product.isBroken,
    product.low,
    product.high,
    Math.sign(product.low) * Number.MIN_VALUE,
  );
}

function plainProduct(a: Interval, b: Interval): Interval {
  return spanning(
    a.isBroken || b.isBroken,
    times(a.low, b.low),
    times(a.low, b.high),
    times(a.high, b.low),
    times(a.high, b.high),
  );
}

export function plus(a: Interval, b: Interval): Interval {
  return spanning(a.isBroken || b.isBroken, a.low + b.low, a.high + b.high);
}

export function reciprocal(a: Interval): Bounds {
  if (a.low < 0 && a.high > 0) return EVERYTHING;
  if (a.low === 0 && a.high === 0) return undefined;
  return spanning(a.isBroken || holdsZero(a), 1 / (a.low || 0), 1 / (a.high || -0));
}

export function monotone(
  f: (x: number) => number,
  least = -Infinity,
  most = Infinity,
): (a: Interval) => Bounds {
  return ({ low, high, isBroken }) => {
    if (high < least || low > most) return undefined;
    const meetsEdge = (low <= least && least > -Infinity) || (high >= most && most < Infinity);
    const [first, last] = [f(Math.max(low, least)), f(Math.min(high, most))];
    const underflow = low === Number.MIN_VALUE ? f(0) || Math.sign(first) * low : first;
    return spanning(isBroken || meetsEdge, first, last, underflow);
  };
}

export function magnitude(a: Interval): Interval {
  const ends = [Math.abs(a.low), Math.abs(a.high)];
  return {
    low: holdsZero(a) ? 0 : Math.min(...ends),
    high: Math.max(...ends),
    isBroken: a.isBroken,
  };
}

export function wave(f: (x: number) => number, crest: number): (a: Interval) => Interval {
  return ({ low, high, isBroken }) => {
    const reaches = (phase: number): boolean =>
      Math.floor((high - phase) / (2 * Math.PI) + 1e-9) >= (low - phase) / (2 * Math.PI) - 1e-9;
    if (!(Math.abs(low) + Math.abs(high) < 1e7)) return { low: -1, high: 1, isBroken };
    return spanning(
      isBroken,
      f(low),
      f(high),
      reaches(crest) ? 1 : f(low),
      reaches(crest + Math.PI) ? -1 : f(low),
    );
  };
}

export function stepped(f: (x: number) => number): (a: Interval) => Interval {
  return (a) => ({
    low: f(a.low),
    high: f(a.high),
    isBroken: a.isBroken || f(a.low) !== f(a.high),
  });
}

export function over(f: (a: Interval) => Bounds): (a: Interval) => Bounds {
  return (a) => {
    const inner = f(a);
    return inner && reciprocal(inner);
  };
}

export const sine: (a: Interval) => Interval = wave(Math.sin, Math.PI / 2);
export const cosine: (a: Interval) => Interval = wave(Math.cos, 0);
export const exponential: (a: Interval) => Bounds = monotone((x) =>
  Math.exp(x) || Number.MIN_VALUE
);

export function raisedTo(exponent: Rational): (base: Interval) => Bounds {
  if (exponent.sign < 0) return over(raisedTo(exponent.neg()));
  const n = exponent.toNumber();
  const raise = (x: number): number => x ** n || Math.sign(x) * Number.MIN_VALUE;
  if (!exponent.isInteger) return monotone(raise, 0);
  const ofRange = monotone(raise);
  return n % 2 ? ofRange : (base) => ofRange(magnitude(base));
}

export function power(base: Interval, exponent: Rational): Bounds {
  return raisedTo(exponent)(base);
}

/** A function that `Math` lacks, through its balls. It is taken as constant past ±`reach`. */
export function inDoubles(f: (z: C.Complex) => C.Complex, reach: number): (x: number) => number {
  return (x) => {
    const at = C.fromNumber(Math.max(-reach, Math.min(x, reach)));
    const value = attempt(() => R.withPrecision(96, () => f(at)));
    return value ? R.toNumber(value.re) : NaN;
  };
}

/** Bounds on a smooth function whose size never passes `most`, nor its slope 1. */
export function gentle(f: (x: number) => number, most: number): (a: Interval) => Interval {
  return ({ low, high, isBroken }) => {
    const [middle, reach] = [low / 2 + high / 2, (high - low) / 2];
    const value = reach < most && Math.abs(middle) < GENTLE_REACH ? f(middle) : NaN;
    if (Number.isNaN(value)) return spanning(isBroken, -most, most);
    const slack = reach + SLACK * (1 + Math.abs(middle));
    return spanning(isBroken, Math.max(value - slack, -most), Math.min(value + slack, most));
  };
}

/** Past this, a ball of a special function costs more than a bound is worth. */
const GENTLE_REACH = 200;

/**
 * Bounds on base^exponent. A negative base has a real power only at a whole exponent, and there it
 * may have either sign.
 */
export function generalPower(base: Interval, exponent: Interval): Bounds {
  const ofSize = (size: Interval): Bounds => {
    const log = monotone(Math.log, 0)(size);
    return log && exponential(multiply(exponent, log));
  };
  const positive = base.high >= 0 ? ofSize(base) : undefined;
  const [first, last] = [Math.ceil(exponent.low), Math.floor(exponent.high)];
  const size = base.low < 0 && first <= last ? ofSize(magnitude(base)) : undefined;
  if (!size) return positive && base.low <= 0 ? spanning(true, 0, positive.high) : positive;
  if (first < last || positive) return spanning(true, -size.high, size.high);
  return first % 2 ? spanning(true, -size.high, -size.low) : { ...size, isBroken: true };
}
