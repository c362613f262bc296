// Algebra beside SymPy, when python3 can import it: from text to text, with Reckoner's check and
// the trip to its worker included.
import { fileURLToPath } from "node:url";
import { readCases } from "../tests/algebra/cases.ts";
import { runPython } from "./support/python.ts";
import { duration, quantile, reportTarget } from "./support/timing.ts";
import { submit } from "../lib/algebra/engine.ts";
import { type Job, runJob } from "../lib/algebra/job.ts";
import { newContext } from "../lib/algebra/methods.ts";

const jobs = readCases("textbook").map(({ tool, args }) => ({ operation: tool, args }) as Job);

async function timeEach(): Promise<number[]> {
  const times = [];
  for (const { operation, args } of jobs) {
    const start = performance.now();
    await submit(operation, args, {});
    times.push(performance.now() - start);
  }
  return times;
}

const [first, ...cold] = await timeEach();
const warm = await timeEach();
console.log(`${jobs.length} problems. First call, which loads the worker: ${duration(first)}`);
console.log(`Median on the first pass: ${duration(quantile(cold, 0.5))}`);

const cases = fileURLToPath(new URL("../tests/algebra/cases/textbook.jsonl", import.meta.url));
const peer = runPython<{ version: string; times: number[] }>("time_sympy.py", cases);
for (const [name, share] of [["median", 0.5], ["95th percentile", 0.95]] as const) {
  const own = quantile(warm, share);
  if (!peer) {
    console.log(`Warm ${name}: ${duration(own)}; python3 cannot run SymPy, so no ratio is judged`);
    continue;
  }
  const theirs = quantile(peer.times, share);
  reportTarget(
    `Warm ${name}: ${duration(own)}, SymPy ${peer.version} ${duration(theirs)}, ratio ${
      (own / theirs).toFixed(2)
    }`,
    "at most 0.5",
    own <= theirs / 2,
  );
}

const answers = new Map<string, number>();
for (const job of jobs) {
  const context = newContext();
  runJob(job, () => false, context);
  for (const method of context.credited()) answers.set(method, (answers.get(method) ?? 0) + 1);
}
console.log("Answers in which each proposer had a part:");
for (const [method, count] of [...answers].sort((a, b) => b[1] - a[1])) {
  console.log(`${`${count}`.padStart(5)}  ${method}`);
}
