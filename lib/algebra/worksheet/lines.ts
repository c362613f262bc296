/** A first look at a worksheet's text: what it defines, and which units it asks for. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { readName } from "../syntax/tokens.ts";

export interface Lines {
  /** The mathematics alone. Spaces stand for what was taken out, so positions are unchanged. */
  text: string;
  /** The unit asked for at the end. */
  target?: string;
  /** The units asked for after definitions, by the name defined. */
  targets: Map<string, string>;
  /** Each defined name, with the place where its first definition ends. */
  defined: Map<string, number>;
  /** Parameters of functions, and variables of integrals and sums. */
  variables: Set<string>;
  /** The name that the last line defines, whose value is then the answer. */
  lastDefined?: string;
}

const NAME = String.raw`\p{L}[\p{L}\d_₀-₉]*`;
const HEAD = new RegExp(String.raw`(?:^|,)\s*\\?(${NAME})\s*(?:\(([^()]*)\)\s*)?:?=(?!=)`, "gu");
const OPERATION_WITH_VARIABLE = /\b(?:int|diff|deriv|sum|prod|subs|lim)/i;
const VARIABLE = new RegExp(String.raw`(?:,\s*\(?|\bfor\s)\s*(${NAME})(?=\s*[,)]|\s+in\s)`, "gu");
const ARROW = /->|→|\\to\b|(?<![\w\\])(?:to|into|as(?=\s+\S))\b/i;
const IN = /(?<=[\s)\]])in\s+(?=[\p{L}°%‰℃℉]|1\s*\/)(?!in\s+\S)/gu;
/** The inch of `lbf/in`, `sq in`, `5 in per s` and `12 in lbf`, which asks for no conversion. */
const INCH_AFTER = /(?:[/*·]|\b(?:per|sq|square|cu|cubic))\s*$/;
const INCH_BEFORE = /^(?:per|x|and|squared|cubed|Hg|H2O)\b/;
const TORQUE = /(?:^|[^/^*\w.])[\d.]+\s+in\s+(?:lb|oz)[fs]?\b/;

function blank(text: string): string {
  return " ".repeat(text.length);
}

/** Applied in order. Each keeps the length of what it replaces. */
const RESPELLINGS: readonly (readonly [RegExp, (found: string, inner: string) => string])[] = [
  [/#.*|^\s*convert\b|(?:=\s*)?\?\s*$|=\s*$/gi, blank],
  [/\\(?:text|mathrm)\s*\{([^{}]*)\}/g, (found, inner) => inner.padStart(found.length)],
  [/\\[,;:! ]|~|[\u00a0\u2009\u202f]/g, blank],
  [/\^\\circ|\^\{\\circ\}/g, (found) => "°".padStart(found.length)],
  [/\\cdot\b|\\times\b/g, (found) => "*".padEnd(found.length)],
  [/(?<=[\d)] )per (?!cent|mille)|(?<= )per (?=\d)/g, () => "   /"],
];

/** The text with all that is inside brackets blanked. */
function outermost(text: string): string {
  let depth = 0;
  return text.replace(/[([{]|[)\]}]|[^()[\]{}]+/g, (part) => {
    if ("([{".includes(part)) return depth++ > 0 ? " " : part;
    if (")]}".includes(part)) return --depth > 0 ? " " : part;
    return depth > 0 ? blank(part) : part;
  });
}

/** Where the word that asks for a unit starts and ends, in a line with its brackets blanked. */
function conversionIn(line: string): [start: number, end: number] | undefined {
  const arrow = line.includes("lim") ? null : ARROW.exec(line);
  if (arrow) return [arrow.index, arrow.index + arrow[0].length];
  for (const { index, 0: word } of line.matchAll(IN)) {
    const [before, after] = [line.slice(0, index), line.slice(index + word.length)];
    const isTorque = /^(lb|oz)/.test(after) && TORQUE.test(before + word + after.slice(0, 4));
    if (INCH_AFTER.test(before) || INCH_BEFORE.test(after) || isTorque) continue;
    return [index, index + word.length];
  }
}

function plainName(written: string): string {
  return /^\w+$/.test(written) ? written : attempt(() => readName(written)) ?? written;
}

export function linesOf(expression: string): Lines {
  const text = RESPELLINGS.reduce((own, [old, fresh]) => own.replace(old, fresh), expression);
  const lines: Lines = { text, targets: new Map(), defined: new Map(), variables: new Set() };
  const found = [...outermost(text).matchAll(/[^;\n]+/g)].filter(([line]) => line.trim());
  found.forEach(({ index: start, 0: outer }, i) => {
    const end = start + outer.length;
    const heads = [...outer.matchAll(HEAD)];
    heads.forEach((head, j) => {
      const name = plainName(head[1]);
      if (!lines.defined.has(name)) {
        lines.defined.set(name, start + (heads[j + 1]?.index ?? outer.length));
      }
      const written = text.slice(start + head.index, start + head.index + head[0].length);
      const parameters = /\((.*)\)/.exec(written)?.[1].split(",") ?? [];
      for (const parameter of parameters) lines.variables.add(parameter.trim());
    });
    const conversion = conversionIn(outer);
    const head = heads.at(-1);
    const isWhole = head && head[2] === undefined &&
      !outer.slice(head.index + 1, conversion?.[0]).includes(",");
    const name = isWhole ? plainName(head[1]) : undefined;
    const isLast = i === found.length - 1;
    if (isLast) lines.lastDefined = name;
    if (!conversion) return;
    const target = text.slice(start + conversion[1], end).trim();
    if (name) lines.targets.set(name, target);
    if (isLast) lines.target = target;
    else if (!name) {
      throw new ReckonerError(`Only a definition or the last line can ask for ${target}`);
    }
    const from = start + conversion[0];
    lines.text = lines.text.slice(0, from) + " ".repeat(end - from) + lines.text.slice(end);
  });
  if (OPERATION_WITH_VARIABLE.test(text)) {
    for (const [, name] of text.matchAll(VARIABLE)) lines.variables.add(name);
  }
  if (!lines.defined.has("x") && !lines.variables.has("x")) {
    lines.text = lines.text.replace(/(?<=\d ?[\p{L}'"²³]+ )x(?= [\d(])/gu, "*");
  }
  return lines;
}
