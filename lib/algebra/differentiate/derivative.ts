/** Differentiation by the textbook rules. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { add, call, div, mul, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expandOutside } from "../canonical/expand.ts";
import { inSimplerFunctions, partition, rebuild, substitute } from "../canonical/substitute.ts";
import { recordOf } from "../expression/function_record.ts";
import { asPower, same } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import {
  applied,
  type Binder,
  binder,
  type Call,
  type Expr,
  MINUS_ONE,
  ONE,
  type Sym,
  ZERO,
} from "../expression/tree.ts";
import { contains, mentions } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { orderedTerms } from "../print/order.ts";

/** A rule's name, and what it gives when `d` supplies the derivatives of the parts. */
type Rule = [name: string, apply: (d: (part: Expr) => Expr) => Expr];

function powerRule(e: Expr, x: Sym): Rule {
  const [base, exponent] = e.args;
  const chain = (inner: Expr): string => same(inner, x) ? "" : " with the chain rule";
  if (!contains(exponent, x)) {
    return [
      `Power rule${chain(base)}`,
      (d) => mul(exponent, pow(base, sub(exponent, ONE)), d(base)),
    ];
  }
  if (!contains(base, x)) {
    return [`Exponential rule${chain(exponent)}`, (d) => mul(e, call("log", base), d(exponent))];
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

function callRule(e: Call<"canonical">, x: Sym): Rule {
  const { slope, gradient, main = 0 } = recordOf(e.name);
  const u = e.args[main];
  const name = same(u, x) ? `Derivative of ${e.name}` : "Chain rule";
  if (gradient) return [name, (d) => chained(e, gradient(...e.args), d)];
  if (slope && e.args.every((arg, i) => i === main || !contains(arg, x))) {
    return [name, (d) => mul(slope(...e.args), d(u))];
  }
  const plain = inSimplerFunctions(e);
  if (plain) return [`Rewrite ${e.name}`, (d) => d(plain)];
  throw new ReckonerError(`Cannot differentiate ${e.name}`);
}

/** The chain rule, from the partial derivative in each argument. */
function chained(e: Expr, partials: Expr[], d: (part: Expr) => Expr): Expr {
  return sum(e.args.map((arg, i) => mul(partials[i], d(arg))));
}

function binderRule({ operator, variable, args }: Binder<"canonical">, x: Sym): Rule {
  const [body, ...rest] = args;
  const isFreeInBody = variable.name !== x.name && contains(body, x);
  const inside = (d: (part: Expr) => Expr): Expr =>
    isFreeInBody ? binder(operator, variable, [d(body), ...rest]) : ZERO;
  if (operator === "RootSum") {
    if (!mentions(rest[0], x) || variable.name === x.name) return ["Sum rule", inside];
    throw new ReckonerError("Cannot differentiate a RootSum whose polynomial holds the variable");
  }
  return ["Fundamental theorem of calculus", (d) => {
    const [lower, upper] = rest.map((end) =>
      contains(end, x) ? mul(substitute(body, variable, end), d(end)) : ZERO
    );
    return add(sub(upper, lower), inside(d));
  }];
}

function ruleFor(e: Expr, x: Sym, isShown: boolean): Rule {
  switch (e.kind) {
    case "number":
    case "constant":
    case "symbol":
      return ["Constant rule", () => same(e, x) ? ONE : ZERO];
    case "add":
      return ["Sum rule", (d) => sum((isShown ? orderedTerms(e) : e.args).map(d))];
    case "mul":
      return productRule(e, x, isShown);
    case "pow":
      return powerRule(e, x);
    case "call":
      return callRule(e, x);
    case "applied": {
      const partials = e.orders.map((n, i) => applied(e.name, e.args, e.orders.with(i, n + 1)));
      return ["Chain rule", (d) => chained(e, partials, d)];
    }
    case "binder":
      return binderRule(e, x);
    case "piecewise":
      return ["Each case in turn", (d) => rebuild(e, e.args.map((arg, i) => i % 2 ? arg : d(arg)))];
    case "relation":
    case "logic":
    case "list":
    case "operation":
    case "quantity":
      throw new ReckonerError(`Cannot differentiate a ${e.kind}`);
  }
}

/** `hear` is told of each rule once its parts are done, and then the rules are those a student uses. */
export function differentiate(
  e: Expr,
  x: Sym,
  hear?: (rule: string, part: Expr, slope: Expr) => void,
): Expr {
  const known = new Map<string, Expr>([[x.key, ONE]]);
  const d = (part: Expr): Expr => {
    if (!contains(part, x)) return ZERO;
    const earlier = known.get(part.key);
    if (earlier) return earlier;
    const [name, apply] = ruleFor(part, x, !!hear);
    const slope = apply(d);
    known.set(part.key, slope);
    hear?.(name, part, slope);
    return slope;
  };
  return d(e);
}
