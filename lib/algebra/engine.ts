/** Hands jobs to a pool of workers. Nothing of algebra is loaded until the first job. */
import { ReckonerError } from "../errors.ts";
import { Pool } from "../workers/pool.ts";
import type { ArgumentsOf, Job, OperationName } from "./job.ts";
import type { AlgebraOptions } from "./options.ts";
import type { AlgebraResult } from "./result.ts";

const DEFAULT_TIMEOUT = 5;
const MOST_TIMEOUT = 3600;

/** With the pool's spare that is three workers, of about 40 MB each. */
const SLOTS = 2;

const pool = new Pool<Job, AlgebraResult>("algebra", SLOTS);

/** Runs an operation in a worker. Its deadline counts from when it starts. */
export function submit<Name extends OperationName>(
  operation: Name,
  args: ArgumentsOf<Name>,
  { assume, format, timeout = DEFAULT_TIMEOUT, signal }: AlgebraOptions,
): Promise<AlgebraResult> {
  if (!(timeout > 0 && timeout <= MOST_TIMEOUT)) {
    return Promise.reject(
      new ReckonerError(`timeout must be above 0 and at most ${MOST_TIMEOUT} seconds`),
    );
  }
  return pool.run({ operation, args, assume, format }, { timeout, signal });
}
