import { PI } from "../numbers/pi.ts";
import { Rational } from "../numbers/rational.ts";

/** The base dimensions, in the order of a {@link Dimension}. */
const BASES = [
  "mass",
  "length",
  "time",
  "current",
  "temperature",
  "luminous intensity",
  "amount of substance",
  "angle",
  "data size",
] as const;

/** The power of each base dimension. */
export type Dimension = readonly number[];

/** How large a unit is, and what it measures. */
export interface Measure {
  /** Its size in SI units, radians and bits is `factor` · π^`piPower`. */
  factor: Rational;
  piPower: number;
  dimension: Dimension;
  /** Only on a temperature scale that stands alone: its degrees from absolute zero to its zero. */
  offset?: Rational;
  /** Whether it is one unit per another, as `mpg` is and `acre` is not. */
  isRate?: boolean;
}

/** A number without a dimension. */
export function scalar(factor: Rational, piPower = 0): Measure {
  return { factor, piPower, dimension: BASES.map(() => 0) };
}

/** The unit of one base dimension, by its place in a {@link Dimension}. */
export function baseMeasure(base: number): Measure {
  return { ...scalar(Rational.ONE), dimension: BASES.map((_, i) => i === base ? 1 : 0) };
}

/** The size as one fraction. Where π is in it, it is good to 60 digits. */
export function sizeOf({ factor, piPower }: Measure): Rational {
  return piPower === 0 ? factor : factor.mul(PI.pow(piPower));
}

/** The product of measures, each to a power. A temperature in a product is a difference. */
export function product(factors: readonly (readonly [Measure, power: number])[]): Measure {
  if (factors.length === 1 && factors[0][1] === 1) return factors[0][0];
  return {
    factor: factors.reduce((all, [{ factor }, power]) => all.mul(factor.pow(power)), Rational.ONE),
    piPower: factors.reduce((sum, [{ piPower }, power]) => sum + piPower * power, 0),
    dimension: BASES.map((_, i) =>
      factors.reduce((sum, [{ dimension }, power]) => sum + dimension[i] * power, 0)
    ),
    isRate: factors.some(([, power]) => power < 0),
  };
}

export function sameDimension(a: Dimension, b: Dimension): boolean {
  return a.every((power, i) => power === b[i]);
}

export function sameMeasure(a: Measure, b: Measure): boolean {
  return sameDimension(a.dimension, b.dimension) && a.factor.equals(b.factor) &&
    a.piPower === b.piPower;
}

/** Each dimension that has a name, by its powers of {@link BASES} without trailing zeros. */
const QUANTITIES = {
  "": "pure number",
  "0 2": "area",
  "0 3": "volume",
  "0 -2": "distance per volume",
  "0 1 -1": "speed",
  "0 -1 1": "pace",
  "0 1 -2": "acceleration",
  "0 0 -1": "frequency",
  "0 3 -1": "volume flow",
  "1 0 -1": "mass flow",
  "1 -3": "density",
  "1 1 -1": "momentum",
  "1 1 -2": "force",
  "-1 -1 2": "distance per energy",
  "1 2 -2": "energy or torque",
  "1 2 -3": "power",
  "1 -1 -2": "pressure",
  "1 -1 -1": "viscosity",
  "0 2 -2 0 -1": "specific heat",
  "0 2 -2": "energy per mass, or dose",
  "0 -3 0 0 0 0 1": "concentration",
  "0 0 1 1": "electric charge",
  "1 2 -3 -1": "voltage",
  "1 2 -3 -2": "resistance",
  "-1 -2 3 2": "conductance",
  "-1 -2 4 2": "capacitance",
  "1 2 -2 -2": "inductance",
  "1 2 -2 -1": "magnetic flux",
  "1 0 -2 -1": "magnetic flux density",
  "0 0 -1 0 0 0 0 1": "angular speed",
  "0 0 -1 0 0 0 0 0 1": "data rate",
} as const;

export type Quantity = typeof QUANTITIES[keyof typeof QUANTITIES] | typeof BASES[number];

/** The everyday name of a dimension, if it has one. */
export function quantityOf(dimension: Dimension): Quantity | undefined {
  const used = dimension.filter((power) => power !== 0);
  if (used.length === 1 && used[0] === 1) return BASES[dimension.indexOf(1)];
  const key = dimension.slice(0, dimension.findLastIndex((power) => power !== 0) + 1).join(" ");
  return QUANTITIES[key as keyof typeof QUANTITIES];
}

/** `speed`, or `mass * length^4` for a dimension without a name. */
export function describeDimension(dimension: Dimension): string {
  return quantityOf(dimension) ??
    BASES.flatMap((base, i) =>
      dimension[i] === 0 ? [] : [dimension[i] === 1 ? base : `${base}^${dimension[i]}`]
    ).join(" * ");
}
