/** Hypergeometric series that are a polynomial in the index times the terms of a known one. */
import {
  add,
  call,
  div,
  exp,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { hasRecord } from "../expression/function_record.ts";
import { integerOf, isCall, isZero } from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  type Sym,
  sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import {
  asLinear,
  asQuotient,
  cancel,
  coefficientsOf,
  degreesOf,
  factored,
} from "../polynomial/forms.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";
import { gosperForm } from "./gosper.ts";
import { shiftedTerm, termAt, termRatio } from "./terms.ts";

interface KnownSeries {
  name: string;
  /** The coefficient of z^j. */
  coefficient(j: Expr, a: Expr): Expr;
  /** Its sum in z; or with `ofNegative`, in the w for which z = w². */
  sum(z: Expr, a: Expr): Expr;
  /** Its sum in the w for which z = −w². */
  ofNegative?(w: Expr): Expr;
}

function factorial(n: Expr): Expr {
  return call("factorial", n);
}

function odd(j: Expr): Expr {
  return add(mul(TWO, j), ONE);
}

function central(j: Expr): Expr {
  return div(factorial(mul(TWO, j)), mul(pow(num(4), j), pow(factorial(j), 2)));
}

/** A series in odd powers of w, whose sum is one function for z = w² and another for z = −w². */
function oddPair(
  name: string,
  coefficient: (j: Expr) => Expr,
  names: [string, string],
  scale: Expr = ONE,
): KnownSeries {
  const [sum, ofNegative] = names.map((own) => (w: Expr): Expr => div(mul(scale, call(own, w)), w));
  return { name, coefficient, sum, ofNegative };
}

function knownSeries(): KnownSeries[] {
  return [
    { name: "the geometric series", coefficient: () => ONE, sum: (z) => pow(sub(ONE, z), -1) },
    { name: "the exponential series", coefficient: (j) => pow(factorial(j), -1), sum: exp },
    {
      name: "the series of cos and cosh",
      coefficient: (j) => pow(factorial(mul(TWO, j)), -1),
      sum: (w) => call("cosh", w),
      ofNegative: (w) => call("cos", w),
    },
    oddPair("the series of sin and sinh", (j) => pow(factorial(odd(j)), -1), ["sinh", "sin"]),
    {
      name: "the binomial series",
      coefficient: (j, a) => mul(pow(MINUS_ONE, j), call("binomial", neg(a), j)),
      sum: (z, a) => pow(sub(ONE, z), neg(a)),
    },
    oddPair("the series of asin", (j) => div(central(j), odd(j)), ["asin", "asinh"]),
    oddPair(
      "the series of erf",
      (j) => pow(mul(factorial(j), odd(j)), -1),
      ["erfi", "erf"],
      div(sqrt(PI), TWO),
    ),
    oddPair("the series of Si", (j) => pow(mul(factorial(odd(j)), odd(j)), -1), ["Shi", "Si"]),
    {
      name: "the series of asin squared",
      coefficient: (j) => pow(mul(central(j), odd(j), add(j, ONE)), -1),
      sum: (w) => pow(div(call("asin", w), w), 2),
      ofNegative: (w) => pow(div(call("asinh", w), w), 2),
    },
    ...hasRecord("besseli") && hasRecord("besselj")
      ? [{
        name: "the series of Bessel's function",
        coefficient: (j: Expr) => pow(factorial(j), -2),
        sum: (w: Expr) => call("besseli", ZERO, mul(TWO, w)),
        ofNegative: (w: Expr) => call("besselj", ZERO, mul(TWO, w)),
      }]
      : [],
  ];
}

/** How far the index may be moved to line the terms up with a known series. */
const SHIFTS = [0, 1, -1, 2, -2, 3, -3, 4];

/** The term is a constant times polynomial(k)·z^k·coefficient(k + shift). */
interface Match {
  series: KnownSeries;
  shift: number;
  a: Expr;
  z: Expr;
  polynomial: Expr;
}

function matchOf(step: Expr, k: Sym): Match | undefined {
  const [ring, quotient] = asQuotient(step, k);
  const [above, below] = gosperForm(quotient).map((p) => ring.toExpr(p));
  const excess = (e: Expr): number => degreesOf(cancel(e), k).reduce((top, bottom) => top - bottom);
  const [slope, offset] = asLinear(above, k) ?? [];
  for (const series of knownSeries()) {
    for (const shift of SHIFTS) {
      const isBinomial = series.coefficient.length > 1;
      if (isBinomial && !(slope && asLinear(below, k))) break;
      const a = slope && offset ? cancel(sub(div(offset, slope), num(shift))) : ONE;
      const own = termRatio(series.coefficient(add(k, num(shift)), a), k);
      if (!own || excess(own) !== excess(step)) break;
      const [inner, rest] = asQuotient(div(step, own), k);
      const [top, bottom, polynomial] = gosperForm(rest).map((p) => inner.toExpr(p));
      if (!contains(top, k) && !contains(bottom, k)) {
        return { series, shift, a, z: factored(div(top, bottom)), polynomial };
      }
    }
  }
}

/** The sum over j ≥ 0 of polynomial(j)·coefficient(j)·z^j: each j is one z·d/dz. */
function withPolynomial({ series, a, z }: Match, coefficients: readonly Expr[]): Expr {
  const x = freshSymbol(["x"], [a]);
  const isNegative = looksNegative(z);
  const { ofNegative } = series;
  let total = ofNegative && isNegative ? ofNegative(x) : series.sum(x, a);
  const terms = coefficients.map((coefficient, power) => {
    if (power > 0) total = tidy(mul(ofNegative ? HALF : ONE, x, differentiate(total, x)));
    return mul(coefficient, total);
  });
  return substitute(sum(terms), x, ofNegative ? eitherSquareRoot(isNegative ? neg(z) : z) : z);
}

/** The first terms may be zero; the constant is read from the first of this many that is not. */
const MOST_ZERO_TERMS = 12;

/** The terms before the start of a sum are taken off one by one, so there may be this many. */
const MOST_TERMS_SKIPPED = 200;

export function byKnownSeries(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  const step = termRatio(f, k);
  const match = step && matchOf(step, k);
  if (!match) return undefined;
  const { series, shift, a, z, polynomial } = match;
  const model = (index: number): Expr =>
    mul(
      substitute(polynomial, k, num(index)),
      pow(z, index + shift),
      series.coefficient(num(index + shift), a),
    );
  const start = Math.max(first, -shift);
  const anchor = Array.from({ length: MOST_ZERO_TERMS }, (_, i) => start + i).find((index) =>
    !isZero(termAt(f, k, num(index)))
  );
  if (
    anchor === undefined || anchor + shift > MOST_TERMS_SKIPPED ||
    anchor - first > MOST_TERMS_SKIPPED
  ) return undefined;
  const opened = (e: Expr): Expr =>
    rewrite(e, (part) => {
      const count = isCall(part, "binomial") ? integerOf(part.args[1]) : undefined;
      return count === undefined ? undefined : product(
        Array.from({ length: count }, (_, i) => div(sub(part.args[0], num(i)), num(i + 1))),
      );
    });
  const scale = simplify(opened(div(termAt(f, k, num(anchor)), model(anchor))));
  const coefficients = coefficientsOf(shiftedTerm(polynomial, k, -shift), k) ?? [];
  context.step`Compare with ${series.name}, whose term ${k} is ${
    mul(series.coefficient(k, a), pow(sym("z"), k))
  }, at z = ${z}`;
  if (coefficients.length > 1) {
    context
      .step`Each factor ${k} in the term comes from differentiating that series and multiplying by z`;
  }
  const indices = (from: number): number[] =>
    Array.from({ length: anchor - from }, (_, i) => from + i);
  const skipped = opened(sum(indices(-shift).map(model)));
  const own = sum(indices(first).map((index) => termAt(f, k, num(index))));
  if (!isZero(skipped)) context.step`That series starts earlier, so take off its first terms`;
  return add(own, mul(scale, sub(withPolynomial(match, coefficients), skipped)));
}
