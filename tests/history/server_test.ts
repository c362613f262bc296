import { DatabaseSync } from "node:sqlite";
import { formatCall, openHistory } from "../../mod.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { parseJsonLines, reckoner, toolCall } from "../support/process.ts";
import { DENO, type Json, ROOT, startServer, type TestServer } from "../support/server.ts";
import { historyTest, REFUSED_AFTER_DRAWING, storedRecords } from "./support.ts";

function draws(server: TestServer, count: number, args = {}): Promise<Json[]> {
  return Promise.all(Array.from({ length: count }, () => server.call("random_number", args)));
}

historyTest("successful calls are listed, and replay after a restart", async (start) => {
  await using first = await start();
  const { id, ...result } = await first.call("random_number", { count: "2", session: " camp " });
  const seeded = await first.call("random_normal", { seed: 5 });
  await first.refusal("random_number", { count: 0 });
  await first.close();

  await using server = await start();
  deepEqual(await server.call("replay", { id }), {
    matches: true,
    count: 1,
    tool: "random_number",
    input: { count: 2 },
    result,
  });
  deepEqual(await server.call("replay", { session: "camp" }), {
    matches: true,
    count: 1,
    mismatches: [],
  });
  const { records: [newest, { timestamp, ...oldest }, ...rest] } = await server.call("history");
  deepEqual([newest.id, newest.seed, newest.seed_source, rest], [seeded.id, 5, "caller", []]);
  deepEqual(oldest, {
    id,
    session: "camp",
    tool: "random_number",
    input: { count: 2 },
    result,
    seed: result.seed,
    seed_source: "fresh",
  });
  ok(timestamp <= newest.timestamp);

  const page = await server.call("history", { limit: 1 });
  deepEqual(
    (await server.call("history", { cursor: page.cursor })).records.map((r: Json) => r.id),
    [id],
  );
  deepEqual((await server.call("history", { tool: "Random_Normal", session: " " })).records, [
    newest,
  ]);
  match(await server.refusal("history", { tool: "random_norml" }), /did you mean random_normal/);
  match(await server.refusal("replay"), /Give the id of a record, or a session/);
  match(await server.refusal("replay", { id: "nothing" }), /No record has the id "nothing"/);
  match(await server.refusal("replay", { session: "cmap" }), /has no records/);
  match(await server.refusal("replay", { id, session: "default" }), /is in the session "camp"/);
});

historyTest("a record that was tampered with does not match", async (start, path) => {
  using history = await openHistory(path);
  const forged = await history.create({
    tool: "random_number",
    input: {},
    seed: 1,
    result: { value: 0.5 },
  });
  const broken = await history.create({ tool: "random_number", input: { count: 0 }, result: {} });
  await using server = await start();
  await server.call("random_number");
  const { matches, recorded, result } = await server.call("replay", { id: forged.id });
  deepEqual([matches, recorded, result.seed], [false, { value: 0.5 }, 1]);
  const session = await server.call("replay", { session: "default" });
  deepEqual([session.matches, session.count, session.mismatches], [false, 3, [
    forged.id,
    broken.id,
  ]]);
  match(session.notes[0], /gives another result/);
  match(session.notes[1], /could not be run again: The count/);
  await rejects(formatCall(forged, "latex"), /another result than the one stored/);
});

historyTest("a replay writes out a tool that has no format of its own", async (start) => {
  await using server = await start();
  await server.call("convert_unit", { value: 60, from_unit: "mph", to_unit: "km/h" });
  await server.call("convert_unit", { value: 1, from_unit: "km", to_unit: "mi" });
  await server.call("random_choice", { items: ["a & b", "c"], weights: [1, 0], replace: true });
  const { formatted } = await server.call("replay", { session: "default", format: "plaintext" });
  deepEqual(formatted.split("\n"), [
    "60 mph = 96.56064 km/h",
    "1 km ~ 0.621371192237334 mi",
    "Random choice (items [a & b, c], weights [1, 0], replace): a & b",
  ]);
});

historyTest("large results are abridged in a page and whole in replay", async (start) => {
  await using server = await start();
  const large = await draws(server, 19, { count: 10_000 });
  const small = await server.call("random_number");
  const page = await server.call("history");
  ok(JSON.stringify(page).length < 10_000);
  deepEqual(page.records.map((record: Json) => record.abridged), [
    undefined,
    ...Array(19).fill(true),
  ]);
  equal(page.records[0].result.value, small.value);
  const replay = await server.call("replay", { id: large[0].id });
  deepEqual([replay.matches, replay.result.values], [true, large[0].values]);
});

