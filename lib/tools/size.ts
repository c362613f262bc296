import { ReckonerError } from "../errors.ts";

/** The most characters of one result as JSON: twice what one message can bring. */
export const MAX_RESULT_LENGTH = 8_000_000;

/** What JSON writes as an escape. */
const ESCAPED = /["\\\p{Cc}\p{Cs}]/u;

function textLength(text: string): number {
  return ESCAPED.test(text) ? JSON.stringify(text).length : text.length + '""'.length;
}

/**
 * Refuses a result that JSON cannot carry, or that would be too long as JSON. A list can hold one
 * long item many times over at no cost, so the length is counted without writing it.
 */
export function checkSendable(result: object): void {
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
}
