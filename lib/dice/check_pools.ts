// Modifiers that could not have been meant as they are written.
import { type Faces, splitRuns } from "./faces.ts";
import { MAX_DICE } from "./limits.ts";
import { childrenOf } from "./nodes.ts";
import { type PoolShape, shapeOf, spanOf } from "./pool_ranges.ts";
import { print } from "./print.ts";
import type { Ranges } from "./ranges.ts";
import { isRerolled, keepsOneDie, matches, standingRuns, withSides } from "./rules.ts";
import { excerpt } from "./scanner.ts";
import { checkStops, Fault } from "./settle.ts";
import type { Dice, Group, Node } from "./tree.ts";

/** A test must let the smallest die stop, and must match something on the largest. */
export function checkTests(dice: Dice, smallest: Faces, largest: Faces): void {
  const { reroll, explosion } = dice.modifiers;
  if (!reroll && !explosion) return;
  const rerolls = reroll && splitRuns(largest.runs, reroll.tests);
  if (rerolls && !rerolls.some(({ low }) => isRerolled(dice.modifiers, low))) {
    throw new Fault(dice, "The reroll matches no face", "write d6r1 or d6r<=2; < is strict");
  }
  checkStops(dice, smallest, withSides(dice.modifiers, smallest.size));
  const modifiers = withSides(dice.modifiers, largest.size);
  const test = modifiers.explosion?.test;
  if (!test || standingRuns(largest, modifiers).some(({ low }) => matches(test, low))) return;
  throw new Fault(
    dice,
    `The explosion matches no face${reroll ? " left after rerolls" : ""}`,
    "to multiply use *, as in 5d4*10; to check a total write (1d6!)>=8",
  );
}

/** The most dice that go into a total, leaving out any that explosions add. */
function diceHeld(node: Node, ranges?: Ranges): number {
  if (node.kind === "operation") {
    return childrenOf(node).reduce((dice, operand) => dice + diceHeld(operand, ranges), 0);
  }
  if (node.kind !== "dice" && node.kind !== "group") return 0;
  if (!ranges) return keepsOneDie(node) || (node.kind === "dice" && node.count === 1) ? 1 : 2;
  const { size } = shapeOf(node, ranges);
  return node.kind === "dice" ? Math.min(size.max, spanOf(node.count, ranges).max) : size.max;
}

/** `ranges` is given if the group is closed. */
export function checkLoneMember(group: Group, ranges?: Ranges): void {
  const { members: [{ node, times, rolledTimes }, other], pooled, modifiers } = group;
  if (other || times > 1 || rolledTimes || pooled || !modifiers.written) return;
  if (diceHeld(node, ranges) <= 1) return;
  throw new Fault(
    group,
    "A modifier on one total of several dice is ambiguous",
    "write {3x d20+5}>=21 for separate rolls, or (3d20+5)>=21 for their total",
  );
}

/** What can be told of the dice of a term whose count is not known. */
function shapeOfOpen(term: Dice | Group): PoolShape | undefined {
  if (term.kind !== "dice" || term.faces.kind !== "faces" || term.modifiers.parameters) {
    return undefined;
  }
  const ranges: Ranges = new Map();
  if (typeof term.count !== "number") {
    ranges.set(term.count, { min: 0, max: MAX_DICE, tight: false });
  }
  return shapeOf(term, ranges);
}

/**
 * A bare comparison on several dice may have been meant as a check. That gets a note, or a refusal
 * if as a count it could only come out one way. `ranges` is given if the term is closed.
 */
export function checkBareCounts(
  term: Dice | Group,
  ranges: Ranges | undefined,
  notes: Set<string>,
): void {
  const { clauses } = term.modifiers;
  if (!clauses.some(({ bare }) => bare)) return;
  const shape = ranges ? shapeOf(term, ranges) : shapeOfOpen(term);
  if (shape ? shape.size.max <= 1 : keepsOneDie(term)) return;
  const written = print({ ...term, label: undefined, advantage: undefined });
  const [, total, comparison] = /^(.*?) ?([<>=≤≥≠]+[-+]?\d+)?$/.exec(written) ?? [];
  const check = comparison && clauses.length === 1
    ? `(${excerpt(total)})${comparison}`
    : "(2d6)>=7";
  for (const { test, bare } of clauses) {
    if (!bare || !shape) continue;
    const someInside = shape.values.some(({ low, high }) => high >= test.low && low <= test.high);
    const someOutside = shape.values.some(({ low, high }) => low < test.low || high > test.high);
    if (someInside && someOutside) continue;
    const cause = `This counts dice, and ${
      someInside !== test.outside ? "every" : "no"
    } die would pass`;
    throw new Fault(term, cause, `to check the total write ${check}`);
  }
  const parts = term.kind === "group" && !term.pooled ? "members" : "dice";
  notes.add(`${excerpt(written)} counts the ${parts} that pass; to check the total write ${check}`);
}
