/** One solution of a linear equation with a forcing term. */
import { attempt } from "../../numerics/budget.ts";
import { add, div, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expandOutside } from "../canonical/expand.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { factorsOf, infinitySign, integerOf, isZero, termsOf } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import {
  binder,
  type Expr,
  I,
  num,
  ONE,
  relation,
  type Sym,
  sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { freshSymbol, some } from "../expression/walk.ts";
import {
  gatheredIn,
  neatCoefficient,
  numberedSymbols,
  solveLinear,
} from "../transforms/coefficients.ts";
import {
  bodyOf,
  type ExponentialTerm,
  exponentialTerms,
  isQuasiPolynomial,
  shapeOf,
} from "../transforms/exponential_terms.ts";
import { type Mode, rootOf } from "../transforms/modes.ts";
import { integralNear, type Near, shortened, slopeOf } from "./equation.ts";

/** Σ coefficients[k]·y⁽ᵏ⁾ = forcing. */
export interface Linear {
  x: Sym;
  y: Sym;
  coefficients: Expr[];
  /** Where the first condition stands, if there is one. */
  start?: Expr;
}

/** The solutions with no forcing, and a way to one with. */
export interface Basis {
  functions: Expr[];
  /** Tried on each group of like terms before variation of parameters. */
  particular?(forcing: Expr): Expr | undefined;
  /** What must not be zero if the functions are to be independent. */
  separations?: Expr[];
  /** Set when a solution stays one if it is moved along x. */
  isShiftable?: boolean;
}

const MOST_TRIAL_DEGREE = 30;

export function nearOf({ x, start }: Linear): Near {
  return new Map(start && !infinitySign(start) ? [[x.name, start]] : []);
}

/** An antiderivative, or failing one the integral itself, from the start or from a harmless place. */
export function integralOrHeld(context: Context, f: Expr, linear: Linear): Expr {
  const { x, start } = linear;
  const found = integralNear(context, f, x, nearOf(linear));
  if (found) return found;
  const from = [...start && !infinitySign(start) ? [start] : [], ZERO, ONE, TWO]
    .find((place) => attempt(() => substitute(f, x, place))) ?? ONE;
  const t = freshSymbol(["t", "s", "u"], [f, x]);
  const [free, bound] = partition(factorsOf(f), x).map(product);
  return mul(free, binder("Integral", t, [substitute(bound, x, t), from, x]));
}

/** The weights with which `images` add up to `terms`. All are sums of quasi-polynomial terms. */
export function matchedWeights(
  images: Expr[],
  terms: ExponentialTerm[],
  x: Sym,
  weights: Sym[],
): Expr[] | undefined {
  const all = [
    ...images.flatMap((image, i) =>
      exponentialTerms(image, x).map((term) => ({
        ...term,
        coefficient: mul(weights[i], term.coefficient),
      }))
    ),
    ...terms.map((term) => ({ ...term, coefficient: neg(term.coefficient) })),
  ];
  const equations = [...Map.groupBy(all, shapeOf).values()].map((like) =>
    sum(like.map(({ coefficient }) => coefficient))
  );
  const solved = solveLinear(equations, weights);
  return solved?.free.length === 0 ? solved.values.map(neatCoefficient) : undefined;
}

/**
 * Undetermined coefficients, for terms that share a rate and a frequency. `shape` gives a trial
 * term from its power and wave, `resonance` says how often their root is a characteristic one.
 */
export function byTrial(
  context: Context,
  terms: ExponentialTerm[],
  x: Sym,
  own: { resonance: number; shape(term: ExponentialTerm): Expr; image(trial: Expr): Expr },
): Expr | undefined {
  const degree = Math.max(...terms.map(({ power }) => integerOf(power) ?? 0));
  if (degree > MOST_TRIAL_DEGREE) return undefined;
  const waves = isZero(terms[0].frequency) ? ["cos"] as const : ["cos", "sin"] as const;
  const shapes = Array.from(
    { length: degree + 1 },
    (_, k) => waves.map((wave) => own.shape({ ...terms[0], wave, power: num(k + own.resonance) })),
  ).flat();
  const forcing = sum(terms.map((term) => mul(term.coefficient, own.shape(term))));
  const images = shapes.map(own.image);
  const weights = numberedSymbols("A", shapes.length, forcing, ...images);
  if (own.resonance > 0) {
    context
      .step`The usual trial for ${forcing} solves the homogeneous equation, so multiply it by ${
      pow(x, own.resonance)
    }`;
  }
  context.step`For ${forcing}, try ${sum(shapes.map((shape, i) => mul(weights[i], shape)))}`;
  const values = matchedWeights(images, terms, x, weights);
  if (!values) return undefined;
  context.step`Put it in and match coefficients: ${
    weights.map((weight, i) => relation("=", weight, values[i]))
  }`;
  return sum(shapes.map((shape, i) => mul(values[i], shape)));
}

