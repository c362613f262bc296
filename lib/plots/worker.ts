/** The thread in which plots are worked out and drawn, so that the rest keeps answering. */
import { serveJobs } from "../workers/serve.ts";
import { runJob } from "./job.ts";

serveJobs(runJob);
