import type { Faces } from "../dice/faces.ts";
import { isRerolled } from "../dice/rules.ts";
import type { Modifiers } from "../dice/tree.ts";
import type { Budget } from "./budget.ts";
import { massOf, Tally, type Weights, where } from "./weights.ts";

/** How many faces show each value. `extraCost` is charged for each value besides. */
export function tableOfFaces(faces: Faces, budget: Budget, extraCost = 0): Weights {
  const { runs, lowest, highest, size } = faces;
  const entries = runs.reduce((sum, { low, high }) => sum + high - low + 1, 0);
  const each = 60 + extraCost + Tally.entryCost(highest - lowest, entries);
  budget.spendOnTable(entries * each, entries, 0);
  if (runs.length === 1) {
    const outcomes = new Array<number>(entries);
    for (let i = 0; i < entries; i++) outcomes[i] = lowest + i;
    const weights = new Array<bigint>(entries).fill(BigInt(runs[0].copies));
    return { outcomes, weights, total: BigInt(size) };
  }
  const tally = new Tally(lowest, highest, entries);
  for (const { low, high, copies } of runs) {
    const weight = BigInt(copies);
    for (let face = low; face <= high; face++) tally.add(face, weight);
  }
  return tally.finish(BigInt(size));
}

/** The face that stands after rerolls. */
export function standingFace(faces: Faces, modifiers: Modifiers, budget: Budget): Weights {
  if (modifiers.explosion) {
    // Finding the depth of exploding dice takes several terms.
    const entries = faces.runs.reduce((sum, { low, high }) => sum + high - low + 1, 0);
    budget.foreseeTable(entries * 2000, entries, 0);
  }
  // Each test is one more pass over the faces, here or in the term.
  const tests = (modifiers.reroll?.tests.length ?? 0) + (modifiers.explosion ? 2 : 0);
  const die = tableOfFaces(faces, budget, 120 * tests);
  if (!modifiers.reroll) return die;
  const stands = where(die, (face) => !isRerolled(modifiers, face));
  const standing = massOf(stands);
  if (!modifiers.reroll.once) return { ...stands, total: standing };
  const again = die.total - standing;
  const weights = die.weights.map((weight, i) =>
    weight * (isRerolled(modifiers, die.outcomes[i]) ? again : again + die.total)
  );
  return { outcomes: die.outcomes, weights, total: die.total ** 2n };
}
