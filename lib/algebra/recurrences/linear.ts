/** Linear recurrences: constant coefficients of any order and in systems, and any of the first order. */
import { attempt } from "../../numerics/budget.ts";
import {
  add,
  call,
  div,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { canonical, substitute, unmark } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  hasNumericRoot,
  integerOf,
  isOne,
  isRadical,
  isZero,
  rationalOf,
  same,
} from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import {
  type Expr,
  HALF,
  I,
  list,
  matrix,
  MINUS_ONE,
  nested,
  num,
  ONE,
  PI,
  type Sym,
  sym,
  ZERO,
} from "../expression/tree.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import { freshSymbol, isConstant, mentions, some, substituteVerbatim } from "../expression/walk.ts";
import { shortened } from "../odes/equation.ts";
import { characteristicModes } from "../odes/linear.ts";
import { byTrial, trialGroups } from "../odes/particular.ts";
import { nullVectorsOf, resolventOf, solutionFrom, type Square } from "../odes/square.ts";
import { asLinear, cancel, coefficientsOf, factored, polynomialFrom } from "../polynomial/forms.ts";
import { asOneNumber, neatCoefficient } from "../transforms/coefficients.ts";
import { exponentialTerms } from "../transforms/exponential_terms.ts";
import { factorsIn, type Mode, modesOfFactor, rootOf, separationsOf } from "../transforms/modes.ts";

/** Σ coefficients[k]·a(n + k) = forcing, for n from `first` on. */
export interface LinearRecurrence {
  n: Sym;
  coefficients: Expr[];
  forcing: Expr;
  first: number;
}

/** Each list has an entry for each unknown. */
export interface SequenceFamily {
  basis: Expr[][];
  particular: Expr[];
  separations: Expr[];
}

function shiftedImage(n: Sym, coefficients: readonly Expr[], term: Expr): Expr {
  return sum(coefficients.map((own, k) => mul(own, substitute(term, n, add(n, num(k))))));
}

/** Whether the angle of a root is a simple fraction of π. */
function isSimpleTurn(rate: Expr, frequency: Expr): boolean {
  return !hasNumericRoot(list([rate, frequency])) &&
    !!rationalOf(div(call("atan2", frequency, rate), PI));
}

function sequencesOfMode({ rate, frequency, times }: Mode, n: Sym): Expr[] {
  const isUnwieldy = some(
    list([rate, frequency]),
    (part) => hasNumericRoot(part) || (isRadical(part) && !same(part.args[1], HALF)),
  ) &&
    isConstant(list([rate, frequency])) && !isZero(frequency) && !isSimpleTurn(rate, frequency);
  const [size, angle] = [
    sqrt(expand(add(pow(rate, 2), pow(frequency, 2)))),
    call("atan2", frequency, rate),
  ]
    .map((e) => isUnwieldy ? asOneNumber(e) : e);
  const shapes = isZero(frequency)
    ? [pow(rate, n)]
    : ["cos", "sin"].map((name) => mul(pow(size, n), call(name, mul(angle, n))));
  return Array.from({ length: times }, (_, k) => shapes.map((shape) => mul(pow(n, k), shape)))
    .flat();
}

function particularByTrial(
  context: Context,
  { n, coefficients, forcing }: Omit<LinearRecurrence, "first">,
  modes: Mode[],
): Expr | undefined {
  const [groups, rest] = trialGroups(forcing, n);
  if (!isZero(rest)) return undefined;
  const parts = groups.map((terms) => {
    const { base, frequency } = terms[0];
    // At whole numbers cos(πn) is (−1)^n, and sin(πn) is zero.
    if (!isZero(frequency) && vanishes(call("sin", frequency))) {
      const turned = terms.filter(({ wave }) => wave === "cos")
        .map(({ coefficient, power }) =>
          mul(coefficient, pow(n, power), pow(mul(base, call("cos", frequency)), n))
        );
      return particularByTrial(context, { n, coefficients, forcing: sum(turned) }, modes);
    }
    const roots = [add, sub].map((join) =>
      mul(base, join(call("cos", frequency), mul(I, call("sin", frequency))))
    );
    const matches = modes.filter((mode) => roots.some((root) => vanishes(sub(rootOf(mode), root))));
    return byTrial(context, terms, n, {
      resonance: Math.max(0, ...matches.map(({ times }) => times)),
      shape: ({ power, wave }) => mul(pow(n, power), pow(base, n), call(wave, mul(frequency, n))),
      image: (trial) => shiftedImage(n, coefficients, trial),
    });
  });
  return parts.every((part) => !!part) ? sum(parts) : undefined;
}

function byCharacteristicRoots(
  context: Context,
  recurrence: LinearRecurrence,
): SequenceFamily | undefined {
  const { n } = recurrence;
  const top = recurrence.coefficients[recurrence.coefficients.length - 1];
  const scale = mentions(top, n) || looksNegative(top) ? top : ONE;
  const coefficients = recurrence.coefficients.map((own) => cancel(div(own, scale)));
  if (coefficients.some((own) => mentions(own, n))) return undefined;
  const r = freshSymbol(["r", "lambda"], [n, recurrence.forcing, ...coefficients]);
  const modes = characteristicModes(context, "characteristic", polynomialFrom(coefficients, r), r);
  const particular = particularByTrial(context, {
    n,
    coefficients,
    forcing: div(recurrence.forcing, scale),
  }, modes);
  const basis = modes.flatMap((mode) => sequencesOfMode(mode, n)).map((own) => [own]);
  return particular && { basis, particular: [particular], separations: separationsOf(modes) };
}

