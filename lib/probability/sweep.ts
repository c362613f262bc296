// The total of the dice that hold certain places in a sorted pool. The sweep goes through the
// faces from the top. At each it decides how many of the dice left show that face, so that it
// need only remember which dice are left and how many places are still to be skipped and taken.
import { bitLength } from "../numbers/integers.ts";
import { addCost, type Budget, multiplyCost } from "./budget.ts";
import type { Hand, Pool } from "./hands.ts";
import { binomialRow } from "./polynomial.ts";
import { log2 } from "./sums.ts";
import { certain, Tally, type Weights } from "./weights.ts";

/** A die known to show this face or a later one. Dice that agree from there on share one. */
interface Rest {
  id: number;
  value: number;
  weight: bigint;
  /** The weight of this face and the later ones. */
  mass: bigint;
  next?: Rest;
  /** The states in which this is the first face to decide. */
  states: Map<string, State>;
  powers: Map<number, bigint>;
}

type Dice = [rest: Rest, count: number][];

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

function massPower(rest: Rest | undefined, count: number): bigint {
  if (count === 0 || !rest) return count === 0 ? 1n : 0n;
  let power = rest.powers.get(count);
  if (power === undefined) rest.powers.set(count, power = rest.mass ** BigInt(count));
  return power;
}

function massOfAll(dice: Dice): bigint {
  return dice.reduce((product, [rest, count]) => product * massPower(rest, count), 1n);
}

function reach(target: Target, from: Target, shift: number): void {
  target.low = Math.min(target.low, from.low + shift);
  target.high = Math.max(target.high, from.high + shift);
  target.entries = Math.min(target.entries + from.entries, target.high - target.low + 1);
}

function gather(target: Target, totals: Weights, shift: number, factor: bigint): void {
  (target.tally ??= new Tally(target.low, target.high, target.entries)).addAll(
    totals,
    shift,
    factor,
  );
}

/** Plans the whole sweep without arithmetic, so that its cost is known before it is run. */
class Sweep {
  readonly #rests = new Map<string, Rest>();
  readonly #restOfDie = new Map<Weights, Rest>();
  readonly #result: Target = { low: Infinity, high: -Infinity, entries: 0 };

  constructor(
    readonly direction: 1 | -1,
    readonly worth: (value: number) => number,
    readonly budget: Budget,
  ) {}

  #precedes = (a: Rest, b: Rest): number => (b.value - a.value) * this.direction || a.id - b.id;

  #restOf(die: Weights): Rest {
    let next = this.#restOfDie.get(die);
    if (next) return next;
    const { outcomes, weights } = die;
    this.budget.spendOnWays(outcomes.length, STATE_COST + log2(die.total));
    for (let n = 0; n < outcomes.length; n++) {
      const i = this.direction > 0 ? n : outcomes.length - 1 - n;
      const [value, weight] = [outcomes[i], weights[i]];
      const key: string = `${value},${weight.toString(16)},${next?.id}`;
      if (!this.#rests.has(key)) {
        const [id, mass] = [this.#rests.size, weight + (next?.mass ?? 0n)];
        this.#rests.set(key, {
          id,
          value,
          weight,
          mass,
          next,
          states: new Map(),
          powers: new Map(),
        });
      }
      next = this.#rests.get(key);
    }
    this.#restOfDie.set(die, next!);
    return next!;
  }

  /** Adds dice to a list that is in the order of the sweep. */
  #with(dice: Dice, rest: Rest | undefined, count: number): Dice {
    if (count === 0) return dice;
    const after = dice.findIndex(([other]) => this.#precedes(rest!, other) <= 0);
    if (after < 0) return [...dice, [rest!, count]];
    return dice[after][0] === rest
      ? dice.with(after, [rest, dice[after][1] + count])
      : dice.toSpliced(after, 0, [rest!, count]);
  }

  #state(dice: Dice, skip: number, take: number): Target {
    if (take === 0) return this.#result;
    let key = `${skip},${take}`;
    for (const [rest, count] of dice) key += `,${rest.id},${count}`;
    const { states } = dice[0][0];
    let state = states.get(key);
    if (!state) {
      this.budget.spendOnWays(1, STATE_COST + 200 * dice.length);
      state = {
        low: Infinity,
        high: -Infinity,
        entries: 0,
        tally: undefined,
        dice,
        skip,
        take,
        moves: [],
      };
      states.set(key, state);
    }
    return state;
  }

  /** The numbers of dice that can show the face. The last stands for any that fills every place. */
  #choices({ dice: [[rest, count]], skip, take }: State): [fewest: number, most: number] {
    const most = Math.min(count, skip + take);
    return [rest.next ? 0 : most, most];
  }

  #plan(state: State, bits: number): number {
    const { dice: [[rest, count], ...others], skip, take } = state;
    const [fewest, most] = this.#choices(state);
    this.budget.spendOnWays(most - fewest + 1, MOVE_COST / 2 + 200 * others.length);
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

  #advance(state: State): void {
    const { dice: [[rest, count], ...others], skip, take, moves } = state;
    const totals = state.tally!.finish(1n);
    state.tally = undefined;
    const [fewest, most] = this.#choices(state);
    const worth = this.worth(rest.value);
    const ways = rest.next ? binomialRow(count, most) : [];
    const finishes = most === skip + take;
    let [unfinished, faces] = [0n, 1n];
    for (let shown = fewest; shown <= most; shown++) {
      let factor: bigint;
      if (finishes && shown === most) {
        factor = (massPower(rest, count) - unfinished) * massOfAll(others);
      } else {
        factor = rest.next ? ways[shown] * faces : massPower(rest, count);
        if (finishes) unfinished += factor * massPower(rest.next, count - shown);
        faces *= rest.weight;
      }
      gather(moves[shown - fewest], totals, Math.max(shown - skip, 0) * worth, factor);
    }
  }

  run({ hands, total }: Pool, places: (hand: Hand) => [skip: number, take: number]): Weights {
    const starts = hands.map((hand): [Target, bigint] => {
      const dice = hand.dice.reduce(
        (dice: Dice, { die, count }) =>
          count > 0 ? this.#with(dice, this.#restOf(die), count) : dice,
        [],
      );
      const target = this.#state(dice, ...places(hand));
      reach(target, { low: 0, high: 0, entries: 1 }, 0);
      return [target, target === this.#result ? hand.weight * massOfAll(dice) : hand.weight];
    });
    const rests = [...this.#rests.values()].sort(this.#precedes);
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

    const nothing = certain(0);
    for (const [target, weight] of starts) gather(target, nothing, 0, weight);
    for (const { states } of rests) for (const state of states.values()) this.#advance(state);
    return this.#result.tally!.finish(total);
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
