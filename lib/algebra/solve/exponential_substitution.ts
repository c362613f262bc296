import { exp } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { asPower, integerOf, isCall, same, splitCoefficient } from "../expression/inspect.ts";
import type { Expr } from "../expression/tree.ts";
import { collect, contains, freshSymbol, some } from "../expression/walk.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { candidatesIn, type Search } from "./search.ts";

/** Taking logarithms and this substitution undo each other, so they must not go round for long. */
const MOST_DEPTH = 5;

/** With log x in it, x is positive and so is some e^t. */
export function byExponentialSubstitution(
  context: Context,
  f: Expr,
  search: Search,
): Expr[] | undefined {
  const { x } = search;
  const logs = collect(f, (part) => isCall(part, "log") && contains(part, x));
  const isPositive =
    logs.some(({ args }) =>
      (integerOf(asPower(splitCoefficient(args[0])[1])[1]) ?? 1) % 2 !== 0 &&
      splitCoefficient(args[0])[0].sign > 0 && same(asPower(splitCoefficient(args[0])[1])[0], x)
    ) ||
    some(f, (part) => part.kind === "pow" && same(part.args[0], x) && contains(part.args[1], x));
  if (!isPositive || search.depth > MOST_DEPTH) return undefined;
  const t = freshSymbol(["t", "u"], [f, search.turns]);
  const changed = withLogarithmsOpened(substitute(f, x, exp(t)));
  context.step`Put ${x} = ${exp(t)}: ${changed} = 0`;
  return candidatesIn(context, t, changed, search)?.map(exp);
}
