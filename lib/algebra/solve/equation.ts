/** Solves one equation: candidates from the methods, then the checker's verdict on each and on the list. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { checkEqual } from "../check/equality.ts";
import { isProvedZero } from "../check/identity.ts";
import { hasOnlyRoots, isTypedRational } from "../check/root_count.ts";
import {
  differenceOf,
  realCompleteness,
  realValueAt,
  type Standing,
  standingAt,
} from "../check/roots.ts";
import { samplePoints, type Verified } from "../check/samples.ts";
import type { Point } from "../numeric/evaluate.ts";
import { asLinear } from "../polynomial/forms.ts";
import { isRearrangement } from "../print/text.ts";
import { tidy } from "../simplify/rational_forms.ts";
import type { Equation } from "../syntax/read.ts";
import { div } from "../tree/arithmetic.ts";
import {
  contains,
  type Expr,
  I,
  integerOf,
  isConstant,
  isZero,
  num,
  parametersBeside,
  some,
  type Sym,
  symbolsOf,
} from "../tree/expr.ts";
import { toDouble } from "../tree/signs.ts";
import { canonical, partition, substitute, substituteVerbatim } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { firstAnswer, note, step } from "../working.ts";
import { candidatesFor, type Search, searchFor } from "./candidates.ts";
import { occurrences, undo } from "./isolate.ts";
import { commonMultiple, membersWithin, periodOf, unsigned } from "./period.ts";
import { degreesOf, MOST_COMPLEX_DEGREE, presentable, sortedOnce } from "./solutions.ts";

export interface Solved {
  solutions: Expr[];
  verified: Verified;
  /** What may be added to any solution, any whole number of times. */
  period?: Expr;
  /** Whether there may be real solutions that neither the list nor the period gives. */
  isPartial: boolean;
}

/** One equation, and the values that its parameters take when it is checked. */
interface Problem {
  /** The difference of the sides, as typed. */
  given: Expr;
  f: Expr;
  x: Sym;
  search: Search;
  positivePoints: Point[];
  signedPoints: Point[];
}

function standingOf({ given, x }: Problem, root: Expr, point: Point): Standing {
  return standingAt(given, new Map([[x.name, root]]), point);
}

function holdsSomewhere(problem: Problem, root: Expr): boolean {
  return problem.positivePoints.some((point) => standingOf(problem, root, point) !== "false");
}

/** The families' members in one period, and the range and roots with which to check the list. */
function principalRoots(
  problem: Problem,
  families: Expr[],
): { roots: Expr[]; range?: number[]; known: Expr[]; period?: Expr } {
  const { f, x, search: { turns }, positivePoints: [point] } = problem;
  const strides = families.map((family) => asLinear(family, turns)?.[0]).filter((stride) =>
    !!stride
  ).map(unsigned);
  const own = periodOf(f, x);
  const period = strides.length === families.length
    ? commonMultiple(own ? [own, ...strides] : strides)
    : undefined;
  const length = period ? realValueAt(period, point) : NaN;
  const member = (family: Expr, n: number): Expr[] =>
    attempt(() => [substitute(family, turns, num(n))]) ?? [];
  const firstValid = (family: Expr): Expr[] =>
    Array.from({ length: 60 }, (_, k) => k % 2 ? (k + 1) / 2 : -k / 2).values().flatMap((n) =>
      member(family, n)
    )
      .filter((root) =>
        problem.positivePoints.some((at) =>
          ["real", contains(f, I) && "complex"].includes(standingOf(problem, root, at))
        )
      ).take(1).toArray();
  const within = (range: number[]): Expr[] =>
    families.flatMap((family) => membersWithin(family, turns, range, point) ?? member(family, 0));
  const isConcrete = symbolsOf(...families).length === 1;
  if (own && period && length > 0) {
    note`These are the solutions in one period; add any whole multiple of ${period} to each`;
    return isConcrete
      ? {
        roots: within([0, length]),
        range: [0, length],
        known: within([-length / 8, length * 1.125]),
        period,
      }
      : {
        roots: families.flatMap((family) =>
          Array.from(
            { length: integerOf(div(period, unsigned(asLinear(family, turns)![0])))! },
            (_, n) => member(family, n),
          ).flat()
        ),
        known: [],
        period,
      };
  }
  const valid = families.filter((family) => firstValid(family).length > 0);
  if (valid.length) {
    note`Only principal solutions are listed. In general ${x} = ${
      valid.map(tidy)
    }, for each whole number ${turns} that the equation allows`;
  }
  const isRegular = length > 0 && isConcrete;
  const roots = families.flatMap((family) => {
    const near = isRegular
      ? membersWithin(family, turns, [0, length], point)?.filter((root) =>
        holdsSomewhere(problem, root)
      )
      : [];
    return near?.length ? near : firstValid(family);
  });
  return isRegular
    ? { roots, range: [-2 * length, 2 * length], known: within([-3 * length, 3 * length]) }
    : { roots, known: [] };
}

