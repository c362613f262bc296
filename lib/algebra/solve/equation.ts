/** Solves one equation: candidates from the methods, then the checker's verdict on each and on the list. */
import { ReckonerError } from "../../errors.ts";
import { toDouble } from "../canonical/signs.ts";
import { canonical, partition } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { checkEqual } from "../check/equality.ts";
import { isProvedZero } from "../check/identity.ts";
import { hasOnlyRoots } from "../check/root_count.ts";
import { samplePoints } from "../check/samples.ts";
import type { Context } from "../context.ts";
import type { Point } from "../expression/evaluate.ts";
import { isZero } from "../expression/inspect.ts";
import type { Expr, Sym, Typed } from "../expression/tree.ts";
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
import { degreesOf } from "../polynomial/forms.ts";
import { isRearrangement } from "../print/text.ts";
import { searchFor } from "./candidates.ts";
import { everyValue, requireComplete } from "./completeness.ts";
import { occurrences, undo } from "./isolate.ts";
import { periodOf } from "./period.ts";
import { principalRoots } from "./principal.ts";
import { candidatesFor } from "./search.ts";
import { sifted } from "./sifting.ts";
import { MOST_COMPLEX_DEGREE, presentable, sortedOnce } from "./solutions.ts";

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

export function solveEquation(context: Context, equation: Equation, x: Sym): Solved {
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
    context.step`Do the arithmetic and collect like terms: ${left} = ${right}`;
  }
  if (!isIsolable && !isZero(right)) context.step`Move everything to the left: ${f} = 0`;
  const candidates =
    (isIsolable ? context.firstAnswer({ isolation: undo }, left, right, search) : undefined) ??
      (contains(f, x) ? candidatesFor(context, f, search) : (search.metIdentity = vanishes(f), []));
  if (!candidates) {
    throw new ReckonerError(
      `No method here solves this equation for ${x.name}${
        parameters.length ? "; with numbers for the other symbols it can be solved numerically" : ""
      }`,
    );
  }
  if (search.metIdentity && checkEqual(equation.left, equation.right).outcome === "holds") {
    throw everyValue(x, "every allowed value");
  }

  const [plain, families] = partition(candidates, search.turns);
  const principal = families.length ? principalRoots(context, problem, families) : undefined;
  const roots = [...plain, ...principal?.roots ?? []].map((root) =>
    presentable(context, root, f, x)
  );
  const { solutions, occasional } = sifted(
    context,
    problem,
    sortedOnce(roots, problem.positivePoints[0]),
    isRational,
  );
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
    requireComplete(
      context,
      problem,
      [...solutions, ...occasional, ...principal?.known ?? []],
      range,
    );
  }
  if (solutions.length === 0 && search.range) {
    throw new ReckonerError(
      `No solution lies between ${search.range[0]} and ${
        search.range[1]
      }, and none can be ruled out beyond`,
    );
  }
  if (some(f, (part) => part.kind === "pow" && part.args.every((arg) => contains(arg, x)))) {
    context
      .note`Where the base of a power with ${x} in its exponent is negative, there may be more solutions`;
  }
  if (search.isRealOnly) {
    context.note`Past degree ${MOST_COMPLEX_DEGREE}, only real solutions are listed`;
  }

  if (solutions.length === 0 && parameters.length > 0) {
    context.note`There may be solutions for special values of ${parameters}`;
  }
  const isExact = isRational &&
    solutions.every((root) => isProvedZero(substituteVerbatim(given, new Map([[x.name, root]]))));
  return {
    solutions,
    verified: isExact && solutions.length > 0 ? "exact" : "numeric",
    period: principal?.period,
    isPartial: !!search.range || occasional.length > 0 || (!!principal && !principal.period),
  };
}
