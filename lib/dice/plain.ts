// Most rolls are a few dice and a number, in which there is nothing for `validate` to find.
import { MAX_DICE } from "./limits.ts";
import { parse, refuseUnused, type Variables } from "./parser.ts";
import type { Ranges } from "./ranges.ts";
import type { Node } from "./tree.ts";
import { checked, type CheckedProgram, validate } from "./validate.ts";

/** No allowed number of terms this small can add up past the largest exact total. */
const SMALL = 1e9;

/** A roll asks for ranges only of terms that count dice, and a plain sum has none. */
const NO_RANGES: Ranges = new Map();

/** The dice in a sum of small numbers and of pools that at most keep, drop or clamp; otherwise NaN. */
function plainDice(node: Node): number {
  if (node.advantage) return NaN;
  if (node.kind === "constant") {
    return typeof node.value === "number" && node.value <= SMALL ? 0 : NaN;
  }
  if (node.kind === "operation") {
    const { operator, operands } = node;
    return operator === "+" || operator === "-"
      ? plainDice(operands[0]) + plainDice(operands[1])
      : NaN;
  }
  if (node.kind !== "dice") return NaN;
  const { count, faces, modifiers: { unique, reroll, explosion, clauses, parameters } } = node;
  const isPlain = faces.kind === "faces" && !(node.words || unique || reroll || explosion) &&
    !parameters && clauses.length === 0;
  return isPlain && typeof count === "number" ? count : NaN;
}

/** As `compile`, for a program that will only be rolled. */
export function compileForRoll(source: string, variables?: Variables): CheckedProgram {
  const program = parse(source, variables);
  refuseUnused(program.unused);
  const { definitions, routines, results, several } = program;
  const isAlone = !several && definitions.length + routines.length === 0;
  const leastDice = isAlone ? plainDice(results[0].node) : NaN;
  if (!(leastDice <= MAX_DICE)) return validate(program);
  return checked(program, { ranges: NO_RANGES, leastDice, isClosed: true });
}
