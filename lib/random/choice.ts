import { ReckonerError } from "../errors.ts";
import { createGenerator, freshSeed, type Generator, type Seed } from "./generator.ts";
import { checkCount, MAX_COUNT } from "./samplers.ts";

/** Options of {@link randomChoice}. */
export interface ChoiceOptions {
  /** How many to pick; 1 unless given. Picking them all shuffles them. */
  count?: number;
  /** One weight for each item, none negative. An item of weight 0 is never picked. */
  weights?: readonly number[];
  /** Whether an item can be picked again; false unless given. */
  replace?: boolean;
  /** Repeats an earlier choice. Left out, a fresh seed is made. */
  seed?: Seed;
}

/** What {@link randomChoice} picked. */
export interface Choice<Item> {
  /** The items in the order picked. */
  values: Item[];
  /** Where each stands in the list, counted from 0. */
  indices: number[];
  /** Pass this back to pick the same items. */
  seed: Seed;
  /** How anything doubtful was read. */
  notes?: string[];
}

/** Each call picks the index of one more item. */
type Picker = (generator: Generator) => number;

/** Without replacement this is a Fisher–Yates shuffle, one step at a time. */
function evenPicker(size: number, replace: boolean): Picker {
  if (replace) return (generator) => generator.below(size);
  const left = Array.from({ length: size }, (_, index) => index);
  return (generator) => {
    const at = generator.below(left.length);
    const picked = left[at];
    left[at] = left[left.length - 1];
    left.pop();
    return picked;
  };
}

/**
 * Descends a binary tree of sums. After a removal the sums above it are added afresh, because
 * subtracting a large weight would wipe out the small ones beside it.
 */
function weightedPicker(weights: readonly number[], replace: boolean): Picker {
  const firstLeaf = weights.length;
  const sums = new Float64Array(2 * firstLeaf);
  sums.set(weights, firstLeaf);
  const addUp = (node: number): number => sums[node] = sums[2 * node] + sums[2 * node + 1];
  for (let node = firstLeaf - 1; node >= 1; node--) addUp(node);
  if (sums[1] === Infinity) throw new ReckonerError("The weights are too large: scale them down");

  return (generator) => {
    let point = generator.float() * sums[1];
    let node = 1;
    while (node < firstLeaf) {
      node *= 2;
      if (point >= sums[node] && sums[node + 1] > 0) point -= sums[node++];
    }
    if (!replace) {
      sums[node] = 0;
      for (let above = node >> 1; above >= 1; above >>= 1) addUp(above);
    }
    return node - firstLeaf;
  };
}

/** How many items have a chance of being picked. */
function countCandidates(size: number, weights?: readonly number[]): number {
  if (size < 1 || size > MAX_COUNT) {
    throw new ReckonerError(`Give from 1 to 10,000 items to choose from, not ${size}`);
  }
  if (!weights) return size;
  if (weights.length !== size) {
    throw new ReckonerError(
      `Give one weight for each item: there are ${size} items and ${weights.length} weights`,
    );
  }
  const bad = weights.findIndex((weight) => !Number.isFinite(weight) || weight < 0);
  if (bad >= 0) {
    throw new ReckonerError(`Weight ${bad + 1} is ${weights[bad]}: use a finite number, 0 or more`);
  }
  const candidates = weights.filter((weight) => weight > 0).length;
  if (candidates === 0) throw new ReckonerError("Every weight is 0: make at least one positive");
  return candidates;
}

/**
 * Picks from a list, rolls on a weighted table, or shuffles.
 *
 * @example
 * ```ts
 * import { randomChoice } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * deepEqual(randomChoice(["mimic", "gold"], { weights: [0, 1] }).values, ["gold"]);
 * const shuffled = randomChoice([1, 2, 3], { count: 3 }).values;
 * deepEqual(shuffled.toSorted(), [1, 2, 3]);
 * ```
 */
export function randomChoice<Item>(
  items: readonly Item[],
  options: ChoiceOptions = {},
): Choice<Item> {
  const { seed = freshSeed() } = options;
  return chooseWith(createGenerator(seed), items, { ...options, seed });
}

/** As `randomChoice`, from the seed's generator, which the caller may go on drawing from. */
export function chooseWith<Item>(
  generator: Generator,
  items: readonly Item[],
  { count = 1, weights, replace = false, seed }: ChoiceOptions & { seed: Seed },
): Choice<Item> {
  const candidates = countCandidates(items.length, weights);
  checkCount(count);
  if (!replace && count > candidates) {
    throw new ReckonerError(
      `Cannot pick ${count} different items from ${candidates}` +
        `${weights ? " with a positive weight" : ""}: lower the count, or set replace to true`,
    );
  }
  const pick = weights ? weightedPicker(weights, replace) : evenPicker(items.length, replace);
  const indices = Array.from({ length: count }, () => pick(generator));
  const values = indices.map((index) => items[index]);
  if (!weights || replace || count === 1) return { values, indices, seed };
  const note = "Each item is picked at most once, whatever its weight; for copies, as in a deck, " +
    "list an item again or roll draw(7, {land: 24, spell: 36})";
  return { values, indices, seed, notes: [note] };
}
