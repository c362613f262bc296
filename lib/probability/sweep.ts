// The total of the dice that hold certain places in a sorted pool. The sweep goes through the
// faces from the top. At each it decides how many of the dice left show that face, so that it
// need only remember which dice are left and how many places are still to be skipped and taken.
import { bitLength } from "../numbers/integers.ts";
import { addCost, type Budget, multiplyCost } from "./budget.ts";
import type { Hand, Pool } from "./hands.ts";
import { binomialRow } from "./polynomial.ts";
import { log2 } from "./sums.ts";
import { Tally, type Weights } from "./weights.ts";

/** A die known to show this face or a later one. Dice that agree from there on share one. */
interface Rest {
  id: number;
  value: number;
  weight: bigint;
  /** The weight of this face and the later ones. */
  mass: bigint;
  next?: Rest;
  /** The states in which this is the first face to decide. */
  states: Map<number | string, State>;
  /** The powers of `mass` that have been needed. */
  powers: bigint[];
}

/** Some dice, in the order of the sweep. Lists share their tails. */
interface Dice {
  rest: Rest;
  count: number;
  others?: Dice;
}

/** Where totals so far are gathered. */
interface Target {
  low: number;
  high: number;
  /** A bound on the number of different totals. */
  entries: number;
  tally?: Tally;
}

interface State extends Target {
  dice: Dice;
  skip: number;
  take: number;
  /** Where each number of dice on the face leads, from the fewest that can be. */
  moves: Target[];
}

const STATE_COST = 2500;
const MOVE_COST = 1200;
/** Below this, three counts of dice make one small whole number as a key. */
const KEY_BASE = 1024;

function massPower(rest: Rest | undefined, count: number): bigint {
  if (count === 0 || !rest) return count === 0 ? 1n : 0n;
  const { powers, mass } = rest;
  const fewer = powers[count - 1];
  return powers[count] ??= fewer === undefined ? mass ** BigInt(count) : fewer * mass;
}

function massOfAll(dice: Dice | undefined): bigint {
  let product = 1n;
  for (let some = dice; some; some = some.others) product *= massPower(some.rest, some.count);
  return product;
}

function kindsIn(dice: Dice | undefined): number {
  let kinds = 0;
  for (let some = dice; some; some = some.others) kinds++;
  return kinds;
}

function keyOf({ count, others }: Dice, skip: number, take: number): number | string {
  if (!others && count < KEY_BASE) return (skip * KEY_BASE + take) * KEY_BASE + count;
  let key = `${skip},${take},${count}`;
  for (let some = others; some; some = some.others) key += `,${some.rest.id},${some.count}`;
  return key;
}

function reach(target: Target, from: Target, shift: number): void {
  target.low = Math.min(target.low, from.low + shift);
  target.high = Math.max(target.high, from.high + shift);
  target.entries = Math.min(target.entries + from.entries, target.high - target.low + 1);
}

function tallyOf(target: Target): Tally {
  return target.tally ??= new Tally(target.low, target.high, target.entries);
}

/** Plans the whole sweep without arithmetic, so that its cost is known before it is run. */
class Sweep {
  readonly #rests: Rest[] = [];
  /** The rests of each value, to find those that two kinds of dice share. */
  readonly #restsByValue = new Map<number, Rest[]>();
  readonly #restOfDie = new Map<Weights, Rest | undefined>();
  readonly #binomials: bigint[][] = [];
  readonly #result: Target = { low: Infinity, high: -Infinity, entries: 0 };

  constructor(
    readonly direction: 1 | -1,
    readonly worth: (value: number) => number,
    readonly budget: Budget,
  ) {}

  #precedes = (a: Rest, b: Rest): number => (b.value - a.value) * this.direction || a.id - b.id;

