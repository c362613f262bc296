// Questions about one kind of die or one deck that symmetry answers faster than a sweep.
import { bitLength } from "../../numbers/integers.ts";
import { type Budget, multiplyCost } from "../budget.ts";
import type { Pool } from "../hands.ts";
import type { Copies } from "../order.ts";
import { binomialRow } from "../polynomial.ts";
import { spreadOf } from "../weights.ts";
import type { Cases } from "./cases.ts";
import type { Question } from "./questions.ts";

/** With more dice than this, their partitions outnumber the states of a sweep. */
const MOST_DICE_PARTITIONED = 40;
/** With no more faces than this, the counts of their subsets are exact as doubles. */
const MOST_FACES_IN_RUNS = 52;

type Rows = Omit<Cases<number[]>, "total">;

/** The ways for every die to lie between two faces give, by differences, those for both ends. */
function byEnds(
  { die, count }: Copies,
  questions: readonly Question[],
  cost: (steps: number) => void,
): Rows {
  const { outcomes: faces } = die;
  cost(faces.length ** 2);
  const rows: Rows = { outcomes: [], weights: [] };
  const powers = new Map<bigint, bigint>();
  let fromHigher = faces.map(() => 0n);
  for (let low = faces.length - 1; low >= 0; low--) {
    const within = faces.map(() => 0n);
    let [mass, before] = [0n, 0n];
    for (let high = low; high < faces.length; high++) {
      mass += die.weights[high];
      within[high] = powers.get(mass) ?? mass ** BigInt(count);
      powers.set(mass, within[high]);
      const withLow = within[high] - fromHigher[high];
      if (withLow > before) {
        rows.outcomes.push(questions.map(({ reader }) => faces[reader === "max" ? high : low]));
        rows.weights.push(withLow - before);
      }
      before = withLow;
    }
    fromHigher = within;
  }
  return rows;
}

/** When all faces are alike, only the sizes of the sets matter: a partition of the dice. */
function byPartitions(
  { die, count, isDeck }: Copies,
  questions: readonly Question[],
  cost: (steps: number) => void,
): Rows {
  const [sides, weight] = [die.outcomes.length, die.weights[0]];
  const choose: bigint[][] = [];
  const ofCopies = isDeck
    ? binomialRow(Number(weight), Math.min(count, Number(weight)))
    : undefined;
  const found = new Map<number | string, [number[], bigint]>();
  const sizes: number[] = [];
  const answer = ({ reader, argument = 1 }: Question): number => {
    if (reader === "largest_set") return sizes[0];
    let sets = 0;
    while (sets < sizes.length && sizes[sets] >= argument) sets++;
    return sets;
  };
  /** `alike` is how many sets so far have the size `most`. Their order does not count. */
  const extend = (left: number, most: number, alike: number, ways: bigint): void => {
    if (left === 0) {
      const row = questions.map(answer);
      const key = row.length === 1 ? row[0] : row.join();
      const entry = found.get(key);
      if (entry) entry[1] += ways;
      else found.set(key, [row, ways]);
      return;
    }
    const faces = sides - sizes.length;
    const sets = ofCopies ?? (choose[left] ??= binomialRow(left));
    const withFace = ways * BigInt(faces);
    cost(2);
    for (let size = Math.min(left, most); size * faces >= left; size--) {
      const same = size === most ? alike + 1 : 1;
      const more = withFace * sets[size];
      sizes.push(size);
      extend(left - size, size, same, same > 1 ? more / BigInt(same) : more);
      sizes.pop();
    }
  };
  extend(count, ofCopies ? ofCopies.length - 1 : count, 0, isDeck ? 1n : weight ** BigInt(count));
  const entries = [...found.values()];
  return { outcomes: entries.map(([row]) => row), weights: entries.map(([, ways]) => ways) };
}

/**
 * When all faces are alike and adjoin, a run depends only on which faces show. The subsets with no
 * run above a length are counted as the ways to put the shown faces in the gaps between the others.
 */
function byRuns({ die, count, isDeck }: Copies, cost: (steps: number) => void): Rows {
  const [sides, weight] = [die.outcomes.length, die.weights[0]];
  const most = Math.min(sides, count);
  cost(sides * most * most / 10 + most * most + (isDeck ? most * count : 0));
  // Differences turn the ways to stay within so many faces into the ways to show all of them.
  const showingAll = Array.from(
    { length: most + 1 },
    (_, faces) =>
      isDeck
        ? faces * Number(weight) < count ? 0n : binomialRow(faces * Number(weight), count)[count]
        : (BigInt(faces) * weight) ** BigInt(count),
  );
  for (let order = 1; order <= most; order++) {
    for (let i = most; i >= order; i--) showingAll[i] -= showingAll[i - 1];
  }
  const rows: Rows = { outcomes: [], weights: [] };
  let shorter = 0n;
  for (let longest = 1; longest <= most; longest++) {
    const filled = new Float64Array(most + 1);
    filled[0] = 1;
    let ways = 0n;
    for (let gaps = 1; gaps <= sides; gaps++) {
      const shown = sides + 1 - gaps;
      for (let i = Math.min(most, shown); i > 0; i--) {
        for (let j = Math.max(i - longest, 0); j < i; j++) filled[i] += filled[j];
      }
      if (shown <= most) ways += BigInt(filled[shown]) * showingAll[shown];
    }
    if (ways > shorter) {
      rows.outcomes.push([longest]);
      rows.weights.push(ways - shorter);
    }
    shorter = ways;
  }
  return rows;
}

function rowsOf(
  copies: Copies,
  questions: readonly Question[],
  cost: (steps: number) => void,
): Rows | undefined {
  const { die, count, isDeck } = copies;
  const asksOnly = (...readers: Question["reader"][]): boolean =>
    questions.every(({ reader }) => readers.includes(reader));
  if (!isDeck && asksOnly("max", "min")) return byEnds(copies, questions, cost);
  if (die.weights.some((weight) => weight !== die.weights[0])) return undefined;
  if (asksOnly("largest_set", "sets") && count <= MOST_DICE_PARTITIONED) {
    return byPartitions(copies, questions, cost);
  }
  const sides = die.outcomes.length;
  const adjoin = spreadOf(die) === sides - 1 && sides <= MOST_FACES_IN_RUNS;
  return adjoin && asksOnly("longest_run") ? byRuns(copies, cost) : undefined;
}

/** Each row of answers with its weight, if a shortcut applies. No question may come twice. */
export function byShortcut(
  { hands, total }: Pool,
  questions: readonly Question[],
  budget: Budget,
): Cases<number[]> | undefined {
  const [{ dice, weight }] = hands;
  if (hands.length > 1 || dice.length !== 1 || weight !== 1n) return undefined;
  if (dice[0].count === 0 || questions.length === 0) return undefined;
  const bits = bitLength(total);
  const each = 150 + multiplyCost(bits / 2, bits / 2) + bits / 4;
  const rows = rowsOf(dice[0], questions, (steps) => budget.spendOnWays(steps, each));
  return rows && { ...rows, total };
}
