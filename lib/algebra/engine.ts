/** Hands jobs to the worker one at a time. Nothing of algebra is loaded until the first job. */
import { ReckonerError } from "../errors.ts";
import type { ArgumentsOf, Job, OperationName } from "./job.ts";
import type { AlgebraOptions } from "./options.ts";
import type { AlgebraResult } from "./result.ts";
import type { WorkerReply, WorkerRequest } from "./worker.ts";

const DEFAULT_TIMEOUT = 5;
const MOST_TIMEOUT = 3600;
/** A worker keeps its process alive, so an idle one is ended after this long. */
const IDLE_MS = 200;
/** `deno task bundle` puts the worker beside the rest, as JavaScript. */
const WORKER_FILE = import.meta.url.endsWith(".js") ? "./worker.js" : "./worker.ts";

let worker: Worker | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let staysWarm = false;
let queue: Promise<unknown> = Promise.resolve();

/** Keeps the worker between jobs, for a program that ends itself with `Deno.exit`. */
export function keepWorkerWarm(): void {
  staysWarm = true;
}

function dismissWorker(): void {
  worker?.terminate();
  worker = undefined;
}

function exchange(request: WorkerRequest): Promise<WorkerReply> {
  const own = worker ??= new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    own.onmessage = ({ data }: MessageEvent<WorkerReply>) => resolve(data);
    own.onerror = (event) => {
      event.preventDefault();
      resolve({ broken: new ReckonerError(`The algebra worker could not run: ${event.message}`) });
    };
    own.postMessage(request);
  });
}

async function runInWorker(
  job: Job,
  timeout: number,
  signal?: AbortSignal,
): Promise<AlgebraResult> {
  signal?.throwIfAborted();
  clearTimeout(idleTimer);
  const cancelled = new Int32Array(new SharedArrayBuffer(4));
  const cancel = (): number => Atomics.store(cancelled, 0, 1);
  signal?.addEventListener("abort", cancel);
  try {
    const reply = await exchange({ job, allowed: timeout * 1000, cancelled });
    if ("broken" in reply) dismissWorker();
    signal?.throwIfAborted();
    if ("answer" in reply) return reply.answer;
    if ("refusal" in reply) throw new ReckonerError(reply.refusal);
    if ("broken" in reply && reply.broken !== "timeout") throw reply.broken;
    throw new ReckonerError(
      `No checked answer was reached within the timeout of ${timeout} seconds`,
    );
  } finally {
    signal?.removeEventListener("abort", cancel);
    if (!staysWarm) idleTimer = setTimeout(dismissWorker, IDLE_MS);
  }
}

/** Runs an operation after those already waiting. Its deadline counts from when it starts. */
export function submit<Name extends OperationName>(
  operation: Name,
  args: ArgumentsOf<Name>,
  { format, timeout = DEFAULT_TIMEOUT, signal }: AlgebraOptions,
): Promise<AlgebraResult> {
  if (!(timeout > 0 && timeout <= MOST_TIMEOUT)) {
    return Promise.reject(
      new ReckonerError(`timeout must be above 0 and at most ${MOST_TIMEOUT} seconds`),
    );
  }
  const turn = queue.then(() => runInWorker({ operation, args, format }, timeout, signal));
  queue = turn.catch(() => {});
  return turn;
}
