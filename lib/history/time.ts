import { ReckonerError } from "../errors.ts";

const ISO_8601 =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:[.,]\d+)?)? ?(?:Z|UTC|([-+]\d\d):?(\d\d)?)?)?$/i;
const DAY_MS = 86_400_000;

/**
 * Milliseconds since 1970. A time without an offset is UTC, and a date without a time stands for
 * its first or its last millisecond.
 */
export function readTime(name: string, value: string | Date, edge: "first" | "last"): number {
  const time = value instanceof Date ? value.getTime() : parse(value.trim(), edge);
  if (!Number.isNaN(time)) return time;
  throw new ReckonerError(
    `${name} must be an ISO 8601 date or time, such as 2026-03-01 or 2026-03-01T18:30:00Z, ` +
      `not ${JSON.stringify(String(value).slice(0, 64))}`,
  );
}

function parse(text: string, edge: "first" | "last"): number {
  const [, date, clock, seconds = "", hours = "+00", minutes = "00"] = ISO_8601.exec(text) ?? [];
  const midnight = new Date(`${date}T00:00Z`);
  // `Date` would take 30 February for a day in March.
  if (!date || !midnight.toJSON()?.startsWith(date)) return NaN;
  if (!clock) return midnight.getTime() + (edge === "last" ? DAY_MS - 1 : 0);
  return Date.parse(`${date}T${clock}${seconds.replace(",", ".")}${hours}:${minutes}`);
}
