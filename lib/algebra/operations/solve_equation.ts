/** One equation in one unknown. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { pow, sub } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import {
  hasNumericRoot,
  integerOf,
  isCall,
  isRadical,
  literalOf,
  same,
} from "../expression/inspect.ts";
import { type Expr, I, list, num, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  contains,
  isConstant,
  mentions,
  parametersBeside,
  rewriteVerbatim,
  some,
  symbolsOf,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { toText } from "../print/text.ts";
import { differenceOf, type Equation, type Solved, solveEquation } from "../solve/equation.ts";
import { MOST_COMPLEX_DEGREE } from "../solve/solutions.ts";
import { oddIndexOf } from "../syntax/calls.ts";
import { type Answer, decimalText, withDecimals } from "./answer.ts";
import { divisorFactors } from "./conditions.ts";
import { equationOf, type SolveProblem } from "./problem.ts";
import { noteImaginaryLookalike, realPower, withRealRootsOf } from "./real_roots.ts";
import {
  admissible,
  MOST_EXAMINED_SIZE,
  requireDivisors,
  solutionFields,
  solutionsPhrase,
} from "./solutions.ts";
import { variableOf } from "./variables.ts";

/** The equation with each part that `meaning` accepts, and that holds `x`, replaced. */
function reread(
  { left, right }: Equation,
  x: Sym,
  meaning: (part: Typed) => Typed | undefined,
): Equation {
  const change = (side: Typed): Typed =>
    rewriteVerbatim(side, (part) => contains(part, x) ? meaning(part) : undefined);
  return { left: change(left), right: change(right) };
}

/** A binomial with a small whole lower index is a polynomial. */
function asPolynomial(part: Typed): Typed | undefined {
  const [u, lower] = part.args;

  const k = isCall(part, "binomial") ? integerOf(lower) ?? 0 : 0;
  if (k < 1 || k > MOST_COMPLEX_DEGREE) return undefined;
  return verbatim.mul(
    ...Array.from({ length: k }, (_, i) => verbatim.div(verbatim.sub(u, num(i)), num(i + 1))),
  );
}

/** Powers such as x^(2/3) are principal values. Says what reading them by real roots would add. */
function noteRealOddRoots(context: Context, equation: Equation, x: Sym, solutions: Expr[]): void {
  const real = reread(equation, x, (part) => {
    const exponent = part.kind === "pow" && !isCall(part.args[0], "Abs")
      ? literalOf(part.args[1])
      : undefined;
    return exponent && !exponent.isInteger && exponent.denominator % 2n
      ? realPower(part.args[0], exponent)
      : undefined;
  });
  if (same(differenceOf(real), differenceOf(equation))) return;
  const more = attempt(
    () => context.quietly(() => solveEquation(context, real, x)),
    10 * FORM_ALLOWANCE,
  )?.solutions
    .filter((root) => !solutions.some((known) => vanishes(sub(root, known))));
  if (more?.length === 0) return;
  context
    .note`Fractional powers are principal values. Read by real odd roots of negative numbers, they ${
    more ? "also give" : "may give other values of"
  } ${x}${more ? " = " : ""}${more ?? ""}`;
}

export interface EquationProblem {
  /** As typed, and as meant: with real odd roots, and binomials as polynomials. */
  equation: Equation;
  meant: Equation;
  x: Sym;
}

export function equationProblemOf(
  context: Context,
  { statements, unknowns }: SolveProblem,
): EquationProblem {
  const equation = equationOf(statements[0]);
  const difference = differenceOf(equation);
  const x = variableOf(context, unknowns.at(0), difference);
  if (x.name !== "i") noteImaginaryLookalike(context, difference);
  if (!mentions(difference, x)) {
    const names = symbolsOf(difference).map(({ name }) => name);
    throw new ReckonerError(
      `The equation has no ${x.name} to solve for${
        names.length ? `; it has ${names.join(", ")}` : ""
      }`,
    );
  }
  const meant = reread(
    equation,
    x,
    (part) => oddIndexOf(part) ? withRealRootsOf(x, part) : asPolynomial(part),
  );
  return { equation, meant, x };
}

/** Symbols are real, so `conj(z)` is `z`; beside I, that is seldom what an equation means. */
function mayMeanComplex(difference: Tree, x: Sym): boolean {
  const takesParts = (part: Tree): boolean =>
    isCall(part, "Abs", "conjugate", "re", "im", "arg") && mentions(part, x);
  return !x.assumed && contains(difference, I) && some(difference, takesParts);
}

/** The roots that the problem allows. */
export function rootsOf(context: Context, { meant, x }: EquationProblem): Solved {
  const found = solveEquation(context, meant, x);
  if (mayMeanComplex(differenceOf(meant), x)) {
    const advice = `write it as a + I*b, and solve for a and b`;
    if (found.solutions.length === 0) {
      throw new ReckonerError(`No real ${x.name} is a solution. For a complex one, ${advice}`);
    }
    context.note`These are the real solutions. For a complex ${x}, ${advice}`;
  }
  if (
    found.period && x.assumed &&
    (x.assumed.low > -Infinity || x.assumed.high < Infinity || x.assumed.isInteger)
  ) {
    context.note`Keep those of these that meet what is assumed of ${x}`;
    return found;
  }
  const kept = admissible(context, [x], found.solutions.map((root) => new Map([[x.name, root]])));
  return { ...found, solutions: kept.flatMap((solution) => [...solution.values()]) };
}

/** In characters. Nobody reads a longer closed form. */
const LONGEST_LEADING_FORM = 2000;

export function equationAnswer(context: Context, problem: EquationProblem): Answer {
  const { equation, meant, x } = problem;
  const { solutions: roots, verified, period, isPartial } = rootsOf(context, problem);
  noteRealOddRoots(context, meant, x, roots);
  requireDivisors(context, roots);
  // For some value of a parameter, a root may fall on a pole.
  const divisors = roots.every(isConstant) && parametersBeside(x, differenceOf(meant)).length === 0
    ? []
    : divisorFactors(differenceOf(meant));
  const atRoots = roots.filter(({ size }) => size < MOST_EXAMINED_SIZE).flatMap((root) =>
    divisors.flatMap((divisor) => attempt(() => pow(substitute(divisor, x, root), -1)) ?? [])
  );
  requireDivisors(
    context,
    atRoots.filter((e) => !some(e, (part) => isRadical(part) || part.kind === "call")),
  );
  const found = {
    solutions: roots.map((root) => new Map([[x.name, root]])),
    periods: new Map(period && [[x.name, period]]),
    isPartial,
  };
  const closedForm = toText(withDecimals(list(roots)));
  const leadsWithDecimals = closedForm.length > LONGEST_LEADING_FORM && roots.every(isConstant) &&
    !roots.every(hasNumericRoot);
  return {
    value: list(roots),
    brief: leadsWithDecimals ? decimalText(list(roots)) : undefined,
    verified,
    approximate: decimalText(list(roots)),
    ...solutionFields(found),
    statement: () => solutionsPhrase([equation], found),
    evidence: roots.length > 0
      ? "each solution satisfies the equation as typed, and a separate search finds no other"
      : "a separate search finds no solution either",
  };
}
