import { isRank } from "../dice/rules.ts";
import { errorAt } from "../dice/scanner.ts";
import {
  type Addend,
  addendsOf,
  childrenOf,
  findDice,
  isCheck,
  operation,
  sumOf,
} from "../dice/nodes.ts";
import type { Node, Program } from "../dice/tree.ts";
import { labelTypes, UNTYPED } from "./type_names.ts";

/** All the damage of one type. */
export interface DamagePart {
  type: string;
  node: Node;
}

function typesIn(node: Node, defended: string[], notes: Set<string>): string[] {
  const own = node.label ? labelTypes(node.label, defended, notes) : [];
  if (own.length > 0 || isCheck(node)) return own;
  const parts = node.kind === "branch" ? [node.ifTrue, node.ifFalse] : childrenOf(node);
  return parts.flatMap((child) => typesIn(child, defended, notes));
}

function ownType(node: Node, { source, notes }: Program, defended: string[]): string | undefined {
  const [type, other] = new Set(typesIn(node, defended, notes));
  if (other === undefined) return type;
  throw errorAt(
    source,
    node.start,
    `One term mixes ${type} and ${other} damage`,
    "add the types separately, as in (2d6*2)[fire]+1d8[cold]",
  );
}

/**
 * Sorts the terms of a sum by type. A label on a plain number also covers the dice before it, as
 * in `1d8+3[slashing]`; and without a default, a bare number joins the term before it.
 */
export function splitByType(
  program: Program,
  defended: string[],
  fallback?: string,
): DamagePart[] {
  const addends = addendsOf(program.results[0].node);
  const types = addends.map(({ node }) => ownType(node, program, defended));
  const isNumber = addends.map(({ node }) => !findDice(node));
  for (let i = addends.length - 1, spreads = false; i > 0; i--) {
    spreads = types[i] !== undefined && (isNumber[i] || (spreads && fallback === undefined));
    if (spreads && types[i - 1] === undefined) types[i - 1] = types[i];
    else spreads = false;
  }
  const byType = new Map<string, Addend[]>();
  addends.forEach((addend, i) => {
    if (types[i] === undefined && fallback === undefined && isNumber[i] && types[i - 1]) {
      types[i] = types[i - 1];
      program.notes.add("A number without a label takes the damage type of the term before it");
    }
    const type = types[i] ?? fallback ?? UNTYPED;
    byType.set(type, [...byType.get(type) ?? [], addend]);
  });
  return [...byType].map(([type, some]) => ({ type, node: sumOf(some) }));
}

/** What a critical hit rolls: all the damage dice twice, and the rest once. */
export function doubleDice(node: Node): Node {
  if (node.kind === "constant" || node.kind === "logic" || isCheck(node)) return node;
  if (node.kind === "operation") return { ...node, operands: node.operands.map(doubleDice) };
  if (node.kind === "branch") {
    return { ...node, ifTrue: doubleDice(node.ifTrue), ifFalse: doubleDice(node.ifFalse) };
  }
  if (node.kind === "group" && !node.pooled) {
    const members = node.members.map((member) => ({ ...member, node: doubleDice(member.node) }));
    return { ...node, members };
  }
  const twice = operation("bracket", [operation("+", [node, node])]);
  if (node.kind !== "dice" && node.kind !== "group") return twice;
  const { explosion, selections, unique } = node.modifiers;
  // Twice the dice in one pool would compete for the same kept places, or the same faces.
  const competes = node.advantage || unique ||
    [...explosion?.after ?? [], ...selections].some(isRank);
  return node.kind === "dice" && typeof node.count === "number" && !competes
    ? { ...node, count: 2 * node.count }
    : twice;
}
