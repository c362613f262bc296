/** An operation inside an integral or a sum, whose answer must hold for the whole range of the variable. */
import { ReckonerError } from "../../errors.ts";
import * as V from "../../numerics/interval.ts";
import type { Interval } from "../../numerics/interval.ts";
import { canonical, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { boundsOver } from "../expression/bounds.ts";
import { infinitySign, isZero } from "../expression/inspect.ts";
import {
  type Assumed,
  relation,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { isConstant, mentions, substituteVerbatim } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { toStatement } from "../print/text.ts";
import { tidyCondition } from "./answer.ts";
import { standingOfCondition } from "./conditions.ts";
import { hasOperations } from "./values.ts";

function rangeOf(x: Sym): Interval {
  return { low: x.assumed?.low ?? -Infinity, high: x.assumed?.high ?? Infinity, isBroken: false };
}

/** What is known of a variable that runs between two bounds. */
function assumedBetween(bounds: readonly Typed[], isInteger: boolean): Assumed {
  const ends = bounds.flatMap((bound) => {
    if (isConstant(bound)) return [positionOf(bound, new Map())];
    const { low, high } = boundsOver(bound, rangeOf) ?? V.EVERYTHING;
    return [low, high];
  });
  const isKnown = !ends.some(Number.isNaN);
  const [low, high] = isKnown ? [Math.min(...ends), Math.max(...ends)] : [-Infinity, Infinity];
  const [includesLow, includesHigh] = [low, high].map((end) => isInteger && Number.isFinite(end));
  return { low, high, includesLow, includesHigh, isInteger, isRanging: true };
}

/** A comparison that is linear in `x` holds between the bounds if it holds, or just fails, at both. */
function requireThroughout(
  context: Context,
  condition: Tree,
  x: Sym,
  bounds: readonly Typed[],
): void {
  const gap = condition.kind === "relation" &&
    canonical(verbatim.sub(condition.args[0], condition.args[1]));
  const refusal = new ReckonerError(
    `The inner answer holds only where ${
      toStatement(condition)
    }, which is not so for every ${x.name} in the range`,
  );
  if (!gap || !asLinear(gap, x) || bounds.some(infinitySign)) throw refusal;
  for (const bound of bounds) {
    const atEnd = substitute(gap, x, canonical(bound));
    const own = relation(condition.operator, atEnd, ZERO);
    const truth = isZero(atEnd) || standingOfCondition(own);
    if (truth === false) throw refusal;
    if (!truth) context.require(tidyCondition(own));
  }
}

/**
 * `body` with its operations carried out for `x` between the bounds. An inner answer that fails at
 * single points is good enough for an integral, but not where `x` takes whole values.
 */
export function resolvedBetween(
  context: Context,
  body: Typed,
  x: Sym,
  bounds: readonly Typed[],
  isInteger = false,
): Typed {
  const withSymbol = (e: Typed, own: Sym): Typed => substituteVerbatim(e, new Map([[x.name, own]]));
  if (!hasOperations(body)) return context.resolve(withSymbol(body, sym(x.name)));
  const ranging = sym(x.name, false, assumedBetween(bounds, isInteger));
  const [inner, conditions] = context.withConditions(() =>
    context.resolve(withSymbol(body, ranging))
  );
  for (const condition of conditions) {
    const isExclusion = condition.kind === "relation" && condition.operator === "≠";
    if (!mentions(condition, x)) context.require(condition);
    else if (standingOfCondition(condition) || (isExclusion && !isInteger)) continue;
    else if (isExclusion) {
      throw new ReckonerError(`The inner answer holds only where ${toStatement(condition)}`);
    } else requireThroughout(context, condition, x, bounds);
  }
  return withSymbol(inner, sym(x.name));
}
