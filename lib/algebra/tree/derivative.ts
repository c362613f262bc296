/** Differentiation by the textbook rules. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { orderedTerms } from "../print/order.ts";
import { shortest } from "../simplify/length.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { add, div, exp, mul, neg, pow, product, sqrt, sub, sum } from "./arithmetic.ts";
import { expandOutside } from "./expand.ts";
import {
  asPower,
  type Call,
  callNode,
  contains,
  type Expr,
  HALF,
  isCall,
  MINUS_ONE,
  ONE,
  PI,
  ratio,
  same,
  type Sym,
  TWO,
  ZERO,
} from "./expr.ts";
import { call } from "./functions.ts";
import { partition } from "./substitute.ts";

function square(u: Expr): Expr {
  return pow(u, 2);
}

function overRoot(radicand: Expr): Expr {
  return pow(radicand, ratio(-1, 2));
}

function gaussian(exponent: Expr): Expr {
  return div(mul(TWO, exp(exponent)), sqrt(PI));
}

/** The derivative of each function of one argument, at `u`. */
const SLOPES: Record<string, (u: Expr) => Expr> = {
  sin: (u) => call("cos", u),
  cos: (u) => neg(call("sin", u)),
  tan: (u) => add(square(call("tan", u)), ONE),
  cot: (u) => neg(add(square(call("cot", u)), ONE)),
  sec: (u) => mul(call("sec", u), call("tan", u)),
  csc: (u) => neg(mul(call("csc", u), call("cot", u))),
  asin: (u) => overRoot(sub(ONE, square(u))),
  acos: (u) => neg(overRoot(sub(ONE, square(u)))),
  atan: (u) => pow(add(square(u), ONE), -1),
  acot: (u) => neg(pow(add(square(u), ONE), -1)),
  sinh: (u) => call("cosh", u),
  cosh: (u) => call("sinh", u),
  tanh: (u) => sub(ONE, square(call("tanh", u))),
  coth: (u) => neg(pow(call("sinh", u), -2)),
  sech: (u) => neg(mul(call("sech", u), call("tanh", u))),
  csch: (u) => neg(mul(call("csch", u), call("coth", u))),
  asinh: (u) => overRoot(add(square(u), ONE)),
  acosh: (u) => mul(overRoot(sub(u, ONE)), overRoot(add(u, ONE))),
  atanh: (u) => pow(sub(ONE, square(u)), -1),
  log: (u) => pow(u, -1),
  Abs: (u) => call("sign", u),
  sign: () => ZERO,
  floor: () => ZERO,
  ceiling: () => ZERO,
  gamma: (u) => mul(call("gamma", u), call("polygamma", ZERO, u)),
  factorial: (u) => SLOPES.gamma(add(u, ONE)),
  erf: (u) => gaussian(neg(square(u))),
  erfc: (u) => neg(gaussian(neg(square(u)))),
  erfi: (u) => gaussian(square(u)),
  fresnels: (u) => call("sin", mul(HALF, PI, square(u))),
  fresnelc: (u) => call("cos", mul(HALF, PI, square(u))),
  Ei: (u) => div(exp(u), u),
  li: (u) => pow(call("log", u), -1),
  Si: (u) => div(call("sin", u), u),
  Ci: (u) => div(call("cos", u), u),
  Shi: (u) => div(call("sinh", u), u),
  Chi: (u) => div(call("cosh", u), u),
};

/** A rule's name, and what it gives when `d` supplies the derivatives of the parts. */
type Rule = [name: string, apply: (d: (part: Expr) => Expr) => Expr];

function powerRule(e: Expr, x: Sym): Rule {
  const [base, exponent] = e.args;
  const chained = (inner: Expr): string => same(inner, x) ? "" : " with the chain rule";
  if (!contains(exponent, x)) {
    return [
      `Power rule${chained(base)}`,
      (d) => mul(exponent, pow(base, sub(exponent, ONE)), d(base)),
    ];
  }
  if (!contains(base, x)) {
    return [`Exponential rule${chained(exponent)}`, (d) => mul(e, call("log", base), d(exponent))];
  }
  return ["Logarithmic differentiation", (d) => mul(e, d(mul(exponent, call("log", base))))];
}

