/** The units that one reading of a worksheet has met, with what each was taken to mean. */
import { ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import type { PhysicalConstant } from "../../units/constants.ts";
import type { Reading } from "../../units/meanings.ts";
import { sizeOf } from "../../units/measure.ts";
import { mixedUnits } from "../../units/mixed.ts";
import { readUnit } from "../../units/readings.ts";
import { type Choices, LESS_LIKELY, LIKELY, UNLIKELY } from "./doubts.ts";
import type { LaterPart } from "./unit_phrase.ts";

export interface KnownUnit extends Pick<Reading, "measure" | "spelled"> {
  /** What the later parts of a mixed amount add, in this unit: a quarter for the `ft 3 in` of 5 ft 3 in. */
  rest?: Rational;
}

/** Reading a unit takes longer than the arithmetic that follows, and people repeat their units. */
const remembered = new Map<string, Reading[]>();
const MOST_REMEMBERED = 2000;

/** What a unit may mean, likeliest first. It may hold `c` and `g0`, as `MeV/c^2` does. */
export function readingsOf(text: string): Reading[] {
  let readings = remembered.get(text);
  if (readings) return readings;
  const named = text.replace(/(?<![\p{L}\d_°])(?<!deg\w* )c(?![\p{L}_])/gu, "lightspeed")
    .replace(/\bg_?0\b/g, "gravity");
  readings = readUnit(named).readings;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(text, readings);
  return readings;
}

/** In a formula C, F and M are first the coulomb, the farad and the molar. */
function costsOf(text: string, readings: Reading[]): number[] {
  const hasLetter = /(?<![\p{L}°º˚_]|[°º˚] |deg\w* )[CFM](?![\p{L}_])/u.test(text);
  const inSI = hasLetter
    ? readings.findIndex(({ spelled }) => /coulomb|farad|molar/.test(spelled))
    : -1;
  return readings.map(({ spelled, doubt }, i) => {
    if (i === Math.max(inSI, 0)) return LIKELY;
    const isTemperature = inSI > 0 && i === 0 && /celsius|fahrenheit/.test(spelled);
    return isTemperature ? LESS_LIKELY : UNLIKELY * (1 + Math.abs(doubt));
  });
}

export class KnownUnits {
  /** By the text that a quantity's node holds. */
  readonly units = new Map<string, KnownUnit>();
  /** By the name that was written. */
  readonly constants = new Map<string, PhysicalConstant>();
  /** Names that stand where a unit would, but are none. */
  readonly strangers = new Set<string>();

  /** How anything doubtful was taken. */
  readonly notes = new Set<string>();

  constructor(readonly choices: Choices) {}

  /** Settles what a unit means, and gives the text for its node. */
  add(written: string): string {
    const text = written.replace(/\s+/g, " ");
    if (this.units.has(text)) return text;
    const readings = readingsOf(text);
    const reading = readings[readings.length > 1 ? this.#choose(text, readings) : 0];
    if (reading.ambiguity) throw new ReckonerError(reading.ambiguity);
    this.units.set(text, reading);
    // A choice among meanings has a note of its own.
    const isNoted = readings.length > 1 &&
      this.choices.notes().some((note) => note.startsWith(`Read ${text} as`));
    for (const note of reading.notes) {
      if (!isNoted || !note.startsWith("Read ")) this.notes.add(note);
    }
    return text;
  }

  #choose(text: string, readings: Reading[]): number {
    const costs = costsOf(text, readings);
    const options = readings.map(({ spelled }, i) => ({
      cost: costs[i],
      meaning: spelled,
      spelling: spelled,
    }));
    const isQuiet = !costs.includes(LESS_LIKELY) && costs[0] === LIKELY;
    return this.choices.choose(`unit ${text}`, { written: text, options, isQuiet });
  }

  /** The first unit of a mixed amount, with the numbers and units of the later parts. */
  addMixed(first: string, later: LaterPart[]): string {
    const units = mixedUnits([first, ...later.map(({ name }) => name)]);
    const [{ measure }, ...smaller] = units;
    const rest = later.reduce(
      (sum, { amount }, i) => sum.add(amount.mul(sizeOf(smaller[i].measure)).div(sizeOf(measure))),
      Rational.ZERO,
    );
    const joined = (names: string[]): string =>
      [names[0], ...later.map(({ written }, i) => `${written} ${names[i + 1]}`)].join(" ");
    const text = joined(units.map(({ name }) => name));
    const spelled = joined(units.map((unit) => unit.spelled));
    this.units.set(text, { measure, spelled, rest });
    for (const note of units.flatMap(({ notes }) => notes)) this.notes.add(note);
    return text;
  }

  unit(text: string): KnownUnit {
    const unit = this.units.get(text);
    if (!unit) throw new Error(`The unit ${text} was never read`);
    return unit;
  }

  get isEmpty(): boolean {
    return this.units.size === 0 && this.constants.size === 0;
  }

  /** The names in full of all the units, in one text. */
  get spelled(): string {
    return [...this.units.values()].map(({ spelled }) => spelled).join(" ");
  }
}
