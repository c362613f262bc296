/** From the text of a tool's arguments to trees, with the definitions put in. */
import { inArgument, ReckonerError } from "../../errors.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isScalar } from "../expression/inspect.ts";
import { I, type Sym, sym, type Typed } from "../expression/tree.ts";
import { isConstant, mentions, substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";
import { isAllowedValue } from "../operations/assumed_values.ts";
import { noteAppliedSlips } from "../operations/slips.ts";
import { hasOperations, withDefinitions, withValuesPutIn } from "../operations/values.ts";
import { requireValue, variableOf } from "../operations/variables.ts";
import { withRealOddRoots } from "../syntax/calls.ts";
import { type ReadOptions, readProgram } from "../syntax/read.ts";
import { readName } from "../syntax/tokens.ts";

export function declaredBy(variable: string | undefined): ReadOptions {
  return { declared: variable === undefined ? [] : [readName(variable)] };
}

/** The statements of each text. */
export function readStatements(
  context: Context,
  texts: string[],
  options: ReadOptions = {},
): Typed[][] {
  const statements = withDefinitions(context, readProgram(context, texts, options));
  for (const statement of statements.flat()) noteAppliedSlips(context, statement);
  return statements.map((items) => items.map((item) => withRealOddRoots(context, item)));
}

export function onlyOne(items: readonly Typed[]): Typed {
  if (items.length === 1) return items[0];
  throw new ReckonerError(
    items.length === 0
      ? "There are only definitions: end with what is to be worked out"
      : "Expected one expression but found several: put a list in [brackets], and end each definition with ;",
  );
}

/** One statement, with no operation carried out. */
export function readStatement(context: Context, text: string, options?: ReadOptions): Typed {
  return onlyOne(readStatements(context, [text], options)[0]);
}

/** One expression or list, with its operations carried out. */
export function readExpression(context: Context, text: string, options?: ReadOptions): Typed {
  return requireValue(context.resolve(readStatement(context, text, options)));
}

const NAMING = /^\s{0,9}([A-Za-z])\s?(?:\(\s?([A-Za-z])\s?\))?\s{0,9}=(?!\s*$)(?![^]*[;\n=])/;

/** `text` with spaces in place of its first characters, which keeps the positions in errors right. */
export function blanked(text: string, count: number): string {
  return " ".repeat(count) + text.slice(count);
}

export interface FunctionInput {
  /** With no operation carried out. */
  body: Typed;
  variable?: string;
  /** The trees of the further arguments, in order. */
  others: Typed[];
}

/**
 * An expression for calculus, which may be given a name, as in `y = …` or `f(x) = …`. `others` are
 * further arguments by name, such as bounds, in which its definitions hold too.
 */
export function readFunction(
  context: Context,
  expression: string,
  given: string | undefined,
  others: Record<string, string> = {},
): FunctionInput {
  const [head = "", name, argument] = NAMING.exec(expression) ?? [];
  const variable = given ?? argument;
  const label = (index: number): string => Object.keys(others)[index - 1] ?? "";
  const texts = [blanked(expression, head.length), ...Object.values(others)];
  const [body, ...rest] = readStatements(context, texts, { ...declaredBy(variable), label }).map(
    onlyOne,
  );
  if (name && (name === variable || mentions(body, sym(name)))) {
    throw new ReckonerError(
      `"${head.trim()}" makes this an equation in ${name}: send one expression`,
    );
  }
  return { body, variable, others: rest };
}

/** The symbols that an operation leaves free, as far as can be told before it is carried out. */
export function variableIn(context: Context, { body, variable }: FunctionInput): Sym {
  if (variable !== undefined || !hasOperations(body)) return variableOf(context, variable, body);
  return variableOf(context, undefined, context.quietly(() => context.resolve(body)));
}

/** The `values` of a call, each as `read` reads it. */
export function readValues(
  values: Record<string, string>,
  read: (text: string, name: string) => Typed,
): Map<string, Typed> {
  const entries = Object.entries(values).map(([name, value]) => [readName(name), value]);
  if (new Set(entries.map(([name]) => name)).size < entries.length) {
    throw new ReckonerError("A symbol is given two values");
  }
  if (entries.reduce((total, [, value]) => total + value.length, 0) > LIMITS.inputCharacters) {
    throw new TooLarge(`The values have more than ${LIMITS.inputCharacters} characters in all`);
  }
  return new Map(
    entries.map((
      [name, text],
    ) => [name, inArgument(`the value of ${name}`, () => read(text, name))]),
  );
}

export function noteUnusedValues(
  context: Context,
  values: ReadonlyMap<string, Typed>,
  trees: Typed[],
): void {
  const unused = [...values.keys()].filter((name) => !trees.some((e) => mentions(e, sym(name))));
  if (unused.length > 0) {
    context.note`The expression has no ${unused.join(" or ")}, so that value is not used`;
  }
}

/** An expression, and the same with the values put in and its operations carried out. */
export function withGivenValues(
  context: Context,
  expression: string,
  values: Record<string, string>,
): { typed: Typed; filled: Typed; values: Map<string, Typed> } {
  const read = readValues(values, (text) => readExpression(context, text));
  const typed = readStatement(context, expression, { declared: [...read.keys()] });
  noteUnusedValues(context, read, [typed]);
  for (const x of symbolsOf(typed).filter(({ assumed }) => assumed)) {
    const value = read.get(x.name);
    if (value && isScalar(value) && isConstant(value) && !isAllowedValue(x, canonical(value))) {
      throw new ReckonerError(`The value of ${x.name} does not meet what is assumed of it`);
    }
  }
  const filled = withRealOddRoots(context, context.resolve(withValuesPutIn(context, typed, read)));
  if ([...read.keys()].some((name) => mentions(typed, sym(name)))) {
    context.step`Put in the values: ${filled}`;
  }
  return { typed, filled: requireValue(filled), values: read };
}

/** The trees with a letter, `i` or `j`, read as the imaginary unit. */
export function withLetterImaginary(context: Context, trees: Typed[], letter: string): Typed[] {
  context.note`Read ${letter} as the imaginary unit; for a symbol, set assume to "${letter} real"`;
  return trees.map((e) => substituteVerbatim(e, new Map([[letter, I]])));
}
