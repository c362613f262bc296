import { Buffer } from "node:buffer";
import { ReckonerError } from "../errors.ts";
import type { History, HistoryFilter, HistoryPage, HistoryQuery } from "./history.ts";
import { idPrefix, isId, isRecordableTime, newId } from "./ids.ts";
import { counterKey, indexKeys, indexPrefix, partKey, recordKey, storedCount } from "./layout.ts";
import {
  DEFAULT_SESSION,
  type HistoryRecord,
  MAX_SESSION_LENGTH,
  type NewRecord,
} from "./record.ts";
import { retryWhileLocked } from "./retry.ts";
import { readTime } from "./time.ts";

/** Deno KV holds 64 KiB in a value and reads ten keys at a time. */
const PART_BYTES = 64_000;
const KEYS_PER_READ = 10;

const MAX_PAGE = 1000;
const FILTERS = ["session", "tool", "since", "until"];

/** A record's JSON, or the number of parts that hold it. */
type Head = Uint8Array | Deno.KvU64;

function partCount(head: Head | null): number {
  return head instanceof Deno.KvU64 ? Number(head) : 0;
}

/** A name as it is filed: one spelling for text that looks the same. */
function fileName(kind: string, name: string): string {
  if (name.length > MAX_SESSION_LENGTH) {
    throw new ReckonerError(`A ${kind} name has at most ${MAX_SESSION_LENGTH} characters`);
  }
  return name.toWellFormed().normalize().trim();
}

/** The stretch of an index that a query covers, or nothing when that is empty. */
function rangeOf(query: HistoryQuery): Deno.KvListSelector | undefined {
  const { session, tool, since, until, cursor, order } = query;
  const prefix = indexPrefix({
    session: session && fileName("session", session),
    tool: tool && fileName("tool", tool),
  });
  const first = since === undefined ? -Infinity : readTime("since", since, "first");
  const last = until === undefined ? Infinity : readTime("until", until, "last");
  if (first > last) throw new ReckonerError("since is later than until: swap them");
  let [start, end] = [idPrefix(first), idPrefix(last + 1)];
  if (cursor !== undefined) {
    if (!isId(cursor)) {
      throw new ReckonerError("The cursor is not valid: pass the one that the last page returned");
    }
    if (order !== "oldest" && cursor < end) end = cursor;
    // A space sorts before every digit, so this is the first key after the cursor's own.
    if (order === "oldest" && cursor >= start) start = `${cursor} `;
  }
  return start < end ? { start: [...prefix, start], end: [...prefix, end] } : undefined;
}

/** A misspelt or undefined field would widen a filter, which for a deletion cannot be undone. */
function isDeliberate(filter?: HistoryFilter): boolean {
  return !!filter &&
    Object.entries(filter).every(([name, value]) => FILTERS.includes(name) && value !== undefined);
}

/** The history in Deno KV. */
export class Store implements History {
  readonly #kv: Deno.Kv;
  #latestTime = 0;

  constructor(kv: Deno.Kv) {
    this.#kv = kv;
  }

  async create(entry: NewRecord): Promise<HistoryRecord> {
    // A clock that is set back must not reorder a session.
    const time = entry.timestamp === undefined
      ? this.#latestTime = Math.max(Date.now(), this.#latestTime)
      : readTime("timestamp", entry.timestamp, "first");
    if (!isRecordableTime(time)) {
      throw new ReckonerError("timestamp must lie between the years 1970 and 5000");
    }
    const { input, result, seed, seed_source } = entry;
    const id = newId(time);
    const session = fileName("session", entry.session ?? "") || DEFAULT_SESSION;
    const tool = fileName("tool", entry.tool);
    const record = {
      id,
      session,
      tool,
      input,
      result,
      ...seed !== undefined && { seed, seed_source: seed_source ?? "caller" },
      timestamp: new Date(time).toISOString(),
    };
    const head = await this.#writeParts(id, new TextEncoder().encode(JSON.stringify(record)));
    // The record appears with its index entries, after its parts: a reader never sees half of it.
    await retryWhileLocked(() => {
      const write = this.#kv.atomic().set(recordKey(id), head);
      for (const key of indexKeys(id, session, tool)) write.set(key, new Uint8Array());
      return write.commit();
    });
    return record as HistoryRecord;
  }

