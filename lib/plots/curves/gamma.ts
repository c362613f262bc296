/**
 * Bounds on the gamma function in doubles. The algebra's come from ball arithmetic, which is too
 * slow for thousands of cells, and stop at zero.
 */
import {
  EVERYTHING,
  type Interval,
  multiply,
  reciprocal,
  sine,
  spanning,
} from "../../numerics/interval.ts";

/** Gamma is convex on the positive reals, with its least value here. */
const DIP = 1.4616321449683622;
/** From here on, four terms of Stirling's series leave less than 1e-15. */
const STIRLING_FROM = 25;
/** Rounding in a logarithm of up to 710 comes to a few parts in 1e13. */
const ERROR = 1e-12;

function positiveGamma(x: number): number {
  if (x === Infinity) return x;
  let [z, divisor] = [x, 1];
  while (z < STIRLING_FROM) divisor *= z++;
  const series = 1 / (12 * z) - 1 / (360 * z ** 3) + 1 / (1260 * z ** 5) - 1 / (1680 * z ** 7);
  return Math.exp((z - 0.5) * Math.log(z) - z + Math.log(2 * Math.PI) / 2 + series) / divisor;
}

export function gammaBounds({ low, high, isBroken }: Interval): Interval {
  if (low > 0) {
    const values = [low, high, Math.max(low, Math.min(high, DIP))].map(positiveGamma);
    return spanning(isBroken, Math.min(...values) * (1 - ERROR), Math.max(...values) * (1 + ERROR));
  }
  if (Math.ceil(low) <= high) return EVERYTHING;
  // gamma(x) is π / (sin(πx) gamma(1 - x)). Measured from the nearest pole, the sine loses no digits.
  const pole = Math.round(high);
  const angle = spanning(isBroken, Math.PI * (low - pole), Math.PI * (high - pole));
  const divisor = multiply(sine(angle), gammaBounds(spanning(false, 1 - low, 1 - high)));
  return multiply(
    spanning(false, pole % 2 ? -Math.PI : Math.PI),
    reciprocal(divisor) ?? EVERYTHING,
  );
}
