/** What a pool sends to a worker. */
export interface Order<Job> {
  job: Job;
  /** Milliseconds, which may be `Infinity`. */
  allowed: number;
  /** How many more it has to notice its deadline before it is cut off. */
  grace: number;
  /** Its one number becomes 1 when the job should stop. */
  stop: Int32Array;
}

/** How a job ended. `stopped` is one that ran out of time or was told to stop. */
export type Ending<Answer> =
  | { answer: Answer }
  | { refusal: string }
  | { stopped: true }
  | { failed: Error };

/** A `spent` worker takes no more jobs: its state cannot be trusted, or its heap has swollen. */
export type Outcome<Answer> = Ending<Answer> & { spent: boolean };

/** What a worker sends: once that its code has loaded, and then the outcome of each order. */
export type Report<Answer> = "ready" | Outcome<Answer>;
