/** Definite integrals that gamma, zeta and residues give, where there is no antiderivative. */
import { allOf } from "../all_of.ts";
import {
  add,
  call,
  div,
  exp,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isExp,
  isOne,
  isZero,
  nameOf,
  same,
  termsOf,
} from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  INFINITY,
  MINUS_ONE,
  num,
  ONE,
  PI,
  type Sym,
  sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { CIRCULAR, sineAndCosine } from "../simplify/angles.ts";
import { type Area, type AreaAnswer, boundsOf } from "./area.ts";

function gammaOf(u: Expr): Expr {
  return call("gamma", u);
}

/** Euler's beta function, by the reflection formula when that applies. */
function beta(p: Expr, q: Expr): Expr {
  const isReflection = isOne(add(p, q)) && integerOf(p) === undefined;
  if (isReflection) return div(PI, call("sin", mul(PI, p)));
  return div(mul(gammaOf(p), gammaOf(q)), gammaOf(add(p, q)));
}

/** scale·x^power. */
interface Monomial {
  scale: Expr;
  power: Expr;
}

function asMonomial(e: Expr, x: Sym): Monomial | undefined {
  const [scale, rest] = partition(factorsOf(e), x).map(product);
  const [base, power] = asPower(rest);
  return same(base, x) && !contains(power, x) ? { scale, power } : undefined;
}

/** The monomial m for which `e` is exp(−m). */
function asDecay(e: Expr, x: Sym): Monomial | undefined {
  return isExp(e) ? asMonomial(neg(e.args[1]), x) : undefined;
}

/** The monomial m for which `e` is sin m or cos m. */
function asWave(e: Expr, x: Sym): Monomial | undefined {
  return isCall(e, "sin", "cos") ? asMonomial(e.args[0], x) : undefined;
}

/** (a + b·inner)^n. */
interface BinomialPower {
  a: Expr;
  b: Expr;
  inner: Expr;
  n: Expr;
}

function asBinomialPower(e: Expr, x: Sym): BinomialPower | undefined {
  const [base, n] = asPower(e);
  const [free, bound] = partition(termsOf(base), x);
  if (free.length === 0 || bound.length !== 1 || contains(n, x)) return undefined;
  const [b, inner] = partition(factorsOf(bound[0]), x).map(product);
  return { a: sum(free), b, inner, n };
}

/** Each gives the integral of x^(s − 1)·g over its range, if `g` is of its kind. */
type Form = (g: Expr, s: Expr, x: Sym) => Expr | undefined;

/** exp(−c·x^k), sin(c·x^k) or cos(c·x^k), from 0 to ∞. */
const gammaForm: Form = (g, s, x) => {
  const monomial = asDecay(g, x) ?? asWave(g, x);
  if (!monomial) return undefined;
  const order = div(s, monomial.power);
  const phase = isExp(g) ? ONE : call(nameOf(g), mul(HALF, PI, order));
  return div(mul(gammaOf(order), phase), mul(monomial.power, pow(monomial.scale, order)));
};

/** (a + b·x^k)^n, from 0 to ∞. */
const betaForm: Form = (g, s, x) => {
  const binomial = asBinomialPower(g, x);
  const power = binomial && asMonomial(binomial.inner, x)?.power;
  if (!binomial || !power) return undefined;
  const { a, b, n } = binomial;
  const order = div(s, power);
  return div(mul(pow(a, n), pow(div(a, b), order), beta(order, sub(neg(n), order))), power);
};

/** 1/(exp(c·x) ± 1), from 0 to ∞. */
const zetaForm: Form = (g, s, x) => {
  const binomial = asBinomialPower(g, x);
  if (!binomial || !isExp(binomial.inner)) return undefined;
  const { a, b, inner, n } = binomial;
  const growth = asMonomial(inner.args[1], x);
  if (!growth || !isOne(growth.power) || !same(n, MINUS_ONE) || !isOne(pow(div(a, b), 2))) {
    return undefined;
  }
  const alternating = same(a, b) ? sub(ONE, pow(TWO, sub(ONE, s))) : ONE;
  return div(mul(alternating, gammaOf(s), call("zeta", s)), mul(b, pow(growth.scale, s)));
};

