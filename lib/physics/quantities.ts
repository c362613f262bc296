import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";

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

/** A given number, read as it prints: 9.81 is exactly 981/100. */
export function readGiven(quantity: Quantity, value: number): Rational {
  if (!Number.isFinite(value)) {
    throw new ReckonerError(
      `The ${QUANTITIES[quantity].name} must be a finite number, not the ${typeof value} ${value}`,
    );
  }
  return Rational.fromDecimal(value);
}
