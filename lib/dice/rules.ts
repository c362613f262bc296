// What each modifier means for one die or one pool. The roller and the exact odds share these.
import { type Faces, type Run, splitRuns } from "./faces.ts";
import type {
  Clause,
  Comparator,
  Dice,
  Group,
  Modifiers,
  RankSelection,
  Selection,
  Test,
} from "./tree.ts";

/** Stands for the highest face of a die whose sides are not known yet. */
export const HIGHEST_FACE: Test = { low: Infinity, high: Infinity, outside: false };

export function testOf(comparator: Comparator, value: number): Test {
  const outside = comparator === "<>";
  if (outside || comparator === "=") return { low: value, high: value, outside };
  const strict = comparator.length === 1 ? 1 : 0;
  return comparator[0] === "<"
    ? { low: -Infinity, high: value - strict, outside }
    : { low: value + strict, high: Infinity, outside };
}

export function matches({ low, high, outside }: Test, value: number): boolean {
  return (value >= low && value <= high) !== outside;
}

/** The modifiers of a term whose sides have been worked out. */
export function withSides(modifiers: Modifiers, sides: number): Modifiers {
  const settle = <Part extends { test: Test }>(part: Part): Part =>
    part.test === HIGHEST_FACE ? { ...part, test: testOf("=", sides) } : part;
  const { explosion, clauses } = modifiers;
  return { ...modifiers, explosion: explosion && settle(explosion), clauses: clauses.map(settle) };
}

export function isRerolled({ reroll }: Modifiers, face: number): boolean {
  return reroll !== undefined && reroll.tests.some((test) => matches(test, face));
}

/** The faces that can stand after rerolls, in runs that each explode wholly or not at all. */
export function standingRuns(faces: Faces, modifiers: Modifiers): Run[] {
  const { reroll, explosion } = modifiers;
  if (!reroll && !explosion) return faces.runs;
  const runs = splitRuns(faces.runs, [
    ...reroll?.tests ?? [],
    ...explosion ? [explosion.test] : [],
  ]);
  return reroll?.once === false ? runs.filter(({ low }) => !isRerolled(modifiers, low)) : runs;
}

export function clamp({ least, most }: Modifiers, value: number): number {
  return Math.min(Math.max(value, least), most);
}

export function isClamped({ least, most }: Modifiers): boolean {
  return least > -Infinity || most < Infinity;
}

/** Whether the term is worth the sum of its faces as they fall. */
export function isPlain(modifiers: Modifiers): boolean {
  const { reroll, explosion, selections, clauses } = modifiers;
  return !reroll && !explosion && !isClamped(modifiers) && selections.length + clauses.length === 0;
}

export function isRank(selection: Selection): selection is RankSelection {
  return selection.test === undefined;
}

/** Whether a value gets through every selection by test. Selections by rank are not looked at. */
export function passes(selections: Selection[], value: number): boolean {
  return selections.every(({ test, keep }) => !test || matches(test, value) === keep);
}

/** What a kept die adds to its term. */
export function score(clauses: Clause[], value: number): number {
  if (clauses.length === 0) return value;
  let count = 0;
  for (const { test, worth } of clauses) if (matches(test, value)) count += worth;
  return count;
}

/** How many of `size` dice a selection keeps. */
export function keptCount({ keep, amount }: RankSelection, size: number): number {
  return keep ? Math.min(size, amount) : Math.max(size - amount, 0);
}

function dropsLowest({ keep, end }: RankSelection): boolean {
  return (end === "highest") === keep;
}

/** The places that selections by rank keep among `size` dice in ascending order: [from, to). */
export function keptWindow(selections: RankSelection[], size: number): [from: number, to: number] {
  let from = 0;
  let to = size;
  for (const selection of selections) {
    const dropped = to - from - keptCount(selection, to - from);
    if (dropsLowest(selection)) from += dropped;
    else to -= dropped;
  }
  return [from, to];
}

/** The dice that a selection keeps, of some in ascending order. */
export function select<Die extends { value: number }>(sorted: Die[], selection: Selection): Die[] {
  if (!isRank(selection)) {
    return sorted.filter(({ value }) => matches(selection.test, value) === selection.keep);
  }
  const kept = keptCount(selection, sorted.length);
  return dropsLowest(selection) ? sorted.slice(sorted.length - kept) : sorted.slice(0, kept);
}

/**
 * Terms that add up to what a group of pooled dice comes to. There are none if dice of different
 * terms compete for the kept places.
 */
export function unpooled(
  { pooled, modifiers: { selections, clauses } }: Group,
): Dice[] | undefined {
  if (!pooled || (pooled.length > 1 && selections.some(isRank))) return undefined;
  return pooled.map(({ modifiers, ...dice }) => ({
    ...dice,
    modifiers: { ...modifiers, selections: [...modifiers.selections, ...selections], clauses },
  }));
}
