/** Rational functions that are a power of x times a function of x^m. */
import { gcd } from "../../numbers/integers.ts";
import { div } from "../canonical/arithmetic.ts";
import { isZero } from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { coefficientsOf, polynomialFrom, topAndBottom } from "../polynomial/forms.ts";

/** The exponents of `x` that a polynomial has. */
function exponentsIn(polynomial: Expr, x: Sym): number[] {
  return (coefficientsOf(polynomial, x) ?? []).flatMap((c, k) => isZero(c) ? [] : [k]);
}

/** The largest m for which each polynomial is a power of x times a polynomial in x^m. */
export function strideOf(polynomials: Expr[], x: Sym): number {
  const gaps = polynomials.map((p) => exponentsIn(p, x)).flatMap((ks) => ks.map((k) => k - ks[0]));
  return Number(gaps.map(BigInt).reduce(gcd, 0n));
}

/** A rational function as x^shift times one of u = x^stride, which it must be. */
export function inPowerOf(e: Expr, x: Sym, stride: number, u: Expr): { shift: number; inU: Expr } {
  const [top, bottom] = topAndBottom(e).map((side) => {
    const [shift] = exponentsIn(side, x);
    const kept = (coefficientsOf(side, x) ?? []).slice(shift).filter((_, k) => k % stride === 0);
    return { shift, inU: polynomialFrom(kept, u) };
  });
  return { shift: top.shift - bottom.shift, inU: div(top.inU, bottom.inU) };
}
