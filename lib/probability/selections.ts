import { isRank, keptWindow, passes } from "../dice/rules.ts";
import type { RankSelection, Selection } from "../dice/tree.ts";
import type { Budget } from "./budget.ts";
import { type Pool, selectFrom } from "./hands.ts";
import { extreme, keepHighestFlat } from "./order.ts";
import { isFlat } from "./sums.ts";
import { sweep } from "./sweep.ts";
import { mapOutcomes, negate, type Weights } from "./weights.ts";

/** A table, and how it was worked out in words. */
export interface Worked {
  table: Weights;
  method: string;
}

/** The closed forms, for a pool of fixed make-up whose kept dice lie at one end. */
function keepAnEnd(
  { hands, total }: Pool,
  ranks: RankSelection[],
  worth: (value: number) => number,
  budget: Budget,
): Worked | undefined {
  if (hands.length > 1 || hands[0].weight !== 1n) return undefined;
  const dice = hands[0].dice.filter(({ count }) => count > 0);
  const size = dice.reduce((sum, { count }) => sum + count, 0);
  const [from, to] = keptWindow(ranks, size);
  if (from === to || (from > 0 && to < size)) return undefined;
  const end = to === size ? "highest" : "lowest";
  if (to - from === 1) {
    const table = { ...mapOutcomes(extreme(dice, end, budget), worth, budget), total };
    return { table, method: `took the ${end} of ${size} by multiplying cumulative weights` };
  }
  const [{ die, count }] = dice;
  if (dice.length > 1 || !isFlat(die) || die.outcomes.some((x) => worth(x) !== x)) return undefined;
  const mirror = end === "highest" ? (same: Weights) => same : negate;
  return {
    table: { ...mirror(keepHighestFlat({ die: mirror(die), count }, to - from, budget)), total },
    method: `added the ${end} ${to - from} of ${size}, by cases on the last kept die`,
  };
}

/** The total worth of the dice that selections leave of a pool. */
export function totalOfKept(
  pool: Pool,
  selections: Selection[],
  worthOfKept: (value: number) => number,
  budget: Budget,
): Worked {
  // The last run of selections by rank is one window. Tests after it only make a die worth 0.
  const end = selections.findLastIndex(isRank) + 1;
  const start = selections.slice(0, end).findLastIndex((selection) => !isRank(selection)) + 1;
  const [ranks, tests] = [selections.slice(start, end).filter(isRank), selections.slice(end)];
  const worth = (value: number): number => passes(tests, value) ? worthOfKept(value) : 0;
  const left = selectFrom(pool, selections.slice(0, start), budget);
  return keepAnEnd(left, ranks, worth, budget) ?? {
    table: sweep(left, (size) => keptWindow(ranks, size), worth, budget),
    method: "went through the faces in order, counting the ways for the kept dice to show each",
  };
}
