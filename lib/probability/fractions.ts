import { apply } from "../dice/arithmetic.ts";
import type { Operation, Value } from "../dice/tree.ts";
import { bitLength } from "../numbers/integers.ts";
import { type Budget, multiplyCost } from "./budget.ts";
import { bitsOf, type Weights } from "./weights.ts";

/** The cost of one step of arithmetic on small fractions, with its share of hashing and sorting. */
const FRACTION_COST = 2500;

function longestDenominator({ outcomes }: Weights<Value>): number {
  return outcomes.reduce(
    (most: number, value) =>
      Math.max(most, typeof value === "number" ? 0 : bitLength(value.denominator)),
    0,
  );
}

/** Tries every pair of outcomes, which may be fractions. The results are in no particular order. */
export function combineFractions(
  step: Pick<Operation, "operator" | "exact">,
  a: Weights<Value>,
  b: Weights<Value>,
  budget: Budget,
): Weights<Value> {
  const pairs = a.outcomes.length * b.outcomes.length;
  const [aBits, bBits] = [bitsOf(a), bitsOf(b)];
  const each = FRACTION_COST + 60 * (longestDenominator(a) + longestDenominator(b)) +
    multiplyCost(aBits, bBits);
  // A fraction has still to be rounded, which is a second pass.
  if (step.exact && step.operator === "/") {
    budget.foreseeTable(2 * pairs * each, pairs, aBits + bBits);
  }
  budget.spendOnTable(pairs * each, pairs, aBits + bBits);
  const found = new Map<string, [Value, bigint]>();
  a.outcomes.forEach((x, i) =>
    b.outcomes.forEach((y, j) => {
      const value = apply(step, x, y);
      const key = String(value);
      found.set(key, [value, a.weights[i] * b.weights[j] + (found.get(key)?.[1] ?? 0n)]);
    })
  );
  const entries = [...found.values()];
  return {
    outcomes: entries.map(([value]) => value),
    weights: entries.map(([, weight]) => weight),
    total: a.total * b.total,
  };
}
