/** Which case of a piecewise expression applies just beside a point. */
import { ReckonerError } from "../../errors.ts";
import { Undefined } from "../../numerics/ball.ts";
import { sub } from "../canonical/arithmetic.ts";
import { holdsForSign } from "../expression/evaluate.ts";
import { infinitySign, piecesOfCases } from "../expression/inspect.ts";
import type { Expr, Piecewise } from "../expression/tree.ts";

/** `signNear` gives the sign that an expression has there. */
export function caseNear(e: Piecewise<"canonical">, signNear: (gap: Expr) => number): Expr {
  const holds = (condition: Expr): boolean => {
    if (condition.kind === "logic") {
      return condition.args[condition.operator === "and" ? "every" : "some"](holds);
    }
    if (condition.kind !== "relation" || condition.operator === "≡") {
      throw new ReckonerError("Cannot tell which case applies");
    }
    const [left, right] = condition.args;
    return holdsForSign(
      condition.operator,
      infinitySign(left) - infinitySign(right) || signNear(sub(left, right)),
    );
  };
  const piece = piecesOfCases(e).find(({ condition }) => !condition || holds(condition));
  if (!piece) throw new Undefined("None of the cases applies here");
  return piece.value;
}
