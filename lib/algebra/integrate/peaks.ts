import { Rational } from "../../numbers/rational.ts";
import { attempt } from "../../numerics/budget.ts";
import { crossesZero, possibleZeros } from "../../numerics/scan.ts";
import { canonical } from "../canonical/substitute.ts";
import { sortedCuts } from "../check/quadrature.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { bounderOf } from "../expression/bounds.ts";
import type { Point } from "../expression/evaluate.ts";
import { num, type Sym, type Tree } from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";

const MOST_PEAKS = 24;

/** A peak this near a cut, relative to its size, is that cut. */
const SAME_PLACE = 1e-6;

/** The cuts, and one more at each peak and trough, as a quadrature could step over a narrow one. */
export function withPeaks(f: Tree, x: Sym, cuts: readonly Tree[], point: Point): readonly Tree[] {
  const positions = cuts.map((cut) => positionOf(cut, point));
  const [from, to] = [positions[0], positions[positions.length - 1]];
  const slope = attempt(() => bounderOf(differentiate(canonical(f), x), x, point));
  const peaks = slope && from < to
    ? possibleZeros(slope, from, to).filter((range) => range.isNarrow && crossesZero(slope, range))
    : [];
  const apart = peaks.filter(({ low }) =>
    positions.every((at) => Math.abs(low - at) > SAME_PLACE * (1 + Math.abs(low)))
  );
  if (apart.length === 0 || apart.length > MOST_PEAKS) return cuts;
  return sortedCuts([...cuts, ...apart.map(({ low }) => num(Rational.fromDecimal(low)))], point);
}
