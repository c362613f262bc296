/** Limits that need only a value put in, perhaps after cancelling. */
import { attempt } from "../../numerics/budget.ts";
import type { Approach } from "../check/approach.ts";
import { Undefined } from "../../numerics/ball.ts";
import { cancel, isRationalIn, topAndBottom } from "../polynomial/forms.ts";
import { degreesOf } from "../solve/solutions.ts";
import { div, pow } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { expand } from "../tree/expand.ts";
import {
  contains,
  type Expr,
  infinitySign,
  isCall,
  isZero,
  same,
  some,
  ZERO,
} from "../tree/expr.ts";
import { signOf } from "../tree/signs.ts";
import { rewrite } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { step } from "../working.ts";
import { type Limit, oneSidedLimit } from "./limit.ts";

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

export function byContinuity(e: Expr, approach: Approach): Limit | undefined {
  const isIndeterminate = some(
    e,
    (part) =>
      part.kind === "pow" && contains(part.args[1], approach.x) &&
      isZero(valueAt(part.args[0], approach) ?? ZERO),
  );
  const value = isIndeterminate ? undefined : valueAt(e, approach);
  if (value) {
    step`${e} is continuous at ${approach.x} = ${approach.target}, so put the value in: ${value}`;
  }
  return value && { value };
}

export function byCancelling(e: Expr, approach: Approach): Limit | undefined {
  if (infinitySign(approach.target) || !isRationalIn(e, approach.x)) return undefined;
  const reduced = cancel(e);
  step`Cancel the common factor: ${e} = ${reduced}`;
  return byContinuity(reduced, approach);
}

export function byHighestPower(e: Expr, approach: Approach): Limit | undefined {
  const { x, target } = approach;
  if (!infinitySign(target) || !isRationalIn(e, x) || isRationalIn(e, x, true)) return undefined;
  const sides = topAndBottom(e);
  const highest = pow(x, degreesOf(sides[1], x)[0]);
  const [top, bottom] = sides.map((side) => expand(div(side, highest)));
  step`Divide the top and the bottom by ${highest}: ${
    verbatim.div(top, bottom)
  }, in which every negative power of ${x} tends to 0`;
  return oneSidedLimit(div(top, bottom), approach);
}
