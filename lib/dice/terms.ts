import { shownPool } from "./trace_text.ts";
import type { Trace } from "./roller.ts";
import { isPlain } from "./rules.ts";
import { isCheck, unbracketed } from "./nodes.ts";
import type { Dice, Node, Operation } from "./tree.ts";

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
  /** In place of `rolls`, what came up on dice or cards that bear words. Their `subtotal` is 0. */
  faces?: string[];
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

/** The sign with which an operand is part of a sum, or 0. */
function signOf({ operator }: Operation, operand: number): number {
  if (operator === "+" || operator === "bracket") return 1;
  if (operator === "-") return operand === 0 ? 1 : -1;
  return operator === "negate" ? -1 : 0;
}

/** The sum of the plain numbers that are added to or taken from the dice. */
export function modifierOf(node: Node): number {
  if (node.kind === "constant") return node.value as number;
  if (node.kind !== "operation") return 0;
  let sum = 0;
  for (let i = 0; i < node.operands.length; i++) {
    const sign = signOf(node, i);
    if (sign !== 0) sum += sign * modifierOf(node.operands[i]);
  }
  return sum;
}

/** The side of a check that is rolled against the other, or else the whole expression. */
export function rolledSide(root: Node): Node {
  const node = unbracketed(root);
  return isCheck(node) ? node.operands[0] : root;
}

/** How the expression round a trace treats it. */
interface Context {
  /** Whether it is part of the total, and was not dropped or beaten by a second try. */
  counts: boolean;
  /** Whether something round it chooses among rolls. */
  contested: boolean;
  /** Its sign in the outermost sum; 0 if it is no term of that sum. */
  sign: number;
}

const OUTERMOST: Context = { counts: true, contested: false, sign: 1 };

class TermList {
  readonly terms: RolledTerm[] = [];
  readonly #written: Dice[] = [];

  /** `check` is the outermost check, if any, whose left side is the outermost sum. */
  constructor(readonly full: boolean, readonly check?: Node) {}

  #record(trace: Trace, node: Dice, { counts, contested, sign }: Context): void {
    let place = this.#written.indexOf(node);
    if (place < 0) {
      place = this.#written.push(node) - 1;
      this.terms.push({ count: 0, sides: 0, subtotal: 0 });
    }
    const term = this.terms[place];
    if (sign < 0) term.subtracted = true;
    if (node.label) term.label = node.label;
    const { count = 0, sides = 0 } = trace;
    term.count += count;
    term.sides = Math.max(term.sides, sides);
    const { words } = node;
    if (words) {
      if (this.full) {
        (term.faces ??= []).push(...shownPool(trace).map((die) => words.show(die.value)));
      }
      return;
    }
    // A group that pools these dice may have dropped some since the term was added up.
    const value = contested && trace.pool && node.modifiers.clauses.length === 0
      ? trace.pool.reduce((sum, die) => die.droppedBy ? sum : sum + die.value, 0)
      : trace.value as number;
    if (counts) term.subtotal += value;
    if (this.full) listRolls(term, trace, counts, !contested && isPlain(node.modifiers));
  }

  visit(trace: Trace, context: Context): void {
    const { node, parts, chosen, pool } = trace;
    const { counts, contested, sign } = context;
    if (chosen) {
      for (const part of parts) {
        this.visit(part, { counts: counts && part === chosen, contested: true, sign });
      }
    } else if (node.kind === "dice") {
      const countParts = typeof node.count === "number" ? 0 : 1;
      if (countParts) this.visit(parts[0], { counts, contested, sign: 0 });
      this.#record(trace, node, context);
      if (parts.length > countParts) this.visit(parts[countParts], { counts, contested, sign: 0 });
    } else if (node.kind === "group") {
      const selects = contested || node.modifiers.selections.length > 0;
      parts.forEach((part, i) => {
        const isKept = node.pooled !== undefined || !pool?.[i].droppedBy;
        this.visit(part, { counts: counts && isKept, contested: selects, sign: 0 });
      });
    } else if (node.kind === "operation") {
      for (let i = 0; i < parts.length; i++) {
        const inner = node === this.check && i === 0 ? 1 : sign * signOf(node, i);
        this.visit(parts[i], { counts, contested, sign: inner });
      }
    } else for (const part of parts) this.visit(part, { counts, contested, sign: 0 });
    if (trace.given) {
      for (const part of trace.given) this.visit(part, { counts, contested, sign: 0 });
    }
  }
}

/** The dice terms of a roll in the order that they were first rolled, from the traces round it too. */
export function termsOf(
  root: Trace,
  full: boolean,
  before: Trace[] = [],
  after: Trace[] = [],
): RolledTerm[] {
  const node = unbracketed(root.node);
  const list = new TermList(full, isCheck(node) ? node : undefined);
  for (const trace of before) list.visit(trace, OUTERMOST);
  list.visit(root, OUTERMOST);
  for (const trace of after) list.visit(trace, OUTERMOST);
  return list.terms;
}
