import type { Deck } from "../cards/deck.ts";
import { ReckonerError } from "../errors.ts";
import {
  Database,
  decodeJson,
  encodeJson,
  fitsOneValue,
  Transaction,
  type Value,
} from "./database.ts";
import type { History, HistoryFilter, HistoryPage, HistoryQuery } from "./history.ts";
import { isId, isRecordableTime, newId } from "./ids.ts";
import { Keys } from "./layout.ts";
import { deckName, fileName, sessionName } from "./names.ts";
import type { HistoryRecord, NewRecord } from "./record.ts";
import { Runs } from "./runs.ts";
import { checkDeliberate, rangeOf, timesOf } from "./selection.ts";
import { readTime } from "./time.ts";

const MAX_PAGE = 1000;

/** A deck as it is kept. */
export interface StoredDeck extends Deck {
  /** The id of the record that created it. */
  since: string;
  /** The commitment of the run whose entries show all that it holds. */
  statedIn?: string;
}

/** A page whose records are read as they are asked for. */
export interface LazyPage {
  records: AsyncIterable<HistoryRecord>;
  cursor?: string;
}

/** A record's key holds its JSON, or the number of parts that do. */
function partCount(head: Value | null): number {
  return head instanceof Deno.KvU64 ? Number(head) : 0;
}

/** One user's history in Deno KV. */
export class Store implements History {
  readonly database: Database;
  readonly runs: Runs;
  #latestTime = 0;

  constructor(kv: Deno.Kv, isRemote: boolean, user?: string) {
    this.database = new Database(kv, new Keys(user), isRemote);
    this.runs = new Runs(this.database);
  }

  /** Another user's history in the same database. Closing either closes both. */
  of(user: string): Store {
    return new Store(this.database.kv, this.database.isRemote, user);
  }

  async create(entry: NewRecord): Promise<HistoryRecord> {
    const transaction = new Transaction(this.database);
    const record = this.writeRecord(transaction, entry);
    await transaction.commit();
    return record;
  }

  /** Adds a record and its index entries to a transaction. */
  writeRecord(transaction: Transaction, entry: NewRecord): HistoryRecord {
    // A clock that is set back must not reorder a session.
    const time = entry.timestamp === undefined
      ? this.#latestTime = Math.max(Date.now(), this.#latestTime)
      : readTime("timestamp", entry.timestamp, "first");
    if (!isRecordableTime(time)) {
      throw new ReckonerError("timestamp must lie between the years 1970 and 5000");
    }
    const { input, result, seed, seed_source, commitment, deck } = entry;
    const id = newId(time);
    const session = sessionName(entry.session);
    const tool = fileName("tool", entry.tool);
    const record = {
      id,
      session,
      tool,
      input,
      result,
      ...seed !== undefined && { seed, seed_source: seed_source ?? "caller" },
      ...commitment && { commitment },
      ...deck && { deck },
      timestamp: new Date(time).toISOString(),
    };
    const { keys } = this.database;
    const json = encodeJson(record);
    const head = fitsOneValue(json) ? json : transaction.writeParts(id, json);
    transaction.write(keys.record(id), head);
    for (const key of keys.indexed(id, session, tool)) transaction.write(key, new Uint8Array());
    return record as HistoryRecord;
  }

  /**
   * The records that still exist: another process may delete one at any moment. A large one is read
   * only when its turn comes.
   */
  async *#readEach(ids: string[]): AsyncGenerator<HistoryRecord> {
    const { database } = this;
    const heads = await database.getAll(ids.map((id) => database.keys.record(id)));
    for (const [i, { value: head }] of heads.entries()) {
      const parts = partCount(head);
      const json = parts > 0 ? await database.readParts(ids[i], parts) : head;
      if (json) yield decodeJson(json, `record ${ids[i]}`);
    }
  }

  async read(id: string): Promise<HistoryRecord | undefined> {
    const typed = id.trim().toLowerCase();
    return isId(typed) ? (await Array.fromAsync(this.#readEach([typed])))[0] : undefined;
  }

  /** Like `query`, for a reader that need not hold the whole page at once. */
  async page(query: HistoryQuery): Promise<LazyPage> {
    const { limit = 20, order } = query;
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE) {
      throw new ReckonerError(`limit must be a whole number from 1 to ${MAX_PAGE}, not ${limit}`);
    }
    const range = rangeOf(query, this.database.keys);
    const entries = range ? await this.database.page(range, limit + 1, order !== "oldest") : [];
    const ids = entries.slice(0, limit).map(({ key }) => key.at(-1) as string);
    const records = this.#readEach(ids);
    return entries.length > limit ? { records, cursor: ids.at(-1) } : { records };
  }

  async query(query: HistoryQuery = {}): Promise<HistoryPage> {
    const page = await this.page(query);
    return { ...page, records: await Array.fromAsync(page.records) };
  }

  async *records(filter: HistoryFilter = {}): AsyncIterable<HistoryRecord> {
    let cursor: string | undefined;
    do {
      const page = await this.page({ ...filter, order: "oldest", limit: 100, cursor });
      yield* page.records;
      cursor = page.cursor;
    } while (cursor);
  }

  async delete(which: string | HistoryFilter): Promise<number> {
    if (typeof which === "string") {
      const record = await this.read(which);
      return this.deleteRecords(() => record ? [record] : []);
    }
    checkDeliberate(which);
    const deleted = await this.deleteRecords(() => this.records(which));
    if (which.tool === undefined) {
      const session = which.session && fileName("session", which.session);
      await this.runs.deleteClosed(session, ...timesOf(which));
    }
    return deleted;
  }

  /** Deletes the records that `list` gives, or none if a game still needs one of them. */
  async deleteRecords(
    list: () => Iterable<HistoryRecord> | AsyncIterable<HistoryRecord>,
  ): Promise<number> {
    for await (const record of list()) {
      const need = await this.#needFor(record);
      if (need) throw new ReckonerError(`Nothing was deleted: record ${record.id} ${need}`);
    }
    let deleted = 0;
    for await (const record of list()) {
      // A server may have added such a record since the first pass.
      if (await this.#needFor(record)) continue;
      await this.#deleteOne(record);
      deleted++;
    }
    return deleted;
  }

  /** Why a record must stay for now, and what would free it. */
  async #needFor(record: HistoryRecord): Promise<string | undefined> {
    const { id, session, tool, input, commitment } = record;
    const inSession = `--session ${JSON.stringify(session)}`;
    if (commitment && (await this.runs.open(session))?.commitment === commitment) {
      return "is part of a fair session that is open. Close that first, with: " +
        `reckoner fair-play close ${inSession}`;
    }
    if (tool !== "deck") return undefined;
    const name = deckName(String(input.name ?? ""));
    const key = this.database.keys.deck(session, name);
    const deck = await this.database.getJson<StoredDeck>(key, "a deck");
    if (!deck || id < deck.since) return undefined;
    return "belongs to a deck that is still kept. Delete that first, with: " +
      `reckoner deck delete --name ${JSON.stringify(name)} ${inSession}`;
  }

  async #deleteOne({ id, session, tool }: HistoryRecord): Promise<void> {
    const { database } = this;
    const [{ key, value: head }] = await database.getAll([database.keys.record(id)]);
    const transaction = new Transaction(database);
    for (const doomed of [key, ...database.keys.indexed(id, session, tool)]) {
      transaction.write(doomed);
    }
    await transaction.commit();
    await database.deleteParts(id, partCount(head));
  }

  close(): void {
    this.database.kv.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
