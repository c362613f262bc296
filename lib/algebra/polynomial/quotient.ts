/** Rational functions in lowest terms, with a primitive denominator. */
import { Rational } from "../../numbers/rational.ts";
import { Undefined } from "../../numerics/ball.ts";
import { commonFactor } from "./gcd.ts";
import * as P from "./poly.ts";
import type { Poly } from "./poly.ts";

export interface Quotient {
  readonly top: Poly;
  readonly bottom: Poly;
}

export const ZERO: Quotient = { top: P.ZERO, bottom: P.ONE };
export const ONE: Quotient = { top: P.ONE, bottom: P.ONE };

function ofCoprime(top: Poly, bottom: Poly): Quotient {
  if (P.isZero(bottom)) throw new Undefined("Division by zero has no value");
  const scale = Rational.ONE.div(P.isNumber(bottom) ? bottom : P.content(bottom));
  return { top: P.scale(top, scale), bottom: P.scale(bottom, scale) };
}

export function of(top: Poly, bottom: Poly = P.ONE): Quotient {
  if (P.isNumber(bottom)) return ofCoprime(top, bottom);
  const common = commonFactor(top, bottom);
  return ofCoprime(P.exactQuotient(top, common), P.exactQuotient(bottom, common));
}

export function isZero({ top }: Quotient): boolean {
  return P.isZero(top);
}

export function add(a: Quotient, b: Quotient): Quotient {
  if (P.equals(a.bottom, b.bottom)) return of(P.add(a.top, b.top), a.bottom);
  const common = commonFactor(a.bottom, b.bottom);
  const [left, right] = [P.exactQuotient(a.bottom, common), P.exactQuotient(b.bottom, common)];
  const top = P.add(P.mul(a.top, right), P.mul(b.top, left));
  return (P.isNumber(common) ? ofCoprime : of)(top, P.mul(a.bottom, right));
}

export function neg({ top, bottom }: Quotient): Quotient {
  return { top: P.neg(top), bottom };
}

export function sub(a: Quotient, b: Quotient): Quotient {
  return add(a, neg(b));
}

export function mul(a: Quotient, b: Quotient): Quotient {
  const [left, right] = [of(a.top, b.bottom), of(b.top, a.bottom)];
  return { top: P.mul(left.top, right.top), bottom: P.mul(left.bottom, right.bottom) };
}

export function div(a: Quotient, b: Quotient): Quotient {
  return mul(a, ofCoprime(b.bottom, b.top));
}

export function pow({ top, bottom }: Quotient, n: number): Quotient {
  return n < 0
    ? ofCoprime(P.pow(bottom, -n), P.pow(top, -n))
    : { top: P.pow(top, n), bottom: P.pow(bottom, n) };
}
