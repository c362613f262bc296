/** Values of a tree at one place, by ball arithmetic. */
import { evaluate } from "../../algebra/expression/evaluate.ts";
import type { Sym, Tree } from "../../algebra/expression/tree.ts";
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { ExactPlace } from "./places.ts";

const BITS = { least: 96, most: 384 };
/** A value is taken once it has this many right bits, which is more than a double holds. */
const WANTED_BITS = 56;

/** The nearest double. What the most bits cannot tell from zero is zero; underflow is not. */
function settle(compute: () => C.Complex): number {
  return attempt(() =>
    R.refine(BITS.least, BITS.most, () => {
      const isLast = R.precision() >= BITS.most;
      const { re, im } = isLast ? C.withSnapping(compute) : compute();
      if (!R.mayBeZero(im)) return NaN;
      if (R.isExactZero(re) && R.isExactZero(im)) return 0;
      const error = Math.max(re.error, im.error);
      if (R.mayBeZero(re)) return isLast && error < -WANTED_BITS ? 0 : undefined;
      if (error > R.upper(re) - WANTED_BITS && !isLast) return undefined;
      return R.toNumber(re) || R.sign(re) * Number.MIN_VALUE;
    })
  ) ?? NaN;
}

/** NaN where the tree has no real value. A double stands for its shortest decimal, as 0.1 does. */
export function preciseValue(e: Tree, x: Sym, at: number | ExactPlace): number {
  const { fraction, ofPi } = typeof at === "number"
    ? { fraction: Rational.fromDecimal(at), ofPi: false }
    : at;
  return settle(() => {
    const place = ofPi ? C.mul(C.fromRational(fraction), C.pi()) : C.fromRational(fraction);
    return evaluate(e, new Map([[x.name, place]]));
  });
}

/** The change in a tree across a place, over far less than the gap between doubles. */
export function preciseChange(e: Tree, x: Sym, at: number): number {
  const reach = C.fromNumber(2 ** -56 * (Math.abs(at) || 1));
  const valueAt = (place: C.Complex): C.Complex => evaluate(e, new Map([[x.name, place]]));
  const place = C.fromNumber(at);
  return settle(() => C.sub(valueAt(C.add(place, reach)), valueAt(C.sub(place, reach))));
}
