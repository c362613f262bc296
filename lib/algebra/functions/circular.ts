/** The circular functions and their inverses. */
import * as N from "../../export/notation.ts";
import { Undefined } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { holdsZero } from "../../numerics/interval.ts";
import { realPart } from "../../numerics/whole.ts";
import { add, call, div, mul, neg, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import {
  type Break,
  breaksAt,
  type FunctionRecord,
  recordOf,
} from "../expression/function_record.ts";
import { integerOf, isZero } from "../expression/inspect.ts";
import { type Expr, HALF, num, ONE, PI, ratio, type Tree, TWO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { inverseTrig, trig } from "./trig_values.ts";

export function overRoot(radicand: Expr): Expr {
  return pow(radicand, ratio(-1, 2));
}

/** The `inverse` of 1/f, from the record of f. */
export function inverseOfReciprocal(name: string): FunctionRecord["inverse"] {
  return (value, turn) => isZero(value) ? [] : recordOf(name).inverse?.(pow(value, -1), turn) ?? [];
}

/** The record of a function that is `name` of the reciprocal. */
export function ofReciprocal(own: string, name: string): FunctionRecord {
  return { name: own, meaning: (x) => verbatim.call(name, verbatim.div(ONE, x)) };
}

function wave(name: string): FunctionRecord {
  const period = verbatim.mul(TWO, PI);
  return { name, exact: (x) => trig(name, x), period, isMeromorphic: true, realFor: "real" };
}

function polesOfSine(u: Tree): Break[] {
  return [{ kind: "pole", at: u, spacing: PI }];
}

function polesOfCosine(u: Tree): Break[] {
  return polesOfSine(verbatim.add(u, verbatim.mul(HALF, PI)));
}

export function exactAngle(y: Expr, x: Expr): Expr | undefined {
  const [across, up] = [signOf(x), signOf(y)];
  if (across === 1) return call("atan", div(y, x));
  if (across === undefined || up === undefined) return undefined;
  if (across === -1) return add(call("atan", div(y, x)), up < 0 ? neg(PI) : PI);
  if (up === 0) throw new Undefined("Zero has no argument");
  return mul(ratio(up, 2), PI);
}

export const CIRCULAR_FUNCTIONS: FunctionRecord[] = [
  {
    ...wave("sin"),
    ball: (z) => C.sinCos(z)[0],
    bounds: V.sine,
    slope: (u) => call("cos", u),
    series: { isSelfReferring: true },
    inverse: (value, turn) =>
      [call("asin", value), sub(PI, call("asin", value))].map((u) => add(u, mul(TWO, turn()))),
    printRank: 2,
  },
  {
    ...wave("cos"),
    ball: (z) => C.sinCos(z)[1],
    bounds: V.cosine,
    slope: (u) => neg(call("sin", u)),
    series: { isSelfReferring: true },
    inverse: (value, turn) =>
      [call("acos", value), neg(call("acos", value))].map((u) => add(u, mul(TWO, turn()))),
    printRank: 3,
  },
  {
    ...wave("tan"),
    spellings: ["tg"],
    alsoSymbols: ["tg"],
    ball: (z) => C.div(...C.sinCos(z)),
    bounds: (a) => holdsZero(V.cosine(a)) ? V.EVERYTHING : V.monotone(Math.tan)(a),
    breaks: polesOfCosine,
    slope: (u) => add(pow(call("tan", u), 2), ONE),
    inverse: (value, turn) => [add(call("atan", value), turn())],
    printRank: 4,
  },
  {
    ...wave("cot"),
    spellings: ["cotan"],
    ball: (z) => C.sinCos(z).reduceRight((cos, sin) => C.div(cos, sin)),
    bounds: (a) => holdsZero(V.sine(a)) ? V.EVERYTHING : V.monotone((x) => 1 / Math.tan(x))(a),
    breaks: polesOfSine,
    slope: (u) => neg(add(pow(call("cot", u), 2), ONE)),
    inverse: (value, turn) => [
      add(isZero(value) ? mul(HALF, PI) : call("atan", pow(value, -1)), turn()),
    ],
    printRank: 5,
  },
  {
    ...wave("sec"),
    ball: (z) => C.inverse(C.sinCos(z)[1]),
    bounds: V.over(V.cosine),
    breaks: polesOfCosine,
    slope: (u) => mul(call("sec", u), call("tan", u)),
    inverse: inverseOfReciprocal("cos"),
  },
  {
    ...wave("csc"),
    spellings: ["cosec"],
    ball: (z) => C.inverse(C.sinCos(z)[0]),
    bounds: V.over(V.sine),
    breaks: polesOfSine,
    slope: (u) => neg(mul(call("csc", u), call("cot", u))),
    inverse: inverseOfReciprocal("sin"),
  },
  {
    name: "asin",
    parity: "odd",
    exact: (x) => inverseTrig("asin", x),
    ball: C.asin,
    bounds: V.monotone(Math.asin, -1, 1),
    breaks: breaksAt("edge", 1, -1),
    slope: (u) => overRoot(sub(ONE, pow(u, 2))),
    series: {
      rewritten: (u, at) => {
        if (!at || Math.abs(integerOf(at) ?? 0) !== 1) return undefined;
        const halfGap = call("asin", sqrt(mul(HALF, sub(ONE, mul(at, u)))));
        return mul(at, sub(mul(HALF, PI), mul(TWO, halfGap)));
      },
    },
    inverse: (value) => [call("sin", value)],
  },
  {
    name: "acos",
    exact: (x) => inverseTrig("acos", x),
    ball: C.acos,
    bounds: V.monotone(Math.acos, -1, 1),
    breaks: breaksAt("edge", 1, -1),
    slope: (u) => neg(overRoot(sub(ONE, pow(u, 2)))),
    series: { rewritten: (u) => sub(mul(HALF, PI), call("asin", u)) },
    inverse: (value) => [call("cos", value)],
  },
  {
    name: "atan",
    parity: "odd",
    exact: (x) => inverseTrig("atan", x),
    ball: C.atan,
    bounds: V.monotone(Math.atan),
    realFor: "real",
    sign: "of the argument",
    slope: (u) => pow(add(pow(u, 2), ONE), -1),
    series: {
      rewritten: (u, at, sign) =>
        at ? undefined : sub(mul(sign(), HALF, PI), call("atan", pow(u, -1))),
    },
    inverse: (value) => [call("tan", value)],
  },
  {
    name: "acot",
    parity: "odd",
    exact: (x) => isZero(x) ? mul(HALF, PI) : inverseTrig("atan", pow(x, -1)),
    ball: (z) => C.isExactZero(z) ? C.scale(C.pi(), -1) : C.atan(C.inverse(z)),
    bounds: (a) => V.monotone(Math.atan)(V.reciprocal(a) ?? V.EVERYTHING),
    breaks: breaksAt("jump", 0),
    realFor: "real",
    slope: (u) => neg(pow(add(pow(u, 2), ONE), -1)),
    series: { rewritten: (u) => call("atan", pow(u, -1)) },
    inverse: (value) => [call("cot", value)],
  },
  ofReciprocal("asec", "acos"),
  ofReciprocal("acsc", "asin"),
  {
    name: "atan2",
    spellings: ["arctan2"],
    arity: [2, 2],
    exact: exactAngle,
    ball: (y, x) => C.of(C.arg(C.of(realPart(x), realPart(y)))),
    breaks: breaksAt("jump", 0),
    realFor: "real",
    gradient: (y, x) => [x, neg(y)].map((top) => div(top, add(pow(x, 2), pow(y, 2)))),
  },
  {
    name: "radians",
    alsoSymbols: ["radians"],
    meaning: (x) => verbatim.div(verbatim.mul(x, PI), num(180)),
    layOut: ([x], set) => N.power(set.base(x), N.operator("∘")),
  },
  {
    name: "degrees",
    alsoSymbols: ["degrees"],
    meaning: (x) => verbatim.div(verbatim.mul(x, num(180)), PI),
  },
];
