import { lastOf } from "../numbers/lists.ts";
import { safe } from "../dice/arithmetic.ts";
import { bitLength } from "../numbers/integers.ts";
import { addCost, type Budget, multiplyCost } from "./budget.ts";
import {
  type FlatDice,
  multiplyByOnes,
  multiplyPacked,
  powerByRecurrence,
  productOfOnes,
} from "./polynomial.ts";
import { bitsOf, certain, combine, fromDense, spreadOf, Tally, type Weights } from "./weights.ts";

/** The widest spacing that all the outcomes keep to, and that divides `step`. */
function commonStep({ outcomes }: Weights, step = 0): number {
  for (let i = 1; i < outcomes.length && step !== 1; i++) {
    for (let gap = outcomes[i] - outcomes[0]; gap !== 0;) [step, gap] = [gap, step % gap];
  }
  return step;
}

function toDense(source: Weights, step: number): bigint[] {
  const { outcomes, weights } = source;
  const length = spreadOf(source) / step + 1;
  if (length === weights.length) return weights;
  const dense = new Array<bigint>(length).fill(0n);
  outcomes.forEach((outcome, i) => dense[(outcome - outcomes[0]) / step] = weights[i]);
  return dense;
}

/** Whether it is one way each to a run of outcomes `step` apart, as an ordinary die is. */
export function isFlat(die: Weights, step = 1): boolean {
  return spreadOf(die) === (die.outcomes.length - 1) * step && die.weights.every((w) => w === 1n);
}

/** How large a table is, which is all that the cost of adding it depends on. */
interface Size {
  entries: number;
  slots: number;
  bits: number;
}

function sizeOf(source: Weights, step: number): Size {
  return {
    entries: source.outcomes.length,
    slots: spreadOf(source) / step + 1,
    bits: bitsOf(source),
  };
}

function pairwiseCost(a: Size, b: Size): number {
  const pairs = a.entries * b.entries;
  return pairs * (multiplyCost(a.bits, b.bits) + addCost(a.bits + b.bits) +
    Tally.entryCost(a.slots + b.slots, pairs));
}

function packedCost(a: Size, b: Size): number {
  const bits = a.bits + b.bits;
  return multiplyCost(a.slots * bits, b.slots * bits) + (a.slots + b.slots) * (450 + bits * 1.6);
}

function slidingCost(a: Size, flat: Size): number {
  return (a.slots + flat.slots) * (2 * addCost(a.bits + flat.bits) + 30);
}

function sizeOfSum(a: Size, b: Size): Size {
  const slots = a.slots + b.slots - 1;
  return { entries: Math.min(slots, a.entries * b.entries), slots, bits: a.bits + b.bits };
}

/** The sum of two independent totals, by whichever of three methods costs least. */
export function add(a: Weights, b: Weights, budget: Budget): Weights {
  if (a.outcomes.length < b.outcomes.length) [a, b] = [b, a];
  const low = safe(a.outcomes[0] + b.outcomes[0]);
  const high = safe(lastOf(a.outcomes) + lastOf(b.outcomes));
  if (b.outcomes.length === 1 && b.total === 1n) {
    budget.spendOnTable(a.outcomes.length * 15, a.outcomes.length, 0);
    return { ...a, outcomes: a.outcomes.map((outcome) => outcome + b.outcomes[0]) };
  }
  const step = commonStep(a, commonStep(b)) || 1;
  if (!isFlat(b, step) && isFlat(a, step)) [a, b] = [b, a];
  const [aSize, bSize] = [sizeOf(a, step), sizeOf(b, step)];
  const slides = isFlat(b, step);
  const cost = slides ? slidingCost(aSize, bSize) : packedCost(aSize, bSize);
  if (pairwiseCost(aSize, bSize) < cost) {
    return combine([a, b], (x, y) => x + y, budget, [low, high]);
  }
  const { slots, bits } = sizeOfSum(aSize, bSize);
  // Packing holds the product as a number and as text, besides the table itself.
  budget.spendOnTable(cost, slots, bits, slides ? 1 : 3);
  const dense = toDense(a, step);
  const product = slides
    ? multiplyByOnes(dense, bSize.slots)
    : multiplyPacked(dense, a === b ? dense : toDense(b, step), bits);
  return fromDense(product, low, step, a.total * b.total);
}

