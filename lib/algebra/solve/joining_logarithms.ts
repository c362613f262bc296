/** Equations in several logarithms. */
import { cancel, commonMeasure } from "../polynomial/forms.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { div, exp, mul, neg, pow, product, sub, sum } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import { type Expr, factorsOf, isCall, num, rationalOf, type Sym, termsOf } from "../tree/expr.ts";
import { partition } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { candidatesFor, type Search } from "./candidates.ts";
import { allOf } from "./isolate.ts";

/** Terms c·log(u) as their c and u; undefined if any term is something else. */
function logTerms(terms: readonly Expr[], x: Sym): [scale: Expr, inner: Expr][] | undefined {
  return allOf(terms, (term): [Expr, Expr][] | undefined => {
    const [free, [log, other]] = partition(factorsOf(term), x);
    return isCall(log, "log") && !other ? [[product(free), log.args[0]]] : undefined;
  });
}

export function byJoiningLogarithms(f: Expr, search: Search): Expr[] | undefined {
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
  step`Join the logarithms and undo them: ${inner} = ${value}`;
  return candidatesFor(sub(inner, value), search);
}
