import { lastOf } from "../numbers/lists.ts";
import { safe } from "../dice/arithmetic.ts";
import { bitLength, lcm } from "../numbers/integers.ts";
import { addCost, type Budget, multiplyCost } from "./budget.ts";

/**
 * Outcomes in ascending order, each with a positive weight out of `total`. The weights fall short
 * of the total where only some ways to roll are counted.
 */
export interface Weights<Outcome = number> {
  outcomes: Outcome[];
  weights: bigint[];
  total: bigint;
}

/** The least and the greatest of some numbers in any order. */
export function endsAmong(numbers: number[]): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (const number of numbers) {
    if (number < low) low = number;
    if (number > high) high = number;
  }
  return [low, high];
}

export function certain(outcome: number): Weights {
  return { outcomes: [outcome], weights: [1n], total: 1n };
}

export function bitsOf({ total }: Weights<unknown>): number {
  return bitLength(total);
}

export function massOf({ weights }: Weights<unknown>): bigint {
  let mass = 0n;
  for (const weight of weights) mass += weight;
  return mass;
}

export function spreadOf({ outcomes }: Weights): number {
  return outcomes[outcomes.length - 1] - outcomes[0];
}

/** Weights for the outcomes `low`, `low + step`, …, of which some may be zero or missing. */
export function fromDense(
  dense: (bigint | undefined)[],
  low: number,
  step: number,
  total: bigint,
): Weights {
  safe(low);
  safe(low + (dense.length - 1) * step);
  // Made at full length and then cut, since growing them would leave copies for the collector.
  const outcomes = new Array<number>(dense.length);
  const weights = new Array<bigint>(dense.length);
  let length = 0;
  for (let i = 0; i < dense.length; i++) {
    const weight = dense[i];
    if (!weight) continue;
    outcomes[length] = low + i * step;
    weights[length++] = weight;
  }
  outcomes.length = weights.length = length;
  return { outcomes, weights, total };
}

/** What a `Tally` charges for each outcome when it has to hash and sort them. */
const SCATTERED_COST = 400;

/** Gathers weights by outcome: in an array if they lie close together, and otherwise in a map. */
export class Tally {
  readonly #store: (bigint | undefined)[] | Map<number, bigint>;

  /** Outcomes lie from `low` to `high`, and there are about `entries` of them at most. */
  constructor(readonly low = -Infinity, high = Infinity, entries = 0) {
    this.#store = Tally.isDense(high - low, entries) ? new Array(high - low + 1) : new Map();
  }

  static isDense(spread: number, entries: number): boolean {
    return spread <= Math.min(8 * entries, 8e6);
  }

  /** The cost of each entry, beyond the arithmetic. */
  static entryCost(spread: number, entries: number): number {
    return Tally.isDense(spread, entries) ? 10 : SCATTERED_COST;
  }

  add(outcome: number, weight: bigint): void {
    const store = this.#store;
    if (Array.isArray(store)) {
      const before = store[outcome - this.low];
      store[outcome - this.low] = before === undefined ? weight : before + weight;
    } else store.set(outcome, (store.get(outcome) ?? 0n) + weight);
  }

  addAll({ outcomes, weights }: Weights, shift: number, factor: bigint): void {
    const scales = factor !== 1n;
    for (let i = 0; i < outcomes.length; i++) {
      this.add(outcomes[i] + shift, scales ? weights[i] * factor : weights[i]);
    }
  }

