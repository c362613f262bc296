/** One-sided limits. */
import { call, exp, mul } from "../canonical/arithmetic.ts";
import type { Context } from "../context.ts";
import type { Approach } from "../expression/approach.ts";
import { infinitySign } from "../expression/inspect.ts";
import { type Expr, INFINITY, ZERO } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { byExpansion, type Limit } from "./leading_term.ts";
import { byLHopital } from "./lhopital.ts";
import { byCancelling, byContinuity, byHighestPower } from "./plain_limits.ts";

/** 1^∞, 0^0 and ∞^0, through the limit of the logarithm. */
function byLogarithm(context: Context, e: Expr, approach: Approach): Limit | undefined {
  if (e.kind !== "pow" || !e.args.every((arg) => contains(arg, approach.x))) return undefined;
  const logarithm = mul(e.args[1], call("log", e.args[0]));
  context.step`Take the logarithm, ${logarithm}, and find its limit first`;
  const { value } = context.firstAnswer(LIMIT_METHODS, logarithm, approach) ?? {};
  if (!value) return undefined;
  context.step`The logarithm tends to ${value}; raise e to that power`;
  return {
    value: infinitySign(value) > 0 ? INFINITY : infinitySign(value) < 0 ? ZERO : exp(value),
  };
}

export const LIMIT_METHODS: Record<
  string,
  (context: Context, e: Expr, approach: Approach) => Limit | undefined
> = {
  "limit by substitution": byContinuity,
  "limit by cancelling": byCancelling,
  "limit by the highest power": byHighestPower,
  "limit of the logarithm": byLogarithm,
  "L'Hôpital's rule": byLHopital,
  "limit by series": byExpansion,
};

/** For use inside other methods, which are checked as a whole. Refuses if it finds none. */
export function oneSidedLimit(context: Context, e: Expr, approach: Approach): Limit {
  return context.quietly(() =>
    byContinuity(context, e, approach) ?? byExpansion(context, e, approach)
  );
}
