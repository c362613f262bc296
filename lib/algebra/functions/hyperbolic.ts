/** The hyperbolic functions and their inverses. */
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import type { Bounds, Interval } from "../../numerics/interval.ts";
import { add, call, div, mul, neg, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isCall, isOne, isZero, nameOf } from "../expression/inspect.ts";
import { type Expr, HALF, I, ONE, PI, ZERO } from "../expression/tree.ts";
import { inverseOfReciprocal, ofReciprocal, overRoot } from "./circular.ts";

function hyperbolic(name: "sinh" | "cosh" | "tanh", x: Expr): Expr | undefined {
  const [u] = x.args;
  const pick = (sinh: Expr, cosh: Expr): Expr =>
    name === "sinh" ? sinh : name === "cosh" ? cosh : div(sinh, cosh);
  if (isZero(x)) return pick(ZERO, ONE);
  if (nameOf(x) === `a${name}`) return u;
  if (isCall(x, "asinh")) return pick(u, sqrt(add(pow(u, 2), ONE)));
  if (isCall(x, "acosh")) return pick(mul(sqrt(sub(u, ONE)), sqrt(add(u, ONE))), u);
  if (isCall(x, "log") && u.kind === "number") {
    return pick(mul(HALF, sub(u, pow(u, -1))), mul(HALF, add(u, pow(u, -1))));
  }
}

function coshBounds(a: Interval): Bounds {
  return V.monotone(Math.cosh)(V.magnitude(a));
}

const SMOOTH = { isMeromorphic: true, realFor: "real" } as const;

export const HYPERBOLIC_FUNCTIONS: FunctionRecord[] = [
  {
    ...SMOOTH,
    name: "sinh",
    parity: "odd",
    exact: (x) => hyperbolic("sinh", x),
    ball: (z) => C.sinhCosh(z)[0],
    bounds: V.monotone(Math.sinh),
    sign: "of the argument",
    slope: (u) => call("cosh", u),
    series: { isSelfReferring: true },
    inverse: (value) => [call("asinh", value)],
    printRank: 6,
  },
  {
    ...SMOOTH,
    name: "cosh",
    parity: "even",
    exact: (x) => hyperbolic("cosh", x),
    ball: (z) => C.sinhCosh(z)[1],
    bounds: coshBounds,
    sign: "positive",
    slope: (u) => call("sinh", u),
    series: { isSelfReferring: true },
    inverse: (value) => [neg(call("acosh", value)), call("acosh", value)],
    printRank: 7,
  },
  {
    ...SMOOTH,
    name: "tanh",
    parity: "odd",
    exact: (x) => hyperbolic("tanh", x),
    ball: C.tanh,
    bounds: V.monotone(Math.tanh),
    sign: "of the argument",
    slope: (u) => sub(ONE, pow(call("tanh", u), 2)),
    inverse: (value) => [call("atanh", value)],
    printRank: 8,
  },
  {
    ...SMOOTH,
    name: "coth",
    parity: "odd",
    exact: (x) => isZero(x) ? pow(x, -1) : undefined,
    ball: (z) => C.inverse(C.tanh(z)),
    bounds: V.over(V.monotone(Math.tanh)),
    breaks: breaksAt("pole", 0),
    slope: (u) => neg(pow(call("sinh", u), -2)),
    inverse: inverseOfReciprocal("tanh"),
    printRank: 9,
  },
  {
    ...SMOOTH,
    name: "sech",
    parity: "even",
    exact: (x) => isZero(x) ? ONE : undefined,
    ball: (z) => C.inverse(C.sinhCosh(z)[1]),
    bounds: V.over(coshBounds),
    sign: "positive",
    slope: (u) => neg(mul(call("sech", u), call("tanh", u))),
    inverse: inverseOfReciprocal("cosh"),
  },
  {
    ...SMOOTH,
    name: "csch",
    parity: "odd",
    exact: (x) => isZero(x) ? pow(x, -1) : undefined,
    ball: (z) => C.inverse(C.sinhCosh(z)[0]),
    bounds: V.over(V.monotone(Math.sinh)),
    breaks: breaksAt("pole", 0),
    slope: (u) => neg(mul(call("csch", u), call("coth", u))),
    inverse: inverseOfReciprocal("sinh"),
  },
  {
    name: "asinh",
    parity: "odd",
    ball: C.asinh,
    bounds: V.monotone(Math.asinh),
    realFor: "real",
    sign: "of the argument",
    slope: (u) => overRoot(add(pow(u, 2), ONE)),
    series: {
      rewritten: (u, at, sign) =>
        at ? undefined : mul(sign(), call("log", add(mul(sign(), u), sqrt(add(pow(u, 2), ONE))))),
    },
    inverse: (value) => [call("sinh", value)],
  },
  {
    name: "acosh",
    exact: (x) => isOne(x) ? ZERO : undefined,
    ball: C.acosh,
    bounds: V.monotone(Math.acosh, 1),
    breaks: breaksAt("edge", 1, -1),
    slope: (u) => mul(overRoot(sub(u, ONE)), overRoot(add(u, ONE))),
    series: { rewritten: (u) => call("log", add(u, mul(sqrt(sub(u, ONE)), sqrt(add(u, ONE))))) },
    inverse: (value) => [call("cosh", value)],
  },
  {
    name: "atanh",
    parity: "odd",
    ball: C.atanh,
    bounds: V.monotone(Math.atanh, -1, 1),
    breaks: breaksAt("pole", 1, -1),
    slope: (u) => pow(sub(ONE, pow(u, 2)), -1),
    series: {
      rewritten: (u, at, sign) => {
        if (!at) return sub(call("atanh", pow(u, -1)), mul(sign(), HALF, PI, I));
        if (Math.abs(integerOf(at) ?? 0) !== 1) return undefined;
        return mul(HALF, sub(call("log", add(ONE, u)), call("log", sub(ONE, u))));
      },
    },
    inverse: (value) => [call("tanh", value)],
  },
  ofReciprocal("acoth", "atanh"),
  ofReciprocal("asech", "acosh"),
  ofReciprocal("acsch", "asinh"),
];
