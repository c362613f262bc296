import { ReckonerError } from "../errors.ts";
import type { Order, Outcome, Report } from "./messages.ts";

/** A worker's code could not be loaded, most likely for lack of permission to read it. */
export class WorkerUnavailable extends ReckonerError {}

/** `deno task bundle` keeps each worker's path, and puts the shared code at the top. */
function scriptOf(area: string): URL {
  const isBundled = import.meta.url.endsWith(".js");
  return new URL(isBundled ? `./lib/${area}/worker.js` : `../${area}/worker.ts`, import.meta.url);
}

/** One worker, which does one job at a time. */
export class Thread<Job, Answer> {
  readonly #worker: Worker;
  readonly #ready = Promise.withResolvers<void>();
  #isReady = false;
  #settle?: (outcome: Outcome<Answer>) => void;

  constructor(area: string) {
    this.#worker = new Worker(scriptOf(area), { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<Report<Answer>>) => {
      if (data !== "ready") return this.#settle?.(data);
      this.#isReady = true;
      this.#ready.resolve();
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const problem = `The ${area} worker could not run: ${event.message}`;
      const failed = this.#isReady ? new Error(problem) : new WorkerUnavailable(problem);
      this.#settle?.({ failed, spent: true });
    };
  }

  /** Resolves when the job ends. `started` is called first, once the worker's code has loaded. */
  run(order: Order<Job>, started: () => void): Promise<Outcome<Answer>> {
    return new Promise((resolve) => {
      this.#settle = resolve;
      this.#ready.promise.then(() => {
        this.#worker.postMessage(order);
        started();
      }).catch((failed) => resolve({ failed, spent: false }));
    });
  }

  end(): void {
    this.#worker.terminate();
  }
}