/** The candidates that are solutions. Real ones are preferred, unless the equation is rational. */
function sifted(problem: Problem, candidates: Expr[], isRational: boolean): Expr[] {
  const { x, positivePoints, signedPoints } = problem;
  const judged = candidates.map((root) => ({
    root,
    positive: positivePoints.map((point) => standingOf(problem, root, point)),
    signed: signedPoints.map((point) => standingOf(problem, root, point)),
  }));
  const holds = (standing: Standing): boolean => standing !== "false";
  const tiers = [
    judged.filter(({ positive }) => positive.some((s) => isRational ? holds(s) : s === "real")),
    judged.filter(({ signed }) => signed.includes("real")),
    judged.filter(({ positive }) => positive.some(holds)),
  ];
  const kept = tiers.find((tier) => tier.length > 0) ?? [];
  const dropped = judged.filter((entry) => !kept.includes(entry));
  const complex = dropped.filter(({ positive }) => positive.some(holds)).map(({ root }) => root);
  const spurious = dropped.filter(({ positive }) => !positive.some(holds)).map(({ root }) => root);
  if (spurious.length) step`Discard ${x} = ${spurious}: put back, it does not satisfy the equation`;
  if (complex.length) {
    note`Only real solutions are listed. Over the complex numbers there are more, such as ${x} = ${
      complex.slice(0, 2)
    }`;
  }
  if (kept === tiers[2] && !isRational && !contains(problem.f, I)) {
    note`There is no solution at which the equation is real; those listed are principal complex ones`;
  }
  const parameters = [...positivePoints[0].keys()];
  if (kept.some(({ positive }) => !positive.every(holds))) {
    note`A solution holds only for some values of ${parameters.join(", ")}: put it back to check`;
  } else if (
    kept.some(({ signed }) => !signed.every(holds)) ||
    dropped.some(({ signed }) => signed.includes("real"))
  ) {
    note`Assumes ${parameters.map((name) => `${name} > 0`).join(", ")}`;
  }
  if (kept.length === 0 && candidates.length > 0 && parameters.length > 0 && !isRational) {
    throw new ReckonerError(`Whether there is a solution depends on ${parameters.join(", ")}`);
  }
  return kept.map(({ root }) => root);
}

function everyValue(x: Sym, extent: string): ReckonerError {
  return new ReckonerError(
    `The equation holds for ${extent} of ${x.name}, so its solutions cannot be listed`,
  );
}

/** Refuses a list that misses a real root. */
function requireComplete(problem: Problem, known: Expr[], range: number[]): void {
  const { given, x, search, positivePoints } = problem;
  for (const point of positivePoints.slice(0, 2)) {
    const outcome = realCompleteness(
      given,
      x,
      known.map((root) => realValueAt(root, point)),
      point,
      range,
    );
    if (outcome === "interval" && search.metIdentity) {
      throw everyValue(x, "a whole interval of values");
    }
    if (outcome !== "proved" && search.metIdentity) {
      throw everyValue(x, "what may be a whole interval of values");
    }
    if (outcome === "missing" || outcome === "interval") {
      throw new ReckonerError(
        "The solutions found failed the check: a scan suggests that some are missing",
      );
    }
  }
}

