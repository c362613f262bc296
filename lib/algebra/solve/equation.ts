/** Solves one equation: candidates from the methods, then the checker's verdict on each and on the list. */
import { ReckonerError } from "../../errors.ts";
import { toDouble } from "../canonical/signs.ts";
import { canonical, partition, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { checkEqual } from "../check/equality.ts";
import { isProvedZero } from "../check/identity.ts";
import { hasOnlyRoots } from "../check/root_count.ts";
import { samplePoints } from "../check/samples.ts";
import type { Context } from "../context.ts";
import type { Point } from "../expression/evaluate.ts";
import { hasNumericRoot, isCall, isRadical, isZero, same, termsOf } from "../expression/inspect.ts";
import { type Expr, I, type Sym, type Typed, ZERO } from "../expression/tree.ts";
import { isTypedRational } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import type { Verified } from "../expression/verified.ts";
import {
  contains,
  isConstant,
  parametersBeside,
  some,
  substituteVerbatim,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { degreesOf } from "../polynomial/forms.ts";
import { isRearrangement } from "../print/text.ts";
import { searchFor } from "./candidates.ts";
import { everyValue, MissingRoot, NoListOfRoots, requireComplete } from "./completeness.ts";
import { occurrences, undo } from "./isolate.ts";
import { byScanning } from "./numerical_roots.ts";
import { periodOf } from "./period.ts";
import { principalRoots } from "./principal.ts";
import { type Problem, standingOf } from "./problem.ts";
import { byNerdamerRoots } from "./proposed_roots.ts";
import { candidatesFor } from "./search.ts";
import { sifted } from "./sifting.ts";
import {
  isExponentialIn,
  MOST_COMPLEX_DEGREE,
  presentable,
  shiftsWithinStrip,
  sortedOnce,
} from "./solutions.ts";

export interface Equation {
  left: Typed;
  right: Typed;
}

export function differenceOf({ left, right }: Equation): Typed {
  return isZero(right) ? left : verbatim.sub(left, right);
}

export interface Solved {
  solutions: Expr[];
  verified: Verified;
  /** What may be added to any solution, any whole number of times. */
  period?: Expr;
  /** Whether there may be real solutions that neither the list nor the period gives. */
  isPartial: boolean;
}

function problemOf(equation: Equation, x: Sym): Problem {
  const given = differenceOf(equation);
  const f = canonical(given);
  const isRational = isTypedRational(given, x) && degreesOf(f, x)[0] <= MOST_COMPLEX_DEGREE;
  const parameters = parametersBeside(x, given);
  const pointsWith = (isPositive: boolean, count: number): Point[] =>
    samplePoints([given], parameters, () => isPositive).drop(isPositive ? 0 : 1)
      .take(parameters.length ? count : Number(isPositive)).toArray();
  return {
    given,
    f,
    x,
    isRational,
    search: { ...searchFor(x, given), isRealOnly: isTypedRational(given, x) && !isRational },
    positivePoints: pointsWith(true, isRational ? 2 : 10),
    signedPoints: pointsWith(false, isRational ? 1 : 5),
  };
}

function candidatesOf(
  context: Context,
  equation: Equation,
  { f, x, search }: Problem,
): Expr[] | undefined {
  const [left, right] = [equation.left, equation.right].map(canonical);
  const isIsolable = occurrences(left, x) === 1 && !contains(right, x);
  if (!isRearrangement(left, equation.left) || !isRearrangement(right, equation.right)) {
    context.step`Do the arithmetic and collect like terms: ${left} = ${right}`;
  }
  if (!isIsolable && !isZero(right)) context.step`Move everything to the left: ${f} = 0`;
  const isolated = isIsolable
    ? context.firstAnswer({ isolation: undo }, left, right, search)
    : undefined;
  if (isolated || contains(f, x)) return isolated ?? candidatesFor(context, f, search);
  search.metIdentity = vanishes(f);
  return [];
}

/** The candidates that are solutions, once the checker has found none missing. */
function checked(context: Context, problem: Problem, candidates: Expr[]): Solved {
  const { given, f, x, search, isRational, positivePoints: [point] } = problem;
  const [plain, families] = partition(candidates, search.turns);
  const principal = families.length ? principalRoots(context, problem, families) : undefined;
  const roots = [...plain, ...principal?.roots ?? []].map((root) =>
    presentable(context, root, f, x)
  );
  const { solutions, occasional } = sifted(context, problem, sortedOnce(roots, point), isRational);
  if (isRational && !hasOnlyRoots(given, x, solutions, point)) {
    throw new ReckonerError(
      "The solutions found failed the check: their number is not the number of roots",
    );
  }
  if (!isRational && (!principal || principal.range)) {
    const period = periodOf(f, x);
    const whole = period && isConstant(period)
      ? [0, toDouble(period)]
      : search.range ?? [-Infinity, Infinity];
    requireComplete(
      context,
      problem,
      [...solutions, ...occasional, ...principal?.known ?? []],
      principal?.range ?? whole,
    );
  }
  if (solutions.length === 0 && search.range) {
    const [from, to] = search.range;
    throw new ReckonerError(
      `No solution lies between ${from} and ${to}, and none can be ruled out beyond`,
    );
  }
  const isExact = isRational && solutions.length > 0 &&
    solutions.every((root) => isProvedZero(substituteVerbatim(given, new Map([[x.name, root]]))));
  return {
    solutions,
    verified: isExact ? "exact" : "numeric",
    period: principal?.period,
    isPartial: !!search.range || occasional.length > 0 || (!!principal && !principal.period),
  };
}

/** A rule can lose a root on a branch that it takes no account of. A numerical search then has its turn. */
function checkedOrScanned(context: Context, problem: Problem, candidates: Expr[]): Solved {
  const { f, search } = problem;
  try {
    return context.allOrNothing(() => checked(context, problem, candidates));
  } catch (error) {
    if (!(error instanceof MissingRoot) || candidates.some(hasNumericRoot)) throw error;
    const scanned = context.firstAnswer({ "numerical search": byScanning }, f, search);
    if (!scanned) throw error;
    return checked(context, problem, [...candidates, ...scanned]);
  }
}

/** For an equation with no real solution: principal complex ones, where the rules give any. */
function complexSolutions(context: Context, problem: Problem): Expr[] {
  const { f, x, given } = problem;
  if (
    x.assumed ||
    some(f, (part) => isCall(part, "Abs", "sign", "floor", "ceiling") || isRadical(part))
  ) return [];
  const search = { ...searchFor(x, given), wantsComplex: true };
  const found = context.tentatively(() => {
    const principal = candidatesFor(context, f, search)?.map((root) =>
      substitute(root, search.turns, ZERO)
    );
    const roots = principal?.filter((root) =>
      problem.positivePoints.every((point) => standingOf(problem, root, point) !== "false")
    );
    return roots?.length
      ? sortedOnce(roots.map((root) => presentable(context, root, f, x)), problem.positivePoints[0])
      : undefined;
  }, 10 * FORM_ALLOWANCE);
  if (found) {
    context
      .note`There is no solution at which the equation is real; those listed are principal complex ones`;
  } else if (termsOf(f).length > 1) {
    context.note`There is no real solution; there may be complex ones`;
  }
  return found ?? [];
}

/** Nothing is known of how nerdamer came to its roots, so they are never taken to be all. */
function lastProposed(context: Context, problem: Problem): Solved | undefined {
  const roots = problem.isRational ? undefined : byNerdamerRoots(context, problem.f, problem.x);
  const found = roots && checked(context, problem, roots);
  return found?.solutions.length ? { ...found, isPartial: true } : undefined;
}

export function solveEquation(context: Context, equation: Equation, x: Sym): Solved {
  const problem = problemOf(equation, x);
  const { f, search, isRational } = problem;
  const parameters = parametersBeside(x, problem.given);
  const candidates = candidatesOf(context, equation, problem);
  if (!candidates) {
    const proposed = context.firstAnswer({ nerdamer: lastProposed }, problem);
    if (proposed) return proposed;
    const advice = parameters.length
      ? "; with numbers for the other symbols it can be solved numerically"
      : "";
    throw new NoListOfRoots(`No method here solves this equation for ${x.name}${advice}`);
  }
  if (search.metIdentity && checkEqual(equation.left, equation.right).outcome === "holds") {
    throw everyValue(x, "every allowed value");
  }
  // Taking logarithms loses the zero of a power with a parameter for its exponent.
  const mayLoseZero = some(
    f,
    (part) =>
      part.kind === "pow" && same(part.args[0], x) && !isConstant(part.args[1]) &&
      !contains(part.args[1], x),
  );
  const found = checkedOrScanned(
    context,
    problem,
    mayLoseZero ? [...candidates, ZERO] : candidates,
  );
  if (some(f, (part) => part.kind === "pow" && part.args.every((arg) => contains(arg, x)))) {
    context
      .note`Where the base of a power with ${x} in its exponent is negative, there may be more solutions`;
  }
  if (search.isRealOnly) {
    context.note`Past degree ${MOST_COMPLEX_DEGREE}, only real solutions are listed`;
  }
  const withShifts = (roots: Expr[]): Expr[] => {
    const [point] = problem.positivePoints;
    const isWanted = !isRational && !found.period && isExponentialIn(f, x) && !contains(f, I) &&
      roots.every((root) => standingOf(problem, root, point) === "complex") &&
      parameters.length === 0;
    if (!isWanted) return roots;
    const others = roots.flatMap((root) => shiftsWithinStrip(root, point)).filter((root) =>
      standingOf(problem, root, point) !== "false"
    );
    return sortedOnce([...roots, ...others], point);
  };
  if (found.solutions.length > 0) return { ...found, solutions: withShifts(found.solutions) };
  if (parameters.length > 0) {
    context.note`There may be solutions for special values of ${parameters}`;
  }
  return isRational || search.isRealOnly
    ? found
    : { ...found, solutions: withShifts(complexSolutions(context, problem)) };
}
