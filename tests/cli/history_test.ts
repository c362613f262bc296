import { openHistory } from "../../mod.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { parseJsonLines, reckoner } from "../support/process.ts";
import { scratchFolder } from "../support/server.ts";

Deno.test("the history from the command line", async (t) => {
  using folder = scratchFolder();
  const path = `${folder.path}/history.sqlite`;
  const run = (...words: string[]) => reckoner([...words, "--history", path]);
  const exported = async (...filters: string[]) =>
    parseJsonLines((await run("history", "export", ...filters)).stdout);
  const { id, ...result } = JSON.parse((await run("random", "5000", "--json")).stdout);
  await run("normal", "--session", "camp");
  await run("choose", "left", "right", "--session", "camp");

  await t.step("is listed newest first, a line a record", async () => {
    const { stdout } = await run("history", "list", "--limit", "2");
    match(stdout, /^.*"camp" {2}random_choice .*\n.* random_normal .*\nMore with --cursor \w+\n$/);
  });

  await t.step("is exported whole and oldest first", async () => {
    const records = await exported();
    deepEqual([records.length, records[0].id, records[0].result], [3, id, result]);
    deepEqual(await exported("--session", "camp", "--tool", "choose"), [records[2]]);
  });

  await t.step("replays, and exits with 1 when a record differs", async () => {
    equal((await run("replay", id)).code, 0);
    using history = await openHistory(path);
    const call = { tool: "random_number", input: {}, seed: 1 };
    const forged = await history.create({ ...call, result: { value: 0.5 } });
    const { code, stdout } = await run("replay", forged.id);
    deepEqual([code, stdout.split("\n")[0]], [1, "Differs"]);
  });

  await t.step("loses nothing to an unclear deletion", async () => {
    for (const words of [[id, "unknown"], [id, "--all"], ["--session", ""], ["--sesion=camp"]]) {
      match((await run("history", "delete", ...words)).stderr, /^reckoner: /);
    }
    equal((await exported()).length, 4);
  });

  await t.step("is deleted by id, by filter or whole", async () => {
    equal((await run("history", "delete", id)).stdout, "Deleted 1 record\n");
    equal((await run("history", "delete", "--session", "camp")).stdout, "Deleted 2 records\n");
    equal((await run("history", "delete", "--all")).stdout, "Deleted 1 record\n");
    deepEqual(await exported(), []);
  });
});
