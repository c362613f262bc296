/** Roots, the exponential and logarithms. */
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { Rational } from "../../numbers/rational.ts";
import { Undefined } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { add, call, div, exp, mul, neg, pow } from "../canonical/arithmetic.ts";
import { isReal, signOf } from "../canonical/signs.ts";
import { primePowers } from "../canonical/surds.ts";
import { breaksAt, type FunctionRecord, type Typesetter } from "../expression/function_record.ts";
import { isExp, isOne, isZero, rationalOf, same } from "../expression/inspect.ts";
import {
  E,
  type Expr,
  HALF,
  I,
  num,
  ONE,
  PI,
  ratio,
  type Tree,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";

function naturalLog(x: Expr): Expr | undefined {
  if (isZero(x)) throw new Undefined("log(0) has no value");
  if (isOne(x)) return ZERO;
  if (same(x, E)) return ONE;
  if (same(x, I)) return mul(HALF, I, PI);
  if (isExp(x) && isReal(x.args[1])) return x.args[1];
  if (signOf(x) === -1) return add(call("log", neg(x)), mul(I, PI));
  if (x.kind === "number" && x.value.numerator === 1n) {
    return neg(call("log", num(x.value.denominator)));
  }
}

/** log(x)/log(base) when it is a rational number. */
function rationalLog(x: Expr, base: Expr): Expr | undefined {
  const [value, radix] = [rationalOf(x), rationalOf(base)];
  if (value?.sign !== 1 || radix?.sign !== 1 || radix.isOne) return undefined;
  const [prime, times] = primePowers(radix)[0];
  const exponent = Rational.of(new Map(primePowers(value)).get(prime) ?? 0, times);
  const gap = Math.abs(
    exponent.toNumber() * Math.log(radix.toNumber()) - Math.log(value.toNumber()),
  );
  return !(gap > 1) && same(pow(base, num(exponent)), x) ? num(exponent) : undefined;
}

function logarithmTo(base: Tree, u: Tree, set: Typesetter): Notation {
  return set.applied({ kind: "scripts", base: N.functionName("log"), sub: set.whole(base) }, [u]);
}

function radical(radicand: Tree, index: Tree | undefined, set: Typesetter): Notation {
  return { kind: "root", radicand: set.whole(radicand), index: index && set.whole(index) };
}

export const POWER_FUNCTIONS: FunctionRecord[] = [
  {
    name: "exp",
    meaning: (x) => verbatim.pow(E, x),
    layOut: ([x], set) => N.power(N.symbol("e"), set.whole(x)),
    printRank: 0,
  },
  {
    name: "sqrt",
    meaning: (x) => verbatim.pow(x, HALF),
    layOut: ([x], set) => radical(x, undefined, set),
  },
  {
    name: "cbrt",
    meaning: (x) => verbatim.pow(x, ratio(1, 3)),
    layOut: ([x], set) => radical(x, num(3), set),
  },
  {
    name: "root",
    spellings: ["nthroot"],
    alsoSymbols: ["root"],
    arity: [2, 2],
    meaning: (x, n) => verbatim.pow(x, verbatim.div(ONE, n)),
    layOut: ([x, n], set) => radical(x, n, set),
  },
  {
    name: "hypot",
    arity: [1, Infinity],
    meaning: (...sides) =>
      verbatim.pow(verbatim.add(...sides.map((side) => verbatim.pow(side, TWO))), HALF),
  },
  {
    name: "log",
    spellings: ["ln"],
    arity: [1, 2],
    plainly: (x, base) => base && verbatim.div(verbatim.call("log", x), verbatim.call("log", base)),
    exact: (x, base) =>
      base ? rationalLog(x, base) ?? div(call("log", x), call("log", base)) : naturalLog(x),
    ball: (z, base) => base ? C.div(C.log(z), C.log(base)) : C.log(z),
    bounds: V.monotone(Math.log, 0),
    breaks: (x, base) => [
      ...breaksAt("pole", 0)(x),
      ...base ? breaksAt("pole", 0, 1)(base) : [],
    ],
    realFor: "nonnegative",
    slope: (u) => pow(u, -1),
    inverse: (value) => [exp(value)],
    layOut: ([x, base], set) =>
      base ? logarithmTo(base, x, set) : set.applied(N.functionName("log"), [x]),
    printRank: 1,
  },
  {
    name: "log10",
    spellings: ["lg"],
    alsoSymbols: ["lg"],
    meaning: (x) => verbatim.call("log", x, num(10)),
    layOut: ([x], set) => logarithmTo(num(10), x, set),
  },
  {
    name: "log2",
    meaning: (x) => verbatim.call("log", x, TWO),
    layOut: ([x], set) => logarithmTo(TWO, x, set),
  },
];
