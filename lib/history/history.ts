import type { HistoryRecord, NewRecord } from "./record.ts";

/** Which records are meant. Each field narrows the choice, and none means every record. */
export interface HistoryFilter {
  /** Only this session. */
  session?: string;
  /** Only this tool. */
  tool?: string;
  /** Only from this time on, itself included. ISO 8601 text without an offset is UTC. */
  since?: string | Date;
  /** Only up to this time, itself included. A date alone means the end of that day. */
  until?: string | Date;
}

/** A request for one page of records. */
export interface HistoryQuery extends HistoryFilter {
  /** The most records to return, from 1 to 1,000; 20 unless given. */
  limit?: number;
  /** The `cursor` of the page before. */
  cursor?: string;
  /** `newest` first unless given. */
  order?: "newest" | "oldest";
}

/** One page of records. */
export interface HistoryPage {
  /** The records, whole. */
  records: HistoryRecord[];
  /** Present while more remain. */
  cursor?: string;
}

/** An open history. Several processes may have the same one open. */
export interface History extends Disposable {
  /** Adds a record, which is on disk when the promise resolves. */
  create(record: NewRecord): Promise<HistoryRecord>;
  /** The record with this id, if there is one. */
  read(id: string): Promise<HistoryRecord | undefined>;
  /** One page of records, found through an index. */
  query(query?: HistoryQuery): Promise<HistoryPage>;
  /** Every record that passes the filter, oldest first, read a page at a time. */
  records(filter?: HistoryFilter): AsyncIterable<HistoryRecord>;
  /**
   * Deletes the record with an id, or all that pass a filter, and returns how many there were. A
   * filter without `tool` also deletes the closed runs of fair play that it wholly covers. Refuses,
   * and deletes nothing, if a record belongs to an open fair session or to a deck that is kept.
   */
  delete(which: string | HistoryFilter): Promise<number>;
  /** Releases the database. */
  close(): void;
}
