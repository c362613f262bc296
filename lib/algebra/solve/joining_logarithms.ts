/** Equations in several logarithms. */
import { allOf } from "../all_of.ts";
import { div, exp, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { factorsOf, isCall, rationalOf, termsOf } from "../expression/inspect.ts";
import { type Expr, num, type Sym } from "../expression/tree.ts";
import { cancel, commonMeasure } from "../polynomial/forms.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { candidatesFor, type Search } from "./search.ts";

/** Terms c·log(u) as their c and u; undefined if any term is something else. */
function logTerms(terms: readonly Expr[], x: Sym): [scale: Expr, inner: Expr][] | undefined {
  return allOf(terms, (term): [Expr, Expr][] | undefined => {
    const [free, [log, other]] = partition(factorsOf(term), x);
    return isCall(log, "log") && !other ? [[product(free), log.args[0]]] : undefined;
  });
}

export function byJoiningLogarithms(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const [free, bound] = partition(termsOf(f), search.x);
  const logs = logTerms(bound, search.x);
  if (!logs || logs.length < 2) return undefined;
  const ratios = logs.map(([scale]) =>
    rationalOf(cancel(withLogarithmsOpened(div(scale, logs[0][0]))))
  );
  if (!ratios.every((r) => !!r)) return undefined;
  const measure = commonMeasure(ratios);
  const inner = product(logs.map(([, u], i) => pow(u, num(ratios[i].div(measure)))));
  const value = exp(
    expand(cancel(withLogarithmsOpened(div(neg(sum(free)), mul(logs[0][0], num(measure)))))),
  );
  context.step`Join the logarithms and undo them: ${inner} = ${value}`;
  return candidatesFor(context, sub(inner, value), search);
}
