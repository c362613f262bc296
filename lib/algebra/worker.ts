/** The thread in which algebra runs, so that the rest of the program keeps answering. */
import { ReckonerError } from "../errors.ts";
import { serveJobs } from "../workers/serve.ts";
import { type Job, runJob } from "./job.ts";

serveJobs((job: Job, shouldStop) => {
  try {
    return runJob(job, shouldStop);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new ReckonerError("The problem is too large or too deeply nested to work on");
  }
});
