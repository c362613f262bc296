import { type HistoryQuery, openHistory, randomInterval, ReckonerError } from "../../mod.ts";
import { deepEqual, equal, ok, rejects } from "../support/assert.ts";
import { scratchFolder } from "../support/server.ts";

const CALL = { tool: "roll_dice", input: { expression: "1d6" }, result: { total: 4 } };

Deno.test("a record is created, read, found and deleted", async () => {
  using history = await openHistory(":memory:");
  const record = await history.create({ ...CALL, seed: 7 });
  const { id, timestamp } = record;
  deepEqual(record, { ...CALL, id, timestamp, session: "default", seed: 7, seed_source: "caller" });
  deepEqual(await history.read(` ${id.toUpperCase()} `), record);
  deepEqual(await history.query(), { records: [record] });
  deepEqual([await history.delete(id), await history.delete(id)], [1, 0]);
  equal(await history.read(id), undefined);
});

Deno.test("every query gives what filtering a list gives, page by page", async () => {
  using history = await openHistory(":memory:");
  const hour = (n: number) => new Date(Date.UTC(2026, 0, 1, n)).toISOString();
  const all = [];
  for (const n of randomInterval(0, 599, { kind: "integer", count: 150, seed: "fill" }).values) {
    const [session, tool] = [["a", "ab", "b"][n % 3], ["x", "y"][n % 2]];
    all.push(await history.create({ ...CALL, session, tool, timestamp: hour(n % 25) }));
  }
  all.sort((a, b) => a.id < b.id ? -1 : 1);
  ok(all.every(({ timestamp }, i) => i === 0 || all[i - 1].timestamp <= timestamp));

  for (const session of [undefined, "a", "none"]) {
    for (const tool of [undefined, "y"]) {
      for (const [since, until] of [[], [hour(5)], [undefined, hour(9)], [hour(7), hour(7)]]) {
        const expected = all.filter((record) =>
          record.session === (session ?? record.session) && record.tool === (tool ?? record.tool) &&
          record.timestamp >= (since ?? "") && record.timestamp <= (until ?? "9")
        );
        const query: HistoryQuery = { session, tool, since, until, limit: 7 };
        deepEqual(await Array.fromAsync(history.records(query)), expected);
        const found = [];
        do {
          const page = await history.query(query);
          ok(page.records.length > 0 || expected.length === 0);
          found.push(...page.records);
          query.cursor = page.cursor;
        } while (query.cursor);
        deepEqual(found, expected.toReversed());
      }
    }
  }
});

Deno.test("records made in one millisecond keep their order", async () => {
  using history = await openHistory(":memory:");
  const made = await Promise.all(Array.from({ length: 100 }, () => history.create(CALL)));
  deepEqual(await Array.fromAsync(history.records()), made);
});

Deno.test("times are read as people write them, and impossible ones are refused", async () => {
  using history = await openHistory(":memory:");
  await history.create({ ...CALL, timestamp: "2026-03-01T18:30:00Z" });
  const count = async (query: HistoryQuery) => (await history.query(query)).records.length;
  const spellings = ["2026-03-01", "2026-03-01 18:30", "2026-03-01t18:30:00.000z"];
  for (const time of [...spellings, "2026-03-01T20:00+0130", new Date("2026-03-01T18:30Z")]) {
    equal(await count({ since: time, until: time }), 1);
  }
  equal(await count({ since: "0001-01-01", until: "9999-12-31" }), 1);
  equal(await count({ until: "2026-03-01T18:29:59.999Z" }), 0);
  for (const since of ["yesterday", "03/01/2026", "2026-02-30", "2026-03-01T25:00"]) {
    await rejects(count({ since }), /since must be an ISO 8601/);
  }
  await rejects(count({ since: "2026-03-02", until: "2026-03-01" }), /swap them/);
  await rejects(count({ cursor: "page 2" }), /cursor is not valid/);
});

Deno.test("a record of megabytes is kept whole, and deleting it leaves nothing behind", async () => {
  using folder = scratchFolder();
  const path = `${folder.path}/history.sqlite`;
  using history = await openHistory(path);
  const record = await history.create({ ...CALL, result: { text: "é🐉".repeat(400_000) } });
  deepEqual(await history.read(record.id), record);
  equal(await history.delete({ session: "default" }), 1);
  using kv = await Deno.openKv(path);
  const keys = (await Array.fromAsync(kv.list({ prefix: [] }))).map(({ key }) => key[1]);
  deepEqual(keys, ["created", "version"]);
});

Deno.test("a filter that is missing, misspelt or undefined deletes nothing", async () => {
  using history = await openHistory(":memory:");
  await history.create(CALL);
  for (const which of [undefined, { sesion: "a" }, { session: undefined }]) {
    await rejects(history.delete(which as never), ReckonerError);
  }
  equal(await history.delete({ session: "" }), 0);
  equal(await history.delete({}), 1);
});

Deno.test("a store from a later release is refused", async () => {
  using folder = scratchFolder();
  const path = `${folder.path}/history.sqlite`;
  using kv = await Deno.openKv(path);
  await kv.set(["reckoner", "version"], new Deno.KvU64(99n));
  await rejects(openHistory(path), /format 99.*upgrade Reckoner/);
  equal(Number((await kv.get(["reckoner", "version"])).value), 99);
});

Deno.test("no value depends on the version of V8 that wrote it", async () => {
  using folder = scratchFolder();
  const path = `${folder.path}/history.sqlite`;
  using history = await openHistory(path);
  await history.create(CALL);
  await history.create({ ...CALL, result: { text: "x".repeat(100_000) } });
  using kv = await Deno.openKv(path);
  const entries = await Array.fromAsync(kv.list<object>({ prefix: [] }));
  deepEqual(
    new Set(entries.map(({ value }) => value.constructor)),
    new Set([Uint8Array, Deno.KvU64]),
  );
});
