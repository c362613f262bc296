// Intervals of whole numbers, whose ends may be infinite.

export interface Interval {
  min: number;
  max: number;
}

/** Of a value and, if it is a pool, of the number of its kept dice and of what they show. */
export interface Extent extends Interval {
  size?: Interval;
  faces?: Interval;
}

export const ANYTHING: Interval = { min: -Infinity, max: Infinity };
export const NOTHING: Interval = { min: Infinity, max: -Infinity };
export const TRUTH: Interval = { min: 0, max: 1 };
export const ANY_NUMBER: Interval = { min: 0, max: Infinity };

export function hull(a: Interval, b: Interval): Interval {
  return { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}

export function join(a: Extent, b: Extent): Extent {
  if (a.min > a.max || b.min > b.max) return a.min > a.max ? b : a;
  const both = (x?: Interval, y?: Interval): Interval | undefined => x && y && hull(x, y);
  return { ...hull(a, b), size: both(a.size, b.size), faces: both(a.faces, b.faces) };
}

/** The total of so many things, each within `each`. */
export function times(count: Interval, each: Interval): Interval {
  const corners = [count.min, count.max].flatMap((a) =>
    [each.min, each.max].map((b) => a && b && a * b)
  );
  return { min: Math.min(...corners), max: Math.max(...corners) };
}

export function atLeast(least: number, { min, max }: Interval): Interval {
  return { min: Math.max(min, least), max: Math.max(max, least) };
}

/** An end that is still moving may have no bound. */
export function widened(before: Interval, after: Interval): Interval {
  if (before.min > before.max) return after;
  return {
    min: after.min < before.min ? -Infinity : after.min,
    max: after.max > before.max ? Infinity : after.max,
  };
}
