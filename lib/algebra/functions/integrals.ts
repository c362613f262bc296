/** Functions that are defined as integrals: of the Gaussian, of waves, and of e^x/x. */
import { rangeProduct } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { chi, ci, ei, erf, erfc, erfi, fresnel, shi, si } from "../../numerics/special.ts";
import { add, call, div, exp, mul, neg, pow, sqrt, sub, sum } from "../canonical/arithmetic.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { isOne, isZero } from "../expression/inspect.ts";
import { constant, type Expr, HALF, num, ONE, PI, ratio, TWO } from "../expression/tree.ts";

function inverseSeries(u: Expr, coefficients: number[], spacing: number): Expr {
  return sum(
    coefficients.map((c, k) => mul(num(Rational.fromDecimal(c)), pow(u, -1 - spacing * k))),
  );
}

function complementaryError(u: Expr): Expr {
  return mul(
    exp(neg(pow(u, 2))),
    inverseSeries(u, [1, -0.5, 0.75, -1.875], 2),
    pow(PI, ratio(-1, 2)),
  );
}

function gaussian(exponent: Expr): Expr {
  return div(mul(TWO, exp(exponent)), sqrt(PI));
}

/** Euler's constant, then ±1/(k·k!) with the sign that `signOfTerm` gives, which may be zero. */
function logarithmicCoefficients(signOfTerm: (k: number) => number): (k: number) => Expr {
  return (k) =>
    k ? ratio(signOfTerm(k), BigInt(k) * rangeProduct(1n, BigInt(k))) : constant("EulerGamma");
}

const ODD_AND_REAL = { parity: "odd", realFor: "real" } as const;

export const INTEGRAL_FUNCTIONS: FunctionRecord[] = [
  {
    ...ODD_AND_REAL,
    name: "erf",
    ball: erf,
    bounds: V.monotone(V.inDoubles(erf, 7)),
    sign: "of the argument",
    slope: (u) => gaussian(neg(pow(u, 2))),
    series: { atInfinity: (u, sign) => sub(sign, complementaryError(u)) },
  },
  {
    name: "erfc",
    exact: (x) => isZero(x) ? ONE : undefined,
    ball: erfc,
    bounds: V.monotone(V.inDoubles(erfc, 30)),
    realFor: "real",
    slope: (u) => neg(gaussian(neg(pow(u, 2)))),
    series: {
      rewritten: (u) => sub(ONE, call("erf", u)),
      atInfinity: (u, sign) => add(ONE, neg(sign), complementaryError(u)),
    },
  },
  {
    ...ODD_AND_REAL,
    name: "erfi",
    ball: erfi,
    bounds: V.monotone(V.inDoubles(erfi, 30)),
    sign: "of the argument",
    slope: (u) => gaussian(pow(u, 2)),
    series: {
      atInfinity: (u) =>
        mul(exp(pow(u, 2)), inverseSeries(u, [1, 0.5, 0.75, 1.875], 2), pow(PI, ratio(-1, 2))),
    },
  },
  {
    ...ODD_AND_REAL,
    name: "fresnels",
    ball: (z) => fresnel(z)[0],
    slope: (u) => call("sin", mul(HALF, PI, pow(u, 2))),
    series: {
      atInfinity: (u, sign) =>
        sub(mul(sign, HALF), div(call("cos", mul(HALF, PI, pow(u, 2))), mul(PI, u))),
    },
  },
  {
    ...ODD_AND_REAL,
    name: "fresnelc",
    ball: (z) => fresnel(z)[1],
    slope: (u) => call("cos", mul(HALF, PI, pow(u, 2))),
    series: {
      atInfinity: (u, sign) =>
        add(mul(sign, HALF), div(call("sin", mul(HALF, PI, pow(u, 2))), mul(PI, u))),
    },
  },
  {
    name: "Ei",
    alsoSymbols: ["ei"],
    ball: ei,
    breaks: breaksAt("pole", 0),
    realFor: "real",
    slope: (u) => div(exp(u), u),
    series: {
      atZero: { coefficient: logarithmicCoefficients(() => 1), logarithm: "of the size" },
      atInfinity: (u) => mul(exp(u), inverseSeries(u, [1, 1, 2, 6], 1)),
    },
  },
  {
    name: "li",
    alsoSymbols: ["li"],
    ball: (z) => ei(C.log(z)),
    breaks: (u) => [...breaksAt("pole", 1)(u), ...breaksAt("edge", 0)(u)],
    slope: (u) => pow(call("log", u), -1),
    series: {
      rewritten: (u) => call("Ei", call("log", u)),
      atInfinity: (u) => mul(u, inverseSeries(call("log", u), [1, 1, 2, 6], 1)),
    },
  },
  {
    ...ODD_AND_REAL,
    name: "Si",
    alsoSymbols: ["si"],
    ball: si,
    sign: "of the argument",
    slope: (u) => div(call("sin", u), u),
    series: {
      atInfinity: (u, sign) =>
        sub(mul(sign, HALF, PI), add(div(call("cos", u), u), div(call("sin", u), pow(u, 2)))),
    },
  },
  {
    name: "Ci",
    alsoSymbols: ["ci"],
    ball: ci,
    breaks: breaksAt("pole", 0),
    slope: (u) => div(call("cos", u), u),
    series: {
      atZero: {
        coefficient: logarithmicCoefficients((k) => k % 2 ? 0 : k % 4 ? -1 : 1),
        logarithm: "principal",
      },
      atInfinity: (u, sign) =>
        isOne(sign) ? sub(div(call("sin", u), u), div(call("cos", u), pow(u, 2))) : undefined,
    },
  },
  {
    ...ODD_AND_REAL,
    name: "Shi",
    alsoSymbols: ["shi"],
    ball: shi,
    sign: "of the argument",
    slope: (u) => div(call("sinh", u), u),
  },
  {
    name: "Chi",
    alsoSymbols: ["chi"],
    ball: chi,
    breaks: breaksAt("pole", 0),
    slope: (u) => div(call("cosh", u), u),
    series: {
      atZero: {
        coefficient: logarithmicCoefficients((k) => k % 2 ? 0 : 1),
        logarithm: "principal",
      },
    },
  },
];
