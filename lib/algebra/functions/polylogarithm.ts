/** The polylogarithms. */
import { dilogarithm } from "../../numerics/dilogarithm.ts";
import { add, call, div, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isOne, isZero, same } from "../expression/inspect.ts";
import { type Expr, HALF, MINUS_ONE, num, ONE, PI, TWO, ZERO } from "../expression/tree.ts";

function exactDilogarithm(x: Expr): Expr | undefined {
  if (isZero(x)) return ZERO;
  if (isOne(x) || same(x, MINUS_ONE)) return div(pow(PI, 2), num(isOne(x) ? 6 : -12));
  if (same(x, HALF)) return sub(div(pow(PI, 2), num(12)), mul(HALF, pow(call("log", TWO), 2)));
}

export const POLYLOGARITHMS: FunctionRecord[] = [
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
