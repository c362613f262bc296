/** Works out a measured value, and writes it in its unit. */
import { ReckonerError } from "../../errors.ts";
import { rationalToDecimal } from "../../numerics/decimal.ts";
import { PURE } from "../../units/coherent.ts";
import { isShortWhole } from "../../units/decimal.ts";
import { sizeOf } from "../../units/measure.ts";
import { type MixedUnit, splitAmount } from "../../units/mixed.ts";
import { toDouble } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import { complexNode } from "../expression/decimal.ts";
import { isScalar, literalOf } from "../expression/inspect.ts";
import { num, quantity, type Tree, type Typed } from "../expression/tree.ts";
import { weakerOf } from "../expression/verified.ts";
import { withArgs } from "../expression/walk.ts";
import type { Answer } from "../operations/answer.ts";
import { asConstant, evaluated } from "../operations/evaluate.ts";
import { toText } from "../print/text.ts";
import type { QuantityDetails } from "../result.ts";
import { withRealOddRoots } from "../syntax/calls.ts";
import type { KnownUnits } from "./known_units.ts";
import { isTemperature, type Measured, uniform } from "./measured.ts";
import { type Target, targetFor } from "./target.ts";

/** Further digits from which the last part of a mixed amount is rounded. */
const GUARD_DIGITS = 10;

export interface Shown extends Pick<Answer, "value" | "verified" | "evidence"> {
  details: QuantityDetails;
  isExact: boolean;
  /** Its unit in full. */
  spelled?: string;
  /** On the way to that unit. */
  notes: string[];
}

/** A value whose dimensions have been checked, and which is yet to be worked out. */
export type Pending = (context: Context, digits: number) => Shown;

/** The steps of the arithmetic in SI fractions would bury those that matter. */
function digitsOf(context: Context, e: Typed, digits: number): Answer {
  return context.quietly(() => evaluated(context, e, digits));
}

/** A long whole number in significant digits, as 2e30 kg is better written. */
function shortened(answer: Answer, digits: number): Answer {
  const whole = toText(answer.value).includes("e") ? undefined : literalOf(answer.value);
  if (!whole?.isInteger || isShortWhole(whole, digits)) {
    return answer;
  }
  const value = complexNode(rationalToDecimal(whole, digits), "0");
  return {
    ...answer,
    value,
    verified: literalOf(value)?.equals(whole) ? answer.verified : "numeric",
  };
}

/** The number as a double, unless it is complex or out of a double's range. */
function doubleOf(decimals: Tree): { value?: number } {
  const value = Number(toText(decimals));
  return Number.isFinite(value) && (value !== 0 || toText(decimals) === "0") ? { value } : {};
}

function shownMixed(context: Context, amount: Typed, units: MixedUnit[], digits: number): Shown {
  const { value, verified, evidence } = digitsOf(context, amount, digits + GUARD_DIGITS);
  const smallest = literalOf(value);
  if (!smallest) throw new ReckonerError("Only a real number can be a mixed amount");
  const { text, parts, exact } = splitAmount(smallest, units, digits);
  const whole = smallest.mul(sizeOf(units[units.length - 1].measure)).div(sizeOf(units[0].measure));
  const [first, ...rest] = text.split(" ");
  return {
    value: quantity(num(BigInt(first), first), rest.join(" ")),
    notes: [],
    verified: exact ? verified : "numeric",
    evidence,
    details: { value: Number(rationalToDecimal(whole, digits)), parts },
    isExact: exact && verified === "exact",
  };
}

function shownNumber(context: Context, si: Typed, target: Target, digits: number): Shown {
  const amount = target.fromSI(si);
  if (target.mixed) return shownMixed(context, amount, target.mixed, digits);
  const answer = digitsOf(context, amount, digits);
  const { value, verified, evidence } = target.isPlain ? answer : shortened(answer, digits);
  return {
    notes: [],
    value: target.unit ? quantity(value, target.unit) : value,
    verified,
    evidence,
    details: doubleOf(value),
    isExact: verified === "exact",
  };
}

function shownList(whole: Tree, entries: Shown[]): Shown {
  return {
    value: withArgs(whole, entries.map(({ value }) => value)),
    verified: entries.map(({ verified }) => verified).reduce(weakerOf, "exact"),
    evidence: `entry by entry, ${entries.at(0)?.evidence ?? "there is nothing to check"}`,
    details: {},
    notes: entries.flatMap(({ notes }) => notes),
    isExact: entries.every(({ isExact }) => isExact),
  };
}

function shownIn(context: Context, si: Typed, target: Target, digits: number): Shown {
  if (si.kind !== "list") return shownNumber(context, si, target, digits);
  return shownList(si, si.args.map((entry) => shownIn(context, entry, target, digits)));
}

/** Refuses at once if the value does not have the dimension of the unit asked for. */
export function pending(value: Measured, asked: string | undefined, known: KnownUnits): Pending {
  const { tree, entries, fields } = value;
  if (entries) {
    const parts = entries.map((entry) => pending(entry, asked, known));
    return (context, digits) => shownList(tree, parts.map((part) => part(context, digits)));
  }
  const target = targetFor(asked === undefined ? value : uniform(value), asked, known);
  return (context, digits) => {
    const si = asConstant(context, withRealOddRoots(context, context.resolve(tree)));

    if (fields && si.kind === "list") {
      const targets = (si.names ?? []).map((name) =>
        targetFor({ ...value, dimension: fields[name] ?? PURE }, undefined, known)
      );
      return shownList(si, si.args.map((field, i) => shownIn(context, field, targets[i], digits)));
    }
    if (
      isTemperature(value.dimension) && value.role === "point" && isScalar(si) && toDouble(si) < 0
    ) {
      context.note`That temperature is below absolute zero`;
    }
    const shown = shownIn(context, si, target, digits);
    const { unit, spelled, notes } = target;
    return { ...shown, spelled, notes, details: { ...shown.details, ...unit && { unit } } };
  };
}
