import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { equal, match } from "../support/assert.ts";
import { succeed } from "../support/process.ts";
import { DENO, ROOT } from "../support/server.ts";
import { configuredCommand, exercise, newHome } from "./support.ts";

// The clone is of the last commit, and a source archive has none.
Deno.test("a fresh clone", { ignore: !existsSync(`${ROOT}.git`) }, async (t) => {
  using home = await newHome();
  const { env } = home;
  const clone = home.make("my reckoner");
  await succeed(["git", "clone", "--quiet", pathToFileURL(ROOT).href, clone]);
  const start = [DENO, "task", "--quiet", "start"];
  const replay = async (command: string[], id: string, cwd: string) =>
    match((await succeed([...command, "replay", id], { cwd, env })).stdout, /^Matches/);

  await t.step("serves with deno task start", async () => {
    await replay(start, await exercise(start, clone, env), clone);
  });

  await t.step("prints a host entry that works from any folder, on the same history", async () => {
    const elsewhere = home.make("node-project");
    Deno.writeTextFileSync(`${elsewhere}/package.json`, "{}");
    const command = await configuredCommand(start, clone, env);
    await replay(start, await exercise(command, elsewhere, env), clone);
  });

  await t.step("installs a command that shares that history too", async () => {
    await succeed([DENO, "task", "install"], { cwd: clone, env });
    const installed = [`${env.DENO_INSTALL_ROOT}/bin/reckoner`];
    await replay(start, await exercise(installed, home.path, env), clone);
    const configured = await configuredCommand(installed, home.path, env);
    await replay(installed, await exercise(configured, home.path, env), home.path);
  });

  await t.step("is left as git checked it out", async () => {
    equal((await succeed(["git", "status", "--porcelain"], { cwd: clone })).stdout, "");
  });
});
