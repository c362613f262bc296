import { Rational } from "../numbers/rational.ts";

export const DIGITS = 15;
/** JavaScript's own point for switching to an exponent. */
const WHOLE_NUMBER_DIGITS = 21;

function isShortWhole(value: Rational): boolean {
  return value.isInteger && `${value.abs()}`.length <= WHOLE_NUMBER_DIGITS;
}

/** The worth of the last of `digits` significant digits of a value. */
export function lastPlace(value: Rational, digits: number): Rational {
  const [size, ten] = [value.abs(), Rational.of(10)];
  let exponent = `${size.numerator}`.length - `${size.denominator}`.length;
  if (size.compare(ten.pow(exponent)) < 0) exponent--;
  return ten.pow(exponent - digits + 1);
}

/** The nearest multiple of `place`, with halves taken away from zero. */
export function roundTo(value: Rational, place: Rational): Rational {
  const count = value.abs().div(place).add(Rational.of(1, 2)).floor();
  return Rational.of(BigInt(value.sign) * count).mul(place);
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
