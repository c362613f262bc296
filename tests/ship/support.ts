import { equal, ok } from "../support/assert.ts";
import { succeed } from "../support/process.ts";
import { DENO, scratchFolder, startServer } from "../support/server.ts";

/**
 * A folder outside the project, and an environment that gives Deno a new cache there, so that no
 * test touches the default history of whoever runs it. Only the npm downloads are shared.
 */
export async function newHome(more: Record<string, string> = {}) {
  const { npmCache } = JSON.parse((await succeed([DENO, "info", "--json"])).stdout);
  const folder = scratchFolder(null);
  /** Makes a folder in it. */
  function make(name: string) {
    Deno.mkdirSync(`${folder.path}/${name}`);
    return `${folder.path}/${name}`;
  }
  const cache = make("cache");
  Deno.symlinkSync(npmCache, `${cache}/npm`, { type: "dir" });
  const env = { DENO_DIR: cache, DENO_INSTALL_ROOT: make("installed"), ...more };
  return { ...folder, make, env };
}

/** Calls dice, algebra, plots, units and history on the server that a command starts. */
export async function exercise(command: string[], cwd: string, env: Record<string, string>) {
  await using server = await startServer([], { command, cwd, env });
  const { id, total } = await server.call("roll_dice", { expression: "4d6kh3" });
  ok(total >= 3 && total <= 18);
  equal((await server.call("solve", { equation: "x^2 = 4" })).result, "[-2, 2]");
  const { content } = await server.client.callTool({
    name: "plot",
    arguments: { functions: ["x"] },
  });
  equal(
    (content as { mimeType?: string }[])[1]?.mimeType,
    "image/png",
    JSON.stringify(content).slice(0, 300),
  );
  const boiling = { value: 100, from_unit: "celsius", to_unit: "fahrenheit" };
  equal((await server.call("convert_unit", boiling)).result, "212");
  equal((await server.call("history", { tool: "roll_dice" })).records[0].id, id);
  equal((await server.call("replay", { session: "default" })).matches, true);
  return id as string;
}

/** The command in the host entry that `config` prints. */
export async function configuredCommand(
  command: string[],
  cwd: string,
  env: Record<string, string>,
): Promise<string[]> {
  const { stdout } = await succeed([...command, "config"], { cwd, env });
  const entry = JSON.parse(stdout).mcpServers.reckoner;
  equal(entry.command, Deno.execPath());
  return [DENO, ...entry.args];
}
