import { allOf } from "../all_of.ts";
import { call, div, mul, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { toDouble } from "../canonical/signs.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { asPower, factorsOf, isZero, rationalOf, termsOf } from "../expression/inspect.ts";
import { type Expr, num } from "../expression/tree.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import { cancel, commonMeasure } from "../polynomial/forms.ts";
import { logarithmOfSize, withPowersJoined } from "../simplify/logarithms.ts";
import { candidatesFor, candidatesIn, type Search } from "./search.ts";

/** Exponentials that, divided by one of them, are all powers of one: 9^x, 6^x and 4^x. */
export function byRatioOfExponentials(
  context: Context,
  f: Expr,
  search: Search,
): Expr[] | undefined {
  const terms = termsOf(f).map((term) => partition(factorsOf(term), search.x).map(product));
  const isExponential = (e: Expr): boolean =>
    factorsOf(e).every((factor) => !contains(asPower(factor)[0], search.x));
  if (terms.length < 3 || !terms.every(([, e]) => isExponential(e))) return undefined;
  const logs = terms.map(([, e]) => expand(logarithmOfSize(div(e, terms[0][1]))));
  const ratios = logs.map((log) =>
    isZero(logs[1]) ? undefined : rationalOf(cancel(div(log, logs[1])))
  );
  if (!ratios.every((r) => !!r)) return undefined;
  const measure = commonMeasure(ratios);
  const u = freshSymbol(["u", "v"], [f, search.turns], true);
  const changed = sum(terms.map(([scale], i) => mul(scale, pow(u, num(ratios[i].div(measure))))));
  context.step`Divide by ${terms[0][1]} and put ${u} = ${
    withPowersJoined(pow(div(terms[1][1], terms[0][1]), num(measure)))
  }: ${changed} = 0`;
  const values = candidatesIn(context, u, changed, search)?.filter((value) =>
    !(toDouble(value) <= 0)
  );
  return values &&
    allOf(
      values,
      (value) =>
        candidatesFor(context, sub(mul(num(measure), logs[1]), call("log", value)), search),
    );
}
