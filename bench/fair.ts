// A fair roll beside a recorded one, early and late in a run, and `verify` on runs of two lengths.
// The argument sets the length of the long run.

import { callTool, fairPlay, openHistory, transcript, verifyTranscript } from "../mod.ts";
import { Connection, reckoner, scratchHistory } from "./support/stdio.ts";
import { duration, quantile, race, reportTarget } from "./support/timing.ts";

const LONG = Number(Deno.args[0] ?? 100_000);
const EARLY_RUNS = 200;
const ROLL = { expression: "4d6kh3+2" };

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

function reportRoll(entry: number, fair: number, recorded: number): void {
  reportTarget(
    `Round trip at entry ${entry}: fair ${duration(fair)}, recorded ${duration(recorded)}, ` +
      `${(fair / recorded).toFixed(2)} times`,
    "1.5 times at most",
    fair <= 1.5 * recorded,
  );
}

using file = scratchHistory();
using history = await openHistory(file.path);
await using server = await Connection.open(reckoner("--history", file.path));
const rollIn = (session: string): Promise<void> => server.call("roll_dice", { ...ROLL, session });

const early = { fair: [] as number[], recorded: [] as number[] };
for (let run = 0; run < EARLY_RUNS; run++) {
  const session = `early ${run}`;
  await server.call("fair_play", { action: "open", session });
  for (let entry = 1; entry < 10; entry++) await rollIn(session);
  early.fair.push(await timed(() => rollIn(session)));
  early.recorded.push(await timed(() => rollIn("free")));
}
reportRoll(10, quantile(early.fair, 0.5), quantile(early.recorded, 0.5));

const session = "long";
await fairPlay(history, "open", { session });
for (let entry = 1; entry < LONG; entry++) {
  await callTool(history, { tool: "roll_dice", input: ROLL }, { session });
}
const [fair, recorded] = await race([() => rollIn(session), () => rollIn("free")], {
  batchMs: 200,
});
reportRoll(LONG, fair, recorded);

await fairPlay(history, "close", { session });
const run = await transcript(history, { session });
const [short, long] = await race(
  [LONG / 10, LONG].map((length) => {
    const text = JSON.stringify({ ...run, entries: run.entries.slice(0, length) });
    return async () => {
      if (!(await verifyTranscript(text)).valid) throw new Error("The transcript is not valid");
    };
  }),
  { rounds: 3 },
);
reportTarget(
  `verify: ${duration(long)} for ${LONG} entries, ${duration(short)} for a tenth of them, ` +
    `${(long / short).toFixed(1)} times`,
  "13 times at most",
  long <= 13 * short,
);
