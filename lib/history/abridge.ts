import { Buffer } from "node:buffer";
import type { HistoryRecord } from "./record.ts";

/** What a page of twenty records or fewer may take as JSON. A longer page gets more, in step. */
const PAGE_BYTES = 9500;
const PAGE_RECORDS = 20;

/** The most records that a listing shows. */
export const MAX_LISTED_RECORDS = 200;
const LARGEST_PAGE_BYTES = PAGE_BYTES * MAX_LISTED_RECORDS / PAGE_RECORDS;

/** An input or a result is never cut to less than this. */
const LEAST_BYTES = 60;

/** A record in a listing. */
export interface ListedRecord extends HistoryRecord {
  /** Set when fields were left out of the input or the result. */
  abridged?: true;
}

type Fields = Record<string, unknown>;

function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The most that any one may take for all of them to fit, when small ones are left whole. */
function fairShare(sizes: number[], room: number): number {
  for (const [i, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = room / (sizes.length - i);
    if (size > share) return share;
    room -= size;
  }
  return Infinity;
}

/** Leaves out the largest fields. A value is never cut short, which would make it a wrong one. */
function shrink(fields: Fields, room: number): Fields {
  const kept = { ...fields };
  let size = jsonBytes(fields);
  const largestFirst = Object.entries(fields)
    .map(([name, value]) => ({ name, bytes: jsonBytes(value) }))
    .sort((a, b) => b.bytes - a.bytes);
  for (const { name, bytes } of largestFirst) {
    if (size <= room) break;
    delete kept[name];
    size -= bytes + `"${name}":,`.length;
  }
  return kept;
}

/** Leaves out what no page has room for, so that a page of huge records is never held whole. */
function trim({ deck: _, ...record }: HistoryRecord): ListedRecord {
  if (jsonBytes(record) <= LARGEST_PAGE_BYTES) return record;
  const [input, result] = [record.input, record.result]
    .map((fields) => shrink(fields, LARGEST_PAGE_BYTES / 2));
  return { ...record, input, result, abridged: true };
}

/** Fits a page into a reply of modest size by abridging its largest inputs and results. */
export async function abridge(page: AsyncIterable<HistoryRecord>): Promise<ListedRecord[]> {
  const records = await Array.fromAsync(page, trim);
  const budget = PAGE_BYTES * Math.max(1, records.length / PAGE_RECORDS);
  if (jsonBytes(records) <= budget) return records;
  const frames = records.map((record) => ({ ...record, input: 0, result: 0, abridged: true }));
  const sizes = records.flatMap(({ input, result }) => [jsonBytes(input), jsonBytes(result)]);
  const share = Math.max(LEAST_BYTES, fairShare(sizes, budget - jsonBytes(frames)));
  return records.map((record, i) => {
    if (Math.max(sizes[2 * i], sizes[2 * i + 1]) <= share) return record;
    // The record has the seed too, so that is the first thing to go.
    const { seed: _, ...result } = record.result;
    const input = shrink(record.input, share);
    return { ...record, input, result: shrink(result, share), abridged: true };
  });
}
