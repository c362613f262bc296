// Algebra beside another checkout of Reckoner, named by RECKONER_BASELINE: warm calls in this
// thread, from text to checked text, with the two taking turns on each problem.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Job, runJob } from "../lib/algebra/job.ts";
import { readCases } from "../tests/algebra/cases.ts";
import { duration, quantile, reportTarget } from "./support/timing.ts";

const ROUNDS = 7;

const baseline = Deno.env.get("RECKONER_BASELINE");
if (!baseline) {
  console.log("Skipped: set RECKONER_BASELINE to the folder of another checkout");
  Deno.exit(0);
}
const other = await import(pathToFileURL(resolve(baseline, "lib/algebra/job.ts")).href);
const runners: (typeof runJob)[] = [runJob, other.runJob];
const jobs = readCases("textbook").map(({ tool, args }) => ({ operation: tool, args }) as Job);

const best = runners.map(() => jobs.map(() => Infinity));
for (let round = 0; round < ROUNDS; round++) {
  for (const [j, job] of jobs.entries()) {
    for (const [i, run] of runners.entries()) {
      const start = performance.now();
      run(job, () => false);
      best[i][j] = Math.min(best[i][j], performance.now() - start);
    }
  }
}

const measures: Record<string, (times: number[]) => number> = {
  "median": (times) => quantile(times, 0.5),
  "95th percentile": (times) => quantile(times, 0.95),
  "total": (times) => times.reduce((a, b) => a + b),
};
console.log(`${jobs.length} problems, the best of ${ROUNDS} warm calls each`);
for (const [name, measure] of Object.entries(measures)) {
  const [own, theirs] = best.map(measure);
  const label = `${name}: ${duration(own)} against the baseline's ${duration(theirs)}`;
  reportTarget(
    `${label}, ${(own / theirs).toFixed(2)} times`,
    "at most 1.25",
    own <= 1.25 * theirs,
  );
}
