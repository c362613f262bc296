/** A change of variable whose result is found from samples, where no rewriting would show it. */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { allOf } from "../all_of.ts";
import { div, mul, neg, pow, product } from "../canonical/arithmetic.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import { valueInGeneral } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { factorsOf, isExp, isRadical, rationalOf } from "../expression/inspect.ts";
import { type Expr, num, ratio, type Sym } from "../expression/tree.ts";
import { collect, contains, distinct, some, substituteVerbatim } from "../expression/walk.ts";
import { asLinear, cancel, isRationalIn, polynomialFrom } from "../polynomial/forms.ts";
import { fractionNear } from "../simplify/constants.ts";
import { newVariable } from "./substitution.ts";

const HIGHEST_DEGREE = 4;

/** More than there are coefficients, so that a fit is not bound to exist. */
const SAMPLE_COUNT = 2 * HIGHEST_DEGREE + 5;

const BITS = 320;
const LARGEST_DENOMINATOR = 1000;

/** The weights with which the first dependent column cancels against those before it. */
function firstDependence(columns: Complex[][]): Complex[] | undefined {
  const reduced: { values: Complex[]; weights: Complex[] }[] = [];
  for (const column of columns) {
    let values = column;
    let weights = [...reduced.map(() => C.ZERO), C.ONE];
    for (const [row, pivot] of reduced.entries()) {
      const scale = C.div(values[row], pivot.values[row]);
      values = values.map((value, i) => C.sub(value, C.mul(scale, pivot.values[i])));
      weights = weights.map((weight, i) => C.sub(weight, C.mul(scale, pivot.weights[i] ?? C.ZERO)));
    }
    if (values.every(C.mayBeZero)) return weights;
    reduced.push({ values, weights });
  }
}

/** `h` as a rational function of t = `u` with rational coefficients, if it seems to be one. */
function fittedInTermsOf(h: Expr, u: Expr, t: Sym, x: Sym): Expr | undefined {
  const samples = Array.from({ length: SAMPLE_COUNT }, (_, i) => {
    const at = ratio(3 * i + 4, 3 * SAMPLE_COUNT + 8);
    return [h, u].map((e) => valueInGeneral(substituteVerbatim(e, new Map([[x.name, at]]))));
  });
  const columns = Array.from({ length: HIGHEST_DEGREE + 1 }, (_, k) => [
    samples.map(([, own]) => C.integerPower(own, BigInt(k))),
    samples.map(([value, own]) => C.mul(value, C.integerPower(own, BigInt(k)))),
  ]).flat();
  const dependence = firstDependence(columns);
  const weights = dependence && allOf(dependence, (weight) => {
    const near = C.mayBeZero(weight) ? Rational.ZERO : fractionNear(weight, LARGEST_DENOMINATOR);
    return near && [num(near)];
  });
  if (!weights) return undefined;
  const [top, bottom] = [0, 1].map((side) =>
    polynomialFrom(weights.filter((_, i) => i % 2 === side), t)
  );
  return cancel(neg(div(top, bottom)));
}

/** Tries the arguments of functions, and x over a root that holds another. */
export function byFittedSubstitution(context: Context, f: Expr, x: Sym): Expr | undefined {
  const t = newVariable(f);
  const inner = collect(f, (part) => part.kind === "call" || isExp(part))
    .flatMap(({ args }) => args.slice(-1))
    .filter((u) => contains(u, x) && isRationalIn(u, x) && !asLinear(u, x));
  const quotients = collect(f, (part) => isRadical(part) && !isRationalIn(part.args[0], x))
    .filter((part) => !some(part, ({ kind }) => kind === "call"))
    .map(({ args: [base, n] }) => div(x, pow(base, ratio(1, rationalOf(n)?.denominator ?? 1n))));
  const integrated = (u: Expr): Expr | undefined => {
    const [known, open] = partition(factorsOf(substitute(f, u, t)), x).map(product);
    const h = div(substitute(open, t, u), differentiate(u, x));
    const fitted = R.withPrecision(BITS, () => fittedInTermsOf(h, u, t, x));
    if (!fitted) return undefined;
    context.step`Substitute ${t} = ${u}: the integrand becomes ${mul(known, fitted)}`;
    const result = context.integrate(mul(known, fitted), t);
    return result && substitute(result, t, u);
  };
  return distinct([...inner, ...quotients]).values()
    .map((u) => context.tentatively(() => integrated(u))).find(Boolean);
}
