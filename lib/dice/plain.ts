// Most rolls are a few dice and a number, in which there is nothing for `validate` to find.
import { MAX_DICE } from "./limits.ts";
import { parse } from "./parser.ts";
import type { Ranges } from "./ranges.ts";
import type { Node } from "./tree.ts";
import { type CheckedProgram, validate } from "./validate.ts";

/** No allowed number of terms this small can add up past the largest exact total. */
const SMALL = 1e9;

/** A roll asks for ranges only of terms that count dice, and a plain sum has none. */
const NO_RANGES: Ranges = new Map();

/** The dice in a sum of small numbers and of pools that at most keep, drop or clamp; otherwise NaN. */
function plainDice(node: Node): number {
  if (node.advantage || node.kind === "group") return NaN;
  if (node.kind === "constant") {
    return typeof node.value === "number" && node.value <= SMALL ? 0 : NaN;
  }
  if (node.kind === "operation") {
    const { operator, operands } = node;
    return operator === "+" || operator === "-"
      ? plainDice(operands[0]) + plainDice(operands[1])
      : NaN;
  }
  const { count, faces, modifiers: { reroll, explosion, clauses } } = node;
  const isPlain = faces.kind === "faces" && !reroll && !explosion && clauses.length === 0;
  return isPlain && typeof count === "number" ? count : NaN;
}

/** As `compile`, for a program that will only be rolled. */
export function compileForRoll(source: string): CheckedProgram {
  const program = parse(source);
  const { results, several, comment, notes } = program;
  const leastDice = several ? NaN : plainDice(results[0].node);
  return leastDice <= MAX_DICE
    ? { source, results, several, comment, notes, ranges: NO_RANGES, leastDice }
    : validate(program);
}
