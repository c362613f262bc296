import { isRank, passes, select } from "../dice/rules.ts";
import type { Selection } from "../dice/tree.ts";
import { binomial, bitLength } from "../numbers/integers.ts";
import { type Budget, multiplyCost } from "./budget.ts";
import type { Copies } from "./order.ts";
import { binomialRow, multiplyByOnes } from "./polynomial.ts";
import { log2, multisets } from "./sums.ts";
import { certain, commonTotal, massOf, type Weights, where } from "./weights.ts";

/** Independent dice. One way for them to fall weighs `weight` times the weights of its faces. */
export interface Hand {
  dice: Copies[];
  weight: bigint;
}

/** A pool whose make-up is itself a matter of chance: one of these hands, out of `total`. */
export interface Pool {
  hands: Hand[];
  total: bigint;
}

/** Covers making a hand and the memory that it holds, beyond its arithmetic. */
const HAND_COST = 4000;

function spendOnHands(hands: number, bits: number, budget: Budget): void {
  budget.spendOnWays(hands, HAND_COST + 3 * multiplyCost(bits / 2, bits / 2) + bits);
}

export function fixedPool(dice: Copies[], budget: Budget): Pool {
  const bits = dice.reduce((sum, { die, count }) => sum + count * log2(die.total), 0);
  spendOnHands(1, bits, budget);
  const total = dice.reduce((product, { die, count }) => product * die.total ** BigInt(count), 1n);
  return { hands: [{ dice, weight: 1n }], total };
}

/** Cards drawn without replacement. Only `listFalls` and `selectFrom` here take such a pool. */
export function drawnPool(deck: Weights, count: number, budget: Budget): Pool {
  spendOnHands(1 + count / 50, count * log2(deck.total), budget);
  const dice = [{ die: deck, count, isDeck: true }];
  return { hands: [{ dice, weight: 1n }], total: binomial(deck.total, BigInt(count)) };
}

export function hasDeck({ hands }: Pool): boolean {
  return hands.some(({ dice }) => dice.some(({ isDeck }) => isDeck));
}

/** The dice of two independent pools together. */
export function joinPools(a: Pool, b: Pool, budget: Budget): Pool {
  spendOnHands(a.hands.length * b.hands.length, bitLength(a.total) + bitLength(b.total), budget);
  const hands = a.hands.flatMap((x) =>
    b.hands.map((y) => ({ dice: [...x.dice, ...y.dice], weight: x.weight * y.weight }))
  );
  return { hands, total: a.total * b.total };
}

/** One of several pools, chosen with the given weights out of `total`. */
export function mixPools(pools: Pool[], weights: bigint[], total: bigint, budget: Budget): Pool {
  const common = commonTotal(pools, budget);
  const hands = pools.flatMap((pool, i) => {
    const factor = weights[i] * (common / pool.total);
    return pool.hands.map(({ dice, weight }) => ({ dice, weight: weight * factor }));
  });
  return { hands, total: common * total };
}

/** Chains of rolls, each going on while it lands on a face of `goOn`, for at most `rolls` rolls. */
export interface Chains {
  stop: Weights;
  goOn: Weights;
  rolls: number;
  /** Whether a chain that would have gone on counts as it lies, or is left out. */
  keepsCut: boolean;
}

/**
 * The dice of `count` chains. Given how many chains were cut and how many dice went on, the dice
 * are independent, so each such pair is one hand.
 */
export function chainPool(count: number, chains: Chains, budget: Budget): Pool {
  const { stop, goOn, rolls, keepsCut } = chains;
  const bits = count * rolls * log2(goOn.total);
  spendOnHands((keepsCut ? count / 2 + 1 : 2) * (count * rolls + 1), bits, budget);
  const unused = [1n];
  for (let i = 0; i < count * rolls; i++) unused.push(unused[i] * goOn.total);
  const hands: Hand[] = [];
  // lengths[m] is the number of ways for the chains that ended to have m dice that went on.
  let lengths = [1n];
  binomialRow(count).forEach((choices, ended) => {
    if (ended > 0) {
      lengths = rolls > 0 && stop.outcomes.length > 0 ? multiplyByOnes(lengths, rolls) : [];
    }
    if (ended < count && !keepsCut) return;
    lengths.forEach((ways, wentOn) => {
      const dice = [{ die: stop, count: ended }, {
        die: goOn,
        count: wentOn + (count - ended) * rolls,
      }];
      hands.push({ dice, weight: choices * ways * unused[ended * (rolls - 1) - wentOn] });
    });
  });
  return { hands, total: unused[count * rolls] };
}

