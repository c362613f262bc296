import { ReckonerError } from "../errors.ts";
import { toDouble } from "../numbers/double.ts";
import { PI } from "../numbers/pi.ts";
import { Rational } from "../numbers/rational.ts";
import { loadCatalogue } from "./catalogue.ts";
import { roundForShow, toDecimal } from "./decimal.ts";
import type { Reading } from "./meanings.ts";
import { describeDimension, type Measure, type Quantity, quantityOf } from "./measure.ts";
import { readSides, type Side } from "./readings.ts";

/** A quantity in the unit that was asked for. */
export interface Conversion {
  /** The amount as text: a whole number below 1e21 in full, or else 15 significant digits. */
  result: string;
  /** The same amount as a number. */
  value: number;
  /** The unit, as it was written. */
  unit: string;
  /** Whether `result` is the whole answer, with nothing rounded away. */
  exact: boolean;
  /** How anything doubtful was read. Absent when there is nothing to say. */
  notes?: string[];
}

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
  return amount.mul(from.factor).div(to.factor);
};

const invert: Rule = (amount, from, to, notes) => {
  if (amount.sign <= 0) {
    throw new ReckonerError("These units are reciprocals, so the value must be above 0");
  }
  notes.push("These units are reciprocals: more of one is less of the other");
  return Rational.ONE.div(amount.mul(from.factor).mul(to.factor));
};

const countTurns: Rule = (amount, from, to, notes) => {
  notes.push("One cycle is taken as one revolution (2π radians)");
  const turn = PI.mul(Rational.of(2)).pow(quantityOf(from.dimension) === "frequency" ? 1 : -1);
  return rescale(amount, from, to, notes).mul(turn);
};

function isPair(a: Measure, b: Measure, [first, second]: readonly unknown[]): boolean {
  const quantities: unknown[] = [quantityOf(a.dimension), quantityOf(b.dimension)];
  return quantities.includes(first) && quantities.includes(second);
}

/** The rule between measures of different dimensions, where custom supplies one. */
function bridge(from: Measure, to: Measure, eitherIsOneName: boolean): Rule | undefined {
  if (from.isRate && to.isRate && RECIPROCALS.some((pair) => isPair(from, to, pair))) return invert;
  // Hz and rpm count cycles. Between rad/s and 1/s, the factor might be 1 or 2π.
  if (eitherIsOneName && isPair(from, to, ["frequency", "angular speed"])) return countTurns;
}

/** The likeliest reading of each dimension. */
function byDimension({ readings }: Side): Map<string, Reading> {
  return new Map(readings.toReversed().map((one) => [one.measure.dimension.join(), one]));
}

function named({ readings }: Side): Reading[] {
  return readings.filter(({ measure }) => quantityOf(measure.dimension));
}

function mismatch(from: Side, to: Side): ReckonerError {
  const [a, b] = [from, to].map((side) => (named(side)[0] ?? side.readings[0]).measure);
  const advice = ADVICE.find((row) => isPair(a, b, row));
  return new ReckonerError(
    `Cannot convert ${from.text} (${describeDimension(a.dimension)}) to ${to.text} ` +
      `(${describeDimension(b.dimension)}): the dimensions differ${advice ? `. ${advice[2]}` : ""}`,
  );
}

/** The least doubtful readings of the two units that some rule connects. */
function connect(from: Side, to: Side): { source: Reading; target: Reading; rule: Rule } {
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

/**
 * Converts an amount from one unit to another, with exact definitions and exact arithmetic. The
 * first call imports mathjs, which needs no permissions.
 *
 * @param value The amount, read as it prints: `0.1` is exactly a tenth.
 * @param from A name, symbol or compound, such as `miles per hour`, `°F` or `J/(kg*K)`.
 * @param to The unit of the answer.
 * @throws {ReckonerError} When a unit is unknown or ambiguous, or the dimensions differ.
 *
 * @example
 * ```ts
 * import { convertUnit } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal((await convertUnit(100, "celsius", "°F")).result, "212");
 * equal((await convertUnit(60, "miles per hour", "m/s")).value, 26.8224);
 * ```
 */
export async function convertUnit(value: number, from: string, to: string): Promise<Conversion> {
  if (!Number.isFinite(value)) {
    throw new ReckonerError(`Cannot convert ${value}: the value must be a finite number`);
  }
  const { source, target, rule } = connect(...readSides(from, to, await loadCatalogue()));
  const notes = [...source.notes, ...target.notes];
  const amount = rule(Rational.fromDecimal(value), source.measure, target.measure, notes);
  const shown = roundForShow(amount);
  return {
    result: toDecimal(shown),
    value: toDouble(shown, "answer"),
    unit: to.trim(),
    exact: shown.equals(amount),
    ...notes.length > 0 && { notes: [...new Set(notes)] },
  };
}