  async #writeParts(id: string, json: Uint8Array): Promise<Head> {
    if (json.length <= PART_BYTES) return json;
    const parts = Math.ceil(json.length / PART_BYTES);
    for (let part = 0; part < parts; part++) {
      const bytes = json.slice(part * PART_BYTES, (part + 1) * PART_BYTES);
      await retryWhileLocked(() => this.#kv.set(partKey(id, part), bytes));
    }
    return storedCount(parts);
  }

  async #getAll<Value>(keys: Deno.KvKey[]): Promise<(Value | null)[]> {
    const values: (Value | null)[] = [];
    for (let at = 0; at < keys.length; at += KEYS_PER_READ) {
      const batch = keys.slice(at, at + KEYS_PER_READ);
      const entries = await retryWhileLocked(() => this.#kv.getMany<Value[]>(batch));
      values.push(...entries.map((entry) => entry.value));
    }
    return values;
  }

  /** The records that still exist: another process may delete one at any moment. */
  async #readAll(ids: string[]): Promise<HistoryRecord[]> {
    const records: HistoryRecord[] = [];
    for (const [i, head] of (await this.#getAll<Head>(ids.map(recordKey))).entries()) {
      const keys = Array.from({ length: partCount(head) }, (_, n) => partKey(ids[i], n));
      const parts = head instanceof Deno.KvU64 ? await this.#getAll<Uint8Array>(keys) : [head];
      if (parts.every((part) => part !== null)) {
        records.push(JSON.parse(Buffer.concat(parts).toString()));
      }
    }
    return records;
  }

  async read(id: string): Promise<HistoryRecord | undefined> {
    const typed = id.trim().toLowerCase();
    return isId(typed) ? (await this.#readAll([typed]))[0] : undefined;
  }

  async query(query: HistoryQuery = {}): Promise<HistoryPage> {
    const { limit = 20, order } = query;
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE) {
      throw new ReckonerError(`limit must be a whole number from 1 to ${MAX_PAGE}, not ${limit}`);
    }
    const range = rangeOf(query);
    if (!range) return { records: [] };
    // KV reads a whole batch, of at most 500 keys, whatever the limit.
    const batchSize = Math.min(limit + 1, 500);
    const options = { limit: limit + 1, reverse: order !== "oldest", batchSize };
    const entries = await retryWhileLocked(() => Array.fromAsync(this.#kv.list(range, options)));
    const ids = entries.slice(0, limit).map(({ key }) => key.at(-1) as string);
    const records = await this.#readAll(ids);
    return entries.length > limit ? { records, cursor: ids.at(-1) } : { records };
  }

  async *records(filter: HistoryFilter = {}): AsyncIterable<HistoryRecord> {
    let cursor: string | undefined;
    do {
      const page = await this.query({ ...filter, order: "oldest", limit: 100, cursor });
      yield* page.records;
      cursor = page.cursor;
    } while (cursor);
  }

  async delete(which: string | HistoryFilter): Promise<number> {
    if (typeof which !== "string" && !isDeliberate(which)) {
      throw new ReckonerError(
        `Say what to delete: an id, values for ${FILTERS.join(", ")}, or {} for everything`,
      );
    }
    const doomed = typeof which === "string" ? [await this.read(which)] : this.records(which);
    let deleted = 0;
    for await (const record of doomed) {
      if (!record) continue;
      await this.#deleteOne(record);
      deleted++;
    }
    return deleted;
  }

  async #deleteOne({ id, session, tool }: HistoryRecord): Promise<void> {
    const [head] = await this.#getAll<Head>([recordKey(id)]);
    await retryWhileLocked(() => {
      const write = this.#kv.atomic().delete(recordKey(id));
      for (const key of indexKeys(id, session, tool)) write.delete(key);
      return write.commit();
    });
    for (let part = 0; part < partCount(head); part++) {
      await retryWhileLocked(() => this.#kv.delete(partKey(id, part)));
    }
  }

  /** The value of a counter, which starts at 0 and outlives the deletion of records. */
  async counter(name: string): Promise<number> {
    return Number((await this.#getAll<Deno.KvU64>([counterKey(name)]))[0] ?? 0);
  }

  /** Moves a counter past `place`. False if another process has already done so. */
  claim(name: string, place: number): Promise<boolean> {
    return retryWhileLocked(async () => {
      const entry = await this.#kv.get<Deno.KvU64>(counterKey(name));
      if (Number(entry.value ?? 0) > place) return false;
      return (await this.#kv.atomic().check(entry).set(entry.key, storedCount(place + 1)).commit())
        .ok;
    });
  }

  close(): void {
    this.#kv.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
