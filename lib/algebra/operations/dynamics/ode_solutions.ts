/** The checked solutions of a differential equation or a system. */
import { ReckonerError } from "../../../errors.ts";
import { unmark } from "../../canonical/substitute.ts";
import { vanishes } from "../../canonical/vanishing.ts";
import { checkSolution, type Validity } from "../../check/differential.ts";
import { freedomOf } from "../../check/freedom.ts";
import { checkImplicit } from "../../check/implicit.ts";
import type { DifferentialProblem } from "../../check/trial.ts";
import type { Context } from "../../context.ts";
import { differentiate } from "../../differentiate/derivative.ts";
import { isRadical, rationalOf } from "../../expression/inspect.ts";
import { hasImpulses } from "../../expression/pieces.ts";
import {
  type Expr,
  list,
  type Relation,
  relation,
  type Sym,
  type Tree,
} from "../../expression/tree.ts";
import { hasBranches } from "../../expression/values.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { mentions, some } from "../../expression/walk.ts";
import type { Found } from "../../odes/equation.ts";
import { asLinearEquation, linearForm } from "../../odes/linear.ts";
import { nonlinearMethodsFor } from "../../odes/nonlinear.ts";
import { asLinearSystem, type OdeSystem, oneByOne } from "../../odes/systems.ts";
import { accepted } from "../answer.ts";
import { noteForm, noteLogarithms, noteUniqueness, noteValidity } from "./ode_notes.ts";
import { odeSystemOf } from "./ode_problem.ts";

export interface CheckedSolutions {
  /** Each has a formula for each unknown. There are none if the solution is implicit. */
  solutions: Expr[][];
  implicit?: Relation;
  /** Of each solution, where there are conditions. */
  validities: (Validity | undefined)[];
  /** Those that are left in it. */
  constants: Sym[];
}

/** The solutions that pass the check, each with all its constants free. Undefined if one holds only in part. */
function checkedExplicit(
  context: Context,
  problem: DifferentialProblem,
  system: OdeSystem,
  found: Expr[][],
): CheckedSolutions | undefined {
  const least = system.constants.length - problem.conditions.length;
  const solved: CheckedSolutions = { solutions: [], validities: [], constants: [] };
  for (const marked of found) {
    const solutions = marked.map(unmark);
    const verdict = checkSolution(problem, solutions);
    if (
      verdict.outcome === "fails" &&
      (verdict.fault !== "equation in part" || problem.conditions.length > 0)
    ) continue;
    const constants = system.constants.filter((own) => mentions(list(solutions), own));
    if (!accepted(context, verdict) || constants.length < least) return undefined;
    if (freedomOf(problem, solutions, constants) < constants.length) return undefined;
    solved.solutions.push(solutions);
    solved.validities.push(verdict.validity);
    solved.constants = constants;
    noteForm(context, problem, marked);
    noteLogarithms(context, problem, solutions, (sized) => checkSolution(problem, sized));
  }
  solved.solutions.forEach((own, i) =>
    noteValidity(context, problem, own, solved.validities[i], solved.solutions.length === 1)
  );
  return solved.solutions.length > 0 ? solved : undefined;
}

function checkedImplicit(
  context: Context,
  problem: DifferentialProblem,
  [constant]: Sym[],
  sides: readonly Expr[],
): CheckedSolutions | undefined {
  const [left, right] = sides.map(unmark);
  const constants = problem.conditions.length > 0 ? [] : [constant];
  if (!accepted(context, checkImplicit(problem, verbatim.sub(left, right), constants.at(0)))) {
    return undefined;
  }
  context.note`The solution is implicit: it is the curve on which this equation holds`;
  if (constants.length === 0) {
    context.note`It holds from the condition up to where the curve first turns vertical or ends`;
  }
  noteForm(context, problem, sides);
  noteLogarithms(
    context,
    problem,
    [verbatim.sub(left, right)],
    ([sized]) => checkImplicit(problem, sized, constant),
  );
  return { solutions: [], implicit: relation("=", left, right), validities: [], constants };
}

function checkedFound(
  context: Context,
  problem: DifferentialProblem,
  system: OdeSystem,
  { branches, implicit, lost }: Found,
  isNonlinear: boolean,
): CheckedSolutions | undefined {
  const solved =
    context.tentatively(() =>
      checkedExplicit(context, problem, system, branches.map((own) => [own]))
    ) ??
      (implicit && checkedImplicit(context, problem, system.constants, implicit));
  if (!solved) return undefined;
  const [{ symbols: [y] }] = problem.unknowns;
  for (const own of lost.map(unmark)) {
    if (checkSolution(problem, [own]).outcome !== "holds") continue;
    context
      .note`Besides the general solution, ${y} = ${own} is a solution`;
  }
  if (solved.constants.length > 1 && isNonlinear) {
    context.note`The equation is not linear, so it may have solutions that this formula misses`;
  }
  const isOddRoot = (part: Tree): boolean =>
    isRadical(part) && (rationalOf(part.args[1])?.denominator ?? 2n) % 2n === 1n &&
    mentions(part, problem.x);
  if (
    solved.constants.length > 0 && !problem.equations.some(hasBranches) &&
    solved.solutions.some(([own]) => some(own, isOddRoot))
  ) {
    context.note`Where what stands under an odd root is negative, take the real root`;
  }
  return solved;
}

/** Undefined if no closed form was found that passes the check. */
export function closedForm(
  context: Context,
  problem: DifferentialProblem,
): CheckedSolutions | undefined {
  const system = odeSystemOf(problem);
  const { x, unknowns: [ys, others], equations: [f], conditions, constants } = system;
  if (others) {
    const check = (found: Expr[] | undefined): CheckedSolutions | undefined =>
      found && checkedExplicit(context, problem, system, [found]);
    const { value, record } = context.aside(() => check(asLinearSystem(context, system)));
    if (!value) return context.firstChecked({ "one equation at a time": oneByOne }, check, system);
    record();
    context.credit("eigenvalues of a system");
    return value;
  }
  const ode = { x, ys, f, conditions, constants };
  if (
    !mentions(f, ys[ys.length - 1]) ||
    (!hasImpulses(f) && vanishes(differentiate(f, ys[ys.length - 1])))
  ) {
    throw new ReckonerError(`The highest derivative of ${ys[0].name} cancels out of the equation`);
  }
  const check = (found: Found | undefined): CheckedSolutions | undefined =>
    found && checkedFound(context, problem, system, found, !linearForm(ode));
  if (linearForm(ode)) {
    const { value, record } = context.aside(() => check(asLinearEquation(context, ode)));
    if (value) record();
    return value;
  }
  const solved = context.firstChecked(nonlinearMethodsFor(ode), check, ode);
  if (solved) noteUniqueness(context, system);
  return solved;
}
