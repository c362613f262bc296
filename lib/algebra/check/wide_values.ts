/**
 * Real values past the range of a ball's exponent, held by their logarithms. That gives a walk one
 * more storey of a tower of exponentials, and lets it start from x = e^t.
 */
import type { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { type Ball, Uncertain, Undefined } from "../../numerics/ball.ts";
import { TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { realPart } from "../../numerics/whole.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { meaningOf, recordOf } from "../expression/function_record.ts";
import { isExp, literalOf } from "../expression/inspect.ts";
import type { Call, Sym, Tree } from "../expression/tree.ts";
import { mentions } from "../expression/walk.ts";

/** A value as a ball, or as its sign and the logarithm of its size. */
type Wide = Ball | { sign: 1 | -1; log: Ball };

/** A logarithm of up to this many bits is turned back into a ball, well inside what one holds. */
const PLAIN_LOG_BITS = 36;
const MOST_BALL_LOG_BITS = 42;
/** From this many bits on, Stirling's first terms give log gamma to within 1/x. */
const STIRLING_BITS = 24;

function logarithm(x: Ball): Ball {
  return C.log(C.of(R.abs(x))).re;
}

function signOfWide(x: Wide): 1 | -1 {
  const sign = "log" in x ? x.sign : R.sign(x);
  if (sign === 0) throw new Uncertain();
  return sign;
}

function logOfSize(x: Wide): Ball {
  return "log" in x ? x.log : logarithm(x);
}

function fromLog(sign: 1 | -1, log: Ball): Wide {
  if (R.upper(log) > PLAIN_LOG_BITS) return { sign, log };
  const size = C.exp(C.of(log)).re;
  return sign > 0 ? size : R.neg(size);
}

/** A tiny value becomes a small ball round zero. A huge one has none. */
function plain(x: Wide): Ball {
  if (!("log" in x)) return x;
  if (R.upper(x.log) < MOST_BALL_LOG_BITS) {
    return R.mul(R.ball(BigInt(x.sign)), C.exp(C.of(x.log)).re);
  }
  if (R.sign(x.log) < 0) return R.ball(0n, 0, -(2 ** (PLAIN_LOG_BITS - 1)));
  throw R.sign(x.log) > 0 ? new TooLarge("The value is too large to work with") : new Uncertain();
}

function isBall(x: Wide): x is Ball {
  return !("log" in x);
}

function wideSum(terms: Wide[]): Wide {
  if (terms.every(isBall)) return terms.reduce(R.add);
  const balls = terms.filter(isBall).reduce(R.add, R.ZERO);
  const parts = [...terms.filter((term) => !isBall(term)), ...R.isExactZero(balls) ? [] : [balls]];
  const logs = parts.map(logOfSize);
  const top = logs.reduce((a, b) => R.sign(R.sub(b, a)) > 0 ? b : a);
  const shares = parts.map((part, i) =>
    logs[i] === top
      ? R.ball(BigInt(signOfWide(part)))
      : plain(fromLog(signOfWide(part), R.sub(logs[i], top)))
  );
  const total = shares.reduce(R.add);
  return fromLog(signOfWide(total), R.add(top, logarithm(total)));
}

function wideProduct(factors: Wide[]): Wide {
  if (factors.every((factor) => isBall(factor) && !(Math.abs(factor.size) > 2 ** PLAIN_LOG_BITS))) {
    return factors.map(plain).reduce(R.mul);
  }
  const sign = factors.map(signOfWide).reduce((a, b) => a === b ? 1 : -1);
  return fromLog(sign, factors.map(logOfSize).reduce(R.add));
}

function widePower(base: Wide, exponent: Wide, whole: Rational | undefined): Wide {
  const isModest = isBall(base) && whole &&
    Math.abs(base.size * whole.toNumber()) < 2 ** PLAIN_LOG_BITS;
  if (isModest) return realPart(C.rationalPower(C.of(base), whole));
  if (signOfWide(base) < 0 && !whole?.isInteger) throw new Undefined("The value is not real");
  const isOdd = signOfWide(base) < 0 && whole?.numerator !== undefined &&
    whole.numerator % 2n !== 0n;
  return fromLog(isOdd ? -1 : 1, plain(wideProduct([logOfSize(base), exponent])));
}

function wideCall(e: Call, args: Wide[]): Wide {
  const [u] = args;
  if (e.name === "log" && args.length === 1 && signOfWide(u) > 0) return logOfSize(u);
  if (e.name === "Abs" && !isBall(u)) return { sign: 1, log: u.log };
  if (
    (e.name === "gamma" || e.name === "factorial") && isBall(u) && R.sign(u) > 0 &&
    u.size > STIRLING_BITS
  ) {
    const z = e.name === "gamma" ? u : R.add(u, R.ONE);
    const halfLog = R.scale(logarithm(R.div(R.scale(C.pi().re, 1), z)), -1);
    return fromLog(1, R.widen(R.add(R.mul(z, R.sub(logarithm(z), R.ONE)), halfLog), -z.size));
  }
  const value = recordOf(e.name).ball?.(...args.map((arg) => C.of(plain(arg))));
  if (!value) throw new Undefined(`${e.name} has no numerical value`);
  return realPart(value);
}

function wideValue(e: Tree, x: Sym, point: Point): Wide {
  if (e.kind === "symbol" || !mentions(e, x)) return realPart(evaluate(e, point));
  const meaning = meaningOf(e);
  if (meaning) return wideValue(meaning, x, point);
  if (isExp(e)) return fromLog(1, plain(wideValue(e.args[1], x, point)));
  const args = e.args.map((arg) => wideValue(arg, x, point));
  if (e.kind === "add") return wideSum(args);
  if (e.kind === "mul") return wideProduct(args);
  if (e.kind === "pow") return widePower(args[0], args[1], literalOf(e.args[1]));
  return e.kind === "call" ? wideCall(e, args) : realPart(evaluate(e, point));
}

/** The value, where it fits in a ball, however large its parts. */
export function valueThroughLogs(e: Tree, x: Sym, point: Point): Complex {
  return C.of(plain(wideValue(e, x, point)));
}

/** sign·log(1 + size), which runs to infinity just when the value does. */
export function compressedValue(e: Tree, x: Sym, point: Point): Complex {
  const value = wideValue(e, x, point);
  const isHuge = !isBall(value) && R.sign(value.log) > 0;
  const size = isHuge ? value.log : logarithm(R.add(R.ONE, R.abs(plain(value))));
  return C.of(signOfWide(value) > 0 ? size : R.neg(size));
}
