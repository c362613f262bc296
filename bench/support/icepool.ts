// Each workload gets a fresh process on both sides, so that none warms the code for another.
import { fileURLToPath } from "node:url";
import { runPython } from "./python.ts";
import { duration, reportTarget } from "./timing.ts";

export type Workload = [ours: string, icepool: string];

/** Milliseconds for the first call after the import, and the median of the later ones. */
interface Times {
  first: number;
  warm: number;
  mean: string;
  outcomes: number;
}

function timeOurs(expression: string): Times {
  const args = ["run", fileURLToPath(new URL("time_odds.ts", import.meta.url)), expression];
  const { stdout } = new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).outputSync();
  return JSON.parse(new TextDecoder().decode(stdout));
}

function geometricMean(ratios: number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

/** Prints the times of both, parsing included, and judges the warm leads against the targets. */
export function raceIcepool(workloads: Workload[], targets: { mean: number; least: number }): void {
  const [warm, first]: number[][] = [[], []];
  const rows: Record<string, object> = {};
  for (const [expression, code] of workloads) {
    const [ours, peer] = [timeOurs(expression), runPython<Times>("time_icepool.py", code)];
    if (peer && (peer.mean !== ours.mean || peer.outcomes !== ours.outcomes)) {
      throw new Error(`icepool has a different distribution for ${expression}`);
    }
    if (peer) {
      warm.push(peer.warm / ours.warm);
      first.push(peer.first / ours.first);
    }
    rows[expression.slice(0, 36)] = {
      warm: duration(ours.warm),
      ...peer && { "icepool warm": duration(peer.warm), lead: Number(warm.at(-1)?.toFixed(1)) },
      first: duration(ours.first),
      ...peer && { "icepool first": duration(peer.first) },
    };
  }
  console.table(rows);
  if (warm.length < workloads.length) {
    return console.log("python3 cannot run icepool, so no ratios are judged");
  }
  const [mean, least] = [geometricMean(warm), Math.min(...warm)];
  reportTarget(
    `Warm, geometric mean: ${mean.toFixed(0)}×`,
    `${targets.mean}×`,
    mean >= targets.mean,
  );
  reportTarget(`Warm, least: ${least.toFixed(1)}×`, `${targets.least}×`, least >= targets.least);
  const [cold, worst] = [geometricMean(first), Math.min(...first)].map((lead) => lead.toFixed(1));
  console.log(`First call: ${cold}× in geometric mean, and ${worst}× at the least`);
}
