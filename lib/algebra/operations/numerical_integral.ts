/** The value of an integral that has no closed form. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { add, div, mul, sub } from "../canonical/arithmetic.ts";
import { areaUnder, sortedCuts, withOwnCuts } from "../check/quadrature.ts";
import type { Context } from "../context.ts";
import { toDecimalNode } from "../expression/decimal.ts";
import { infinitySign } from "../expression/inspect.ts";
import {
  type Expr,
  num,
  numericRoot,
  ONE,
  type Tree,
  TWO,
  type Typed,
} from "../expression/tree.ts";
import type { Area } from "../integrate/area.ts";
import { areaOfFadingWave, swingsFar } from "../integrate/oscillation.ts";
import { withPeaks } from "../integrate/peaks.ts";

/** The second is tried when the first leaves some of the 15 digits open. */
const TRIAL_BITS = [60, 120];
/** What an outer operation can have of the value, at a cost that a call can bear. */
const MOST_BITS = 140;

const SHOWN_DIGITS = 15;
const FIRST_ASKED_BITS = 128;

/** More than any quadrature here gives, so that comparing two of them loses nothing. */
const COMPARING_BITS = 256;

function placeWithin(from: Expr, to: Expr): Expr {
  if (infinitySign(from)) return infinitySign(to) ? ONE : sub(to, ONE);
  return infinitySign(to) ? add(from, ONE) : div(add(from, mul(TWO, to)), num(3));
}

/**
 * A constant whose digits are those on which two quadratures over different pieces agree; undefined
 * if they do not.
 */
export function numericalArea(given: Typed, { x, cuts, point }: Area): Tree | undefined {
  const extra = placeWithin(cuts[0], cuts[1]);
  const peaked = withOwnCuts(given, x, withPeaks(given, x, cuts, point), point);
  const agreed = (bits: number): Complex | undefined => {
    const first = areaUnder(given, x, peaked, point, bits);
    const second = first && areaUnder(given, x, sortedCuts([...peaked, extra], point), point, bits);
    const isSame = second &&
      R.withPrecision(COMPARING_BITS, () => C.mayBeZero(C.sub(first.value, second.value)));
    return isSame ? first.value : undefined;
  };
  for (const bits of TRIAL_BITS) {
    let best = agreed(bits);
    if (!best) return undefined;
    if (!R.withPrecision(COMPARING_BITS, () => best && toDecimalNode(best, SHOWN_DIGITS))) continue;
    let isFinal = false;
    return numericRoot(() => {
      // Decimals are first asked for at a precision that the first value already serves.
      if (!isFinal && R.precision() > FIRST_ASKED_BITS) {
        [best, isFinal] = [agreed(MOST_BITS) ?? best, true];
      }
      return best ?? C.ZERO;
    });
  }
}

/** As {@link numericalArea}, for a wave that fades towards infinity. */
export function oscillatingValue(context: Context, area: Area): Tree | undefined {
  const value = swingsFar(area) ? attempt(() => areaOfFadingWave(context, area)) : undefined;
  const isSettled = value &&
    R.withPrecision(COMPARING_BITS, () => toDecimalNode(value, SHOWN_DIGITS));
  return isSettled ? numericRoot(() => value) : undefined;
}
