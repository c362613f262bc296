import { Buffer } from "node:buffer";
import { damaged, useStore, withinRemoteDeadline } from "./failures.ts";
import { type Keys, storedCount } from "./layout.ts";

/** Deno KV holds 64 KiB in a value, and reads ten keys or lists 500 at a time. */
const PART_BYTES = 64_000;
const KEYS_PER_READ = 10;
const KEYS_PER_LIST = 500;

/** All that is ever stored. */
export type Value = Uint8Array | Deno.KvU64;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A value as JSON in UTF-8. */
export function encodeJson(value: unknown): Uint8Array {
  return encoder.encode(JSON.stringify(value));
}

/** The object that {@link encodeJson} was given. `what` names it if it is damaged. */
export function decodeJson<T extends object>(value: Value, what: string): T {
  try {
    const decoded = JSON.parse(decoder.decode(value as Uint8Array));
    if (typeof decoded === "object" && decoded !== null) return decoded;
  } catch {
    // Reported below, without the parser's message, which quotes the text.
  }
  throw damaged(what);
}

/** Whether bytes fit in a single value. */
export function fitsOneValue(bytes: Uint8Array): boolean {
  return bytes.length <= PART_BYTES;
}

/** One user's part of a KV database. Every failure is a `HistoryError`. */
export class Database {
  constructor(readonly kv: Deno.Kv, readonly keys: Keys, readonly isRemote: boolean) {}

  /** Runs an operation on `kv`. */
  use<T>(operation: () => Promise<T>): Promise<T> {
    return this.isRemote ? withinRemoteDeadline(useStore(operation)) : useStore(operation);
  }

  /** The entries at some keys. Up to ten come from one moment. */
  async getAll(keys: Deno.KvKey[]): Promise<Deno.KvEntryMaybe<Value>[]> {
    const entries: Deno.KvEntryMaybe<Value>[] = [];
    for (let at = 0; at < keys.length; at += KEYS_PER_READ) {
      const batch = keys.slice(at, at + KEYS_PER_READ);
      entries.push(...await this.use(() => this.kv.getMany<Value[]>(batch)));
    }
    return entries;
  }

  /** The object stored at a key, if any. */
  async getJson<T extends object>(key: Deno.KvKey, what: string): Promise<T | undefined> {
    const [{ value }] = await this.getAll([key]);
    return value === null ? undefined : decodeJson<T>(value, what);
  }

  /** The first or last entries in a range. */
  page(range: Deno.KvListSelector, limit: number, reverse = false): Promise<Deno.KvEntry<Value>[]> {
    // KV reads a whole batch, whatever the limit.
    const options = { limit, reverse, batchSize: Math.min(limit, KEYS_PER_LIST) };
    return this.use(() => Array.fromAsync(this.kv.list<Value>(range, options)));
  }

  /** Every entry under a prefix, in order, read a page at a time. */
  async *all(prefix: Deno.KvKey): AsyncGenerator<Deno.KvEntry<Value>> {
    let page = await this.page({ prefix }, KEYS_PER_LIST);
    yield* page;
    while (page.length === KEYS_PER_LIST) {
      page = await this.page({ prefix, start: page[page.length - 1].key }, KEYS_PER_LIST);
      yield* page.slice(1);
    }
  }

  #partKeys(id: string, count: number): Deno.KvKey[] {
    return Array.from({ length: count }, (_, part) => this.keys.part(id, part));
  }

  /** The bytes that were stored in parts, unless another process is deleting them. */
  async readParts(id: string, count: number): Promise<Uint8Array | undefined> {
    const parts = (await this.getAll(this.#partKeys(id, count))).map(({ value }) => value);
    return parts.every((part) => part instanceof Uint8Array) ? Buffer.concat(parts) : undefined;
  }

  /** Deletes keys one by one, as many as there may be. */
  async deleteAll(keys: Deno.KvKey[]): Promise<void> {
    for (const key of keys) await this.use(() => this.kv.delete(key));
  }

  /** Deletes the parts of something that nothing points to any more. */
  deleteParts(id: string, count: number): Promise<void> {
    return this.deleteAll(this.#partKeys(id, count));
  }
}

/** Writes that take effect together or not at all. */
export class Transaction {
  readonly #database: Database;
  readonly #checks: Deno.AtomicCheck[] = [];
  readonly #writes: [Deno.KvKey, Value | undefined][] = [];
  readonly #parts: [Deno.KvKey, Uint8Array][] = [];

  constructor(database: Database) {
    this.#database = database;
  }

  /** Makes the commit depend on an entry's being still as it was read. */
  check(entry: Deno.AtomicCheck): void {
    this.#checks.push(entry);
  }

  /** Sets a key, or without a value deletes it. */
  write(key: Deno.KvKey, value?: Value): void {
    this.#writes.push([key, value]);
  }

  /** Stores bytes of any length under an id of their own, and returns the number of parts. */
  writeParts(id: string, bytes: Uint8Array): Deno.KvU64 {
    const count = Math.ceil(bytes.length / PART_BYTES);
    for (let part = 0; part < count; part++) {
      const piece = bytes.slice(part * PART_BYTES, (part + 1) * PART_BYTES);
      this.#parts.push([this.#database.keys.part(id, part), piece]);
    }
    return storedCount(count);
  }

  /** False, with nothing changed, if another writer has changed a checked entry. */
  async commit(): Promise<boolean> {
    const { kv } = this.#database;
    // Parts go first, and nothing points to them until the commit: no reader sees half of a thing.
    for (const [key, piece] of this.#parts) await this.#database.use(() => kv.set(key, piece));
    const { ok } = await this.#database.use(() => {
      const atomic = kv.atomic().check(...this.#checks);
      for (const [key, value] of this.#writes) {
        if (value) atomic.set(key, value);
        else atomic.delete(key);
      }
      return atomic.commit();
    });
    if (!ok) await this.#database.deleteAll(this.#parts.map(([key]) => key));
    return ok;
  }
}
