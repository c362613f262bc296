/** One-sided limits. */
import type { Approach } from "../check/approach.ts";
import { exp, mul } from "../tree/arithmetic.ts";
import { contains, type Expr, INFINITY, infinitySign, ZERO } from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { firstAnswer, quietly, step } from "../working.ts";
import { byExpansion } from "./leading_term.ts";
import { byLHopital } from "./lhopital.ts";
import { byCancelling, byContinuity, byHighestPower } from "./plain_limits.ts";

/** A value, `oo` or `-oo`; or no value, when the expression oscillates. */
export interface Limit {
  value?: Expr;
}

/** 1^∞, 0^0 and ∞^0, through the limit of the logarithm. */
function byLogarithm(e: Expr, approach: Approach): Limit | undefined {
  if (e.kind !== "pow" || !e.args.every((arg) => contains(arg, approach.x))) return undefined;
  const logarithm = mul(e.args[1], call("log", e.args[0]));
  step`Take the logarithm, ${logarithm}, and find its limit first`;
  const { value } = firstAnswer(LIMIT_METHODS, logarithm, approach) ?? {};
  if (!value) return undefined;
  step`The logarithm tends to ${value}; raise e to that power`;
  return {
    value: infinitySign(value) > 0 ? INFINITY : infinitySign(value) < 0 ? ZERO : exp(value),
  };
}

export const LIMIT_METHODS: Record<string, (e: Expr, approach: Approach) => Limit | undefined> = {
  "limit by substitution": byContinuity,
  "limit by cancelling": byCancelling,
  "limit by the highest power": byHighestPower,
  "limit of the logarithm": byLogarithm,
  "L'Hôpital's rule": byLHopital,
  "limit by series": byExpansion,
};

/** For use inside other methods, which are checked as a whole. Refuses if it finds none. */
export function oneSidedLimit(e: Expr, approach: Approach): Limit {
  return quietly(() => byContinuity(e, approach) ?? byExpansion(e, approach));
}
