/** The kinds of problem that are plain equations. */
import { some } from "../expression/walk.ts";
import { judgeRoots } from "./judge_roots.ts";
import { judgeSystem } from "./judge_system.ts";
import { isEquation, type ProblemKind, type SolveProblem } from "./problem.ts";
import { equationAnswer, equationProblemOf } from "./solve_equation.ts";
import { systemAnswer } from "./solve_system.ts";

function isAlgebraic({ statements }: SolveProblem): boolean {
  return statements.every((e) => isEquation(e) && !some(e, (part) => part.kind === "applied"));
}

export const EQUATION: ProblemKind = {
  accepts: (problem) =>
    isAlgebraic(problem) && problem.statements.length === 1 && !problem.isSystem,
  solve: (context, problem) => equationAnswer(context, equationProblemOf(context, problem)),
  judge: (context, problem, claim) =>
    judgeRoots(context, equationProblemOf(context, problem), claim),
};

export const SYSTEM: ProblemKind = {
  accepts: isAlgebraic,
  solve: systemAnswer,
  judge: judgeSystem,
};
