import { apply, applyAll, compareValues, roundsQuotient, safe } from "./arithmetic.ts";
import type { Chance } from "./chance.ts";
import type { Faces } from "./faces.ts";
import {
  clamp,
  isPlain,
  isRank,
  keptWindow,
  matches,
  score,
  select,
  throwsByParameters,
} from "./rules.ts";
import {
  checkCount,
  checkDivisor,
  checkStops,
  checkTimes,
  checkUnique,
  settleParameters,
  settleSides,
} from "./settle.ts";
import type {
  Dice,
  Explosion,
  Group,
  Modifiers,
  Node,
  Operation,
  RankSelection,
  Selection,
  Value,
} from "./tree.ts";
import type { Words } from "./words.ts";

/** One roll that stood. */
export interface Throw {
  face: number;
  /** The faces that were rerolled before it. */
  replaced?: number[];
  exploded: boolean;
  /** Whether an explosion caused it. */
  extra: boolean;
}

/** A die of a pool, or the total of a group's member. */
export interface Die {
  /** More than one if compounded; none for a member. */
  throws: Throw[];
  /** Its value before `min` and `max`. */
  unclamped: number;
  value: number;
  droppedBy?: Selection;
}

/** The record of how a node was rolled, from which every account of the roll is written. */
export interface Trace {
  node: Node;
  value: Value;
  /** Of its operands, its members, or its computed count and sides. With advantage, both tries. */
  parts: Trace[];
  /** Of a group's rolled numbers of repeats, and then of the parameters of a term's modifiers. */
  given?: Trace[];
  /** For a name, branch, block or call, the trace whose value and dice it hands on. */
  origin?: Trace;
  /** Set wherever the value, or a face, may be a word. */
  words?: Words;
  /** Set on the trace of both tries: the one that counts. */
  chosen?: Trace;
  /** Left out of a plain sum whose rolls will not be shown. */
  pool?: Die[];
  count?: number;
  sides?: number;
  /** As they applied, once the sides were known. */
  modifiers?: Modifiers;
}

/** For a handful of dice, counting those below each is several times as fast as sorting. */
function dropByCounting(pool: Die[], selection: RankSelection): void {
  const [from, to] = keptWindow([selection], pool.length);
  for (let i = 0; i < pool.length; i++) {
    const { value } = pool[i];
    let rank = 0;
    for (let j = 0; j < i; j++) rank += Number(pool[j].value <= value);
    for (let j = i + 1; j < pool.length; j++) rank += Number(pool[j].value < value);
    if (rank < from || rank >= to) pool[i].droppedBy = selection;
  }
}

/** Marks the dice that selections drop. Of equal dice, the earlier counts as the lower. */
function dropUnselected(pool: Die[], selections: Selection[]): void {
  if (selections.length === 0) return;
  const first = selections[0];
  if (
    selections.length === 1 && isRank(first) && pool.length <= 16 &&
    !pool.some((die) => die.droppedBy)
  ) return dropByCounting(pool, first);
  let kept = pool.filter((die) => !die.droppedBy).sort((a, b) => a.value - b.value);
  for (const selection of selections) {
    for (const die of kept) die.droppedBy = selection;
    kept = select(kept, selection);
    for (const die of kept) die.droppedBy = undefined;
  }
}

function total(pool: Die[], { selections, clauses }: Modifiers, words?: Words): number {
  if (words) return words.ofPool(pool.map((die) => die.value));
  dropUnselected(pool, selections);
  let sum = 0;
  for (const { value, droppedBy } of pool) if (!droppedBy) sum = safe(sum + score(clauses, value));
  return sum;
}

/** The traces of the terms that a lone member adds together. */
function addedTraces(trace: Trace): Trace[] {
  return trace.node.kind === "dice" ? [trace] : trace.parts.flatMap(addedTraces);
}

/** Rolls left to right. A term throws all its dice first, then each chain of explosions in turn. */
export class Roller {
  /** Whether some division has lost a remainder. */
  rounded = false;

  /** Without `keepsRolls`, a plain sum is added up without a record of each die. */
  constructor(readonly chance: Chance, private keepsRolls: boolean) {}

  roll(node: Node): Trace {
    if (!node.advantage) return this.once(node);
    const parts = [this.once(node), this.once(node)];
    const gain = compareValues(parts[1].value, parts[0].value) *
      (node.advantage === "adv" ? 1 : -1);
    const chosen = parts[gain > 0 ? 1 : 0];
    return { node, value: chosen.value, parts, chosen };
  }

  /** One try at a node. This class knows only the plain ones. */
  protected once(node: Node): Trace {
    if (node.kind === "constant") return { node, value: node.value, parts: [] };
    if (node.kind === "dice") return this.#dice(node);
    if (node.kind === "group") return this.#group(node);
    if (node.kind !== "operation") throw new TypeError(`A plain roll holds no ${node.kind}`);
    return this.operate(node, node.operands.map((operand) => this.roll(operand)));
  }

