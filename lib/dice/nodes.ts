// Making and looking into nodes of the syntax tree.
import type {
  Comparator,
  Constant,
  Dice,
  Modifiers,
  Node,
  Operation,
  Operator,
  PlainNode,
} from "./tree.ts";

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

export function isPlainNode(node: Node): node is PlainNode {
  const { kind } = node;
  return kind === "dice" || kind === "constant" || kind === "operation" || kind === "group";
}

/** The nodes written inside a node. A name's definition and a function's body are not. */
export function childrenOf(node: Node): Node[] {
  switch (node.kind) {
    case "constant":
    case "word":
    case "name":
      return [];
    case "operation":
    case "logic":
    case "call":
      return node.operands;
    case "group":
      return [
        ...node.members.flatMap(({ node, rolledTimes }) =>
          rolledTimes ? [rolledTimes, node] : node
        ),
        ...node.modifiers.parameters ?? [],
      ];
    case "dice": {
      const parts = typeof node.count === "number" ? [] : [node.count];
      if (node.faces.kind !== "faces") parts.push(node.faces);
      return node.modifiers.parameters ? parts.concat(node.modifiers.parameters) : parts;
    }
    case "block":
      return [...node.definitions.map((definition) => definition.node), node.body];
    case "branch":
      return [node.condition, node.ifTrue, node.ifFalse];
    case "reading":
      return node.argument ? [node.pool, node.argument] : [node.pool];
  }
}

/** The node with its children changed; the same node if none is. */
export function withChildren(node: Node, change: (child: Node) => Node): Node {
  const changes = new Map(childrenOf(node).map((child) => [child, change(child)]));
  if ([...changes].every(([before, after]) => before === after)) return node;
  const of = (child: Node): Node => changes.get(child) ?? child;
  const inModifiers = (modifiers: Modifiers): Modifiers => ({
    ...modifiers,
    parameters: modifiers.parameters?.map(of),
  });
  switch (node.kind) {
    case "constant":
    case "word":
    case "name":
      return node;
    case "operation":
    case "logic":
    case "call":
      return { ...node, operands: node.operands.map(of) };
    case "group": {
      const members = node.members.map(({ node, times, rolledTimes }) => ({
        node: of(node),
        times,
        rolledTimes: rolledTimes && of(rolledTimes),
      }));
      const pooled = node.pooled && addedDice(members[0].node);
      return { ...node, members, pooled, modifiers: inModifiers(node.modifiers) };
    }
    case "dice":
      return {
        ...node,
        count: typeof node.count === "number" ? node.count : of(node.count),
        faces: node.faces.kind === "faces" ? node.faces : of(node.faces),
        modifiers: inModifiers(node.modifiers),
      };
    case "block": {
      const definitions = node.definitions.map((one) => ({
        ...one,
        node: of(one.node),
        original: one.original ?? one,
      }));
      return { ...node, definitions, body: of(node.body) };
    }
    case "branch": {
      const [condition, ifTrue, ifFalse] = childrenOf(node).map(of);
      return { ...node, condition, ifTrue, ifFalse };
    }
    case "reading":
      return { ...node, pool: of(node.pool), argument: node.argument && of(node.argument) };
  }
}

/** The terms of an expression that only adds dice, each worth the sum of its own. */
export function addedDice(node: Node): Dice[] | undefined {
  if (node.kind === "dice") return node.advantage || isCount(node) ? undefined : [node];
  if (node.kind !== "operation" || node.operator !== "+") return undefined;
  const [left, right] = node.operands.map(addedDice);
  return left && right && [...left, ...right];
}

/** Visits a node and all that are written inside it. */
export function walk(node: Node, visit: (node: Node) => void): void {
  visit(node);
  for (const child of childrenOf(node)) walk(child, visit);
}

/** Whether `accept` takes the node or any written inside it. */
export function contains(node: Node, accept: (node: Node) => boolean): boolean {
  return accept(node) || childrenOf(node).some((child) => contains(child, accept));
}

/** Whether working it out again can give another value. */
export function rollsAfresh(node: Node): boolean {
  return contains(node, ({ kind }) => kind === "dice" || kind === "call");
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

export function isBracket(node: Node): node is Operation & { operator: "bracket" } {
  return node.kind === "operation" && node.operator === "bracket";
}

/** What stands inside any brackets round a node. */
export function unbracketed(node: Node): Node {
  return isBracket(node) ? unbracketed(node.operands[0]) : node;
}

/** Whether it is a term or group that counts its dice instead of adding them. */
export function isCount(node: Node): boolean {
  return (node.kind === "dice" || node.kind === "group") && node.modifiers.clauses.length > 0;
}

export function isCheck(node: Node): node is Operation & { operator: Comparator } {
  return node.kind === "operation" && isComparator(node.operator);
}
