/** Judges somebody's solution of a differential equation. */
import { attempt } from "../../../numerics/budget.ts";
import { agree, valuationOf } from "../../check/agreement.ts";
import { checkSolution, type SolutionVerdict } from "../../check/differential.ts";
import { checkEqual } from "../../check/equality.ts";
import { freedomOf } from "../../check/freedom.ts";
import { checkImplicit } from "../../check/implicit.ts";
import { lineOf } from "../../check/landmarks.ts";
import { symbolsWith } from "../../check/probes.ts";
import { generalPoints } from "../../check/samples.ts";
import { type DifferentialProblem, orderOf, valuesIn } from "../../check/trial.ts";
import { zerosOf } from "../../check/zeros.ts";
import type { Context } from "../../context.ts";
import { hasNumericRoot } from "../../expression/inspect.ts";
import { hasPieces } from "../../expression/pieces.ts";
import { type Expr, type Sym, sym, type Typed } from "../../expression/tree.ts";
import { hasBranches, positionOf } from "../../expression/values.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import {
  distinct,
  mentions,
  rewriteVerbatim,
  some,
  substituteVerbatim,
} from "../../expression/walk.ts";
import { Contradiction } from "../../odes/equation.ts";
import { toText } from "../../print/text.ts";
import { judgementOf, notSettled, right, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { isEquation } from "../problem.ts";
import { type CheckedSolutions, closedForm } from "./ode_solutions.ts";
import {
  conditionText,
  constantsClaimed,
  inVariable,
  residualOf,
  solutionsClaimed,
  tooFewConstants,
} from "./statements.ts";

function reasonFor({ fault }: SolutionVerdict): string {
  if (fault === "jump") {
    return "It does not join up rightly where the equation or the answer switches";
  }
  if (typeof fault !== "object") return "Put back, it does not satisfy the equation";
  return `It satisfies the equation, but not the condition ${conditionText(fault)}`;
}

function isMet(context: Context, verdict: SolutionVerdict): Judgement {
  return judgementOf(context, verdict, {
    right: "Put back, it satisfies the equation",
    wrong: () => reasonFor(verdict),
  });
}

function judgeImplicit(
  context: Context,
  problem: DifferentialProblem,
  { items }: Claim,
): Judgement {
  const { x, unknowns: [y, other], equations, conditions } = problem;
  if (
    other || orderOf(y) > 1 || items.length !== 1 || items[0].kind !== "relation" ||
    !isEquation(items[0])
  ) {
    throw notSettled(
      `give ${y.name} as a formula; a curve is judged only for one equation of the first order`,
    );
  }
  if (some(items[0], (part) => part.kind === "applied" && part.orders.some(Boolean))) {
    return wrong("It still has a derivative in it");
  }
  const curve = rewriteVerbatim(
    residualOf(items[0]),
    (part) => part.kind === "applied" && part.name === y.name ? y.symbols[0] : undefined,
  );
  if (!mentions(curve, y.symbols[0])) throw notSettled(`the answer does not give ${y.name}`);
  const constants = constantsClaimed([curve], x, y.symbols[0], ...equations, ...conditions);
  if (conditions.length > 0 && constants.length > 0) {
    return wrong("The condition fixes the constant, but it is left free");
  }
  const judgement = isMet(context, checkImplicit(problem, curve, constants.at(0)));
  return judgement.correct && constants.length + conditions.length === 0
    ? wrong("It is one solution, but the general one has an arbitrary constant")
    : judgement;
}

/** With steps and impulses, a course gives the solution from the start on, and so may a claim. */
function isRightOnward(
  context: Context,
  problem: DifferentialProblem,
  own: CheckedSolutions | undefined,
  claimed: Typed[],
): boolean {
  const { x, equations, conditions } = problem;
  const [place, other] = distinct(valuesIn(problem, ...conditions).map(({ args }) => args[0]));
  const low = place && !other ? positionOf(place, new Map()) : NaN;
  if (
    own?.solutions.length !== 1 || !Number.isFinite(low) ||
    ![...equations, ...claimed].some((e) => hasPieces(e, x))
  ) return false;
  const onward = new Map([[
    x.name,
    sym(x.name, false, { low, high: Infinity, includesLow: false, includesHigh: false }),
  ]]);
  const isRight = own.solutions[0].every((e, i) => {
    const verdict = checkEqual(
      substituteVerbatim(asGiven(e), onward),
      substituteVerbatim(claimed[i], onward),
    );
    return verdict.outcome === "holds" && !verdict.isCoarse;
  });
  if (isRight) context.note`It is right for ${x} > ${place}`;
  return isRight;
}

/** Whether some value of the constant takes a claimed branch through a point of each of our own. */
function missedBranch(
  problem: DifferentialProblem,
  own: CheckedSolutions,
  claimed: Typed[][],
  constants: Sym[],
): Expr | undefined {
  const [constant] = constants;
  return own.solutions.map(([e]) => e).find((branch) => {
    const hidden = new Map(own.constants.map(({ name }) => [name, sym(`#${name}`)]));
    const target = substituteVerbatim(branch, hidden);
    const { points } = generalPoints(
      target,
      target,
      symbolsWith([problem.x], target, ...problem.equations),
      () => false,
    );
    return !points.some((point) =>
      claimed.some(([e]) => {
        const gap = verbatim.sub(e, target);
        if (constants.length === 0) return agree(valuationOf(e, point), valuationOf(target, point));
        return zerosOf(gap, lineOf(constant, point)).length > 0;
      })
    );
  });
}

export function judgeOde(
  context: Context,
  problem: DifferentialProblem,
  written: Claim,
): Judgement {
  const { x, unknowns, equations, conditions } = problem;
  if (written.word) {
    try {
      if (!context.quietly(() => closedForm(context, problem))) throw notSettled();
      return wrong(
        written.word === "no solution" ? "There is a solution" : "The solution is a function",
      );
    } catch (error) {
      if (!(error instanceof Contradiction)) throw error;
      return written.word === "no solution"
        ? right("The conditions contradict each other")
        : wrong("There is no solution");
    }
  }
  const claim = inVariable(context, written, x, equations);
  const claimed = solutionsClaimed(claim, unknowns.map(({ name }) => name));
  if (!claimed) return judgeImplicit(context, problem, claim);
  if (claimed.length === 0) return judgeOde(context, problem, { items: [], word: "no solution" });
  const own = context.quietly(() => attempt(() => closedForm(context, problem), OWN_ALLOWANCE));
  const order = unknowns.reduce((total, y) => total + orderOf(y), 0);
  const wanted = own?.constants.length ?? order - conditions.length;
  let [most, constants]: [number, Sym[]] = [0, []];
  for (const solutions of claimed) {
    const verdict = checkSolution(problem, solutions);
    const isRight = verdict.outcome === "holds" || isRightOnward(context, problem, own, solutions);
    if (
      !isRight && verdict.fault === "equation in part" && conditions.length === 0 &&
      equations.some(hasBranches)
    ) {
      throw notSettled(
        "it satisfies the equation for some values of its symbols, and not for others",
      );
    }
    const hasDecimals = solutions.some((e) =>
      some(e, (part) => part.kind === "number" && !!part.decimal)
    );
    if (!isRight && hasDecimals && own?.solutions.flat().some(hasNumericRoot)) {
      throw notSettled(
        "the characteristic roots have no closed form, and rounded ones cannot be put back",
      );
    }
    if (!isRight && hasDecimals) context.note`Decimals inside an expression are taken as exact`;
    if (!isRight && solutions.some((e) => e.key.includes("{Integral:"))) throw notSettled();
    const judgement = isRight && verdict.outcome !== "holds" ? undefined : isMet(context, verdict);
    if (judgement && !judgement.correct) return judgement;
    const symbols = constantsClaimed(solutions, x, ...equations, ...conditions);
    const freedom = freedomOf(problem, solutions, symbols);
    if (freedom >= most) [most, constants] = [freedom, symbols];
  }
  if (most < wanted) return tooFewConstants(most, wanted);
  if (own && own.solutions.length > claimed.length && conditions.length > 0) {
    context.note`It is not the only solution: ${own.solutions.flat()} meet the conditions`;
  } else if (own && own.solutions.length > 1) {
    if (constants.length > 1) {
      throw notSettled("it solves the equation, but there may be other branches");
    }
    const missed = missedBranch(problem, own, claimed, constants);
    if (missed) return wrong(`It solves the equation, but the branch ${toText(missed)} is missing`);
  }
  const isInitial =
    distinct(valuesIn(problem, ...conditions).map(({ args }) => args[0])).length <= 1;
  if (!own && !isInitial) context.note`Other solutions may meet the conditions too`;
  return right(
    conditions.length > 0
      ? "Put back, it satisfies the equation and the conditions"
      : `Put back, it satisfies the equation, and it has ${wanted} independent constant${
        wanted === 1 ? "" : "s"
      }`,
  );
}

/** A third of what a job may use. */
const OWN_ALLOWANCE = 10_000_000;