  protected operate(node: Operation, parts: Trace[]): Trace {
    const { operator, operands } = node;
    if (operator === "/" || operator === "%") {
      checkDivisor(operands[1], parts[1].value);
      this.rounded ||= roundsQuotient(node, parts[0].value, parts[1].value);
    }
    const value = parts.length === 2
      ? apply(node, parts[0].value, parts[1].value)
      : applyAll(node, parts.map((part) => part.value));
    const trace: Trace = { node, value, parts };
    if (operator === "bracket") trace.words = parts[0].words;
    return trace;
  }

  #group(node: Group): Trace {
    const { members, pooled, words } = node;
    const given: Trace[] = [];
    const kept = this.keepsRolls;
    if (pooled) this.keepsRolls = true;
    const parts = members.flatMap(({ node, times, rolledTimes }) => {
      if (rolledTimes) checkTimes(rolledTimes, times = this.#workOut(rolledTimes, given));
      return Array.from({ length: times }, () => this.roll(node));
    });
    this.keepsRolls = kept;
    const pool = pooled
      ? addedTraces(parts[0]).flatMap((term) => term.pool ?? []).filter((die) => !die.droppedBy)
      : parts.map(({ value }) => ({ throws: [], unclamped: +value, value: +value }));
    const modifiers = this.#settle(node, node.modifiers, given);
    return { node, value: total(pool, modifiers, words), parts, given, pool, modifiers, words };
  }

  /** Rolls any parameters of some modifiers, and adds their traces to `given`. */
  #settle(term: Dice | Group, modifiers: Modifiers, given: Trace[]): Modifiers {
    const values = modifiers.parameters?.map((parameter) => this.#workOut(parameter, given));
    return values ? settleParameters(term, modifiers, values) : modifiers;
  }

  /** Rolls a computed count or number of sides, and adds its trace to `parts`. */
  #workOut(part: Node, parts: Trace[]): number {
    return parts[parts.push(this.roll(part)) - 1].value as number;
  }

  #dice(node: Dice): Trace {
    const parts: Trace[] = [];
    const count = typeof node.count === "number" ? node.count : this.#workOut(node.count, parts);
    checkCount(node, count);
    let { faces, modifiers } = node;
    if (faces.kind !== "faces") [faces, modifiers] = settleSides(node, this.#workOut(faces, parts));
    const given: Trace[] | undefined = modifiers.parameters && [];
    if (given && throwsByParameters(modifiers)) modifiers = this.#settle(node, modifiers, given);
    if (given || parts.length > 0) checkStops(node, faces, modifiers);
    const { words } = node;
    let value = 0;
    let pool: Die[] | undefined;
    if (this.keepsRolls || !isPlain(modifiers)) {
      pool = modifiers.unique
        ? this.#deal(node, count, faces)
        : this.#pool(count, faces, modifiers);
      if (given) modifiers = this.#settle(node, modifiers, given);
      value = total(pool, modifiers, words);
    } else value = this.chance.sum(faces, count);
    return { node, value, parts, given, pool, count, sides: faces.size, modifiers, words };
  }

  #deal(node: Dice, count: number, faces: Faces): Die[] {
    checkUnique(node, faces, count);
    return this.chance.deal(faces, count).map((face) => ({
      throws: [{ face, exploded: false, extra: false }],
      unclamped: face,
      value: clamp(node.modifiers, face),
    }));
  }

  #die(faces: Faces, modifiers: Modifiers, extra: boolean): Die {
    const replaced = modifiers.reroll && [];
    const face = this.chance.face(faces, modifiers, replaced);
    const value = extra && modifiers.explosion?.penetrate ? face - 1 : face;
    const throws = [{ face, replaced, exploded: false, extra }];
    return { throws, unclamped: value, value, droppedBy: undefined };
  }

  #pool(count: number, faces: Faces, modifiers: Modifiers): Die[] {
    let pool = new Array<Die>(count);
    for (let i = 0; i < count; i++) pool[i] = this.#die(faces, modifiers, false);
    const { explosion } = modifiers;
    if (explosion) {
      dropUnselected(pool, explosion.after);
      const extra = (): Die => this.#die(faces, modifiers, true);
      pool = pool.flatMap((die) => die.droppedBy ? [die] : this.#chain(die, explosion, extra));
    }
    for (const die of pool) die.value = clamp(modifiers, die.unclamped);
    return pool;
  }

  #chain(first: Die, { test, once, compound }: Explosion, rollExtra: () => Die): Die[] {
    const chain = [first];
    let [last] = first.throws;
    for (let extraRolls = 0; matches(test, last.face); extraRolls++) {
      if (once ? extraRolls > 0 : !this.chance.goesOn(extraRolls)) break;
      last.exploded = true;
      const next = rollExtra();
      [last] = next.throws;
      if (compound) {
        first.throws.push(last);
        first.unclamped += next.unclamped;
      } else chain.push(next);
    }
    return chain;
  }
}
