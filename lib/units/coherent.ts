/** Arithmetic on dimensions whose powers may be fractions, and the SI unit of each dimension. */
import { theCatalogue } from "./catalogue.ts";
import type { Dimension } from "./measure.ts";
import { writeTerms } from "./parse.ts";

const BASE_SYMBOLS = ["kg", "m", "s", "A", "K", "cd", "mol", "rad", "bit"];
const ANGLE = BASE_SYMBOLS.indexOf("rad");

export const PURE: Dimension = BASE_SYMBOLS.map(() => 0);
export const RADIAN: Dimension = PURE.with(ANGLE, 1);

export const KELVIN: Dimension = PURE.with(BASE_SYMBOLS.indexOf("K"), 1);

/** Powers are doubles, so that thirds which should make a whole fall this far short at most. */
const POWER_SLACK = 1e-9;

/** The dimension of a · b^power. */
export function combined(a: Dimension, b: Dimension, power = 1): Dimension {
  return a.map((own, i) => {
    const sum = own + b[i] * power;
    return Math.abs(sum - Math.round(sum)) < POWER_SLACK ? Math.round(sum) + 0 : sum;
  });
}

export function anglePower(dimension: Dimension): number {
  return dimension[ANGLE];
}

export function withoutAngle(dimension: Dimension): Dimension {
  return dimension.with(ANGLE, 0);
}

/** Whether two dimensions are the same in the SI, where the radian is a pure number. */
export function areAlike(a: Dimension, b: Dimension): boolean {
  return a.every((power, i) => i === ANGLE || Math.abs(power - b[i]) < POWER_SLACK);
}

/** The units of everyday kinds of quantity. */
// deno-fmt-ignore
const EVERYDAY_UNITS = [
  ...BASE_SYMBOLS, "m^2", "m^3", "m/s", "m/s^2", "s^-1", "m^3/s", "kg/s", "kg/m^3", "kg*m/s",
  "kg*m^2", "N", "J", "W", "Pa", "C", "V", "ohm", "S", "F", "H", "Wb", "T", "lm", "lx", "sr",
  "rad/s", "rad/s^2", "bit/s", "N/m", "Pa*s", "J/K", "J/(kg*K)", "J/mol", "J/(mol*K)", "W/m^2",
  "W/(m*K)", "W/(m^2*K)", "V/m", "ohm*m", "mol/m^3", "kg/mol", "m^2/s^2",
];
/** Rarer ones, which read better than their base units. */
// deno-fmt-ignore
const RARER_UNITS = [
  "J*s", "J*m", "K/W", "W/K", "m^2*K/W", "W/(m^2*K^4)", "F/m", "H/m", "S/m", "C/m^2", "C/kg",
  "C/mol", "W/kg", "W/m^3", "Pa/m", "V/s",
];
/** Units that share their dimension with another, and are used when the input is of their kind. */
const KINDRED_UNITS: readonly (readonly [unit: string, spelled: RegExp])[] = [
  ["Hz", /hertz/],
  ["Bq", /becquerel|curie/],
  ["Sv", /sievert|rem\b/],
  ["Gy", /gray|rad_dose/],
  ["J/kg", /joule|calorie|watt|BTU/i],
  ["N*m", /newton[_*]meter|foot_pound|inch_pound/],
];

function dimensionOf(unit: string): Dimension {
  return theCatalogue().measureOf(unit).dimension;
}

function byDimension(units: string[]): Map<string, string> {
  return new Map(units.map((unit) => [dimensionOf(unit).join(), unit]));
}

const EVERYDAY = byDimension(EVERYDAY_UNITS);
const RARER = byDimension(RARER_UNITS);
const KINDRED = KINDRED_UNITS.map(([unit, spelled]) => ({
  unit,
  spelled,
  key: dimensionOf(unit).join(),
}));

/** Whether quantities of this dimension are commonly asked for. A pure number does not count. */
export function isEveryday(dimension: Dimension): boolean {
  return EVERYDAY.has(dimension.join()) || EVERYDAY.has(withoutAngle(dimension).join());
}

function inBaseUnits(dimension: Dimension): string {
  const terms = BASE_SYMBOLS.map((text, i) => ({
    text,
    power: Number(dimension[i].toPrecision(12)),
  }))
    .filter(({ power }) => power !== 0);
  // After a number, the 1 of 1/m would read as part of it.
  return terms.some(({ power }) => power > 0)
    ? writeTerms(terms)
    : terms.map(({ text, power }) => `${text}^${power}`).join("*");
}

/** The coherent SI unit, empty for a pure number. `spelled` has the names of the input's units. */
export function coherentUnit(dimension: Dimension, spelled: string): string {
  const angular = anglePower(dimension) !== 0 && EVERYDAY.get(dimension.join());
  if (angular) return angular;
  const powers = withoutAngle(dimension);
  if (powers.every((power) => power === 0)) return "";
  const key = powers.join();
  const kindred = KINDRED.find((own) => own.key === key && own.spelled.test(spelled));
  return (anglePower(dimension) === 0 ? kindred?.unit : undefined) ?? EVERYDAY.get(key) ??
    RARER.get(key) ??
    inBaseUnits(powers);
}
