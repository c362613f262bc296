/** Rational functions of exponentials, sines and cosines, times a polynomial or an exponential. */
import { Rational } from "../../numbers/rational.ts";
import { allOf } from "../all_of.ts";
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
import { expand, expandOutside } from "../canonical/expand.ts";
import { replace, rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { factorsOf, isCall, isOne, isZero, rationalOf } from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  I,
  MINUS_ONE,
  num,
  ONE,
  type Sym,
  sym,
  ZERO,
} from "../expression/tree.ts";
import { collect, contains } from "../expression/walk.ts";
import {
  cancel,
  commonMeasure,
  isRationalIn,
  polynomialFrom,
  topAndBottom,
} from "../polynomial/forms.ts";
import { CIRCULAR, hyperbolicAsExponential, inSinesAndCosines } from "../simplify/angles.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { normalForm } from "./algebraic_numbers.ts";
import { type Pole, principalParts, withoutHigherPoles } from "./poles.ts";
import { inPowerOf, strideOf } from "./strides.ts";
import { growthRate } from "./table.ts";

const W = sym("#w");

/** Circular and hyperbolic functions of `x` as exponentials. */
export function wavesAsExponentials(e: Expr, x: Sym): Expr {
  const plain = inSinesAndCosines(hyperbolicAsExponential(e), CIRCULAR);
  return rewrite(plain, (part) => {
    if (!isCall(part, "sin", "cos") || !contains(part, x)) return undefined;
    const [up, down] = [I, neg(I)].map((unit) => exp(expand(mul(unit, part.args[0]))));
    return isCall(part, "sin") ? mul(HALF, I, sub(down, up)) : mul(HALF, add(up, down));
  });
}

/** `rational` in W = exp(rate·x), times exp(drift·x). */
interface InExponential {
  rational: Expr;
  rate: Expr;
  drift: Expr;
}

/** With the fastest W that serves, and no zero or pole at W = 0. */
function inExponential(g: Expr, x: Sym): InExponential | undefined {
  const whole = wavesAsExponentials(g, x);
  const powers = collect(whole, (part) => part.kind === "pow" && contains(part.args[1], x));
  const rates = allOf(powers, (power) => {
    const rate = growthRate(power, x);
    return rate && [rate];
  });
  const shares = rates && allOf(rates, (rate) => {
    const share = rationalOf(cancel(div(rate, rates[0])));
    return share && [share];
  });
  if (!rates || !shares?.length) return undefined;
  const measure = commonMeasure(shares);
  const direction = looksNegative(rates[0]) ? MINUS_ONE : ONE;
  const inW = new Map(powers.map((power, i) => [
    power.key,
    mul(substitute(power, x, ZERO), pow(W, mul(direction, num(shares[i].div(measure))))),
  ]));
  const rational = replace(whole, ({ key }) => inW.get(key));
  if (contains(rational, x) || !isRationalIn(rational, W)) return undefined;
  if (isZero(cancel(rational))) return undefined;
  const unit = mul(direction, num(measure), rates[0]);
  const stride = strideOf(topAndBottom(rational), W) || 1;
  const { shift, inU } = inPowerOf(rational, W, stride, W);
  return { rational: inU, rate: mul(num(stride), unit), drift: mul(num(shift), unit) };
}

/** The same function with no drift, and with W falling if that keeps it below its poles. */
function withoutDrift({ rational, rate, drift }: InExponential): Omit<InExponential, "drift"> {
  const share = rationalOf(cancel(div(drift, rate))) ?? Rational.ZERO;
  const parts = num(share.denominator);
  const finer = mul(substitute(rational, W, pow(W, parts)), pow(W, num(share.numerator)));
  const hasPoleAtOne = isZero(normalForm(substitute(topAndBottom(finer)[1], W, ONE)));
  if (!hasPoleAtOne || contains(rate, I)) return { rational: finer, rate: div(rate, parts) };
  return { rational: substitute(finer, W, pow(W, -1)), rate: neg(div(rate, parts)) };
}

/** The integral of polynomial·z/(1 − z), where z grows at `rate`. */
function ladder(polynomial: Expr, z: Expr, rate: Expr, x: Sym): Expr {
  const terms: Expr[] = [];
  for (let p = div(polynomial, rate); !isZero(p); p = neg(div(differentiate(p, x), rate))) {
    terms.push(mul(p, call("polylog", num(terms.length + 1), z)));
  }
  return sum(terms);
}

