/** The thread in which algebra runs, so that the rest of the program keeps answering. */
import { ReckonerError } from "../errors.ts";
import { Interrupted } from "../numerics/budget.ts";
import { type Job, runJob } from "./job.ts";
import type { AlgebraResult } from "./result.ts";

import { createContext, Script } from "node:vm";

export interface WorkerRequest {
  job: Job;
  /** Milliseconds. */
  allowed: number;
  /** Its one number becomes 1 when the caller cancels. */
  cancelled: Int32Array;
}

/** `stopped` is a job that gave up by itself. After `broken` the worker's state cannot be trusted. */
export type WorkerReply =
  | { answer: AlgebraResult }
  | { refusal: string }
  | { stopped: true }
  | { broken: "timeout" | Error };

/** How long a job has to notice its deadline before it is cut off, as inside one huge multiplication. */
const GRACE_MS = 100;

function replyTo({ job, allowed, cancelled }: WorkerRequest): WorkerReply {
  const deadline = performance.now() + allowed;
  sandbox.run = () =>
    runJob(job, () => Atomics.load(cancelled, 0) === 1 || performance.now() > deadline);
  try {
    return { answer: script.runInContext(sandbox, { timeout: Math.ceil(allowed) + GRACE_MS }) };
  } catch (error) {
    if (error instanceof ReckonerError) return { refusal: error.message };
    if (error instanceof Interrupted) return { stopped: true };
    if (error instanceof RangeError) {
      return { refusal: "The problem is too large or too deeply nested to work on" };
    }
    return { broken: performance.now() > deadline ? "timeout" : error as Error };
  }
}

// `Worker.terminate` cannot stop a busy loop, but a script's timeout can. The script is this fixed
// text: nothing that a user typed is ever run.
const script = new Script("run()");
const sandbox = createContext({});

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
scope.onmessage = ({ data }: MessageEvent<WorkerRequest>) => scope.postMessage(replyTo(data));
