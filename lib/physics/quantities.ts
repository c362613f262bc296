import { inArgument, ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { readAmount } from "../units/amount.ts";

/** Each quantity by its symbol in a formula. */
export const QUANTITIES = {
  s: { name: "displacement", unit: "m" },
  u: { name: "initial velocity", unit: "m/s" },
  v: { name: "final velocity", unit: "m/s" },
  a: { name: "acceleration", unit: "m/s^2" },
  t: { name: "time", unit: "s" },
  v_0: { name: "velocity", unit: "m/s" },
  theta: { name: "angle", unit: "deg" },
  h: { name: "height", unit: "m" },
  g: { name: "gravity", unit: "m/s^2" },
  v_x: { name: "horizontal velocity", unit: "m/s" },
  v_y: { name: "upward velocity", unit: "m/s" },
  w: { name: "downward speed at landing", unit: "m/s" },
  T: { name: "flight time", unit: "s" },
  R: { name: "range", unit: "m" },
  H: { name: "greatest height", unit: "m" },
  v_f: { name: "impact speed", unit: "m/s" },
} as const;

export type Quantity = keyof typeof QUANTITIES;

/** A number in SI units (degrees for an angle), or text with its own unit, such as `"60 mph"`. */
export type Amount = number | string;

/** A given amount, read as it prints: 9.81 is exactly 981/100. */
export function readGiven(
  quantity: Quantity,
  value: Amount,
): { amount: Rational; notes: string[] } {
  const { name, unit } = QUANTITIES[quantity];
  if (typeof value === "string") return inArgument(`the ${name}`, () => readAmount(value, unit));
  if (!Number.isFinite(value)) {
    throw new ReckonerError(
      `The ${name} must be a finite number, not the ${typeof value} ${value}`,
    );
  }
  return { amount: Rational.fromDecimal(value), notes: [] };
}
