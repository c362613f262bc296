import * as R from "./ball.ts";
import type { Ball } from "./ball.ts";

const MOST_STEPS = 40;
/** The first step, and the bits left unsettled at the end, as a share of the working precision. */
const FIRST_STEP = -40;
const SPARE_BITS = 24;

/**
 * A real zero of `f` near `guess`, by the secant method. Its radius is the last step, which is an
 * estimate. Undefined if the steps do not shrink to the working precision.
 */
export function zeroNear(f: (x: Ball) => Ball, guess: Ball): Ball | undefined {
  let older = R.midpoint(guess);
  let newer = R.midpoint(
    R.add(older, R.ball(1n, Math.floor(Math.max(older.size, -1000)) + FIRST_STEP)),
  );
  let before = f(older);
  for (let i = 0; i < MOST_STEPS; i++) {
    const value = f(newer);
    const [run, rise] = [R.sub(newer, older), R.sub(value, before)];
    if (R.mayBeZero(rise)) return undefined;
    const step = R.div(R.mul(value, run), rise);
    [older, before, newer] = [newer, value, R.midpoint(R.sub(newer, step))];
    const isSettled = R.mayBeZero(value) || R.upper(step) < newer.size - R.precision() + SPARE_BITS;
    if (isSettled) return R.widen(newer, Math.max(R.upper(step), newer.size - R.precision()) + 2);
  }
}