/** A polynomial times a rational function of one exponential: each simple pole gives polylogarithms. */
export function byPolylogarithms(context: Context, f: Expr, x: Sym): Expr | undefined {
  const polynomial = product(factorsOf(f).filter((factor) => isRationalIn(factor, x, true)));
  const g = div(f, polynomial);
  if (isOne(polynomial) || !inExponential(g, x)) return undefined;
  const split = withoutHigherPoles(context, g, x, (term) => !!inExponential(term, x));
  const found = split && inExponential(split.rest, x);
  if (!split || !found) return undefined;
  const { rational, rate } = withoutDrift(found);
  const parts = principalParts(context, rational, W);
  const isSimple = ({ at, weights }: Pole): boolean => weights.length === 1 && !isZero(at);
  if (!parts?.poles.length || parts.whole.length > 1 || !parts.poles.every(isSimple)) {
    return undefined;
  }
  // a/(W − r) is −(a/r)·(1 + z/(1 − z)) for z = W/r.
  const growth = exp(mul(rate, x));
  const poles = parts.poles.map(({ at, weights: [weight] }) => ({
    weight: normalForm(neg(div(weight, at))),
    z: mul(tidy(normalForm(pow(at, -1))), growth),
  }));
  const level = normalForm(add(...parts.whole, ...poles.map(({ weight }) => weight)));
  context
    .step`Split ${g} into partial fractions in ${growth}; by parts, each pole gives polylogarithms`;
  const rest = context.integrate(
    expandOutside(sub(mul(level, polynomial), mul(differentiate(polynomial, x), split.exact))),
    x,
  );
  const ladders = poles.map(({ weight, z }) => mul(weight, ladder(polynomial, z, rate, x)));
  return rest && add(mul(polynomial, split.exact), rest, ...ladders);
}

/** An exponential times a rational function of another: each pole gives a hypergeometric series. */
export function byExponentialSeries(context: Context, f: Expr, x: Sym): Expr | undefined {
  const outer = product(factorsOf(f).filter((factor) => growthRate(factor, x)));
  const found = isOne(outer) ? undefined : inExponential(div(f, outer), x);
  const parts = found && principalParts(context, found.rational, W);
  if (!found || !parts?.poles.length) return undefined;
  const pace = add(growthRate(outer, x) ?? ZERO, found.drift);
  const b = normalForm(div(pace, found.rate));
  if (b.kind === "number") return undefined;
  const growth = exp(mul(found.rate, x));
  const series = parts.poles.flatMap(({ at, weights }) =>
    weights.map((weight, k) => {
      const z = mul(normalForm(pow(at, -1)), growth);
      const scale = normalForm(mul(weight, pow(neg(at), -k - 1)));
      return mul(div(scale, pace), call("hyper", num(k + 1), b, add(b, ONE), z));
    })
  );
  const plain = parts.whole.map((c, k) =>
    div(mul(c, pow(growth, k)), add(pace, mul(num(k), found.rate)))
  );
  context.step`Split ${
    div(f, outer)
  } into partial fractions in ${growth}, and integrate the series of each`;
  return sum([...plain, ...series].map((term) => mul(outer, exp(mul(found.drift, x)), term)));
}

/** An exponential times a rational function with any poles: each gives an exponential integral. */
export function byExponentialIntegrals(context: Context, f: Expr, x: Sym): Expr | undefined {
  const outer = product(factorsOf(f).filter((factor) => growthRate(factor, x)));
  const rational = div(f, outer);
  if (isOne(outer) || !isRationalIn(rational, x)) return undefined;
  const parts = principalParts(context, rational, x);
  if (!parts?.poles.length) return undefined;
  const fractions = parts.poles.flatMap(({ at, weights }) =>
    weights.map((weight, k) => mul(weight, pow(sub(x, at), -k - 1)))
  );
  const terms = [polynomialFrom(parts.whole, x), ...fractions];
  context.step`Split ${rational} into partial fractions: ${sum(terms)}`;
  return context.integrate(sum(terms.map((term) => mul(outer, term))), x);
}
