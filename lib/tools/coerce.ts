import { ReckonerError } from "../errors.ts";
import type { Schema } from "./schemas.ts";

const MAX_NESTING = 32;

const TRUTH = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0"].map((word) => [word, false] as const),
]);

/** Other ways to write a choice. */
const SYNONYMS = new Map([
  ...[">=", "≥", "atleast"].map((sign) => [sign, "gte"] as const),
  ...["<=", "≤", "atmost"].map((sign) => [sign, "lte"] as const),
  ...["=", "==", "exactly"].map((sign) => [sign, "eq"] as const),
  [">", "gt"],
  ["<", "lt"],
]);

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}([,_ ])\d{3}(\1\d{3})*(\.\d+)?$/;
const FRACTION = /^([-+]?) ?(?:(\d+) )?(\d+) ?[/⁄] ?(\d+)$/;

/** Quoted text, or one character. Single quotes count only round a whole item: `Bob's` is a word. */
const LIST_TOKEN = /"[^"]*"|'(?<=(?:^|[,;\n=:])\s*')[^']*'(?=\s*(?:[,;\n=:]|$))|[^]/g;

/** Where a value stands among the arguments, and a list for remarks on how it was read. */
interface Place {
  name: string;
  notes: string[];
}

/** Whether a value is a JSON object, as opposed to a list or a scalar. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value as JSON, cut short for a message. */
export function quote(value: unknown): string {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value) ?? "nothing";
  return text.length > 60 ? `${text.slice(0, 59).toWellFormed()}…` : text;
}

/** The value that JSON text stands for, or the text itself if it is not JSON. */
export function parseJsonOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Refuses a value so deep that walking or storing it would overflow the stack. */
export function checkNesting(value: unknown, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_NESTING) {
    throw new ReckonerError(`Arguments may be nested at most ${MAX_NESTING} levels deep`);
  }
  for (const inner of Object.values(value)) checkNesting(inner, depth + 1);
}

function toNumber(typed: string, { name, notes }: Place): unknown {
  const text = typed.replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize("NFKC")}`)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-").replace(/\s+/g, " ").trim().replace(/^([-+]) /, "$1");
  if (DECIMAL.test(text)) return Number(text);
  if (GROUPED.test(text)) {
    const value = Number(text.replace(/[,_ ]/g, ""));
    if (text.includes(",")) notes.push(`Read ${name} ${quote(typed)} as ${value}`);
    return value;
  }
  const [, sign, whole = "0", top, bottom] = FRACTION.exec(text) ?? [];
  if (!Number(bottom)) return typed;
  return Number(`${sign}1`) * (Number(whole) * Number(bottom) + Number(top)) / Number(bottom);
}

/** Past 2^53, a number may have lost digits before it got here. */
function toText(value: number, { name, notes }: Place): unknown {
  if (!Number.isFinite(value)) return value;
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    const advice = "send it as text, in quotes, to keep every digit";
    if (Number(value.toPrecision(15)) !== value) {
      throw new ReckonerError(`${name} has more digits than a JSON number holds: ${advice}`);
    }
    notes.push(`Read ${name} as exactly ${value}; ${advice}`);
  }
  return String(value);
}

/** Splits `a, f(b, c), "d, e"` at the separators that nothing encloses. */
function splitList(text: string, separators = ",;\n"): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(LIST_TOKEN)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token) && depth > 0) depth--;
    if (depth === 0 && separators.includes(token)) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

function unquote(text: string): string {
  return text.trim().replace(/^(["'])([^]*)\1$/, "$2");
}

function toList(value: unknown, { name, notes }: Place, separators?: string): unknown {
  if (typeof value === "number") return [value];
  if (typeof value !== "string") return value;
  const parsed = parseJsonOrKeep(value);
  if (Array.isArray(parsed)) return parsed;
  const text = value.trim();
  if (text.startsWith("[") && !text.includes("]")) return value;
  const items = splitList(text.replace(/^\[([^]*)\]$/, "$1"), separators).map(unquote);
  if (items.length > 1) notes.push(`Read ${name} as a list of ${items.length}: ${quote(items)}`);
  return items;
}

/** Reads JSON text, or pairs such as `x = 3, y: 4`. */
function toObject(text: string, { name }: Place): unknown {
  const parsed = parseJsonOrKeep(text);
  if (isObject(parsed)) return parsed;
  const pairs = new Map<string, string>();
  for (const part of splitList(text.trim().replace(/^\{([^]*)\}$/, "$1"))) {
    const at = part.search(/[=:]/);
    if (at < 1) return text;
    const key = unquote(part.slice(0, at));
    if (pairs.has(key)) throw new ReckonerError(`${name} gives ${quote(key)} twice: keep one`);
    pairs.set(key, unquote(part.slice(at + 1)));
  }
  return Object.fromEntries(pairs);
}

function toChoice(value: unknown, choices: unknown[]): unknown {
  if (typeof value === "object") return value;
  const fold = (choice: unknown): string =>
    String(choice).trim().toLowerCase().replace("−", "-").replace(/(?<=\w)[-_ ](?=\w)/g, "");
  const meant = [fold(value), SYNONYMS.get(fold(value))];
  return choices.find((choice) => meant.includes(fold(choice))) ?? value;
}

/**
 * Converts a value to the type that its schema asks for, where the meaning is plain: `"5"` for a
 * number, `5` for text, JSON text for a list. Anything else is left for validation to refuse.
 */
export function coerce(value: unknown, schema: Schema, place: Place): unknown {
  if (schema.enum) return toChoice(value, schema.enum);
  switch (schema.type) {
    case "number":
    case "integer":
      return typeof value === "string" ? toNumber(value, place) : value;
    case "string":
      return typeof value === "number" ? toText(value, place) : value;
    case "boolean":
      if (typeof value === "object") return value;
      return TRUTH.get(String(value).trim().toLowerCase()) ?? value;
    case "array": {
      const list = toList(value, place, schema.separators);
      if (!Array.isArray(list)) return value;
      const inner = { name: `an item of ${place.name}`, notes: place.notes };
      return list.map((item) => coerce(item, schema.items ?? {}, inner));
    }
    case "object": {
      const object = typeof value === "string" ? toObject(value, place) : value;
      if (!isObject(object)) return value;
      const rest = isObject(schema.additionalProperties) ? schema.additionalProperties : {};
      return Object.fromEntries(
        Object.entries(object).map(([key, item]) => {
          const inner = { name: `${place.name}.${key.slice(0, 64)}`, notes: place.notes };
          return [key, coerce(item, schema.properties?.[key] ?? rest, inner)];
        }),
      );
    }
    default:
      return value;
  }
}
