/** A function of one variable, as the tracer sees it. */
import type { Bounder } from "../../numerics/interval.ts";
import type { ExactPlace } from "./places.ts";

export interface Curve {
  /** Its values over a range. */
  bounds: Bounder;
  /** False if some part has no interval arithmetic, so that `bounds` is estimated from samples. */
  isProved: boolean;
  /** Its derivative's values over a range in which it is unbroken, if they can be had. */
  slope?: Bounder;
  /** Whether some part of it has a pole in a range, even if the whole stays bounded. */
  hasPartWithPole(low: number, high: number): boolean;
  /** Its value to a double's precision, by ball arithmetic. NaN where it has no real value. */
  precise(x: number | ExactPlace): number;
  /** The sign of its derivative, by ball arithmetic. NaN where it has none. */
  preciseRise(x: number): number;
}

/** Interval arithmetic's value is kept if it is good to this share of itself. */
export const VALUE_ERROR = 1e-8;

/** NaN where there is no real value. Zero only where ball arithmetic finds no other sign. */
export function valueAt(curve: Curve, x: number): number {
  const value = curve.bounds(x, x);
  if (!value) return NaN;
  const { low, high, isBroken } = value;
  const isNarrow = high - low <= VALUE_ERROR * Math.abs(low) + 4 * Number.MIN_VALUE;
  if (isBroken || !isNarrow || (low <= 0 && high >= 0 && low !== high)) return curve.precise(x);
  return low + (high - low) / 2;
}

function quickSign(bounder: Bounder | undefined, x: number): number | undefined {
  const value = bounder?.(x, x);
  if (!value || value.isBroken) return undefined;
  return value.low > 0 ? 1 : value.high < 0 ? -1 : undefined;
}

export function signAt(curve: Curve, x: number): number {
  return quickSign(curve.bounds, x) ?? Math.sign(curve.precise(x));
}

/** 1 where it rises, -1 where it falls. */
export function riseAt(curve: Curve, x: number): number {
  return quickSign(curve.slope, x) ?? curve.preciseRise(x);
}
