/** Puts candidates back into the equation, and keeps those that satisfy it. */
import { ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import { sum } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { probesFor } from "../check/probes.ts";
import type { Standing } from "../check/roots.ts";
import type { Context } from "../context.ts";
import type { Point } from "../expression/evaluate.ts";
import { isCall, isRadical, isZero, termsOf } from "../expression/inspect.ts";
import { type Expr, I, relation, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, parametersBeside, some, substituteVerbatim } from "../expression/walk.ts";
import { type Problem, standingOf } from "./problem.ts";

/** Past this size a candidate's own landmarks cost more than they are likely to show. */
const MOST_PROBED_SIZE = 60;

/** Raising both sides to a power loses the sign of what stands beside the roots. */
function termsBesideRoots({ f, x }: Problem): Expr | undefined {
  const hasRoot = (term: Expr): boolean =>
    some(term, (part) => (isRadical(part) || isCall(part, "Abs")) && contains(part, x));
  const beside = termsOf(f).filter((term) => !hasRoot(term));
  return beside.length < termsOf(f).length ? sum(beside) : undefined;
}

/** Values of the parameters in each stretch over which a candidate keeps its standing. */
function stretchesFor(problem: Problem, candidates: Expr[]): Point[] {
  const { given, x, positivePoints: [base] } = problem;
  const parameters = parametersBeside(x, given);
  if (parameters.length === 0 || parameters.length > 2) return [];
  const beside = termsBesideRoots(problem);
  const trees = candidates.filter(({ size }) => size < MOST_PROBED_SIZE).flatMap((root) => [
    some(root, ({ kind }) => kind === "call") ? root : verbatim.call("Abs", root),
    ...beside ? [verbatim.call("Abs", substituteVerbatim(beside, new Map([[x.name, root]])))] : [],
  ]);
  return probesFor(trees, parameters, base, () => false, {}).probes.flatMap(({ point, on }) =>
    on ? [] : [point]
  );
}

function holds(standing: Standing): boolean {
  return standing !== "false";
}

interface Judged {
  root: Expr;
  /** How it stands where every parameter is positive, and where some are not. */
  positive: Standing[];
  signed: Standing[];
}

function isEverReal({ positive, signed }: Judged): boolean {
  return [...positive, ...signed].includes("real");
}

function noteParameters(
  context: Context,
  { given, x }: Problem,
  kept: Judged[],
  dropped: Judged[],
): void {
  const parameters = parametersBeside(x, given);
  const names = parameters.map(({ name }) => name).join(", ");
  const elsewhere = dropped.filter(isEverReal).map(({ root }) => root);
  if (kept.some(({ positive }) => !positive.every(holds))) {
    context.note`A solution holds only for some values of ${names}: put it back to check`;
  } else if (
    kept.some(({ signed }) => !signed.every(holds)) ||
    dropped.some(({ positive, signed }) => signed.includes("real") && !positive.includes("real"))
  ) {
    context.require(
      ...parameters.filter((own) => !signOf(own)).map((own) => relation(">", own, ZERO)),
    );
  }
  if (elsewhere.length > 0) {
    context.note`For some values of ${names} there is also ${x} = ${elsewhere}`;
  }
}

/** The candidates that are solutions. Real ones are preferred, unless the equation is rational.
 * The `occasional` ones hold for some values of the parameters, and are given in a note. */
export function sifted(
  context: Context,
  problem: Problem,
  candidates: Expr[],
  isRational: boolean,
): { solutions: Expr[]; occasional: Expr[] } {
  const { x } = problem;
  const stretches = isRational ? [] : stretchesFor(problem, candidates);
  const isPositive = (point: Point): boolean =>
    [...point.values()].every(({ re }) => R.sign(re) > 0);
  const positivePoints = [...problem.positivePoints, ...stretches.filter(isPositive)];
  const signedPoints = [
    ...problem.signedPoints,
    ...stretches.filter((point) => !isPositive(point)),
  ];
  const judged = candidates.map((root) => ({
    root,
    positive: positivePoints.map((point) => standingOf(problem, root, point)),
    signed: signedPoints.map((point) => standingOf(problem, root, point)),
  }));
  const tiers = [
    judged.filter(({ positive }) => positive.some((s) => isRational ? holds(s) : s === "real")),
    judged.filter(({ signed }) => signed.includes("real")),
    judged.filter(({ positive }) => positive.some(holds)),
  ];
  const tier = tiers.find((own) => own.length > 0) ?? [];
  // Beside a root that is always real, Lambert's lower branch is a special case, and goes in a note.
  // So is the zero of x^n, which needs n > 0.
  const hasSteadyRoot = tier.some(({ positive }) => positive.every((s) => s === "real"));
  const isOccasional = ({ root, positive, signed }: Judged): boolean =>
    isZero(root)
      ? !signed.every(holds) && tier.some((other) => other.signed.every(holds))
      : !positive.every((s) => s === "real") &&
        some(root, (part) => isCall(part, "LambertW") && part.args.length > 1);
  const kept = hasSteadyRoot ? tier.filter((entry) => !isOccasional(entry)) : tier;
  const dropped = judged.filter((entry) => !kept.includes(entry));
  const never = dropped.filter((entry) => !isEverReal(entry));
  const complex = never.filter(({ positive }) => positive.some(holds)).map(({ root }) => root);
  const spurious = never.filter(({ positive }) => !positive.some(holds)).map(({ root }) => root);
  if (spurious.length > 0) {
    context.step`Discard ${x} = ${spurious}: put back, it does not satisfy the equation`;
  }
  if (complex.length > 0) {
    context
      .note`Only real solutions are listed. Over the complex numbers there are more, such as ${x} = ${
      complex.slice(0, 2)
    }`;
  }
  if (tier === tiers[2] && !isRational && !contains(problem.given, I)) {
    context
      .note`There is no solution at which the equation is real; those listed are principal complex ones`;
  }
  noteParameters(context, problem, kept, dropped);
  const names = [...positivePoints[0].keys()];
  if (kept.length === 0 && candidates.length > 0 && names.length > 0 && !isRational) {
    throw new ReckonerError(`Whether there is a solution depends on ${names.join(", ")}`);
  }
  return {
    solutions: kept.map(({ root }) => root),
    occasional: dropped.filter(isEverReal).map(({ root }) => root),
  };
}
