// A page of history from 100,000 records beside the same page from 1,000.

import { type History, type HistoryQuery, openHistory, randomInterval } from "../mod.ts";
import { scratchHistory } from "./support/stdio.ts";
import { duration, race, reportTarget } from "./support/timing.ts";

const TOOLS = ["roll_dice", "attack_roll", "solve", "convert_unit", "random_interval"];
const minute = (n: number): string => new Date(Date.UTC(2026, 0, 1, 0, n)).toISOString();

/** The oldest 200 records are a session of their own, which a scan from the newest finds last. */
async function fill(path: string, count: number): Promise<History> {
  const history = await openHistory(path);
  for (let n = 0; n < count; n++) {
    await history.create({
      session: n < 200 ? "first" : `session ${n % 7}`,
      tool: TOOLS[n % TOOLS.length],
      input: { minimum: 1, maximum: 6, count: 8 },
      result: randomInterval(1, 6, { count: 8, seed: n }),
      timestamp: minute(n),
    });
  }
  return history;
}

const QUERIES: [string, HistoryQuery][] = [
  ["newest", {}],
  ["by session", { session: "first" }],
  ["by tool", { tool: "solve" }],
  ["by session and tool", { session: "first", tool: "solve" }],
  ["by time", { since: minute(300), until: minute(400) }],
];

using smallFile = scratchHistory();
using largeFile = scratchHistory();
using small = await fill(smallFile.path, 1000);
using large = await fill(largeFile.path, 100_000);

for (const [name, query] of QUERIES) {
  const [few, many] = await race([small, large].map((history) => async () => {
    if ((await history.query(query)).records.length !== 20) throw new Error("The page is not full");
  }));
  reportTarget(
    `Page of 20, ${name}: ${duration(many)} from 100,000, ${duration(few)} from 1,000, ` +
      `${(many / few).toFixed(2)} times`,
    "2 times at most",
    many <= 2 * few,
  );
}
