import { ReckonerError } from "../errors.ts";
import { retryWhileLocked } from "./retry.ts";

// Every key starts with this, so that a program can keep its own data in the same database.
const ROOT = "reckoner";

/**
 * Values are only ever bytes or these counts. KV stores any other value in V8's own format, which a
 * Deno with an older V8 cannot read.
 */
export function storedCount(count: number): Deno.KvU64 {
  return new Deno.KvU64(BigInt(count));
}

const VERSION_KEY = [ROOT, "version"];

/** Entry `n` takes a store from version `n` to the next. Each must be safe to run twice. */
const MIGRATIONS: ((kv: Deno.Kv) => Promise<unknown>)[] = [
  // Version 0 is a database with nothing of ours in it.
  (kv) => kv.set([ROOT, "created"], storedCount(Date.now())),
];

/** The filters that have an index. */
export interface IndexFilter {
  session?: string;
  tool?: string;
}

/** Holds a record's JSON in UTF-8, or the number of parts that it is split into. */
export function recordKey(id: string): Deno.KvKey {
  return [...indexPrefix({}), id];
}

/** Holds one piece of a record that is too large for a single value. */
export function partKey(id: string, part: number): Deno.KvKey {
  return [ROOT, "part", id, part];
}

/** Holds how many seeds a sequence has given out. */
export function counterKey(name: string): Deno.KvKey {
  return [ROOT, "counter", name];
}

/** The keys under this prefix end in the ids of exactly the records that pass the filter. */
export function indexPrefix({ session, tool }: IndexFilter): Deno.KvKey {
  if (session === undefined) return tool === undefined ? [ROOT, "record"] : [ROOT, "tool", tool];
  return tool === undefined ? [ROOT, "session", session] : [ROOT, "session_tool", session, tool];
}

/** The index entries of one record. */
export function indexKeys(id: string, session: string, tool: string): Deno.KvKey[] {
  return [{ session }, { tool }, { session, tool }].map((filter) => [...indexPrefix(filter), id]);
}

/** Brings a store up to the current layout. One from a later release is left untouched. */
export async function migrate(kv: Deno.Kv): Promise<void> {
  const { value } = await retryWhileLocked(() => kv.get<Deno.KvU64>(VERSION_KEY));
  const found = Number(value ?? 0);
  if (found > MIGRATIONS.length) {
    throw new ReckonerError(
      `The history is in format ${found}, and this release reads up to ${MIGRATIONS.length}: ` +
        "upgrade Reckoner, or use another file",
    );
  }
  for (let version = found; version < MIGRATIONS.length; version++) {
    await retryWhileLocked(() => MIGRATIONS[version](kv));
    await retryWhileLocked(() => kv.set(VERSION_KEY, storedCount(version + 1)));
  }
}
