/** What the sums of hypergeometric series share. */
import * as R from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";

/** Covers the tail of a series whose terms have been falling by a fixed ratio, up to 0.9. */
export const TAIL_BITS = 4;

export function modulus(z: Complex): number {
  return 2 ** C.abs(z).size;
}

export function plusWhole(z: Complex, n: number): Complex {
  return C.add(z, C.integer(n));
}

export function isNegligible(term: Complex, sum: Complex): boolean {
  return C.size(term) <= Math.max(C.size(sum) - R.precision(), C.error(sum));
}

/** n, if `z` is exactly the whole number −n and n ≥ 0. */
export function terminatingLength(z: Complex): number | undefined {
  const n = Math.round(-R.toNumber(z.re));
  return n >= 0 && Number.isSafeInteger(n) && C.isExactZero(plusWhole(z, n)) ? n : undefined;
}
