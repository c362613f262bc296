/** Closed forms of series. Each takes for granted that the series converges. */
import { attempt } from "../../numerics/budget.ts";
import { evenBernoulli } from "../../numerics/gamma.ts";
import { allDefined, allOf } from "../all_of.ts";
import { add, call, div, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isReal } from "../canonical/signs.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  infinitySign,
  integerOf,
  isCall,
  isOne,
  isZero,
  rationalOf,
  same,
} from "../expression/inspect.ts";
import {
  type Expr,
  INFINITY,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  relation,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, isConstant, some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asLinear, cancel, degreesOf, isRationalIn } from "../polynomial/forms.ts";
import { tellTelescoping } from "./finite.ts";
import { gosperSum } from "./gosper.ts";
import { byKnownSeries } from "./known_series.ts";
import { lerchSum, polesOf, poleTerm } from "./poles.ts";
import { telescopedSum } from "./telescoping.ts";
import {
  likeTerms,
  rationalAndRest,
  termAt,
  termRatio,
  waveAndRest,
  withSingleWaves,
} from "./terms.ts";
import { asRealPart } from "./waves.ts";

/** Terms before the start of a known sum are written out, so there may be this many. */
export const MOST_HEAD_TERMS = 100;

type SeriesMethod = (context: Context, f: Expr, k: Sym, first: number) => Expr | undefined;

function byGeometricSeries(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  const step = termRatio(f, k);
  if (!step || contains(step, k)) return undefined;
  const start = termAt(f, k, num(first));
  context
    .step`The series is geometric, with first term a = ${start} and ratio r = ${step}, so its sum is a/(1 - r)`;
  return div(start, sub(ONE, step));
}

export function limitAtInfinity(context: Context, e: Expr, k: Sym): Expr | undefined {
  const approach = { x: k, target: INFINITY, side: -1 } as const;
  return attempt(
    () => context.quietly(() => context.limit(e, approach)).value,
    10 * FORM_ALLOWANCE,
  );
}

function telescoping(find: (f: Expr, k: Sym) => Expr | undefined): SeriesMethod {
  return (context, f, k, first) => {
    const antidifference = find(f, k);
    if (!antidifference) return undefined;
    // Where the ratio of the terms does not tend to 1, they fall as fast as T does.
    const step = termRatio(f, k);
    const isFast = step && !isOne(limitAtInfinity(context, step, k) ?? ZERO);
    const limit = isFast ? ZERO : limitAtInfinity(context, antidifference, k);
    if (!limit || infinitySign(limit)) return undefined;
    tellTelescoping(context, f, antidifference, k);
    context.step`T tends to ${limit}`;
    return add(sub(limit, termAt(antidifference, k, num(first + 1))), termAt(f, k, num(first)));
  };
}

/** A rational function times z^k. */
function byPoles(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  const [rational, power] = rationalAndRest(f, k);
  const z = termRatio(power, k);
  const poles = z && !contains(z, k) ? polesOf(context, rational, k) : undefined;
  if (!z || !poles?.length) return undefined;
  const fractions = sum(poles.map((pole) => poleTerm(pole, k)));
  const [top, bottom] = degreesOf(cancel(rational), k);
  const polynomial = top < bottom ? ZERO : cancel(sub(rational, fractions));
  if (poles.length > 1) {
    context.step`In partial fractions, ${rational} is ${add(polynomial, fractions)}`;
  }
  const start = termAt(power, k, num(first));
  const totals = allDefined(poles.map(({ weight, shift, order }) => {
    const total = lerchSum(z, order, add(shift, num(first)));
    return total && mul(weight, start, total);
  }));
  const whole = isZero(polynomial)
    ? ZERO
    : byKnownSeries(context, mul(polynomial, power), k, first);
  if (!totals || !whole) return undefined;
  const total = expand(add(whole, ...totals));
  if (some(total, (part) => isCall(part, "polygamma") && !isReal(part.args[1]))) return undefined;
  const source = isOne(z) || same(z, MINUS_ONE)
    ? "the zeta and digamma functions"
    : "the series of log, atan and polylog";
  context.step`Sums of such fractions are known from ${source}: ${total}`;
  return total;
}

