/** `evaluate` with units, constants and named values. This is loaded on demand. */
import { ReckonerError } from "../../errors.ts";
import { isEveryday, PURE } from "../../units/coherent.ts";
import type { Context } from "../context.ts";
import { same } from "../expression/inspect.ts";
import type { Answer } from "../operations/answer.ts";
import type { EvaluateArguments } from "../operations/evaluate.ts";
import { phraseOf, related, whenPhrase } from "../operations/phrases.ts";
import { toText } from "../print/text.ts";
import { readExpression, readValues } from "../requests/reading.ts";
import type { QuantityDetails } from "../result.ts";
import { readProgram, requireShortInput } from "../syntax/read.ts";
import { bestReading, Choices } from "./doubts.ts";
import { KnownUnits, readingsOf } from "./known_units.ts";
import { linesOf } from "./lines.ts";
import { constantsOf, hasLoneE, namedOf, readAs, stepThroughUnits } from "./reporting.ts";
import { namedValues, readSheet, type Sheet, type SheetInput } from "./sheet.ts";
import { type Pending, pending } from "./showing.ts";

/** How often one input may be read in the search for its meaning, and how much text in all. */
const MOST_READINGS = 200;
const MOST_CHARACTERS_READ = 40_000;

interface Trial {
  sheet: Sheet;
  known: KnownUnits;
  /** Whether the answer is no everyday kind of quantity. */
  isOdd: boolean;
  /** Adds what reading it recorded to the context. */
  record(): void;
}

function inputOf({ expression, values = {}, unit }: EvaluateArguments): SheetInput {
  requireShortInput(expression);
  const lines = linesOf(expression);
  const beside = unit?.trim() || undefined;
  if (beside && lines.target && beside !== lines.target) {
    throw new ReckonerError(`Two units are asked for, ${lines.target} and ${beside}: give one`);
  }
  if (lines.target === "") throw new ReckonerError("The unit to convert to is missing at the end");
  return { lines, values, target: beside ?? lines.target };
}

/** Advice on names that were taken for a unit or a constant, but are as likely a variable. */
function adviceOnLetters({ units, constants }: KnownUnits): string {
  const names = new Set(
    [...units.keys(), ...constants.keys()].map((name) => name.replace(/\^\d$/, "")),
  );
  const areLetters = names.size > 0 && [...names].every((name) => /^([A-Za-z]|sigma)$/.test(name));
  return areLetters ? `. If ${[...names].join(" or ")} is a variable, give it a value` : "";
}

/** Why a name with no value is no unit either, if it stands where one would. */
function strangerRefusal(
  { strangers }: KnownUnits,
  refusal: ReckonerError,
): ReckonerError | undefined {
  const [name] = strangers;
  if (!name || !refusal.message.startsWith("No value is given")) return undefined;
  try {
    readingsOf(name);
  } catch (error) {
    if (error instanceof ReckonerError) return error;
    throw error;
  }
}

/** Undefined if the input holds nothing that only a worksheet reads. */
function bestTrial(context: Context, input: SheetInput, isPlain: boolean): Trial | undefined {
  let first: KnownUnits | undefined;
  const hasNoUnits = (): boolean => isPlain && (first?.isEmpty ?? true);
  const read = (choices: Choices): Trial => {
    const known = new KnownUnits(choices);
    first ??= known;
    const { value: sheet, record } = context.aside(() => readSheet(context, input, known));
    return { sheet, known, record, isOdd: !input.target && !isEveryday(sheet.measured.dimension) };
  };
  try {
    const { value, notes } = bestReading(read, {
      hasTarget: !!input.target || input.lines.targets.size > 0,
      mostReadings: Math.min(MOST_READINGS, MOST_CHARACTERS_READ / input.lines.text.length),
    });
    if (hasNoUnits()) return undefined;
    value.record();
    for (const note of notes) context.note`${note}`;
    return value;
  } catch (error) {
    if (!(error instanceof ReckonerError)) throw error;
    const stranger = first && strangerRefusal(first, error);
    if (stranger?.message.startsWith("Cannot convert")) throw stranger;
    if (hasNoUnits()) return undefined;
    if (stranger) error.message += `. ${stranger.message}`;
    else if (first && !input.target && /^No value|\(pure number\)/.test(error.message)) {
      error.message += adviceOnLetters(first);
    }
    throw error;
  }
}

/** Undefined if the input holds nothing that only a worksheet reads. */
export function runWorksheet(
  context: Context,
  args: EvaluateArguments,
  digits: number,
): Answer | undefined {
  const input = inputOf(args);
  const { lines, target } = input;
  const isPlain = !target && lines.text === args.expression &&
    !(lines.lastDefined && lines.defined.size > 1);
  const trial = bestTrial(context, input, isPlain);
  if (!trial) return undefined;
  const { sheet, known } = trial;
  const constants = constantsOf(context, known);
  const named = namedOf(context, sheet.named, digits);
  if (!same(sheet.filled, sheet.typed)) {
    context.step`Put in the values: ${sheet.filled}`;
  }
  for (const [symbol, value] of Object.entries(constants)) context.step`${symbol} = ${value}`;
  stepThroughUnits(context, known);
  const { value, verified, evidence, details, isExact, spelled, notes } = sheet.answer(
    context,
    digits,
  );
  for (const note of [...known.notes, ...notes]) context.note`${note}`;
  if (!known.isEmpty && hasLoneE(sheet.filled)) {
    context.note`Read e as Euler's number; the elementary charge is q_e`;
  }
  const hasUnits = !known.isEmpty || target;
  return {
    value,
    text: toText(value),
    verified,
    evidence: hasUnits ? `the dimensions agree, and in SI units ${evidence}` : evidence,
    details: {
      ...named,
      ...hasUnits && { ...details, read_as: readAs(sheet, known, target && (spelled ?? target)) },
      ...known.constants.size > 0 && { constants },
    },
    statement: () =>
      whenPhrase(
        related(phraseOf(sheet.typed), isExact ? "=" : "≈", phraseOf(value)),
        sheet.given,
      ),
  };
}

/** The named values of a worksheet that needs no units. */
export function plainNamedValues(
  context: Context,
  { expression, values: texts = {} }: EvaluateArguments,
  digits: number,
): Pick<QuantityDetails, "named"> {
  const known = new KnownUnits(new Choices(new Map()));
  const values = context.quietly(() => {
    const given = readValues(texts, (text) => readExpression(context, text));
    const { definitions } = readProgram(context, [expression], { declared: [...given.keys()] });
    return namedValues(context, definitions, given, known);
  });
  const named = values.map(([name, tree]): [string, Pending] => [
    name,
    pending({ source: tree, tree, dimension: PURE }, undefined, known),
  ]);
  return namedOf(context, new Map(named), digits);
}