export function solveEquation(equation: Equation, x: Sym): Solved {
  const given = differenceOf(equation);
  const f = canonical(given);
  const isRational = isTypedRational(given, x) && degreesOf(f, x)[0] <= MOST_COMPLEX_DEGREE;
  const parameters = parametersBeside(x, given);
  const pointsWith = (isPositive: boolean, count: number): Point[] =>
    samplePoints([given], parameters, () => isPositive).drop(isPositive ? 0 : 1).take(
      parameters.length ? count : Number(isPositive),
    ).toArray();
  const search = { ...searchFor(x, given), isRealOnly: isTypedRational(given, x) && !isRational };
  const problem = {
    given,
    f,
    x,
    search,
    positivePoints: pointsWith(true, isRational ? 2 : 10),
    signedPoints: pointsWith(false, isRational ? 1 : 5),
  };

  const [left, right] = [equation.left, equation.right].map(canonical);
  const isIsolable = occurrences(left, x) === 1 && !contains(right, x);
  if (!isRearrangement(left, equation.left) || !isRearrangement(right, equation.right)) {
    step`Do the arithmetic and collect like terms: ${left} = ${right}`;
  }
  if (!isIsolable && !isZero(right)) step`Move everything to the left: ${f} = 0`;
  const candidates =
    (isIsolable ? firstAnswer({ isolation: undo }, left, right, search) : undefined) ??
      (contains(f, x) ? candidatesFor(f, search) : (search.metIdentity = vanishes(f), []));
  if (!candidates) {
    throw new ReckonerError(
      `No method here solves this equation for ${x.name}${
        parameters.length ? "; with numbers for the other symbols it can be solved numerically" : ""
      }`,
    );
  }
  if (search.metIdentity && checkEqual(equation.left, equation.right)) {
    throw everyValue(x, "every allowed value");
  }

  const [plain, families] = partition(candidates, search.turns);
  const principal = families.length ? principalRoots(problem, families) : undefined;
  const roots = [...plain, ...principal?.roots ?? []].map((root) => presentable(root, f, x));
  const solutions = sifted(problem, sortedOnce(roots, problem.positivePoints[0]), isRational);
  if (isRational) {
    if (!hasOnlyRoots(given, x, solutions, problem.positivePoints[0])) {
      throw new ReckonerError(
        "The solutions found failed the check: their number is not the number of roots",
      );
    }
  } else if (!principal || principal.range) {
    const period = periodOf(f, x);
    const range = principal?.range ??
      (period && isConstant(period)
        ? [0, toDouble(period)]
        : search.range ?? [-Infinity, Infinity]);
    requireComplete(problem, [...solutions, ...principal?.known ?? []], range);
  }
  if (solutions.length === 0 && search.range) {
    throw new ReckonerError(
      `No solution lies between ${search.range[0]} and ${
        search.range[1]
      }, and none can be ruled out beyond`,
    );
  }
  if (some(f, (part) => part.kind === "pow" && part.args.every((arg) => contains(arg, x)))) {
    note`Where the base of a power with ${x} in its exponent is negative, there may be more solutions`;
  }
  if (search.isRealOnly) note`Past degree ${MOST_COMPLEX_DEGREE}, only real solutions are listed`;

  if (solutions.length === 0 && parameters.length > 0) {
    note`There may be solutions for special values of ${parameters}`;
  }
  const isExact = isRational &&
    solutions.every((root) => isProvedZero(substituteVerbatim(given, new Map([[x.name, root]]))));
  return {
    solutions,
    verified: isExact && solutions.length > 0 ? "exact" : "numeric",
    period: principal?.period,
    isPartial: !!search.range || (!!principal && !principal.period),
  };
}
