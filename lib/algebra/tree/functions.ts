/** Function calls in canonical form: known values are put in and minus signs taken out. */
import { Rational } from "../../numbers/rational.ts";
import { Undefined } from "../../numerics/ball.ts";
import {
  add,
  distribute,
  div,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
  sum,
} from "./arithmetic.ts";
import { definitionOf } from "./definitions.ts";
import { expand } from "./expand.ts";
import {
  callNode,
  constant,
  contains,
  E,
  type Expr,
  factorsOf,
  HALF,
  I,
  integerOf,
  isCall,
  isExp,
  isOne,
  isZero,
  MINUS_ONE,
  nameOf,
  num,
  ONE,
  PI,
  ratio,
  rationalOf,
  same,
  termsOf,
  TWO,
  ZERO,
} from "./expr.ts";
import { INTEGER_FUNCTIONS } from "./integer_functions.ts";
import { isNonnegative, isReal, signOf } from "./signs.ts";
import { canonical } from "./substitute.ts";
import { primePowers } from "./surds.ts";
import { inverseTrig, trig } from "./trig_values.ts";

const ODD = new Set(
  "asin atan acot sinh tanh coth csch asinh atanh erf erfi Si Shi fresnels fresnelc sign".split(
    " ",
  ),
);
const EVEN = new Set(["cosh", "sech", "Abs"]);

/** The real and imaginary parts, where expanding shows them. */
export function realAndImaginary(e: Expr): [Expr, Expr] | undefined {
  if (isReal(e)) return [e, ZERO];
  const terms = termsOf(expand(e));
  const re = sum(terms.filter((term) => !contains(term, I)));
  const im = sum(terms.filter((term) => contains(term, I)).map((term) => div(term, I)));
  return isReal(re) && isReal(im) ? [re, im] : undefined;
}

function withParts(z: Expr, use: (re: Expr, im: Expr) => Expr | undefined): Expr | undefined {
  const parts = realAndImaginary(z);
  return parts && use(...parts);
}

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

function absolute(x: Expr): Expr | undefined {
  if (isNonnegative(x)) return x;
  if (signOf(x) === -1) return neg(x);
  const known = factorsOf(x).filter((factor) => signOf(factor) || same(factor, I));
  if (x.kind === "mul" && known.length > 0) {
    return product([...known, div(x, product(known))].map((factor) => call("Abs", factor)));
  }
  if (contains(x, I)) return withParts(x, (re, im) => sqrt(expand(add(pow(re, 2), pow(im, 2)))));
}

function atan2(y: Expr, x: Expr): Expr | undefined {
  const [across, up] = [signOf(x), signOf(y)];
  if (across === 1) return call("atan", div(y, x));
  if (across === undefined || up === undefined) return undefined;
  if (across === -1) return add(call("atan", div(y, x)), up < 0 ? neg(PI) : PI);
  if (up === 0) throw new Undefined("Zero has no argument");
  return mul(ratio(up, 2), PI);
}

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

function lambertW(x: Expr, branch: Expr = ZERO): Expr | undefined {
  const isReal = isZero(branch) || same(branch, MINUS_ONE);
  if (isReal && same(x, neg(pow(E, -1)))) return MINUS_ONE;
  if (!isZero(branch)) return undefined;
  if (isZero(x)) return ZERO;
  return same(x, E) ? ONE : callNode("LambertW", [x]);
}

function polygamma(order: Expr, x: Expr): Expr | undefined {
  const [n, at] = [integerOf(order), integerOf(x)];
  if (n === undefined || at === undefined || n < 0 || at < 1 || at > 100) return undefined;
  const head = sum(Array.from({ length: at - 1 }, (_, k) => pow(num(k + 1), -n - 1)));
  if (n === 0) return sub(head, constant("EulerGamma"));
  return mul(num(n % 2 ? 1 : -1), call("factorial", order), sub(call("zeta", num(n + 1)), head));
}

function dilogarithm(x: Expr): Expr | undefined {
  if (isZero(x)) return ZERO;
  if (isOne(x) || same(x, MINUS_ONE)) return div(pow(PI, 2), num(isOne(x) ? 6 : -12));
  if (same(x, HALF)) return sub(div(pow(PI, 2), num(12)), mul(HALF, pow(call("log", TWO), 2)));
}

const RULES: Record<string, (...args: Expr[]) => Expr | undefined> = {
  sin: (x) => trig("sin", x),
  cos: (x) => trig("cos", x),
  tan: (x) => trig("tan", x),
  cot: (x) => trig("cot", x),
  sec: (x) => trig("sec", x),
  csc: (x) => trig("csc", x),
  asin: (x) => inverseTrig("asin", x),
  acos: (x) => inverseTrig("acos", x),
  atan: (x) => inverseTrig("atan", x),
  acot: (x) => isZero(x) ? mul(HALF, PI) : inverseTrig("atan", pow(x, -1)),
  atan2,
  sinh: (x) => hyperbolic("sinh", x),
  cosh: (x) => hyperbolic("cosh", x),
  tanh: (x) => hyperbolic("tanh", x),
  sech: (x) => isZero(x) ? ONE : undefined,
  coth: (x) => isZero(x) ? pow(x, -1) : undefined,
  csch: (x) => isZero(x) ? pow(x, -1) : undefined,
  acosh: (x) => isOne(x) ? ZERO : undefined,
  erfc: (x) => isZero(x) ? ONE : undefined,
  log: (x, base) =>
    base ? rationalLog(x, base) ?? div(call("log", x), call("log", base)) : naturalLog(x),
  Abs: absolute,
  sign: (x) => signOf(x) === undefined ? undefined : num(signOf(x)!),
  re: (z) => withParts(z, (re) => re),
  im: (z) => withParts(z, (_, im) => im),
  arg: (z) => withParts(z, (re, im) => atan2(im, re)),
  conjugate: (z) => withParts(z, (re, im) => sub(re, mul(I, im))),
  LambertW: lambertW,
  polylog: (_two, x) => dilogarithm(x),
  polygamma,
};

export function call(name: string, ...given: Expr[]): Expr {
  const args = given.map(distribute);
  const definition = definitionOf(name, args);
  if (definition) return canonical(definition);
  const [x] = args;
  if ((ODD.has(name) || EVEN.has(name)) && looksNegative(x)) {
    return mul(ODD.has(name) ? MINUS_ONE : ONE, call(name, neg(x)));
  }
  const value = (RULES[name] ?? INTEGER_FUNCTIONS[name])?.(...args);
  return value ?? (ODD.has(name) && isZero(x) ? ZERO : callNode(name, args));
}
