import type { Die, Throw, Trace } from "./roller.ts";
import { isClamped, score } from "./rules.ts";
import {
  type Dice,
  findDice,
  type Group,
  isBracket,
  isCheck,
  type Modifiers,
  type Node,
  type Operation,
} from "./tree.ts";

/** More members than this are not listed one by one. */
const MOST_LISTED = 100;

/** `6!`, or `1→4` after a reroll, or `5-1` for a penetrating roll. */
export function throwText(
  { face, replaced, exploded, extra }: Throw,
  modifiers: Modifiers,
): string {
  const less = extra && modifiers.explosion?.penetrate ? "-1" : "";
  const before = replaced?.length ? `${replaced.join("→")}→` : "";
  return `${before}${face}${exploded ? "!" : ""}${less}`;
}

/** A dropped die stands in brackets. Each success adds a `*` and each failure an `f`. */
function dieText(die: Die, modifiers: Modifiers): string {
  const { throws, value, unclamped, droppedBy } = die;
  let text = throws.length === 0
    ? `${value}`
    : throws.length === 1
    ? throwText(throws[0], modifiers)
    : throws.map((one) => throwText(one, modifiers)).join("+");
  if (isClamped(modifiers) && value !== unclamped) text += ` as ${value}`;
  if (droppedBy) return `(${text})`;
  const worth = modifiers.clauses.length > 0 ? score(modifiers.clauses, value) : 0;
  return worth === 0 ? text : text + (worth > 0 ? "*" : "f").repeat(Math.abs(worth));
}

/** The pool in the order that it is shown. */
export function shownPool({ pool = [], modifiers }: Trace): Die[] {
  const direction = modifiers?.sort === "descending" ? -1 : 1;
  return modifiers?.sort ? pool.toSorted((a, b) => (a.value - b.value) * direction) : pool;
}

/** The dice of a term or group, or undefined if they are not to be listed. */
export function poolText(trace: Trace, full: boolean): string | undefined {
  const isGroup = trace.node.kind === "group";
  if (!full || (isGroup && trace.pool!.length > MOST_LISTED)) return undefined;
  let text = "";
  for (const die of shownPool(trace)) {
    text += (text && ", ") + dieText(isGroup ? asTotal(die) : die, trace.modifiers!);
  }
  return text;
}

function asTotal(die: Die): Die {
  return { ...die, throws: [] };
}

function operationText({ operator }: Operation, operands: string[], gap: string): string {
  if (operator === "bracket") return `(${operands[0]})`;
  if (operator === "negate") return `-${operands[0]}`;
  if (operator[0] >= "a") return `${operator}(${operands.join(`,${gap}`)})`;
  const sign = operator === "=" ? "==" : operator;
  return operands[0] + (operator === "^" ? sign : gap + sign + gap) + operands[1];
}

function diceText({ count, faces, die, modifiers }: Dice, part: (node: Node) => string): string {
  const before = typeof count === "number" ? count : part(count);
  return `${before}${die}${faces.kind === "faces" ? "" : part(faces)}${modifiers.written}`;
}

function groupText({ members, modifiers }: Group): string {
  const listed = members.map(({ node, times }) => (times > 1 ? `${times}x ` : "") + print(node));
  return `{${listed.join(",")}}${modifiers.written}`;
}

/** A node as it is worked out once: without its own advantage or label. */
export function printBare(node: Node): string {
  switch (node.kind) {
    case "constant":
      return node.written;
    case "dice":
      return diceText(node, print);
    case "group":
      return groupText(node);
    case "operation":
      return operationText(node, node.operands.map(print), "");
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

/** Whether a roll's account shows a node's two tries, not only the total that counts. */
export function showsTries({ node }: Trace, full: boolean): boolean {
  return full && findDice(node) !== undefined;
}

function bareTraceText(trace: Trace, full: boolean): string {
  const { node, parts, value } = trace;
  if (node.kind === "constant") return node.written;
  if (node.kind === "operation") {
    return operationText(node, parts.map((part) => traceText(part, full)), " ");
  }
  const inner = (part: Node): string => traceText(parts.find(({ node }) => node === part)!, full);
  const name = node.kind === "dice" ? diceText(node, inner) : groupText(node);
  const dice = poolText(trace, full);
  return dice === undefined ? `${name} {${value}}` : `${name} [${dice}]`;
}

/** A roll with each term followed by its dice, or by its subtotal in braces. */
export function traceText(trace: Trace, full: boolean): string {
  const { node, parts, chosen } = trace;
  let text: string;
  if (!chosen) text = bareTraceText(trace, full);
  else if (showsTries(trace, full)) {
    const tries = parts.map((part) =>
      isBracket(node) ? traceText(part.parts[0], full) : bareTraceText(part, full)
    );
    text = `${node.advantage}(${tries.join(", ")})`;
  } else text = `${print({ ...node, label: undefined })} {${trace.value}}`;
  return node.label ? `${text} [${node.label}]` : text;
}

/** The two sides of a check, as they came out. */
export function checkText({ node, parts, chosen }: Trace): string | undefined {
  if (chosen || isBracket(node)) return checkText(chosen ?? parts[0]);
  if (!isCheck(node)) return undefined;
  return `${parts[0].value} ${node.operator} ${parts[1].value}`;
}
