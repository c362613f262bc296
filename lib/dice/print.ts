// Nodes in tidy notation. Each layout takes its parts as text, so that a roll's account shares it.
import { isBracket } from "./nodes.ts";
import {
  type Dice,
  type Group,
  type Logic,
  type Modifiers,
  type Node,
  type Operation,
  PARAMETER,
  type Reading,
} from "./tree.ts";

export function operationText({ operator }: Operation, operands: string[], gap: string): string {
  if (operator === "bracket") return `(${operands[0]})`;
  if (operator === "negate") return `-${operands[0]}`;
  if (operator[0] >= "a") return `${operator}(${operands.join(`,${gap}`)})`;
  const sign = operator === "=" ? "==" : operator;
  return operands[0] + (operator === "^" ? sign : gap + sign + gap) + operands[1];
}

function modifiersText(
  { written, parameters = [] }: Modifiers,
  part: (node: Node) => string,
): string {
  if (parameters.length === 0) return written;
  let place = 0;
  return written.replaceAll(PARAMETER, () => part(parameters[place++]));
}

export function diceText(
  { count, faces, die, modifiers }: Dice,
  part: (node: Node) => string,
): string {
  const before = typeof count === "number" ? count : part(count);
  const after = modifiersText(modifiers, part);
  if (die[0] === "{") return `draw(${before}, ${die})${after}`;
  return `${before}${die}${faces.kind === "faces" ? "" : part(faces)}${after}`;
}

/** A group round the text of its members. */
export function groupText(
  { spelling, modifiers }: Group,
  members: string,
  part: (node: Node) => string,
): string {
  if (spelling === "sum" || spelling === "count") return `${spelling}(${members})`;
  return `{${members}}${modifiersText(modifiers, part)}`;
}

export function membersText({ members }: Group): string {
  return members.map(({ node, times, rolledTimes }) =>
    (rolledTimes ? `${print(rolledTimes)} x ` : times > 1 ? `${times}x ` : "") + print(node)
  ).join(",");
}

export function readingText({ reader, comparator }: Reading, [pool, argument]: string[]): string {
  if (argument === undefined) return `${reader}(${pool})`;
  if (reader !== "count") return `${reader}(${pool}, ${argument})`;
  return `count(${pool} ${comparator === "=" ? "==" : comparator} ${argument})`;
}

export function logicText({ operator }: Logic, operands: string[]): string {
  return operator === "not" ? `not ${operands[0]}` : operands.join(` ${operator} `);
}

/** A node as it is worked out once: without its own advantage or label. */
export function printBare(node: Node): string {
  switch (node.kind) {
    case "constant":
    case "word":
      return node.written;
    case "name":
      return node.binding.name;
    case "dice":
      return diceText(node, print);
    case "group":
      return groupText(node, membersText(node), print);
    case "operation":
      return operationText(node, node.operands.map(print), "");
    case "logic":
      return logicText(node, node.operands.map(print));
    case "branch":
      return `if ${print(node.condition)} then ${print(node.ifTrue)} else ${print(node.ifFalse)}`;
    case "block":
      return node.definitions.map(({ name, node }) => `${name} = ${print(node)}; `).join("") +
        print(node.body);
    case "call":
      return `${node.routine.name}(${node.operands.map(print).join(", ")})`;
    case "reading":
      return readingText(node, [node.pool, ...node.argument ? [node.argument] : []].map(print));
  }
}

function labelled({ label }: Node, text: string): string {
  return label ? `${text}[${label}]` : text;
}

/** A node in tidy notation. */
export function print(node: Node): string {
  const bare = printBare(node);
  if (!node.advantage) return labelled(node, bare);
  return labelled(node, isBracket(node) ? node.advantage + bare : `${node.advantage}(${bare})`);
}