function productRule(e: Expr, x: Sym, isShown: boolean): Rule {
  const [free, bound] = partition(e.args, x);
  if (free.length) return ["Constant multiple rule", (d) => mul(...free, d(product(bound)))];
  const below = bound.filter((factor) => same(asPower(factor)[1], MINUS_ONE));
  if (isShown && below.length > 0 && below.length < bound.length) {
    const [u, v] = [div(e, product(below)), pow(product(below), -1)];
    return ["Quotient rule", (d) => {
      const top = sub(mul(d(u), v), mul(u, d(v)));
      return div(shortest(top, attempt(() => expandOutside(top), FORM_ALLOWANCE)), pow(v, 2));
    }];
  }
  return ["Product rule", (d) => sum(bound.map((factor, i) => product(bound.with(i, d(factor)))))];
}

function callRule(e: Call, x: Sym): Rule {
  const [u, v, w] = e.args;
  const name = same(u, x) ? `Derivative of ${e.name}` : "Chain rule";
  if (e.name in SLOPES) return [name, (d) => mul(SLOPES[e.name](u), d(u))];
  if (e.name === "LambertW") return [name, (d) => div(mul(e, d(u)), mul(u, add(e, ONE)))];
  if (e.name === "polygamma") return [name, (d) => mul(call(e.name, add(u, ONE), v), d(v))];
  if (e.name === "polylog") return [name, (d) => neg(div(mul(call("log", sub(ONE, v)), d(v)), v))];
  if (e.name === "RootSum") return ["Sum rule", (d) => callNode(e.name, [u, v, d(w)])];
  if (e.name === "atan2") {
    return [name, (d) => div(sub(mul(v, d(u)), mul(u, d(v))), add(square(u), square(v)))];
  }
  const plain = inSimplerFunctions(e);
  if (plain) return [`Rewrite ${e.name}`, (d) => d(plain)];
  throw new ReckonerError(`Cannot differentiate ${e.name}`);
}

/** Min, Max, Mod and binomial through functions that the methods know. */
export function inSimplerFunctions(e: Expr): Expr | undefined {
  const [u, v] = e.args;
  if (isCall(e, "Mod")) return sub(u, mul(v, call("floor", div(u, v))));
  if (isCall(e, "binomial")) {
    return div(call("factorial", u), mul(call("factorial", v), call("factorial", sub(u, v))));
  }
  if (!isCall(e, "Min", "Max")) return undefined;
  const sign = isCall(e, "Max") ? ONE : MINUS_ONE;
  return e.args.reduce((a, b) => mul(HALF, add(a, b, mul(sign, call("Abs", sub(a, b))))));
}

function ruleFor(e: Expr, x: Sym, isShown: boolean): Rule {
  if (e.kind === "add") {
    return ["Sum rule", (d) => sum((isShown ? orderedTerms(e) : e.args).map(d))];
  }
  return e.kind === "mul"
    ? productRule(e, x, isShown)
    : e.kind === "call"
    ? callRule(e, x)
    : powerRule(e, x);
}

/** `applied` hears of each rule once its parts are done, and then the rules are those a student uses. */
export function differentiate(
  e: Expr,
  x: Sym,
  applied?: (rule: string, part: Expr, slope: Expr) => void,
): Expr {
  const known = new Map<string, Expr>([[x.key, ONE]]);
  const d = (part: Expr): Expr => {
    if (!contains(part, x)) return ZERO;
    if (!known.has(part.key)) {
      const [name, apply] = ruleFor(part, x, !!applied);
      known.set(part.key, apply(d));
      applied?.(name, part, known.get(part.key)!);
    }
    return known.get(part.key)!;
  };
  return d(e);
}
