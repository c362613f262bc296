// The built-in functions: from their arguments as read, to nodes.
import { constantOf } from "./arithmetic.ts";
import { addedDice, isCheck, isRounding, operation, unbracketed } from "./nodes.ts";
import { noModifiers } from "./parse_modifiers.ts";
import { FLIPPED } from "./rules.ts";
import type { Scanner } from "./scanner.ts";
import type { FunctionName, Group, Member, Node, Reader } from "./tree.ts";

/** Each reader's arguments after the pool, as the least and the most, and an example. */
const READERS: Record<Reader, [least: number, most: number, example: string]> = {
  count: [0, 1, 'count(p >= 5) or count(p, "skull")'],
  max: [0, 0, "max(p)"],
  min: [0, 0, "min(p)"],
  nth_highest: [1, 1, "nth_highest(p, 2)"],
  nth_lowest: [1, 1, "nth_lowest(p, 2)"],
  highest: [0, 1, "highest(p, 3)"],
  lowest: [0, 1, "lowest(p, 3)"],
  largest_set: [0, 0, "largest_set(p)"],
  sets: [1, 1, "sets(p, 2)"],
  longest_run: [0, 0, "longest_run(p)"],
};

export const BUILT_IN = new RegExp(
  String.raw`(floor|ceil|round|abs|sum|draw|${Object.keys(READERS).join("|")})(?=\s*\()`,
  "y",
);

export function isRepeated({ times, rolledTimes }: Member): boolean {
  return times !== 1 || rolledTimes !== undefined;
}

/** A group that has no modifiers yet. */
export function groupOf(members: Member[], start: number, spelling?: Group["spelling"]): Group {
  const isLone = members.length === 1 && !isRepeated(members[0]) && !spelling;
  const pooled = isLone ? addedDice(members[0].node) : undefined;
  return { kind: "group", start, members, pooled, spelling, modifiers: noModifiers() };
}

/** A member as one value: a repeat is the pool of its results. */
export function asValue(member: Member, start: number): Node {
  return isRepeated(member) ? groupOf([member], start, "bare") : member.node;
}

function keepExact(node: Node): void {
  if (node.kind !== "operation") return;
  node.exact = true;
  node.operands.forEach(keepExact);
}

/** Rounds once, and so inside whichever branch is taken. */
function rounding(name: FunctionName, operand: Node, start: number): Node {
  const inner = unbracketed(operand);
  const isBare = !operand.advantage && !operand.label;
  if (isBare && inner.kind === "block") {
    return { ...inner, body: rounding(name, inner.body, start) };
  }
  if (isBare && inner.kind === "branch") {
    const [ifTrue, ifFalse] = [inner.ifTrue, inner.ifFalse].map((arm) =>
      rounding(name, arm, start)
    );
    return operation("bracket", [{ ...inner, ifTrue, ifFalse }], start);
  }
  const node = operation(name, [operand], start);
  keepExact(node);
  return node;
}

/** A bracket, or a function of numbers. */
export function arithmeticCall(
  scanner: Scanner,
  name: FunctionName | undefined,
  members: Member[],
  start: number,
): Node {
  if (members.some(isRepeated)) {
    scanner.fail("Only a group takes a repeat", "write {3x 1d6}kh1 or sum(3x 1d6)", start);
  }
  if (members.length > 1 && name !== "min" && name !== "max") {
    scanner.fail("Expected one argument", `write ${name ?? "adv"}(2d6/3)`, start);
  }
  if (name && isRounding(name)) return rounding(name, members[0].node, start);
  return operation(name ?? "bracket", members.map((member) => member.node), start);
}

/** `count(p >= 5)`, or `count(6x hit())`, which counts the repeats that pass. */
function countOfCondition(member: Member, start: number): Node | undefined {
  const check = unbracketed(member.node);
  if (isRepeated(member)) {
    const passes: Node = isCheck(check) || check.kind === "logic"
      ? member.node
      : operation("<>", [member.node, { kind: "constant", start, value: 0, written: "0" }]);
    return groupOf([{ ...member, node: passes }], start, "count");
  }
  if (!isCheck(check)) return undefined;
  const flips = constantOf(check.operands[0]) !== undefined || check.operands[0].kind === "word";
  const [pool, argument] = flips ? check.operands.toReversed() : check.operands;
  const comparator = flips ? FLIPPED[check.operator] : check.operator;
  return { kind: "reading", start, reader: "count", pool, argument, comparator };
}

function reading(scanner: Scanner, reader: Reader, members: Member[], start: number): Node {
  const [first, ...others] = members;
  const [least, most, example] = READERS[reader];
  if (others.length < least || others.length > most || others.some(isRepeated)) {
    scanner.fail(`Wrong arguments for ${reader}`, `write p = 5d6; ${example}`, start);
  }
  const counted = reader === "count" && others.length === 0 && countOfCondition(first, start);
  if (counted) return counted;
  const [pool, argument] = [asValue(first, start), others[0]?.node];
  return { kind: "reading", start, reader, pool, argument, comparator: "=" };
}

/** The node for a built-in function other than `draw`. */
export function builtInCall(
  scanner: Scanner,
  name: string,
  members: Member[],
  start: number,
): Node {
  if (name === "sum") {
    const [{ node }] = members;
    const isLone = members.length === 1 && !isRepeated(members[0]);
    if (isLone && isCheck(node) && node.operands[0].kind === "name") {
      scanner.fail("This adds up one check on a total", "to count dice write count(p >= 5)", start);
    }
    return groupOf(members, start, "sum");
  }
  const isOfNumbers = (name === "min" || name === "max") && members.length > 1;
  return name in READERS && !isOfNumbers
    ? reading(scanner, name as Reader, members, start)
    : arithmeticCall(scanner, name as FunctionName, members, start);
}
