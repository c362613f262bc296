/** Quick bounds, in doubles, on the real values that a tree takes while one symbol ranges. */
import type { Rational } from "../../numbers/rational.ts";
import { attempt, spend } from "../../numerics/budget.ts";
import { definitionOf, verbatim } from "../tree/definitions.ts";
import { inSimplerFunctions } from "../tree/derivative.ts";
import { type Expr, isExp, mentions, nameOf, type Sym } from "../tree/expr.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { applyFunction, evaluate, literalOf, type Point } from "./evaluate.ts";

export interface Interval {
  low: number;
  high: number;
  /** Whether it may hold a pole, a jump, a corner or the edge of the domain. */
  isBroken: boolean;
}

/** Undefined stands for no real value anywhere in the range. */
type Bounds = Interval | undefined;
export type Bounder = (low: number, high: number) => Bounds;

const EVERYTHING: Interval = { low: -Infinity, high: Infinity, isBroken: true };
/** Several roundings' worth, as `Math` functions are good to about one. */
const SLACK = 2 ** -50;

function spanning(isBroken: boolean, ...values: number[]): Interval {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (Number.isNaN(low)) return { ...EVERYTHING, isBroken };
  return {
    low: Math.min(low * (low > 0 ? 1 - SLACK : 1 + SLACK), Number.MAX_VALUE),
    high: Math.max(high * (high > 0 ? 1 + SLACK : 1 - SLACK), -Number.MAX_VALUE),
    isBroken,
  };
}

export function holdsZero({ low, high }: Interval): boolean {
  return low <= 0 && high >= 0;
}

/** Zero times infinity is zero here, as an infinite bound is never reached. Underflow is not zero. */
function times(p: number, q: number): number {
  return p && q ? p * q || Math.sign(p) * Math.sign(q) * Number.MIN_VALUE : 0;
}

function multiply(a: Interval, b: Interval): Interval {
  return spanning(
    a.isBroken || b.isBroken,
    times(a.low, b.low),
    times(a.low, b.high),
    times(a.high, b.low),
    times(a.high, b.high),
  );
}

function plus(a: Interval, b: Interval): Interval {
  return spanning(a.isBroken || b.isBroken, a.low + b.low, a.high + b.high);
}

function reciprocal(a: Interval): Bounds {
  if (a.low < 0 && a.high > 0) return EVERYTHING;
  if (a.low === 0 && a.high === 0) return undefined;
  return spanning(a.isBroken || holdsZero(a), 1 / (a.low || 0), 1 / (a.high || -0));
}

function monotone(
  f: (x: number) => number,
  least = -Infinity,
  most = Infinity,
): (a: Interval) => Bounds {
  return ({ low, high, isBroken }) => {
    if (high < least || low > most) return undefined;
    const meetsEdge = (low <= least && least > -Infinity) || (high >= most && most < Infinity);
    return spanning(isBroken || meetsEdge, f(Math.max(low, least)), f(Math.min(high, most)));
  };
}

function magnitude(a: Interval): Interval {
  const ends = [Math.abs(a.low), Math.abs(a.high)];
  return {
    low: holdsZero(a) ? 0 : Math.min(...ends),
    high: Math.max(...ends),
    isBroken: a.isBroken,
  };
}

function wave(f: (x: number) => number, crest: number): (a: Interval) => Interval {
  return ({ low, high, isBroken }) => {
    const reaches = (phase: number): boolean =>
      Math.floor((high - phase) / (2 * Math.PI) + 1e-9) >= (low - phase) / (2 * Math.PI) - 1e-9;
    if (!(Math.abs(low) + Math.abs(high) < 1e7)) return { low: -1, high: 1, isBroken };
    return spanning(
      isBroken,
      f(low),
      f(high),
      reaches(crest) ? 1 : f(low),
      reaches(crest + Math.PI) ? -1 : f(low),
    );
  };
}

function stepped(f: (x: number) => number): (a: Interval) => Interval {
  return (a) => ({
    low: f(a.low),
    high: f(a.high),
    isBroken: a.isBroken || f(a.low) !== f(a.high),
  });
}

function over(f: (a: Interval) => Bounds): (a: Interval) => Bounds {
  return (a) => {
    const inner = f(a);
    return inner && reciprocal(inner);
  };
}

const sine = wave(Math.sin, Math.PI / 2);
const cosine = wave(Math.cos, 0);
const hyperbolicCosine = (a: Interval): Bounds => monotone(Math.cosh)(magnitude(a));
const exponential = monotone((x) => Math.exp(x) || Number.MIN_VALUE);

