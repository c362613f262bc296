/** Closed forms of sums and products with a symbol in a bound. */
import { attempt } from "../../numerics/budget.ts";
import { allDefined, allOf } from "../all_of.ts";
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
import { partition, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  isRadical,
  isZero,
  rationalOf,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  I,
  MINUS_ONE,
  num,
  ONE,
  PI,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, isConstant, mentions, some, symbolsOf } from "../expression/walk.ts";
import { asLinear, cancel, factored, isRationalIn } from "../polynomial/forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { gosperSum, zeilbergerRatio } from "./gosper.ts";
import { byKnownSeries } from "./known_series.ts";
import { hurwitzSum, polesOf, poleTerm } from "./poles.ts";
import { telescopedSum, type Weighted, withShiftsRemoved } from "./telescoping.ts";
import {
  likeTerms,
  rationalAndRest,
  termAt,
  termRatio,
  wholeZeros,
  withSingleWaves,
} from "./terms.ts";
import { asRealPart, plainWaveSum } from "./waves.ts";

export interface Range {
  k: Sym;
  from: Expr;
  to: Expr;
}

/** T(to + 1) − T(from). An end at which T has no value is reached from its neighbour. */
function between(f: Expr, antidifference: Expr, { k, from, to }: Range): Expr {
  const at = (index: Expr): Expr => termAt(antidifference, k, index);
  const upper = attempt(() => at(add(to, ONE))) ?? add(at(to), termAt(f, k, to));
  const lower = attempt(() => at(from)) ?? sub(at(add(from, ONE)), termAt(f, k, from));
  return sub(upper, lower);
}

export function tellTelescoping(context: Context, f: Expr, antidifference: Expr, k: Sym): void {
  context
    .step`The term ${f} is T(${k} + 1) - T(${k}) for T(${k}) = ${antidifference}, so the sum telescopes to T past the last index less T at the first`;
}

type FiniteMethod = (context: Context, f: Expr, range: Range) => Expr | undefined;

function telescoping(find: (f: Expr, k: Sym) => Expr | undefined): FiniteMethod {
  return (context, f, range) => {
    const antidifference = find(f, range.k);
    if (!antidifference) return undefined;
    tellTelescoping(context, f, antidifference, range.k);
    return between(f, antidifference, range);
  };
}

function byGeometricFormula(context: Context, f: Expr, { k, from, to }: Range): Expr | undefined {
  const step = termRatio(f, k);
  if (!step || contains(step, k)) return undefined;
  const [first, count] = [termAt(f, k, from), expand(add(sub(to, from), ONE))];
  if (isOne(step)) {
    context.step`There are ${count} terms, each equal to ${first}`;
    return mul(count, first);
  }
  context
    .step`The sum is geometric, with first term a = ${first}, ratio r = ${step} and N = ${count} terms, so it is a*(r^N - 1)/(r - 1)`;
  return div(sub(termAt(f, k, add(to, ONE)), first), sub(step, ONE));
}

function byHarmonicNumbers(context: Context, f: Expr, range: Range): Expr | undefined {
  const { k, from, to } = range;
  const harmonic = (n: Expr, order: Expr): Expr => {
    const [m, start] = [integerOf(order), rationalOf(expand(n))];
    if (m && start && !start.isInteger) return sub(hurwitzSum(m, ONE), hurwitzSum(m, add(n, ONE)));
    return isOne(order) ? call("harmonic", expand(n)) : call("harmonic", expand(n), order);
  };
  const across = (shift: Expr, order: Expr): Expr => {
    // A pole past the upper end is reached by counting down from it.
    const isBehind = !symbolsOf(to).some((n) =>
      looksNegative(asLinear(expand(shift), n)?.[0] ?? ONE)
    );
    if (isBehind) {
      return sub(harmonic(add(to, shift), order), harmonic(add(from, shift, MINUS_ONE), order));
    }
    return mul(
      pow(MINUS_ONE, order),
      sub(harmonic(neg(add(from, shift)), order), harmonic(neg(add(to, shift, ONE)), order)),
    );
  };
  const [free, bound] = partition(factorsOf(f), k).map(product);
  const [base, exponent] = asPower(bound);
  if (same(base, k) && !contains(exponent, k) && integerOf(exponent) === undefined) {
    context.step`harmonic(n, m) is by definition the sum of 1/k^m from 1 to n`;
    return mul(free, across(ZERO, neg(exponent)));
  }
  const poles = isRationalIn(f, k) ? polesOf(context, f, k) : undefined;
  if (
    !poles?.length ||
    poles.some(({ shift }) =>
      !isRationalIn(shift, k) || some(shift, isRadical) || contains(shift, I)
    )
  ) return undefined;
  const fractions = sum(poles.map((pole) => poleTerm(pole, k)));
  const polynomial = cancel(sub(f, fractions));
  context.step`In partial fractions the term is ${
    add(polynomial, fractions)
  }; each fraction gives harmonic numbers, where harmonic(n, m) is the sum of 1/k^m from 1 to n`;
  const whole = finiteSum(context, polynomial, range);
  return whole &&
    add(whole, ...poles.map(({ weight, shift, order }) => mul(weight, across(shift, num(order)))));
}

