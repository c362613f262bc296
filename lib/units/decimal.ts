import type { Rational } from "../numbers/rational.ts";
import { lastPlace, roundTo } from "../numerics/decimal.ts";

export const DIGITS = 15;
/** JavaScript's own point for switching to an exponent. */
const WHOLE_NUMBER_DIGITS = 21;

/** Whether a value is a whole number that is better written in full than to `digits` digits. */
export function isShortWhole(value: Rational, digits = DIGITS): boolean {
  return value.isInteger && `${value.abs()}`.length <= Math.max(digits, WHOLE_NUMBER_DIGITS);
}

/** A whole number below 1e21 in full; anything else rounded to 15 significant digits. */
export function roundForShow(value: Rational): Rational {
  return isShortWhole(value) ? value : roundTo(value, lastPlace(value, DIGITS));
}

/** The digits of {@link roundForShow}, without trailing zeros. */
export function toDecimal(value: Rational): string {
  const shown = roundForShow(value);
  // Fifteen digits survive the trip through a double.
  return isShortWhole(shown) ? `${shown}` : `${shown.toNumber()}`;
}
