import { Rational } from "../numbers/rational.ts";

const DIGITS = 15;
/** JavaScript's own point for switching to an exponent. */
const WHOLE_NUMBER_DIGITS = 21;

/** A whole number below 1e21 in full; anything else rounded to 15 significant digits. */
export function toDecimal(value: Rational): string {
  const size = value.abs();
  const numeratorDigits = `${size.numerator}`.length;
  if (value.isInteger && numeratorDigits <= WHOLE_NUMBER_DIGITS) return `${value}`;
  const ten = Rational.of(10);
  let exponent = numeratorDigits - `${size.denominator}`.length;
  if (size.compare(ten.pow(exponent)) < 0) exponent--;
  const lastPlace = exponent - DIGITS + 1;
  const digits = size.div(ten.pow(lastPlace)).add(Rational.of(1, 2)).floor();
  // Fifteen digits survive the trip through a double, which drops trailing zeros.
  return `${value.sign * Number(`${digits}e${lastPlace}`)}`;
}
