/** A rational term by its poles, and the sum that each pole gives. */
import { Rational } from "../../numbers/rational.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { add, call, div, looksNegative, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { isCall, isOne, isZero, nameOf, rationalOf, same, termsOf } from "../expression/inspect.ts";
import {
  constant,
  type Expr,
  HALF,
  I,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asQuotient, cancel } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import { rationalized } from "../simplify/radicals.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";

/** weight/(k + shift)^order. */
export interface Pole {
  weight: Expr;
  shift: Expr;
  order: number;
}

/** The partial fractions over the complex numbers, if no factor below is past the quadratic. */
export function polesOf(context: Context, f: Expr, k: Sym): Pole[] | undefined {
  const [ring, { top, bottom }] = asQuotient(f, k);
  const { factors } = factorPoly(bottom);
  if (factors.some(([factor]) => P.degreeIn(factor, 0) > 2)) return undefined;
  const roots = factors.flatMap(([factor, times]) => {
    const coefficients = P.coefficientsIn(factor, 0).map((c) => ring.toExpr(c));
    return context.quietly(() => context.polynomialRoots(coefficients, k)).map((root) => ({
      root: expand(root),
      times,
    }));
  });
  const leading = ring.toExpr(P.coefficientsIn(bottom, 0).at(-1) ?? P.ONE);
  return roots.flatMap((own) => {
    const others = roots.filter((other) => other !== own).map(({ root, times }) =>
      pow(sub(k, root), -times)
    );
    let regular = mul(div(ring.toExpr(top), leading), ...others);
    return Array.from({ length: own.times }, (_, n) => {
      if (n > 0) regular = div(differentiate(regular, k), num(n));
      return {
        weight: cancel(rationalized(substitute(regular, k, own.root))),
        shift: neg(own.root),
        order: own.times - n,
      };
    });
  }).filter(({ weight }) => !isZero(weight));
}

export function poleTerm({ weight, shift, order }: Pole, k: Sym): Expr {
  return mul(weight, pow(expand(add(k, shift)), -order));
}

/** Gauss's formula is used for denominators up to this, whose cosines are known in surds. */
const MOST_DIGAMMA_DENOMINATOR = 12;

/** −ψ(p/q) for 0 < p < q, by Gauss's digamma theorem. */
function gaussDigamma({ numerator, denominator }: Rational): Expr {
  const [p, q] = [Number(numerator), Number(denominator)];
  const waves = Array.from(
    { length: Math.floor((q - 1) / 2) },
    (_, i) =>
      mul(
        num(-2),
        call("cos", mul(PI, ratio(2 * (i + 1) * p, q))),
        call("log", call("sin", mul(PI, ratio(i + 1, q)))),
      ),
  );
  return add(
    constant("EulerGamma"),
    call("log", num(2 * q)),
    mul(HALF, PI, call("cot", mul(PI, ratio(p, q)))),
    ...waves,
  );
}

/** The sum of 1/(j + a)^order over all whole j, which is a derivative of π·cot(πa). */
function twoSidedSum(order: number, a: Expr): Expr {
  const x = freshSymbol(["x"], [a]);
  let total = mul(PI, call("cot", mul(PI, x)));
  for (let n = 1; n < order; n++) total = div(differentiate(total, x), num(-n));
  return rewrite(substitute(total, x, a), (part) => {
    if (!isCall(part, "sin", "cos", "cot", "csc", "tan")) return undefined;
    const angle = expand(part.args[0]);
    const [re, im] = (contains(angle, I) && realAndImaginary(angle)) || [angle, ZERO];
    const [sin, cos, sinh, cosh] = [
      call("sin", re),
      call("cos", re),
      call("sinh", im),
      call("cosh", im),
    ];
    const [sine, cosine] = [
      add(mul(sin, cosh), mul(I, cos, sinh)),
      sub(mul(cos, cosh), mul(I, sin, sinh)),
    ];
    const forms = {
      sin: [sine, ONE],
      cos: [cosine, ONE],
      cot: [cosine, sine],
      csc: [ONE, sine],
      tan: [sine, cosine],
    };
    const [top, bottom] = forms[nameOf(part) as keyof typeof forms];
    return div(top, bottom);
  });
}

/** The terms between a shift and its fractional part are written out, so there may be this many. */
const MOST_OFFSET = 2000;

/** The sum of 1/(j + a)^order over j ≥ 0. For order 1 it is −ψ(a), right where the weights cancel. */
export function hurwitzSum(order: number, given: Expr): Expr {
  const a = expand(given);
  const offset = termsOf(a).map(rationalOf).find(Boolean) ?? Rational.ZERO;
  const steps = Number(offset.ceil()) - 1;
  if (Math.abs(steps) > MOST_OFFSET) throw new TooLarge("The sum starts too far from its poles");
  if (steps !== 0) {
    const base = sub(a, num(steps));
    const between = Array.from(
      { length: Math.abs(steps) },
      (_, j) => pow(add(steps > 0 ? base : a, num(j)), -order),
    );
    return sub(hurwitzSum(order, base), mul(num(Math.sign(steps)), sum(between)));
  }
  const rest = sub(a, num(offset));
  if (isOne(a)) return order === 1 ? constant("EulerGamma") : call("zeta", num(order));
  if (order > 1 && same(a, HALF)) {
    return mul(num(2n ** BigInt(order) - 1n), call("zeta", num(order)));
  }
  if (order === 1 && isZero(rest) && offset.denominator <= MOST_DIGAMMA_DENOMINATOR) {
    return gaussDigamma(offset);
  }
  // Of a and 1 − a only one is kept, so that the two cancel where the term is symmetric.
  if (isZero(rest) ? offset.toNumber() > 0.5 : looksNegative(rest)) {
    return sub(twoSidedSum(order, a), mul(pow(MINUS_ONE, order), hurwitzSum(order, sub(ONE, a))));
  }
  return div(
    mul(pow(MINUS_ONE, order), call("polygamma", num(order - 1), a)),
    call("factorial", num(order - 1)),
  );
}

/** The sum of z^j/(j + a)^order over j ≥ 0, where logarithms and polylogarithms give it. */
export function lerchSum(z: Expr, order: number, given: Expr): Expr | undefined {
  if (isOne(z)) return hurwitzSum(order, given);
  if (same(z, MINUS_ONE)) {
    const [even, odd] = [given, add(given, ONE)].map((own) => hurwitzSum(order, div(own, TWO)));
    return div(sub(even, odd), pow(TWO, order));
  }
  const a = rationalOf(given);
  if (!a || a.denominator > 2n || (order > 1 && !a.isInteger)) return undefined;
  const steps = Number(a.ceil()) - 1;
  if (Math.abs(steps) > MOST_OFFSET) return undefined;
  const isNegative = looksNegative(z);
  const root = eitherSquareRoot(isNegative ? neg(z) : z);
  const whole = !a.isInteger
    ? div(mul(TWO, call(isNegative ? "atan" : "atanh", root)), root)
    : div(order === 1 ? neg(call("log", sub(ONE, z))) : call("polylog", num(order), z), z);
  const between = Array.from({ length: Math.abs(steps) }, (_, i) => {
    const j = Math.min(steps, 0) + i;
    return mul(pow(z, j - steps), pow(add(given, num(j - steps)), -order));
  });
  return sub(div(whole, pow(z, steps)), mul(num(Math.sign(steps)), sum(between)));
}
