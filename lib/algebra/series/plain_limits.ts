/** Limits that need only a value put in, perhaps after cancelling. */
import { Undefined } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import { div, pow } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { rewrite } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import type { Approach } from "../expression/approach.ts";
import { infinitySign, isCall, isZero, same } from "../expression/inspect.ts";
import { type Expr, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, some } from "../expression/walk.ts";
import { cancel, degreesOf, isRationalIn, topAndBottom } from "../polynomial/forms.ts";
import type { Limit } from "./leading_term.ts";

/** The value at the point, if the expression is plainly continuous there. */
function valueAt(e: Expr, { x, target }: Approach): Expr | undefined {
  if (
    infinitySign(target) ||
    some(e, (part) => isCall(part, "sign", "floor", "ceiling", "Mod", "acot", "atan2", "arg"))
  ) return undefined;
  return attempt(() =>
    rewrite(e, (part) => {
      if (same(part, x)) return target;
      const isSingular = part.kind === "pow" ? signOf(part.args[1]) !== 1 : isCall(part, "log");
      if (isSingular && vanishes(part.args[0])) {
        throw new Undefined("The expression has no value here");
      }
      return undefined;
    })
  );
}

export function byContinuity(context: Context, e: Expr, approach: Approach): Limit | undefined {
  const isIndeterminate = some(
    e,
    (part) =>
      part.kind === "pow" && contains(part.args[1], approach.x) &&
      isZero(valueAt(part.args[0], approach) ?? ZERO),
  );
  const value = isIndeterminate ? undefined : valueAt(e, approach);
  if (value) {
    context
      .step`${e} is continuous at ${approach.x} = ${approach.target}, so put the value in: ${value}`;
  }
  return value && { value };
}

export function byCancelling(context: Context, e: Expr, approach: Approach): Limit | undefined {
  if (infinitySign(approach.target) || !isRationalIn(e, approach.x)) return undefined;
  const reduced = cancel(e);
  context.step`Cancel the common factor: ${e} = ${reduced}`;
  return byContinuity(context, reduced, approach);
}

export function byHighestPower(context: Context, e: Expr, approach: Approach): Limit | undefined {
  const { x, target } = approach;
  if (!infinitySign(target) || !isRationalIn(e, x) || isRationalIn(e, x, true)) return undefined;
  const sides = topAndBottom(e);
  const highest = pow(x, degreesOf(sides[1], x)[0]);
  const [top, bottom] = sides.map((side) => expand(div(side, highest)));
  context.step`Divide the top and the bottom by ${highest}: ${
    verbatim.div(top, bottom)
  }, in which every negative power of ${x} tends to 0`;
  return context.limit(div(top, bottom), approach);
}
