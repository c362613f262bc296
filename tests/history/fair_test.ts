import { Buffer } from "node:buffer";
import { DatabaseSync } from "node:sqlite";
import { randomInterval, roll, verifyTranscript } from "../../mod.ts";
import { deepEqual, equal, match, notEqual, ok } from "../support/assert.ts";
import { parseJsonLines, reckoner, toolCall } from "../support/process.ts";
import { DENO, type Json, startServer, type TestServer } from "../support/server.ts";
import {
  fieldsOf,
  historyTest,
  hmac,
  REFUSED_AFTER_DRAWING,
  sha256,
  storedRecords,
  storedTranscript,
} from "./support.ts";

const play = (server: TestServer, action: string, args = {}) =>
  server.call("fair_play", { action, ...args });

historyTest(
  "a run follows the bytes, and every draw is one numbered entry",
  async (start, path) => {
    await using server = await start("--seed", "a world gives way to an open session");
    deepEqual(await play(server, "status"), { open: false, entries: 0 });
    const { commitment } = await play(server, "open");
    const replies = [await play(server, "join", { player_seed: 'é 🐉\n"' })];
    const drawing = server.tools.filter(({ name, inputSchema }: Json) =>
      inputSchema.properties.seed && name !== "deck"
    );
    for (const { name, description } of drawing) {
      const reply = await server.call(
        name,
        JSON.parse(/Example: (\{.*\})/s.exec(description!)![1]),
      );
      deepEqual([reply.seed_source, reply.fair.seq], ["fair", replies.push(reply)]);
      ok(reply.text.startsWith(`#${replies.length} `), reply.text);
    }
    ok(drawing.length >= 9);
    const { link } = replies.at(-1).fair;
    const entries = replies.length;
    deepEqual(await play(server, "status"), { open: true, commitment, entries, link });
    const { secret, ...closed } = await play(server, "close");
    deepEqual(closed, { commitment, entries, link });
    equal(sha256(Buffer.from(secret, "hex")), commitment);

    const run = await storedTranscript(path);
    deepEqual(Object.keys(run), ["session", "commitment", "secret", "entries"]);
    let before = commitment;
    for (const [i, { text, link }] of run.entries.entries()) {
      const fields = JSON.parse(text);
      equal(Object.keys(fields).join(), i === 0 ? "seq,player_seed" : "seq,tool,input,seed,result");
      if (i > 0) deepEqual([fields.seed, replies[i].seed], Array(2).fill(hmac(secret, before)));
      before = sha256(`${before}\n${text}`);
      deepEqual([link, replies[i].fair.link], [before, before]);
    }
    deepEqual(await play(server, "verify"), { valid: true, entries });
    equal((await server.call("replay", { session: "default" })).matches, true);
    const { id, ...reply } = replies.at(-1);
    deepEqual((await server.call("replay", { id })).result, reply);
    equal((await server.call("random_number")).seed_source, "world");
  },
);

historyTest("only a call that draws is an entry, answered or refused", async (start, path) => {
  await using server = await start();
  await play(server, "open");
  match(await server.refusal("roll_dice", { expression: "1d20", seed: 1 }), /leave seed out/);
  await server.refusal("roll_dice", { expression: "1d" });
  await server.refusal("random_choice", { items: ["a"], count: 2 });
  await server.call("probability_calculate", { expression: "1d20" });
  equal((await server.call("random_number", { session: "other" })).seed_source, "fresh");
  equal((await play(server, "status")).entries, 0);

  const args = { expression: REFUSED_AFTER_DRAWING };
  const reply: Json = await server.client.callTool({ name: "roll_dice", arguments: args });
  const { error, fair } = JSON.parse(reply.content[0].text);
  deepEqual([reply.isError, fair.seq], [true, 1]);
  const { seed, total, fair: next } = await server.call("roll_dice", { expression: "1d1000" });
  deepEqual([next.seq, total], [2, roll("1d1000", { seed }).total]);
  await play(server, "close");
  equal(`#1 ${fieldsOf(await storedTranscript(path))[0].refusal}`, error);
  deepEqual(await play(server, "verify"), { valid: true, entries: 2 });
});

