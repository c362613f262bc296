/** The general method for limits: move the point to infinity and find the leading term there. */
import { lastOf } from "../../numbers/lists.ts";
import { add, call, div, mul, pow, sub } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import type { Approach } from "../expression/approach.ts";
import { infinitySign, isCall, same, splitCoefficient, termsOf } from "../expression/inspect.ts";
import { callNode, type Expr, num, sym } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { anglesOf, CIRCULAR } from "../simplify/angles.ts";
import { simplify } from "../simplify/simplify.ts";
import { Growth } from "./gruntz.ts";
import { phasesOf, requireBoundedSwings, unfollowable } from "./phases.ts";

export function byExpansion(context: Context, e: Expr, { x, target, side }: Approach): Limit {
  const large = sym(x.name, true);
  const growth = new Growth(large);
  const moved = substitute(
    e,
    x,
    infinitySign(target) ? mul(num(-side), large) : add(target, div(num(side), large)),
  );
  // The slowest angle is met first, so that the others can be multiples of its phase.
  const speedOf = (angle: Expr): number =>
    Math.abs(splitCoefficient(lastOf(termsOf(angle)))[0].toNumber());
  for (const angle of anglesOf(moved, CIRCULAR).sort((a, b) => speedOf(a) - speedOf(b))) {
    growth.prepared(callNode("sin", [angle]));
  }
  const prepared = growth.prepared(moved);
  if (contains(prepared, large)) requireBoundedSwings(prepared, large);
  const value = growth.limit(prepared);
  if (phasesOf(prepared).length > 0) context.step`The oscillating part stays within fixed bounds`;
  const fastest = growth.fastest(prepared).sort((a, b) => a.size - b.size)[0];
  const inX = (part: Expr): Expr =>
    substitute(
      part,
      large,
      infinitySign(target) ? mul(num(-side), x) : div(num(side), sub(x, target)),
    );
  if (phasesOf(prepared).length === 0 && some(e, (part) => isCall(part, "Abs", "sign"))) {
    context.step`On this side, near enough, it is ${inX(prepared)}`;
  }
  if (fastest && phasesOf(prepared).length === 0) {
    const { coefficient, exponent } = growth.leadingTerm(prepared);
    const small = same(fastest, large) || growth.sign(fastest.args[1]) > 0
      ? pow(fastest, -1)
      : fastest;
    const shown = same(fastest, large)
      ? substitute(coefficient, large, call("log", large))
      : coefficient;
    context.step`Expand in powers of ${inX(small)}, which tends to 0: the leading term is ${
      inX(mul(shown, pow(small, exponent)))
    }`;
  }
  const settled = phasesOf(value).length > 0 ? simplify(value) : value;
  if (phasesOf(settled).length > 1) throw unfollowable();
  return phasesOf(settled).length > 0 ? {} : { value: settled };
}

/** A value, `oo` or `-oo`; or no value, when the expression oscillates. */
export interface Limit {
  value?: Expr;
}
