import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ReckonerError } from "../errors.ts";
import { isRemote, permissionsFor } from "../history/open.ts";
import { unknownName } from "../text/unknown_name.ts";
import { PACKAGE_NAME, VERSION } from "../version.ts";
import { lastingPath, namesVersion } from "./deno_path.ts";
import { serverSettingsFrom, toolsFrom } from "./flags.ts";
import { HEAP_FLAG } from "./heap_flag.ts";
import { print, remark } from "./terminal.ts";
import { dashed, type Flag, shellWord, UsageError } from "./words.ts";

interface Entry {
  command: string;
  args: string[];
}

/** How a host wants to be told about a server. */
interface Host {
  write(entry: Entry): string;
  /** Where that goes. */
  place: string;
}

const asJson = (value: object): string => JSON.stringify(value, null, 2);
const mcpServers = (reckoner: object): string => asJson({ mcpServers: { reckoner } });

const CLAUDE_DESKTOP_FOLDERS: Partial<Record<typeof Deno.build.os, string>> = {
  darwin: "~/Library/Application Support/Claude",
  windows: String.raw`%LOCALAPPDATA%\Packages\Claude_…\LocalCache\Roaming\Claude (the store ` +
    String.raw`build) or else %APPDATA%\Claude`,
};

/** JSON's strings and lists are also TOML's. */
function codexTable({ command, args }: Entry): string {
  const quoted = (word: string): string => JSON.stringify(word);
  const list = args.map(quoted).join(", ");
  return `[mcp_servers.reckoner]\ncommand = ${quoted(command)}\nargs = [${list}]`;
}

/** The hosts that `config` knows. */
export const HOSTS: ReadonlyMap<string, Host> = new Map<string, Host>([
  ["claude-desktop", {
    write: mcpServers,
    place: `claude_desktop_config.json, in ${
      CLAUDE_DESKTOP_FOLDERS[Deno.build.os] ?? "its folder"
    }`,
  }],
  ["claude-code", {
    write: ({ command, args }) =>
      `claude mcp add --scope user reckoner -- ${[command, ...args].map(shellWord).join(" ")}`,
    place: "a POSIX shell",
  }],
  ["cursor", {
    write: (entry) => mcpServers({ type: "stdio", ...entry }),
    place: "~/.cursor/mcp.json",
  }],
  ["vscode", {
    write: (entry) => asJson({ servers: { reckoner: { type: "stdio", ...entry } } }),
    place: "mcp.json in the user profile",
  }],
  ["gemini", { write: mcpServers, place: "~/.gemini/settings.json" }],
  ["codex", { write: codexTable, place: "~/.codex/config.toml" }],
]);

/** Takes a host's name as people write it: `VS Code`, `gemini-cli`. */
function findHost(typed: string): Host {
  const name = typed.toLowerCase().replace(/[ _]/g, "-").replace("vs-", "vs").replace(/-cli$/, "");
  const host = HOSTS.get(name);
  if (!host) throw new UsageError(unknownName("host", typed, [...HOSTS.keys()]));
  return host;
}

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
  const url = history && isRemote(history) ? history : undefined;
  const files = history && !url ? [history] : [];
  const config = script.endsWith(".ts")
    ? `--config=${join(folders[0], "deno.json")}`
    : "--no-config";
  const permissions = [...allow("read", [...folders, ...files]), ...allow("write", files)];
  if (url) permissions.push(...permissionsFor(url));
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
  if (history && !isRemote(history) && !allowed(history)) {
    throw new ReckonerError(`This executable may not write ${history}: leave --history out`);
  }
  return [[], history];
}

/** Prints the entry that makes a host start this program with the server flags given. */
export function printConfig(flags: Flag[], host = "claude-desktop"): void {
  const { write, place } = findHost(host);
  toolsFrom(flags);
  const asked = serverSettingsFrom(flags).history;
  const [args, history] = (Deno.build.standalone ? standaloneLaunch : denoLaunch)(
    asked && !isRemote(asked) ? resolve(asked) : asked,
  );
  if (history !== undefined) args.push(...history ? ["--history", history] : ["--no-history"]);
  for (const { name, value } of flags) {
    if (name === "history" || name === "no_history") continue;
    args.push(value === undefined ? dashed(name) : `${dashed(name)}=${value}`);
  }
  const command = lastingPath();
  print(write({ command, args }));
  remark(`This goes in ${place}.`);
  if (namesVersion(command)) {
    remark("Its command names a version: print it again after an upgrade.");
  }
  if (history) remark(`The history will be kept in ${history}; --history FILE moves it.`);
}
