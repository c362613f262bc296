import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { exp } from "../tree/arithmetic.ts";
import {
  asPower,
  collect,
  contains,
  type Expr,
  freshSymbol,
  integerOf,
  isCall,
  same,
  some,
  splitCoefficient,
} from "../tree/expr.ts";
import { substitute } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { candidatesIn, type Search } from "./candidates.ts";

/** With log x in it, x is positive and so is some e^t. */
export function byExponentialSubstitution(f: Expr, search: Search): Expr[] | undefined {
  const { x } = search;
  const logs = collect(f, (part) => isCall(part, "log") && contains(part, x));
  const isPositive =
    logs.some(({ args }) =>
      (integerOf(asPower(splitCoefficient(args[0])[1])[1]) ?? 1) % 2 !== 0 &&
      splitCoefficient(args[0])[0].sign > 0 && same(asPower(splitCoefficient(args[0])[1])[0], x)
    ) ||
    some(f, (part) => part.kind === "pow" && same(part.args[0], x) && contains(part.args[1], x));
  if (!isPositive || search.depth > 4) return undefined;
  const t = freshSymbol(["t", "u"], [f, search.turns]);
  const changed = withLogarithmsOpened(substitute(f, x, exp(t)));
  step`Put ${x} = ${exp(t)}: ${changed} = 0`;
  return candidatesIn(t, changed, search)?.map(exp);
}
