/** The checked solutions of a differential equation or a system. */
import { ReckonerError } from "../../../errors.ts";
import { attempt } from "../../../numerics/budget.ts";
import { div } from "../../canonical/arithmetic.ts";
import { isNonnegative, signOf, toDouble } from "../../canonical/signs.ts";
import { canonical, substitute, unmark } from "../../canonical/substitute.ts";
import { vanishes } from "../../canonical/vanishing.ts";
import { checkSolution, type Validity } from "../../check/differential.ts";
import { freedomOf } from "../../check/freedom.ts";
import { checkImplicit } from "../../check/implicit.ts";
import type { Landmark } from "../../check/landmarks.ts";
import { type DifferentialProblem, valuesIn } from "../../check/trial.ts";
import type { Verdict } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import { differentiate } from "../../differentiate/derivative.ts";
import {
  hasNumericRoot,
  infinitySign,
  isCall,
  isRadical,
  rationalOf,
} from "../../expression/inspect.ts";
import { hasImpulses, impulsesIn } from "../../expression/pieces.ts";
import {
  type Expr,
  I,
  list,
  num,
  type Relation,
  relation,
  type Sym,
  type Tree,
  ZERO,
} from "../../expression/tree.ts";
import { hasBranches } from "../../expression/values.ts";
import { verbatim } from "../../expression/verbatim.ts";
import {
  collect,
  contains,
  mentions,
  parametersBeside,
  rewriteVerbatim,
  some,
  symbolsOf,
} from "../../expression/walk.ts";
import { FORM_ALLOWANCE } from "../../limits.ts";
import { filledIn, type Found, shortened, startOf } from "../../odes/equation.ts";
import { asLinearEquation, linearForm } from "../../odes/linear.ts";
import { highestDerivatives, nonlinearMethodsFor } from "../../odes/nonlinear.ts";
import { asLinearSystem, type OdeSystem, oneByOne } from "../../odes/systems.ts";
import { asLinear } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { tidy } from "../../simplify/rational_forms.ts";
import { accepted } from "../answer.ts";
import { divisorsBeyond, requireNonzero } from "../conditions.ts";
import { systemOf } from "./ode_problem.ts";

export interface Solved {
  /** Each has a formula for each unknown. There are none if the solution is implicit. */
  solutions: Expr[][];
  implicit?: Relation;
  /** Of each solution, where there are conditions. */
  validities: (Validity | undefined)[];
  /** Those that are left in it. */
  constants: Sym[];
}

/** An end of an interval, exactly if it can be recognised. */
export function endOf(context: Context, { guard, position, value }: Landmark, x: Sym): Tree {
  if (!hasNumericRoot(value)) return canonical(value);
  const exact = context.quietly(() =>
    attempt(() => {
      const { candidates = [], turns } = context.solve(canonical(guard), x);
      return candidates.flatMap((root) => [0, -1, 1].map((k) => substitute(root, turns, num(k))))
        .find((root) =>
          root.size < 30 && Math.abs(toDouble(root) - position) <= 1e-12 * Math.abs(position)
        );
    }, 2 * FORM_ALLOWANCE)
  );
  return exact && !hasNumericRoot(exact) ? shortened(exact) : value;
}

function noteValidity(
  context: Context,
  { x, unknowns, conditions }: DifferentialProblem,
  solutions: Expr[],
  validity: Validity | undefined,
  isAlone: boolean,
): void {
  if (!validity?.some(Boolean)) return;
  const own = unknowns.flatMap(({ symbols }) => symbols).map(({ name }) => name);
  const subject = isAlone ? "The solution" : toText(solutions[0]);
  const guards = validity.flatMap((end) => end ? [end.guard] : []);
  if (parametersBeside(x, ...guards).some(({ name }) => !own.includes(name))) {
    const start = canonical(valuesIn({ unknowns }, ...conditions)[0].args[0]);
    for (const guard of isAlone ? guards.map(canonical).filter((e) => asLinear(e, x)) : []) {
      const share = attempt(() => tidy(div(guard, substitute(guard, x, start))));
      if (share) context.require(relation(">", share, ZERO));
    }
    return context
      .note`${subject} holds from the conditions up to where it, or the equation, is first infinite or not real`;
  }
  const ends = validity.map((end) => end && endOf(context, end, x));
  const [from, to] = ends.map((end) => end && toText(end));
  const range = from && to
    ? `${from} < ${x.name} < ${to}`
    : from
    ? `${x.name} > ${from}`
    : `${x.name} < ${to}`;
  context.note`${subject} has the interval of validity ${range}`;
  ends.forEach((end, i) => {
    if (end && isAlone) context.require(relation(i === 0 ? ">" : "<", x, end));
  });
}