/** (−log x)^m, from 0 to 1. */
const logarithmForm: Form = (g, s, x) => {
  const [base, m] = asPower(g);
  if (!same(base, neg(call("log", x)))) return undefined;
  return div(gammaOf(add(m, ONE)), pow(s, add(m, ONE)));
};

/** (a − a·x^k)^n, from 0 to 1. */
const unitBetaForm: Form = (g, s, x) => {
  const binomial = asBinomialPower(g, x);
  const power = binomial && asMonomial(binomial.inner, x)?.power;
  if (!binomial || !power || !same(binomial.a, neg(binomial.b))) return undefined;
  return div(mul(pow(binomial.a, binomial.n), beta(div(s, power), add(binomial.n, ONE))), power);
};

/** The integral of g·cos(t·x) from 0 to ∞, where `g` is a Gaussian or 1/(a + b·x²). */
function cosineTransform(g: Expr, t: Sym, x: Sym): Expr | undefined {
  const decay = asDecay(g, x);
  if (decay && same(decay.power, TWO)) {
    return mul(HALF, sqrt(div(PI, decay.scale)), exp(div(pow(t, 2), mul(num(-4), decay.scale))));
  }
  const binomial = asBinomialPower(g, x);
  if (!binomial || !same(binomial.inner, pow(x, 2)) || !same(binomial.n, MINUS_ONE)) {
    return undefined;
  }
  const { a, b } = binomial;
  return div(mul(PI, exp(neg(mul(t, sqrt(div(a, b)))))), mul(TWO, sqrt(mul(a, b))));
}

/** A cosine transform, or its derivative in the frequency, which has x times a sine. */
function fourier(f: Expr, x: Sym): Expr | undefined {
  const wave = factorsOf(f).find((factor) => isCall(factor, "sin", "cos"));
  const angle = wave && asWave(wave, x);
  if (!wave || !angle || !isOne(angle.power)) return undefined;
  const [isSine, t] = [isCall(wave, "sin"), sym("#t", true)];
  const transform = cosineTransform(div(f, isSine ? mul(wave, x) : wave), t, x);
  if (!transform) return undefined;
  return substitute(isSine ? neg(differentiate(transform, t)) : transform, t, angle.scale);
}

/** The power of `base` among the factors of `f`. */
function exponentOf(base: Expr, f: Expr, x: Sym): Expr {
  const found = factorsOf(f).map(asPower).find(([own, n]) => same(own, base) && !contains(n, x));
  return found ? found[1] : ZERO;
}

/** Wallis's sin^p·cos^q, from 0 to π/2. */
function wallis(f: Expr, x: Sym): Expr | undefined {
  const [sin, cos] = sineAndCosine(x, CIRCULAR);
  const [p, q] = [exponentOf(sin, f, x), exponentOf(cos, f, x)];
  if (!same(f, mul(pow(sin, p), pow(cos, q)))) return undefined;
  return mul(HALF, beta(mul(HALF, add(p, ONE)), mul(HALF, add(q, ONE))));
}

function fromZero(f: Expr, x: Sym, to: Expr): Expr | undefined {
  const power = exponentOf(x, f, x);
  const firstOf = (...forms: Form[]): Expr | undefined =>
    forms.values().map((form) => form(div(f, pow(x, power)), add(power, ONE), x)).find(Boolean);
  if (same(to, INFINITY)) return fourier(f, x) ?? firstOf(gammaForm, betaForm, zetaForm);
  if (isOne(to)) return firstOf(logarithmForm, unitBetaForm);
  return same(to, mul(HALF, PI)) ? wallis(f, x) : undefined;
}

export function byClassicalForms(context: Context, { f, x, cuts }: Area): AreaAnswer | undefined {
  const [from, to] = boundsOf(cuts);
  const isEven = same(from, neg(to)) && same(f, substitute(f, x, neg(x)));
  if (!isZero(from) && !isEven) return undefined;
  const values = allOf(termsOf(f), (term) => {
    const [free, bound] = partition(factorsOf(term), x).map(product);
    const value = fromZero(bound, x, to);
    return value && [mul(isEven ? TWO : ONE, free, value)];
  });
  if (!values) return undefined;
  const value = sum(values);
  context
    .step`This is a classical integral, of the gamma, beta, zeta or Fourier kind, with the value ${value}`;
  return { value };
}
