import { ReckonerError } from "../errors.ts";
import { toDouble } from "../numbers/double.ts";
import { Rational } from "../numbers/rational.ts";
import { notesField } from "../text/notes.ts";
import { DIGITS, roundForShow, toDecimal } from "./decimal.ts";
import { sizeOf } from "./measure.ts";
import { type MixedPart, readMixed, splitAmount } from "./mixed.ts";
import { readSides } from "./readings.ts";
import { connect, doseNotes } from "./rules.ts";

export type { MixedPart };

/** A quantity in the unit that was asked for. */
export interface Conversion {
  /**
   * The amount as text: a whole number below 1e21 in full, or else 15 significant digits. A mixed
   * amount has its units too: `5 ft 3 in`.
   */
  result: string;
  /** The same amount as a number. A mixed amount is counted in its first unit. */
  value: number;
  /** The unit, as it was written. */
  unit: string;
  /** Whether `result` is the whole answer, with nothing rounded away. */
  exact: boolean;
  /** The amount of each unit, when several were asked for. */
  parts?: MixedPart[];
  /** How anything doubtful was read. Absent when there is nothing to say. */
  notes?: string[];
}

/** An amount in another unit, unrounded, with how the units were read. */
export function convertExactly(
  amount: Rational,
  from: string,
  to: string,
): { amount: Rational; notes: string[] } {
  const { source, target, rule } = connect(...readSides(from, to));
  const notes = [...source.notes, ...target.notes, ...doseNotes([source.spelled, target.spelled])];
  return { amount: rule(amount, source.measure, target.measure, notes), notes };
}

function convertPlainly(value: Rational, from: string, to: string): Conversion {
  const { amount, notes } = convertExactly(value, from, to);
  const shown = roundForShow(amount);
  return {
    result: toDecimal(shown),
    value: toDouble(shown, "answer"),
    unit: to.trim(),
    exact: shown.equals(amount),
    ...notesField(new Set(notes)),
  };
}

function convert(value: Rational, from: string, to: string): Conversion {
  try {
    return convertPlainly(value, from, to);
  } catch (error) {
    // `ft in` is an area wherever an area fits, so the mixed reading comes second.
    const units = error instanceof ReckonerError ? readMixed(to) : undefined;
    if (!units) throw error;
    const { amount, notes } = convertExactly(value, from, units[0].name);
    const last = units[units.length - 1];
    const smallest = amount.mul(sizeOf(units[0].measure)).div(sizeOf(last.measure));
    const { text, parts, exact } = splitAmount(smallest, units, DIGITS);
    return {
      result: text,
      value: toDouble(roundForShow(amount), "answer"),
      unit: to.trim(),
      exact,
      parts,
      ...notesField(new Set([...notes, ...units.flatMap((unit) => unit.notes)])),
    };
  }
}

/**
 * Converts an amount from one unit to another, with exact definitions and exact arithmetic.
 *
 * @param value The amount, read as it prints: `0.1` is exactly a tenth.
 * @param from A name, symbol or compound, such as `miles per hour`, `°F` or `J/(kg*K)`.
 * @param to The unit of the answer, or several for a mixed one: `feet and inches`, `h min`, `dms`.
 * @throws {ReckonerError} When a unit is unknown or ambiguous, or the dimensions differ.
 *
 * @example
 * ```ts
 * import { convertUnit } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal((await convertUnit(100, "celsius", "°F")).result, "212");
 * equal((await convertUnit(60, "miles per hour", "m/s")).value, 26.8224);
 * equal((await convertUnit(160.02, "cm", "ft + in")).result, "5 ft 3 in");
 * ```
 */
// deno-lint-ignore require-await
export async function convertUnit(value: number, from: string, to: string): Promise<Conversion> {
  if (!Number.isFinite(value)) {
    throw new ReckonerError(`Cannot convert ${value}: the value must be a finite number`);
  }
  return convert(Rational.fromDecimal(value), from, to);
}
