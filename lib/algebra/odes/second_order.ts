/** Linear equations of the second order whose coefficients vary. */
import { attempt } from "../../numerics/budget.ts";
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
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { asPower, factorsOf, isZero, same, termsOf } from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  ratio,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { distinct, freshSymbol, mentions } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import {
  cancel,
  coefficientsOf,
  factored,
  isRationalIn,
  polynomialFrom,
  topAndBottom,
} from "../polynomial/forms.ts";
import { partialFractionTerms } from "../polynomial/partial_fractions.ts";
import { tidy, withCommonFactor } from "../simplify/rational_forms.ts";
import { numberedSymbols, solveLinear } from "../transforms/coefficients.ts";
import { eitherRoot, modesOf, separationsOf, solutionsOfMode } from "../transforms/modes.ts";
import { expOfIntegral, freeOf, integralNear } from "./equation.ts";
import { type Basis, imageOf, integralOrHeld, type Linear, nearOf } from "./particular.ts";

/** The highest power that a guessed solution may have, and the highest that may divide it. */
const MOST_GUESSED_POWER = 10;
const MOST_GUESSED_POLE = 3;

/** p and q of y″ + p·y′ + q·y = 0. */
function standardForm(
  { coefficients: [low, middle, high, higher] }: Linear,
): [p: Expr, q: Expr] | undefined {
  return high && !higher ? [cancel(div(middle, high)), cancel(div(low, high))] : undefined;
}

/** The variable ∫√q dx gives constant coefficients if any variable does. */
export function byChangeOfVariable(context: Context, linear: Linear): Basis | undefined {
  const { x } = linear;
  const [p, q] = standardForm(linear) ?? [];
  if (!p || !q || isZero(q)) return undefined;
  const [scale, shape] = partition(factorsOf(factored(q)), x).map(product);
  const speed = product(factorsOf(shape).map(asPower).map(([base, n]) => pow(base, mul(HALF, n))));
  const damping = freeOf(div(add(differentiate(speed, x), mul(p, speed)), shape), x);
  const z = damping && integralNear(context, speed, x, nearOf(linear));
  if (!damping || !z) return undefined;
  const r = freshSymbol(["r", "m"], [x, p, q]);
  const polynomial = polynomialFrom([scale, damping, ONE], r);
  context
    .step`In the variable ${z} the coefficients are constant, with the characteristic polynomial ${polynomial}`;
  const modes = modesOf(context, polynomial, r);
  return {
    functions: modes.flatMap((mode) => solutionsOfMode(mode, z)),
    separations: separationsOf(modes),
  };
}

/** The solutions that are `factor` times a polynomial. */
function guessed(x: Sym, p: Expr, q: Expr, factor: Expr): Expr[] {
  const growth = cancel(div(differentiate(factor, x), factor));
  const own = [
    add(q, mul(p, growth), differentiate(growth, x), pow(growth, 2)),
    add(p, mul(TWO, growth)),
  ].map(cancel);
  const divisor = topAndBottom(own[0])[1];
  const common = mul(divisor, topAndBottom(mul(own[1], divisor))[1]);
  const coefficients = [...own, ONE].map((e) => cancel(mul(e, common)));
  const weights = numberedSymbols("K", MOST_GUESSED_POWER + 1, p, q);
  const equations = coefficientsOf(imageOf({ x, coefficients }, polynomialFrom(weights, x)), x);
  const solved = equations && solveLinear(equations, weights);
  return (solved?.free ?? []).map((free) => {
    const polynomial = polynomialFrom(
      solved?.values.map((value) => differentiate(value, free)) ?? [],
      x,
    );
    return product(partition(factorsOf(withCommonFactor(tidy(mul(factor, polynomial)))), x)[1]);
  });
}

/** Factors that a solution may have: an exponential that suits large x, and a power of x. */
function likelyFactors(context: Context, x: Sym, p: Expr, q: Expr): Expr[] {
  const [[pWhole], [qWhole]] = [p, q].map((e) => partialFractionTerms(e, x));
  const r = freshSymbol(["r", "m"], [x, p, q]);
  const rates = mentions(pWhole, x) || mentions(qWhole, x)
    ? [neg(pWhole), x, neg(x), mul(TWO, x), mul(num(-2), x), ONE, MINUS_ONE]
    : modesOf(context, polynomialFrom([qWhole, pWhole, ONE], r), r)
      .flatMap(({ rate, frequency }) => isZero(frequency) ? [rate] : []);
  const growths = distinct([ZERO, ...rates]).map((rate) =>
    exp(integralNear(context, rate, x, new Map()) ?? ZERO)
  );
  const powers = [ZERO, num(-MOST_GUESSED_POLE), ratio(-MOST_GUESSED_POLE, 2)].map((power) =>
    pow(x, power)
  );
  return powers.flatMap((power) => growths.map((growth) => mul(power, growth)));
}

/** One solution is guessed, and gives the other by an integral. */
export function byReductionOfOrder(context: Context, linear: Linear): Basis | undefined {
  const { x } = linear;
  const [p, q] = standardForm(linear) ?? [];
  if (!p || !q || !isRationalIn(p, x) || !isRationalIn(q, x)) return undefined;
  const [first, second] = likelyFactors(context, x, p, q).values()
    .map((factor) => attempt(() => guessed(x, p, q, factor), 2 * FORM_ALLOWANCE) ?? [])
    .find((found) => found.length > 0) ?? [];
  if (!first) return undefined;
  context.step`By trial, one solution is ${first}`;
  if (second) return { functions: [first, second] };
  const slope = tidy(div(expOfIntegral(neg(integralOrHeld(context, p, linear))), pow(first, 2)));
  const weight = integralOrHeld(context, slope, linear);
  context
    .step`Reduce the order: another is ${first} times the integral of ${slope}, which is ${weight}`;
  return { functions: [first, product(partition(factorsOf(tidy(mul(first, weight))), x)[1])] };
}

/** x²y″ + a·x·y′ + (b·x^m + c)·y = 0, whose solutions are a power of x times Bessel functions. */
export function byBessel(context: Context, linear: Linear): Basis | undefined {
  const { x } = linear;
  const [p, q] = standardForm(linear) ?? [];
  const a = p && freeOf(mul(x, p), x);
  if (!a || !q) return undefined;
  const [fixed, varying] = partition(termsOf(expand(mul(pow(x, 2), q))), x);
  const [b, power] = partition(factorsOf(factored(sum(varying))), x).map(product);
  const [base, m] = asPower(power);
  if (!same(base, x) || m.kind !== "number") return undefined;
  const isModified = looksNegative(b);
  const names = isModified ? ["besseli", "besselk"] : ["besselj", "bessely"];
  if (same(m, num(3)) && isZero(a) && fixed.length === 0) {
    const scale = isModified ? pow(neg(b), ratio(1, 3)) : neg(pow(b, ratio(1, 3)));
    context.step`This is Airy's equation`;
    return { functions: ["airyai", "airybi"].map((name) => call(name, mul(scale, x))) };
  }
  const [half, shift] = [mul(HALF, m), mul(HALF, sub(ONE, a))];
  const order = div(eitherRoot(sub(pow(shift, 2), sum(fixed))), call("Abs", half));
  const argument = div(mul(eitherRoot(isModified ? neg(b) : b), pow(x, half)), call("Abs", half));
  context.step`This is Bessel's equation of order ${order} in ${argument}`;
  return { functions: names.map((name) => mul(pow(x, shift), call(name, order, argument))) };
}
