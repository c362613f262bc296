/** Decimal text in which every digit is right. */
import { Rational } from "../numbers/rational.ts";
import * as R from "./ball.ts";
import * as C from "./complex.ts";

const TEN = Rational.of(10);

/** `digits` with the first of them worth 10^exponent, plain while that is short and honest. */
function place(digits: string, exponent: number, most: number): string {
  if (exponent < -6 || exponent >= most) {
    const fraction = digits.length > 1 ? `.${digits.slice(1)}` : "";
    return `${digits[0]}${fraction}e${exponent < 0 ? "" : "+"}${exponent}`;
  }
  if (exponent < 0) return `0.${"0".repeat(-exponent - 1)}${digits}`;
  const fraction = digits.slice(exponent + 1);
  return digits.slice(0, exponent + 1).padEnd(exponent + 1, "0") + (fraction && `.${fraction}`);
}

/** The power of ten that the first digit of a value is worth. */
function exponentOf(value: Rational): number {
  const size = value.abs();
  const exponent = `${size.numerator}`.length - `${size.denominator}`.length;
  return size.compare(TEN.pow(exponent)) < 0 ? exponent - 1 : exponent;
}

/** The worth of the last of `digits` significant digits of a value. */
export function lastPlace(value: Rational, digits: number): Rational {
  return TEN.pow(exponentOf(value) - digits + 1);
}

/** The nearest whole number, with halves taken away from zero. */
function nearestWhole({ numerator, denominator, sign }: Rational): bigint {
  return (2n * numerator + BigInt(sign) * denominator) / (2n * denominator);
}

/** The nearest multiple of `place`, with halves taken away from zero. */
export function roundTo(value: Rational, place: Rational): Rational {
  return Rational.of(nearestWhole(value.div(place))).mul(place);
}

/** Rounded half away from zero. Trailing zeros are dropped only when the text is exact. */
export function rationalToDecimal(value: Rational, digits: number): string {
  if (value.isZero) return "0";
  if (value.sign < 0) return `-${rationalToDecimal(value.neg(), digits)}`;
  const exponent = exponentOf(value);
  const scaled = value.mul(TEN.pow(digits - 1 - exponent));
  const rounded = `${nearestWhole(scaled)}`;
  const shown = scaled.isInteger ? rounded.replace(/0+$/, "") : rounded.slice(0, digits);
  return place(shown, rounded.length > digits ? exponent + 1 : exponent, digits);
}

/** The text that every number in the ball rounds to, if there is one. */
export function ballToDecimal(x: R.Ball, digits: number): string | undefined {
  if (R.isExactZero(x)) return "0";
  if (R.mayBeZero(x)) return undefined;
  const magnitude = Math.floor(x.size * Math.log10(2));
  // The estimate of the magnitude can be one out either way.
  for (const exponent of [magnitude - 1, magnitude, magnitude + 1, magnitude + 2]) {
    const shift = C.integerPower(C.integer(10), BigInt(digits - 1 - exponent)).re;
    const scaled = R.mul(R.abs(x), shift);
    const rounded = R.nearestInteger(scaled);
    if (`${rounded}`.length > digits) continue;
    const slack = R.sub(R.ball(1n, -1), R.abs(R.sub(scaled, R.ball(rounded))));
    if (R.sign(slack) <= 0) return undefined;
    return (x.mantissa < 0n ? "-" : "") + place(`${rounded}`, exponent, digits);
  }
}
