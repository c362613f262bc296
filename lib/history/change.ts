import type { Deck } from "../cards/deck.ts";
import { commitmentTo, linkAfter, newSecret, seedAfter } from "./chain.ts";
import { decodeJson, encodeJson, Transaction, type Value } from "./database.ts";
import { storedCount } from "./layout.ts";
import type { HistoryRecord, NewRecord } from "./record.ts";
import { A_RUN, type Run } from "./runs.ts";
import type { Store, StoredDeck } from "./store.ts";

/** Where a call stands in a run of fair play. */
export interface FairMark {
  /** The number of its entry, from 1. */
  seq: number;
  /** The link of its entry. A player who keeps the last one can tell a transcript cut short. */
  link: string;
}

/** What a call needs to know of its session, besides whether it is open. */
export interface Needs {
  /** The name of a deck. */
  deck?: string;
  /** The name of a world's counter. */
  counter?: string;
}

type Read = Deno.KvEntryMaybe<Value>;

/**
 * One call's view of its session, and all that it changes there: entry, link, record, deck and
 * world seed. These commit together, and only if no other writer has changed what they rest on.
 */
export class SessionChange {
  readonly #store: Store;
  readonly #session: string;
  readonly #transaction: Transaction;
  readonly #read: { run: Read; deck?: Read; counter?: Read };
  /** The session's open run. */
  run?: Run;
  /** The deck asked for, if it exists. */
  readonly deck?: StoredDeck;
  /** How many seeds the world has given this session. */
  readonly place: number;

  private constructor(store: Store, session: string, run: Read, deck?: Read, counter?: Read) {
    this.#store = store;
    this.#session = session;
    this.#transaction = new Transaction(store.database);
    this.#read = { run, deck, counter };
    this.run = run.value ? decodeJson(run.value, A_RUN) : undefined;
    this.deck = deck?.value ? decodeJson(deck.value, "a deck") : undefined;
    this.place = Number(counter?.value ?? 0);
  }

  /** Reads the session as it is at one moment. */
  static async begin(store: Store, session: string, needs: Needs = {}): Promise<SessionChange> {
    const { keys } = store.database;
    const [run, ...rest] = await store.database.getAll([
      keys.openRun(session),
      ...needs.deck === undefined ? [] : [keys.deck(session, needs.deck)],
      ...needs.counter === undefined ? [] : [keys.counter(needs.counter)],
    ]);
    const deck = needs.deck === undefined ? undefined : rest.shift();
    return new SessionChange(store, session, run, deck, rest.shift());
  }

  /** Writes over what was read, provided that it and the session's run are still as they were. */
  #replace(read: Read | undefined, value?: Value): void {
    if (!read) throw new Error("Only what was read can be replaced");
    this.#transaction.check(this.#read.run);
    if (read !== this.#read.run) this.#transaction.check(read);
    this.#transaction.write(read.key, value);
  }

  #openRun(): Run {
    if (!this.run) throw new Error("The session is not open");
    return this.run;
  }

  /** Starts a run with a new secret. */
  open(): Run {
    const secret = newSecret();
    const commitment = commitmentTo(secret);
    this.run = { commitment, secret, entries: 0, link: commitment, opened: Date.now() };
    this.#replace(this.#read.run, encodeJson(this.run));
    return this.run;
  }

  /** Ends the run, and files it after the session's earlier ones. */
  async close(): Promise<Run> {
    const run = { ...this.#openRun(), closed: Date.now() };
    const number = ((await this.#store.runs.lastClosed(this.#session))?.number ?? 0) + 1;
    const prefix = this.#store.database.keys.closedRuns(this.#session);
    this.#replace(this.#read.run);
    this.#transaction.write([...prefix, number], encodeJson(run));
    this.run = undefined;
    return run;
  }

  /** The seed of the next entry. */
  nextSeed(): string {
    const { link, secret } = this.#openRun();
    return seedAfter(link, secret);
  }

  /** Adds an entry whose text is `seq` followed by these fields. */
  append(fields: object): FairMark {
    const before = this.#openRun();
    const seq = before.entries + 1;
    const text = JSON.stringify({ seq, ...fields });
    const link = linkAfter(before.link, text);
    this.run = { ...before, entries: seq, link };
    this.#replace(this.#read.run, encodeJson(this.run));
    this.#store.runs.writeEntry(this.#transaction, this.run, { text, link });
    return { seq, link };
  }

  /** Keeps the deck as it now is, or without one deletes it. `since` is its first record's id. */
  keepDeck(deck: Deck | undefined, since: string): void {
    const stored = deck && { ...deck, since, statedIn: this.run?.commitment } satisfies StoredDeck;
    this.#replace(this.#read.deck, stored && encodeJson(stored));
  }

  /** Moves the world's counter past a place. */
  usePlace(place: number): void {
    this.#replace(this.#read.counter, storedCount(place + 1));
  }

  /** Adds the call's record. */
  record(call: NewRecord): HistoryRecord {
    const commitment = this.run?.commitment;
    return this.#store.writeRecord(this.#transaction, { ...call, commitment });
  }

  /** False, with nothing changed, if another writer came first. The call must then start again. */
  commit(): Promise<boolean> {
    return this.#transaction.commit();
  }
}
