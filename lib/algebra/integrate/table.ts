/** Standard integrals of functions of a linear argument. */
import { allOf } from "../all_of.ts";
import { add, call, div, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { asPower, factorsOf, integerOf, isOne, isZero, nameOf } from "../expression/inspect.ts";
import { type Expr, HALF, ONE, type Sym } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";

function log(u: Expr): Expr {
  return call("log", u);
}

/** By the function's name and its exponent. */
const STANDARD: Partial<Record<string, (u: Expr) => Expr>> = {
  "sin 1": (u) => neg(call("cos", u)),
  "cos 1": (u) => call("sin", u),
  "tan 1": (u) => neg(log(call("cos", u))),
  "cot 1": (u) => log(call("sin", u)),
  "tan 2": (u) => sub(call("tan", u), u),
  "cot 2": (u) => neg(add(call("cot", u), u)),
  "cos -1": (u) => log(add(call("tan", u), call("sec", u))),
  "sin -1": (u) => neg(log(add(call("cot", u), call("csc", u)))),
  "cos -2": (u) => call("tan", u),
  "sin -2": (u) => neg(call("cot", u)),
  "sinh 1": (u) => call("cosh", u),
  "cosh 1": (u) => call("sinh", u),
  "tanh 1": (u) => log(call("cosh", u)),
  "coth 1": (u) => log(call("sinh", u)),
  "tanh 2": (u) => sub(u, call("tanh", u)),
  "cosh -2": (u) => call("tanh", u),
  "sinh -2": (u) => neg(call("coth", u)),
  "log -1": (u) => call("li", u),
  "floor 1": (u) => mul(call("floor", u), sub(u, mul(HALF, add(call("floor", u), ONE)))),
  "ceiling 1": (u) => mul(call("ceiling", u), sub(u, mul(HALF, sub(call("ceiling", u), ONE)))),
};

/** The rate at which a product of exponentials with linear exponents grows. */
export function growthRate(f: Expr, x: Sym): Expr | undefined {
  const rates = allOf(factorsOf(f).map(asPower), ([base, exponent]) => {
    const [slope] = (!contains(base, x) && asLinear(exponent, x)) || [];
    return slope && [mul(slope, log(base))];
  });
  return rates && sum(rates);
}

/** The integral of base^exponent, for a linear base. */
export function byPowerRule(context: Context, base: Expr, exponent: Expr, x: Sym): Expr {
  const [raised, slope] = [add(exponent, ONE), differentiate(base, x)];
  if (isZero(raised)) context.step`The reciprocal of ${base} integrates to a logarithm`;
  else context.step`Power rule: raise the exponent of ${base} to ${raised} and divide by it`;
  return div(isZero(raised) ? log(base) : div(pow(base, raised), raised), slope);
}

export function fromTable(context: Context, f: Expr, x: Sym): Expr | undefined {
  const rate = growthRate(f, x);
  if (rate && !vanishes(rate)) {
    context.step`Exponential rule: divide ${f} by its rate of growth, ${rate}`;
    return div(f, rate);
  }
  const [base, exponent] = asPower(f);
  if (contains(exponent, x)) return undefined;
  if (asLinear(base, x) && !(base.kind === "add" && isOne(exponent))) {
    return byPowerRule(context, base, exponent, x);
  }
  const rule = STANDARD[`${nameOf(base)} ${integerOf(exponent)}`];
  const [inner] = (rule && asLinear(base.args[0], x)) || [];
  if (!rule || !inner) return undefined;
  if (isOne(inner)) context.step`${f} has a standard integral`;
  else context.step`${f} has a standard integral, divided by ${inner} for the chain rule`;
  return div(rule(base.args[0]), inner);
}
