// What can be told about a table before it is made.
import { lastOf } from "../numbers/lists.ts";
import type { Addend } from "../dice/nodes.ts";
import { isPlain } from "../dice/rules.ts";
import type { Node, Operation } from "../dice/tree.ts";
import type { Budget } from "./budget.ts";
import type { FlatDice } from "./polynomial.ts";
import type { Weights } from "./weights.ts";

/** Refuses a sum whose ordinary dice alone are too large, before any of their faces is listed. */
export function foreseePlainSum(addends: Node[], budget: Budget): void {
  let [totals, bits] = [1, 0];
  for (const node of addends) {
    if (node.kind !== "dice" || !isPlain(node.modifiers)) continue;
    const { count, faces } = node;
    if (typeof count !== "number" || faces.kind !== "faces" || faces.runs.length > 1) continue;
    totals += count * (faces.highest - faces.lowest);
    bits += count * Math.log2(faces.size);
  }
  budget.foreseeTable(0, totals, bits, 0.5);
}

/** With fewer dice than this, adding the terms one by one costs as little, and shows each step. */
const FEWEST_FLAT_DICE = 12;

/** The ordinary dice of a sum by kind, with their least total, if there are many of several kinds. */
export function flatAddends(
  addends: Addend[],
): { dice: FlatDice[]; low: number; others: Addend[] } | undefined {
  const [counts, others] = [new Map<number, number>(), [] as Addend[]];
  let [low, all] = [0, 0];
  for (const addend of addends) {
    const { node, sign } = addend;
    if (
      node.kind === "dice" && typeof node.count === "number" && node.faces.kind === "faces" &&
      node.faces.runs.length === 1 && node.faces.runs[0].copies === 1 && !node.advantage &&
      !node.words && isPlain(node.modifiers)
    ) {
      const { count, faces: { size, lowest, highest } } = node;
      counts.set(size, count + (counts.get(size) ?? 0));
      low += count * (sign > 0 ? lowest : -highest);
      all += count;
    } else others.push(addend);
  }
  if (all < FEWEST_FLAT_DICE || addends.length - others.length < 2) return undefined;
  return { dice: [...counts].map(([sides, count]) => ({ sides, count })), low, others };
}

/** Bounds on a product, quotient or remainder, which let it be gathered in an array. */
export function productBounds(
  { operator }: Operation,
  a: Weights,
  b: Weights,
): [number, number] | undefined {
  const [as, bs] = [a, b].map(({ outcomes }) => [outcomes[0], lastOf(outcomes)]);
  if (operator === "^") return undefined;
  const size = Math.max(...(operator === "%" ? bs : as).map(Math.abs));
  if (operator !== "*") return [-size, size];
  const corners = as.flatMap((x) => bs.map((y) => x * y));
  return [Math.min(...corners), Math.max(...corners)];
}
