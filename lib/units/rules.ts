// How an amount of one unit becomes an amount of another.

import { ReckonerError } from "../errors.ts";
import { PI } from "../numbers/pi.ts";
import { Rational } from "../numbers/rational.ts";
import type { Reading } from "./meanings.ts";
import {
  describeDimension,
  type Dimension,
  type Measure,
  type Quantity,
  quantityOf,
  sizeOf,
} from "./measure.ts";
import type { Side } from "./readings.ts";

/** Turns an amount of one measure into an amount of another, adding to `notes`. */
type Rule = (amount: Rational, from: Measure, to: Measure, notes: string[]) => Rational;

/** Rates that people quote either way up: fuel economy, pace, and the range of an electric car. */
const RECIPROCALS: readonly (readonly Quantity[])[] = [
  ["distance per volume", "area"],
  ["speed", "pace"],
  ["distance per energy", "force"],
];

const ADVICE: readonly (readonly [Quantity, Quantity, advice: string])[] = [
  ["mass", "volume", "That needs a density. A fluid ounce is written fl oz"],
  ["mass", "force", "Weight is written lbf or kgf"],
  ["power", "energy or torque", "Energy is power multiplied by time, as in kW*h"],
  ["length", "energy or torque", "The newton metre is written Nm, and the nanometre nm"],
  ["electric charge", "energy or torque", "That needs a voltage"],
  ["angle", "temperature", "Degrees of temperature are written degC or degF"],
  ["angle", "time", "Parts of a degree are written arcmin and arcsec"],
];

const rescale: Rule = (amount, from, to, notes) => {
  if (from.offset && to.offset) {
    const kelvins = amount.add(from.offset).mul(from.factor);
    if (kelvins.sign < 0) notes.push("That temperature is below absolute zero");
    return kelvins.div(to.factor).sub(to.offset);
  }
  if ((from.offset ?? to.offset)?.sign) notes.push("Converted as a difference in temperature");
  return amount.mul(sizeOf(from)).div(sizeOf(to));
};

const invert: Rule = (amount, from, to, notes) => {
  if (amount.sign <= 0) {
    throw new ReckonerError("These units are reciprocals, so the value must be above 0");
  }
  notes.push("These units are reciprocals: more of one is less of the other");
  return Rational.ONE.div(amount.mul(sizeOf(from)).mul(sizeOf(to)));
};

const countTurns: Rule = (amount, from, to, notes) => {
  notes.push("One cycle is taken as one revolution (2π radians)");
  const turn = PI.mul(Rational.of(2)).pow(quantityOf(from.dimension) === "frequency" ? 1 : -1);
  return rescale(amount, from, to, notes).mul(turn);
};

function isPair(a: Dimension, b: Dimension, [first, second]: readonly unknown[]): boolean {
  const quantities: unknown[] = [quantityOf(a), quantityOf(b)];
  return quantities.includes(first) && quantities.includes(second);
}

/** Whether these are one rate quoted either way up. */
export function areReciprocal(a: Dimension, b: Dimension): boolean {
  return RECIPROCALS.some((pair) => isPair(a, b, pair));
}

/** The rule between measures of different dimensions, where custom supplies one. */
function bridge(from: Measure, to: Measure, eitherIsOneName: boolean): Rule | undefined {
  if (from.isRate && to.isRate && areReciprocal(from.dimension, to.dimension)) return invert;
  // Hz and rpm count cycles. Between rad/s and 1/s, the factor might be 1 or 2π.
  if (eitherIsOneName && isPair(from.dimension, to.dimension, ["frequency", "angular speed"])) {
    return countTurns;
  }
}

/** The likeliest reading of each dimension. */
function byDimension({ readings }: Side): Map<string, Reading> {
  return new Map(readings.toReversed().map((one) => [one.measure.dimension.join(), one]));
}

function named({ readings }: Side): Reading[] {
  return readings.filter(({ measure }) => quantityOf(measure.dimension));
}

/** What to do about two dimensions that people often mix up. */
export function adviceOn(a: Dimension, b: Dimension): string {
  const advice = ADVICE.find((row) => isPair(a, b, row));
  return advice ? `. ${advice[2]}` : "";
}

/** A gray and a sievert are both a joule per kilogram, but do not measure the same thing. */
export function doseNotes(spelled: string[]): string[] {
  const uses = (names: RegExp): boolean => spelled.some((unit) => names.test(unit));
  return uses(/gray|rad_dose/) && uses(/sievert|rem\b/)
    ? ["Absorbed and equivalent dose are taken as equal, which holds for a weighting factor of 1"]
    : [];
}

function mismatch(from: Side, to: Side): ReckonerError {
  const [a, b] = [from, to].map((side) => (named(side)[0] ?? side.readings[0]).measure.dimension);
  return new ReckonerError(
    `Cannot convert ${from.text} (${describeDimension(a)}) to ${to.text} ` +
      `(${describeDimension(b)}): the dimensions differ${adviceOn(a, b)}`,
  );
}

/** The least doubtful readings of the two units that some rule connects. */
export function connect(from: Side, to: Side): { source: Reading; target: Reading; rule: Rule } {
  const targets = byDimension(to);
  const alike = from.readings.flatMap((source) => {
    const target = targets.get(source.measure.dimension.join());
    return target ? [{ source, target, rule: rescale }] : [];
  });
  const namedTargets = named(to);
  const bridged = named(from).flatMap((source) =>
    namedTargets.flatMap((target) => {
      const rule = bridge(source.measure, target.measure, from.isOneName || to.isOneName);
      return rule ? [{ source, target, rule }] : [];
    })
  );
  const [best] = [...alike, ...bridged]
    .sort((a, b) => a.source.doubt + a.target.doubt - b.source.doubt - b.target.doubt);
  if (!best) throw mismatch(from, to);
  const ambiguity = best.source.ambiguity ?? best.target.ambiguity;
  if (ambiguity) throw new ReckonerError(ambiguity);
  return best;
}
