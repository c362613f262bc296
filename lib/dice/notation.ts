import {
  commaSeparated,
  fenced,
  functionName,
  type Notation,
  number,
  type Operator,
  operator,
  power,
  row,
  text,
  tight,
} from "../export/notation.ts";
import { print } from "./print.ts";
import { poolName, poolText, showsTries, traceText, valueText } from "./trace_text.ts";
import type { Trace } from "./roller.ts";
import { isBracket } from "./nodes.ts";
import type { Comparator, Constant, Node, Operation } from "./tree.ts";

export const COMPARATOR_SIGNS: Record<Comparator, Operator> = {
  "=": "=",
  "<>": "≠",
  "<": "<",
  "<=": "≤",
  ">": ">",
  ">=": "≥",
};

function operationNotation({ operator: name, exact }: Operation, operands: Notation[]): Notation {
  const [a, b] = operands;
  switch (name) {
    case "bracket":
      return fenced(a);
    case "negate":
      return tight(operator("−"), a);
    case "floor":
      return fenced(a, "⌊⌋");
    case "ceil":
      return fenced(a, "⌈⌉");
    case "abs":
      return fenced(a, "||");
    case "round":
    case "min":
    case "max":
      return row(functionName(name), fenced(commaSeparated(operands)));
    case "^":
      return power(a.kind === "scripts" ? fenced(a) : a, b);
    case "%":
      return row(a, text(" mod "), b);
    case "+":
      return row(a, operator("+"), b);
    case "-":
      return row(a, operator("−"), b);
    case "*":
      return row(a, operator("×"), b);
    case "/":
      return exact ? row(a, operator("/"), b) : fenced(row(a, operator("/"), b), "⌊⌋");
    default:
      return row(a, operator(COMPARATOR_SIGNS[name]), b);
  }
}

function isDecimal(node: Node): boolean {
  if (node.kind === "constant") return typeof node.value !== "number";
  const isWrapper = node.kind === "operation" && ["negate", "bracket"].includes(node.operator);
  return isWrapper && isDecimal(node.operands[0]);
}

/** Shows the rounding that dice arithmetic leaves unwritten, so that the statement is true. */
function rounded(node: Operation, operands: Notation[]): Notation {
  const body = operationNotation(node, operands);
  const rounds = node.operator === "*" && !node.exact && node.operands.some(isDecimal);
  return rounds ? fenced(body, "⌊⌋") : body;
}

function labelled({ label }: Node, body: Notation): Notation {
  return label ? row(body, text(` [${label}]`)) : body;
}

function constantNotation({ written }: Constant): Notation {
  return /^[-\d.]/.test(written) ? number(written) : text(written);
}

/** An expression laid out as mathematics, with each dice term as text. */
export function nodeNotation(node: Node): Notation {
  if (node.kind === "constant") return labelled(node, constantNotation(node));
  if (node.kind !== "operation") return text(print(node));
  const body = rounded(node, node.operands.map(nodeNotation));
  if (!node.advantage) return labelled(node, body);
  const argument = isBracket(node) ? body : fenced(body);
  return labelled(node, row(functionName(node.advantage), argument));
}

function bareTraceNotation(trace: Trace, full: boolean): Notation {
  const { node, parts, value } = trace;
  if (node.kind === "constant") return number(/^[\d.]/.test(node.written) ? node.written : +value);
  if (node.kind === "operation") {
    return rounded(
      node,
      parts.map((part) => traceNotation(part, full)),
    );
  }
  if (node.kind !== "dice" && node.kind !== "group") {
    return text(traceText({ ...trace, node: { ...node, label: undefined } }, full));
  }
  const dice = poolText(trace, full);
  const name = text(`${poolName(trace, full)} `);
  const total = trace.words ? text(valueText(trace)) : number(+value);
  return row(name, dice === undefined ? fenced(total, "{}") : fenced(text(dice), "[]"));
}

/** A roll laid out as mathematics, each term followed by its dice. */
export function traceNotation(trace: Trace, full: boolean): Notation {
  const { node, parts, chosen } = trace;
  if (!chosen || !node.advantage) return labelled(node, bareTraceNotation(trace, full));
  const tries = showsTries(trace, full)
    ? parts.map((part) =>
      isBracket(node) ? traceNotation(part.parts[0], full) : bareTraceNotation(part, full)
    )
    : parts.map(({ value }) => text(String(value)));
  return labelled(node, row(functionName(node.advantage), fenced(commaSeparated(tries))));
}
