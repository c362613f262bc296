/** A change of variable whose result is found from samples, where no rewriting would show it. */
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { allOf } from "../all_of.ts";
import { div, mul, neg, pow, product } from "../canonical/arithmetic.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { evaluate } from "../expression/evaluate.ts";
import { asPower, factorsOf, isExp, rationalOf } from "../expression/inspect.ts";
import { type Expr, num, ONE, ratio, type Sym, ZERO } from "../expression/tree.ts";
import { collect, contains, distinct, parametersBeside, some } from "../expression/walk.ts";
import { asLinear, cancel, isRationalIn, polynomialFrom } from "../polynomial/forms.ts";
import { fractionNear } from "../simplify/constants.ts";
import { unsigned } from "../solve/period.ts";
import { newVariable } from "./substitution.ts";

const HIGHEST_DEGREE = 4;

/** More than there are coefficients, so that a fit is not bound to exist. */
const SAMPLE_COUNT = 2 * HIGHEST_DEGREE + 5;

/** A coefficient may be a fraction times one of these powers of a parameter. */
const PARAMETER_POWERS = [1, -1, 2, -2];
const PRIMES = [3, 2, 5, 7, 11, 13];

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

/** `h` as a rational function of t = `u` with simple coefficients, if it seems to be one. */
function fittedInTermsOf(h: Expr, u: Expr, t: Sym, x: Sym): Expr | undefined {
  const parameters = parametersBeside(x, h, u);
  // Logarithms of primes obey no polynomial equation.
  const base = new Map(
    parameters.map(({ name }, i) => [name, C.log(C.integer(PRIMES[i % PRIMES.length]))]),
  );
  const samples = Array.from({ length: SAMPLE_COUNT }, (_, i) => {
    const at = C.fromNumber((i + 1) / (SAMPLE_COUNT + 2));
    return [h, u].map((e) => C.withSnapping(() => evaluate(e, new Map(base).set(x.name, at))));
  });
  const columns = Array.from({ length: HIGHEST_DEGREE + 1 }, (_, k) => [
    samples.map(([, own]) => C.integerPower(own, BigInt(k))),
    samples.map(([value, own]) => C.mul(value, C.integerPower(own, BigInt(k)))),
  ]).flat();
  const dependence = firstDependence(columns);
  const units = [ONE, ...parameters.flatMap((p) => PARAMETER_POWERS.map((n) => pow(p, n)))];
  const recognised = (weight: Complex): Expr[] | undefined => {
    if (C.mayBeZero(weight)) return [ZERO];
    return units.values().map((unit) => {
      const near = fractionNear(C.div(weight, evaluate(unit, base)), LARGEST_DENOMINATOR);
      return near && [mul(num(near), unit)];
    }).find(Boolean);
  };
  const weights = dependence && allOf(dependence, recognised);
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
  const quotients = collect(f, (part) => part.kind === "pow" && !isRationalIn(part, x))
    .filter((part) => !some(part, (own) => own.kind === "call" || isExp(own)))
    .map(asPower).filter(([base, n]) => !isRationalIn(base, x) && !contains(n, x))
    .map(([base, n]) => {
      const index = rationalOf(n)?.denominator;
      return div(x, pow(base, index ? ratio(1, index) : unsigned(n)));
    });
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
