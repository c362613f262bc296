import { ReckonerError } from "../errors.ts";

/** The job is past a size limit or has used up its allowance of work. */
export class TooLarge extends ReckonerError {}

/** The deadline passed or the caller cancelled. No method may catch this and carry on. */
export class Interrupted extends Error {}

/** One unit is roughly one node built or one coefficient multiplied. */
const JOB_ALLOWANCE = 30_000_000;
const POLL_EVERY = 4096;

let spent = 0;
let ceiling = Infinity;
let nextPoll = POLL_EVERY;
let shouldStop: () => boolean = () => false;

/** Starts the count for a new job, which ends early once `stop` returns true. */
export function startJob(stop: () => boolean): void {
  [spent, ceiling, nextPoll, shouldStop] = [0, JOB_ALLOWANCE, POLL_EVERY, stop];
}

/**
 * Counts work inside loops. Methods give up by count, not by the clock, so that a problem gets the
 * same answer on a slow machine as on a fast one.
 */
export function spend(units = 1): void {
  // Work that is refused is never done, so it costs the methods that follow nothing.
  spent = Math.min(spent + units, ceiling + 1);
  if (spent > ceiling) throw new TooLarge("The problem takes more work than one call may use");
  if (spent < nextPoll) return;
  nextPoll = spent + POLL_EVERY;
  if (shouldStop()) throw new Interrupted();
}

/** Runs a method that may refuse or run out of `allowance`, giving undefined when it does. */
export function attempt<T>(method: () => T, allowance = Infinity): T | undefined {
  const outer = ceiling;
  ceiling = Math.min(outer, spent + allowance);
  try {
    return method();
  } catch (error) {
    if (error instanceof ReckonerError && spent <= outer) return undefined;
    throw error;
  } finally {
    ceiling = outer;
  }
}
