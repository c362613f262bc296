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

/** A number and then a letter. Without one, the table of units is never loaded. */
const MAY_HAVE_UNIT = /\d ?[A-Za-z]/;
let atOnce: typeof import("./at_once.ts") | undefined;

/** Whether a job might be plain arithmetic on quantities, which needs no worker. */
function mayBePlain(job: Job): job is Job<"evaluate"> {
  const { expression, values = {} } = job.args as ArgumentsOf<"evaluate">;
  return job.operation === "evaluate" && !job.assume && !job.format &&
    MAY_HAVE_UNIT.test(expression) && Object.keys(values).length === 0;
}

/** Runs an operation in a worker. Its deadline counts from when it starts. */
export async function submit<Name extends OperationName>(
  operation: Name,
  args: ArgumentsOf<Name>,
  { assume, format, timeout = DEFAULT_TIMEOUT, signal }: AlgebraOptions,
): Promise<AlgebraResult> {
  if (!(timeout > 0 && timeout <= MOST_TIMEOUT)) {
    throw new ReckonerError(`timeout must be above 0 and at most ${MOST_TIMEOUT} seconds`);
  }
  const job: Job = { operation, args, assume, format };
  if (mayBePlain(job) && !signal?.aborted) {
    atOnce ??= await import("./at_once.ts");
    const answer = atOnce.evaluatedAtOnce(job.args);
    if (answer) return answer;
  }
  return pool.run(job, { timeout, signal });
}
