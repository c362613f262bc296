/** What `solve` is asked, and what each kind of problem declares. */
import type { Context } from "../context.ts";
import { isScalar } from "../expression/inspect.ts";
import { type Tree, type Typed, ZERO } from "../expression/tree.ts";
import type { Equation } from "../solve/equation.ts";
import type { Answer } from "./answer.ts";
import type { Claim, Judgement } from "./operation.ts";
import { requireScalar } from "./variables.ts";

export interface SolveProblem {
  /** Equations, inequalities and conditions, with their operations carried out. A bare expression equals zero. */
  statements: Typed[];
  /** The names that the caller gave; none if they are left to be found. */
  unknowns: string[];
  /** Where a solution is to be worked out. */
  at?: Typed;
  /** Set when the answer is to name each unknown, as that of a system does. */
  isSystem: boolean;
}

export interface ProblemKind {
  accepts(problem: SolveProblem): boolean;
  /** Set if it makes use of `at`. */
  takesPlace?: boolean;
  solve(context: Context, problem: SolveProblem): Answer;
  judge(context: Context, problem: SolveProblem, claim: Claim): Judgement;
}

export function isEquation(statement: Tree): boolean {
  return statement.kind === "relation" ? statement.operator === "=" : isScalar(statement);
}

/** The two sides of an equation, where a bare expression has zero on the right. */
export function equationOf(statement: Typed): Equation {
  const [left, right] = (statement.kind === "relation" ? statement.args : [statement, ZERO]).map(
    requireScalar,
  );
  return { left, right };
}