historyTest("actions out of order are refused, and a session opens again", async (start, path) => {
  await using server = await start();
  const refusal = (action: string, args = {}) => server.refusal("fair_play", { action, ...args });
  match(await refusal("close"), /is not open/);
  match(await refusal("join", { player_seed: "x" }), /is not open/);
  match(await refusal("open", { player_seed: "x" }), /goes with the action join/);
  const first = await play(server, "open");
  match(await refusal("open"), /already open/);
  match(await refusal("join"), /needs player_seed/);
  match(await refusal("join", { player_seed: "x".repeat(1001) }), /at most 1000/);
  match(await refusal("verify"), /no closed run/);
  await play(server, "join", { player_seed: "x".repeat(1000) });
  await play(server, "close");
  notEqual((await play(server, "open")).commitment, first.commitment);
  deepEqual(await play(server, "verify"), { valid: true, entries: 1 });
  equal((await server.call("random_number")).fair.seq, 1);

  const earlier = await reckoner([
    "transcript",
    "--history",
    path,
    "--commitment",
    first.commitment,
  ]);
  equal((await reckoner(["verify"], { input: earlier.stdout })).stdout, "Valid: 1 entry\n");
});

historyTest("calls sent together take effect in the order sent", async (_start, path) => {
  const calls = [
    ["random_number", {}],
    ["fair_play", { action: "open" }],
    ["random_number", {}],
    ["random_number", {}],
    ["fair_play", { action: "close" }],
    ["random_number", {}],
    ["fair_play", { action: "verify" }],
  ] as const;
  const input = calls.map(([name, args], id) => toolCall(id, name, args)).join("");
  const replies = parseJsonLines((await reckoner(["--history", path], { input })).stdout)
    .sort((a, b) => a.id - b.id).map(({ result }) => result.structuredContent);
  deepEqual([0, 2, 3, 5].map((id) => replies[id].fair?.seq), [undefined, 1, 2, undefined]);
  deepEqual(replies[6], { valid: true, entries: 2 });
});

historyTest("nothing gives out the secret of an open session", async (start, path) => {
  await using server = await start();
  const said: unknown[] = [await play(server, "open"), await server.call("random_number")];
  said.push(await play(server, "status"), await server.call("history"));
  said.push(await server.call("replay", { session: "default" }));
  for (const action of ["open", "verify"]) said.push(await server.refusal("fair_play", { action }));
  for (const words of [["transcript"], ["history", "export"], ["history", "delete", "--all"]]) {
    said.push(await reckoner([...words, "--history", path]));
  }
  const { secret } = await play(server, "close");
  ok(!JSON.stringify(said).includes(secret.slice(0, 12)));
});

historyTest(
  "with --fair a session opens at its first draw, and no seed is taken",
  async (start) => {
    await using server = await start("--fair");
    match(await server.refusal("random_number", { seed: 1 }), /leave seed out/);
    equal((await play(server, "status")).open, false);
    const { fair, notes } = await server.call("random_number");
    const { commitment } = await play(server, "close");
    deepEqual([fair.seq, notes[0].endsWith(commitment)], [1, true]);
    equal((await server.call("random_number")).fair.seq, 1);
    notEqual((await play(server, "status")).commitment, commitment);
    for (const flags of [["--no-history"], ["--history", "h", "--seed", "w"]]) {
      const { code, stderr } = await reckoner(["--fair", ...flags]);
      deepEqual([code, /leave out --(no-history|seed)/.test(stderr)], [2, true]);
    }
  },
);

historyTest("there is no result and no card without a stored entry", async (start, path) => {
  await using server = await start();
  await server.call("deck", { action: "create", cards: "standard", session: "free" });
  await play(server, "open");
  using database = new DatabaseSync(path);
  database.exec(
    "create trigger full before insert on kv begin select raise(abort, 'disk full'); end",
  );
  for (const expression of ["1d20", REFUSED_AFTER_DRAWING]) {
    match(
      await server.refusal("roll_dice", { expression }),
      /^A fair session gives no .*disk full$/,
    );
  }
  match(await server.refusal("deck", { action: "draw", session: "free" }), /disk full/);
  database.exec("drop trigger full");
  equal((await server.call("random_number")).fair.seq, 1);
  equal((await server.call("deck", { action: "status", session: "free" })).remaining, 52);
});

