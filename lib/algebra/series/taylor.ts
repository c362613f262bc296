import { ReckonerError } from "../../errors.ts";
import type { Approach } from "../check/approach.ts";
import { orderedFactors, orderedTerms } from "../print/order.ts";
import { simplify } from "../simplify/simplify.ts";
import { add, div, mul, neg, pow, sub } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import {
  type Expr,
  infinitySign,
  integerOf,
  isConstant,
  isOne,
  isZero,
  MINUS_ONE,
  node,
  num,
  ONE,
  same,
  sym,
  termsOf,
  ZERO,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { substitute } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { step } from "../working.ts";
import { LOG_W, seriesUntil } from "./expansion.ts";
import { steadySign } from "./phases.ts";
import type { Series } from "./series.ts";

/** The terms of `e` below the power `order`, in ascending order, as a verbatim sum. */
export function taylorSeries(e: Expr, { x, target, side }: Approach, order: number): Expr {
  const w = sym("#w", true);
  const isFar = infinitySign(target) !== 0;
  const distance = isFar ? div(num(-side), x) : mul(num(side), sub(x, target));
  const moved = substitute(e, x, isFar ? div(num(-side), w) : add(target, mul(num(side), w)));
  const parts = new Map<string, [Expr, Series]>();
  const expanded = (part: Expr, series: Series): unknown => parts.set(part.key, [part, series]);
  const how = { w, logw: LOG_W, count: Math.max(order, 1), signOf: steadySign, expanded };
  const kept = seriesUntil(moved, how, (series) => series.order >= order).terms.filter(({ at }) =>
    at < order - 1e-9
  );
  if (kept.some(({ exponent }) => !isConstant(exponent))) {
    throw new ReckonerError(
      "The powers in this series depend on a parameter, so they cannot be put in order",
    );
  }
  if (!same(distance, x)) step`Write ${sym("w")} for ${distance}, which is small`;
  const small = same(distance, x) ? x : sym("w");
  for (const [part, series] of [...parts.values()].slice(-8)) {
    const first = series.terms.slice(0, 6).map(({ coefficient, exponent }) =>
      mul(substitute(coefficient, LOG_W, call("log", small)), pow(small, exponent))
    );
    step`${substitute(part, w, distance)} = ${verbatim.add(...first)} + …`;
  }
  const shift = isZero(target) || isFar ? x : verbatim.add(x, ...termsOf(neg(target)));
  const terms = kept.flatMap(({ coefficient, exponent }) => {
    const isWhole = integerOf(exponent) !== undefined;
    const signed = mul(
      coefficient,
      isWhole && side === (isFar ? 1 : -1) ? pow(MINUS_ONE, exponent) : ONE,
    );
    const factor = simplify(
      substitute(
        signed,
        LOG_W,
        isFar ? neg(call("log", pow(distance, -1))) : call("log", distance),
      ),
    );
    if (vanishes(factor)) return [];
    if (isZero(exponent)) return orderedTerms(factor);
    if (!isWhole || shift === x) {
      return [mul(factor, pow(isWhole && isFar ? pow(x, -1) : isWhole ? x : distance, exponent))];
    }
    const power = isOne(exponent) ? shift : node("pow", [shift, exponent], false);
    return [isOne(factor) ? power : verbatim.mul(...orderedFactors(factor), power)];
  });
  return terms.length > 1 ? verbatim.add(...terms) : terms[0] ?? ZERO;
}