const FUNCTIONS: Record<string, (a: Interval) => Bounds> = {
  sin: sine,
  cos: cosine,
  tan: (a) => holdsZero(cosine(a)) ? EVERYTHING : monotone(Math.tan)(a),
  cot: (a) => holdsZero(sine(a)) ? EVERYTHING : monotone((x) => 1 / Math.tan(x))(a),
  sec: over(cosine),
  csc: over(sine),
  sinh: monotone(Math.sinh),
  cosh: hyperbolicCosine,
  tanh: monotone(Math.tanh),
  coth: over(monotone(Math.tanh)),
  sech: over(hyperbolicCosine),
  csch: over(monotone(Math.sinh)),
  asin: monotone(Math.asin, -1, 1),
  acos: monotone(Math.acos, -1, 1),
  atan: monotone(Math.atan),
  acot: (a) => monotone(Math.atan)(reciprocal(a) ?? EVERYTHING),
  asinh: monotone(Math.asinh),
  acosh: monotone(Math.acosh, 1),
  atanh: monotone(Math.atanh, -1, 1),
  log: monotone(Math.log, 0),
  Abs: (a) => ({ ...magnitude(a), isBroken: a.isBroken || holdsZero(a) }),
  sign: stepped(Math.sign),
  floor: stepped(Math.floor),
  ceiling: stepped(Math.ceil),
  erf: monotone(slowly("erf", 7)),
  erfc: monotone(slowly("erfc", 30)),
  erfi: monotone(slowly("erfi", 30)),
  LambertW: monotone(slowly("LambertW", Number.MAX_VALUE), -1 / Math.E + 1e-16),
  gamma: gammaBounds,
  factorial: (a) => gammaBounds(plus(a, spanning(false, 1))),
};

/** A function that `Math` lacks, taken as constant past ±`reach`. */
function slowly(name: string, reach: number): (x: number) => number {
  return (x) => {
    const at = C.fromNumber(Math.max(-reach, Math.min(x, reach)));
    const value = attempt(() => R.withPrecision(96, () => applyFunction(name, [at])));
    return value ? R.toNumber(value.re) : NaN;
  };
}

/** Gamma is convex on the positive reals, with its least value near 1.4616. */
function gammaBounds({ low, high, isBroken }: Interval): Interval {
  if (low <= 0) return EVERYTHING;
  const nearestDip = Math.max(low, Math.min(high, 1.4616321449683622));
  return spanning(isBroken, ...[low, high, nearestDip].map(slowly("gamma", 200)));
}

function power(base: Interval, exponent: Rational): Bounds {
  if (exponent.sign < 0) return over((a) => power(a, exponent.neg()))(base);
  const n = exponent.toNumber();
  const raise = (x: number): number => x ** n || Math.sign(x) * Number.MIN_VALUE;
  if (!exponent.isInteger) return monotone(raise, 0)(base);
  return monotone(raise)(n % 2 ? base : magnitude(base));
}

function chain(inner: Bounder, outer: (a: Interval) => Bounds): Bounder {
  return (low, high) => {
    const value = inner(low, high);
    return value && outer(value);
  };
}

/**
 * Compiles `e` as a function of `x`, with other symbols at `point`. A function with no rule here
 * is taken to range over everything, which is true and proves nothing.
 */
export function bounderOf(e: Expr, x: Sym, point: Point): Bounder {
  const compile = (part: Expr): Bounder => bounderOf(part, x, point);
  if (!mentions(e, x)) {
    const value = attempt(() => C.withSnapping(() => evaluate(e, point)));
    const isReal = value && R.mayBeZero(value.im);
    const error = isReal ? 2 ** value.re.error : 0;
    const bounds = isReal
      ? spanning(false, R.toNumber(value.re) - error, R.toNumber(value.re) + error)
      : undefined;
    return () => bounds;
  }
  if (e.kind === "symbol") return (low, high) => ({ low, high, isBroken: false });
  if (e.kind === "add" || e.kind === "mul") {
    const [parts, join] = [e.args.map(compile), e.kind === "add" ? plus : multiply];
    return (low, high) => {
      spend(parts.length / 4);
      return parts.map((part) => part(low, high)).reduce((a, b) => a && b && join(a, b));
    };
  }
  const [first, second] = e.args;
  if (isExp(e)) return chain(compile(second), exponential);
  if (e.kind === "pow") {
    const exponent = literalOf(second);
    if (exponent) return chain(compile(first), (base) => power(base, exponent));
    return chain(compile(verbatim.mul(second, verbatim.call("log", first))), exponential);
  }
  const name = nameOf(e);
  const meaning = name === "log" && second
    ? verbatim.div(verbatim.call(name, first), verbatim.call(name, second))
    : definitionOf(name, e.args) ?? inSimplerFunctions(e);
  if (meaning) return compile(meaning);
  return name in FUNCTIONS && !second ? chain(compile(first), FUNCTIONS[name]) : () => EVERYTHING;
}
