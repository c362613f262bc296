/** Pinning down a place on the x axis. */
import type { Range } from "../../charts/chart.ts";
import { Rational } from "../../numbers/rational.ts";

/** Fractions this simple lie too far apart to fall in a range of a few doubles by chance. */
const LARGEST_DENOMINATOR = 10_000;
/** The same for decimals of this many digits. */
const MOST_DECIMAL_DIGITS = 7;
/** The last few halvings need ball arithmetic, and cost more than all the others. */
const FINE_SHARE = { ofRange: 1e-10, ofPlace: 1e-13 };

/** A place that is known exactly: a fraction, or that fraction of π. */
export interface ExactPlace {
  fraction: Rational;
  ofPi: boolean;
  /** The nearest double, or one beside it. */
  x: number;
}

function simpleFraction(low: number, high: number): Rational | undefined {
  if (low <= 0 && high >= 0) return Rational.ZERO;
  const middle = low / 2 + high / 2;
  const decimal = Number(middle.toPrecision(MOST_DECIMAL_DIGITS));
  const isTight = high - low < 1e-12 * Math.abs(middle);
  if (isTight && decimal >= low && decimal <= high) return Rational.fromDecimal(decimal);
  const most = Math.min(LARGEST_DENOMINATOR, 0.01 / Math.sqrt(high - low));
  for (let denominator = 1; denominator <= most; denominator++) {
    const numerator = Math.round(middle * denominator);
    const place = numerator / denominator;
    if (place >= low && place <= high) return Rational.of(BigInt(numerator), denominator);
  }
}

/** A short decimal, a simple fraction or such a share of π that lies from `low` to `high`. */
export function exactPlace(low: number, high: number): ExactPlace | undefined {
  for (const unit of [1, Math.PI]) {
    const fraction = simpleFraction(low / unit, high / unit);
    if (fraction) return { fraction, ofPi: unit !== 1, x: fraction.toNumber() * unit };
  }
}

/** The few doubles round a place. */
export function around(x: number): Range {
  const reach = 2 ** -50 * Math.abs(x);
  return [x - reach, x + reach];
}

/**
 * Where `sign` stops being `before`, which it is at the start of the range and not at the end. The
 * place is good to the nearest double, or to more digits than are given if `isEnough` agrees.
 */
export function bisect(
  sign: (x: number) => number,
  before: number,
  range: Range,
  isEnough: (low: number, high: number) => boolean,
): number {
  let [low, high] = range;
  const finest = FINE_SHARE.ofRange * (high - low);
  while (true) {
    const middle = low < 0 && high > 0 ? 0 : low / 2 + high / 2;
    const isFine = high - low <= Math.min(finest, FINE_SHARE.ofPlace * Math.abs(middle));
    if (middle <= low || middle >= high || (isFine && isEnough(low, high))) return middle;
    const found = sign(middle);
    if (found === before) low = middle;
    else if (found === -before) high = middle;
    else return middle;
  }
}
