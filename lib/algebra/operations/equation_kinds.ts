/** The kinds of problem that are made of equations and inequalities in numbers. */
import { turnsIn } from "../check/ladder.ts";
import type { Context } from "../context.ts";
import type { Tree } from "../expression/tree.ts";
import { partsOfKind, some } from "../expression/walk.ts";
import { NoListOfRoots } from "../solve/completeness.ts";
import { differenceOf } from "../solve/equation.ts";
import type { Answer } from "./answer.ts";
import { statementAnswer } from "./inequalities.ts";
import { judgeRoots } from "./judge_roots.ts";
import { judgeStatement } from "./judge_statement.ts";
import { judgeSystem } from "./judge_system.ts";
import { isEquation, type ProblemKind, type SolveProblem } from "./problem.ts";
import { equationAnswer, type EquationProblem, equationProblemOf } from "./solve_equation.ts";
import { systemAnswer } from "./solve_system.ts";
import { statementProblemOf } from "./statement_problem.ts";

function isAlgebraic({ statements }: SolveProblem): boolean {
  return statements.every((e) => isEquation(e) && !some(e, (part) => part.kind === "applied"));
}

function isComparison(e: Tree): boolean {
  return e.kind === "logic"
    ? e.args.every(isComparison)
    : e.kind === "relation" && e.operator !== "≡";
}

/** Answers any statement in one unknown by a table of signs. */
export const STATEMENT: ProblemKind = {
  accepts: ({ statements, unknowns }) =>
    statements.every((e) =>
      (isComparison(e) || isEquation(e)) && !some(e, ({ kind }) => kind === "applied")
    ) &&
    !statements.every(isEquation) && unknowns.length <= 1 &&
    (unknowns.length === 1 || statements.filter(isEquation).length <= 1),
  solve: (context, problem) => statementAnswer(context, statementProblemOf(context, problem)),
  judge: (context, problem, claim) =>
    judgeStatement(context, statementProblemOf(context, problem), claim),
};

/** Whether a wave's endless roots are to be cut down by what is assumed of the unknown. */
function isBoundedWave({ meant, x }: EquationProblem): boolean {
  const isBounded = x.assumed && x.assumed.high - x.assumed.low < Infinity;
  return !!isBounded && turnsIn(differenceOf(meant), x).length > 0;
}

function solveOneEquation(context: Context, problem: SolveProblem): Answer {
  const own = equationProblemOf(context, problem);
  if (isBoundedWave(own)) return STATEMENT.solve(context, problem);
  try {
    return context.allOrNothing(() => equationAnswer(context, own));
  } catch (error) {
    const answer = error instanceof NoListOfRoots &&
      context.tentatively(() => STATEMENT.solve(context, problem), INTERVALS_ALLOWANCE);
    if (answer) return answer;
    throw error;
  }
}

/** A table of signs that has not come by this much work leaves the first refusal standing. */
const INTERVALS_ALLOWANCE = 3_000_000;

export const EQUATION: ProblemKind = {
  accepts: (problem) =>
    isAlgebraic(problem) && problem.statements.length === 1 && !problem.isSystem,
  solve: solveOneEquation,
  judge: (context, problem, claim) => {
    const own = equationProblemOf(context, problem);
    const hasInequality = claim.items.some((item) =>
      partsOfKind(item, "relation").some(({ operator }) => operator !== "=")
    );
    return hasInequality || isBoundedWave(own)
      ? STATEMENT.judge(context, problem, claim)
      : judgeRoots(context, own, claim);
  },
};

export const SYSTEM: ProblemKind = {
  accepts: ({ statements }) =>
    statements.some(isEquation) &&
    statements.every((e) =>
      (isEquation(e) || isComparison(e)) && !some(e, ({ kind }) => kind === "applied")
    ),
  solve: systemAnswer,
  judge: judgeSystem,
};
