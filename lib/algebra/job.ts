/** Runs one tool's call from start to finish. This is all that the worker does. */
import { ReckonerError } from "../errors.ts";
import { type Format, render } from "../export/report.ts";
import { Budget, TooLarge, withBudget } from "../numerics/budget.ts";
import { notesField } from "../text/notes.ts";
import type { Context } from "./context.ts";
import { weakerOf } from "./expression/verified.ts";
import { partsOfKind } from "./expression/walk.ts";
import { LIMITS } from "./limits.ts";
import { newContext } from "./methods.ts";
import { type Answer, shown } from "./operations/answer.ts";
import { toText } from "./print/text.ts";
import { runDerivative, runIntegral, runLimit, runSeries } from "./requests/calculus.ts";
import { runCheckAnswer } from "./requests/check_answer.ts";
import { runEvaluate } from "./requests/evaluate.ts";
import { runLatex } from "./requests/latex.ts";
import {
  runExpand,
  runFactor,
  runSimplify,
  runSimplifyFraction,
  runSubstitute,
} from "./requests/rewriting.ts";
import { runSameAnswer } from "./requests/same_answer.ts";
import { runSolve, runSolveSystem } from "./requests/solving.ts";
import { runToFraction } from "./requests/to_fraction.ts";
import type { AlgebraResult } from "./result.ts";
import { describeAssumed } from "./syntax/assume.ts";
import { assumptionsOf } from "./syntax/read.ts";

const REQUESTS = {
  simplify: runSimplify,
  expand: runExpand,
  factor: runFactor,
  solve: runSolve,
  solve_system: runSolveSystem,
  derivative: runDerivative,
  integral: runIntegral,
  limit: runLimit,
  series: runSeries,
  evaluate: runEvaluate,
  substitute: runSubstitute,
  latex: runLatex,
  to_fraction: runToFraction,
  simplify_fraction: runSimplifyFraction,
  check_answer: runCheckAnswer,
  same_answer: runSameAnswer,
};

export type OperationName = keyof typeof REQUESTS;
export type ArgumentsOf<Name extends OperationName> = Parameters<(typeof REQUESTS)[Name]>[1];

export interface Job<Name extends OperationName = OperationName> {
  operation: Name;
  args: ArgumentsOf<Name>;
  assume?: string;
  format?: Format;
}

function noteAssumptions(context: Context): void {
  if (!context.assume?.trim()) return;
  const used = [...context.assumedSymbols.values()];
  if (used.length > 0) context.note`Assumed ${used.map(describeAssumed).join("; ")}`;
  const unused = [...context.quietly(() => assumptionsOf(context)).symbols.keys()].filter((name) =>
    !context.assumedSymbols.has(name)
  );
  if (unused.length > 0) {
    context.note`The input has no ${unused.join(" or ")}, so what is assumed of it is not used`;
  }
}

/** Text comes last: the answer, its conditions and its working, written out. */
function resultOf(context: Context, answer: Answer, format: Format | undefined): AlgebraResult {
  const { value, approximate, details, evidence, statement } = answer;
  const held = answer.text === undefined &&
    partsOfKind(value, "binder").find(({ operator }) => operator === "Integral");
  if (held) {
    throw new ReckonerError(
      `No closed form was found for ${
        toText(held).slice(0, 200)
      }; with numbers for the other symbols it can be worked out numerically`,
    );
  }
  const result = answer.text ?? toText(shown(context, value));
  if (result.length > LIMITS.answerCharacters) {
    throw new TooLarge(
      `The answer has ${result.length} characters; the limit is ${LIMITS.answerCharacters}`,
    );
  }
  noteAssumptions(context);
  const notes = context.notes();
  const conditions = [...new Set(context.conditions().map(toText))];
  const formatted = format && render({
    statement: () => statement().notation,
    plaintext: () => statement().plain,
    steps: () => [
      ...context.steps(),
      `Answer: ${statement().plain}`,
      ...notes.map((text) => `Note: ${text}`),
      `Check: ${evidence}`,
    ],
  }, format);
  return {
    result,
    verified: weakerOf(answer.verified, context.weakest),
    evidence,
    ...approximate !== undefined && { approximate },
    ...details,
    ...conditions.length > 0 && { conditions },
    ...notesField(notes),
    ...formatted !== undefined && { formatted },
  };
}

/** Throws a `ReckonerError` to refuse, and `Interrupted` once `shouldStop` returns true. */
export function runJob(
  { operation, args, assume, format }: Job,
  shouldStop: () => boolean,
  context: Context = newContext(assume),
): AlgebraResult {
  const run = REQUESTS[operation] as (context: Context, args: Job["args"]) => Answer;
  return withBudget(new Budget(shouldStop), () => resultOf(context, run(context, args), format));
}
