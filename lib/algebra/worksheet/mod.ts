/** `evaluate` with units, constants and named values. This is loaded on demand. */
import { ReckonerError } from "../../errors.ts";
import { isEveryday, PURE } from "../../units/coherent.ts";
import type { Context } from "../context.ts";
import { isExp, isOne, same } from "../expression/inspect.ts";
import { E, type Tree, TWO } from "../expression/tree.ts";
import type { Answer } from "../operations/answer.ts";
import type { EvaluateArguments } from "../operations/evaluate.ts";
import { phraseOf, related, whenPhrase } from "../operations/phrases.ts";
import { toText } from "../print/text.ts";
import { readExpression, readValues } from "../requests/reading.ts";
import type { QuantityDetails } from "../result.ts";
import { readProgram, requireShortInput } from "../syntax/read.ts";
import { bestReading, Choices } from "./doubts.ts";
import { KnownUnits } from "./known_units.ts";
import { linesOf } from "./lines.ts";
import { constantsOf, namedText, presentable, readAs, stepThroughUnits } from "./reporting.ts";
import { namedValues, readSheet, type Sheet, type SheetInput } from "./sheet.ts";
import { type Pending, pending } from "./showing.ts";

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

/** The names that were taken for a unit or a constant, but are as likely a variable with no value. */
function doubtfulLetters({ units, constants }: KnownUnits): string[] {
  const names = [...units.keys(), ...constants.keys()];
  return names.every((name) => /^([A-Za-z]|sigma)(\^\d)?$/.test(name))
    ? names.map((name) => name.replace(/\^\d/, ""))
    : [];
}

/** Undefined if the input holds nothing that only a worksheet reads. */
function bestTrial(context: Context, input: SheetInput, isPlain: boolean): Trial | undefined {
  let first: KnownUnits | undefined;
  const hasNoUnits = (): boolean => isPlain && !first?.units.size && !first?.constants.size;
  const read = (choices: Choices): Trial => {
    const known = new KnownUnits(choices);
    first ??= known;
    const { value: sheet, record } = context.aside(() => readSheet(context, input, known));
    return { sheet, known, record, isOdd: !input.target && !isEveryday(sheet.measured.dimension) };
  };
  try {
    const { value, notes } = bestReading(read, !!input.target || input.lines.targets.size > 0);
    if (hasNoUnits()) return undefined;
    value.record();
    for (const note of notes) context.note`${note}`;
    return value;
  } catch (error) {
    if (!(error instanceof ReckonerError)) throw error;
    if (hasNoUnits()) return undefined;
    const letters = first && !input.target ? doubtfulLetters(first) : [];
    if (letters.length > 0) {
      error.message += `. If ${letters.join(" or ")} is a variable, give it a value`;
    }
    throw error;
  }
}

/** The text of each named value that can be worked out. */
function namedOf(
  context: Context,
  named: Map<string, Pending>,
  digits: number,
): Pick<QuantityDetails, "named"> {
  const entries = [...named].flatMap(([name, value]) => {
    const shown = context.tentatively(() => value(context, digits));
    if (shown) context.step`${name} = ${shown.value}`;
    return shown ? [[name, namedText(shown.value)]] : [];
  });
  return entries.length > 0 ? { named: Object.fromEntries(entries) } : {};
}

function noteUnits(context: Context, { sheet, known }: Trial): void {
  for (const note of known.notes) context.note`${note}`;
  const hasLoneE = (e: Tree): boolean =>
    same(e, E) ||
    e.args.slice(isExp(e) && !isOne(e.args[1]) && !same(e.args[1], TWO) ? 1 : 0).some(hasLoneE);
  if (hasLoneE(sheet.filled)) context.note`Read e as Euler's number; the elementary charge is q_e`;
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
    context.step`Put in the values: ${presentable(sheet.filled)}`;
  }
  for (const [symbol, value] of Object.entries(constants)) context.step`${symbol} = ${value}`;
  stepThroughUnits(context, known);
  const { value, verified, evidence, details, isExact, spelled } = sheet.answer(context, digits);
  noteUnits(context, trial);
  const hasUnits = known.units.size + known.constants.size > 0 || target;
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
        related(phraseOf(presentable(sheet.typed)), isExact ? "=" : "≈", phraseOf(value)),
        new Map([...sheet.given].map(([name, given]) => [name, presentable(given)])),
      ),
  };
}

/** The named values of a worksheet that has been worked out with no units. */
export function plainNamedValues(
  context: Context,
  { expression, values = {} }: EvaluateArguments,
  digits: number,
): Pick<QuantityDetails, "named"> {
  return context.quietly(() => {
    const given = readValues(values, (text) => readExpression(context, text));
    const { definitions } = readProgram(context, [expression], { declared: [...given.keys()] });
    const known = new KnownUnits(new Choices(new Map()));
    const named = namedValues(context, definitions, given).map((
      [name, tree],
    ): [string, Pending] => [
      name,
      pending({ source: tree, tree, dimension: PURE }, undefined, known),
    ]);
    return namedOf(context, new Map(named), digits);
  });
}
