/** The value of an integral that has no closed form. */
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { add, div, mul, sub } from "../canonical/arithmetic.ts";
import { areaUnder, sortedCuts, withOwnCuts } from "../check/quadrature.ts";
import { toDecimalNode } from "../expression/decimal.ts";
import { infinitySign } from "../expression/inspect.ts";
import { num, numericRoot, ONE, type Tree, TWO, type Typed } from "../expression/tree.ts";
import type { Area } from "../integrate/area.ts";
import { withPeaks } from "../integrate/peaks.ts";

/** The second is tried when the first leaves some of the 15 digits open. */
const TRIAL_BITS = [60, 120];
/** What an outer operation can have of the value, at a cost that a call can bear. */
const MOST_BITS = 140;

/**
 * A constant whose digits are those on which two quadratures over different pieces agree; undefined
 * if they do not.
 */
export function numericalArea(given: Typed, { x, cuts, point }: Area): Tree | undefined {
  const [from, to] = cuts;
  const extra = infinitySign(from)
    ? infinitySign(to) ? ONE : sub(to, ONE)
    : infinitySign(to)
    ? add(from, ONE)
    : div(add(from, mul(TWO, to)), num(3));
  const peaked = withOwnCuts(given, x, withPeaks(given, x, cuts, point), point);
  const agreed = (bits: number): Complex | undefined => {
    const first = areaUnder(given, x, peaked, point, bits);
    const second = first && areaUnder(given, x, sortedCuts([...peaked, extra], point), point, bits);
    const isSame = second &&
      R.withPrecision(256, () => C.mayBeZero(C.sub(first.value, second.value)));
    return isSame ? first.value : undefined;
  };
  for (const bits of TRIAL_BITS) {
    let best = agreed(bits);
    if (!best) return undefined;
    if (!R.withPrecision(256, () => best && toDecimalNode(best, 15))) continue;
    let isFinal = false;
    return numericRoot(() => {
      // Decimals are first asked for at 128 bits, which the first value already serves.
      if (!isFinal && R.precision() > 128) [best, isFinal] = [agreed(MOST_BITS) ?? best, true];
      return best ?? C.ZERO;
    });
  }
}
