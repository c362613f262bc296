/** The first terms of functions whose argument `u` runs to infinity with the given sign. */
import { Rational } from "../../numbers/rational.ts";
import { evenBernoulli } from "../../numerics/gamma.ts";
import { add, div, exp, mul, neg, pow, sub, sum } from "../tree/arithmetic.ts";
import { type Expr, HALF, isOne, num, ONE, PI, ratio, TWO } from "../tree/expr.ts";
import { call } from "../tree/functions.ts";

function inverseSeries(u: Expr, coefficients: number[], spacing: number): Expr {
  return sum(
    coefficients.map((c, k) => mul(num(Rational.fromDecimal(c)), pow(u, -1 - spacing * k))),
  );
}

/** Stirling's series for log gamma(u). */
function logGamma(u: Expr): Expr {
  const tail = [1, 2, 3].map((k) =>
    mul(num(evenBernoulli(k)), ratio(1, 2 * k * (2 * k - 1)), pow(u, 1 - 2 * k))
  );
  return add(
    mul(sub(u, HALF), call("log", u)),
    neg(u),
    mul(HALF, call("log", mul(TWO, PI))),
    ...tail,
  );
}

function complementaryError(u: Expr): Expr {
  return mul(
    exp(neg(pow(u, 2))),
    inverseSeries(u, [1, -0.5, 0.75, -1.875], 2),
    pow(PI, ratio(-1, 2)),
  );
}

/** Enough terms for any ordinary limit; the checker catches one that needs more. */
export const ASYMPTOTIC_FORMS: Record<string, (u: Expr, sign: Expr) => Expr | undefined> = {
  gamma: (u, sign) => isOne(sign) ? exp(logGamma(u)) : undefined,
  factorial: (u, sign) => isOne(sign) ? mul(u, exp(logGamma(u))) : undefined,
  erf: (u, sign) => sub(sign, complementaryError(u)),
  erfc: (u, sign) => add(ONE, neg(sign), complementaryError(u)),
  erfi: (u) =>
    mul(exp(pow(u, 2)), inverseSeries(u, [1, 0.5, 0.75, 1.875], 2), pow(PI, ratio(-1, 2))),
  Ei: (u) => mul(exp(u), inverseSeries(u, [1, 1, 2, 6], 1)),
  li: (u) => mul(u, inverseSeries(call("log", u), [1, 1, 2, 6], 1)),
  Si: (u, sign) =>
    sub(mul(sign, HALF, PI), add(div(call("cos", u), u), div(call("sin", u), pow(u, 2)))),
  Ci: (u, sign) =>
    isOne(sign) ? sub(div(call("sin", u), u), div(call("cos", u), pow(u, 2))) : undefined,
  fresnels: (u, sign) =>
    sub(mul(sign, HALF), div(call("cos", mul(HALF, PI, pow(u, 2))), mul(PI, u))),
  fresnelc: (u, sign) =>
    add(mul(sign, HALF), div(call("sin", mul(HALF, PI, pow(u, 2))), mul(PI, u))),
};
