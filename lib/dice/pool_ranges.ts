import { safe } from "./arithmetic.ts";
import { type Faces, numberedFaces, type Run, splitRuns } from "./faces.ts";
import {
  clamp,
  isRank,
  keptCount,
  keptWindow,
  matches,
  passes,
  score,
  standingRuns,
  unpooled,
  withSides,
} from "./rules.ts";
import type { Dice, Group, Modifiers, Node, Selection, Test, Value } from "./tree.ts";

/** Bounds that every roll respects. An end is infinite where there is no bound. */
export interface Range {
  min: Value;
  max: Value;
  /** Whether both ends are known to be reached. Otherwise the true range may be narrower. */
  tight: boolean;
}

export type Ranges = Map<Node, Range>;

/** The range of something whole. */
export interface Span extends Range {
  min: number;
  max: number;
}

/** How many dice a pool can have left after its selections, and the values that they can show. */
export interface PoolShape {
  size: Span;
  values: Run[];
}

export function spanOf(part: Dice["count"], known: Ranges): Span {
  return typeof part === "number" ? { min: part, max: part, tight: true } : known.get(part) as Span;
}

function hull(values: number[], tight = true): Span {
  const span = { min: Infinity, max: -Infinity, tight };
  for (const value of values) {
    span.min = Math.min(span.min, value);
    span.max = Math.max(span.max, value);
  }
  return span;
}

function plus(a: Span, b: Span): Span {
  return { min: a.min + b.min, max: a.max + b.max, tight: a.tight && b.tight };
}

/** The total of `count` things that each lie within `each`. */
function times(count: Span, each: Span): Span {
  const product = (a: number, b: number): number => a === 0 || b === 0 ? 0 : a * b;
  return {
    min: Math.min(product(count.min, each.min), product(count.max, each.min)),
    max: Math.max(product(count.min, each.max), product(count.max, each.max)),
    tight: count.tight && each.tight,
  };
}

function checked(span: Span): Span {
  if (span.min > -Infinity) safe(span.min);
  if (span.max < Infinity) safe(span.max);
  return span;
}

function asRun({ min, max }: Span): Run {
  return { low: min, high: max, copies: 1 };
}

function testsOf({ selections, clauses }: Modifiers): Test[] {
  const tests = clauses.map(({ test }) => test);
  for (const { test } of selections) if (test) tests.push(test);
  return tests;
}

function clampRuns(runs: Run[], modifiers: Modifiers, less = 0): Run[] {
  return runs.map(({ low, high }) => ({
    low: clamp(modifiers, low - less),
    high: clamp(modifiers, high - less),
    copies: 1,
  }));
}

/** What one die with a value in these runs can add to its term. */
function worthOf(runs: Run[], modifiers: Modifiers): Span {
  const { selections, clauses } = modifiers;
  const worths: number[] = [];
  for (const { low, high } of splitRuns(runs, testsOf(modifiers))) {
    if (passes(selections, low)) worths.push(score(clauses, low), score(clauses, high));
    else worths.push(0);
  }
  return hull(worths);
}

/** What a first roll and those that it sets off can add up to, each worth what `worth` says. */
function chainSpan(
  runs: Run[],
  { explosion }: Modifiers,
  worth: (runs: Run[], less: number) => Span,
): Span {
  if (!explosion) return worth(runs, 0);
  const goOn = runs.filter(({ low }) => matches(explosion.test, low));
  const stop = runs.filter(({ low }) => !matches(explosion.test, low));
  if (goOn.length === 0) return worth(stop, 0);
  const less = explosion.penetrate ? 1 : 0;
  const anyNumber = { min: 0, max: Infinity, tight: true };
  const extra = explosion.once
    ? worth(runs, less)
    : plus(times(anyNumber, worth(goOn, less)), worth(stop, less));
  const [long, short] = [plus(worth(goOn, 0), extra), worth(stop, 0)];
  return { min: Math.min(long.min, short.min), max: Math.max(long.max, short.max), tight: true };
}

function afterSelections(size: Span, selections: Selection[]): Span {
  let { min, max } = size;
  for (const selection of selections) {
    min = isRank(selection) ? keptCount(selection, min) : 0;
    if (isRank(selection)) max = keptCount(selection, max);
  }
  return { min, max, tight: size.tight };
}

/** The faces and modifiers of a term, unless its number of sides varies. */
function fixedDie({ faces, modifiers }: Dice, known: Ranges): [Faces, Modifiers] | undefined {
  if (faces.kind === "faces") return [faces, modifiers];
  const { min, max } = spanOf(faces, known);
  return min === max ? [numberedFaces(min), withSides(modifiers, min)] : undefined;
}

