/** Antiderivatives. Each method is a proposer; a new one is one more line in `METHODS`. */
import { allOf } from "../all_of.ts";
import { call, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { inSimplerFunctions, partition, rewrite } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { factorsOf, isCall, nameOf, same, termsOf } from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { degreesOf, isRationalIn } from "../polynomial/forms.ts";
import { orderedTerms } from "../print/order.ts";
import { CIRCULAR, HYPERBOLIC, hyperbolicAsExponential } from "../simplify/angles.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { rationalized, withRadicandsFactored } from "../simplify/radicals.ts";
import { simplify } from "../simplify/simplify.ts";
import { byCyclicParts } from "./cyclic_parts.ts";
import { byDilogarithm } from "./dilogarithm.ts";
import { byInverseSubstitution, byShift } from "./inverse_substitution.ts";
import { byParts } from "./parts.ts";
import { polished } from "./polish.ts";
import { byTrigonometricSubstitution } from "./quadratic_root.ts";
import { byRadicals, byRadicalsOfWaves } from "./radicals/mod.ts";
import { byPartialFractions } from "./rational.ts";
import { bySigns } from "./signs.ts";
import { bySpecialFunctions } from "./special.ts";
import { bySubstitution } from "./substitution.ts";
import { fromTable } from "./table.ts";
import { byIdentities, withHalfAngleRoots } from "./trigonometric.ts";
import { byUndeterminedCoefficients } from "./undetermined.ts";

const MOST_DEPTH = 9;

/** In the order tried: quick and tidy methods first. */
const METHODS: Record<string, (context: Context, f: Expr, x: Sym) => Expr | undefined> = {
  "table of integrals": fromTable,
  "integral term by term": termByTerm,
  "integral of an absolute value": bySigns,
  "substitution": bySubstitution,
  "shift of the variable": byShift,
  "partial fractions": byPartialFractions,
  "cyclic parts": byCyclicParts,
  "trigonometric integral": (context, f, x) =>
    byIdentities(context, f, x, CIRCULAR) ?? byIdentities(context, f, x, HYPERBOLIC),
  "special function": bySpecialFunctions,
  "trigonometric substitution": byTrigonometricSubstitution,
  "algebraic integral": byRadicals,
  "roots of trigonometric functions": byRadicalsOfWaves,
  "integration by parts": byParts,
  "inverse substitution": byInverseSubstitution,
  "integral after rewriting": byRewriting,
  "undetermined coefficients": byUndeterminedCoefficients,
  "dilogarithm": byDilogarithm,
};

function termByTerm(context: Context, f: Expr, x: Sym): Expr | undefined {
  const terms = isRationalIn(f, x, true) && degreesOf(f, x)[0] < 8 ? expand(f) : f;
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
    () => context.integrals.open.size > 2 ? f : context.quietly(() => simplify(f)),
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

/** For the methods themselves, on the smaller integrals that they lead to. */
export function integrate(context: Context, f: Expr, x: Sym): Expr | undefined {
  if (!contains(f, x)) return mul(f, x);
  const [free, bound] = partition(factorsOf(normalized(f)), x).map(product);
  const key = bound.key.replaceAll(new RegExp(`(?<= |^)${x.name}'?(?=[ }]|$)`, "g"), "@");
  const { open, failed } = context.integrals;
  if (open.has(key) || failed.has(key) || open.size >= MOST_DEPTH) return undefined;
  open.add(key);
  try {
    const result = context.firstAnswer(METHODS, bound, x);
    if (!result) return void failed.add(key);
    const scaled = sum(termsOf(result).map((term) => mul(free, term)));
    context.step`The integral of ${f} is ${scaled}`;
    return scaled;
  } finally {
    open.delete(key);
  }
}

export function antiderivative(context: Context, f: Expr, x: Sym): Expr | undefined {
  context.integrals = { open: new Set(), failed: new Set() };
  const result = context.tentatively(() => integrate(context, f, x), 3_000_000);
  return result && polished(context, result, f, x);
}