function fibonacciSum(f: Expr, k: Sym): Expr | undefined {
  const [free, bound] = partition(factorsOf(f), k).map(product);
  const [base, exponent] = asPower(bound);
  const step = isCall(base, "fibonacci")
    ? integerOf(asLinear(base.args[0], k)?.[0] ?? HALF)
    : undefined;
  const moved = (by: number): Expr => call("fibonacci", add(base.args[0], num(by)));
  if (step === 1 && same(exponent, TWO)) return mul(free, base, moved(-1));
  return isOne(exponent) && (step === 1 || step === 2)
    ? mul(free, moved(step === 1 ? 1 : -1))
    : undefined;
}

/** A recurrence is started at the first n, up to this, from which its ratio is never 0 or infinite. */
const MOST_START = 8;

function byRecurrence(context: Context, f: Expr, { k, from, to }: Range): Expr | undefined {
  const [n, other] = symbolsOf(from, to);
  const step = n && !other && mentions(f, n) ? zeilbergerRatio(f, k, n) : undefined;
  if (!step) return undefined;
  const start = Math.max(
    0,
    ...[step, pow(step, -1)].flatMap((e) => wholeZeros(e, n)).map((zero) => Number(zero) + 1),
  );
  const totalAt = (value: number): Expr | undefined => {
    const [low, high] = [from, to].map((end) => integerOf(substitute(end, n, num(value))));
    if (low === undefined || high === undefined || high - low > 10 * MOST_START) return undefined;
    const row = substitute(f, n, num(value));
    return simplify(
      sum(Array.from({ length: high - low + 1 }, (_, i) => substitute(row, k, num(low + i)))),
    );
  };
  const [first, second] = start > MOST_START ? [] : [start, start + 1].map(totalAt);
  // Terms outside the range that are not zero would add to the recurrence.
  if (
    !first || isZero(first) || !second ||
    !vanishes(sub(second, mul(first, substitute(step, n, num(start)))))
  ) {
    return undefined;
  }
  context
    .step`By Zeilberger's method the sum S obeys S(${n} + 1) = ${step} times S(${n}), and S(${start}) = ${first}`;
  const growth = finiteProduct(context, substitute(step, n, k), {
    k,
    from: num(start),
    to: sub(n, ONE),
  });
  return growth && mul(first, growth);
}

/** A sum that runs to the end of a row of Pascal's triangle is the series, whose later terms are zero. */
function byBinomialTheorem(context: Context, f: Expr, { k, from, to }: Range): Expr | undefined {
  const first = integerOf(from);
  const isWholeRow = first !== undefined && isZero(termAt(f, k, add(to, ONE)));
  return isWholeRow ? byKnownSeries(context, f, k, first) : undefined;
}

function byLogarithms(context: Context, f: Expr, range: Range): Expr | undefined {
  const [free, bound] = partition(factorsOf(f), range.k).map(product);
  if (!isCall(bound, "log")) return undefined;
  context.step`A sum of logarithms is the logarithm of a product`;
  const inner = finiteProduct(context, bound.args[0], range);
  return inner && mul(free, call("log", inner));
}

