// Physics is worked in fractions and rounded once, at the end. These two functions are the only
// approximations: good to about 50 digits, and the same on every machine, as `Math.sin` is not.

import { integerRoot } from "../numbers/integers.ts";
import { PI } from "../numbers/pi.ts";
import { Rational } from "../numbers/rational.ts";

const SCALE = 1n << 192n;

/** The square root of a fraction that is not negative. Exact when the root is a fraction. */
export function squareRoot({ numerator, denominator }: Rational): Rational {
  return Rational.of(integerRoot(numerator * denominator * SCALE * SCALE, 2), denominator * SCALE);
}

/** The sine of an angle from −90 to 90 degrees. Exact at 0 and ±90. */
export function sineOfDegrees(degrees: Rational): Rational {
  if (degrees.abs().equals(Rational.of(90))) return Rational.of(degrees.sign);
  const x = degrees.mul(PI).div(Rational.of(180));
  const xSquared = x.mul(x).mul(Rational.of(SCALE)).floor();
  // The series is summed for sin(x)/x, which keeps every digit of a tiny angle.
  let sum = 0n;
  for (let term = SCALE, n = 2n; term !== 0n; n += 2n) {
    sum += term;
    term = -term * xSquared / (SCALE * n * (n + 1n));
  }
  return x.mul(Rational.of(sum, SCALE));
}
