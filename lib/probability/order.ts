import { addCost, type Budget, multiplyCost } from "./budget.ts";
import { binomialRow, multiplyByOnes } from "./polynomial.ts";
import { log2 } from "./sums.ts";
import { fromDense, negate, type Weights } from "./weights.ts";

/** So many independent copies of one die. */
export interface Copies {
  die: Weights;
  count: number;
  /** Set if they are cards drawn from one deck, whose weights are its numbers of copies. */
  isDeck?: boolean;
}

function highest(dice: Copies[], budget: Budget): Weights {
  const bits = dice.reduce((sum, { die, count }) => sum + count * log2(die.total), 1);
  const entries = dice.reduce((sum, { die }) => sum + die.outcomes.length, 0);
  const each = dice.length * (2 * multiplyCost(bits / 2, bits / 2) + 100) + addCost(bits);
  budget.spendOnTable(entries * each, entries, bits);
  const places = dice.map(() => 0);
  const atMost = dice.map(() => 0n);
  const [outcomes, weights]: [number[], bigint[]] = [[], []];
  for (let before = 0n;;) {
    let outcome = Infinity;
    dice.forEach(({ die }, i) => outcome = Math.min(outcome, die.outcomes[places[i]] ?? Infinity));
    if (outcome === Infinity) break;
    let all = 1n;
    dice.forEach(({ die, count }, i) => {
      if (die.outcomes[places[i]] === outcome) atMost[i] += die.weights[places[i]++];
      all *= atMost[i] ** BigInt(count);
    });
    if (all === 0n) continue;
    outcomes.push(outcome);
    weights.push(all - before);
    before = all;
  }
  const total = dice.reduce((product, { die, count }) => product * die.total ** BigInt(count), 1n);
  return { outcomes, weights, total };
}

/** The highest or lowest of some dice: all are at most a value only if each one is. */
export function extreme(dice: Copies[], end: "highest" | "lowest", budget: Budget): Weights {
  if (end === "highest") return highest(dice, budget);
  return negate(highest(dice.map(({ die, count }) => ({ die: negate(die), count })), budget));
}

/**
 * The sum of the highest `kept` of `count` flat dice, by cases on the lowest kept face. With
 * `above` dice higher than that face, the rest hold at least `kept - above` that show it, and
 * the higher ones add a power of a flat die, which Horner's rule builds with sliding sums.
 */
export function keepHighestFlat({ die, count }: Copies, kept: number, budget: Budget): Weights {
  const sides = die.outcomes.length;
  const [slots, bits] = [kept * (sides - 1) + 1, count * log2(die.total)];
  const sliding = (sides * kept) ** 2 / 2 * addCost(bits);
  budget.spendOnTable(sliding + sides * kept * 3 * multiplyCost(bits, count + 64), slots, bits);

  const dropped = count - kept;
  const [chooseAbove, chooseDropped] = [binomialRow(count, kept - 1), [1n]];
  for (let i = 1; i < kept; i++) {
    chooseDropped.push(chooseDropped[i - 1] * BigInt(dropped + i) / BigInt(i));
  }
  const sums = new Array<bigint>(slots).fill(0n);
  for (let face = 0; face < sides; face++) {
    const [lower, higher] = [BigInt(face), sides - 1 - face];
    const tooManyLower = lower ** BigInt(dropped + 1);
    // The ways for the dice not above the face to have at most `dropped` below it.
    let ways = (lower + 1n) ** BigInt(dropped);
    let excess: bigint[] = [];
    for (let above = kept - 1; above >= 0; above--) {
      ways = ways * (lower + 1n) - chooseDropped[kept - 1 - above] * tooManyLower;
      excess = excess.length > 0 && higher > 0 ? multiplyByOnes(excess, higher) : [];
      excess.unshift(chooseAbove[above] * ways);
    }
    for (let i = 0; i < excess.length; i++) sums[face * kept + i] += excess[i];
  }
  return fromDense(sums, die.outcomes[0] * kept, 1, die.total ** BigInt(count));
}
