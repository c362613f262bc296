/**
 * Puts a problem to nerdamer, which is loaded only then. It is often wrong, so every answer is a
 * proposal for the checker. It compiles some expressions to code, so it sees none of the user's
 * text: only numbers, and names from the tables here.
 */
import { abs } from "../../numbers/integers.ts";
import { onDemand } from "../../on_demand.ts";
import { canonical } from "../canonical/substitute.ts";
import { Context } from "../context.ts";
import type { Expr, Tree } from "../expression/tree.ts";
import { substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import { readProgram } from "../syntax/read.ts";

const library = onDemand(() => import("./library.ts"));

/** A few tenths of a second. The caller has already waited for every other method. */
const ALLOWANCE = 500_000;

/** It factors numbers by trial division, which is work that cannot be counted. */
const LARGEST_NUMBER = 10n ** 9n;

const MOST_NODES = 200;
const LONGEST_ANSWER = 2000;

/** Stand for the symbols of the problem. `e` and `i` are its constants. */
const LETTERS = "abcdfghkmnpqrstuvwxyz";

const CONSTANTS = new Map([["pi", "pi"], ["E", "e"], ["I", "i"]]);

/** The functions that have the same name and meaning on both sides. */
const SHARED_FUNCTIONS = new Set(
  ("sin cos tan cot sec csc asin acos atan sinh cosh tanh coth sech csch asinh acosh atanh " +
    "log erf factorial Si Ci Shi Chi Ei").split(" "),
);

const OPERATORS = { add: "+", mul: "*", pow: "^" };

/** `e` in nerdamer's syntax; undefined if it has a part that nerdamer does not know. */
export function inNerdamerSyntax(
  e: Tree,
  letters: ReadonlyMap<string, string>,
): string | undefined {
  const args = e.args.map((arg) => inNerdamerSyntax(arg, letters));
  if (args.includes(undefined)) return undefined;
  switch (e.kind) {
    case "number": {
      const { numerator, denominator } = e.value;
      const isSmall = abs(numerator) <= LARGEST_NUMBER && denominator <= LARGEST_NUMBER;
      return isSmall ? `(${numerator}/${denominator})` : undefined;
    }
    case "symbol":
      return letters.get(e.name);
    case "constant":
      return CONSTANTS.get(e.name);
    case "add":
    case "mul":
    case "pow":
      return `(${args.join(OPERATORS[e.kind])})`;
    case "call":
      if (e.name === "Abs") return `abs(${args})`;
      return SHARED_FUNCTIONS.has(e.name) ? `${e.name}(${args})` : undefined;
    default:
      return undefined;
  }
}

/** Whether an answer has no names but those that it could have been given. */
function isReadable(answer: string, letters: Iterable<string>): boolean {
  const known = new Set([...letters, ...CONSTANTS.values(), ...SHARED_FUNCTIONS, "abs", "sqrt"]);
  return answer.length <= LONGEST_ANSWER &&
    (answer.match(/[A-Za-z_]\w*/g) ?? []).every((name) => known.has(name));
}

export type NerdamerCommand = "integrate" | "solve" | "sum" | "laplace" | "ilt";

/** What nerdamer gives for `command(...args)`, unchecked. The steps name it. */
export function askNerdamer(
  context: Context,
  command: NerdamerCommand,
  ...args: Expr[]
): Expr | undefined {
  const symbols = symbolsOf(...args);
  if (symbols.length > LETTERS.length || args.some(({ size }) => size > MOST_NODES)) {
    return undefined;
  }
  const letters = new Map(symbols.map(({ name }, i) => [name, LETTERS[i]]));
  const texts = args.map((arg) => inNerdamerSyntax(arg, letters));
  if (texts.includes(undefined)) return undefined;
  const { answerFromNerdamer } = library();
  return context.tentatively(() => {
    const answer = answerFromNerdamer(`${command}(${texts})`);
    if (!answer || !isReadable(answer, letters.values())) return undefined;
    const text = answer.replaceAll(/\bi\b/g, "sqrt(-1)");
    const [[tree]] = readProgram(new Context(context.methods), [text]).items;
    const values = new Map(symbols.map((symbol, i) => [LETTERS[i], symbol]));
    const proposal = canonical(substituteVerbatim(tree, values));
    context.step`No method here applies; the nerdamer library proposes ${proposal}`;
    return proposal;
  }, ALLOWANCE);
}