/** c·(±1)^k/(k + a)^p, where p is no whole number and 2a is. */
function byZeta(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  const factor = factorsOf(f).find((own) =>
    own.kind === "pow" && contains(own.args[0], k) && !contains(own.args[1], k)
  );
  const z = factor && termRatio(div(f, factor), k);
  const [slope, offset] = (factor && asLinear(factor.args[0], k)) ?? [];
  const start = slope && offset && rationalOf(add(div(offset, slope), num(first)));
  if (!factor || !slope || !start || start.sign <= 0 || start.toNumber() > MOST_HEAD_TERMS) {
    return undefined;
  }
  const isAlternating = !!z && same(z, MINUS_ONE);
  if (!(z && (isOne(z) || isAlternating)) || start.denominator > (isAlternating ? 1n : 2n)) {
    return undefined;
  }
  const p = neg(factor.args[1]);
  const skipped = Number(start.ceil()) - 1;
  const scale = isAlternating
    ? sub(ONE, pow(TWO, sub(ONE, p)))
    : start.isInteger
    ? ONE
    : sub(pow(TWO, p), ONE);
  const head = Array.from(
    { length: skipped },
    (_, j) => mul(pow(z, j), pow(sub(num(start), num(skipped - j)), neg(p))),
  );
  context.step`The sum of 1/k^p from 1 on is zeta(p), here with p = ${p}`;
  return mul(
    termAt(div(f, factor), k, num(first)),
    pow(z, skipped),
    pow(slope, neg(p)),
    sub(mul(scale, call("zeta", p)), sum(head)),
  );
}

function bernoulliPolynomial(n: number, x: Expr): Expr {
  return sum(Array.from({ length: n + 1 }, (_, j) => {
    const bernoulli = j === 0
      ? ONE
      : j === 1
      ? ratio(-1, 2)
      : j % 2
      ? ZERO
      : num(evenBernoulli(j / 2));
    return mul(call("binomial", num(n), num(j)), bernoulli, pow(x, n - j));
  }));
}

/** The Fourier series of Bernoulli's polynomials, and of log|2 sin(x/2)|. */
function byFourierSeries(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  const [wave, rest] = waveAndRest(f, k) ?? [];
  if (!wave || !rest || first < 1 || first > MOST_HEAD_TERMS) return undefined;
  const [rational, sign] = rationalAndRest(rest, k);
  const [free, bound] = partition(factorsOf(rational), k).map(product);
  const [z, n] = [
    termRatio(sign, k),
    same(asPower(bound)[0], k) ? -(integerOf(asPower(bound)[1]) ?? 0) : 0,
  ];
  const isSine = !isZero(wave.phase);
  if (n < 1 || !z || !isOne(pow(z, 2)) || (isSine && !same(wave.phase, div(PI, num(-2))))) {
    return undefined;
  }
  let x = isOne(z) ? wave.frequency : add(wave.frequency, PI);
  if (isConstant(x)) x = call("Mod", x, mul(TWO, PI));
  const isLogarithm = n === 1 && !isSine;
  if (!isLogarithm && isSine !== (n % 2 === 1)) return undefined;
  if (!isLogarithm && !isConstant(x)) {
    const [low, high] = isOne(z) ? [ZERO, mul(TWO, PI)] : [neg(PI), PI];
    context.require(
      relation(n > 1 ? "≥" : ">", wave.frequency, low),
      relation(n > 1 ? "≤" : "<", wave.frequency, high),
    );
  }
  const whole = isLogarithm
    ? neg(call("log", call("Abs", mul(TWO, call("sin", div(x, TWO))))))
    : div(
      mul(
        pow(MINUS_ONE, (n >> 1) + 1),
        pow(mul(TWO, PI), n),
        bernoulliPolynomial(n, div(x, mul(TWO, PI))),
      ),
      mul(TWO, call("factorial", num(n))),
    );
  const total = expand(mul(free, termAt(sign, k, ZERO), whole));
  context.step`From 1 on, this is the Fourier series of ${total}`;
  return sub(total, sum(Array.from({ length: first - 1 }, (_, j) => termAt(f, k, num(j + 1)))));
}

const METHODS: Record<string, SeriesMethod> = {
  "geometric series": byGeometricSeries,
  "Gosper's algorithm": telescoping(gosperSum),
  "partial fractions": byPoles,
  "known series": byKnownSeries,
  "zeta function": byZeta,
  "Fourier series": byFourierSeries,
  "complex exponentials": (context, f, k, first) =>
    asRealPart(context, f, k, (term) => seriesSum(context, term, k, first)),
};

export function seriesSum(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  const whole = isRationalIn(f, k)
    ? undefined
    : context.tentatively(() => telescoping(telescopedSum)(context, f, k, first));
  if (whole) return whole;
  const terms = likeTerms(withSingleWaves(f, k), k);
  if (terms.length > 1) context.step`Sum each of these on its own: ${terms}`;
  const totals = allOf(terms, (term) => {
    const total = context.firstAnswer(METHODS, term, k, first);
    return total && [total];
  });
  return totals && sum(totals);
}
