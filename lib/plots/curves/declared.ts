/** The breaks that the records of functions declare. */
import { type Break, breaksOf, meaningOf } from "../../algebra/expression/function_record.ts";
import type { Sym, Tree } from "../../algebra/expression/tree.ts";
import { collect, mentions } from "../../algebra/expression/walk.ts";
import { type Bounder, holdsZero } from "../../numerics/interval.ts";
import { preciseValue } from "./precise.ts";

type BreakTest = (low: number, high: number) => boolean;

export function declaredBreaks(e: Tree, x: Sym): Break[] {
  return collect(e, (part) => mentions(part, x)).flatMap((part) =>
    breaksOf(meaningOf(part) ?? part)
  );
}

/** Whether any of some breaks may lie in a range. `bounderOf` gives a tree's bounds, if it has any. */
export function breakTest(
  breaks: Break[],
  x: Sym,
  bounderOf: (e: Tree) => Bounder | undefined,
): BreakTest {
  const tests = breaks.map(({ at, spacing, stopsAtZero }): BreakTest => {
    const bounder = bounderOf(at);
    const step = spacing && Math.abs(preciseValue(spacing, x, 0));
    return (low, high) => {
      const range = bounder?.(low, high);
      if (!range || !step) return !!range && holdsZero(range);
      const last = Math.floor(range.high / step);
      return Math.ceil(range.low / step) <= (stopsAtZero ? Math.min(last, 0) : last);
    };
  });
  return (low, high) => tests.some((test) => test(low, high));
}
