/** What a curve does at a place where it is not smooth, read from its values on either side. */
import { extent, type Range } from "../../charts/chart.ts";
import { EVERYTHING, holdsZero, type Interval } from "../../numerics/interval.ts";
import type { Curve } from "./curve.ts";
import { around, bisect, exactPlace } from "./places.ts";

/** What a curve tends to from one side: a number, or something else. */
export type Limit = number | "unbounded" | "not real" | "unknown";

export interface Break {
  x: number;
  left: Limit;
  right: Limit;
  /** The value there: NaN if there is none, and undefined if that could not be told. */
  value?: number;
  /** Whether the two limits are the same number. */
  sidesMeet: boolean;
  /** Whether the bounds there take in zero. */
  mayBeZero: boolean;
}

/** Probes lie at these powers of a ratio, times the width of the break. */
const PROBE_POWERS = [3, 2.5, 2, 1.5, 1];
/** The ratio is as large as there is room for. */
const PROBE_RATIO = { least: 4, most: 100 };
/** Steps that shrink more slowly than this never add up. A logarithm's do not shrink at all. */
const DIVERGENT_SHRINKAGE = 0.95;
/** Steps that shrink as slowly as this may or may not. Those of ln(ln(x)) do not. */
const DOUBTFUL_SHRINKAGE = 0.7;
/** How far the shrinking of regular steps may vary. */
const REGULAR_SPREAD = 3;
/** Differences within this share of a value are rounding. */
const ROUNDING = 1e-13;
/** A range this narrow, as a share of its place, fixes more digits than are given. */
const PINNED_SHARE = 1e-11;

interface Side {
  limit: Limit;
  /** How far a number may be off. */
  error: number;
}

function isUnbounded({ low, high }: Interval): boolean {
  return !Number.isFinite(high - low);
}

/** Whether each step between values is about the same multiple of the last. A wave's are not. */
function isRegular(values: number[]): boolean {
  const steps = values.slice(1).map((value, i) => value - values[i]);
  const [least, most] = extent(steps.slice(1).map((step, i) => step / steps[i]));
  return least > 0 && most <= REGULAR_SPREAD * least;
}

/** `values` are those at the probes, from the furthest to the nearest. */
function sideOf(values: number[], bounds: Interval): Side {
  const [far, , middle, , near] = values;
  const other = (limit: Limit): Side => ({ limit, error: 0 });
  if (values.every(Number.isNaN)) return other("not real");
  if (values.some(Number.isNaN)) return other("unknown");
  if (!Number.isFinite(near)) return other("unbounded");
  const [first, second] = [middle - far, near - middle];
  const noise = ROUNDING * Math.abs(near);
  if (Math.abs(second) <= noise) return { limit: near, error: noise };
  const shrinkage = second / first;
  if (isRegular(values) && shrinkage < DIVERGENT_SHRINKAGE) {
    if (shrinkage > DOUBTFUL_SHRINKAGE && isUnbounded(bounds)) return other("unknown");
    // Aitken's extrapolation, which is exact for a power of the distance.
    const limit = near + second * shrinkage / (1 - shrinkage);
    const isZero = holdsZero(bounds) && Math.abs(limit) <= Math.abs(near) / 4;
    return { limit: isZero ? 0 : limit, error: Math.abs(second) + noise };
  }
  const grows = isRegular(values) ||
    values.every((value, i) => i === 0 || value / values[i - 1] > 1);
  return other(grows && isUnbounded(bounds) ? "unbounded" : "unknown");
}

/**
 * Rounding can leave a break in a range of many doubles, as at a corner of asin(sin(x)). A change
 * in the curve's direction or sign then shows where it is. Undefined if nothing does.
 */
function pinned(curve: Curve, range: Range): Range | undefined {
  const [low, high] = range;
  if (high - low <= PINNED_SHARE * Math.abs(low) || exactPlace(low, high)) return range;
  for (const sign of [curve.preciseRise, (x: number) => Math.sign(curve.precise(x))]) {
    const before = sign(low);
    if (before !== 0 && sign(high) === -before) {
      return around(bisect(sign, before, range, () => false));
    }
  }
}

/** The break within a narrow range, with no other within `room` of it, if it can be placed. */
export function breakIn(curve: Curve, range: Range, room: number): Break | undefined {
  const [low, high] = pinned(curve, range) ?? [NaN, NaN];
  const width = high - low;
  const ratio = Math.min(PROBE_RATIO.most, Math.cbrt(room / width));
  if (!(ratio >= PROBE_RATIO.least)) return undefined;
  const exact = exactPlace(low, high);
  const x = exact?.x ?? low + width / 2;
  const bounds = curve.bounds(...range) ?? EVERYTHING;
  const [left, right] = [-1, 1].map((direction) => {
    const values = PROBE_POWERS.map((power) =>
      curve.precise(x + direction * width * ratio ** power)
    );
    return sideOf(values, bounds);
  });
  const numbers = [left.limit, right.limit].filter((limit) => typeof limit === "number");
  const sidesMeet = numbers.length === 2 &&
    Math.abs(numbers[0] - numbers[1]) <= left.error + right.error;
  const found = {
    x,
    left: left.limit,
    right: right.limit,
    sidesMeet,
    mayBeZero: holdsZero(bounds),
  };
  if (exact) return { ...found, value: curve.precise(exact) };
  if (isUnbounded(bounds) || curve.hasPartWithPole(...range)) {
    return { ...found, value: curve.isProved && sidesMeet ? NaN : undefined };
  }
  const isEdge = numbers.length === 1 && [left.limit, right.limit].includes("not real");
  return { ...found, value: sidesMeet || isEdge ? numbers[0] : undefined };
}

export function isPole({ left, right }: Break): boolean {
  return left === "unbounded" || right === "unbounded";
}

/** Whether the curve is real on neither side of it. */
export function isLone({ left, right }: Break): boolean {
  return left === "not real" && right === "not real";
}

/** Whether a break's value is one of its limits, as far as the probes can tell. */
export function reaches({ value }: Break, limit: Limit): boolean {
  if (typeof limit !== "number" || value === undefined) return false;
  return Math.abs(value - limit) <= 1e-6 * Math.abs(limit);
}

/** Whether the curve goes on through it, as at the corner of `abs`. */
export function isContinuous(found: Break): boolean {
  return found.sidesMeet && (found.value === undefined || reaches(found, found.left));
}
