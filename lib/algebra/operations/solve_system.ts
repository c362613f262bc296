import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { pow, sub } from "../canonical/arithmetic.ts";
import { isReal, signOf } from "../canonical/signs.ts";
import { canonical } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { isProvedZero } from "../check/identity.ts";
import { standingAt } from "../check/roots.ts";
import { samplePoints } from "../check/samples.ts";
import { truthAt } from "../check/statements.ts";
import { anotherSolution } from "../check/system.ts";
import type { Context } from "../context.ts";
import { literalOf } from "../expression/inspect.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import {
  type Expr,
  I,
  list,
  ONE,
  record,
  type Sym,
  type Tree,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { isTypedRational, realValueAt } from "../expression/values.ts";
import {
  contains,
  isConstant,
  mentions,
  partsWith,
  some,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { gridDeterminant } from "../matrices/elimination.ts";
import { asLinear } from "../polynomial/forms.ts";
import { bySinesAndCosines } from "../solve/angle_systems.ts";
import { differenceOf, type Equation } from "../solve/equation.ts";
import { byRootsAsUnknowns } from "../solve/radical_systems.ts";
import {
  comparerAt,
  isExponentialIn,
  presentable,
  shiftsWithinStrip,
  type Solution,
  withValues,
} from "../solve/solutions.ts";
import { systemCandidates } from "../solve/systems.ts";
import { type Answer, decimalText } from "./answer.ts";
import { isForRealParts, realAndImaginaryParts } from "./complex_parts.ts";
import { divisorFactors, requireNonzero } from "./conditions.ts";
import { equationOf, isEquation, type SolveProblem } from "./problem.ts";
import { noteImaginaryLookalike } from "./real_roots.ts";
import {
  admissible,
  requireDivisors,
  solutionFields,
  type Solutions,
  solutionsPhrase,
} from "./solutions.ts";

/** A Gröbner basis that has not come by this much work leaves the rest to substitution. */
const ROOT_CLEARING_ALLOWANCE = 5_000_000;

/** Whether every solution in `special` is a case of `general`. */
function isCaseOf(special: Solution, general: Solution, unknowns: Sym[]): boolean {
  const valueOf = (x: Sym): Expr => special.get(x.name) ?? x;
  return unknowns.every((x) =>
    attempt(() => vanishes(sub(withValues(general.get(x.name) ?? x, special), valueOf(x))))
  );
}

/** Whether only the four operations and roots act on the unknowns. */
function isAlgebraicIn(f: Tree, unknowns: Sym[]): boolean {
  return unknowns.flatMap((x) => partsWith(x, f)).every((part) =>
    part.kind === "pow" ? !!literalOf(part.args[1]) : part.kind !== "call" || part.name === "Abs"
  );
}

function checkedSystem(
  context: Context,
  differences: Typed[],
  unknowns: Sym[],
): { solutions: Solution[]; periods: Map<string, Expr> } {
  const equations = differences.map(canonical);
  const principal = context.tentatively(() => bySinesAndCosines(context, equations, unknowns));
  const candidates = principal?.candidates ??
    context.tentatively(
      () => byRootsAsUnknowns(context, equations, unknowns),
      ROOT_CLEARING_ALLOWANCE,
    ) ??
    systemCandidates(context, equations, unknowns);
  if (!candidates) throw new ReckonerError("No method here solves this system");
  const isLossy = differences.some((f) =>
    some(
      f,
      (part) =>
        part.kind === "pow" && unknowns.some((x) => mentions(part.args[1], x)) &&
        !signOf(part.args[0]),
    )
  );
  if (isLossy) {
    context
      .note`Where the base of a power is negative and its exponent whole, there may be more solutions`;
  }
  const isRational = differences.every((f) => unknowns.every((x) => isTypedRational(f, x)));
  const points = samplePoints(differences, symbolsOf(...differences, ...unknowns), () => true).take(
    isRational ? 1 : 6,
  ).toArray();
  const judge = (candidate: Solution): { solution: Solution; holds: boolean; isReal: boolean } => {
    const solution: Solution = new Map(
      unknowns.flatMap((x) => {
        const value = candidate.get(x.name);
        return value ? [[x.name, presentable(context, value, ONE, x)] as const] : [];
      }),
    );
    const standings = points.slice(0, [...solution.values()].every(isConstant) ? 1 : undefined)
      .map((point) => differences.map((f) => standingAt(f, solution, point)));
    return {
      solution,
      holds: standings.some((own) => !own.includes("false")),
      isReal: standings.some((own) => own.every((s) => s === "real")),
    };
  };
  const judged = candidates.map(judge);
  const keepsComplex = isRational || !judged.some(({ isReal }) => isReal);
  if (keepsComplex && !isRational) {
    const repeating = unknowns.filter((x) => equations.every((e) => isExponentialIn(e, x)));
    const shifted = judged.filter(({ holds }) => holds).flatMap(({ solution }) =>
      repeating.flatMap((x) =>
        shiftsWithinStrip(solution.get(x.name) ?? x, points[0]).map((value) =>
          new Map(solution).set(x.name, value)
        )
      )
    );
    const holding = shifted.filter((solution) =>
      differences.every((f) => standingAt(f, solution, points[0]) !== "false")
    );
    judged.push(...holding.map((solution) => ({ solution, holds: true, isReal: false })));
    if (judged.some(({ holds }) => holds) && !differences.some((f) => contains(f, I))) {
      context
        .note`No solution was found at which every equation is real; those listed are principal complex ones`;
    }
  }
  const kept = judged.filter(({ holds, isReal }) => holds && (isReal || keepsComplex)).map((
    { solution },
  ) => solution);
  if (kept.length < judged.length) {
    context.step`Discard ${
      judged.length - kept.length
    } of the candidates: put back, they fail or are not real`;
  }
  if (!keepsComplex && judged.some(({ holds, isReal }) => holds && !isReal)) {
    context.note`Only real solutions are listed`;
  }
  const compare = comparerAt(points[0]);
  const solutions = kept.sort((a, b) => a.size - b.size)
    .filter((solution, i) => !kept.slice(0, i).some((other) => isCaseOf(solution, other, unknowns)))
    .sort((a, b) =>
      a.size - b.size ||
      unknowns.reduce((order, x) => order || compare(a.get(x.name) ?? x, b.get(x.name) ?? x), 0)
    );
  const isLinear = differences.every((f) =>
    unknowns.every((x) =>
      !contains(f, x) ||
      asLinear(canonical(f), x)?.every((part, i) =>
        i > 0 || !unknowns.some((y) => contains(part, y))
      )
    )
  );
  const isProvedEmpty = candidates.length === 0 ||
    differences.every((f) => isAlgebraicIn(f, unknowns));
  if (solutions.length === 0 && (isLossy || !isProvedEmpty)) {
    throw new ReckonerError("No solution was found, but it is not proved that there is none");
  }
  const periods = principal?.periods ?? new Map<string, Expr>();
  const search = {
    isComplex: isRational,
    starts: isLinear ? 2 : 18,
    periods: unknowns.map(({ name }) => realValueAt(periods.get(name) ?? ZERO, points[0])),
  };
  if (
    anotherSolution(
      differences,
      unknowns.map(({ name }) => name),
      solutions,
      points[0],
      search,
    )
  ) {
    throw new ReckonerError(
      "The solutions found failed the check: a numerical search shows that one is missing",
    );
  }
  for (const [name, period] of solutions.length > 0 ? periods : []) {
    context.note`Add any whole multiple of ${period} to ${name}`;
  }
  return { solutions, periods };
}

export interface SystemProblem {
  equations: Equation[];
  differences: Typed[];
  unknowns: Sym[];
  /** Inequalities that a solution must meet. */
  bounds: Typed[];
  /** Set when complex equations were split into their parts, so that only real solutions count. */
  isOverReals?: boolean;
}

export function systemOf(context: Context, problem: SolveProblem): SystemProblem {
  const equations = problem.statements.filter(isEquation).map(equationOf);
  const bounds = problem.statements.filter((e) => !isEquation(e));
  const differences = equations.map(differenceOf);
  const symbols = symbolsOf(...differences);
  const [present, declared] = [symbols.map(({ name }) => name), problem.unknowns];
  if (!declared.includes("i")) noteImaginaryLookalike(context, ...differences);
  const absent = declared.filter((name) => !present.includes(name));
  if (absent.length > 0) {
    throw new ReckonerError(
      `The equations have no ${absent.join(" or ")} to solve for; they have ${present.join(", ")}`,
    );
  }
  if (declared.length === 0 && present.length > equations.length) {
    throw new ReckonerError(`Name the variables: the equations have ${present.join(", ")}`);
  }
  const unknowns = declared.length > 0
    ? declared.map((name) => symbols[present.indexOf(name)])
    : symbols;
  if (unknowns.length > equations.length && isForRealParts(differences, unknowns)) {
    context.note`The unknowns are real, so the real and the imaginary parts are equated`;
    const parts = equations.flatMap(realAndImaginaryParts);
    return {
      equations: parts,
      differences: parts.map(differenceOf),
      unknowns,
      bounds,
      isOverReals: true,
    };
  }
  return { equations, differences, unknowns, bounds };
}

export function solutionsOfSystem(
  context: Context,
  { differences, unknowns, bounds, isOverReals }: SystemProblem,
): Solutions {
  const { solutions: all, periods } = checkedSystem(context, differences, unknowns);
  const solutions = all.filter((solution) =>
    !isOverReals || [...solution.values()].every((value) => !isConstant(value) || isReal(value))
  );
  const isOpen = (solution: Solution): boolean =>
    bounds.some((bound) => !isConstant(substituteVerbatim(bound, solution)));
  if (bounds.length > 0 && (periods.size > 0 || solutions.some(isOpen))) {
    throw new ReckonerError(
      "Inequalities can bound only those solutions of a system that are single numbers",
    );
  }
  const kept = solutions.filter((solution) => meetsBounds(bounds, solution));
  if (kept.length < solutions.length) {
    context.step`Discard ${
      solutions.length - kept.length
    } of the solutions, which lie outside ${bounds}`;
  }
  return { solutions: periods.size > 0 ? kept : admissible(context, unknowns, kept), periods };
}

export function meetsBounds(
  bounds: readonly Typed[],
  solution: ReadonlyMap<string, Tree>,
): boolean {
  return bounds.map((bound) => substituteVerbatim(bound, solution)).every((bound) =>
    truthAt(bound, new Map(), 2 * bitsFor(bound))
  );
}

/** Past this size a determinant with symbols costs more than the system did. */
const LARGEST_DETERMINANT = 6;

/** Where the determinant of a square linear system is zero there may be more solutions, even if it cancels. */
function determinantFactors({ differences, unknowns }: SystemProblem): Expr[] {
  const isSquare = differences.length === unknowns.length && unknowns.length <= LARGEST_DETERMINANT;
  if (!isSquare || symbolsOf(...differences).length === unknowns.length) return [];
  const rows = differences.map(canonical).map((f) =>
    unknowns.map((x) => contains(f, x) ? asLinear(f, x)?.[0] ?? x : ZERO)
  );
  if (rows.flat().some((entry) => unknowns.some((x) => contains(entry, x)))) return [];
  return attempt(() => divisorFactors(pow(gridDeterminant(rows), -1)), FORM_ALLOWANCE) ?? [];
}

export function systemAnswer(context: Context, problem: SolveProblem): Answer {
  const system = systemOf(context, problem);
  const found = solutionsOfSystem(context, system);
  const { solutions } = found;
  if (solutions.some(({ size }) => size < system.unknowns.length)) {
    context.note`A variable that a solution leaves out may take any value`;
  }
  requireDivisors(context, solutions.flatMap((solution) => [...solution.values()]));
  requireNonzero(context, determinantFactors(system));
  const isExact = solutions.length > 0 &&
    solutions.every((solution) =>
      system.differences.every((f) => isProvedZero(substituteVerbatim(f, solution)))
    );
  const value = list(solutions.map((solution) => record(solution)));
  return {
    value,
    verified: isExact ? "exact" : "numeric",
    approximate: decimalText(value),
    ...solutionFields(found),
    statement: () => solutionsPhrase(system.equations, found),
    evidence:
      "each solution satisfies every equation as typed, and a numerical search finds no other",
  };
}
