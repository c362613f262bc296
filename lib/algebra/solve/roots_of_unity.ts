import { gcd } from "../../numbers/integers.ts";
import * as P from "../polynomial/poly.ts";
import { pow } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import { type Expr, integerOf, ratio, rationalOf } from "../tree/expr.ts";
import { step } from "../working.ts";
import { onUnitCircle } from "./nth_roots.ts";

/** A factor of xⁿ − 1. */
export function byRootsOfUnity(coefficients: Expr[], x: Expr): Expr[] | undefined {
  if (!coefficients.every((c) => Math.abs(integerOf(c) ?? 9) <= 2)) return undefined;
  const p = P.fromCoefficients(0, coefficients.map((c) => rationalOf(c)!));
  for (let n = coefficients.length; n <= 4 * coefficients.length; n++) {
    const turns = Array.from({ length: n }, (_, k) => k).filter((k) =>
      gcd(BigInt(k), BigInt(n)) === 1n
    );
    if (turns.length !== coefficients.length - 1 || !P.divide(P.sub(P.monomial(0, n), P.ONE), p)) {
      continue;
    }
    step`These are the primitive roots of ${pow(x, n)} = 1`;
    return turns.map((k) => expand(onUnitCircle(ratio(k, n))));
  }
}