function valuesOf(dice: Dice, known: Ranges): Run[] {
  const { explosion } = dice.modifiers;
  const fixed = fixedDie(dice, known);
  if (!fixed) {
    const high = explosion?.compound ? Infinity : spanOf(dice.faces as Group, known).max;
    const low = explosion?.penetrate && !explosion.compound ? 0 : 1;
    return clampRuns([{ low, high, copies: 1 }], dice.modifiers);
  }
  const [faces, modifiers] = fixed;
  const runs = standingRuns(faces, modifiers);
  if (explosion?.compound) {
    const total = chainSpan(
      runs,
      modifiers,
      (some, less) => hull(some.flatMap(({ low, high }) => [low - less, high - less])),
    );
    return clampRuns([asRun(total)], modifiers);
  }
  const first = clampRuns(runs, modifiers);
  return explosion?.penetrate ? [...first, ...clampRuns(runs, modifiers, 1)] : first;
}

export function shapeOf(term: Dice | Group, known: Ranges): PoolShape {
  const { explosion, selections } = term.modifiers;
  if (term.kind === "dice") {
    let size = afterSelections(spanOf(term.count, known), explosion?.after ?? []);
    if (explosion && !explosion.compound) {
      size = times(size, { min: 1, max: explosion.once ? 2 : Infinity, tight: false });
    }
    return { size: afterSelections(size, selections), values: valuesOf(term, known) };
  }
  const parts = term.pooled?.map((dice) => shapeOf(dice, known)) ??
    term.members.map(({ node, times }) => ({
      size: spanOf(times, known),
      values: [asRun(spanOf(node, known))],
    }));
  return {
    size: afterSelections(parts.map(({ size }) => size).reduce(plus), selections),
    values: parts.flatMap(({ values }) => values),
  };
}

/** A range that is sound for any pool, though seldom the narrowest. */
function looseRange(term: Dice | Group, known: Ranges): Span {
  const { size, values } = shapeOf(term, known);
  return { ...checked(times(size, worthOf(values, term.modifiers))), tight: false };
}

export function diceRange(dice: Dice, known: Ranges): Span {
  const { reroll, explosion, selections, clauses } = dice.modifiers;
  const hasTests = clauses.length > 0 || !selections.every(isRank);
  if (dice.faces.kind === "faces" && !reroll && !explosion && !hasTests) {
    const min = clamp(dice.modifiers, dice.faces.lowest);
    const max = clamp(dice.modifiers, dice.faces.highest);
    return checked(
      times(afterSelections(spanOf(dice.count, known), selections), { min, max, tight: true }),
    );
  }
  const fixed = fixedDie(dice, known);
  if (!fixed && clauses.length > 0) {
    // The default test follows the sides, so any clause may or may not match.
    const failures = clauses.filter(({ worth }) => worth < 0).length;
    const worth = hull([0 - failures, clauses.length - failures], false);
    return times(shapeOf(dice, known).size, worth);
  }
  const isLate = explosion !== undefined && explosion.after.length > 0;
  if (fixed && !isLate && !explosion?.compound && !selections.some(isRank)) {
    const [faces, modifiers] = fixed;
    const worth = (runs: Run[], less: number): Span =>
      worthOf(clampRuns(runs, modifiers, less), modifiers);
    const chain = chainSpan(standingRuns(faces, modifiers), modifiers, worth);
    return checked(times(spanOf(dice.count, known), chain));
  }
  const range = looseRange(fixed ? { ...dice, modifiers: fixed[1] } : dice, known);
  const reachesEnds = fixed
    ? !isLate && (!explosion || explosion.compound)
    : !reroll && !explosion && spanOf(dice.faces as Group, known).tight;
  return { ...range, tight: reachesEnds && !hasTests && spanOf(dice.count, known).tight };
}

export function groupRange(group: Group, known: Ranges): Span {
  const { members, modifiers, pooled } = group;
  const terms = unpooled(group);
  if (terms) return terms.map((dice) => diceRange(dice, known)).reduce(plus);
  if (pooled) return looseRange(group, known);
  const { selections, clauses } = modifiers;
  if (clauses.length === 0 && selections.every(isRank)) {
    // A kept total never falls when a member rises, so the extremes go together.
    const spans = members.flatMap(({ node, times }) =>
      Array<Span>(times).fill(spanOf(node, known))
    );
    const total = (end: "min" | "max"): number =>
      spans.map((span) => span[end]).sort((a, b) => a < b ? -1 : Number(a > b))
        .slice(...keptWindow(selections, spans.length)).reduce((a, b) => a + b, 0);
    return checked({ min: total("min"), max: total("max"), tight: spans.every((s) => s.tight) });
  }
  if (selections.some(isRank)) return looseRange(group, known);
  const worths = members.map((member) =>
    times(spanOf(member.times, known), worthOf([asRun(spanOf(member.node, known))], modifiers))
  );
  return { ...checked(worths.reduce(plus)), tight: false };
}
