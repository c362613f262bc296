/** From the text of a request to curves. */
import type { Context } from "../../algebra/context.ts";
import { literalOf } from "../../algebra/expression/inspect.ts";
import { type Sym, sym, type Typed } from "../../algebra/expression/tree.ts";
import { collect, isConstant, partsOfKind, symbolsOf } from "../../algebra/expression/walk.ts";
import { newContext } from "../../algebra/methods.ts";
import { withRealRootsOf } from "../../algebra/operations/real_roots.ts";
import { requireScalar } from "../../algebra/operations/variables.ts";
import { readFunction, readStatement } from "../../algebra/requests/reading.ts";
import { readName } from "../../algebra/syntax/tokens.ts";
import { inArgument, ReckonerError } from "../../errors.ts";
import { inItem, labelOf } from "../request.ts";
import type { Curve } from "./curve.ts";
import { curveOf } from "./from_tree.ts";
import { preciseValue } from "./precise.ts";

const NAME = /^\s*([A-Za-z])\s*=[^;\n]*$/;
/** `x = …` is a vertical line or a curve in y, unless its variable is the time, t. */
const SOLVED_FOR_X = /^\s*x\s*=[^;\n]*$/;
const DICE = /(?<![a-z])d(\d|%)/i;

/** Less their advice on `assume`, which a plot does not take. */
function passOnNotes(context: Context, notes: Set<string>): void {
  for (const note of context.notes()) notes.add(note.replace(/; [^;]*set assume to.*$/, ""));
}

/** An end of the range, such as `-2pi`. */
export function readEnd(name: string, text: string, notes: Set<string>): number {
  const context = newContext();
  const end = inArgument(name, () => context.resolve(readStatement(context, text)));
  passOnNotes(context, notes);
  const value = preciseValue(end, sym("x"), 0);
  if (isConstant(end) && Number.isFinite(value)) return value;
  throw new ReckonerError(
    `${name} must be a finite real number, such as -2pi, not ${labelOf(text)}`,
  );
}

function readBody(
  context: Context,
  text: string,
  named: string | undefined,
): { body: Typed; variable?: string } {
  if (DICE.test(text) && !DICE.test(named ?? "")) {
    throw new ReckonerError(`${labelOf(text)} looks like dice: give it as dice, not in functions`);
  }
  const { body, variable } = readFunction(context, text, named);
  const resolved = context.resolve(body);
  const isStatement = resolved.kind === "relation" || resolved.kind === "logic";
  if (isStatement || (SOLVED_FOR_X.test(text) && symbolsOf(resolved)[0]?.name !== "t")) {
    throw new ReckonerError(
      `${labelOf(text)} is an equation or an inequality, not a function of one variable: ` +
        "write it as y = …, or plot each side",
    );
  }
  if (resolved.kind === "list") {
    throw new ReckonerError("Give each function as an item of functions, not as a list within one");
  }
  const [unknown] = partsOfKind(resolved, "applied");
  if (!unknown) return { body: requireScalar(resolved), variable };
  throw new ReckonerError(
    `The function ${unknown.name} is not defined: define it first, as in "f(x) = x^2; f(x - 1)"`,
  );
}

function onlyVariable(inputs: { body: Typed; variable?: string }[]): Sym {
  const symbols = symbolsOf(...inputs.map(({ body }) => body));
  const named = inputs.flatMap(({ variable }) =>
    variable === undefined ? [] : [readName(variable)]
  );
  const names = [...new Set([...symbols.map(({ name }) => name), ...named])];
  if (names.length <= 1) return symbols[0] ?? sym(names[0] ?? "x");
  throw new ReckonerError(
    `A plot has one variable, but these functions have ${labelOf(names.join(", "))}: ` +
      "put numbers in place of all but one",
  );
}

/** A student who writes x^(1/3) often expects its negative half. */
function notePrincipalPowers(context: Context, body: Typed): void {
  const [power] = collect(body, ({ kind, args }) => {
    const index = kind === "pow" && !isConstant(args[0]) && literalOf(args[1])?.denominator;
    return !!index && index > 1n && index % 2n === 1n;
  });
  if (!power) return;
  context.note`${power} is not real where ${power.args[0]} < 0; cbrt and root give real odd roots`;
}

export function readFunctions(
  texts: readonly string[],
  variable: string | undefined,
  notes: Set<string>,
): { variable: string; valueName: string; functions: { label: string; curve: Curve }[] } {
  const context = newContext();
  const inputs = texts.map((text, i) =>
    inItem("functions", texts, i, () => readBody(context, text, variable))
  );
  const x = onlyVariable(inputs);
  for (const { body } of inputs) notePrincipalPowers(context, body);
  passOnNotes(context, notes);
  const functions = inputs.map(({ body }, i) => ({
    label: labelOf(texts[i]),
    curve: curveOf(withRealRootsOf(x, body), x),
  }));
  const names = [...new Set(texts.map((text) => NAME.exec(text)?.[1] ?? "y"))];
  const valueName = names.length === 1 && names[0] !== x.name ? names[0] : "value";
  return { variable: x.name, valueName, functions };
}
