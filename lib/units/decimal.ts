import { Rational } from "../numbers/rational.ts";

const DIGITS = 15;
/** JavaScript's own point for switching to an exponent. */
const WHOLE_NUMBER_DIGITS = 21;

function isShortWhole(value: Rational): boolean {
  return value.isInteger && `${value.abs()}`.length <= WHOLE_NUMBER_DIGITS;
}

/** A whole number below 1e21 in full; anything else rounded to 15 significant digits. */
export function roundForShow(value: Rational): Rational {
  if (isShortWhole(value)) return value;
  const size = value.abs();
  const ten = Rational.of(10);
  let exponent = `${size.numerator}`.length - `${size.denominator}`.length;
  if (size.compare(ten.pow(exponent)) < 0) exponent--;
  const lastPlace = exponent - DIGITS + 1;
  const digits = size.div(ten.pow(lastPlace)).add(Rational.of(1, 2)).floor();
  return Rational.of(BigInt(value.sign) * digits).mul(ten.pow(lastPlace));
}

/** The digits of {@link roundForShow}, without trailing zeros. */
export function toDecimal(value: Rational): string {
  const shown = roundForShow(value);
  // Fifteen digits survive the trip through a double.
  return isShortWhole(shown) ? `${shown}` : `${shown.toNumber()}`;
}