  #restOf(die: Weights): Rest | undefined {
    let next = this.#restOfDie.get(die);
    if (next) return next;
    const { outcomes, weights } = die;
    this.budget.spendOnWays(outcomes.length, STATE_COST + log2(die.total));
    for (let n = 0; n < outcomes.length; n++) {
      const i = this.direction > 0 ? n : outcomes.length - 1 - n;
      next = this.#restBefore(next, outcomes[i], weights[i]);
    }
    this.#restOfDie.set(die, next);
    return next;
  }

  #restBefore(next: Rest | undefined, value: number, weight: bigint): Rest {
    const alike = this.#restsByValue.get(value) ?? [];
    const known = alike.find((rest) => rest.next === next && rest.weight === weight);
    if (known) return known;
    const [id, mass] = [this.#rests.length, weight + (next?.mass ?? 0n)];
    const rest = { id, value, weight, mass, next, states: new Map(), powers: [] };
    this.#rests.push(rest);
    alike.push(rest);
    this.#restsByValue.set(value, alike);
    return rest;
  }

  /** Adds dice to a list. */
  #with(dice: Dice | undefined, rest: Rest | undefined, count: number): Dice | undefined {
    if (count === 0 || !rest) return dice;
    if (!dice || this.#precedes(rest, dice.rest) < 0) return { rest, count, others: dice };
    return dice.rest === rest
      ? { rest, count: count + dice.count, others: dice.others }
      : { rest: dice.rest, count: dice.count, others: this.#with(dice.others, rest, count) };
  }

  #state(dice: Dice | undefined, skip: number, take: number): Target {
    if (take === 0 || !dice) return this.#result;
    const key = keyOf(dice, skip, take);
    const { states } = dice.rest;
    let state = states.get(key);
    if (!state) {
      this.budget.spendOnWays(1, STATE_COST + 200 * kindsIn(dice));
      const [low, high] = [Infinity, -Infinity];
      state = { low, high, entries: 0, tally: undefined, dice, skip, take, moves: [] };
      states.set(key, state);
    }
    return state;
  }

  /** `most` dice on the face stand for any number that fills every place. */
  #plan(state: State, bits: number): number {
    const { dice: { rest, count, others }, skip, take } = state;
    const most = Math.min(count, skip + take);
    const fewest = rest.next ? 0 : most;
    this.budget.spendOnWays(most - fewest + 1, MOVE_COST / 2 + 200 * kindsIn(others));
    const worth = this.worth(rest.value);
    for (let shown = fewest; shown <= most; shown++) {
      const taken = Math.max(shown - skip, 0);
      const left = taken === take ? others : this.#with(others, rest.next, count - shown);
      const target = this.#state(left, Math.max(skip - shown, 0), take - taken);
      reach(target, state, taken * worth);
      state.moves.push(target);
    }
    const factorBits = Math.min(bits, most * (log2(rest.weight) + Math.log2(count)) / 2);
    const entry = multiplyCost(bits / 2, factorBits) + addCost(bits / 2) +
      Tally.entryCost(state.high - state.low, state.entries) / 4;
    const finishing = most === skip + take ? multiplyCost(bits / 2, bits / 2) : 0;
    return state.moves.length * (state.entries * entry + MOVE_COST / 2 + finishing / 2) +
      state.entries * finishing;
  }

  #choose(count: number, most: number): bigint[] {
    const known = this.#binomials[count];
    return known?.length > most ? known : this.#binomials[count] = binomialRow(count, most);
  }

  #advance(state: State): void {
    const { dice: { rest, count, others }, skip, take, moves } = state;
    const totals = tallyOf(state);
    state.tally = undefined;
    const worth = this.worth(rest.value);
    const most = Math.min(count, skip + take);
    const finishes = most === skip + take;
    const gather = (target: Target, shown: number, factor: bigint): void =>
      tallyOf(target).addTally(totals, Math.max(shown - skip, 0) * worth, factor);
    if (!rest.next) {
      return gather(moves[0], most, massPower(rest, count) * (finishes ? massOfAll(others) : 1n));
    }
    const ways = this.#choose(count, most);
    const isPlain = rest.weight === 1n;
    let [unfinished, faces] = [0n, 1n];
    for (let shown = 0; shown < (finishes ? most : most + 1); shown++) {
      const factor = isPlain ? ways[shown] : ways[shown] * faces;
      gather(moves[shown], shown, factor);
      if (finishes) unfinished += factor * massPower(rest.next, count - shown);
      if (!isPlain) faces *= rest.weight;
    }
    if (!finishes) return;
    gather(moves[most], most, (massPower(rest, count) - unfinished) * massOfAll(others));
  }

  run({ hands, total }: Pool, places: (hand: Hand) => [skip: number, take: number]): Weights {
    const starts = hands.map((hand): [Target, bigint] => {
      let dice: Dice | undefined;
      for (const { die, count } of hand.dice) {
        if (count > 0) dice = this.#with(dice, this.#restOf(die), count);
      }
      const target = this.#state(dice, ...places(hand));
      reach(target, { low: 0, high: 0, entries: 1 }, 0);
      return [target, target === this.#result ? hand.weight * massOfAll(dice) : hand.weight];
    });
    const rests = this.#rests.sort(this.#precedes);
    const bits = bitLength(total);
    let [cost, widest] = [0, 0];
    for (const { states } of rests) {
      let entries = this.#result.entries;
      for (const state of states.values()) {
        cost += this.#plan(state, bits);
        entries += state.entries;
        this.budget.foreseeTable(cost, widest = Math.max(widest, entries), bits);
      }
    }
    this.budget.spendOnTable(cost, this.#result.entries, bits);

    for (const [target, weight] of starts) tallyOf(target).add(0, weight);
    for (const { states } of rests) for (const state of states.values()) this.#advance(state);
    return tallyOf(this.#result).finish(total);
  }
}

/** The total worth of the dice in a window of places, given as [from, to) in ascending order. */
export function sweep(
  pool: Pool,
  window: (size: number) => [from: number, to: number],
  worth: (value: number) => number,
  budget: Budget,
): Weights {
  const sizeOf = ({ dice }: Hand): number => dice.reduce((sum, { count }) => sum + count, 0);
  // The sweep ends when the last place is filled, so it starts from the nearer end.
  const largest = pool.hands.reduce((most, hand) => Math.max(most, sizeOf(hand)), 0);
  const [from, to] = window(largest);
  const fromTop = largest - from <= to;
  return new Sweep(fromTop ? 1 : -1, worth, budget).run(pool, (hand) => {
    const size = sizeOf(hand);
    const [from, to] = window(size);
    return [fromTop ? size - to : from, to - from];
  });
}