historyTest("a listing holds the calls sent before it, answered or not", async (_start, path) => {
  const input = toolCall(1, "random_number") + toolCall(2, "random_normal") +
    toolCall(3, "history");
  const replies = parseJsonLines((await reckoner(["--history", path], { input })).stdout);
  deepEqual(
    replies.find(({ id }) => id === 3).result.structuredContent.records.map((r: Json) => r.tool),
    ["random_normal", "random_number"],
  );
});

historyTest("two servers on one file lose no call and share no world seed", async (start, path) => {
  const servers = await Promise.all([start("--seed", "w"), start("--seed", "w")]);
  const results = (await Promise.all(servers.map((server) => draws(server, 150)))).flat();
  await Promise.all(servers.map((server) => server.close()));
  equal(new Set(results.map(({ seed }) => seed)).size, 300);
  deepEqual((await storedRecords(path)).map(({ id }) => id), results.map(({ id }) => id).sort());
});

historyTest("kill -9 in mid-stream loses no answered call", async (start, path) => {
  const answered: Json[] = [];
  await using server = await start();
  await Promise.allSettled(Array.from({ length: 8 }, async (_, lane) => {
    while (true) {
      const result = await server.call("random_number", { count: lane === 0 ? 5000 : 1 });
      if (answered.push(result) === 60) Deno.kill(server.pid, "SIGKILL");
    }
  }));
  ok(answered.length >= 60);
  const stored = new Map((await storedRecords(path)).map(({ id, result }) => [id, result]));
  for (const { id, ...result } of answered) deepEqual(stored.get(id), result);
});

historyTest("world seeds follow from world, session and place, across restarts", async (start) => {
  const seeds = async (server: TestServer, count: number, session?: string) =>
    (await draws(server, count, { session })).map(({ seed }) => seed);
  await using unbroken = await startServer(["--no-history", "--seed", "faerun"]);
  const expected = await seeds(unbroken, 4);
  equal(expected[0], "9c72372c969ac122dc754384cbc7d698");
  equal(new Set([...expected, ...await seeds(unbroken, 4, "other")]).size, 8);

  await using before = await start("--seed", "faerun");
  const got = await seeds(before, 2);
  // None of these takes a place in the sequence.
  await before.refusal("random_number", { count: 0 });
  await before.call("random_number", { seed: "mine" });
  await before.call("random_number", { session: "other" });
  await before.close();
  await using after = await start("--seed", "faerun");
  deepEqual([...got, ...await seeds(after, 2)], expected);
  equal((await after.call("history")).records[0].seed_source, "world");
});

historyTest("a refusal that drew uses up its world seed, also after a restart", async (start) => {
  await using unbroken = await startServer(["--no-history", "--seed", "w"]);
  const [, second, , fourth] = (await draws(unbroken, 4)).map(({ seed }) => seed);
  await using forgetful = await startServer(["--no-history", "--seed", "w"]);
  await forgetful.refusal("roll_dice", { expression: REFUSED_AFTER_DRAWING });
  equal((await forgetful.call("random_number")).seed, second);

  await using before = await start("--seed", "w");
  await before.refusal("roll_dice", { expression: REFUSED_AFTER_DRAWING });
  await before.refusal("roll_dice", { expression: "1d" });
  equal((await before.call("random_number")).seed, second);
  await before.refusal("roll_dice", { expression: REFUSED_AFTER_DRAWING });
  await before.close();
  await using after = await start("--seed", "w");
  equal((await after.call("random_number")).seed, fourth);
});

historyTest("a seed that the caller chose is marked wherever it shows", async (start, path) => {
  await using server = await start();
  const chosen = / \(seed chosen by the caller\)$/;
  const fresh = await server.call("roll_dice", { expression: "1d20" });
  deepEqual([fresh.seed_source, chosen.test(fresh.text)], ["fresh", false]);
  for (
    const [tool, args] of [["roll_dice", { expression: "30d20" }], ["random_number", {}]] as const
  ) {
    const { id, ...result } = await server.call(tool, { ...args, seed: 1 });
    equal(result.seed_source, "caller");
    if (tool === "roll_dice") match(result.text, chosen);
    deepEqual((await server.call("replay", { id })).result, result);
    match((await reckoner(["replay", id, "--history", path])).stdout.trim(), chosen);
  }
  equal((await server.call("replay", { session: "default" })).chosen_seeds, 2);
  const lines = (await reckoner(["history", "--history", path])).stdout.trim().split("\n");
  deepEqual(lines.map((line) => chosen.test(line)), [true, true, false]);
});

historyTest("a session's name is measured as it is filed", async (start) => {
  await using server = await start();
  for (const session of ["e\u0301".repeat(200), "🐉".repeat(200), "\u0958".repeat(100)]) {
    ok((await server.call("random_number", { session })).id);
    equal((await server.call("history", { session })).records.length, 1);
  }
  // Normalising makes two characters of each of these.
  for (const session of ["\u0958".repeat(101), "x".repeat(201)]) {
    match(await server.refusal("random_number", { session }), /at most 200 characters/);
  }
});

