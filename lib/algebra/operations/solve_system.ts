import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { isProvedZero } from "../check/identity.ts";
import { isTypedRational } from "../check/root_count.ts";
import { differenceOf, realValueAt, standingAt } from "../check/roots.ts";
import { samplePoints } from "../check/samples.ts";
import { findsAnotherSolution, type Solution } from "../check/system.ts";
import { LIMITS } from "../limits.ts";
import { asLinear } from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";
import { bySinesAndCosines } from "../solve/angle_systems.ts";
import { comparerAt, presentable } from "../solve/solutions.ts";
import { systemCandidates, withValues } from "../solve/systems.ts";
import { readName } from "../syntax/read.ts";
import { sub } from "../tree/arithmetic.ts";
import {
  contains,
  type Expr,
  isConstant,
  ONE,
  type Sym,
  sym,
  symbolsOf,
  ZERO,
} from "../tree/expr.ts";
import { canonical, substituteVerbatim } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { note, step, tentatively } from "../working.ts";
import { decimalText, type Outcome, shown } from "./outcome.ts";
import { noteDivisors, readForSolving, solutionsPhrase } from "./solve.ts";

/** Whether every solution in `special` is a case of `general`. */
function isCaseOf(special: Solution, general: Solution, unknowns: Sym[]): boolean {
  const valueOf = (x: Sym): Expr => special.get(x.name) ?? x;
  return unknowns.every((x) =>
    attempt(() => vanishes(sub(withValues(general.get(x.name) ?? x, special), valueOf(x))))
  );
}

function checkedSystem(
  differences: Expr[],
  unknowns: Sym[],
): { solutions: Solution[]; periods: Map<string, Expr> } {
  const equations = differences.map(canonical);
  const principal = tentatively(() => bySinesAndCosines(equations, unknowns));
  const candidates = principal?.candidates ?? systemCandidates(equations, unknowns);
  if (!candidates) throw new ReckonerError("No method here solves this system");
  const isRational = differences.every((f) => unknowns.every((x) => isTypedRational(f, x)));
  const points = samplePoints(differences, symbolsOf(...differences, ...unknowns), () => true).take(
    isRational ? 1 : 6,
  ).toArray();
  const judged = candidates.map((candidate) => {
    const solution: Solution = new Map(
      unknowns.filter(({ name }) => candidate.has(name)).map((
        x,
      ) => [x.name, presentable(candidate.get(x.name)!, ONE, x)]),
    );
    const standings = points.slice(0, [...solution.values()].every(isConstant) ? 1 : undefined)
      .map((point) => differences.map((f) => standingAt(f, solution, point)));
    return {
      solution,
      holds: standings.some((own) => !own.includes("false")),
      isReal: standings.some((own) => own.every((s) => s === "real")),
    };
  });
  const keepsComplex = isRational || !judged.some(({ isReal }) => isReal);
  const kept = judged.filter(({ holds, isReal }) => holds && (isReal || keepsComplex)).map((
    { solution },
  ) => solution);
  if (kept.length < judged.length) {
    step`Discard ${
      judged.length - kept.length
    } of the candidates: put back, they fail or are not real`;
  }
  if (!keepsComplex && judged.some(({ holds, isReal }) => holds && !isReal)) {
    note`Only real solutions are listed`;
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
      asLinear(f, x)?.every((part, i) => i > 0 || !unknowns.some((y) => contains(part, y)))
    )
  );
  const periods = principal?.periods ?? new Map<string, Expr>();
  const search = {
    isComplex: isRational,
    starts: isLinear ? 2 : 18,
    periods: unknowns.map(({ name }) => realValueAt(periods.get(name) ?? ZERO, points[0])),
  };
  if (
    findsAnotherSolution(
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
    note`Add any whole multiple of ${period} to ${name}`;
  }
  return { solutions, periods };
}

export function runSolveSystem(
  { equations: texts, variables }: { equations: string[]; variables?: string[] },
): Outcome {
  if (
    texts.length === 0 || texts.length > LIMITS.equations ||
    (variables?.length ?? 0) > LIMITS.equations
  ) {
    throw new ReckonerError(
      `Give from 1 to ${LIMITS.equations} equations, and no more variables than that`,
    );
  }
  const declared = [...new Set(variables?.map(readName))];
  const equations = readForSolving(texts, declared);
  const differences = equations.map(differenceOf);
  const present = symbolsOf(...differences).map(({ name }) => name);
  const absent = declared.filter((name) => !present.includes(name));
  if (absent.length) {
    throw new ReckonerError(
      `The equations have no ${absent.join(" or ")} to solve for; they have ${present.join(", ")}`,
    );
  }
  if (declared.length === 0 && present.length > texts.length) {
    throw new ReckonerError(`Name the variables: the equations have ${present.join(", ")}`);
  }
  const unknowns = (declared.length ? declared : present).map((name) => sym(name));
  const { solutions, periods } = checkedSystem(differences, unknowns);
  if (solutions.some(({ size }) => size < unknowns.length)) {
    note`A variable that a solution leaves out may take any value`;
  }
  noteDivisors(solutions.flatMap((solution) => [...solution.values()]));
  const listed = (write: (value: Expr) => string): string =>
    `[${
      solutions.map((solution) =>
        `{${[...solution].map(([name, value]) => `${name}: ${write(value)}`).join(", ")}}`
      ).join(", ")
    }]`;
  const isExact = solutions.length > 0 &&
    solutions.every((solution) =>
      differences.every((f) => isProvedZero(substituteVerbatim(f, solution)))
    );
  return {
    result: listed((value) => toText(shown(value))),
    verified: isExact ? "exact" : "numeric",
    approximate: listed(decimalText),
    statement: () => solutionsPhrase(equations, solutions, { periods }),
    check: "each solution satisfies every equation as typed, and a numerical search finds no other",
  };
}
