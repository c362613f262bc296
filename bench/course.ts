// University mathematics beside SymPy, when python3 can import it: from text to text, warm, with
// Reckoner's check and the trip to its worker included. `deno task bench course -- FILE` takes other
// cases, one `{"tool": …, "args": …}` a line.
import { fileURLToPath } from "node:url";
import { submit } from "../lib/algebra/engine.ts";
import type { Job } from "../lib/algebra/job.ts";
import { lehmer } from "../lib/numerics/lehmer.ts";
import { runPython } from "./support/python.ts";
import { duration, quantile, reportTarget } from "./support/timing.ts";

interface Case {
  tool: Job["operation"];
  args: Job["args"] & { assume?: string };
}

/** Null where there is no answer. */
type Times = (number | null)[];

async function timeEach(cases: readonly Case[]): Promise<Times> {
  const times: Times = [];
  for (const { tool, args: { assume, ...args } } of cases) {
    const start = performance.now();
    const isAnswered = await submit(tool, args as Job["args"], { assume }).then(
      () => true,
      () => false,
    );
    times.push(isAnswered ? performance.now() - start : null);
  }
  return times;
}

/** Compares the medians over the cases that both answer, each after one pass to warm up. */
async function compare(title: string, file: string, mostRatio: number): Promise<void> {
  const cases = Deno.readTextFileSync(file).trim().split("\n").map((line): Case =>
    JSON.parse(line)
  );
  await timeEach(cases);
  const own = await timeEach(cases);
  const peer = runPython<{ version: string; times: Times }>("time_sympy_course.py", file);
  const isShared = (i: number): boolean => own[i] !== null && peer?.times[i] !== null;
  const shared = (times: Times): number[] =>
    times.flatMap((time, i) => isShared(i) ? time ?? [] : []);
  const median = quantile(shared(own), 0.5);
  if (!peer) {
    return console.log(
      `${title}: ${duration(median)}; python3 cannot run SymPy, so no ratio is judged`,
    );
  }
  const theirs = quantile(shared(peer.times), 0.5);
  reportTarget(
    `${title}, median of the ${shared(own).length} of ${cases.length} that both answer: ${
      duration(median)
    }, ` +
      `SymPy ${peer.version} ${duration(theirs)}, ratio ${(median / theirs).toFixed(2)}`,
    `at most ${mostRatio.toFixed(2)}`,
    median <= mostRatio * theirs,
  );
}

const [SIZE, MATRICES] = [30, 9];

function inverses(): string {
  const random = lehmer(1);
  const entries = (): number[] => Array.from({ length: SIZE }, () => random() % 19 - 9);
  return Array.from({ length: MATRICES }, () => {
    const expression = `inv(${JSON.stringify(Array.from({ length: SIZE }, entries))})`;
    return JSON.stringify({ tool: "simplify", args: { expression } });
  }).join("\n");
}

const ownCases = fileURLToPath(new URL("support/course.jsonl", import.meta.url));
await compare("Problems", Deno.args[0] ?? ownCases, 1 / 3);

const file = Deno.makeTempFileSync({ suffix: ".jsonl" });
try {
  Deno.writeTextFileSync(file, inverses());
  await compare(`Exact ${SIZE}×${SIZE} inverse`, file, 1);
} finally {
  Deno.removeSync(file);
}