/** The pool that is left when dice whose values fail a test are taken out. */
function filterPool(pool: Pool, accept: (value: number) => boolean, budget: Budget): Pool {
  const splits = new Map<Weights, [Weights, bigint]>();
  const split = (die: Weights): [passing: Weights, failing: bigint] => {
    let parts = splits.get(die);
    if (!parts) {
      const passing = where(die, accept);
      splits.set(die, parts = [passing, massOf(die) - massOf(passing)]);
    }
    return parts;
  };
  const survivors = ({ die, count }: Copies): Pool => {
    const [passing, failing] = split(die);
    const hand = (left: number, ways: bigint): Hand => ({
      dice: [{ die: passing, count: left }],
      weight: ways * failing ** BigInt(count - left),
    });
    if (failing === 0n || passing.outcomes.length === 0) {
      return { hands: [hand(failing === 0n ? count : 0, 1n)], total: 1n };
    }
    spendOnHands(count, count * log2(die.total), budget);
    return { hands: binomialRow(count).map((ways, left) => hand(left, ways)), total: 1n };
  };
  const hands = pool.hands.flatMap(({ dice, weight }) =>
    dice.map(survivors).reduce(
      (a, b) => joinPools(a, b, budget),
      { hands: [{ dice: [], weight }], total: 1n },
    ).hands
  );
  return { hands, total: pool.total };
}

/**
 * The same pool as far as its highest or lowest `places` dice go. Copies of one sure value beyond
 * that many cannot matter, so the long chains of an explosion all become one hand.
 */
export function trimPool({ hands, total }: Pool, places: number): Pool {
  const ids = new Map<Weights, number>();
  const trimmed = new Map<string, Hand>();
  for (const hand of hands) {
    let { weight } = hand;
    const dice = hand.dice.map(({ die, count }) => {
      if (!ids.has(die)) ids.set(die, ids.size);
      if (die.outcomes.length > 1 || count <= places) return { die, count };
      weight *= die.weights[0] ** BigInt(count - places);
      return { die, count: places };
    });
    const key = dice.map(({ die, count }) => `${ids.get(die)}:${count}`).join();
    trimmed.set(key, { dice, weight: weight + (trimmed.get(key)?.weight ?? 0n) });
  }
  return { hands: [...trimmed.values()], total };
}

/** The sorted values of a pool, and the weight of all the ways to get them. */
export interface Fall {
  values: number[];
  weight: bigint;
}

function fallsOfCopies({ die, count, isDeck }: Copies): Fall[] {
  const falls: Fall[] = [];
  const place = (from: number, values: number[], weight: bigint, run: number): void => {
    if (values.length === count) return void falls.push({ values, weight });
    for (let i = from; i < die.outcomes.length; i++) {
      const same = i === from ? run + 1 : 1;
      const choices = isDeck
        ? die.weights[i] - BigInt(same - 1)
        : die.weights[i] * BigInt(values.length + 1);
      if (choices > 0n) {
        place(i, [...values, die.outcomes[i]], weight * choices / BigInt(same), same);
      }
    }
  };
  place(0, [], 1n, 0);
  return falls;
}

/** Lists every way for a pool to fall and applies selections to each: the last resort. */
export function listFalls(pool: Pool, selections: Selection[], budget: Budget): Fall[] {
  for (const { dice } of pool.hands) {
    const size = dice.reduce((sum, { count }) => sum + count, 0);
    const ways = dice.reduce(
      (all, { die, count }) => all * multisets(die.outcomes.length, count, 1e9),
      1,
    );
    // A pool of thousands of dice would also exhaust the stack.
    budget.spendOnWays(size > 1000 ? Infinity : ways, 2500 + size * (300 + 10 * size));
  }
  const kept = new Map<string, Fall>();
  for (const hand of pool.hands) {
    const falls = hand.dice.map(fallsOfCopies).reduce(
      (some, more) =>
        some.flatMap((a) =>
          more.map((b) => ({ values: [...a.values, ...b.values], weight: a.weight * b.weight }))
        ),
      [{ values: [], weight: hand.weight }],
    );
    for (const fall of falls) {
      const sorted = fall.values.toSorted((a, b) => a - b).map((value) => ({ value }));
      const values = selections.reduce(select, sorted).map(({ value }) => value);
      const key = values.join();
      kept.set(key, { values, weight: fall.weight + (kept.get(key)?.weight ?? 0n) });
    }
  }
  return [...kept.values()];
}

/** Dice that are known to show these values. */
export function settledDice(
  values: number[],
  dieFor: (value: number) => Weights = certain,
): Copies[] {
  return [...Map.groupBy(values, (value) => value)].map(([value, { length }]) => ({
    die: dieFor(value),
    count: length,
  }));
}

/** The pool that selections leave. */
export function selectFrom(pool: Pool, selections: Selection[], budget: Budget): Pool {
  if (selections.some(isRank) || (selections.length > 0 && hasDeck(pool))) {
    const falls = listFalls(pool, selections, budget);
    const hands = falls.map(({ values, weight }) => ({ dice: settledDice(values), weight }));
    return { hands, total: pool.total };
  }
  return selections.length > 0
    ? filterPool(pool, (value) => passes(selections, value), budget)
    : pool;
}
