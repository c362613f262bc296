/** The series of an expression, built from those of its parts. */
import { ReckonerError } from "../../errors.ts";
import { rangeProduct } from "../../numbers/integers.ts";
import { add, call, div, exp, mul, pow, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { toDouble } from "../canonical/signs.ts";
import { inSimplerFunctions, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { recordOf, type SeriesRules } from "../expression/function_record.ts";
import { integerOf, isZero } from "../expression/inspect.ts";
import {
  type Call,
  type Expr,
  HALF,
  num,
  ONE,
  ratio,
  type Sym,
  sym,
  ZERO,
} from "../expression/tree.ts";
import { contains, isConstant } from "../expression/walk.ts";
import { caseNear } from "../pieces/nearby.ts";
import { asLinear } from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";
import { CIRCULAR, HYPERBOLIC, inSinesAndCosines, isOfFamily } from "../simplify/angles.ts";
import * as S from "./series.ts";
import type { Series } from "./series.ts";

export interface Expansion {
  /** The small positive quantity. */
  w: Sym;
  /** What stands for log(w) in coefficients. */
  logw: Expr;
  /** How many terms of each function's series to take. */
  count: number;
  /** The sign of a coefficient. Refuses when it is not sure. */
  signOf(coefficient: Expr): 1 | -1;
  /** Refuses a coefficient that may come near zero, and so cannot be divided by. */
  requireSteady?(coefficient: Expr): void;
  /** Hears of the series of each function and power. */
  expanded?(part: Expr, series: Series): void;
}

function inverseFactorial(k: number): Expr {
  return ratio(1, rangeProduct(1n, BigInt(k)));
}

function noSeries(): ReckonerError {
  return new ReckonerError(
    "There is no series in powers at this point: a part has an essential singularity or oscillates",
  );
}

function powerSeries(base: Series, exponent: Expr, how: Expansion): Series {
  const n = integerOf(exponent) ?? -1;
  if (n > 0 && n <= Math.max(4, how.count)) {
    return new Array<Series>(n).fill(base).reduce((a, b) => S.times(a, b));
  }
  if (S.isNothing(base)) return S.monomial(pow(ZERO, exponent));
  const first = S.leading(base);
  how.requireSteady?.(first.coefficient);
  const binomials = [ONE as Expr];
  const choose = (k: number): Expr =>
    binomials[k] ??= expand(mul(choose(k - 1), sub(exponent, num(k - 1)), ratio(1, k)));
  return S.times(
    S.monomial(pow(first.coefficient, exponent), mul(first.exponent, exponent)),
    S.compose(choose, S.relativeRest(base), how.count),
  );
}

function exponentialSeries(exponent: Series, how: Expansion): Series {
  if (S.grows(exponent)) throw noSeries();
  const [constant, rest] = S.splitConstant(exponent);
  const isPlaceholder = how.logw.kind === "symbol" && how.logw.name === LOG_W.name;
  const [shift, left] = isPlaceholder && asLinear(constant, how.logw) || [ZERO, constant];
  return S.times(S.monomial(exp(left), shift), S.compose(inverseFactorial, rest, how.count));
}

/** Stands for log(w) until a series is finished. */
export const LOG_W: Sym = sym("log(w)");

function logarithmSeries(u: Series, how: Expansion): Series {
  const first = S.leading(u);
  how.requireSteady?.(first.coefficient);
  const head = add(call("log", first.coefficient), mul(first.exponent, how.logw));
  return S.compose((k) => k ? ratio(k % 2 ? 1 : -1, k) : head, S.relativeRest(u), how.count);
}

/** A function's Taylor coefficients at `at`. */
function taylorCoefficients(
  apply: (t: Expr) => Expr,
  at: Expr,
  how: Expansion,
  isSelfReferring = false,
): (k: number) => Expr {
  const t = sym("#t", true);
  const derivatives = [apply(add(at, t))];
  const slope = differentiate(derivatives[0], t);
  if (isSelfReferring) {
    const derivative = (k: number): Expr =>
      derivatives[k] ??= expand(differentiate(derivative(k - 1), t));
    return (k) => mul(substitute(derivative(k), t, ZERO), inverseFactorial(k));
  }
  const { terms } = seriesOf(slope, { ...how, expanded: undefined, w: t, count: how.count + 1 });
  if (!terms.every(({ at }) => at >= 0 && Number.isInteger(at))) throw noSeries();
  return (k) =>
    k ? div(terms.find(({ at }) => at === k - 1)?.coefficient ?? ZERO, num(k)) : apply(at);
}

function seriesAtZero(
  { coefficient, logarithm }: NonNullable<SeriesRules["atZero"]>,
  u: Series,
  how: Expansion,
): Series {
  const regular = S.compose(coefficient, u, how.count);
  if (!logarithm) return regular;
  const sign = logarithm === "of the size" ? how.signOf(S.leading(u).coefficient) : 1;
  return S.plus(logarithmSeries(S.times(u, S.monomial(num(sign))), how), regular);
}

function callSeries(e: Call<"canonical">, how: Expansion): Series {
  const family = [CIRCULAR, HYPERBOLIC].find((family) =>
    isOfFamily(e, family) && !/^(sin|cos)/.test(e.name)
  );
  const plain = family ? inSinesAndCosines(e, family) : inSimplerFunctions(e);
  if (plain) return seriesOf(plain, how);
  const { main: place = 0, series: rules = {} } = recordOf(e.name);
  if (e.args.some((arg, i) => i !== place && contains(arg, how.w))) {
    throw new ReckonerError(`Cannot expand ${e.name}`);
  }
  const u = seriesOf(e.args[place], how);
  const signOfSeries = (series: Series): Expr =>
    S.isNothing(series) ? ZERO : num(how.signOf(S.leading(series).coefficient));
  if (e.name === "log") return logarithmSeries(u, how);
  if (e.name === "sign") return S.monomial(signOfSeries(u));
  if (e.name === "Abs") return S.times(u, S.monomial(signOfSeries(u)));
  const [at, rest] = S.grows(u) ? [] : S.splitConstant(u);
  const parameters = e.args.toSpliced(place, 1);
  const other = rules.rewritten?.(e.args[place], at, () => signOfSeries(u), parameters);
  if (other) return seriesOf(other, how);
  if (!at || !rest || contains(at, LOG_W)) throw noSeries();
  if (e.name === "floor" || e.name === "ceiling") {
    if (!isConstant(at)) throw new ReckonerError(`Cannot tell whether ${e.name} jumps here`);
    const nudge = integerOf(at) === undefined ? ZERO : mul(HALF, signOfSeries(rest));
    return S.monomial(call(e.name, add(at, nudge)));
  }
  if (isZero(at) && rules.atZero) return seriesAtZero(rules.atZero, u, how);
  const apply = (t: Expr): Expr => call(e.name, ...e.args.with(place, t));
  return S.compose(taylorCoefficients(apply, at, how, rules.isSelfReferring), rest, how.count);
}

function seriesOf(e: Expr, how: Expansion): Series {
  const series = combined(e, how);
  if ((e.kind === "call" || e.kind === "pow") && series.terms.length > 1) how.expanded?.(e, series);
  return series;
}

function combined(e: Expr, how: Expansion): Series {
  if (!contains(e, how.w)) return S.monomial(e);
  if (e.kind === "symbol") return S.monomial(ONE, ONE);
  if (e.kind === "call") return callSeries(e, how);
  if (e.kind === "add") return S.plus(...e.args.map((arg) => seriesOf(arg, how)));
  if (e.kind === "mul") {
    return e.args.map((arg) => seriesOf(arg, how)).reduce((a, b) => S.times(a, b));
  }
  if (e.kind === "piecewise") {
    const signNear = (gap: Expr): number =>
      toDouble(seriesOf(call("sign", gap), how).terms[0]?.coefficient ?? ZERO);
    return seriesOf(caseNear(e, signNear), how);
  }
  if (e.kind !== "pow") throw new ReckonerError(`Cannot expand ${toText(e).split("(")[0]}(…)`);
  const [base, exponent] = e.args;
  if (!contains(exponent, how.w)) return powerSeries(seriesOf(base, how), exponent, how);
  return exponentialSeries(
    S.times(seriesOf(exponent, how), seriesOf(call("log", base), how)),
    how,
  );
}

/** Takes more and more terms, from `how.count`, until the series `isEnough`. */
export function seriesUntil(
  e: Expr,
  how: Expansion,
  isEnough: (series: Series) => boolean,
): Series {
  for (let extra = 0; extra <= 40; extra = 2 * extra + 2) {
    try {
      const series = seriesOf(e, { ...how, count: how.count + extra });
      if (isEnough(series)) return series;
    } catch (error) {
      if (!(error instanceof S.TooShort)) throw error;
    }
  }
  if (vanishes(e)) return S.monomial(ZERO);
  throw new S.TooShort();
}
