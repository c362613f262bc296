import { ReckonerError } from "../errors.ts";
import { retryWhileLocked } from "./failures.ts";
import type { History } from "./history.ts";
import { migrate } from "./layout.ts";
import { Store } from "./store.ts";

function explain(error: unknown, path?: string): ReckonerError {
  if (error instanceof ReckonerError) return error;
  const { name, message } = error as Error;
  const remedy = Deno.build.standalone
    ? "this executable has no permission for that file"
    : `add --allow-read=${path} --allow-write=${path} to the deno command`;
  const reason = name === "NotCapable" ? remedy : message;
  return new ReckonerError(`Cannot open the history${path ? ` in ${path}` : ""}: ${reason}`);
}

/** Like {@link openHistory}, with the parts that only the call path uses. */
export async function openStore(path?: string): Promise<Store> {
  if (typeof Deno.openKv !== "function") {
    throw new ReckonerError("The history needs Deno KV: add --unstable-kv to the deno command");
  }
  // Deno takes a URL for a remote database, and the history never leaves this machine.
  if (path && /^https?:\/\//.test(path)) {
    throw new ReckonerError("The history is kept in a file: give a path, not a URL");
  }
  let kv: Deno.Kv | undefined;
  try {
    kv = await retryWhileLocked(() => Deno.openKv(path));
    await migrate(kv);
    return new Store(kv);
  } catch (error) {
    kv?.close();
    throw explain(error, path);
  }
}

/**
 * Opens the history in a file, creating it if need be, or in Deno's default store when no path is
 * given. Needs `--unstable-kv`, and for a file, permission to read and write it.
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
