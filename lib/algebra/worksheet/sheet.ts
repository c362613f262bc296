/** One reading of a worksheet: its trees, with their dimensions checked. */
import { inArgument } from "../../errors.ts";
import type { Context } from "../context.ts";
import type { Typed } from "../expression/tree.ts";
import { noteAppliedSlips } from "../operations/slips.ts";
import { settledDefinitions, withDefinitions, withValuesPutIn } from "../operations/values.ts";
import { noteUnusedValues, onlyOne, readStatement, readValues } from "../requests/reading.ts";
import { type Definition, readProgram } from "../syntax/read.ts";
import { Claims } from "./claims.ts";
import { Measurer } from "./dimensions.ts";
import type { KnownUnits } from "./known_units.ts";
import type { Lines } from "./lines.ts";
import { CONSTANT_MARK, type Measured } from "./measured.ts";
import { type Pending, pending } from "./showing.ts";

export interface SheetInput {
  lines: Lines;
  values: Record<string, string>;
  /** The unit asked for, in the text or beside it. */
  target?: string;
}

export interface Sheet {
  /** The definitions and the last statement, as they were written. */
  definitions: Definition[];
  typed: Typed;
  given: Map<string, Typed>;
  /** The last statement with all values put in. */
  filled: Typed;
  measured: Measured;
  answer: Pending;
  named: Map<string, Pending>;
}

function givenValues(
  context: Context,
  values: Record<string, string>,
  known: KnownUnits,
): Map<string, Typed> {
  return readValues(values, (text, name) => {
    const { claim } = new Claims(known, { label: name, defined: new Map(), variables: new Set() });
    return readStatement(context, text, { claim });
  });
}

/** The definitions that have a value of their own, as `y = x^2` has not. */
export function namedValues(
  context: Context,
  definitions: Definition[],
  given: Map<string, Typed>,
): [string, Typed][] {
  const isOpen = (e: Typed): boolean =>
    e.kind === "symbol"
      ? !e.name.startsWith(CONSTANT_MARK) && e.name !== "i"
      : e.kind !== "operation" && e.args.some(isOpen);
  return [...settledDefinitions(context, definitions).values()]
    .filter(({ parameters }) => !parameters)
    .map(({ name, body }): [string, Typed] => [name, withValuesPutIn(context, body, given)])
    .filter(([, body]) => !isOpen(body));
}

export function readSheet(
  context: Context,
  { lines, values, target }: SheetInput,
  known: KnownUnits,
): Sheet {
  const given = givenValues(context, values, known);
  const variables = new Set([...lines.variables, ...given.keys()]);
  const { claim } = new Claims(known, { label: "", defined: lines.defined, variables });
  const text = lines.lastDefined ? `${lines.text};${lines.lastDefined}` : lines.text;
  const program = readProgram(context, [text], { declared: [...given.keys()], claim });
  const [typed, defined] = [program.items[0], withDefinitions(context, program)[0]].map(onlyOne);
  noteUnusedValues(context, given, [defined, ...program.definitions.map(({ body }) => body)]);
  const filled = withValuesPutIn(context, defined, given);
  noteAppliedSlips(context, filled);
  const measurer = new Measurer(known);
  const named = new Map(
    namedValues(context, program.definitions, given).map(([name, body]) => [
      name,
      inArgument(
        `the definition of ${name}`,
        () => pending(measurer.measure(body), lines.targets.get(name), known),
      ),
    ]),
  );
  const measured = measurer.measure(filled);
  const asked = target ?? (typed.kind === "symbol" ? lines.targets.get(typed.name) : undefined);
  const answer = pending(measured, asked, known);
  const { definitions } = program;
  return { definitions, typed, given, filled, measured, answer, named };
}
