// Fifty clients on loopback: rolls beside a bare SDK server's echo, then 20,000 mixed calls under
// fifty names, each reply and each name's history checked.

import { deepStrictEqual } from "node:assert/strict";
import { openStore } from "../lib/history/open.ts";
import { HttpConnection, type Revision } from "./support/http.ts";
import { reckoner, scratchHistory } from "./support/stdio.ts";
import { duration, quantile, reportTarget } from "./support/timing.ts";

const CLIENTS = 50;
const MIXED_CALLS = 20_000;
const CALLS_PER_ROUND = 2000;
const ROUNDS = 5;
const REVISIONS: Revision[] = ["2025-11-25", "2026-07-28"];
const ROLL = { expression: "4d6kh3+2" };

interface Load {
  perSecond: number;
  p99: number;
}

/** Each client makes its next call as soon as its last is answered. */
async function load(
  calls: number,
  call: (client: number, n: number) => Promise<unknown>,
): Promise<Load> {
  const times: number[] = [];
  const began = performance.now();
  let made = 0;
  await Promise.all(Array.from({ length: CLIENTS }, async (_, client) => {
    while (made < calls) {
      const sent = performance.now();
      await call(client, ++made);
      times.push(performance.now() - sent);
    }
  }));
  return { perSecond: 1000 * calls / (performance.now() - began), p99: quantile(times, 0.99) };
}

function describe({ perSecond, p99 }: Load): string {
  return `${perSecond.toFixed(0)} a second, p99 ${duration(p99)}`;
}

/** The middle round by rate, after one of warming up. */
function median([_warmUp, ...rounds]: Load[]): Load {
  return rounds.toSorted((a, b) => a.perSecond - b.perSecond)[rounds.length >> 1];
}

{
  await using bare = await HttpConnection.open([
    `${import.meta.dirname}/support/bare_server.ts`,
    "--http",
  ]);
  await using ours = await HttpConnection.open(reckoner("--no-history", "--http=0"));
  for (const revision of REVISIONS) {
    const [echoes, rolls]: Load[][] = [[], []];
    for (let round = 0; round <= ROUNDS; round++) {
      echoes.push(await load(CALLS_PER_ROUND, () => bare.call(revision, "echo", { text: "4d6" })));
      rolls.push(await load(CALLS_PER_ROUND, () => ours.call(revision, "roll_dice", ROLL)));
    }
    const share = median(rolls).perSecond / median(echoes).perSecond;
    reportTarget(
      `Rolls under ${revision}, no history: ${describe(median(rolls))}; bare echo ` +
        `${describe(median(echoes))}; ${share.toFixed(2)} of its rate`,
      "half at least",
      share >= 0.5,
    );
  }
}

/** A call whose answer only call `n` can have: its tool, its arguments, a field and its value. */
const MIX: ((n: number) => [tool: string, args: object, field: string, value: unknown])[] = [
  (n) => ["roll_dice", { expression: `4d6kh3+${n}` }, "modifier", n],
  (n) => ["random_choice", { items: [`item ${n}`] }, "values", [`item ${n}`]],
  (n) => ["probability_calculate", { expression: `2d6+${n}` }, "mean", 7 + n],
  (n) => ["evaluate", { expression: `${n} + 1` }, "result", `${n + 1}`],
  (n) => ["convert_unit", { value: n, from_unit: "km", to_unit: "m" }, "value", 1000 * n],
];

using file = scratchHistory();
const tokens = Array.from({ length: CLIENTS }, () => crypto.randomUUID());
const tokenFile = `${file.path}.tokens`;
Deno.writeTextFileSync(tokenFile, tokens.map((token, i) => `player${i} ${token}`).join("\n"));
await using table = await HttpConnection.open(
  reckoner("--history", file.path, "--token-file", tokenFile, "--http=0"),
);
const answered = tokens.map((): string[] => []);
const mixed = await load(MIXED_CALLS, async (client, n) => {
  const [tool, args, field, value] = MIX[n % MIX.length](n);
  const { content } = await table.call(REVISIONS[client % 2], tool, args, tokens[client]);
  const result = JSON.parse(content[0].text);
  deepStrictEqual(result[field], value);
  answered[client].push(result.id);
});
using store = await openStore(file.path);
for (const [client, ids] of answered.entries()) {
  const records = await Array.fromAsync(store.of(`player${client}`).records());
  deepStrictEqual(records.map(({ id }) => id).sort(), ids.toSorted());
}
console.log(`${MIXED_CALLS} mixed calls, recorded: ${describe(mixed)}; none lost or crossed`);
