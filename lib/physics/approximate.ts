// Physics is worked in fractions and rounded once, at the end. These are its only approximations:
// good to about 57 digits, and the same on every machine, as `Math.sin` is not.

import { Rational } from "../numbers/rational.ts";
import { toRational, withPrecision } from "../numerics/ball.ts";
import { sinCos } from "../numerics/elementary.ts";
import { Real } from "../numerics/real.ts";

const BITS = 192;

function asFraction(x: Real): Rational {
  return x.exact ?? withPrecision(BITS, () => toRational(x.ball()));
}

/** The square root of a fraction that is not negative. Exact when the root is a fraction. */
export function squareRoot(x: Rational): Rational {
  return asFraction(Real.of(x).sqrt());
}

/** The sine of an angle from −90 to 90 degrees. Exact at 0 and ±90. */
export function sineOfDegrees(degrees: Rational): Rational {
  if (degrees.abs().equals(Rational.of(90))) return Rational.of(degrees.sign);
  const radians = Real.of(degrees).mul(Real.PI).div(Real.of(180));
  return asFraction(Real.computed(() => sinCos(radians.ball())[0]));
}
