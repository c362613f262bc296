import { ReckonerError } from "../errors.ts";

/** How long another process may hold the lock. */
const PATIENCE_MS = 5000;

/** A file has no such deadline: there a long wait is only a long queue. */
const REMOTE_DEADLINE_MS = 5000;

/** The store failed, or holds what Reckoner did not write. The caller's input is not at fault. */
export class HistoryError extends ReckonerError {}

const REMEDY = "Restore a backup, or start with another --history file";

/** The error for a stored value that cannot be read. It quotes none of it: it may hold a secret. */
export function damaged(what: string): HistoryError {
  return new HistoryError(`The history is damaged: ${what} cannot be read. ${REMEDY}`);
}

/** Waits a random part of `most` milliseconds, so that two processes do not collide again in step. */
export function jitter(most: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, Math.random() * most));
}

/** Runs an operation on the store, trying again while another process holds its lock. */
export async function retryWhileLocked<T>(operation: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 2;; pause = Math.min(2 * pause, 100)) {
    try {
      return await operation();
    } catch (error) {
      if (!/database is (locked|busy)/.test(String(error)) || Date.now() > deadline) throw error;
    }
    await jitter(pause);
  }
}

/** Like {@link retryWhileLocked}, and any other failure is put down to the history. */
export async function useStore<T>(operation: () => Promise<T>): Promise<T> {
  try {
    return await retryWhileLocked(operation);
  } catch (error) {
    const { message } = error as Error;
    throw new HistoryError(
      /malformed|corrupt|not a database/i.test(message)
        ? `The history is damaged (${message}). ${REMEDY}`
        : `The history could not be used: ${message}`,
    );
  }
}

/** Deno KV tries a remote store again for ever, and every call would wait with it. */
export async function withinRemoteDeadline<T>(operation: Promise<T>): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const problem = `The remote history did not answer within ${REMOTE_DEADLINE_MS / 1000} seconds`;
  const timer = setTimeout(() => reject(new HistoryError(problem)), REMOTE_DEADLINE_MS);
  try {
    return await Promise.race([operation, late]);
  } finally {
    clearTimeout(timer);
  }
}
