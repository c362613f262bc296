import { inArgument, ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { differenceOf } from "../check/roots.ts";
import type { Solution } from "../check/system.ts";
import { literalOf } from "../numeric/evaluate.ts";
import { toText } from "../print/text.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { solveEquation } from "../solve/equation.ts";
import { MOST_COMPLEX_DEGREE } from "../solve/solutions.ts";
import { oddIndexOf } from "../syntax/calls.ts";
import { type Equation, readEquation } from "../syntax/read.ts";
import { sub } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import {
  contains,
  distinct,
  type Expr,
  hasNumericRoot,
  I,
  integerOf,
  isCall,
  num,
  same,
  type Sym,
  sym,
  symbolsOf,
} from "../tree/expr.ts";
import { rewriteVerbatim } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { note, quietly } from "../working.ts";
import {
  declaredBy,
  divisorFactors,
  noteImaginaryLookalike,
  noteNonzero,
  realPower,
  variableOf,
  withRealRootsOf,
} from "./inputs.ts";
import {
  decimalText,
  equated,
  joinedBy,
  type Outcome,
  type Phrase,
  phraseOf,
  related,
  shown,
  words,
} from "./outcome.ts";

/** In a formula such as V = I*R or E = m*c^2, the letters I and E are quantities. */
export function readForSolving(texts: string[], declared: string[]): Equation[] {
  const read = (names: string[]): Equation[] =>
    texts.map((text, i) =>
      texts.length > 1
        ? inArgument(`equation ${i + 1}`, () => readEquation(text, { declared: names }))
        : readEquation(text, { declared: names })
    );
  const equations = read(declared);
  const sides = equations.flatMap(({ left, right }) => [left, right]);
  const names = symbolsOf(...sides).map(({ name }) => name);
  if (!declared.includes("i")) noteImaginaryLookalike(...sides);
  const quantities = [
    ...sides.some((side) => contains(side, I)) && names.some((name) => /^[A-Z]/.test(name))
      ? ["I"]
      : [],
    ...!declared.includes("E") && names.length > texts.length &&
        texts.some((text) => /\bE\b/.test(text)) &&
        !texts.some((text) => /\bE\s*(\^|\*\*)/.test(text))
      ? ["E"]
      : [],
  ];
  for (const name of quantities) {
    note`Read ${name} as a quantity; for the constant write ${name === "I" ? "sqrt(-1)" : "e"}`;
  }
  return quantities.length ? read([...declared, ...quantities]) : equations;
}

/** The equation with each part that `meaning` accepts, and that holds `x`, replaced. */
function reread(
  { left, right }: Equation,
  x: Sym,
  meaning: (part: Expr) => Expr | undefined,
): Equation {
  const change = (side: Expr): Expr =>
    rewriteVerbatim(side, (part) => contains(part, x) ? meaning(part) : undefined);
  return { left: change(left), right: change(right) };
}

/** A binomial with a small whole lower index is a polynomial. */
function asPolynomial(part: Expr): Expr | undefined {
  const [u, lower] = part.args;

  const k = isCall(part, "binomial") ? integerOf(lower) ?? 0 : 0;
  if (k < 1 || k > MOST_COMPLEX_DEGREE) return undefined;
  return verbatim.mul(
    ...Array.from({ length: k }, (_, i) => verbatim.div(verbatim.sub(u, num(i)), num(i + 1))),
  );
}

/** Powers such as x^(2/3) are principal values. Says what reading them by real roots would add. */
function noteRealOddRoots(equation: Equation, x: Sym, solutions: Expr[]): void {
  const real = reread(equation, x, (part) => {
    const exponent = part.kind === "pow" && !isCall(part.args[0], "Abs")
      ? literalOf(part.args[1])
      : undefined;
    return exponent && !exponent.isInteger && exponent.denominator % 2n
      ? realPower(part.args[0], exponent)
      : undefined;
  });
  if (same(differenceOf(real), differenceOf(equation))) return;
  const more = attempt(() => quietly(() => solveEquation(real, x)), 10 * FORM_ALLOWANCE)?.solutions
    .filter((root) => !solutions.some((known) => vanishes(sub(root, known))));
  if (more?.length === 0) return;
  note`Fractional powers are principal values. Read by real odd roots of negative numbers, they ${
    more ? "also give" : "may give other values of"
  } ${x}${more ? " = " : ""}${more ?? ""}`;
}

export function noteDivisors(values: Expr[]): void {
  noteNonzero(distinct(values.filter((value) => value.size < 200).flatMap(divisorFactors)));
}

export function solutionsPhrase(
  equations: Equation[],
  solutions: Solution[],
  { periods, isPartial }: { periods: ReadonlyMap<string, Expr>; isPartial?: boolean },
): Phrase {
  const each = solutions.map((solution) =>
    solution.size === 0 ? words("any values") : joinedBy(
      ", ",
      [...solution].map(([name, value]) =>
        related(phraseOf(sym(name)), hasNumericRoot(value) ? "≈" : "=", phraseOf(shown(value)))
      ),
    )
  );
  const question = joinedBy(", ", equations.map(({ left, right }) => equated(left, right)));
  if (each.length === 0) return related(question, "⟹", words("no solution"));
  const repeats = [...periods].map(([name, period]) =>
    joinedBy(" up to a whole multiple of ", [phraseOf(sym(name)), phraseOf(period)])
  );
  const listed = joinedBy(" or ", isPartial ? [...each, words("perhaps others")] : each);
  return related(question, "⟹", joinedBy(", with ", [listed, ...repeats]));
}

export function runSolve(
  { equation: text, variable }: { equation: string; variable?: string },
): Outcome {
  const [equation] = readForSolving([text], [...declaredBy(variable).declared!]);
  const x = variableOf(variable, equation.left, equation.right);
  if (!contains(differenceOf(equation), x)) {
    const names = symbolsOf(differenceOf(equation)).map(({ name }) => name);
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
  const { solutions, verified, period, isPartial } = solveEquation(meant, x);
  noteRealOddRoots(meant, x, solutions);
  noteDivisors(solutions);
  return {
    result: `[${solutions.map((root) => toText(shown(root))).join(", ")}]`,
    verified,
    approximate: `[${solutions.map(decimalText).join(", ")}]`,
    statement: () =>
      solutionsPhrase([equation], solutions.map((root) => new Map([[x.name, root]])), {
        periods: new Map(period && [[x.name, period]]),
        isPartial,
      }),
    check: solutions.length
      ? "each solution satisfies the equation as typed, and a separate search finds no other"
      : "a separate search finds no solution either",
  };
}
