/** Power series that solve an equation: about an ordinary point, and by Frobenius about a regular singular one. */
import { ReckonerError } from "../../errors.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { add, call, div, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand, expandOutside } from "../canonical/expand.ts";
import { canonical, substitute, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { integerOf, isOne, isZero } from "../expression/inspect.ts";
import {
  applied,
  type Expr,
  I,
  num,
  ONE,
  relation,
  type Sym,
  type Tree,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { freshSymbol } from "../expression/walk.ts";
import { cancel, coefficientsOf, factored, topAndBottom } from "../polynomial/forms.ts";
import { orderedFactors, orderedTerms } from "../print/order.ts";
import { toText } from "../print/text.ts";
import { taylorSeries } from "../series/taylor.ts";
import type { LinearParts } from "../transforms/coefficients.ts";
import { filledIn, type Ode } from "./equation.ts";
import { characteristicModes } from "./linear.ts";
import { highestDerivatives } from "./nonlinear.ts";

/** (x − centre)^exponent · Σ coefficients[m]·(x − centre)^m, perhaps plus a logarithm times another. */
export interface PowerSeries {
  exponent: Expr;
  coefficients: Expr[];
  logarithmic?: PowerSeries;
}

/** The first Taylor coefficients of `e`. Refuses if it has no such series. */
function taylorCoefficients(
  context: Context,
  e: Expr,
  x: Sym,
  centre: Expr,
  count: number,
): Expr[] {
  const moved = substitute(e, x, add(x, centre));
  const own = coefficientsOf(moved, x) ??
    coefficientsOf(
      unmark(
        canonical(
          context.quietly(() => taylorSeries(context, moved, { x, target: ZERO, side: 1 }, count)),
        ),
      ),
      x,
    );
  if (own) return own;
  throw new ReckonerError(`${toText(e)} has no power series about ${x.name} = ${toText(centre)}`);
}

/** The operator sends x^r to Σ polynomials[i](r)·x^(r + shift + i). */
interface Expansion {
  polynomials: Expr[];
  shift: number;
  forcing: Expr[];
  r: Sym;
}

function expansionOf(
  context: Context,
  { x, f, ys }: Ode,
  parts: LinearParts,
  centre: Expr,
  count: number,
): Expansion {
  const order = ys.length - 1;
  const divisor = parts.coefficients.reduce(
    (so, own) => mul(so, topAndBottom(mul(so, own))[1]),
    ONE,
  );
  const [forcing, ...series] = [neg(parts.rest), ...parts.coefficients]
    .map((own) =>
      taylorCoefficients(
        context,
        cancel(mul(own, divisor)),
        x,
        centre,
        count + 2 * order + MOST_GAP,
      )
    );
  const shift = Math.min(
    ...series.map((own, k) => own.every(isZero) ? Infinity : own.findIndex((c) => !isZero(c)) - k),
  );
  const r = freshSymbol(["r", "k"], [f, x]);
  const falling = (k: number): Expr => product(Array.from({ length: k }, (_, i) => sub(r, num(i))));
  const polynomials = Array.from(
    { length: count + MOST_GAP },
    (_, i) => sum(series.map((own, k) => mul(own[k + shift + i] ?? ZERO, falling(k)))),
  );
  if (isZero(series[order][order + shift] ?? ZERO)) {
    throw new ReckonerError(
      `${x.name} = ${
        toText(centre)
      } is an irregular singular point, about which there is in general no such series`,
    );
  }
  return { polynomials, shift, forcing, r };
}

/** The most by which two exponents may differ, if by a whole number. */
const MOST_GAP = 20;

/** What the terms so far add to the power `m` places above the first. */
function carried(
  polynomials: readonly Expr[],
  r: Sym,
  exponent: Expr,
  terms: readonly Expr[],
  m: number,
): Expr {
  return sum(
    terms.map((term, j) =>
      isZero(term) || j > m
        ? ZERO
        : mul(term, substitute(polynomials[m - j], r, add(exponent, num(j))))
    ),
  );
}

/** Carries `first` on to `count` coefficients. `source` is what the operator must give at each power. */
function continued(
  { polynomials, r }: Expansion,
  exponent: Expr,
  first: Expr[],
  count: number,
  source: (m: number) => Expr = () => ZERO,
): Expr[] {
  const terms = [...first];
  for (let m = terms.length; m < count; m++) {
    const divisor = substitute(polynomials[0], r, add(exponent, num(m)));
    terms.push(cancel(div(sub(source(m), carried(polynomials, r, exponent, terms, m)), divisor)));
  }
  return terms;
}

function showRecurrence(
  context: Context,
  { polynomials, r, forcing }: Expansion,
  exponent: Expr,
): void {
  const n = freshSymbol(["n", "m"], polynomials);
  const terms = polynomials.flatMap((own, i) =>
    isZero(own) ? [] : [
      mul(
        factored(cancel(substitute(own, r, add(exponent, n, num(-i))))),
        applied("a", [sub(n, num(i))]),
      ),
    ]
  );
  if (terms.length > 4 || !forcing.every(isZero)) {
    return context.step`Put the series in, and match each power in turn`;
  }
  context.step`Put the series in, and match powers: ${relation("=", verbatim.add(...terms), ZERO)}`;
}

function aboutOrdinaryPoint(
  context: Context,
  expansion: Expansion,
  order: number,
  count: number,
): PowerSeries[] {
  showRecurrence(context, expansion, ZERO);
  const unit = (k: number): Expr[] => Array.from({ length: order }, (_, i) => i === k ? ONE : ZERO);
  const source = (m: number): Expr => expansion.forcing[m + expansion.shift] ?? ZERO;
  return [
    continued(expansion, ZERO, unit(-1), count, source),
    ...Array.from({ length: order }, (_, k) => continued(expansion, ZERO, unit(k), count)),
  ].map((coefficients) => ({ exponent: ZERO, coefficients }));
}

function aboutSingularPoint(
  context: Context,
  expansion: Expansion,
  order: number,
  count: number,
): PowerSeries[] {
  const { polynomials, r, forcing } = expansion;
  if (order > 2 || !forcing.every(isZero)) {
    throw new ReckonerError(
      "About a singular point, a series is found only for order 1 or 2 with no forcing",
    );
  }
  const exponents = characteristicModes(context, "indicial", expand(polynomials[0]), r)
    .flatMap(({ rate, frequency, times }) =>
      isZero(frequency)
        ? new Array<Expr>(times).fill(rate)
        : [sub, add].map((join) => join(rate, mul(I, frequency)))
    );
  showRecurrence(context, expansion, r);
  const [large, small] = exponents.toReversed();
  const plain = (exponent: Expr): PowerSeries => ({
    exponent,
    coefficients: continued(expansion, exponent, [ONE], count),
  });
  const [none, first] = [{ exponent: ZERO, coefficients: [] }, plain(large)];
  const gap = small && integerOf(cancel(sub(large, small)));
  if (gap === undefined) return [none, first, ...small ? [plain(small)] : []];
  if (gap > MOST_GAP) throw new TooLarge(`The exponents differ by more than ${MOST_GAP}`);
  const slopes = polynomials.map((own) => differentiate(own, r));
  const fromLogarithm = (m: number): Expr =>
    m < gap ? ZERO : carried(slopes, r, large, first.coefficients, m - gap);
  const start = gap > 0 ? continued(expansion, small, [ONE], gap) : [];
  const weight = gap > 0
    ? cancel(neg(div(carried(polynomials, r, small, start, gap), fromLogarithm(gap))))
    : ONE;
  context
    .step`The exponents differ by ${gap}, and the second solution has ${weight} times the first times a logarithm`;
  const coefficients = continued(
    expansion,
    small,
    [...start, ZERO],
    count,
    (m) => neg(mul(weight, fromLogarithm(m))),
  );
  const logarithmic = {
    exponent: large,
    coefficients: first.coefficients.map((own) => mul(weight, own)),
  };
  return [none, first, {
    exponent: small,
    coefficients: coefficients.slice(0, count),
    logarithmic,
  }];
}

/** One series for the forcing, then one for each order. Each has `count` coefficients. */
export function linearSeries(
  context: Context,
  ode: Ode,
  parts: LinearParts,
  centre: Expr,
  count: number,
): { series: PowerSeries[]; isSingular: boolean } {
  const expansion = expansionOf(context, ode, parts, centre, count);
  const order = ode.ys.length - 1;
  const isSingular = expansion.shift !== -order;
  context.step`${ode.x} = ${centre} is ${isSingular ? "a regular singular" : "an ordinary"} point`;
  return {
    series: (isSingular ? aboutSingularPoint : aboutOrdinaryPoint)(
      context,
      expansion,
      order,
      count,
    ),
    isSingular,
  };
}

/** The Taylor coefficients from the first ones, by differentiating the equation again and again. */
export function taylorFromStart(
  context: Context,
  ode: Ode,
  centre: Expr,
  first: Expr[],
  count: number,
): Expr[] {
  const { x, ys } = ode;
  const [top, other] = highestDerivatives(context, ode);
  if (!top || other) {
    throw new ReckonerError("The equation must give its highest derivative in just one way");
  }
  context.step`Differentiate ${
    ys[ys.length - 1]
  } = ${top} again and again, and put in the values at ${x} = ${centre}`;
  const values = new Map([
    [x.name, centre],
    ...first.map((value, k): [string, Expr] => [ys[k].name, value]),
  ]);
  const derivatives = [...first];
  for (let e = top; derivatives.length < count;) {
    derivatives.push(expand(filledIn(e, values)));
    if (derivatives.length === count) break;
    const along = first.map((_, k) =>
      mul(differentiate(e, ys[k]), k + 1 < first.length ? ys[k + 1] : top)
    );
    e = expandOutside(add(differentiate(e, x), ...along));
  }
  return derivatives.slice(0, count).map((value, k) => div(value, call("factorial", num(k))));
}

/** The series with its terms in ascending order. */
export function seriesTree(
  { exponent, coefficients, logarithmic }: PowerSeries,
  distance: Expr,
): Tree {
  const inOrder = (terms: Tree[]): Tree =>
    terms.length > 1 ? verbatim.add(...terms) : terms[0] ?? ZERO;
  const terms = coefficients.flatMap((own, m): readonly Tree[] => {
    if (m === 0 || isZero(own)) return isZero(own) ? [] : orderedTerms(own);
    const isBracketed = m === 1 && distance.kind === "add";
    return [
      isBracketed && !isOne(own)
        ? verbatim.mul(...orderedFactors(own), distance)
        : mul(own, pow(distance, m)),
    ];
  });
  const own = isZero(exponent) || terms.length === 0
    ? inOrder(terms)
    : verbatim.mul(pow(distance, exponent), inOrder(terms));
  if (!logarithmic || logarithmic.coefficients.every(isZero)) return own;
  return verbatim.add(verbatim.mul(call("log", distance), seriesTree(logarithmic, distance)), own);
}
