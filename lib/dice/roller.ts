import { ReckonerError } from "../errors.ts";
import { applyAll, compareValues, safe } from "./arithmetic.ts";
import type { Chance } from "./chance.ts";
import { type Faces, numberedFaces } from "./faces.ts";
import { grouped, MAX_SIDES } from "./limits.ts";
import { clamp, isPlain, isRank, keptWindow, matches, score, select, withSides } from "./rules.ts";
import type {
  Dice,
  Explosion,
  Group,
  Modifiers,
  Node,
  RankSelection,
  Selection,
  Value,
} from "./tree.ts";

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

function total(pool: Die[], { selections, clauses }: Modifiers): number {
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
  /** Without `keepsRolls`, a plain sum is added up without a record of each die. */
  constructor(readonly chance: Chance, readonly keepsRolls: boolean) {}

  roll(node: Node): Trace {
    if (!node.advantage) return this.#once(node);
    const parts = [this.#once(node), this.#once(node)];
    const gain = compareValues(parts[1].value, parts[0].value) *
      (node.advantage === "adv" ? 1 : -1);
    const chosen = parts[gain > 0 ? 1 : 0];
    return { node, value: chosen.value, parts, chosen };
  }

  #once(node: Node): Trace {
    if (node.kind === "constant") return { node, value: node.value, parts: [] };
    if (node.kind === "dice") return this.#dice(node);
    if (node.kind === "group") return this.#group(node);
    const parts = node.operands.map((operand) => this.roll(operand));
    return { node, value: applyAll(node, parts.map(({ value }) => value)), parts };
  }

  #group(node: Group): Trace {
    const { members, modifiers, pooled } = node;
    const roller = pooled ? new Roller(this.chance, true) : this;
    const parts = members.flatMap(({ node, times }) =>
      Array.from({ length: times }, () => roller.roll(node))
    );
    const pool = pooled
      ? addedTraces(parts[0]).flatMap((term) => term.pool!.filter((die) => !die.droppedBy))
      : parts.map(({ value }) => ({ throws: [], unclamped: +value, value: +value }));
    return { node, value: total(pool, modifiers), parts, pool, modifiers };
  }

  /** Rolls a computed count or number of sides, and adds its trace to `parts`. */
  #workOut(part: Node, parts: Trace[]): number {
    return parts[parts.push(this.roll(part)) - 1].value as number;
  }

  #dice(node: Dice): Trace {
    const parts: Trace[] = [];
    const count = typeof node.count === "number" ? node.count : this.#workOut(node.count, parts);
    let { faces, modifiers } = node;
    if (faces.kind !== "faces") {
      const sides = this.#workOut(faces, parts);
      if (sides > MAX_SIDES) {
        const limit = grouped(MAX_SIDES);
        throw new ReckonerError(`A die came to ${grouped(sides)} sides, and the limit is ${limit}`);
      }
      faces = numberedFaces(sides);
      modifiers = withSides(modifiers, sides);
    }
    let value = 0;
    let pool: Die[] | undefined;
    if (this.keepsRolls || !isPlain(modifiers)) {
      pool = this.#pool(count, faces, modifiers);
      value = total(pool, modifiers);
    } else value = this.chance.sum(faces, count);
    return { node, value, parts, pool, count, sides: faces.size, modifiers };
  }

  #die(faces: Faces, modifiers: Modifiers, extra: boolean): Die {
    const replaced = modifiers.reroll && [];
    const face = this.chance.face(faces, modifiers, replaced);
    const value = extra && modifiers.explosion!.penetrate ? face - 1 : face;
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
