/** Antiderivatives. Each method is a proposer; a new one is one more line in `METHODS`. */
import { allOf } from "../all_of.ts";
import { call, div, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { inSimplerFunctions, partition, rewrite } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isRadical,
  nameOf,
  same,
  termsOf,
} from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { byPieces } from "../pieces/antiderivative.ts";
import { degreesOf, isRationalIn } from "../polynomial/forms.ts";
import { partialFractionTerms } from "../polynomial/partial_fractions.ts";
import { orderedTerms } from "../print/order.ts";
import { CIRCULAR, HYPERBOLIC, hyperbolicAsExponential } from "../simplify/angles.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { rationalized, withRadicandsFactored } from "../simplify/radicals.ts";
import { simplify } from "../simplify/simplify.ts";
import { byCyclicParts } from "./cyclic_parts.ts";
import { byDilogarithm, byNextPolylogarithm } from "./dilogarithm.ts";
import { byEulerSubstitution } from "./euler.ts";
import {
  byExponentialIntegrals,
  byExponentialSeries,
  byPolylogarithms,
  wavesAsExponentials,
} from "./exponentials.ts";
import { byFittedSubstitution } from "./fitted.ts";
import { byHypergeometricSeries, byIncompleteGamma } from "./hypergeometric.ts";
import { byInverseSubstitution, byRootOrAngle, byShift } from "./inverse_substitution.ts";
import { byParts } from "./parts.ts";
import { byTrigonometricSubstitution } from "./quadratic_root.ts";
import { byRadicals, byRadicalsOfWaves } from "./radicals/mod.ts";
import { byPartialFractions } from "./rational.ts";
import { bySigns, bySquareUnderRoot } from "./signs.ts";
import { bySpecialFunctions } from "./special.ts";
import { bySubstitution } from "./substitution.ts";
import { fromTable } from "./table.ts";
import { byIdentities, withHalfAngleRoots } from "./trigonometric.ts";
import { byUndeterminedCoefficients } from "./undetermined.ts";

const MOST_DEPTH = 9;

/** Simplifying is costly, so it is tried only near the top of the search. */
const DEEPEST_SIMPLIFYING = 2;

/** A polynomial of lower degree is multiplied out; from this one on, a substitution may be shorter. */
const LEAST_KEPT_DEGREE = 8;

/** About a tenth of what a whole search may cost. */
const BRANCH_ALLOWANCE = 350_000;

type Method = (context: Context, f: Expr, x: Sym) => Expr | undefined;

/** A method that gives polylogarithms, `hyper` or `uppergamma`, and so waits for the second search. */
function higher(method: Method): Method {
  return (context, f, x) =>
    context.integrals.mayUseHigherFunctions ? method(context, f, x) : undefined;
}

/** A method that may lead far astray. It leaves most of the allowance to those that follow. */
function branching(method: Method): Method {
  return (context, f, x) => context.tentatively(() => method(context, f, x), BRANCH_ALLOWANCE);
}

/** In the order tried: quick and tidy methods first. */
const METHODS: Record<string, Method> = {
  "integral of steps and cases": byPieces,
  "table of integrals": fromTable,
  "integral term by term": termByTerm,
  "root of an absolute value": (context, f, x) =>
    some(f, (part) => isRadical(part) && isCall(part.args[0], "Abs"))
      ? byRadicals(context, f, x) ?? byRadicalsOfWaves(context, f, x)
      : undefined,
  "integral of an absolute value": bySigns,
  "substitution": branching(bySubstitution),
  "shift of the variable": byShift,
  "partial fractions": byPartialFractions,
  "cyclic parts": byCyclicParts,
  "trigonometric integral": (context, f, x) =>
    byIdentities(context, f, x, CIRCULAR) ?? byIdentities(context, f, x, HYPERBOLIC),
  "special function": bySpecialFunctions,
  "trigonometric substitution": (context, f, x) =>
    hasQuadraticDivisor(f, x) ? undefined : byTrigonometricSubstitution(context, f, x),
  "square under a root": branching(bySquareUnderRoot),
  "algebraic integral": byRadicals,
  "trigonometric substitution under a divisor": (context, f, x) =>
    hasQuadraticDivisor(f, x) ? byTrigonometricSubstitution(context, f, x) : undefined,
  "roots of trigonometric functions": byRadicalsOfWaves,
  "next polylogarithm": byNextPolylogarithm,
  "polylogarithms": higher(byPolylogarithms),
  "complex dilogarithms": higher(byDilogarithm),
  "root or angle as the variable": higher(branching(byRootOrAngle)),
  "integration by parts": branching(byParts),
  "inverse substitution": branching(byInverseSubstitution),
  "Euler's substitution": branching(byEulerSubstitution),
  "integral after rewriting": branching(byRewriting),
  "undetermined coefficients": byUndeterminedCoefficients,
  "fitted substitution": byFittedSubstitution,
  "dilogarithm": byDilogarithm,
  "exponential integrals": higher(byExponentialIntegrals),
  "incomplete gamma function": higher(byIncompleteGamma),
  "hypergeometric series": higher(byHypergeometricSeries),
  "series of exponentials": higher(byExponentialSeries),
  "integral term by term, after splitting": higher(bySplitting),
};

