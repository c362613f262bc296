/** Estimated bounds, for the parts of a tree that interval arithmetic does not know. */
import type { Sym, Tree } from "../../algebra/expression/tree.ts";
import { type Bounder, EVERYTHING, spanning } from "../../numerics/interval.ts";
import { breakTest, declaredBreaks } from "./declared.ts";
import { preciseValue } from "./precise.ts";

/** A cell whose middle is further from the chord than this share of its rise may hold a break. */
const SUSPECT_BEND = 0.3;
/** A bend within this share of the value is rounding. */
const ROUNDING = 1e-9;

/** `bounderOf` gives true bounds on a tree, if it has them. */
export function sampledBounder(
  e: Tree,
  x: Sym,
  bounderOf: (e: Tree) => Bounder | undefined,
): Bounder {
  const mayBreak = breakTest(declaredBreaks(e, x), x, bounderOf);
  const known = new Map<number, number>();
  const valueAt = (place: number): number => {
    const value = known.get(place) ?? preciseValue(e, x, place);
    known.set(place, value);
    return value;
  };
  return (low, high) => {
    if (low < high && mayBreak(low, high)) return EVERYTHING;
    const values = [low, low + (high - low) / 2, high].map(valueAt);
    if (values.every(Number.isNaN)) return undefined;
    const [first, middle, last] = values;
    const bend = Math.abs(middle - (first + last) / 2);
    const isSmooth = bend <= SUSPECT_BEND * Math.abs(last - first) + ROUNDING * Math.abs(middle);
    return isSmooth ? spanning(false, ...values) : EVERYTHING;
  };
}