historyTest("entries too large for one value are kept whole", async (start) => {
  await using server = await start();
  await play(server, "open");
  const { text } = await server.call("random_number", { count: 10_000 });
  match(text, /^#1 (0\.\d+, )+…$/);
  await play(server, "close");
  deepEqual(await play(server, "verify"), { valid: true, entries: 1 });
});

historyTest(
  "two servers and kill -9 leave no gap, fork, or card dealt twice",
  async (start, path) => {
    const cards = Array.from({ length: 600 }, (_, n) => `card ${n}`);
    {
      await using server = await start();
      await play(server, "open");
      await server.call("deck", { action: "create", cards });
    }
    const answered: Json[] = [];
    async function playUntilKilled(afterMs: number) {
      await using server = await start();
      const lanes = [["roll_dice", { expression: "4d6" }], ["deck", { action: "draw" }]] as const;
      const calls = Promise.allSettled(lanes.map(async ([tool, args]) => {
        for (let n = 0; n < 70; n++) answered.push(await server.call(tool, args));
      }));
      await new Promise((resume) => setTimeout(resume, afterMs));
      Deno.kill(server.pid, "SIGKILL");
      for (const lane of await calls) {
        if (lane.status === "rejected") {
          match(
            String(lane.reason),
            /Connection closed|Not connected|EPIPE|Broken pipe/i,
          );
        }
      }
    }
    const moments = randomInterval(40, 250, { kind: "integer", count: 8, seed: "kill" }).values;
    await Promise.all([moments.slice(0, 4), moments.slice(4)].map(async (own) => {
      for (const moment of own) await playUntilKilled(moment);
    }));
    ok(answered.length > 0);

    await using server = await start();
    const { left, out } = await server.call("deck", { action: "status" });
    const { link } = await play(server, "close");
    const run = await storedTranscript(path);
    deepEqual(await verifyTranscript(run, { link }), { valid: true, entries: run.entries.length });
    for (const { fair } of answered) equal(run.entries[fair.seq - 1].link, fair.link);
    deepEqual([...left, ...out].sort(), cards.toSorted());
    deepEqual(fieldsOf(run).flatMap(({ result }) => result.cards ?? []), out);
    deepEqual(
      (await storedRecords(path)).map(({ result }: Json) => result.fair.link).sort(),
      run.entries.map(({ link }) => link).sort(),
    );
  },
);

historyTest("history delete breaks neither an open session nor a deck", async (start, path) => {
  await using server = await start();
  const remove = (...words: string[]) =>
    reckoner(["history", "delete", ...words, "--history", path]);
  const before = await server.call("random_number");
  await play(server, "open");
  await server.call("deck", { action: "create", cards: "tarot", name: "Fate" });
  const { id } = await server.call("random_number", { count: 5000 });
  for (const words of [["--all"], [before.id, id], ["--tool", "random_number"]]) {
    const { code, stderr } = await remove(...words);
    deepEqual([code, /Nothing was deleted.*reckoner fair-play close/.test(stderr)], [1, true]);
  }
  await play(server, "close");
  match((await remove("--all")).stderr, /reckoner deck delete --name "fate" --session "default"/);
  equal((await storedRecords(path)).length, 3);

  equal((await remove(id)).code, 0);
  equal((await play(server, "verify")).valid, true);
  await server.call("deck", { action: "delete", name: "fate" });
  equal((await remove("--all")).stdout, "Deleted 3 records\n");
  using kv = await Deno.openKv(path);
  const keys = (await Array.fromAsync(kv.list({ prefix: [] }))).map(({ key }) => key[1]);
  deepEqual(keys, ["created", "version"]);
});

Deno.test("without a history both tools refuse, and name the flag", async () => {
  const command = [DENO, "run", "--no-prompt", "main.ts"];
  for (
    const [flags, cause] of [[["--no-history"], /--no-history/], [[], /--unstable-kv/]] as const
  ) {
    await using server = await startServer([...flags], { command });
    match(await server.refusal("fair_play", { action: "open" }), cause);
    match(await server.refusal("deck", { action: "create", cards: "tarot" }), cause);
  }
  await using server = await startServer(["--fair"], { command });
  match(await server.refusal("random_number"), /--unstable-kv/);
});
