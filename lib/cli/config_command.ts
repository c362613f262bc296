import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ReckonerError } from "../errors.ts";
import { unknownName } from "../tools/catalog.ts";
import { PACKAGE_NAME, VERSION } from "../version.ts";
import { serverSettingsFrom, toolsFrom } from "./flags.ts";
import { HEAP_FLAG } from "./heap_flag.ts";
import { print, remark } from "./terminal.ts";
import { dashed, type Flag, shellWord, UsageError } from "./words.ts";

interface Entry {
  command: string;
  args: string[];
}

const asJson = (value: object): string => JSON.stringify(value, null, 2);
const mcpServers = (reckoner: Entry): string => asJson({ mcpServers: { reckoner } });

/** How each host wants to be told about a server. */
export const HOSTS: ReadonlyMap<string, (entry: Entry) => string> = new Map([
  ["claude-desktop", mcpServers],
  [
    "claude-code",
    ({ command, args }: Entry): string =>
      `claude mcp add --scope user reckoner -- ${[command, ...args].map(shellWord).join(" ")}`,
  ],
  ["cursor", mcpServers],
  [
    "vscode",
    (entry: Entry): string => asJson({ servers: { reckoner: { type: "stdio", ...entry } } }),
  ],
]);

function allow(access: "read" | "write", paths: string[]): string[] {
  const unlistable = paths.find((path) => path.includes(","));
  if (unlistable) {
    throw new ReckonerError(`Deno cannot grant a path with a comma in it: move ${unlistable}`);
  }
  return paths.length > 0 ? [`--allow-${access}=${paths.join()}`] : [];
}

/** What `deno` needs in order to start this same program from any folder, and where it records. */
function denoLaunch(history?: string | false): [args: string[], history: string | false] {
  const local = import.meta.url.startsWith("file:");
  const script = local ? fileURLToPath(Deno.mainModule) : `jsr:${PACKAGE_NAME}@^${VERSION}`;
  const folders = local ? [dirname(script)] : [];
  // Deno's default store lives in its cache, which `deno clean` empties. Finding the home folder
  // would take a permission, so a package that has no folder of its own uses the current one.
  history ??= local ? join(folders[0], "history.sqlite") : resolve("reckoner-history.sqlite");
  const files = history ? [history] : [];
  const config = script.endsWith(".ts")
    ? `--config=${join(folders[0], "deno.json")}`
    : "--no-config";
  const permissions = [...allow("read", [...folders, ...files]), ...allow("write", files)];
  return [
    ["run", config, "--no-prompt", "--unstable-kv", HEAP_FLAG, ...permissions, script],
    history,
  ];
}

/** An executable's default store is in the user's data folder, and its permissions are fixed. */
function standaloneLaunch(history?: string | false): [args: string[], history?: string | false] {
  const allowed = (path: string): boolean =>
    (["read", "write"] as const).every((name) =>
      Deno.permissions.querySync({ name, path }).state === "granted"
    );
  if (history && !allowed(history)) {
    throw new ReckonerError(`This executable may not write ${history}: leave --history out`);
  }
  return [[], history];
}

/** Prints the entry that makes a host start this program with the server flags given. */
export function printConfig(flags: Flag[], host = "claude-desktop"): void {
  const write = HOSTS.get(host.toLowerCase().replace(/[ _]/g, "-").replace("vs-", "vs"));
  if (!write) throw new UsageError(unknownName("host", host, [...HOSTS.keys()]));
  toolsFrom(flags);
  const asked = serverSettingsFrom(flags).history;
  const [args, history] = (Deno.build.standalone ? standaloneLaunch : denoLaunch)(
    asked && resolve(asked),
  );
  if (history !== undefined) args.push(...history ? ["--history", history] : ["--no-history"]);
  for (const { name, value } of flags) {
    if (name === "history" || name === "no_history") continue;
    args.push(value === undefined ? dashed(name) : `${dashed(name)}=${value}`);
  }
  print(write({ command: Deno.execPath(), args }));
  if (history) remark(`The history will be kept in ${history}; --history FILE moves it.`);
}
