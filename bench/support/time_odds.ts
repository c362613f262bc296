// Times the distribution of one expression, given as the argument, and prints the findings as JSON.
import { distribution } from "../../mod.ts";
import { quantile } from "./timing.ts";

/** As in the icepool spelling of each workload. */
const DEPTH = 9;
const MILLISECONDS = 1000;

const work = () => distribution(Deno.args[0], { depth: DEPTH });
const times: number[] = [];
for (const end = performance.now() + MILLISECONDS; performance.now() < end;) {
  const start = performance.now();
  work();
  times.push(performance.now() - start);
}
const { mean, outcomes } = work();
const warm = quantile(times.slice(1), 0.5);
console.log(JSON.stringify({ first: times[0], warm, mean: `${mean}`, outcomes: outcomes.length }));