  /** As `addAll`, from what another has gathered. */
  addTally(other: Tally, shift: number, factor: bigint): void {
    const [from, to] = [other.#store, this.#store];
    if (!Array.isArray(from) || !Array.isArray(to)) {
      const add = (weight: bigint | undefined, outcome: number): void => {
        if (weight) this.add(outcome + shift, weight * factor);
      };
      if (Array.isArray(from)) from.forEach((weight, i) => add(weight, other.low + i));
      else from.forEach(add);
      return;
    }
    const scales = factor !== 1n;
    for (let i = 0, at = other.low + shift - this.low; i < from.length; i++, at++) {
      const weight = from[i];
      if (weight === undefined) continue;
      const added = scales ? weight * factor : weight;
      const before = to[at];
      to[at] = before === undefined ? added : before + added;
    }
  }

  finish(total: bigint): Weights {
    const store = this.#store;
    if (Array.isArray(store)) return fromDense(store, this.low, 1, total);
    const outcomes = Array.from(Float64Array.from(store.keys()).sort(), safe);
    return { outcomes, weights: outcomes.map((outcome) => store.get(outcome) ?? 0n), total };
  }
}

/** The weights of a function of the outcome. */
export function mapOutcomes(
  source: Weights,
  change: (outcome: number) => number,
  budget: Budget,
): Weights {
  const { length } = source.outcomes;
  budget.spendOnTable(length * 40, length, 0);
  const outcomes = source.outcomes.map((outcome) => change(outcome));
  if (outcomes.every((outcome, i) => i === 0 || outcome > outcomes[i - 1])) {
    return { outcomes, weights: source.weights, total: source.total };
  }
  const [low, high] = endsAmong(outcomes);
  const bits = bitsOf(source);
  budget.spendOnTable(length * (addCost(bits) + Tally.entryCost(high - low, length)), length, bits);
  const tally = new Tally(low, high, length);
  outcomes.forEach((outcome, i) => tally.add(outcome, source.weights[i]));
  return tally.finish(source.total);
}

export function negate({ outcomes, weights, total }: Weights): Weights {
  return { outcomes: outcomes.map((x) => 0 - x).reverse(), weights: weights.toReversed(), total };
}

/** The part of a table whose outcomes are accepted, out of the same total. */
export function where<Outcome>(
  { outcomes, weights, total }: Weights<Outcome>,
  accept: (outcome: Outcome) => boolean,
): Weights<Outcome> {
  return {
    outcomes: outcomes.filter((outcome) => accept(outcome)),
    weights: weights.filter((_, i) => accept(outcomes[i])),
    total,
  };
}

const LARGEST_EXACT = BigInt(Number.MAX_SAFE_INTEGER);

/** As `combine`, for a total that doubles hold exactly, which are ten times as fast. */
function combineSmall(
  a: Weights,
  b: Weights,
  operate: (x: number, y: number) => number,
  [low, high]: [number, number],
): Weights {
  const dense = new Float64Array(high - low + 1);
  const others = b.weights.map(Number);
  for (let i = 0; i < a.outcomes.length; i++) {
    const x = a.outcomes[i];
    const weight = Number(a.weights[i]);
    for (let j = 0; j < others.length; j++) {
      dense[operate(x, b.outcomes[j]) - low] += weight * others[j];
    }
  }
  const table: Weights = { outcomes: [], weights: [], total: a.total * b.total };
  for (let i = 0; i < dense.length; i++) {
    if (dense[i] === 0) continue;
    table.outcomes.push(low + i);
    table.weights.push(BigInt(dense[i]));
  }
  return table;
}

/** Tries every pair of outcomes. Results must lie from `low` to `high`, where those are given. */
export function combine(
  [a, b]: [Weights, Weights],
  operate: (x: number, y: number) => number,
  budget: Budget,
  [low, high] = [-Infinity, Infinity],
): Weights {
  const pairs = a.outcomes.length * b.outcomes.length;
  const [aBits, bBits] = [bitsOf(a), bitsOf(b)];
  const each = multiplyCost(aBits, bBits) + addCost(aBits + bBits) +
    Tally.entryCost(high - low, pairs);
  budget.spendOnTable(pairs * each, Math.min(pairs, high - low + 1), aBits + bBits);
  if (a.total * b.total <= LARGEST_EXACT && Tally.isDense(high - low, pairs)) {
    return combineSmall(a, b, operate, [low, high]);
  }
  const tally = new Tally(low, high, pairs);
  for (let i = 0; i < a.outcomes.length; i++) {
    const [x, weight] = [a.outcomes[i], a.weights[i]];
    for (let j = 0; j < b.outcomes.length; j++) {
      tally.add(operate(x, b.outcomes[j]), weight * b.weights[j]);
    }
  }
  return tally.finish(a.total * b.total);
}

/** The least common multiple of the totals of some alternatives. */
export function commonTotal(parts: { total: bigint }[], budget: Budget): bigint {
  let common = 1n;
  const seen = new Set<bigint>();
  for (const { total } of parts) {
    if (total === common || total === 1n || seen.has(total)) continue;
    seen.add(total);
    const [aBits, bBits] = [bitLength(common), bitLength(total)];
    budget.spendOnTable(aBits * bBits / 200 + 200, parts.length, aBits + bBits);
    common = lcm(common, total);
  }
  return common;
}

/** One of several tables, chosen with the given weights out of `total`. */
export function mix(parts: Weights[], weights: bigint[], total: bigint, budget: Budget): Weights {
  const common = commonTotal(parts, budget);
  let [low, high, entries] = [Infinity, -Infinity, 0];
  for (const { outcomes } of parts) {
    [low, high] = [Math.min(low, outcomes[0]), Math.max(high, lastOf(outcomes))];
    entries += outcomes.length;
  }
  const bits = bitLength(common * total);
  const each = multiplyCost(bits / 2, bits / 2) + addCost(bits) +
    Tally.entryCost(high - low, entries);
  budget.spendOnTable(entries * each, Math.min(entries, high - low + 1), bits);
  const tally = new Tally(low, high, entries);
  parts.forEach((part, i) => tally.addAll(part, 0, weights[i] * (common / part.total)));
  return tally.finish(common * total);
}

/** The weights with which `a` comes out below, equal to and above `b`, in one pass over both. */
export function contest(a: Weights, b: Weights, budget: Budget): [bigint, bigint, bigint] {
  const totals = a.outcomes.length + b.outcomes.length;
  const [aBits, bBits] = [bitsOf(a), bitsOf(b)];
  budget.spendOnTable(
    totals * (multiplyCost(aBits, bBits) + addCost(aBits + bBits)),
    3,
    aBits + bBits,
  );
  let [equal, above, beaten, j] = [0n, 0n, 0n, 0];
  a.outcomes.forEach((outcome, i) => {
    while (j < b.outcomes.length && b.outcomes[j] < outcome) beaten += b.weights[j++];
    above += a.weights[i] * beaten;
    if (b.outcomes[j] === outcome) equal += a.weights[i] * b.weights[j];
  });
  return [massOf(a) * massOf(b) - equal - above, equal, above];
}
