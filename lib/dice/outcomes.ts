// Which values a node can come to, for when its range leaves that open. No odds are needed.
import { apply } from "./arithmetic.ts";
import type { Span } from "./pool_ranges.ts";
import type { Ranges } from "./ranges.ts";
import { isPlain, isRank } from "./rules.ts";
import type { Dice, Node, Operation, Value } from "./tree.ts";

/** Pairs of values tried for one program: a few milliseconds' work. */
const MOST_PAIRS = 50_000;
const ADD = { operator: "+", exact: false } as const;

export class OutcomeFinder {
  #pairs = 0;

  constructor(readonly ranges: Ranges) {}

  /** Undefined if that would take long, or if the dice are of a kind that only their odds settle. */
  of(node: Node): Value[] | undefined {
    if (node.kind === "constant") return [node.value];
    if (node.kind === "dice") return this.#dice(node);
    if (node.kind !== "operation") return undefined;
    const [first, ...others] = node.operands.map((operand) => this.of(operand));
    return (others.length > 0 ? others : [[0]]).reduce((a, b) => this.#combine(node, a, b), first);
  }

  #combine(
    step: Pick<Operation, "operator" | "exact">,
    a?: Value[],
    b?: Value[],
  ): Value[] | undefined {
    if (!a || !b || (this.#pairs += a.length * b.length) > MOST_PAIRS) return undefined;
    const values = a.flatMap((x) => b.map((y) => apply(step, x, y)));
    return [...new Map(values.map((value) => [String(value), value])).values()];
  }

  #between(min: number, max: number): number[] | undefined {
    if ((this.#pairs += max - min + 1) > MOST_PAIRS) return undefined;
    return Array.from({ length: max - min + 1 }, (_, i) => min + i);
  }

  #dice(dice: Dice): Value[] | undefined {
    const { count, faces, modifiers } = dice;
    if (typeof count !== "number" || faces.kind !== "faces") return undefined;
    const { reroll, explosion, selections, clauses } = modifiers;
    const { min, max, tight } = this.ranges.get(dice) as Span;
    // Raising one die by one step changes such a total by 1 at most.
    const hasNoGaps = faces.runs.length === 1 && !reroll && !explosion &&
      selections.every(isRank) && clauses.length <= 1;
    if (hasNoGaps && tight) return this.#between(min, max);
    if (!isPlain(modifiers)) return undefined;
    const runs = faces.runs.map(({ low, high }) => this.#between(low, high));
    const die = runs.every((run) => run !== undefined) ? runs.flat() : undefined;
    let sums: Value[] | undefined = [0];
    for (let i = 0; i < count && sums; i++) sums = this.#combine(ADD, sums, die);
    return sums;
  }
}
