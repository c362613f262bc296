// Amounts in several units at once, such as 5 ft 3 in.

import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { lastPlace, roundTo } from "../numerics/decimal.ts";
import { theCatalogue } from "./catalogue.ts";
import { describeDimension, type Measure, quantityOf, sameDimension, sizeOf } from "./measure.ts";
import { readUnit } from "./readings.ts";

/** One unit's share of a mixed amount. */
export interface MixedPart {
  /** A whole number, except in the last part. Every part has the sign of the whole amount. */
  value: number;
  /** The unit, as it was written. */
  unit: string;
}

/** One of the units of a mixed amount. */
export interface MixedUnit {
  name: string;
  spelled: string;
  measure: Measure;
  notes: string[];
}

const MOST_PARTS = 8;
const JOINER = /\s*(?:,\s*and\b|[+,&;:]|\band\b)\s*/i;

const SHORTHANDS: readonly (readonly [RegExp, names: string])[] = [
  [/^dms$/i, "deg arcmin arcsec"],
  [/^(hms|hh?:mm?:ss?)$/i, "h min s"],
  [/^hh?:mm?$/i, "h min"],
  [/^mm?:ss?$/i, "min s"],
];

/** What the names of minutes and seconds mean after a larger unit of angle or of time. */
const SUBDIVISIONS: readonly (readonly [RegExp, angle: string, time: string])[] = [
  [/^(m|mins?|minutes?|['′])$/i, "arcmin", "min"],
  [/^(s|secs?|seconds?|["″])$/i, "arcsec", "s"],
];

/** The unit that `name` stands for in a mixed amount whose earlier unit is `larger`. */
export function subdivision(name: string, larger: Measure): string {
  const row = SUBDIVISIONS.find(([pattern]) => pattern.test(name));
  const quantity = quantityOf(larger.dimension);
  if (row && quantity === "angle") return row[1];
  return row && quantity === "time" && /^[m'"′″]$/.test(name) ? row[2] : name;
}

/** Reads the units of a mixed amount, which must be of one kind and go from large to small. */
export function mixedUnits(names: string[]): MixedUnit[] {
  if (names.length > MOST_PARTS) {
    throw new ReckonerError(`A mixed amount may have at most ${MOST_PARTS} units`);
  }
  const units: MixedUnit[] = [];
  for (const typed of names) {
    const larger = units.at(-1);
    const name = larger ? subdivision(typed, larger.measure) : typed;
    const { readings } = readUnit(name);
    const { measure, spelled, notes, ambiguity } = readings.find((one) =>
      !larger || sameDimension(one.measure.dimension, larger.measure.dimension)
    ) ??
      readings[0];
    if (ambiguity) {
      throw new ReckonerError(ambiguity);
    }
    if (measure.offset) {
      throw new ReckonerError("A temperature cannot be a mixed amount");
    }
    if (larger && !sameDimension(measure.dimension, larger.measure.dimension)) {
      throw new ReckonerError(
        `Cannot mix ${larger.name} (${describeDimension(larger.measure.dimension)}) with ${name} ` +
          `(${describeDimension(measure.dimension)}): the dimensions differ`,
      );
    }
    if (larger && sizeOf(measure).compare(sizeOf(larger.measure)) >= 0) {
      throw new ReckonerError(
        `The units of a mixed amount go from large to small, but ${name} follows ${larger.name}`,
      );
    }
    units.push({ name, spelled, measure, notes });
  }
  return units;
}

/** The units of `ft + in`, `feet and inches`, `lb oz` or `dms`; undefined for any other unit. */
export function readMixed(written: string): MixedUnit[] | undefined {
  const text = written.trim();
  const shorthand = SHORTHANDS.find(([pattern]) => pattern.test(text));
  if (shorthand) return mixedUnits(shorthand[1].split(" "));
  // The comma of `L/1,000km` and the sign of `s^+2` join nothing.
  if (/\d/.test(text)) return undefined;
  if (JOINER.test(text)) return mixedUnits(text.split(JOINER));
  const words = text.match(/[°'"′″]|[^\s_°'"′″-]+/g) ?? [];
  const isName = (word: string): boolean =>
    /^[°′″]$/.test(word) || theCatalogue().lookUp(word) !== undefined;
  if (words.length < 2 || !words.every(isName)) return undefined;
  try {
    return mixedUnits(words);
  } catch (error) {
    // Names side by side that make no mixed amount are a product, such as `N m`.
    if (!(error instanceof ReckonerError)) throw error;
  }
}

/** The digits of a multiple of a power of ten. */
function inFull(value: Rational): string {
  let [places, scaled] = [0, value];
  for (; !scaled.isInteger; places++) scaled = scaled.mul(Rational.of(10));
  const digits = `${scaled}`.padStart(places + 1, "0");
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/**
 * Shares out an amount of the smallest unit. It is rounded to `digits` first, so that a last part
 * which rounds up carries: there is no 5 ft 12 in. The sign in the text is that of the whole.
 */
export function splitAmount(
  amount: Rational,
  units: MixedUnit[],
  digits: number,
): { text: string; parts: MixedPart[]; exact: boolean } {
  const place = lastPlace(amount, digits);
  if (place.compare(Rational.ONE) > 0) {
    throw new ReckonerError(
      `The amount is too large to share among these units at ${digits} digits: ask for one unit`,
    );
  }
  const smallest = sizeOf(units[units.length - 1].measure);
  const rounded = roundTo(amount.abs(), place);
  let left = rounded;
  const shares = units.map(({ measure }, i) => {
    const size = sizeOf(measure).div(smallest);
    const share = i < units.length - 1 ? Rational.of(left.div(size).floor()) : roundTo(left, place);
    left = left.sub(share.mul(size));
    return share;
  });
  const written = shares.map((share, i) => `${inFull(share)} ${units[i].name}`);
  return {
    text: (amount.sign < 0 ? "-" : "") + written.join(" "),
    parts: shares.map((share, i) => ({
      value: (amount.sign < 0 ? share.neg() : share).toNumber(),
      unit: units[i].name,
    })),
    exact: left.isZero && rounded.equals(amount.abs()),
  };
}
