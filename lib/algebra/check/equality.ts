import { evaluate, type Point } from "../numeric/evaluate.ts";
import { verbatim } from "../tree/definitions.ts";
import { type Expr, isConstant, symbolsOf } from "../tree/expr.ts";
import { isProvedZero } from "./identity.ts";
import {
  agree,
  hasBranches,
  holdsAt,
  isRealAt,
  pointsFor,
  samplePoints,
  type Verified,
} from "./samples.ts";

function agreeAt(given: Expr, answer: Expr, point: Point): boolean | undefined {
  return agree(() => evaluate(given, point), () => evaluate(answer, point));
}

/** Checks that two expressions are equal wherever the first is real. */
export function checkEqual(given: Expr, answer: Expr): Verified | undefined {
  if (isProvedZero(verbatim.sub(given, answer))) return "exact";
  const points = pointsFor(given, answer, () => false);
  return holdsAt(points, (point) => agreeAt(given, answer, point)) ? "numeric" : undefined;
}

/** Whether the two are seen to differ somewhere that part of `given` is not real. */
export function differWhereComplex(given: Expr, answer: Expr): boolean {
  if (!hasBranches(given) || isConstant(given)) return false;
  return samplePoints([given], symbolsOf(given, answer), () => false).take(6)
    .some((point) => isRealAt([given], point) === false && agreeAt(given, answer, point) === false);
}