/** A trigonometric substitution would make a quartic of such a divisor. */
function hasQuadraticDivisor(f: Expr, x: Sym): boolean {
  return factorsOf(f).map(asPower).some(([base, exponent]) =>
    (integerOf(exponent) ?? 0) < 0 && base.kind === "add" && isRationalIn(base, x) &&
    degreesOf(base, x)[0] > 1
  );
}

/** Partial fractions or exponentials in place of waves leave terms that are each of a known kind. */
function bySplitting(context: Context, f: Expr, x: Sym): Expr | undefined {
  const rational = product(factorsOf(f).filter((factor) => isRationalIn(factor, x)));
  const wave = factorsOf(f).find((factor) =>
    isCall(asPower(factor)[0], "sin", "cos", "sinh", "cosh") &&
    (integerOf(asPower(factor)[1]) ?? 0) > 0
  );
  const [whole, terms] = wave
    ? [wave, termsOf(expand(wavesAsExponentials(wave, x)))]
    : [rational, partialFractionTerms(rational, x).flatMap(termsOf)];
  const split = sum(terms.map((term) => mul(term, div(f, whole))));
  if (split.kind !== "add") return undefined;
  context.step`Rewrite ${f} as ${split}`;
  return termByTerm(context, split, x);
}

function termByTerm(context: Context, f: Expr, x: Sym): Expr | undefined {
  const terms = isRationalIn(f, x, true) && degreesOf(f, x)[0] < LEAST_KEPT_DEGREE ? expand(f) : f;
  if (terms.kind !== "add") return undefined;
  context.step`Integrate ${terms} term by term`;
  const parts = allOf(orderedTerms(terms), (term) => {
    const part = integrate(context, term, x);
    return part && [part];
  });
  return parts && sum(parts);
}

function byRewriting(context: Context, f: Expr, x: Sym): Expr | undefined {
  const forms = [
    () => expand(f),
    () => withLogarithmsOpened(f),
    () => hyperbolicAsExponential(f),
    () => withRadicandsFactored(f),
    () => rationalized(f),
    () => withHalfAngleRoots(context, f),
    () =>
      context.integrals.open.size > DEEPEST_SIMPLIFYING ? f : context.quietly(() => simplify(f)),
  ];
  for (const form of forms) {
    const result = context.tentatively(() => {
      const changed = form();
      if (same(changed, f)) return undefined;
      context.step`Rewrite ${f} as ${changed}`;
      return integrate(context, changed, x);
    });
    if (result) return result;
  }
}

/** The methods know 1/cos and 1/sin, not their other names. */
function normalized(f: Expr): Expr {
  return rewrite(f, (part) => {
    const [, name, suffix] = /^(sec|csc)(h?)$/.exec(nameOf(part)) ?? [];
    if (name) return pow(call((name === "sec" ? "cos" : "sin") + suffix, part.args[0]), -1);
    return isCall(part, "Min", "Max") ? inSimplerFunctions(part) : undefined;
  });
}

/** Cases, the table and the sum rule come first in every order. */
const LEADING_METHODS = 3;

/** The methods with those named moved up. */
function inOrder(first: readonly string[]): Record<string, Method> {
  if (first.length === 0) return METHODS;
  const names = [...Object.keys(METHODS).slice(0, LEADING_METHODS), ...first];
  return { ...Object.fromEntries(names.map((name) => [name, METHODS[name]])), ...METHODS };
}

/** For the methods themselves, on the smaller integrals that they lead to. */
export function integrate(context: Context, f: Expr, x: Sym): Expr | undefined {
  if (!contains(f, x)) return mul(f, x);
  const [free, bound] = partition(factorsOf(normalized(f)), x).map(product);
  const key = bound.key.replaceAll(new RegExp(`(?<= |^)${x.name}'?(?=[ }]|$)`, "g"), "@");
  const { open, failed } = context.integrals;
  if (open.has(key) || failed.has(key) || open.size >= MOST_DEPTH) return undefined;
  open.add(key);
  try {
    const result = context.firstAnswer(inOrder(context.integrals.first), bound, x);
    if (!result) return void failed.add(key);
    const scaled = sum(termsOf(result).map((term) => mul(free, term)));
    context.step`The integral of ${f} is ${scaled}`;
    return scaled;
  } finally {
    open.delete(key);
  }
}
