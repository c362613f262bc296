import { ReckonerError } from "../../errors.ts";
import { add, call, div, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import type { Approach } from "../expression/approach.ts";
import { infinitySign, integerOf, isOne, isZero, same, termsOf } from "../expression/inspect.ts";
import {
  arithmeticNode,
  type Expr,
  MINUS_ONE,
  num,
  ONE,
  sym,
  type Tree,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { isConstant } from "../expression/walk.ts";
import { orderedFactors, orderedTerms } from "../print/order.ts";
import { simplify } from "../simplify/simplify.ts";
import { LOG_W, seriesUntil } from "./expansion.ts";
import { steadySign } from "./phases.ts";
import type { Series } from "./series.ts";

/** The terms of `e` below the power `order`, in ascending order, as a verbatim sum. */
export function taylorSeries(
  context: Context,
  e: Expr,
  { x, target, side }: Approach,
  order: number,
): Tree {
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
  if (!same(distance, x)) context.step`Write ${sym("w")} for ${distance}, which is small`;
  const small = same(distance, x) ? x : sym("w");
  for (const [part, series] of [...parts.values()].slice(-8)) {
    const first = series.terms.slice(0, 6).map(({ coefficient, exponent }) =>
      mul(substitute(coefficient, LOG_W, call("log", small)), pow(small, exponent))
    );
    context.step`${substitute(part, w, distance)} = ${verbatim.add(...first)} + …`;
  }
  const shift = isZero(target) || isFar ? x : verbatim.add(x, ...termsOf(neg(target)));
  const terms = kept.flatMap(({ coefficient, exponent }): readonly Tree[] => {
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
    const power = isOne(exponent) ? shift : arithmeticNode("pow", [shift, exponent], false);
    return [isOne(factor) ? power : verbatim.mul(...orderedFactors(factor), power)];
  });
  return terms.length > 1 ? verbatim.add(...terms) : terms[0] ?? ZERO;
}
