/** A matrix with its denominators cleared, over whole numbers or over polynomials. */
import { bitLength, lcm } from "../../numbers/integers.ts";
import { spend } from "../../numerics/budget.ts";
import { allowBits } from "../canonical/surds.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { type Expr, ratio } from "../expression/tree.ts";
import { isConstant } from "../expression/walk.ts";
import * as P from "../polynomial/poly.ts";
import type { Poly } from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import { Ring } from "../polynomial/ring.ts";
import { type Grid, mapGrid, neatEntry, rationalGrid } from "./grid.ts";

/** A ring in which the divisions that elimination makes are exact. */
export interface Domain<T> {
  zero: T;
  one: T;
  times(a: T, b: T): T;
  minus(a: T, b: T): T;
  over(a: T, b: T): T;
  /** Whether its value is zero, which that of a polynomial in surds or sines may be. */
  isNil(a: T): boolean;
  /** Whether it is the same for all values of the symbols, and so a pivot with no condition. */
  isFixed(a: T): boolean;
  fraction(top: T, bottom: T): Expr;
}

/** The work on two whole numbers rises with their length; this many bits count as one unit. */
const BITS_PER_UNIT = 256;

const WHOLE_NUMBERS: Domain<bigint> = {
  zero: 0n,
  one: 1n,
  times: (a, b) => a * b,
  minus: (a, b) => a - b,
  over: (a, b) => a / b,
  isNil: (a) => a === 0n,
  isFixed: () => true,
  fraction: ratio,
};

function polynomialsOver(ring: Ring): Domain<Poly> {
  const isFree = ring.kernels.every(({ kind }) => kind === "symbol");
  return {
    zero: P.ZERO,
    one: P.ONE,
    times: P.mul,
    minus: P.sub,
    over: (a, b) => {
      const quotient = P.divide(a, b);
      if (!quotient) throw new Error("A division in fraction-free elimination left a remainder");
      return quotient;
    },
    isNil: (a) => P.isZero(a) || (!isFree && !P.isNumber(a) && vanishes(ring.toExpr(a))),
    isFixed: (a) => P.variablesOf(a).every((index) => isConstant(ring.kernels[index])),
    fraction: (top, bottom) => neatEntry(ring.toFraction(Q.of(top, bottom))),
  };
}

/** Calls `work` with `rows` equal to `scale` times the matrix. Work of the order n³ is paid for. */
export function inDomain<Result>(
  a: Grid,
  work: <T>(domain: Domain<T>, rows: T[][], scale: T) => Result,
): Result {
  const numbers = rationalGrid(a);
  if (numbers) {
    const scale = numbers.flat().reduce((so, { denominator }) => lcm(so, denominator), 1n);
    const rows = mapGrid(numbers, (q) => q.numerator * (scale / q.denominator));
    const size = Math.min(a.length, a[0].length);
    const bits = size * Math.max(...rows.flat().map(bitLength));
    allowBits(bits);
    spend(a.length * a[0].length * size * (1 + bits / BITS_PER_UNIT));
    return work(WHOLE_NUMBERS, rows, scale);
  }
  const ring = new Ring(a.flat());
  const quotients = mapGrid(a, (entry) => ring.toQuotient(entry));
  const scale = quotients.flat().reduce(
    (so, { bottom }) => P.mul(so, Q.of(so, bottom).bottom),
    P.ONE,
  );
  const rows = mapGrid(quotients, (entry) => Q.mul(entry, Q.of(scale)).top);
  return work(polynomialsOver(ring), rows, scale);
}
