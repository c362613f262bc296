// A plot of three functions, from their text to a PNG, beside matplotlib when python3 can import it.
// Reckoner's time includes finding roots and extrema, and the trip to its worker.
import { plot } from "../mod.ts";
import { runPython } from "./support/python.ts";
import { duration, quantile, reportTarget } from "./support/timing.ts";

const FUNCTIONS = ["sin(x)", "x^3/50 - x/3", "exp(-x^2/4)*cos(2x)"];
/** The two take turns, so that a busy machine slows them alike. */
const TURNS = 3;
/** The calls of each turn, of which the first few warm up. */
const [CALLS, WARM_UP] = [20, 5];

async function timePlots(): Promise<number[]> {
  const times = [];
  for (let call = 0; call < CALLS; call++) {
    const start = performance.now();
    await plot({ functions: FUNCTIONS, from: -6, to: 6 }, { png: true });
    times.push(performance.now() - start);
  }
  return times;
}

const [own, theirs]: number[][] = [[], []];
let version: string | undefined;
for (let turn = 0; turn < TURNS; turn++) {
  const times = await timePlots();
  if (turn === 0) console.log(`First call, which loads the worker: ${duration(times[0])}`);
  own.push(...times.slice(WARM_UP));
  const peer = runPython<{ version: string; times: number[] }>("time_matplotlib.py", `${CALLS}`);
  theirs.push(...peer?.times.slice(WARM_UP) ?? []);
  version = peer?.version;
}

const median = quantile(own, 0.5);
if (version) {
  const peer = quantile(theirs, 0.5);
  const beside = `matplotlib ${version} ${duration(peer)}, ratio ${(median / peer).toFixed(2)}`;
  reportTarget(`Warm median: ${duration(median)}, ${beside}`, "at most 1", median <= peer);
} else {
  console.log(`Warm median: ${duration(median)}; python3 has no matplotlib, so no ratio is judged`);
}
