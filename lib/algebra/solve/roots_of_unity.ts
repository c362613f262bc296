import { gcd } from "../../numbers/integers.ts";
import { pow } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import type { Context } from "../context.ts";
import { rationalOf } from "../expression/inspect.ts";
import { type Expr, ratio } from "../expression/tree.ts";
import * as P from "../polynomial/poly.ts";
import { onUnitCircle } from "./nth_roots.ts";

/** A factor of xⁿ − 1. */
export function byRootsOfUnity(
  context: Context,
  coefficients: Expr[],
  x: Expr,
): Expr[] | undefined {
  const small = coefficients.flatMap((c) => rationalOf(c) ?? [])
    .filter((c) => c.isInteger && Math.abs(c.toNumber()) <= 2);
  if (small.length < coefficients.length) return undefined;
  const p = P.fromCoefficients(0, small);
  for (let n = coefficients.length; n <= 4 * coefficients.length; n++) {
    const turns = Array.from({ length: n }, (_, k) => k).filter((k) =>
      gcd(BigInt(k), BigInt(n)) === 1n
    );
    if (turns.length !== coefficients.length - 1 || !P.divide(P.sub(P.monomial(0, n), P.ONE), p)) {
      continue;
    }
    context.step`These are the primitive roots of ${pow(x, n)} = 1`;
    return turns.map((k) => expand(onUnitCircle(ratio(k, n))));
  }
}
