import { ReckonerError } from "../errors.ts";
import { HistoryError, retryWhileLocked, withinRemoteDeadline } from "./failures.ts";
import type { History } from "./history.ts";
import { migrate } from "./layout.ts";
import { Store } from "./store.ts";

/** The environment variable from which Deno KV takes the token of a remote store. */
const KV_TOKEN_VARIABLE = "DENO_KV_ACCESS_TOKEN";

/** Whether Deno KV takes a path for the address of a remote store. */
export function isRemote(path: string): boolean {
  return /^https?:\/\//.test(path);
}

/** The flags that let Deno use the history at a path or URL. */
export function permissionsFor(path: string): string[] {
  return isRemote(path)
    ? [`--allow-net=${URL.parse(path)?.host}`, `--allow-env=${KV_TOKEN_VARIABLE}`]
    : [`--allow-read=${path}`, `--allow-write=${path}`];
}

function explain(error: unknown, path = ""): ReckonerError {
  if (error instanceof ReckonerError) return error;
  const { name, message } = error as Error;
  const remedy = Deno.build.standalone
    ? "this executable has no permission for it"
    : `add ${permissionsFor(path).join(" ")} to the deno command`;
  const reason = name === "NotCapable" ? remedy : message;
  return new HistoryError(`Cannot open the history${path ? ` in ${path}` : ""}: ${reason}`);
}

/** Like {@link openHistory}, with the parts that only the call path uses. */
export async function openStore(path?: string): Promise<Store> {
  if (typeof Deno.openKv !== "function") {
    throw new ReckonerError("The history needs Deno KV: add --unstable-kv to the deno command");
  }
  const remote = path !== undefined && isRemote(path);
  // Errors quote the path, to every caller of a server.
  if (remote && URL.parse(path)?.password) {
    throw new ReckonerError(`Give the history's token in ${KV_TOKEN_VARIABLE}, not in its URL`);
  }
  const inTime = <T>(step: Promise<T>): Promise<T> => remote ? withinRemoteDeadline(step) : step;
  let kv: Deno.Kv | undefined;
  try {
    kv = await inTime(retryWhileLocked(() => Deno.openKv(path)));
    await inTime(migrate(kv));
    return new Store(kv, remote);
  } catch (error) {
    kv?.close();
    throw explain(error, path);
  }
}

/**
 * Opens the history in a file, creating it if need be, or in Deno's default store when no path is
 * given. Needs `--unstable-kv`, and for a file, permission to read and write it. A URL is handed
 * to Deno KV as a remote store.
 *
 * @example
 * ```ts
 * import { openHistory, randomNumber } from "@reckoner/mcp";
 * import { deepEqual, equal } from "node:assert/strict";
 *
 * using history = await openHistory(":memory:");
 * const result = randomNumber();
 * const { id } = await history.create({ tool: "random_number", input: {}, result, seed: result.seed });
 *
 * deepEqual((await history.read(id))?.result, result);
 * equal((await history.query({ tool: "random_number" })).records.length, 1);
 * equal(await history.delete(id), 1);
 * ```
 */
export function openHistory(path?: string): Promise<History> {
  return openStore(path);
}
