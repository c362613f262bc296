/** The unit that an answer is given in, and the way there from SI. */
import { ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import { anglePower, areAlike, coherentUnit } from "../../units/coherent.ts";
import type { Reading } from "../../units/meanings.ts";
import { describeDimension, type Measure, quantityOf, sameDimension } from "../../units/measure.ts";
import { type MixedUnit, readMixed } from "../../units/mixed.ts";
import { adviceOn, areReciprocal, doseNotes } from "../../units/rules.ts";
import { isCall, literalOf, same } from "../expression/inspect.ts";
import { MINUS_ONE, num, ONE, PI, type Tree, TWO, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { some } from "../expression/walk.ts";
import { type KnownUnits, readingsOf } from "./known_units.ts";
import { described, isTemperature, type Measured, quotedText, scaled } from "./measured.ts";

export interface Target {
  /** As it is shown; empty for a pure number. */
  unit: string;
  spelled: string;
  /** An SI number as an amount of the unit, or of the smallest if there are several. */
  fromSI(e: Typed): Typed;
  mixed?: MixedUnit[];
  /** Set if the input has no units at all. */
  isPlain?: boolean;
  notes: string[];
}

const FULL_TURN = verbatim.mul(TWO, PI);
const COUNTED_TURNS = "One cycle is taken as one revolution (2π radians)";

function inUnit(e: Typed, { factor, piPower }: Measure): Typed {
  return scaled(e, Rational.ONE.div(factor), -piPower);
}

/** The power of π that is written as a factor of the whole. */
function writtenPiPower(e: Tree): number {
  if (e.kind === "pow") return writtenPiPower(e.args[0]) * (literalOf(e.args[1])?.toNumber() ?? 0);
  if (e.kind !== "mul" && e.kind !== "quantity") return same(e, PI) ? 1 : 0;
  return e.args.reduce((sum, arg) => sum + writtenPiPower(arg), 0);
}

/** Refuses a count of turns that is both in radians, by its unit, and multiplied by π. */
function droppedAngleNotes({ source, dimension }: Measured, spelled: string): string[] {
  if (anglePower(dimension) === 0) return [];
  if (!/\b(rpm|rps|revolution)\b/.test(spelled)) return ["The radian is taken as a pure number"];
  if (writtenPiPower(source) * anglePower(dimension) > 0) {
    throw new ReckonerError(
      "A revolution is already 2π radians, so pi would be counted twice: leave out the 2*pi, or " +
        "count turns as in 3000/min",
    );
  }
  return ["A revolution is taken as 2π radians, and the radian as a pure number"];
}

/** What a value is multiplied by where only one side counts an angle, as between Hz and rpm. */
function acrossAngles(
  value: Measured,
  target: Reading,
  spelled: string,
): [Typed | undefined, string[]] {
  const [from, to] = [value.dimension, target.measure.dimension];
  const pi = writtenPiPower(value.source);
  const doubt = (): ReckonerError =>
    new ReckonerError(
      `${quotedText(value.source)} and ${target.spelled} may differ by 2π: ` +
        `${
          anglePower(from) === 0 ? "multiply" : "divide"
        } by 1 turn to count turns, or by 1 rad to count radians`,
    );
  if (quantityOf(from) === "angular speed") {
    if (pi < 0) return [undefined, ["The division by pi is taken to turn radians into cycles"]];
    if (!/hertz|bpm/.test(target.spelled)) throw doubt();
    return [verbatim.div(ONE, FULL_TURN), [COUNTED_TURNS]];
  }
  if (quantityOf(from) === "frequency") {
    if (/hertz|bpm/.test(spelled) && pi === 0) return [FULL_TURN, [COUNTED_TURNS]];
    if (target.measure.piPower !== 0) throw doubt();
  }
  if (anglePower(to) === 0) return [undefined, droppedAngleNotes(value, spelled)];
  if (some(value.source, (part) => isCall(part, "degrees"))) {
    throw new ReckonerError(
      "degrees(…) already gives a number of degrees: leave it out to ask for a unit",
    );
  }
  return [undefined, anglePower(from) === 0 ? ["The value is taken to be in radians"] : []];
}

/** A temperature on a scale whose zero is not absolute zero. */
function onScale(
  { source, role }: Measured,
  measure: Measure,
  zero: Rational,
): Pick<Target, "fromSI" | "notes"> {
  if (role === "difference") {
    return {
      fromSI: (e) => inUnit(e, measure),
      notes: ["The answer is a difference in temperature"],
    };
  }
  const isSure = role === "point" || source.kind === "quantity";
  return {
    fromSI: (e) => verbatim.sub(inUnit(e, measure), num(zero)),
    notes: isSure ? [] : [
      "The answer is taken as a temperature; for a change of temperature, ask for deltaC or deltaF",
    ],
  };
}

function alikeTarget(
  value: Measured,
  target: Reading,
  spelled: string,
): Pick<Target, "fromSI" | "notes"> {
  const { measure } = target;
  if (measure.offset?.sign) return onScale(value, measure, measure.offset);
  if (value.role === "point" && target.spelled.startsWith("delta")) {
    throw new ReckonerError(
      `${quotedText(value.source)} is a temperature, not a difference of two`,
    );
  }
  const [factor, notes] = anglePower(value.dimension) === anglePower(measure.dimension)
    ? [undefined, []]
    : acrossAngles(value, target, spelled);
  return { fromSI: (e) => inUnit(factor ? verbatim.mul(e, factor) : e, measure), notes };
}

/** Whether the value is one thing per another, as fuel economy is and an area is not. */
function isRate({ source }: Measured, known: KnownUnits): boolean {
  return some(
    source,
    (part) =>
      part.kind === "quantity"
        ? !!known.unit(part.unit).measure.isRate
        : part.kind === "pow" && same(part.args[1], MINUS_ONE) && part.key.includes("{["),
  );
}

/** The readings of `written` as one unit. Only a mixed amount may have none. */
function readingsOrNone(written: string): Reading[] {
  try {
    return readingsOf(written);
  } catch (error) {
    if (error instanceof ReckonerError && readMixed(written)) return [];
    throw error;
  }
}

function askedTarget(value: Measured, unit: string, known: KnownUnits): Target {
  const readings = readingsOrNone(unit);
  const fits = ({ measure }: { measure: Measure }): boolean =>
    areAlike(measure.dimension, value.dimension);
  const direct =
    readings.find(({ measure }) => sameDimension(measure.dimension, value.dimension)) ??
      readings.find(fits);
  const reading = direct ??
    readings.find(({ measure }) =>
      measure.isRate && areReciprocal(measure.dimension, value.dimension) && isRate(value, known)
    );
  if (reading?.ambiguity) throw new ReckonerError(reading.ambiguity);
  // Side by side, deg and arcmin would be a solid angle, which is a pure number too.
  const mixed = reading && anglePower(reading.measure.dimension) < 2 ? undefined : readMixed(unit);
  if (mixed && fits(mixed[0])) {
    const { fromSI, notes } = alikeTarget(
      value,
      { ...mixed[mixed.length - 1], doubt: 0 },
      known.spelled,
    );
    const spelled = mixed.map((own) => own.spelled).join(" + ");
    return {
      unit,
      spelled,
      fromSI,
      mixed,
      notes: [...notes, ...mixed.flatMap((own) => own.notes)],
    };
  }
  if (!reading) {
    const { dimension } = (mixed ?? readings)[0].measure;
    throw new ReckonerError(
      `Cannot convert ${described(value)} to ${unit} (${describeDimension(dimension)}): the ` +
        `dimensions differ${adviceOn(value.dimension, dimension)}`,
    );
  }
  const { fromSI, notes } = direct ? alikeTarget(value, reading, known.spelled) : {
    fromSI: (e: Typed) => inUnit(verbatim.div(ONE, e), reading.measure),
    notes: ["These units are reciprocals: more of one is less of the other"],
  };
  const doses = doseNotes([known.spelled, reading.spelled]);
  return { unit, spelled: reading.spelled, fromSI, notes: [...notes, ...reading.notes, ...doses] };
}

/** The unit asked for, or else the coherent SI one. Refuses a unit of another dimension. */
export function targetFor(value: Measured, asked: string | undefined, known: KnownUnits): Target {
  if (asked !== undefined) return askedTarget(value, asked, known);
  const unit = coherentUnit(value.dimension, known.spelled);
  const notes = /rad|sr|lm|lx/.test(unit) ? [] : droppedAngleNotes(value, known.spelled);
  if (value.role === "difference" && isTemperature(value.dimension)) {
    notes.push("The answer is a difference in temperature");
  }
  return { unit, spelled: unit, fromSI: (e) => e, notes, isPlain: known.isEmpty };
}
