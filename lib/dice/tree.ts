import type { Rational } from "../numbers/rational.ts";
import type { Faces } from "./faces.ts";

/** A whole number is always a `number`. A fraction arises from a decimal, or inside `floor`. */
export type Value = number | Rational;

export type Comparator = "=" | "<>" | "<" | "<=" | ">" | ">=";
export type FunctionName = "floor" | "ceil" | "round" | "abs" | "min" | "max";
export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "^";
export type Operator = Arithmetic | Comparator | FunctionName | "negate" | "bracket";

/** Matches the values from `low` to `high`, or with `outside` all the others. */
export interface Test {
  low: number;
  high: number;
  outside: boolean;
}

/** Keeps or drops some number of dice from one end of the sorted pool. */
export interface RankSelection {
  keep: boolean;
  end: "highest" | "lowest";
  amount: number;
  test?: undefined;
}

/** Keeps or drops the dice that match. */
export interface TestSelection {
  keep: boolean;
  test: Test;
  /** The test as typed, such as `>=3`. */
  written: string;
}

export type Selection = RankSelection | TestSelection;

export interface Explosion {
  test: Test;
  once: boolean;
  compound: boolean;
  penetrate: boolean;
  /** The selections that act before it. Their tests apply to faces, with any clamp allowed for. */
  after: Selection[];
}

/** Adds `worth` to the count for each die that matches. */
export interface Clause {
  test: Test;
  worth: 1 | -1;
  /** Written as a comparison alone, which may have been meant as a check. */
  bare: boolean;
}

/** What happens to a pool, in the order of these fields. */
export interface Modifiers {
  reroll?: { tests: Test[]; once: boolean };
  explosion?: Explosion;
  least: number;
  most: number;
  selections: Selection[];
  clauses: Clause[];
  sort?: "ascending" | "descending";
  /** As typed, without labels or advantage. */
  written: string;
}

export type Advantage = "adv" | "dis";

interface Placed {
  /** Where it begins in the text, from 0. */
  start: number;
  label?: string;
  /** Worked out twice, for the higher or the lower total. */
  advantage?: Advantage;
}

export interface Constant extends Placed {
  kind: "constant";
  value: Value;
  written: string;
}

export interface Dice extends Placed {
  kind: "dice";
  count: number | Node;
  /** The faces, or what gives the number of sides. */
  faces: Faces | Node;
  /** The die as it is written: `d6`, `dF`, `dd66`, or `d` alone when its sides are computed. */
  die: string;
  modifiers: Modifiers;
}

/** An expression and how many times it is rolled. */
export interface Member {
  node: Node;
  times: number;
}

export interface Group extends Placed {
  kind: "group";
  members: Member[];
  /** The terms of a lone member whose dice the modifiers see one by one. */
  pooled?: Dice[];
  modifiers: Modifiers;
}

export interface Operation extends Placed {
  kind: "operation";
  operator: Operator;
  operands: Node[];
  /** Inside `floor`, `ceil` or `round`, where `*` and `/` do not round. */
  exact: boolean;
}

/** The one syntax tree, which both the roller and the exact odds read. */
export type Node = Constant | Dice | Group | Operation;

/** One expression of a line, with its text as typed. */
export interface Result extends Member {
  written: string;
}

/** A whole line of input. */
export interface Program {
  source: string;
  results: Result[];
  /** Whether it is a repeat or a list, even of one. */
  several: boolean;
  comment?: string;
  notes: Set<string>;
}

export function operation(operator: Operator, operands: Node[], start?: number): Operation {
  return { kind: "operation", start: start ?? operands[0].start, operator, operands, exact: false };
}

export function constant(value: number, start = 0): Constant {
  return { kind: "constant", start, value, written: String(value) };
}

export function isComparator(operator: Operator): operator is Comparator {
  return operator[0] === "<" || operator[0] === "=" || operator[0] === ">";
}

export function isRounding(operator: Operator): boolean {
  return operator === "floor" || operator === "ceil" || operator === "round";
}

export function childrenOf(node: Node): Node[] {
  switch (node.kind) {
    case "constant":
      return [];
    case "operation":
      return node.operands;
    case "group":
      return node.members.map((member) => member.node);
    case "dice": {
      const parts = typeof node.count === "number" ? [] : [node.count];
      return node.faces.kind === "faces" ? parts : [...parts, node.faces];
    }
  }
}

/** The first dice term, in reading order, that `accept` takes. */
export function findDice(node: Node, accept?: (dice: Dice) => boolean): Dice | undefined {
  if (node.kind === "dice" && (!accept || accept(node))) return node;
  for (const child of childrenOf(node)) {
    const found = findDice(child, accept);
    if (found) return found;
  }
}

/** Whether a chain of explosions in it can go on for ever. */
export function isOpenEnded(node: Node): boolean {
  return findDice(node, ({ modifiers }) => modifiers.explosion?.once === false) !== undefined;
}

/** Whether its value can be other than a whole number. */
export function mayBeFractional(node: Node): boolean {
  if (node.kind === "constant") return typeof node.value !== "number";
  if (node.kind !== "operation" || isRounding(node.operator) || isComparator(node.operator)) {
    return false;
  }
  if (node.operator === "*" || node.operator === "/") {
    if (!node.exact || node.operator === "/") return node.exact;
  }
  return node.operands.some(mayBeFractional);
}

export interface Addend {
  node: Node;
  sign: 1 | -1;
}

/** The signed parts of a sum, through signs and brackets that carry no label or advantage. */
export function addendsOf(node: Node, sign: 1 | -1 = 1, addends: Addend[] = []): Addend[] {
  const opposite = sign === 1 ? -1 : 1;
  const operator = node.kind === "operation" && !node.advantage && !node.label && node.operator;
  const [first, second] = operator ? (node as Operation).operands : [];
  if (operator === "bracket") return addendsOf(first, sign, addends);
  if (operator === "negate") return addendsOf(first, opposite, addends);
  if (operator === "+" || operator === "-") {
    return addendsOf(second, operator === "+" ? sign : opposite, addendsOf(first, sign, addends));
  }
  addends.push({ node, sign });
  return addends;
}

/** The sum of one or more signed parts. */
export function sumOf([first, ...rest]: Addend[]): Node {
  return rest.reduce(
    (sum: Node, { node, sign }) => operation(sign > 0 ? "+" : "-", [sum, node]),
    first.sign > 0 ? first.node : operation("negate", [first.node]),
  );
}

export function isBracket(node: Node): boolean {
  return node.kind === "operation" && node.operator === "bracket";
}

/** What stands inside any brackets round a node. */
export function unbracketed(node: Node): Node {
  return isBracket(node) ? unbracketed(childrenOf(node)[0]) : node;
}

/** Whether it is a term or group that counts its dice instead of adding them. */
export function isCount(node: Node): boolean {
  return (node.kind === "dice" || node.kind === "group") && node.modifiers.clauses.length > 0;
}

export function isCheck(node: Node): node is Operation & { operator: Comparator } {
  return node.kind === "operation" && isComparator(node.operator);
}