const METHODS: Record<string, FiniteMethod> = {
  "geometric sum": byGeometricFormula,
  "Gosper's algorithm": telescoping(gosperSum),
  "sum of a wave": telescoping(plainWaveSum),
  "Fibonacci identities": telescoping(fibonacciSum),
  "harmonic numbers": byHarmonicNumbers,
  "Zeilberger's algorithm": byRecurrence,
  "binomial theorem": byBinomialTheorem,
  "logarithm of a product": byLogarithms,
  "complex exponentials": (context, f, range) =>
    asRealPart(context, f, range.k, (term) => finiteSum(context, term, range)),
};

export function finiteSum(context: Context, f: Expr, range: Range): Expr | undefined {
  if (isZero(f)) return ZERO;
  const whole = isRationalIn(f, range.k)
    ? undefined
    : context.tentatively(() => telescoping(telescopedSum)(context, f, range));
  if (whole) return whole;
  const terms = likeTerms(withSingleWaves(f, range.k), range.k);
  if (terms.length > 1) context.step`Sum each of these on its own: ${terms}`;
  const totals = allOf(terms, (term) => {
    const total = context.firstAnswer(METHODS, term, range);
    return total && [total];
  });
  return totals && sum(totals);
}

/** Γ(u), in factorials where 2u is whole. */
export function gammaOf(u: Expr): Expr {
  const argument = expand(u);
  const isWhole = (e: Expr): boolean =>
    termsOf(e).every((term) => splitCoefficient(term)[0].isInteger);
  if (isWhole(argument)) return call("factorial", sub(argument, ONE));
  const m = sub(argument, HALF);
  if (isConstant(m) || !isWhole(m)) return call("gamma", argument);
  return div(
    mul(sqrt(PI), call("factorial", expand(mul(TWO, m)))),
    mul(pow(num(4), m), call("factorial", m)),
  );
}

function linearProduct(base: Expr, { k, from, to }: Range, count: Expr): Expr | undefined {
  const [slope, offset] = asLinear(expand(base), k) ?? [];
  if (!slope || !offset) return undefined;
  const shift = div(offset, slope);
  const isFalling = looksNegative(slope) ||
    symbolsOf(to).some((n) => looksNegative(asLinear(expand(shift), n)?.[0] ?? ONE));
  const [last, first] = isFalling
    ? [neg(add(from, shift)), neg(add(to, shift))]
    : [add(to, shift), add(from, shift)];
  return mul(
    pow(isFalling ? neg(slope) : slope, count),
    div(gammaOf(add(last, ONE)), gammaOf(first)),
  );
}

export function finiteProduct(context: Context, f: Expr, range: Range): Expr | undefined {
  const { k, from, to } = range;
  const count = expand(add(sub(to, from), ONE));
  const [rational, rest] = rationalAndRest(f, k);
  const split = mul(factored(cancel(rational)), rest);
  if (!same(split, f)) context.step`Factor the term: ${split}`;
  const [free, bound] = partition(factorsOf(split), k);
  const powers = bound.map(asPower);
  const exponentials = allDefined(
    powers.filter(([, exponent]) => contains(exponent, k)).map(([base, exponent]) => {
      context.step`In a product of powers of ${base} the exponents add`;
      const total = contains(base, k) ? undefined : finiteSum(context, exponent, range);
      return total && pow(base, factored(cancel(total)));
    }),
  );
  const fixed = powers.filter(([, exponent]) => !contains(exponent, k)).map((
    [base, exponent],
  ): Weighted => [exponent, base]);
  const { left, passed } = withShiftsRemoved(fixed, k);
  const carried = product(passed.map(([exponent, base]) => pow(base, exponent)));
  if (passed.length > 0) {
    context
      .step`Factors cancel against those of neighbouring terms, which leaves ${carried} past the last index over the same at the first`;
  }
  const linear = allDefined(left.map(([exponent, base]) => {
    const own = linearProduct(base, range, count);
    if (own) context.step`The factors ${base} multiply to ${own}`;
    return own && pow(own, exponent);
  }));
  if (!exponentials || !linear) return undefined;
  const ends = div(termAt(carried, k, add(to, ONE)), termAt(carried, k, from));
  return mul(...free.map((factor) => pow(factor, count)), ...exponentials, ...linear, ends);
}
