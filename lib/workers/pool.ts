import { ReckonerError } from "../errors.ts";
import type { Ending } from "./messages.ts";
import { Thread } from "./thread.ts";

/** A worker keeps its process alive, so an idle one is ended after this long. */
const IDLE_MS = 200;

/** In a program that ends itself, workers past the first are kept this long. */
const WARM_IDLE_MS = 30_000;

/** Waiting this long for a busy worker is still quicker than starting another. */
const PATIENCE_MS = 50;

/** The milliseconds of a job's trials on the spare worker: for a trivial job, then a routine one. */
const TRIALS_MS = [100, 1000];

/** How long a job has to notice its deadline before it is cut off, as inside one huge product. */
const GRACE_MS = 100;

/** Longer in a trial, because cutting one off costs the time to start another spare. */
const TRIAL_GRACE_MS = 500;

let staysWarm = false;

/** Keeps workers between jobs, for a program that ends itself with `Deno.exit`. */
export function keepWorkersWarm(): void {
  staysWarm = true;
}

/** What ends a job early. */
export interface JobLimits {
  /** In seconds, counted from when the job starts; none unless given. */
  timeout?: number;
  signal?: AbortSignal;
}

interface Task<Job, Answer> {
  job: Job;
  timeout: number;
  /** How many trials it has failed to finish in. */
  tried: number;
  settle: PromiseWithResolvers<Answer>;
}

/** One run of a task on a worker. */
interface Shift<Job, Answer> {
  task: Task<Job, Answer>;
  onSpare: boolean;
  stop: Int32Array;
  /** Whether it has run for longer than others will wait for it. */
  slow: boolean;
}

interface Idle<Job, Answer> {
  thread: Thread<Job, Answer>;
  timer: ReturnType<typeof setTimeout>;
}

/**
 * Runs jobs in workers, so that a quick one never waits for slow ones. Nobody knows beforehand which
 * is which. So while slow jobs fill the slots, each newcomer is tried briefly on a spare worker, and
 * only if it does not finish there does it queue for a slot. A job must therefore be safe to repeat.
 */
export class Pool<Job, Answer> {
  readonly #area: string;
  readonly #slots: number;
  readonly #trialsMs: number[];
  /** In order of arrival, those that are running included. */
  readonly #tasks = new Set<Task<Job, Answer>>();
  readonly #shifts = new Map<Task<Job, Answer>, Shift<Job, Answer>>();
  readonly #idle: Idle<Job, Answer>[] = [];

  /**
   * `lib/<area>/worker.ts` must call `serveJobs`. `slots` is how many jobs may run for their whole
   * time at once. No worker is started before it is needed.
   */
  constructor(area: string, slots: number, trialsMs = TRIALS_MS) {
    this.#area = area;
    this.#slots = slots;
    this.#trialsMs = trialsMs;
  }

  /** A refusal or a timeout is a `ReckonerError`. Cancelling rejects at once. */
  async run(job: Job, { timeout = Infinity, signal }: JobLimits = {}): Promise<Answer> {
    signal?.throwIfAborted();
    const task: Task<Job, Answer> = { job, timeout, tried: 0, settle: Promise.withResolvers() };
    const cancel = (): void => {
      this.#tasks.delete(task);
      const shift = this.#shifts.get(task);
      if (shift) Atomics.store(shift.stop, 0, 1);
      task.settle.reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    this.#tasks.add(task);
    this.#dispatch();
    try {
      return await task.settle.promise;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  #dispatch(): void {
    const shifts = [...this.#shifts.values()];
    const inSlots = shifts.filter(({ onSpare }) => !onSpare);
    // Quick jobs, however many, need only the one worker.
    if (inSlots.length > 0 && !inSlots.some(({ slow }) => slow) && this.#idle.length === 0) return;
    const waiting = this.#tasks.values().filter((task) => !this.#shifts.has(task));
    if (inSlots.length < this.#slots) {
      const oldest = waiting.next().value;
      if (oldest) this.#start(oldest);
    } else this.#useSpare([...waiting], shifts.find(({ onSpare }) => onSpare));
  }

  /** The slots take the oldest jobs, so the spare takes the newest: it is behind the most. */
  #useSpare(waiting: Task<Job, Answer>[], trial?: Shift<Job, Answer>): void {
    for (const [tried, ms] of this.#trialsMs.entries()) {
      const newest = waiting.findLast((task) => task.tried === tried);
      if (!newest) continue;
      if (!trial) return this.#start(newest, ms);
      // A longer trial gives way to a shorter one.
      if (trial.task.tried > tried) Atomics.store(trial.stop, 0, 1);
    }
  }

  #start(task: Task<Job, Answer>, trialMs?: number): void {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    const shift = { task, onSpare: trialMs !== undefined, stop, slow: false };
    const idle = this.#idle.pop();
    clearTimeout(idle?.timer);
    const thread = idle?.thread ?? new Thread<Job, Answer>(this.#area);
    this.#shifts.set(task, shift);

    const allowed = Math.min(1000 * task.timeout, trialMs ?? Infinity);
    const isTrial = allowed === trialMs;
    const order = { job: task.job, allowed, grace: isTrial ? TRIAL_GRACE_MS : GRACE_MS, stop };
    let patience: ReturnType<typeof setTimeout> | undefined;
    const started = (): void => {
      patience = setTimeout(() => {
        shift.slow = true;
        this.#dispatch();
      }, PATIENCE_MS);
    };
    thread.run(order, started).then((outcome) => {
      clearTimeout(patience);
      this.#shifts.delete(task);
      if (outcome.spent) thread.end();
      else this.#rest(thread);
      const wasInterrupted = Atomics.load(stop, 0) === 1;
      if (!("stopped" in outcome && (isTrial || wasInterrupted))) this.#conclude(task, outcome);
      else if (!wasInterrupted) task.tried++;
      this.#dispatch();
    });
    this.#dispatch();
  }

  #conclude(task: Task<Job, Answer>, ending: Ending<Answer>): void {
    const { resolve, reject } = task.settle;
    this.#tasks.delete(task);
    if ("answer" in ending) return resolve(ending.answer);
    if ("failed" in ending) return reject(ending.failed);
    const timedOut = `No checked answer was reached within the timeout of ${task.timeout} seconds`;
    reject(new ReckonerError("refusal" in ending ? ending.refusal : timedOut));
  }

  #rest(thread: Thread<Job, Answer>): void {
    const retire = (): void => {
      if (staysWarm && this.#idle.length === 1) return;
      this.#idle.splice(this.#idle.indexOf(idle), 1);
      thread.end();
    };
    const idle = { thread, timer: setTimeout(retire, staysWarm ? WARM_IDLE_MS : IDLE_MS) };
    this.#idle.push(idle);
  }
}
