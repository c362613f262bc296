import { shownPool } from "./print.ts";
import type { Trace } from "./roller.ts";
import { isPlain } from "./rules.ts";
import { addendsOf, type Dice, isCheck, type Node, unbracketed } from "./tree.ts";

/** One dice term as written. If it was rolled several times, the entry covers them all. */
export interface RolledTerm {
  /** Dice thrown, before rerolls and explosions. Advantage throws them twice. */
  count: number;
  /** The number of faces. */
  sides: number;
  /** What its kept dice come to: their sum, or their count of successes. */
  subtotal: number;
  /** Present if the term is taken away from the total. */
  subtracted?: true;
  /** The label that followed it. */
  label?: string;
  /** Every face rolled, whether or not it counted. Left out of a compact result. */
  rolls?: number[];
  /** The values of the dice that count, where those can differ from `rolls`. */
  kept?: number[];
  /** Places in `rolls`, from 0, of dice that were dropped or lost to advantage. */
  dropped?: number[];
  /** Places in `rolls` of faces that the next roll replaced. */
  rerolled?: number[];
  /** Places in `rolls` of faces that set off another roll. */
  exploded?: number[];
}

function listRolls(term: RolledTerm, trace: Trace, counts: boolean, allCount: boolean): void {
  const rolls = term.rolls ??= [];
  if (!allCount) term.kept ??= [];
  for (const { throws, value, droppedBy } of shownPool(trace)) {
    const isKept = counts && !droppedBy;
    if (isKept) term.kept?.push(value);
    for (const { face, replaced, exploded } of throws) {
      if (replaced) {
        for (const old of replaced) (term.rerolled ??= []).push(rolls.push(old) - 1);
      }
      if (exploded) (term.exploded ??= []).push(rolls.length);
      if (!isKept) (term.dropped ??= []).push(rolls.length);
      rolls.push(face);
    }
  }
}

/** The side of a check that is rolled against the other, or else the whole expression. */
export function rolledSide(root: Node): Node {
  const node = unbracketed(root);
  return isCheck(node) ? node.operands[0] : root;
}

/** The sum of the plain numbers that are added to or taken from the dice. */
export function modifierOf(node: Node): number {
  if (node.kind === "constant") return node.value as number;
  if (node.kind !== "operation") return 0;
  const [first, second] = node.operands;
  if (node.operator === "bracket") return modifierOf(first);
  if (node.operator === "negate") return 0 - modifierOf(first);
  if (node.operator === "+") return modifierOf(first) + modifierOf(second);
  return node.operator === "-" ? modifierOf(first) - modifierOf(second) : 0;
}

/** The dice terms of a roll in input order. */
export function termsOf(root: Trace, full: boolean): RolledTerm[] {
  const terms = new Map<Dice, RolledTerm>();

  function record(trace: Trace, node: Dice, counts: boolean, contested: boolean): void {
    let term = terms.get(node);
    if (!term) terms.set(node, term = { count: 0, sides: 0, subtotal: 0 });
    if (node.label) term.label = node.label;
    term.count += trace.count!;
    term.sides = Math.max(term.sides, trace.sides!);
    // A group that pools these dice may have dropped some since the term was added up.
    const value = contested && trace.pool && node.modifiers.clauses.length === 0
      ? trace.pool.reduce((sum, die) => die.droppedBy ? sum : sum + die.value, 0)
      : trace.value as number;
    if (counts) term.subtotal += value;
    if (full) listRolls(term, trace, counts, !contested && isPlain(node.modifiers));
  }

  /** `contested` is whether something round the trace chooses among rolls. */
  function visit(trace: Trace, counts: boolean, contested: boolean): void {
    const { node, parts, chosen, pool } = trace;
    if (chosen) {
      for (const part of parts) visit(part, counts && part === chosen, true);
    } else if (node.kind === "dice") {
      const countParts = typeof node.count === "number" ? 0 : 1;
      if (countParts) visit(parts[0], counts, contested);
      record(trace, node, counts, contested);
      if (parts.length > countParts) visit(parts[countParts], counts, contested);
    } else if (node.kind === "group") {
      const selects = contested || node.modifiers.selections.length > 0;
      parts.forEach((part, i) =>
        visit(part, counts && !(!node.pooled && pool![i].droppedBy), selects)
      );
    } else for (const part of parts) visit(part, counts, contested);
  }

  visit(root, true, false);
  for (const { node, sign } of addendsOf(rolledSide(root.node))) {
    if (sign < 0 && node.kind === "dice") terms.get(node)!.subtracted = true;
  }
  return [...terms.values()];
}
