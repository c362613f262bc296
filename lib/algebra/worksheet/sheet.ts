/** One reading of a worksheet: its trees, with their dimensions checked. */
import { inArgument } from "../../errors.ts";
import type { Context } from "../context.ts";
import { list, type Typed } from "../expression/tree.ts";
import { requireValues } from "../operations/evaluate.ts";
import { noteAppliedSlips, noteCommonSlips } from "../operations/slips.ts";
import { settledDefinitions, withDefinitions, withValuesPutIn } from "../operations/values.ts";
import { noteUnusedValues, onlyOne, readStatement, readValues } from "../requests/reading.ts";
import { type Definition, readProgram } from "../syntax/read.ts";
import { Claims } from "./claims.ts";
import { Measurer } from "./dimensions.ts";
import type { KnownUnits } from "./known_units.ts";
import type { Lines } from "./lines.ts";
import type { Measured } from "./measured.ts";
import { type Pending, pending } from "./showing.ts";
import { withSignsInside } from "./temperatures.ts";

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
    return withSignsInside(readStatement(context, text, { claim }), known);
  });
}

/** The names outside any operation that are neither given a value nor a constant. */
function openNames(e: Typed, known: KnownUnits): Typed[] {
  if (e.kind === "symbol") return e.name === "i" || known.constants.has(e.name) ? [] : [e];
  return e.kind === "operation" ? [] : e.args.flatMap((arg) => openNames(arg, known));
}

/** The definitions that have a value of their own, as `y = x^2` has not. */
export function namedValues(
  context: Context,
  definitions: Definition[],
  given: Map<string, Typed>,
  known: KnownUnits,
): [string, Typed][] {
  return [...settledDefinitions(context, definitions).values()]
    .filter(({ parameters }) => !parameters)
    .map(({ name, body }): [string, Typed] => [name, withValuesPutIn(context, body, given)])
    .filter(([, body]) => openNames(body, known).length === 0);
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
  const written = readProgram(context, [text], { declared: [...given.keys()], claim });
  const program = {
    definitions: written.definitions.map((own) => ({
      ...own,
      body: withSignsInside(own.body, known),
    })),
    items: [written.items[0].map((item) => withSignsInside(item, known))],
  };
  const [typed, defined] = [program.items[0], withDefinitions(context, program)[0]].map(onlyOne);
  noteUnusedValues(context, given, [defined, ...program.definitions.map(({ body }) => body)]);
  const filled = withValuesPutIn(context, defined, given);
  requireValues(list(openNames(filled, known)));
  noteAppliedSlips(context, filled);
  noteCommonSlips(context, filled);
  const measurer = new Measurer(known);
  const named = new Map(
    namedValues(context, program.definitions, given, known).map(([name, body]) => [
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
