/** Other special functions. */
import { rangeProduct } from "../../numbers/integers.ts";
import { dilogarithm } from "../../numerics/dilogarithm.ts";
import * as V from "../../numerics/interval.ts";
import { lambertW } from "../../numerics/special.ts";
import { requireWhole } from "../../numerics/whole.ts";
import { add, call, div, exp, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isOne, isZero, same } from "../expression/inspect.ts";
import {
  callNode,
  E,
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";

function exactLambertW(x: Expr, branch: Expr = ZERO): Expr | undefined {
  const isReal = isZero(branch) || same(branch, MINUS_ONE);
  if (isReal && same(x, neg(pow(E, -1)))) return MINUS_ONE;
  if (!isZero(branch)) return undefined;
  if (isZero(x)) return ZERO;
  return same(x, E) ? ONE : callNode("LambertW", [x]);
}

function exactDilogarithm(x: Expr): Expr | undefined {
  if (isZero(x)) return ZERO;
  if (isOne(x) || same(x, MINUS_ONE)) return div(pow(PI, 2), num(isOne(x) ? 6 : -12));
  if (same(x, HALF)) return sub(div(pow(PI, 2), num(12)), mul(HALF, pow(call("log", TWO), 2)));
}

export const SPECIAL_FUNCTIONS: FunctionRecord[] = [
  {
    name: "LambertW",
    spellings: ["productlog"],
    arity: [1, 2],
    exact: exactLambertW,
    ball: (z, branch) => lambertW(z, branch ? requireWhole(branch) : 0n),
    bounds: (range, branch) =>
      branch ? V.EVERYTHING : V.monotone(
        V.inDoubles((z) => lambertW(z, 0n), Number.MAX_VALUE),
        -1 / Math.E + 1e-16,
      )(range),
    breaks: (u, branch) => [
      { kind: "edge", at: verbatim.add(verbatim.mul(E, u), ONE) },
      ...branch ? breaksAt("pole", 0)(u) : [],
    ],
    slope: (...args) => {
      const value = call("LambertW", ...args);
      return div(value, mul(args[0], add(value, ONE)));
    },
    series: {
      isSelfReferring: true,
      atZero: {
        coefficient: (k) => k ? div(pow(num(-k), k - 1), num(rangeProduct(1n, BigInt(k)))) : ZERO,
      },
    },
    inverse: (value) => [mul(value, exp(value))],
  },
  {
    name: "polylog",
    arity: [2, 2],
    main: 1,
    objection: ([order]) =>
      integerOf(order) === 2 ? undefined : "Only the dilogarithm, polylog(2, x), is known",
    exact: (_two, x) => exactDilogarithm(x),
    ball: (_two, z) => dilogarithm(z),
    breaks: (_two, u) => breaksAt("edge", 1)(u),
    slope: (_two, u) => neg(div(call("log", sub(ONE, u)), u)),
    series: {
      rewritten: (u, at) => {
        const of = (value: Expr): Expr => call("polylog", TWO, value);
        if (!at) return neg(add(of(ONE), mul(HALF, pow(call("log", neg(u)), 2)), of(pow(u, -1))));
        if (!isOne(at)) return undefined;
        return sub(of(ONE), add(mul(call("log", u), call("log", sub(ONE, u))), of(sub(ONE, u))));
      },
    },
  },
];
