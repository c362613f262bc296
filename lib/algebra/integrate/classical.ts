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
  rationalOf,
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
import type { Area, AreaAnswer } from "./area.ts";

function gammaOf(u: Expr): Expr {
  return call("gamma", u);
}

/** Euler's beta function, by the reflection formula when that applies. */
function beta(p: Expr, q: Expr): Expr {
  const [total, first] = [integerOf(add(p, q)), rationalOf(p)];
  if (total === 1 && !first?.isInteger) return div(PI, call("sin", mul(PI, p)));
  return div(mul(gammaOf(p), gammaOf(q)), gammaOf(add(p, q)));
}

/** `e` as scale·x^power. */
function asMonomial(e: Expr, x: Sym): [scale: Expr, power: Expr] | undefined {
  const [scale, rest] = partition(factorsOf(e), x).map(product);
  const [base, power] = asPower(rest);
  return same(base, x) && !contains(power, x) ? [scale, power] : undefined;
}

/** `e` as (a + b·inner)^n. */
function asBinomialPower(e: Expr, x: Sym): { a: Expr; b: Expr; inner: Expr; n: Expr } | undefined {
  const [base, n] = asPower(e);
  const [free, [term, other]] = partition(termsOf(base), x);
  if (free.length === 0 || !term || other || contains(n, x)) return undefined;
  const [b, inner] = partition(factorsOf(term), x).map(product);
  return { a: sum(free), b, inner, n };
}

/** The integral of x^(s − 1)·g from 0 to ∞. */
function mellin(g: Expr, s: Expr, x: Sym): Expr | undefined {
  const [rate, k] = (isExp(g) && asMonomial(neg(g.args[1]), x)) ||
    (isCall(g, "sin", "cos") && asMonomial(g.args[0], x)) || [];
  if (rate && k) {
    const phase = isExp(g) ? ONE : call(nameOf(g), mul(HALF, PI, div(s, k)));
    return div(mul(gammaOf(div(s, k)), phase), mul(k, pow(rate, div(s, k))));
  }
  const { a, b, inner, n } = asBinomialPower(g, x) ?? {};
  if (!a || !b || !inner || !n) return undefined;
  const [, power] = asMonomial(inner, x) ?? [];
  if (power) {
    return div(
      mul(
        pow(a, n),
        pow(div(a, b), div(s, power)),
        beta(div(s, power), sub(neg(n), div(s, power))),
      ),
      power,
    );
  }
  const [speed, degree] = (isExp(inner) && asMonomial(inner.args[1], x)) || [];
  if (!speed || !isOne(degree!) || !same(n, MINUS_ONE) || !isOne(pow(div(a, b), 2))) {
    return undefined;
  }
  const alternating = same(a, b) ? sub(ONE, pow(TWO, sub(ONE, s))) : ONE;
  return div(mul(alternating, gammaOf(s), call("zeta", s)), mul(b, pow(speed, s)));
}

/** A cosine times a Gaussian or over x² + b², or x times a sine over the same, from 0 to ∞. */
function fourier(f: Expr, x: Sym): Expr | undefined {
  const wave = factorsOf(f).find((factor) => isCall(factor, "sin", "cos"));
  const [frequency, degree] = (wave && asMonomial(wave.args[0], x)) || [];
  if (!wave || !frequency || !isOne(degree!)) return undefined;
  const rest = div(f, isCall(wave, "sin") ? mul(wave, x) : wave);
  const [rate, k] = (isExp(rest) && asMonomial(neg(rest.args[1]), x)) || [];
  const { a, b, inner, n } = asBinomialPower(rest, x) ?? {};
  const t = sym("#t", true);
  const transform = rate && same(k!, TWO)
    ? mul(HALF, sqrt(div(PI, rate)), exp(div(pow(t, 2), mul(num(-4), rate))))
    : a && same(inner!, pow(x, 2)) && same(n!, MINUS_ONE)
    ? div(mul(PI, exp(neg(mul(t, sqrt(div(a, b!)))))), mul(TWO, sqrt(mul(a, b!))))
    : undefined;
  return transform &&
    substitute(isCall(wave, "sin") ? neg(differentiate(transform, t)) : transform, t, frequency);
}

/** The integral of x^(s − 1)·g from 0 to 1. */
function overUnit(g: Expr, s: Expr, x: Sym): Expr | undefined {
  const [base, m] = asPower(g);
  if (same(base, neg(call("log", x)))) return div(gammaOf(add(m, ONE)), pow(s, add(m, ONE)));
  const { a, b, inner, n } = asBinomialPower(g, x) ?? {};
  const [, k] = (a && same(a, neg(b!)) && asMonomial(inner!, x)) || [];
  return k && div(mul(pow(a!, n!), beta(div(s, k), add(n!, ONE))), k);
}

function fromZero(f: Expr, x: Sym, to: Expr): Expr | undefined {
  const exponentOf = (wanted: Expr): Expr =>
    factorsOf(f).map(asPower).find(([base, n]) => same(base, wanted) && !contains(n, x))?.[1] ??
      ZERO;
  const [g, s] = [div(f, pow(x, exponentOf(x))), add(exponentOf(x), ONE)];
  if (same(to, INFINITY)) return fourier(f, x) ?? mellin(g, s, x);
  if (isOne(to)) return overUnit(g, s, x);
  const waves = sineAndCosine(x, CIRCULAR);
  const [p, q] = waves.map(exponentOf);
  const isWallis = same(to, mul(HALF, PI)) && same(f, mul(pow(waves[0], p), pow(waves[1], q)));
  return isWallis ? mul(HALF, beta(mul(HALF, add(p, ONE)), mul(HALF, add(q, ONE)))) : undefined;
}

export function byClassicalForms(context: Context, { f, x, cuts }: Area): AreaAnswer | undefined {
  const [from, to] = [cuts[0], cuts.at(-1)!];
  const isEven = same(from, neg(to)) && same(f, substitute(f, x, neg(x)));
  if (!isZero(from) && !isEven) return undefined;
  const values = allOf(termsOf(f), (term) => {
    const [free, bound] = partition(factorsOf(term), x).map(product);
    const value = fromZero(bound, x, to);
    return value && [mul(isEven ? TWO : ONE, free, value)];
  });
  if (values) {
    context
      .step`This is a classical integral, of the gamma, beta, zeta or Fourier kind, with the value ${
      sum(values)
    }`;
  }
  return values && { value: sum(values) };
}
