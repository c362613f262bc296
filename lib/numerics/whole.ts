/** Whole numbers and order, read off balls. */
import * as R from "./ball.ts";
import { type Ball, Uncertain, Undefined } from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";

export function realPart(z: Complex): Ball {
  if (C.side(z.im) !== 0) throw new Undefined("This function takes real numbers only");
  return z.re;
}

export function floorOf(z: Complex): bigint {
  const x = realPart(z);
  if (x.error > -2) throw new Uncertain();
  const nearest = R.nearestInteger(x);
  return C.side(R.sub(x, R.ball(nearest))) < 0 ? nearest - 1n : nearest;
}

export function wholeOf(z: Complex): bigint | undefined {
  if (!C.isReal(z) || z.re.size > R.precision()) return undefined;
  const nearest = R.nearestInteger(z.re);
  return C.side(R.sub(z.re, R.ball(nearest))) === 0 ? nearest : undefined;
}

export function requireWhole(z: Complex): bigint {
  const whole = wholeOf(z);
  if (whole !== undefined) return whole;
  throw z.re.size > R.precision()
    ? new Uncertain()
    : new Undefined("This function takes whole numbers only");
}

/** Neighbours too close to order differ by less than their errors, which each then takes on. */
export function ascending(values: Complex[]): Complex[] {
  const sorted = values.map(realPart).sort((a, b) => Number(R.sub(a, b).mantissa));
  return sorted.map((value) => {
    const rivals = sorted.length > MOST_COMPARED
      ? sorted
      : sorted.filter((other) => R.mayBeZero(R.sub(other, value)));
    return C.of(R.widen(value, rivals.map(({ error }) => error).reduce(R.logSum) + 1));
  });
}

/** Past this many values, all errors are pooled, which keeps the work linear in comparisons. */
const MOST_COMPARED = 8;
