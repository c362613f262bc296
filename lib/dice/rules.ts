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

/** The comparator that says the same with its sides exchanged. */
export const FLIPPED: Record<Comparator, Comparator> = {
  "=": "=",
  "<>": "<>",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
};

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

export function holds(a: number, comparator: Comparator, b: number): boolean {
  switch (comparator) {
    case ">=":
      return a >= b;
    case "<=":
      return a <= b;
    case "=":
      return a === b;
    case ">":
      return a > b;
    case "<":
      return a < b;
    case "<>":
      return a !== b;
  }
}

/** The selection that does to faces what this one does to their clamped values. */
export function beforeClamp(selection: Selection, { least, most }: Modifiers): Selection {
  if (isRank(selection) || selection.test.pending) return selection;
  const { low, high, outside } = selection.test;
  const test = {
    low: low <= least ? -Infinity : low > most ? Infinity : low,
    high: high >= most ? Infinity : high < least ? -Infinity : high,
    outside,
  };
  return { ...selection, test };
}

function isPending(selection: Selection): boolean {
  return (isRank(selection) ? selection.pending : selection.test.pending) !== undefined;
}

/** Whether the parameters must be known before the dice are thrown, and not only after. */
export function throwsByParameters({ reroll, explosion }: Modifiers): boolean {
  return Boolean(
    reroll?.tests.some(({ pending }) => pending) || explosion?.test.pending ||
      explosion?.after.some(isPending),
  );
}

/** The modifiers of a term whose parameters have been worked out. */
export function withParameters(modifiers: Modifiers, values: number[]): Modifiers {
  const settleTest = (test: Test): Test =>
    test.pending ? testOf(test.pending.comparator, values[test.pending.place]) : test;
  const settle = (selection: Selection): Selection => {
    if (isRank(selection)) {
      const { keep, end, pending } = selection;
      return pending === undefined ? selection : { keep, end, amount: values[pending] };
    }
    const { keep, test, test: { pending } } = selection;
    if (!pending) return selection;
    return { keep, test: settleTest(test), written: pending.comparator + values[pending.place] };
  };
  const { reroll, explosion, selections, clauses } = modifiers;
  return {
    ...modifiers,
    parameters: undefined,
    reroll: reroll && { ...reroll, tests: reroll.tests.map(settleTest) },
    explosion: explosion && {
      ...explosion,
      test: settleTest(explosion.test),
      after: explosion.after.map((one) =>
        isPending(one) ? beforeClamp(settle(one), modifiers) : one
      ),
    },
    selections: selections.map(settle),
    clauses: clauses.map((clause) => ({ ...clause, test: settleTest(clause.test) })),
  };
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
  const { unique, reroll, explosion, selections, clauses } = modifiers;
  return !unique && !reroll && !explosion && !isClamped(modifiers) &&
    selections.length + clauses.length === 0;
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

/** Whether a term can be seen to keep exactly one die, so that its count is a check. */
export function keepsOneDie(term: Dice | Group): boolean {
  const { explosion, selections } = term.modifiers;
  if (!selections.every(isRank) || selections.some(isPending)) return false;
  let size = Infinity;
  if (term.kind === "dice" && typeof term.count === "number") size = term.count;
  if (term.kind === "group" && !term.pooled) {
    size = term.members.reduce((sum, one) => sum + (one.rolledTimes ? Infinity : one.times), 0);
  }
  if (explosion && !explosion.compound) size = Infinity;
  return selections.reduce((left, selection) => keptCount(selection, left), size) === 1;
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
