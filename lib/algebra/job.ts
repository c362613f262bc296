/** Runs one operation from start to finish. This is all that the worker does. */
import { type Format, render } from "../export/report.ts";
import { notesField } from "../text/notes.ts";
import { startJob, TooLarge } from "../numerics/budget.ts";
import { LIMITS } from "./limits.ts";
import { runDerivative } from "./operations/derivative.ts";
import { runEvaluate } from "./operations/evaluate.ts";
import { runExpand } from "./operations/expand.ts";
import { runFactor } from "./operations/factor.ts";
import { runSimplifyFraction, runToFraction } from "./operations/fractions.ts";
import { runIntegral } from "./operations/integral.ts";
import { runLatex } from "./operations/latex.ts";
import { runLimit } from "./operations/limit.ts";
import type { Outcome } from "./operations/outcome.ts";
import { runSeries } from "./operations/series.ts";
import { runSimplify } from "./operations/simplify.ts";
import { runSolve } from "./operations/solve.ts";
import { runSolveSystem } from "./operations/solve_system.ts";
import { runSubstitute } from "./operations/substitute.ts";
import type { AlgebraResult } from "./result.ts";
import { clearWorking, recorded, recordedSteps } from "./working.ts";

const OPERATIONS = {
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
};

export type OperationName = keyof typeof OPERATIONS;
export type ArgumentsOf<Name extends OperationName> = Parameters<(typeof OPERATIONS)[Name]>[0];

export interface Job<Name extends OperationName = OperationName> {
  operation: Name;
  args: ArgumentsOf<Name>;
  format?: Format;
}

/** Throws a `ReckonerError` to refuse, and `Interrupted` once `shouldStop` returns true. */
export function runJob({ operation, args, format }: Job, shouldStop: () => boolean): AlgebraResult {
  startJob(shouldStop);
  clearWorking();
  const run = OPERATIONS[operation] as (args: Job["args"]) => Outcome;
  const { result, verified, approximate, statement, check } = run(args);
  if (result.length > LIMITS.answerCharacters) {
    throw new TooLarge(
      `The answer has ${result.length} characters; the limit is ${LIMITS.answerCharacters}`,
    );
  }
  const notes = recorded("note");
  const formatted = format && render({
    statement: () => statement().notation,
    plaintext: () => statement().plain,
    steps: () => [
      ...recordedSteps(),
      `Answer: ${statement().plain}`,
      ...notes.map((text) => `Note: ${text}`),
      `Check: ${check}`,
    ],
  }, format);
  return {
    result,
    verified,
    ...approximate !== undefined && { approximate },
    ...notesField(notes),
    ...formatted !== undefined && { formatted },
  };
}
