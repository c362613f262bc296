import { freshSeed } from "../random/generator.ts";

const TIME_DIGITS = 9;
const LAST_TIME = 36 ** TIME_DIGITS - 1;

let latestTime = 0;
let sequence = 0;

/** What the id of every record from this millisecond starts with. */
export function idPrefix(time: number): string {
  return Math.min(Math.max(time, 0), LAST_TIME).toString(36).padStart(TIME_DIGITS, "0");
}

/** Whether an id can express this time: from 1970 to about the year 5000. */
export function isRecordableTime(time: number): boolean {
  return time >= 0 && time < LAST_TIME;
}

/**
 * The time, a count that orders this process's records within a millisecond, and 40 random bits
 * that set them apart from another process's. So writers never have to agree on anything.
 */
export function newId(time: number): string {
  sequence = time === latestTime ? sequence + 1 : 0;
  latestTime = time;
  return idPrefix(time) + sequence.toString(36).padStart(3, "0") + freshSeed().slice(0, 10);
}

/** Whether text has the form of an id. */
export function isId(text: string): boolean {
  return /^[0-9a-z]{22,30}$/.test(text);
}