function leastAddCost(a: Size, b: Size): number {
  return Math.min(pairwiseCost(a, b), packedCost(a, b));
}

/** The smallest two are joined first, which keeps the large multiplications few. */
function joinSmallest<Part>(
  parts: Part[],
  size: (part: Part) => number,
  join: (a: Part, b: Part) => Part,
): Part {
  const left = [...parts];
  while (left.length > 1) {
    left.sort((a, b) => size(b) - size(a));
    const [larger, smaller] = left.splice(-2);
    left.push(join(smaller, larger));
  }
  return left[0];
}

/** The sum of several totals. It gives up as soon as those so far would cost too much to add. */
export function addAll(parts: Iterable<Weights>, budget: Budget): Weights {
  const [tables, sizes]: [Weights[], Size[]] = [[], []];
  const subject = budget.subject;
  let step = 0;
  for (const part of parts) {
    budget.subject = subject;
    tables.push(part);
    step = commonStep(part, step);
    // A single die or a number is added in one cheap pass.
    if (!isFlat(part)) sizes.push(sizeOf(part, 1));
    if (sizes.length < 2) continue;
    let cost = 0;
    const spaced = sizes.map((size) => ({ ...size, slots: (size.slots - 1) / (step || 1) + 1 }));
    const { entries, bits } = joinSmallest(spaced, (size) => size.entries, (a, b) => {
      cost += leastAddCost(a, b);
      return sizeOfSum(a, b);
    });
    budget.foreseeTable(cost, entries, bits);
  }
  return joinSmallest(tables, (table) => table.outcomes.length, (a, b) => add(a, b, budget));
}

/** The number of multisets of `count` things of so many kinds, or `most` if that is fewer. */
export function multisets(kinds: number, count: number, most = Infinity): number {
  let ways = 1;
  for (let i = 1; i <= Math.min(kinds - 1, count) && ways < most; i++) {
    ways = ways * (kinds + count - i) / i;
  }
  return Math.min(ways, most);
}

function sizeOfRepeat({ entries, slots }: Size, die: Weights, count: number): Size {
  const all = count * (slots - 1) + 1;
  return { entries: multisets(entries, count, all), slots: all, bits: count * log2(die.total) + 1 };
}

export function log2(n: bigint): number {
  const rough = Number(n);
  return rough < Infinity ? Math.log2(rough) : bitLength(n);
}

function squaringCost(one: Size, die: Weights, count: number): number {
  if (count === 1) return 0;
  const half = sizeOfRepeat(one, die, count >> 1);
  const odd = count % 2 ? leastAddCost(sizeOfRepeat(one, die, count - 1), one) : 0;
  return squaringCost(one, die, count >> 1) + leastAddCost(half, half) + odd;
}

function bySquaring(die: Weights, count: number, budget: Budget): Weights {
  if (count === 1) return die;
  const half = bySquaring(die, count >> 1, budget);
  const even = add(half, half, budget);
  return count % 2 ? add(even, die, budget) : even;
}

/** The sum of `count` independent copies. */
export function repeat(die: Weights, count: number, budget: Budget): Weights {
  if (count <= 1) return count === 1 ? die : certain(0);
  const step = commonStep(die) || 1;
  const one = sizeOf(die, step);
  const { entries, slots, bits } = sizeOfRepeat(one, die, count);
  const flat = isFlat(die, step);
  const perTerm = multiplyCost(bits, one.bits + 32) + addCost(bits) + addCost(one.bits);
  const cost = slots * (flat ? 5 * addCost(bits) + 40 : (one.entries + 3) * perTerm) +
    3 * multiplyCost(bits / 2, bits / 2);
  const squaring = squaringCost(one, die, count);
  if (one.entries > 1 && squaring < cost) {
    budget.foreseeTable(squaring, entries, bits);
    return bySquaring(die, count, budget);
  }
  // Mirrored weights are stored once.
  budget.spendOnTable(cost, slots, bits, flat ? 0.5 : 1);
  const power = flat
    ? productOfOnes([{ sides: one.slots, count }])
    : powerByRecurrence(toDense(die, step), count);
  return fromDense(power, safe(die.outcomes[0] * count), step, die.total ** BigInt(count));
}

