import type { z } from "zod";
import { ReckonerError } from "../errors.ts";
import type { Format } from "../export/report.ts";
import type { Seed } from "../random/generator.ts";
import { nearest } from "../text/nearest.ts";
import { checkNesting, coerce, isObject, parseJsonOrKeep, quote } from "./coerce.ts";
import { parametersOf } from "./schemas.ts";
import type { Tool } from "./tool.ts";

const MAX_REMARKS = 5;

/** A call's arguments, once they are known to be valid. */
export interface Arguments {
  /** What the tool's handler takes, with defaults filled in. */
  own: Record<string, unknown>;
  /** What the history keeps: the arguments given, in their proper types, less session and seed. */
  input: Record<string, unknown>;
  session?: string;
  seed?: Seed;
  format?: Format;
  /** How anything doubtful was read. */
  notes: string[];
}

/** Arguments that do not fit a tool's schema. */
export class ArgumentError extends ReckonerError {
  constructor(tool: Tool, readonly problem: string) {
    super(`${problem}. Example: ${JSON.stringify(tool.example)}`);
  }
}

const TYPE_NAMES: Record<string, string> = {
  number: "a finite number, such as 2.5",
  int: "a whole number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const SIZE_UNITS: Record<string, string> = { string: "character", array: "item" };

function describeLimit(relation: string, limit: number | bigint, origin: string): string {
  const unit = SIZE_UNITS[origin];
  if (!unit) return `must be ${relation} ${limit}`;
  return `must have ${relation} ${limit} ${unit}${limit === 1 ? "" : "s"}`;
}

/** What the value should have been. zod's own wording is written for programmers. */
function requirement(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      // Of text where a whole number belongs, zod says only that it expected a number.
      if ((issue.inst as z.ZodNumber)?.format === "safeint") return `must be ${TYPE_NAMES.int}`;
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_union":
      return "must be text or a number";
    case "invalid_value":
      return `must be one of ${issue.values.map(quote).join(", ")}`;
    case "too_small":
      return describeLimit(issue.inclusive ? "at least" : "above", issue.minimum, issue.origin);
    case "too_big":
      return describeLimit(issue.inclusive ? "at most" : "below", issue.maximum, issue.origin);
  }
}

function describeIssue({ path, input, message }: z.core.$ZodIssue): string {
  const name = path.map(String).reduce((outer, key) =>
    /^\d+$/.test(key) ? `Item ${Number(key) + 1} of ${outer}` : `${outer}.${key.slice(0, 64)}`
  );
  if (input === undefined) return `${name} is required`;
  return message.startsWith("must ")
    ? `${name} ${message}, not ${quote(input)}`
    : `${name}: ${message}`;
}

function refuse(tool: Tool, problem: string): never {
  throw new ArgumentError(tool, problem);
}

function refuseUnknown(tool: Tool, typed: string, names: string[]): never {
  const [meant] = [
    ...nearest(typed, names, 1),
    ...names.filter((name) => typed.length > 2 && name.includes(typed.toLowerCase())),
  ];
  refuse(
    tool,
    `Unknown argument ${quote(typed)}${meant ? ` (did you mean ${meant}?)` : ""}. ` +
      `${tool.name} takes ${names.join(", ")}`,
  );
}

/** Reads arguments as models and people send them, or refuses with a valid example. */
export function readArguments(tool: Tool, sent: unknown): Arguments {
  const { validator, schema: { properties } } = parametersOf(tool);
  const raw = typeof sent === "string" ? parseJsonOrKeep(sent || "{}") : sent ?? {};
  checkNesting(raw);
  if (!isObject(raw)) refuse(tool, `The arguments must be an object, not ${quote(raw)}`);

  const given: Record<string, unknown> = {};
  const notes: string[] = [];
  for (const [name, value] of Object.entries(raw)) {
    if (!Object.hasOwn(properties, name)) refuseUnknown(tool, name, Object.keys(properties));
    if (value === null || value === undefined || value === "") continue;
    given[name] = coerce(value, properties[name], { name, notes });
    // JSON text can hide any depth.
    if (typeof value === "string") checkNesting(given[name]);
  }

  const { data, error } = validator.safeParse(given, { error: requirement, reportInput: true });
  if (error) refuse(tool, error.issues.slice(0, MAX_REMARKS).map(describeIssue).join("; "));

  const { session: trimmed, seed, format, ...own } = data;
  const session = trimmed ? String(trimmed) : undefined;
  const { session: _session, seed: _seed, ...input } = given;
  if (notes.length > MAX_REMARKS) {
    notes.push(`${notes.splice(MAX_REMARKS).length} more values were read in the same ways`);
  }
  if ("session" in tool.input) own.session = session;
  return { own, input, session, seed, format, notes } as Arguments;
}
