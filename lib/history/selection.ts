import { ReckonerError } from "../errors.ts";
import type { HistoryFilter, HistoryQuery } from "./history.ts";
import { idPrefix, isId } from "./ids.ts";
import type { Keys } from "./layout.ts";
import { fileName } from "./names.ts";
import { readTime } from "./time.ts";

const FILTERS = ["session", "tool", "since", "until"];

/** The first and last millisecond that a filter covers. */
export function timesOf({ since, until }: HistoryFilter): [first: number, last: number] {
  const first = since === undefined ? -Infinity : readTime("since", since, "first");
  const last = until === undefined ? Infinity : readTime("until", until, "last");
  if (first > last) throw new ReckonerError("since is later than until: swap them");
  return [first, last];
}

/** The stretch of an index that a query covers, or nothing when that is empty. */
export function rangeOf(query: HistoryQuery, keys: Keys): Deno.KvListSelector | undefined {
  const { session, tool, cursor, order } = query;
  const prefix = keys.index({
    session: session && fileName("session", session),
    tool: tool && fileName("tool", tool),
  });
  const [first, last] = timesOf(query);
  let [start, end] = [idPrefix(first), idPrefix(last + 1)];
  if (cursor !== undefined) {
    if (!isId(cursor)) {
      throw new ReckonerError("The cursor is not valid: pass the one that the last page returned");
    }
    if (order !== "oldest" && cursor < end) end = cursor;
    // A space sorts before every digit, so this is the first key after the cursor's own.
    if (order === "oldest" && cursor >= start) start = `${cursor} `;
  }
  return start < end ? { start: [...prefix, start], end: [...prefix, end] } : undefined;
}

/** A misspelt or undefined field would widen a filter, which for a deletion cannot be undone. */
export function checkDeliberate(filter?: HistoryFilter): void {
  const deliberate = filter &&
    Object.entries(filter).every(([name, value]) => FILTERS.includes(name) && value !== undefined);
  if (deliberate) return;
  throw new ReckonerError(
    `Say what to delete: an id, values for ${FILTERS.join(", ")}, or {} for everything`,
  );
}