historyTest("a damaged record is put down to the history", async (start, path) => {
  await using server = await start();
  const { id } = await server.call("random_number");
  using kv = await Deno.openKv(path);
  await kv.set(["reckoner", "record", id], new TextEncoder().encode("{half a rec"));
  for (const [tool, args] of [["history", {}], ["replay", { id }]] as const) {
    match(await server.refusal(tool, args), /^The history is damaged: record \w+ .* backup/);
  }
});

historyTest("when a write fails, the result still comes, with a note", async (start, path) => {
  await using server = await start();
  ok((await server.call("random_number")).id);
  using database = new DatabaseSync(path);
  database.exec(
    "create trigger full before insert on kv begin select raise(abort, 'disk full'); end",
  );
  const { id, value, notes } = await server.call("random_number");
  deepEqual([id, typeof value], [undefined, "number"]);
  match(notes[0], /^This call was not recorded.*disk full/);
  database.exec("drop trigger full");
  ok((await server.call("random_number")).id);
});

historyTest("a file that is not a history is left as it is", async (start, path) => {
  const letter = "Dear diary, this is not a database. ".repeat(100);
  Deno.writeTextFileSync(path, letter);
  await using server = await start();
  match((await server.call("random_number")).notes[0], /not recorded. Cannot open the history/);
  match(await server.refusal("history"), /Cannot open the history/);
  equal(Deno.readTextFileSync(path), letter);
});

historyTest("a version 1 store opens whole, replays and carries on", async (start, path) => {
  // Both files were written by version 0.1.0, and must never be regenerated.
  const fixture = `${ROOT}tests/history/fixtures/version1`;
  Deno.copyFileSync(`${fixture}.sqlite`, path);
  const expected = parseJsonLines(Deno.readTextFileSync(`${fixture}.jsonl`));
  deepEqual(await storedRecords(path), expected);
  await using server = await start("--seed", "fixture");
  for (const { id, session, tool } of expected) {
    equal((await server.call("replay", { id })).matches, true);
    for (const filter of [{ session }, { tool }, { session, tool }]) {
      ok((await server.call("history", filter)).records.some((record: Json) => record.id === id));
    }
  }
  const { seed } = await server.call("random_number");
  ok(expected.every((record) => record.seed !== seed));
  await server.call("fair_play", { action: "open", session: "camp" });
  equal((await server.call("random_number", { session: "camp" })).fair.seq, 1);
  using kv = await Deno.openKv(path);
  equal(Number((await kv.get(["reckoner", "version"])).value), 2);
  deepEqual((await storedRecords(path)).slice(0, expected.length), expected);
});

historyTest(
  "a version 2 store opens whole, with its runs, decks and users",
  async (start, path) => {
    // These files were written in format 2, and must never be regenerated.
    const fixture = `${ROOT}tests/history/fixtures/version2`;
    Deno.copyFileSync(`${fixture}.sqlite`, path);
    const expected = parseJsonLines(Deno.readTextFileSync(`${fixture}.jsonl`));
    deepEqual(await storedRecords(path), expected);
    const printed = await reckoner(["transcript", "--session", "closed", "--history", path]);
    equal(printed.stdout, Deno.readTextFileSync(`${fixture}.transcript`));
    equal((await reckoner(["verify"], { input: printed.stdout })).stdout, "Valid: 7 entries\n");
    const others = await reckoner(["history", "export", "--user", "ann", "--history", path]);
    deepEqual(parseJsonLines(others.stdout).map(({ tool }) => tool), ["random_number"]);

    await using server = await start();
    for (const { id } of expected) equal((await server.call("replay", { id })).matches, true);
    const session = "open";
    const { fair, remaining } = await server.call("deck", { action: "draw", session });
    deepEqual([fair.seq, remaining], [3, 75]);
    await server.call("fair_play", { action: "close", session });
    deepEqual(await server.call("fair_play", { action: "verify", session }), {
      valid: true,
      entries: 3,
    });
  },
);

Deno.test("without a store the tools still work, and history says which flag is at fault", async () => {
  const deno = [DENO, "run", "--no-prompt"];
  const causes: [string[], string[], RegExp][] = [
    [[], [], /add --unstable-kv/],
    [["--unstable-kv"], ["--no-history"], /without --no-history/],
    [["--unstable-kv"], ["--history", "h.db"], /add --allow-read=h.db --allow-write=h.db/],
  ];
  for (const [denoFlags, flags, cause] of causes) {
    await using server = await startServer(flags, { command: [...deno, ...denoFlags, "main.ts"] });
    const { id, value } = await server.call("random_number");
    deepEqual([id, typeof value], [undefined, "number"]);
    match(await server.refusal("history"), cause);
  }
});
