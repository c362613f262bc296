import { attackRoll, odds } from "../../mod.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { DENO, type Json, scratchFolder, startServer, unmarked } from "../support/server.ts";
import { HEAVY_ODDS, SLOW_ALGEBRA } from "./slow.ts";

Deno.test("quick calls pass slow ones, which can be cancelled", async () => {
  await using server = await startServer(["--no-history", "--timeout", "600"]);
  const controller = new AbortController();
  let finished = 0;
  const slow = [...Array(4).fill(SLOW_ALGEBRA), ...Array(20).fill(HEAVY_ODDS)].map((call) =>
    server.client.callTool(call, undefined, { signal: controller.signal }).then(() => finished++)
  );
  await server.call("roll_dice", { expression: "1d6" });
  equal(finished, 0);
  equal((await server.call("probability_calculate", { expression: "2d6" })).mean, 7);
  equal((await server.call("evaluate", { expression: "1+1" })).result, "2");
  ok(finished < 10);
  controller.abort();
  await Promise.allSettled(slow);
  // Only a free slot has time for this, so the cancelled calls must have left theirs.
  const { mean } = await server.call(HEAVY_ODDS.name, HEAVY_ODDS.arguments);
  equal(mean.toFixed(3), "4390.505");
});

Deno.test("a worker gives the same results and refusals, to a call and to its replay", async () => {
  using folder = scratchFolder();
  await using server = await startServer(["--history", `${folder.path}/history.sqlite`]);
  const expression = "100d20kh50";
  const { id: _, ...result } = await server.call("probability_calculate", { expression });
  deepEqual(result, odds(expression));
  match(await server.refusal("probability_calculate", { expression: "9999d9999kh5000" }), /large/);

  await server.call("fair_play", { action: "open" });
  const attack = { attack_bonus: 20, armor_class: 1, damage: expression, resistances: ["fire"] };
  const hit = await server.call("attack_roll", { ...attack, damage_type: "fire" });
  const options = { ...attack, damageType: "fire", seed: hit.seed };
  deepEqual([hit.fair.seq, hit.damage], [1, attackRoll(20, 1, options).damage]);
  await server.call("fair_play", { action: "close" });
  equal((await server.call("fair_play", { action: "verify" })).valid, true);
  equal((await server.call("replay", { session: "default" })).matches, true);
});

Deno.test("a server that may not read its workers still gives heavy odds", async () => {
  await using server = await startServer([], { command: [DENO, "run", "--no-prompt", "main.ts"] });
  equal((await server.call("probability_calculate", { expression: "100d20kh50" })).max, 1000);
});

Deno.test("a long call reports progress only when asked", async () => {
  await using server = await startServer(["--no-history", "--timeout", "1"]);
  const errors: Error[] = [];
  server.client.onerror = (error) => errors.push(error);
  const heard: Json[] = [];
  await Promise.all([
    server.client.callTool(SLOW_ALGEBRA, undefined, { onprogress: (note) => heard.push(note) }),
    rejects(server.call(SLOW_ALGEBRA.name, SLOW_ALGEBRA.arguments), /timeout/),
  ]);
  deepEqual(heard[0], { progress: 0.5, message: "Still working after 0.5 s" });
  deepEqual(errors.filter(({ message }) => !/"progressToken":\d/.test(message)), []);
});

Deno.test("a reply too long for hosts says so first, and a huge one is not built", async () => {
  await using server = await startServer();
  const choose = async (length: number) =>
    unmarked(await server.call("random_choice", { items: ["x".repeat(length)], seed: 1 }));
  const frame = JSON.stringify(await choose(1)).length - 1;
  equal((await choose(50_000 - frame)).notes, undefined);
  const long = await choose(50_001 - frame);
  equal(Object.keys(long)[0], "notes");
  match(long.notes[0], /25,000 tokens/);
  const huge = { items: ["x".repeat(100_000)], count: 10_000, replace: true };
  match(await server.refusal("random_choice", huge), /characters|bytes/);
});
