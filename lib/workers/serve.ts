import { createContext, Script } from "node:vm";
import { ReckonerError } from "../errors.ts";
import { withLoading } from "../on_demand.ts";
import type { Order, Outcome, Report } from "./messages.ts";

/** Past this size a heap is given back by ending its worker, which V8 would be slow to do itself. */
const MOST_HEAP_BYTES = 150e6;

/**
 * Does one job, and throws a `ReckonerError` to refuse it. It asks `shouldStop` often, passing the
 * milliseconds that its next step will take if it knows them, and throws anything once that is true.
 * It may be run more than once, and may use `onDemand`.
 */
export type Work<Job, Answer> = (job: Job, shouldStop: (nextStepMs?: number) => boolean) => Answer;

// `Worker.terminate` cannot stop a busy loop, but a script's timeout can. The script is this fixed
// text: nothing that a user typed is ever run.
const script = new Script("run()");
const sandbox = createContext({});

function isSwollen(): boolean {
  return Deno.memoryUsage().heapTotal > MOST_HEAP_BYTES;
}

async function attempt<Job, Answer>(
  work: Work<Job, Answer>,
  { job, allowed, grace, stop }: Order<Job>,
): Promise<Outcome<Answer>> {
  let left = allowed;
  let toldToStop = false;

  /** Only the time within this counts against the job, not that of loading code between runs. */
  function runOnce(): Answer {
    const deadline = performance.now() + left;
    const shouldStop = (nextStepMs = 0): boolean =>
      toldToStop ||= Atomics.load(stop, 0) === 1 || performance.now() + nextStepMs > deadline;
    sandbox.run = () => work(job, shouldStop);
    const timeout = left === Infinity ? undefined : Math.ceil(Math.max(left, 0)) + grace;
    try {
      return script.runInContext(sandbox, { timeout });
    } finally {
      left = deadline - performance.now();
    }
  }

  try {
    return { answer: await withLoading(runOnce), spent: isSwollen() };
  } catch (error) {
    if (String(error).includes("Script execution timed out")) return { stopped: true, spent: true };
    if (toldToStop) return { stopped: true, spent: isSwollen() };
    if (error instanceof ReckonerError) return { refusal: error.message, spent: isSwollen() };
    return { failed: error as Error, spent: true };
  }
}

/** Makes this thread a worker of a pool. Jobs and answers cross by structured cloning. */
export function serveJobs<Job, Answer>(work: Work<Job, Answer>): void {
  const scope = self as unknown as Pick<Worker, "onmessage"> & {
    postMessage(report: Report<Answer>): void;
  };
  scope.onmessage = async ({ data }: MessageEvent<Order<Job>>) =>
    scope.postMessage(await attempt(work, data));
  scope.postMessage("ready");
}
