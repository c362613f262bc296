/** Functions that are only shorthand. Both the methods and the checker read them by these meanings. */
import { ReckonerError } from "../../errors.ts";
import { callNode, E, type Expr, HALF, MINUS_ONE, node, num, ONE, PI, ratio, TWO } from "./expr.ts";

export const verbatim = {
  add: (...terms: Expr[]): Expr => node("add", terms),
  mul: (...factors: Expr[]): Expr => node("mul", factors),
  pow: (base: Expr, exponent: Expr): Expr => node("pow", [base, exponent]),
  neg: (e: Expr): Expr => node("mul", [MINUS_ONE, e]),
  sub: (a: Expr, b: Expr): Expr => node("add", [a, verbatim.neg(b)]),
  div: (a: Expr, b: Expr): Expr => node("mul", [a, node("pow", [b, MINUS_ONE])]),
  call: (name: string, ...args: Expr[]): Expr => callNode(name, args),
};

const { add, mul, pow, sub, div, call } = verbatim;

function mean(...values: Expr[]): Expr {
  return div(add(...values), num(values.length));
}

/** By the sum of squares, whose size is linear in the number of values. */
function variance(values: Expr[], divisor: number): Expr {
  if (divisor < 1) throw new ReckonerError("A sample's deviation needs at least two values");
  const squares = add(...values.map((value) => pow(value, TWO)));
  return div(sub(squares, div(pow(add(...values), TWO), num(values.length))), num(divisor));
}

/** Halves go away from zero, as on a calculator. */
function round(value: Expr, places: Expr = num(0)): Expr {
  const scale = pow(num(10), places);
  const steps = call("floor", add(mul(call("Abs", value), scale), HALF));
  return div(mul(call("sign", value), steps), scale);
}

const DEFINITIONS = new Map<string, (...args: Expr[]) => Expr>(Object.entries({
  exp: (x: Expr) => pow(E, x),
  sqrt: (x: Expr) => pow(x, HALF),
  cbrt: (x: Expr) => pow(x, ratio(1, 3)),
  root: (x: Expr, n: Expr) => pow(x, div(ONE, n)),
  log10: (x: Expr) => call("log", x, num(10)),
  log2: (x: Expr) => call("log", x, TWO),
  radians: (x: Expr) => div(mul(x, PI), num(180)),
  degrees: (x: Expr) => div(mul(x, num(180)), PI),
  asec: (x: Expr) => call("acos", div(ONE, x)),
  acsc: (x: Expr) => call("asin", div(ONE, x)),
  acoth: (x: Expr) => call("atanh", div(ONE, x)),
  asech: (x: Expr) => call("acosh", div(ONE, x)),
  acsch: (x: Expr) => call("asinh", div(ONE, x)),
  hypot: (...sides: Expr[]) => pow(add(...sides.map((side) => pow(side, TWO))), HALF),
  permutations: (n: Expr, k: Expr) => mul(call("binomial", n, k), call("factorial", k)),
  trunc: (x: Expr) => mul(call("sign", x), call("floor", call("Abs", x))),
  round,
  mean,
  sum: add,
  variance: (...values: Expr[]) => variance(values, values.length - 1),
  pvariance: (...values: Expr[]) => variance(values, values.length),
  stdev: (...values: Expr[]) => pow(variance(values, values.length - 1), HALF),
  pstdev: (...values: Expr[]) => pow(variance(values, values.length), HALF),
}));

/** What a shorthand call stands for, verbatim; undefined for a function that is not shorthand. */
export function definitionOf(name: string, args: readonly Expr[]): Expr | undefined {
  return DEFINITIONS.get(name)?.(...args);
}
