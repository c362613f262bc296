// What can be told about a table before it is made.
import { isPlain } from "../dice/rules.ts";
import type { Node, Operation } from "../dice/tree.ts";
import type { Budget } from "./budget.ts";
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

/** Bounds on a product, quotient or remainder, which let it be gathered in an array. */
export function productBounds(
  { operator }: Operation,
  a: Weights,
  b: Weights,
): [number, number] | undefined {
  const [as, bs] = [a, b].map(({ outcomes }) => [outcomes[0], outcomes.at(-1)!]);
  if (operator === "^") return undefined;
  const size = Math.max(...(operator === "%" ? bs : as).map(Math.abs));
  if (operator !== "*") return [-size, size];
  const corners = as.flatMap((x) => bs.map((y) => x * y));
  return [Math.min(...corners), Math.max(...corners)];
}
