// Any other recursion: each state gets a table, made from those of the calls inside it.
import { grouped, MAX_CALLS } from "../../dice/limits.ts";
import { Fault } from "../../dice/settle.ts";
import type { Call } from "../../dice/tree.ts";
import { bitsOf, massOf, type Weights } from "../weights.ts";
import { ALL_CUT, mapCases, mixCases, unlessCut } from "./cases.ts";
import { endless } from "./chain.ts";
import type { Circle, State } from "./circle.ts";

/** Calls inside one another that are all new. Each takes a dozen frames of the stack. */
export const MAX_NESTED_CALLS = 200;
/** How much deeper each try at an open recursion goes, at the least. */
const DEEPENING = 4;
/** In all the weights of a cut table; and how much finer than the rarity a trimmed one is. */
const MOST_BITS_UNTRIMMED = 50_000;
const SPARE_BITS = 32;

/** Ends the try at following a recursion to its end. */
const OPEN = new Error("The recursion need not end");

export class Nest {
  /** Whether calls past some depth were left out. */
  isCut = false;
  /** The depth of calls that is left to the one at hand. */
  #left = Infinity;
  readonly #running: State[] = [];

  constructor(readonly circle: Circle, readonly rarityBits: number) {}

  /** The table of a call from inside the recursion. */
  call(node: Call): Weights {
    const cases = mapCases(this.circle.statesOf(node), (state) => this.#tableOf(state));
    return mixCases(cases, this.circle.engine.budget);
  }

  #tableOf(state: State): Weights {
    const left = this.#left;
    const known = state.table ?? state.cutTables?.get(left);
    if (known) return known;
    if (known === null || left === 0) throw ALL_CUT;
    const isTooDeep = this.#running.length === MAX_NESTED_CALLS;
    if (left === Infinity && (isTooDeep || this.#running.includes(state))) throw OPEN;
    if (isTooDeep) {
      const cause = `"${state.routine.name}" nests more than ${MAX_NESTED_CALLS} calls,`;
      throw new Fault(
        state.routine,
        cause,
        "let it call itself once, last or in a sum, with a way out",
      );
    }
    const table = this.#workOut(state);
    if (table && (left === Infinity || massOf(table) === table.total)) return state.table = table;
    const trimmed = table && this.#trimmed(table);
    (state.cutTables ??= new Map()).set(left, trimmed ?? null);
    if (!trimmed) throw ALL_CUT;
    return trimmed;
  }

  /**
   * Where a call makes two, each level doubles the digits and the totals. So a table that is cut
   * already also leaves out a sliver of each weight, and that counts toward the cutoff too.
   */
  #trimmed(table: Weights): Weights | undefined {
    if (table.outcomes.length * bitsOf(table) <= MOST_BITS_UNTRIMMED) return table;
    this.circle.engine.budget.spendOnProducts(table.outcomes.length, table.total, table.total);
    const bits = BigInt(this.rarityBits + SPARE_BITS);
    const weights = table.weights.map((weight) => (weight << bits) / table.total);
    const outcomes = table.outcomes.filter((_, i) => weights[i] > 0n);
    if (outcomes.length === 0) return undefined;
    return { outcomes, weights: weights.filter((weight) => weight > 0n), total: 1n << bits };
  }

  #workOut(state: State): Weights | undefined {
    const { circle } = this;
    this.#running.push(state);
    this.#left--;
    try {
      return unlessCut(() => circle.inside(state, (body) => circle.engine.weigh(body)));
    } finally {
      this.#running.pop();
      this.#left++;
    }
  }

  /** The table of a call from outside: exact if it must end, and else deep enough. */
  solve(node: Call): Weights {
    try {
      return this.call(node);
    } catch (error) {
      if (error !== OPEN) throw error;
    }
    let before: Weights | undefined;
    for (this.#left = DEEPENING; this.#left <= MAX_CALLS; this.#left += DEEPENING) {
      const table = unlessCut(() => this.call(node));
      if (!table && this.#left > MAX_NESTED_CALLS) throw endless(node.routine);
      if (table && this.#hasSettled(table, before)) {
        this.isCut = massOf(table) < table.total;
        return table;
      }
      before = table;
    }
    const cause = `"${node.routine.name}" too often has not ended after ${
      grouped(MAX_CALLS)
    } calls,`;
    throw new Fault(node.routine, cause, "give it a way out, such as a most number of tries");
  }

  /**
   * Other cuts inside it can keep weight missing however deep it goes, so it also stops when going
   * deeper gains next to nothing. What is missing in the end is judged by the caller.
   */
  #hasSettled(table: Weights, before?: Weights): boolean {
    const [mass, bits] = [massOf(table), BigInt(this.rarityBits)];
    if ((table.total - mass) << bits <= table.total) return true;
    if (!before) return false;
    const gain = mass * before.total - massOf(before) * table.total;
    const isStill = gain === 0n && this.#left > MAX_NESTED_CALLS;
    return isStill || (gain > 0n && gain << (bits + 12n) <= table.total * before.total);
  }
}