/** The quasi-polynomial terms of `forcing` by rate and frequency, and the sum of the others. */
export function trialGroups(forcing: Expr, x: Sym): [groups: ExponentialTerm[][], rest: Expr] {
  const groups = new Map<string, ExponentialTerm[]>();
  const [plain, rest]: Expr[][] = [[], []];
  for (const term of termsOf(expandOutside(forcing))) {
    (exponentialTerms(term, x).every(isQuasiPolynomial) ? plain : rest).push(term);
  }
  for (const term of exponentialTerms(sum(plain), x)) {
    const key = term.base.key + term.frequency.key;
    groups.set(key, [...groups.get(key) ?? [], term]);
  }
  return [[...groups.values()], sum(rest)];
}

export function imageOf({ x, coefficients }: Pick<Linear, "x" | "coefficients">, y: Expr): Expr {
  let derived = y;
  return sum(coefficients.map((own, k) => mul(own, derived = k ? slopeOf(derived, x) : y)));
}

/** For constant coefficients. Undefined unless the forcing is a quasi-polynomial. */
export function byUndeterminedWeights(
  context: Context,
  linear: Pick<Linear, "x" | "coefficients">,
  modes: readonly Mode[],
  forcing: Expr,
): Expr | undefined {
  const { x } = linear;
  const [groups, rest] = trialGroups(forcing, x);
  if (!isZero(rest)) return undefined;
  const parts = groups.map((terms) => {
    const { rate, frequency } = terms[0];
    const roots = [add, sub].map((join) => join(rate, mul(I, frequency)));
    const matches = modes.filter((mode) => roots.some((root) => vanishes(sub(rootOf(mode), root))));
    return byTrial(context, terms, x, {
      resonance: Math.max(0, ...matches.map(({ times }) => times)),
      shape: (term) => bodyOf(term, x),
      image: (trial) => imageOf(linear, trial),
    });
  });
  return parts.every((part) => !!part) ? sum(parts) : undefined;
}

function byVariation(
  context: Context,
  linear: Linear,
  functions: Expr[],
  forcing: Expr,
): Expr | undefined {
  const { x, coefficients } = linear;
  const order = functions.length;
  const slopes = numberedSymbols("u", order, forcing, ...functions).map(({ name }) =>
    sym(`${name}′`)
  );
  const equations = functions.map((_, k) =>
    sub(
      sum(functions.map((f, i) => mul(slopes[i], slopeOf(f, x, k)))),
      k === order - 1 ? ONE : ZERO,
    )
  );
  const solved = solveLinear(equations, slopes);
  if (!solved || solved.free.length > 0) return undefined;
  const rates = solved.values.map((own) =>
    shortened(mul(shortened(own), div(forcing, coefficients[order])))
  );
  const weights = rates.map((rate) => integralOrHeld(context, rate, linear));
  context.step`Vary the parameters: let the weights of ${functions} have the derivatives ${rates}`;
  context.step`Integrate them: ${weights}`;
  const whole = sum(functions.map((f, i) => mul(weights[i], f)));
  return some(whole, ({ kind }) => kind === "binder")
    ? whole
    : shortest(gatheredIn(whole, x), gatheredIn(shortened(whole), x));
}

/** A solution for a forcing with no steps in it. Terms that solve the homogeneous equation are left out. */
export function particularOf(
  context: Context,
  linear: Linear,
  basis: Basis,
  forcing: Expr,
): Expr | undefined {
  if (isZero(forcing)) return ZERO;
  const { x } = linear;
  const quick = (part: Expr): Expr | undefined =>
    context.tentatively(() => basis.particular?.(part));
  const whole = quick(forcing);
  const terms = whole ? [] : termsOf(expandOutside(forcing));
  const easy = terms.map((term) => terms.length > 1 ? quick(term) : undefined);
  const rest = easy.some(Boolean) ? sum(terms.filter((_, i) => !easy[i])) : forcing;
  const hard = whole ?? byVariation(context, linear, basis.functions, rest);
  if (!hard) return undefined;
  const bound = (e: Expr): string => product(partition(factorsOf(e), x)[1]).key;
  const idle = new Set(basis.functions.map(bound));
  return sum(
    termsOf(add(hard, ...easy.filter((own) => !!own))).filter((term) => !idle.has(bound(term))),
  );
}
