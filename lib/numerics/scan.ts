/** Finds where on the real line something may happen, by discarding ranges where it cannot. */
import { Rational } from "../numbers/rational.ts";
import { type Bounder, holdsZero } from "./interval.ts";

export interface Suspect {
  low: number;
  high: number;
  /** False for a range that the search gave up on, where nothing is known either way. */
  isNarrow: boolean;
}

const MOST_RANGES = 240;
const NARROW = 2 ** -36;

/** Halves by magnitude while a range spans many powers of two, so that the whole line is in reach. */
function middle(low: number, high: number): number {
  if (low < 0 && high > 0) return 0;
  if (high <= 0) return -middle(-high, -low);
  const least = low || (high > 1 ? 1 / high : high ** 2 / 16);
  return high > 4 * least && (low || high > 1 || high < 2 ** -20)
    ? Math.sqrt(least) * Math.sqrt(high)
    : low / 2 + high / 2;
}

function isNarrow(low: number, high: number): boolean {
  return high - low <= NARROW * Math.max(Math.abs(low), Math.abs(high)) || high - low < 1e-100;
}

/** Ranges that touch or nearly touch, as one. */
export function joinedSuspects(ranges: Suspect[]): Suspect[] {
  return merged(
    ranges,
    (last, next) =>
      next.low - last.high <= 4 * Math.min(last.high - last.low, next.high - next.low),
  );
}

function merged(ranges: Suspect[], joins: (last: Suspect, next: Suspect) => boolean): Suspect[] {
  const result: Suspect[] = [];
  for (const range of ranges.sort((a, b) => a.low - b.low)) {
    const last = result.at(-1);
    if (last && joins(last, range)) last.high = range.high;
    else result.push({ ...range });
  }
  return result;
}

/**
 * The parts of [from, to] that `mayHold` cannot rule out. When there are too many to follow, those
 * that `isSure` of and those nearest zero are followed, and the rest are reported as they are.
 */
export function scan(
  from: number,
  to: number,
  mayHold: (low: number, high: number) => boolean,
  isSure: (low: number, high: number) => boolean = () => false,
  isHopeless: (low: number, high: number) => boolean = () => false,
  mostRanges = MOST_RANGES,
): Suspect[] {
  const found: Suspect[] = [];
  let live = [[Math.max(from, -Number.MAX_VALUE), Math.min(to, Number.MAX_VALUE)]];
  for (let room = mostRanges; live.length > 0;) {
    live = live.filter(([low, high]) => {
      if (!mayHold(low, high)) return false;
      const isDone = isNarrow(low, high) || isHopeless(low, high);
      if (isDone) {
        found.push({ low, high, isNarrow: high - low <= 1e-6 * Math.max(1, Math.abs(low)) });
      }
      return !isDone;
    });
    if (live.length > room) {
      const ranked = live.map((range) => ({ range, isSure: isSure(range[0], range[1]) })).sort((
        a,
        b,
      ) =>
        Number(b.isSure) - Number(a.isSure) ||
        Math.abs(a.range[0] + a.range[1]) - Math.abs(b.range[0] + b.range[1])
      );
      room = Math.max(room >> 1, 8);
      const kept = Math.max(room >> 1, Math.min(ranked.filter(({ isSure }) => isSure).length, 64));
      for (const { range: [low, high] } of ranked.splice(kept)) {
        found.push({ low, high, isNarrow: false });
      }
      live = ranked.map(({ range }) => range);
    }
    live = live.flatMap(([low, high]) => [[low, middle(low, high)], [middle(low, high), high]]);
  }
  return merged(found, (last, next) => last.high === next.low && last.isNarrow === next.isNarrow);
}

/** The sign that a function surely has at a point; 0 when it is unsure or not real. */
export function signAt(f: Bounder, x: number): number {
  const value = f(x, x);
  return value && !holdsZero(value) ? Math.sign(value.low) : 0;
}

/** Where `f` may be zero. Everywhere else in [from, to] it is proved not to be. */
export function possibleZeros(
  f: Bounder,
  from: number,
  to: number,
  mostRanges?: number,
): Suspect[] {
  const mayVanish = (low: number, high: number): boolean => {
    const value = f(low, high);
    return !!value && holdsZero(value);
  };
  // Where rounding hides the sign at both ends and in between, halving again shows nothing more.
  const isBlurred = (low: number, high: number): boolean =>
    low * high >= 0 &&
    [low, high, middle(low, high), low + (high - low) * 0.37].every((x) => mayVanish(x, x));
  return scan(
    from,
    to,
    mayVanish,
    (low, high) => signAt(f, low) * signAt(f, high) < 0,
    isBlurred,
    mostRanges,
  );
}

/** Whether `f` surely passes through zero in or just beside a narrow range. */
export function crossesZero(f: Bounder, { low, high }: Suspect): boolean {
  const margin = high - low;
  return f(low - margin, high + margin)?.isBroken === false &&
    signAt(f, low - margin) * signAt(f, high + margin) < 0;
}

/** The fraction with the least denominator in a range, if it has a small one. */
export function simplestWithin(
  low: number,
  high: number,
  largestDenominator = 1000,
): Rational | undefined {
  if (low <= 0 && high >= 0) return Rational.ZERO;
  if (!(Math.abs(low) < 1e15)) return undefined;
  for (let bottom = 1; bottom <= largestDenominator; bottom++) {
    if (Math.ceil(low * bottom) <= high * bottom) {
      return Rational.of(Math.ceil(low * bottom), bottom);
    }
  }
}
