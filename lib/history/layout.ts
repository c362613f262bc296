import { ReckonerError } from "../errors.ts";
import { retryWhileLocked } from "./failures.ts";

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
  // Version 2 only adds keys: fair runs, decks and users. Its number keeps out a release that would
  // roll in an open session without making an entry.
  () => Promise.resolve(),
];

/** The filters that have an index. */
export interface IndexFilter {
  session?: string;
  tool?: string;
}

/** Where one user's data lies. No key of one user is a prefix of another's. */
export class Keys {
  readonly #root: Deno.KvKey;

  /** Without a name, the data of whoever runs the program. */
  constructor(user?: string) {
    this.#root = user === undefined ? [ROOT] : [ROOT, "user", user];
  }

  /** Holds a record's JSON in UTF-8, or the number of parts that it is split into. */
  record(id: string): Deno.KvKey {
    return [...this.index({}), id];
  }

  /** Holds one piece of a record or an entry that is too large for a single value. */
  part(id: string, part: number): Deno.KvKey {
    return [...this.#root, "part", id, part];
  }

  /** Holds how many seeds a sequence has given out. */
  counter(name: string): Deno.KvKey {
    return [...this.#root, "counter", name];
  }

  /** The keys under this prefix end in the ids of exactly the records that pass the filter. */
  index({ session, tool }: IndexFilter): Deno.KvKey {
    if (session === undefined) {
      return tool === undefined ? [...this.#root, "record"] : [...this.#root, "tool", tool];
    }
    return tool === undefined
      ? [...this.#root, "session", session]
      : [...this.#root, "session_tool", session, tool];
  }

  /** The index entries of one record. */
  indexed(id: string, session: string, tool: string): Deno.KvKey[] {
    return [{ session }, { tool }, { session, tool }].map((filter) => [...this.index(filter), id]);
  }

  /** Holds a session's open run of fair play, with its secret. */
  openRun(session: string): Deno.KvKey {
    return [...this.#root, "open", session];
  }

  /** Under this prefix lie the closed runs of a session, or of all, by session and then number. */
  closedRuns(session?: string): Deno.KvKey {
    return [...this.#root, "closed", ...session === undefined ? [] : [session]];
  }

  /** Under this prefix lie the entries of a run, by `seq`. */
  entries(commitment: string): Deno.KvKey {
    return [...this.#root, "entry", commitment];
  }

  /** Holds a deck. */
  deck(session: string, name: string): Deno.KvKey {
    return [...this.#root, "deck", session, name];
  }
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
    // Another process may be further along, and must not be set back.
    await retryWhileLocked(() => kv.atomic().max(VERSION_KEY, BigInt(version + 1)).commit());
  }
}
