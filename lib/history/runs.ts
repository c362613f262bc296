import {
  type Database,
  decodeJson,
  encodeJson,
  fitsOneValue,
  type Transaction,
} from "./database.ts";
import { damaged } from "./failures.ts";
import { newId } from "./ids.ts";

/** A stretch of fair play in one session, from `open` to `close`. */
export interface Run {
  commitment: string;
  /** Must not leave the process until the run is closed. */
  secret: string;
  entries: number;
  /** The link of the last entry, or else the commitment. */
  link: string;
  /** Milliseconds since 1970. */
  opened: number;
  closed?: number;
}

/** One step of a run of fair play. */
export interface TranscriptEntry {
  /** JSON, exactly as it was hashed. */
  text: string;
  /** The hash of the link before it, a line feed and the text. */
  link: string;
}

/** An entry as it is stored: whole, or as where its parts are. */
type StoredEntry = TranscriptEntry | { id: string; parts: number };

/** What a run is called if it is damaged. */
export const A_RUN = "the state of a fair session";

/** The runs of fair play in a history, and their entries. */
export class Runs {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The session's open run. */
  open(session: string): Promise<Run | undefined> {
    return this.#database.getJson<Run>(this.#database.keys.openRun(session), A_RUN);
  }

  /** The session's last closed run, with its number among them. */
  async lastClosed(session: string): Promise<{ run: Run; number: number } | undefined> {
    const prefix = this.#database.keys.closedRuns(session);
    const [last] = await this.#database.page({ prefix }, 1, true);
    return last && { run: decodeJson<Run>(last.value, A_RUN), number: Number(last.key.at(-1)) };
  }

  /** The session's last run, open or closed, or else the one with a given commitment. */
  async find(session: string, commitment?: string): Promise<Run | undefined> {
    const open = await this.open(session);
    if (commitment === undefined) return open ?? (await this.lastClosed(session))?.run;
    if (open?.commitment === commitment) return open;
    for await (const { value } of this.#database.all(this.#database.keys.closedRuns(session))) {
      const run = decodeJson<Run>(value, A_RUN);
      if (run.commitment === commitment) return run;
    }
  }

  /** Adds to a transaction the last entry of a run. */
  writeEntry(transaction: Transaction, run: Run, entry: TranscriptEntry): void {
    let value = encodeJson(entry);
    if (!fitsOneValue(value)) {
      const id = newId(Date.now());
      value = encodeJson({ id, parts: Number(transaction.writeParts(id, value)) });
    }
    transaction.write([...this.#database.keys.entries(run.commitment), run.entries], value);
  }

  /** The entries that a run had when it was read, in order. */
  async *entries(run: Run): AsyncGenerator<TranscriptEntry> {
    let seq = 0;
    for await (const { value } of this.#database.all(this.#database.keys.entries(run.commitment))) {
      if (seq === run.entries) return;
      const what = `entry ${++seq} of a fair session`;
      const stored = decodeJson<StoredEntry>(value, what);
      if ("text" in stored) yield stored;
      else {
        const bytes = await this.#database.readParts(stored.id, stored.parts);
        if (!bytes) throw damaged(what);
        yield decodeJson<TranscriptEntry>(bytes, what);
      }
    }
  }

  /** Deletes the closed runs, of one session or all, that lie wholly between two times. */
  async deleteClosed(session: string | undefined, first: number, last: number): Promise<void> {
    const database = this.#database;
    for await (const { key, value } of database.all(database.keys.closedRuns(session))) {
      const { commitment, opened, closed = opened } = decodeJson<Run>(value, A_RUN);
      if (opened < first || closed > last) continue;
      // The run goes first, so that nobody is given a transcript with entries missing.
      await database.deleteAll([key]);
      for await (const entry of database.all(database.keys.entries(commitment))) {
        const stored = decodeJson<StoredEntry>(entry.value, "an entry of a fair session");
        await database.deleteAll([entry.key]);
        if ("parts" in stored) await database.deleteParts(stored.id, stored.parts);
      }
    }
  }
}
