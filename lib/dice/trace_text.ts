// A roll as one line for a player to read.
import { isBracket, isCheck, rollsAfresh } from "./nodes.ts";
import {
  diceText,
  groupText,
  logicText,
  membersText,
  operationText,
  print,
  printBare,
  readingText,
} from "./print.ts";
import type { Die, Throw, Trace } from "./roller.ts";
import { isClamped, score } from "./rules.ts";
import type { Branch, Call, Group, Modifiers, Node } from "./tree.ts";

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
  const { pool, modifiers } = trace;
  if (!full || !pool || !modifiers || (isGroup && pool.length > MOST_LISTED)) return undefined;
  let text = "";
  for (const die of shownPool(trace)) {
    const word = trace.words?.textOf(die.value);
    text += (text && ", ") + (word ?? dieText(isGroup ? asTotal(die) : die, modifiers));
  }
  return text;
}

function asTotal(die: Die): Die {
  return { ...die, throws: [] };
}

/** A trace's value: its word, or else its number. */
export function valueText({ value, words }: Trace): string {
  return words && typeof value === "number" ? words.show(value) : String(value);
}

/** Whether a roll's account shows a node's two tries, not only the total that counts. */
export function showsTries({ node }: Trace, full: boolean): boolean {
  return full && rollsAfresh(node);
}

/** Gives the text of the node's computed numbers as they were rolled. */
function partText({ parts, given = [] }: Trace, full: boolean): (part: Node) => string {
  return (part) => {
    const trace = given.find(({ node }) => node === part) ??
      parts.find(({ node }) => node === part);
    return trace ? traceText(trace, full) : print(part);
  };
}

/** A term or group with the dice of its parts, but without its own. */
export function poolName(trace: Trace, full: boolean): string {
  const { node } = trace;
  if (node.kind === "dice") return diceText(node, partText(trace, full));
  return node.kind === "group"
    ? groupText(node, rolledMembers(trace, node, full), partText(trace, full))
    : printBare(node);
}

function rolledMembers({ parts, given = [] }: Trace, group: Group, full: boolean): string {
  // Dice that are pooled as they fall are all in the group's own list.
  const hidesDice =
    group.pooled?.some((dice) =>
      dice.modifiers.written || typeof dice.count !== "number" || dice.faces.kind !== "faces"
    ) ?? group.members.some(({ node, rolledTimes }) => rollsAfresh(node) || rolledTimes);
  if (!full || !hidesDice || parts.length > MOST_LISTED) return membersText(group);
  const repeats = given.filter(({ node }) => group.members.some((one) => one.rolledTimes === node));
  const counts = repeats.map((trace) => `${traceText(trace, full)} times: `).join("");
  return counts + parts.map((part) => traceText(part, full)).join(", ");
}

/** The conditions that were tried and the branch that was taken. */
function branchText({ parts: [condition, taken] }: Trace, node: Branch, full: boolean): string {
  const [tried, result] = [traceText(condition, full), traceText(taken, full)];
  return taken.node === node.ifTrue ? `if ${tried} then ${result}` : `if ${tried} … else ${result}`;
}

/** A call with its arguments as they were rolled. */
export function callHead({ parts }: Trace, { routine, operands }: Call, full: boolean): string {
  const rolled = parts.slice(0, operands.length).map((part) => traceText(part, full));
  return `${routine.name}(${rolled.join(", ")})`;
}

/** Whether the account of a trace ends in its value already. */
function showsValue({ node, pool, chosen }: Trace, full: boolean): boolean {
  if (chosen) return false;
  if (node.kind === "dice") return !full || !pool || node.words !== undefined || pool.length === 1;
  return node.kind === "constant" || node.kind === "word" || node.kind === "name";
}

/** An account of a trace and, after `sign`, the value that it came to. */
export function withValue(trace: Trace, full: boolean, sign: string): string {
  const text = traceText(trace, full);
  return showsValue(trace, full) ? text : `${text} ${sign} ${valueText(trace)}`;
}

export function definitionText(name: string, trace: Trace, full: boolean): string {
  return `${name} = ${withValue(trace, full, "=")}`;
}

function textsOf(parts: Trace[], full: boolean): string[] {
  return parts.map((part) => traceText(part, full));
}

function bareTraceText(trace: Trace, full: boolean): string {
  const { node, parts, origin } = trace;
  switch (node.kind) {
    case "constant":
      return node.isNamed ? `${node.written} {${node.value}}` : node.written;
    case "word":
      return node.written;
    case "name":
      return `${node.binding.name} {${valueText(trace)}}`;
    case "operation":
      return operationText(node, textsOf(parts, full), " ");
    case "logic":
      return logicText(
        node,
        parts.length < node.operands.length ? [...textsOf(parts, full), "…"] : textsOf(parts, full),
      );
    case "branch":
      return branchText(trace, node, full);
    case "block":
      return parts.map((part, i) =>
        part === origin
          ? traceText(part, full)
          : definitionText(node.definitions[i].name, part, full)
      ).join("; ");
    case "call": {
      const inside = origin && full ? withValue(origin, full, "=") : valueText(trace);
      return `${callHead(trace, node, full)} {${inside}}`;
    }
    case "reading": {
      // The total of a named pool is beside the point here, and its dice stand where it is defined.
      const [pool, ...others] = textsOf(parts, full);
      const name = node.pool.kind === "name" && !node.pool.advantage ? print(node.pool) : pool;
      return `${readingText(node, [name, ...others])} {${trace.value}}`;
    }
    case "dice":
    case "group": {
      const dice = poolText(trace, full);
      const name = poolName(trace, full);
      return dice === undefined ? `${name} {${valueText(trace)}}` : `${name} [${dice}]`;
    }
  }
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
  return `${valueText(parts[0])} ${node.operator} ${valueText(parts[1])}`;
}
