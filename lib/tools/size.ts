import { ReckonerError } from "../errors.ts";
import type { ToolResult } from "./tool.ts";

/** The most characters of one result as JSON: twice what one message can bring. */
export const MAX_RESULT_LENGTH = 8_000_000;

/** Hosts cut or refuse a reply of about 25,000 tokens, and lists of numbers take one per 2 bytes. */
const LONG_REPLY = 50_000;

/** What JSON writes as an escape. */
const ESCAPED = /["\\\p{Cc}\p{Cs}]/u;

function textLength(text: string): number {
  return ESCAPED.test(text) ? JSON.stringify(text).length : text.length + '""'.length;
}

/**
 * The length of a result as JSON. Refuses one that is too long, or that JSON cannot carry. A list
 * can hold one long item many times over at no cost, so it is counted without being written.
 */
export function sendableLength(result: object): number {
  let room = MAX_RESULT_LENGTH;

  function take(length: number): void {
    if ((room -= length) >= 0) return;
    throw new ReckonerError(
      `The result would be longer than ${MAX_RESULT_LENGTH} characters: ask for less in one call`,
    );
  }

  function visit(value: unknown): void {
    if (typeof value === "string") return take(textLength(value));
    if (typeof value === "number" && !Number.isFinite(value)) {
      // JSON would turn it into `null` without a word.
      throw new ReckonerError("The result is too large to hold in a number: use smaller values");
    }
    if (typeof value !== "object" || value === null) return take(String(value).length);
    let members = 0;
    if (Array.isArray(value)) {
      for (const item of value) visit(item);
      members = value.length;
    } else {
      for (const [name, field] of Object.entries(value)) {
        if (field === undefined) continue;
        take(textLength(name) + ":".length);
        visit(field);
        members++;
      }
    }
    // The brackets, and the commas between members.
    take(2 + Math.max(members - 1, 0));
  }

  visit(result);
  return MAX_RESULT_LENGTH - room;
}

/** Warns of a result that a host may cut short. The notes go first, since the end is what is cut. */
export function warnIfLong(result: ToolResult): ToolResult {
  if (sendableLength(result) <= LONG_REPLY) return result;
  const { notes = [], ...rest } = result;
  const warning = `This reply is large, over ${LONG_REPLY} characters, and many hosts cut one ` +
    "short at about 25,000 tokens: ask for less in one call, or use the command line";
  return { notes: [...notes, warning], ...rest };
}