function noteForm(context: Context, problem: DifferentialProblem, marked: readonly Expr[]): void {
  const { x, equations, conditions } = problem;
  const given = list([...equations, ...conditions]);
  const own = (part: Tree): boolean =>
    mentions(part, x) || problem.unknowns.some(({ symbols }) => mentions(part, symbols[0]));
  for (const e of marked) {
    const constants = symbolsOf(e).filter((symbol) =>
      symbol.name !== x.name && !mentions(given, symbol)
    );
    const outside = rewriteVerbatim(unmark(e), (part) => part.kind === "binder" ? x : undefined);
    const divisors = divisorsBeyond(outside, given).filter((d) =>
      !own(d) && !constants.some((c) => mentions(d, c))
    );
    requireNonzero(context, divisors);
    const roots = collect(
      outside,
      (part) => isRadical(part) && !own(part) && !signOf(part.args[0]) && !contains(part, I),
    );
    for (const { args: [radicand] } of roots) {
      if (!constants.some((c) => mentions(radicand, c))) {
        context.note`This form is real where ${radicand} > 0`;
      }
    }
  }
  if (
    marked.some((e) => some(e, (part) => part.kind === "binder" && part.operator === "Integral"))
  ) {
    context.note`No closed form was found for the integral, so it is left as it is`;
  }
  const places = valuesIn(problem, ...conditions).map(({ args }) => canonical(args[0]));
  const isStruck = impulsesIn(list(equations)).some(({ args: [u] }) =>
    places.some((place) => !infinitySign(place) && vanishes(substitute(canonical(u), x, place)))
  );
  if (isStruck) context.note`The conditions are taken to hold just before the impulse`;
}

/** Says what to do where the argument of a logarithm is negative, once that has been checked too. */
function noteLogarithms(
  context: Context,
  { x, unknowns, equations, conditions }: DifferentialProblem,
  trees: Tree[],
  check: (trees: Tree[]) => Verdict,
): void {
  const isOpen = (part: Tree): boolean =>
    isCall(part, "log") && [x, unknowns[0].symbols[0]].some((own) => mentions(part, own)) &&
    !isNonnegative(part.args[0]);
  if (conditions.length > 0 || list(equations).key.includes("~log") || !some(list(trees), isOpen)) {
    return;
  }
  const sized = trees.map((e) =>
    rewriteVerbatim(
      e,
      (part) => isOpen(part) ? verbatim.call("log", verbatim.call("Abs", part.args[0])) : undefined,
    )
  );
  const verdict = attempt(() => check(sized), 10 * FORM_ALLOWANCE);
  if (verdict?.outcome === "holds" && verdict.conditions.length === 0) {
    context.note`Where the argument of a logarithm is negative, take its absolute value`;
  } else context.note`Holds where the argument of each logarithm is positive`;
}

/** The solutions that pass the check, each with all its constants free. Undefined if one holds only in part. */
function checkedExplicit(
  context: Context,
  problem: DifferentialProblem,
  system: OdeSystem,
  found: Expr[][],
): Solved | undefined {
  const least = system.constants.length - problem.conditions.length;
  const solved: Solved = { solutions: [], validities: [], constants: [] };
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
): Solved | undefined {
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
): Solved | undefined {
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

/** Where the slope is not smooth in y at the start, a solution may also rest there before it leaves. */
export function noteUniqueness(
  context: Context,
  { x, unknowns: [ys, others], equations: [f], conditions }: OdeSystem,
): void {
  const ode = { x, ys, f, conditions };
  const start = !others && ys.length === 2 ? startOf(ode) : undefined;
  const [at, height] = [start?.at, start?.values[0]];
  const [y] = ode.ys;
  if (!at || !height) return;
  const slopes = attempt(() => highestDerivatives(context, ode)) ?? [];
  const near = new Map([[ode.x.name, at], [y.name, height]]);
  if (slopes.every((slope) => attempt(() => filledIn(differentiate(slope, y), near)))) return;
  context
    .note`The slope is not smooth at the starting point, so other solutions may pass through it too`;
}

/** Undefined if no closed form was found that passes the check. */
export function closedForm(context: Context, problem: DifferentialProblem): Solved | undefined {
  const system = systemOf(problem);
  const { x, unknowns: [ys, others], equations: [f], conditions, constants } = system;
  if (others) {
    const check = (found: Expr[] | undefined): Solved | undefined =>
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
  const check = (found: Found | undefined): Solved | undefined =>
    found && checkedFound(context, problem, system, found);
  if (linearForm(ode)) {
    const { value, record } = context.aside(() => check(asLinearEquation(context, ode)));
    if (value) record();
    return value;
  }
  const solved = context.firstChecked(nonlinearMethodsFor(ode), check, ode);
  if (solved) noteUniqueness(context, system);
  return solved;
}
