import { Rational } from "./rational.ts";

/** π to 60 decimal places, for results that are rounded to a double at the end. */
export const PI: Rational = Rational.fromDecimal(
  "3.141592653589793238462643383279502884197169399375105820974945",
);