/** The sum of ordinary dice of several kinds, which is `low` at the least. */
export function addFlat(dice: FlatDice[], low: number, budget: Budget): Weights {
  const slots = dice.reduce((sum, { sides, count }) => sum + count * (sides - 1), 1);
  const bits = dice.reduce((sum, { sides, count }) => sum + count * Math.log2(sides), 1);
  const cost = slots * ((3 + 2 * dice.length) * addCost(bits) + 40);
  budget.spendOnTable(cost + 3 * multiplyCost(bits / 2, bits / 2), slots, bits, 0.5);
  const total = dice.reduce((all, { sides, count }) => all * BigInt(sides) ** BigInt(count), 1n);
  return fromDense(productOfOnes(dice), low, 1, total);
}

/** As `repeatRolled`, for a die that is flat from 1, whose sums stay in one array. */
function repeatRolledFlat(die: Weights, count: Weights, budget: Budget): Weights {
  const [sides, most] = [die.outcomes.length, lastOf(count.outcomes)];
  const bits = most * log2(die.total) + bitsOf(count);
  budget.spendOnTable(most * (most * sides * addCost(bits / 2) + 500), most * sides, bits);
  let sums: bigint[] = [];
  let scale = 1n;
  for (let dice = most, i = count.outcomes.length - 1; dice >= 0; dice--) {
    if (dice < most) {
      sums = multiplyByOnes(sums, sides);
      scale *= die.total;
    }
    sums.unshift(count.outcomes[i] === dice ? count.weights[i--] * scale : 0n);
  }
  return fromDense(sums, 0, 1, count.total * scale);
}

/** Adds one more way to come to 0, of the given weight. */
function withZero({ outcomes, weights, total }: Weights, weight: bigint): Weights {
  const after = outcomes.findIndex((outcome) => outcome >= 0);
  const at = after < 0 ? outcomes.length : after;
  if (outcomes[at] === 0) {
    return { outcomes, weights: weights.with(at, weights[at] + weight), total };
  }
  return {
    outcomes: outcomes.toSpliced(at, 0, 0),
    weights: weights.toSpliced(at, 0, weight),
    total,
  };
}

/** The sum of a rolled number of copies, by Horner's rule from the largest number down. */
export function repeatRolled(die: Weights, count: Weights, budget: Budget): Weights {
  const { outcomes: counts, weights } = count;
  if (counts.length === 1 && count.total === 1n) return repeat(die, counts[0], budget);
  const isDenseCount = 2 * counts.length > lastOf(counts);
  if (isDenseCount && die.outcomes[0] === 1 && isFlat(die)) {
    return repeatRolledFlat(die, count, budget);
  }
  const one = sizeOf(die, commonStep(die, Math.abs(die.outcomes[0])) || 1);
  const midway = sizeOfRepeat(one, die, lastOf(counts) >> 1);
  midway.bits += bitsOf(count);
  const each = isFlat(die) ? slidingCost(midway, one) : leastAddCost(midway, one);
  budget.foreseeTable(each * counts.length, 2 * midway.entries, 2 * midway.bits);

  let sum: Weights = { outcomes: [0], weights: [lastOf(weights)], total: count.total };
  let dice = 1n;
  for (let i = counts.length - 1; i >= 0; i--) {
    const more = repeat(die, counts[i] - (counts[i - 1] ?? 0), budget);
    if (counts[i] > 0) sum = add(sum, more, budget);
    dice *= more.total;
    if (i > 0) sum = withZero(sum, weights[i - 1] * dice);
  }
  return sum;
}