/** A checked sum or product of `term` for the index from `first` up to n − 1. */
function accumulated(
  context: Context,
  operation: "Sum" | "Product",
  term: Expr,
  n: Sym,
  first: number,
): Expr {
  const k = freshSymbol(["k", "j"], [term, n]);
  const whole = sym(n.name, false, {
    low: first,
    high: Infinity,
    includesLow: false,
    includesHigh: false,
    isInteger: true,
  });
  const range = list<"typed">([k, num(first), verbatim.sub(whole, ONE)], "tuple");
  const value = context.quietly(() =>
    context.resolve(nested(operation, [asGiven(unmark(substitute(term, n, k))), range]))
  );
  return canonical(substituteVerbatim(value, new Map([[n.name, n]])));
}

/** The product of `ratio` from `first` up to n − 1, but for a constant factor. */
function productOf(context: Context, ratio: Expr, n: Sym, first: number): Expr {
  return product(
    factorsOf(factored(ratio)).map((factor) => {
      const [base, exponent] = asPower(factor);
      if (!mentions(factor, n)) return pow(factor, n);
      const [slope, offset] = asLinear(base, n) ?? [];
      if (!slope || !offset || mentions(exponent, n)) {
        return accumulated(context, "Product", factor, n, first);
      }
      const shift = div(offset, slope);
      const rising = integerOf(shift) === undefined
        ? call("gamma", add(n, shift))
        : call("factorial", add(n, shift, MINUS_ONE));
      return mul(pow(pow(slope, exponent), n), pow(rising, exponent));
    }),
  );
}

function bySummingFactor(
  context: Context,
  { n, coefficients: [low, high, higher], forcing, first }: LinearRecurrence,
): SequenceFamily | undefined {
  if (higher) return undefined;
  const ratio = cancel(div(neg(low), high));
  const growth = shortened(productOf(context, ratio, n, first));
  // A ratio that passes through zero ends the sequence, which no quotient of factorials shows.
  if (!attempt(() => substitute(growth, n, num(first)))) return undefined;
  context
    .step`With no forcing each term is ${ratio} times the one before, and these factors multiply to ${growth}`;
  if (isZero(forcing)) return { basis: [[growth]], particular: [ZERO], separations: [] };
  const change = shortened(div(forcing, mul(high, substitute(growth, n, add(n, ONE)))));
  const total = accumulated(context, "Sum", change, n, first);
  context
    .step`Divided by that, the sequence grows by ${change} at each step, which adds up to ${total}`;
  return { basis: [[growth]], particular: [mul(growth, total)], separations: [] };
}

export const RECURRENCE_METHODS: Record<
  string,
  (context: Context, recurrence: LinearRecurrence) => SequenceFamily | undefined
> = {
  "characteristic roots": byCharacteristicRoots,
  "summing factor": bySummingFactor,
};

/** The solutions of state(n + 1) = A·state(n) + forcing, for a constant A that has an inverse. */
export function familyOfSystem(
  context: Context,
  A: Square,
  forcing: Expr[],
  n: Sym,
): SequenceFamily | undefined {
  const { characteristic, adjugate } = resolventOf(A);
  if (vanishes(characteristic[0]) || A.flat().some((entry) => mentions(entry, n))) return undefined;
  const r = freshSymbol(["r", "lambda"], [n, ...A.flat()]);
  context.step`Each step multiplies by the matrix ${matrix(A)}`;
  const polynomial = polynomialFrom(characteristic, r);
  const modes = characteristicModes(context, "characteristic", polynomial, r);
  const basis = factorsIn(polynomial, r).flatMap(([factor, times]) => {
    const p =
      coefficientsOf(pow(div(polynomialFrom(factor, r), factor[factor.length - 1]), times), r)?.map(
        cancel,
      ) ?? [];
    const sequences = modesOfFactor(context, factor, r, times).flatMap((mode) =>
      sequencesOfMode(mode, n)
    );
    const kernel = nullVectorsOf(A, p);
    const from = (v: Expr[], phi: Expr): Expr[] =>
      solutionFrom(A, p, v, (own) => shiftedImage(n, own, phi)).map((entry) =>
        gatheredTerms(entry, n)
      );
    return times > 1
      ? kernel.map((v) => from(v, sequences[sequences.length - 1]))
      : sequences.map((phi) => from(kernel[0], phi));
  });
  const driven = forcing.map((g) =>
    context.quietly(() =>
      particularByTrial(context, { n, coefficients: characteristic, forcing: g }, modes)
    )
  );
  if (!driven.every((own) => !!own)) return undefined;
  const particular = A.map((_, i) =>
    sum(driven.map((w, j) => shiftedImage(n, adjugate.map((B) => B[i][j]), w)))
  );
  return { basis, particular, separations: separationsOf(modes) };
}

/** A sequence with one tidy coefficient for each shape of term. Powers of sums are left as they are. */
export function gatheredTerms(e: Expr, n: Sym): Expr {
  const terms = exponentialTerms(e, n);
  const own = sum(
    terms.map(({ coefficient, power, base, wave, frequency, other }) =>
      mul(
        neatCoefficient(coefficient),
        pow(n, power),
        pow(base, n),
        call(wave, mul(frequency, n)),
        other,
      )
    ),
  );
  return terms.every(({ other }) => isOne(other)) ? own : shortest(own, shortened(e));
}
