import { cancel, commonMeasure } from "../polynomial/forms.ts";
import { logarithmOfSize, withPowersJoined } from "../simplify/logarithms.ts";
import { div, mul, pow, product, sub, sum } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import {
  asPower,
  contains,
  type Expr,
  factorsOf,
  freshSymbol,
  isZero,
  num,
  rationalOf,
  termsOf,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { toDouble } from "../tree/signs.ts";
import { partition } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { candidatesFor, candidatesIn, type Search } from "./candidates.ts";
import { allOf } from "./isolate.ts";

/** Exponentials that, divided by one of them, are all powers of one: 9^x, 6^x and 4^x. */
export function byRatioOfExponentials(f: Expr, search: Search): Expr[] | undefined {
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
  step`Divide by ${terms[0][1]} and put ${u} = ${
    withPowersJoined(pow(div(terms[1][1], terms[0][1]), num(measure)))
  }: ${changed} = 0`;
  const values = candidatesIn(u, changed, search)?.filter((value) => !(toDouble(value) <= 0));
  return values &&
    allOf(
      values,
      (value) => candidatesFor(sub(mul(num(measure), logs[1]), call("log", value)), search),
    );
}
