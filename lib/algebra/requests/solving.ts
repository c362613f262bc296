/** The tools that solve. */
import { ReckonerError } from "../../errors.ts";
import type { Context } from "../context.ts";
import { same } from "../expression/inspect.ts";
import { type Nested, sym, type Typed } from "../expression/tree.ts";
import { mentions, partsOfKind, symbolsOf } from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";
import type { Answer } from "../operations/answer.ts";
import { withVectorsOpened } from "../operations/dynamics/vectors.ts";
import type { SolveProblem } from "../operations/problem.ts";
import { answerOf } from "../operations/resolve.ts";
import { noteRangeInDegrees } from "../operations/slips.ts";
import { solved, statementsIn } from "../operations/solve.ts";
import { hasOperations } from "../operations/values.ts";
import { readName, syntaxError } from "../syntax/tokens.ts";
import { onlyOne, readStatements, withLetterImaginary } from "./reading.ts";

/** Beside z or w and no other symbol, `i` is far likelier the imaginary unit than a parameter. */
function withImaginaryUnit(context: Context, items: Typed[], unknowns: string[]): Typed[] {
  const symbols = symbolsOf(...items);
  const names = symbols.map(({ name }) => name).join(" ");
  const isFree = !unknowns.includes("i") && symbols.every(({ assumed }) => !assumed);
  if (!isFree || !/^i [zw]$/.test(names) || items.some(hasOperations)) return items;
  return withLetterImaginary(context, items, "i");
}

/** In `d/dx(x y) = 1`, y is likelier an unknown function than the constant that it is read as. */
function requireConstantY(context: Context, equation: Typed, unknowns: string[]): void {
  const [x, y] = [sym("x"), sym("y")];
  const isUnderDerivative = partsOfKind(equation, "operation").some(({ name, args: [f, by] }) =>
    name === "diff" && by && same(by, x) && mentions(f, y)
  );
  if (!isUnderDerivative) return;
  if (unknowns.length > 0) {
    context.note`y is taken as constant under d/dx; for an unknown function, write y(x)`;
    return;
  }
  throw new ReckonerError(
    "If y is an unknown function, write y(x) under the derivative; if it is a constant, name the variable to solve for",
  );
}

function problemFrom(
  context: Context,
  texts: string[],
  variables: string[],
  at: string | undefined,
): SolveProblem | Nested<"typed"> {
  if (texts.length === 0 || Math.max(texts.length, variables.length) > LIMITS.equations) {
    throw new ReckonerError(
      `Give from 1 to ${LIMITS.equations} equations, and no more variables than that`,
    );
  }
  for (const text of texts) {
    if (!text.trimEnd().endsWith("=")) continue;
    throw syntaxError("Nothing follows the equals sign", text.trimEnd().length, "write x^2 = 4");
  }
  // An unknown function may be named with its variable, as y(x).
  const unknowns = [
    ...new Set(variables.map((name) => readName(name.replace(/(?<=\w)\(\s*\w+\s*\)\s*$/, "")))),
  ];
  const label = (index: number): string =>
    index === texts.length ? "at" : texts.length > 1 ? `equation ${index + 1}` : "";
  const read = readStatements(context, [...texts, ...at === undefined ? [] : [at]], {
    declared: unknowns,
    label,
  });
  const items = read.slice(0, texts.length).flat();
  const [first] = items;
  const isRestated = items.length === 1 && first.kind === "operation" && first.name === "solve";
  if (isRestated && at === undefined) return first;
  if (items.length === 1) requireConstantY(context, first, unknowns);
  const statements = withVectorsOpened(context, withImaginaryUnit(context, items, unknowns))
    .flatMap((item) => statementsIn(context.resolve(item)));
  noteRangeInDegrees(context, statements);
  const place = at === undefined ? undefined : context.resolve(onlyOne(read[texts.length]));
  return { statements, unknowns, at: place, isSystem: false };
}

export function runSolve(
  context: Context,
  { equation, variable, at }: { equation: string; variable?: string; at?: string },
): Answer {
  const variables = variable?.split(/,(?![^(]*\))/).slice(0, LIMITS.equations + 1) ?? [];
  const problem = problemFrom(context, [equation], variables, at);
  if ("kind" in problem) return answerOf(context, problem);
  const answer = solved(context, { ...problem, isSystem: variables.length > 1 });
  if (!answer.brief) return answer;
  context
    .note`The closed form runs to thousands of characters, so decimals are given; for it, send solve(…) to simplify`;
  return { ...answer, text: answer.brief };
}

export function runSolveSystem(
  context: Context,
  { equations, variables = [], at }: { equations: string[]; variables?: string[]; at?: string },
): Answer {
  const problem = problemFrom(context, equations, variables, at);
  return "kind" in problem
    ? answerOf(context, problem)
    : solved(context, { ...problem, isSystem: true });
}
