/** Differential equations as a kind of problem for `solve`. */
import { ReckonerError } from "../../../errors.ts";
import type { DifferentialProblem } from "../../check/trial.ts";
import type { Context } from "../../context.ts";
import { infinitySign, same } from "../../expression/inspect.ts";
import { applied, list, type Tree, type Typed } from "../../expression/tree.ts";
import { isConstant, mentions, parametersBeside } from "../../expression/walk.ts";
import { Contradiction } from "../../odes/equation.ts";
import type { Answer } from "../answer.ts";
import { requireWith } from "../conditions.ts";
import { joinedBy, phraseOf, related } from "../phrases.ts";
import type { ProblemKind, SolveProblem } from "../problem.ts";
import { noteImaginaryLookalike } from "../real_roots.ts";
import { requirePlace } from "../variables.ts";
import { judgeOde } from "./judge_ode.ts";
import { noteUniqueness } from "./ode_notes.ts";
import { differentialProblemOf, odeSystemOf } from "./ode_problem.ts";
import { type CheckedSolutions, closedForm } from "./ode_solutions.ts";
import { exactValues, numericalValues } from "./ode_value.ts";
import { solutionsAnswer } from "./statements.ts";

/** With a place to go to, a third of what a job may use goes to the search for a closed form. */
const CLOSED_FORM_ALLOWANCE = 10_000_000;

function evidenceFor(
  { conditions }: DifferentialProblem,
  { constants, implicit }: CheckedSolutions,
): string {
  return [
    implicit
      ? "the slope of the curve satisfies the equation"
      : "put back, with derivatives by differences, it satisfies the equation to 18 digits",
    ...conditions.length > 0 ? ["it meets the conditions"] : [],
    ...constants.length > 0 && !implicit
      ? [`it has ${constants.length} independent constant${constants.length > 1 ? "s" : ""}`]
      : [],
  ].join("; ");
}

function noClosedForm({ conditions, unknowns }: DifferentialProblem): ReckonerError {
  const advice = [
    conditions.length > 0
      ? "give at for a numerical value"
      : "give initial values and at for a numerical value",
    ...unknowns.length === 1
      ? ["or use series_solution(equation, conditions) for a power series"]
      : [],
  ];
  return new ReckonerError(`No closed form was found for the solution; ${advice.join(", ")}`);
}

function valueAnswer(
  context: Context,
  asked: SolveProblem,
  problem: DifferentialProblem,
  at: Typed,
): Answer {
  const heads = problem.unknowns.map(({ name }) => applied(name, [at]));
  let contradiction: Contradiction | undefined;
  const exact = context.tentatively(() => {
    try {
      const [solved, conditions] = context.withConditions(() => closedForm(context, problem));
      const isUsable = solved && !solved.implicit &&
        !list(solved.solutions.flat()).key.includes("{Integral:");
      return isUsable ? { ...solved, conditions } : undefined;
    } catch (error) {
      if (error instanceof Contradiction) contradiction = error;
      throw error;
    }
  }, CLOSED_FORM_ALLOWANCE);
  if (contradiction) throw contradiction;
  if (exact) {
    const values = exactValues(context, problem, exact, at);
    // The solution was seen to reach the place, which may be an end of its interval.
    const isEnd = (own: Tree): boolean =>
      own.kind === "relation" && /[<>]/.test(own.operator) && same(own.args[0], problem.x) &&
        isConstant(at) || (!!infinitySign(at) && mentions(own, problem.x));
    const stated = exact.conditions.filter((own) => !isEnd(own));
    requireWith(context, stated, new Map([[problem.x.name, at]]));
    return solutionsAnswer(context, asked, heads, values, {
      verified: "numeric",
      evidence: evidenceFor(problem, exact),
    });
  }
  const values = numericalValues(context, problem, at);
  noteUniqueness(context, odeSystemOf(problem));
  return solutionsAnswer(context, asked, heads, [values], {
    verified: "numeric",
    evidence:
      "a second integrator, of another kind, gives the same digits from the equation as it was typed",
    isApproximate: true,
  });
}

function solveOde(context: Context, asked: SolveProblem): Answer {
  const problem = differentialProblemOf(asked);
  const parameters = parametersBeside(problem.x, ...problem.equations).filter(({ name }) =>
    !problem.unknowns.some((y) => y.name === name)
  );
  noteImaginaryLookalike(context, ...parameters);
  for (const own of parameters.filter(({ name }) => /^[xyzt]$/.test(name))) {
    context.note`The variable is ${problem.x}, and ${own} is taken as a constant`;
  }
  if (asked.at) return valueAnswer(context, asked, problem, requirePlace(asked.at));
  const solved = closedForm(context, problem);
  if (!solved) throw noClosedForm(problem);
  const { conditions, unknowns, x } = problem;
  const checked = { verified: "numeric", evidence: evidenceFor(problem, solved) } as const;
  if (conditions.length > 0 && solved.constants.length > 0) {
    context
      .note`The conditions leave ${solved.constants} free, so there are infinitely many solutions`;
  }
  if (!solved.implicit) {
    return solutionsAnswer(
      context,
      asked,
      unknowns.map(({ name }) => applied(name, [x])),
      solved.solutions,
      checked,
    );
  }
  const { implicit } = solved;
  return {
    value: implicit,
    obstacle: "the solution is only implicit",
    ...checked,
    statement: () =>
      related(joinedBy(", ", asked.statements.map(phraseOf)), "⟹", phraseOf(implicit)),
  };
}

export const DIFFERENTIAL_EQUATIONS: Pick<ProblemKind, "solve" | "judge"> = {
  solve: solveOde,
  judge: (context, asked, claim) =>
    judgeOde(context, differentialProblemOf({ ...asked, unknowns: [] }), claim),
};
