// Start-up, memory at rest and the round trip over stdio, beside a bare SDK server.

import { Connection, reckoner, scratchHistory } from "./support/stdio.ts";
import { duration, quantile, race, reportTarget } from "./support/timing.ts";

const STARTS = 21;
const BARE = [`${import.meta.dirname}/support/bare_server.ts`];
const ROLL = { expression: "4d6kh3+2" };

using history = scratchHistory();
const RECORDING = reckoner("--history", history.path);

/** As under `jsr:`, where the library loads first. */
const THROUGH_LIBRARY = [`${import.meta.dirname}/../mod.ts`, ...RECORDING.slice(1)];

const starts = [BARE, RECORDING, THROUGH_LIBRARY].map((program) => ({
  program,
  times: [] as number[],
}));
// The first round fills Deno's compile cache and is not counted.
for (let round = 0; round <= STARTS; round++) {
  for (const { program, times } of starts) {
    const began = performance.now();
    await using _ = await Connection.open(program);
    if (round > 0) times.push(performance.now() - began);
  }
}
const [bareStart, ...ourStarts] = starts.map(({ times }) => quantile(times, 0.5));
for (const [i, entry] of ["main.ts", "mod.ts"].entries()) {
  reportTarget(
    `Spawn ${entry} to tools/list: ${duration(ourStarts[i])}, bare ${duration(bareStart)}, ` +
      `${(ourStarts[i] / bareStart).toFixed(2)} times`,
    "1.3 times at most",
    ourStarts[i] <= 1.3 * bareStart,
  );
}

await using bare = await Connection.open(BARE);
await using recording = await Connection.open(RECORDING);
await using forgetful = await Connection.open(reckoner("--no-history"));

const listed = recording.residentMegabytes();
await recording.call("roll_dice", ROLL);
await recording.call("probability_calculate", ROLL);
const rolled = recording.residentMegabytes();
reportTarget(
  `Resident: ${listed.toFixed(0)} MB after tools/list, ${rolled.toFixed(0)} MB after a recorded ` +
    `roll and its odds, bare ${bare.residentMegabytes().toFixed(0)} MB`,
  "90 MB at most",
  Math.max(listed, rolled) <= 90,
);

const [echo, off, on] = await race([
  () => bare.call("echo", { text: ROLL.expression }),
  () => forgetful.call("roll_dice", ROLL),
  () => recording.call("roll_dice", ROLL),
], { batchMs: 200 });
console.log(
  `Round trip of a roll: ${duration(off)} with history off, ${duration(on)} with it on; ` +
    `bare echo ${duration(echo)}`,
);

// Optimised code and each worker take memory of their own, once.
await using used = await Connection.open(RECORDING);
const FIRST_CALLS: [string, object][] = [
  ["roll_dice", ROLL],
  ["physics_projectile", { velocity: 20, angle: 45 }],
  ["convert_unit", { value: 60, from_unit: "mph", to_unit: "km/h" }],
  ["solve", { equation: "x^2 = 4" }],
  ["plot", { functions: ["x^2"] }],
];
for (const [tool, args] of FIRST_CALLS) {
  const began = performance.now();
  await used.call(tool, args);
  const time = duration(performance.now() - began);
  console.log(`First ${tool}: ${time}, then ${used.residentMegabytes().toFixed(0)} MB resident`);
}
