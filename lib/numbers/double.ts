import { ReckonerError } from "../errors.ts";
import type { Rational } from "./rational.ts";

/** Below this, a double has fewer than 15 digits. */
const SMALLEST_NORMAL = 2 ** -1022;

/** The nearest double. Refuses, calling it `name`, a value beyond the range that doubles hold. */
export function toDouble(value: Rational, name: string): number {
  const double = value.toNumber();
  const size = Math.abs(double);
  if (!value.isZero && (size === Infinity || size < SMALLEST_NORMAL)) {
    throw new ReckonerError(`The ${name} is too ${size > 1 ? "large" : "small"} for a number`);
  }
  return double;
}
