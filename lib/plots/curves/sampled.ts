/** Estimated bounds, for the parts of a tree that interval arithmetic does not know. */
import { breaksOf } from "../../algebra/expression/function_record.ts";
import type { Sym, Tree } from "../../algebra/expression/tree.ts";
import { collect, mentions } from "../../algebra/expression/walk.ts";
import { type Bounder, EVERYTHING, holdsZero, spanning } from "../../numerics/interval.ts";
import { preciseValue } from "./precise.ts";

/** A cell whose middle is further from the chord than this share of its rise may hold a break. */
const SUSPECT_BEND = 0.3;
/** A bend within this share of the value is rounding. */
const ROUNDING = 1e-9;

type BreakTest = (low: number, high: number) => boolean;

/** Tests for the breaks that the records of the functions in `e` declare. */
function declaredBreaks(e: Tree, x: Sym, bounderOf: (e: Tree) => Bounder | undefined): BreakTest[] {
  const parts = collect(e, (part) => mentions(part, x));
  return parts.flatMap(breaksOf).flatMap(({ at, spacing, stopsAtZero }): BreakTest[] => {
    const bounder = bounderOf(at);
    const step = spacing && Math.abs(preciseValue(spacing, x, 0));
    if (!bounder) return [];
    return [(low, high) => {
      const range = bounder(low, high);
      if (!range || !step) return !!range && holdsZero(range);
      const last = Math.floor(range.high / step);
      return Math.ceil(range.low / step) <= (stopsAtZero ? Math.min(last, 0) : last);
    }];
  });
}

/** `bounderOf` gives true bounds on a tree, if it has them. */
export function sampledBounder(
  e: Tree,
  x: Sym,
  bounderOf: (e: Tree) => Bounder | undefined,
): Bounder {
  const tests = declaredBreaks(e, x, bounderOf);
  const known = new Map<number, number>();
  const valueAt = (place: number): number => {
    const value = known.get(place) ?? preciseValue(e, x, place);
    known.set(place, value);
    return value;
  };
  return (low, high) => {
    if (low < high && tests.some((mayBreak) => mayBreak(low, high))) return EVERYTHING;
    const values = [low, low + (high - low) / 2, high].map(valueAt);
    if (values.every(Number.isNaN)) return undefined;
    const [first, middle, last] = values;
    const bend = Math.abs(middle - (first + last) / 2);
    const isSmooth = bend <= SUSPECT_BEND * Math.abs(last - first) + ROUNDING * Math.abs(middle);
    return isSmooth ? spanning(false, ...values) : EVERYTHING;
  };
}
