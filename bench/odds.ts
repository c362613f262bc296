// Exact distributions beside icepool's, when python3 can import it. Parsing is included.
import { distribution } from "../mod.ts";
import { runPython } from "./support/python.ts";
import { duration, race, reportTarget } from "./support/timing.ts";

const DEPTH = 9;

/** Each expression, and the same in icepool. */
const WORKLOADS = [
  ["100d6", "100 @ d(6)"],
  ["1000d6", "1000 @ d(6)"],
  ["100d100", "100 @ d(100)"],
  ["40d6+20d8+10d12", "40 @ d(6) + 20 @ d(8) + 10 @ d(12)"],
  ["50d6ro<3", "50 @ d(6).reroll([1, 2], depth=1)"],
  ["20d6kh3", "d(6).highest(20, 3)"],
  ["50d10kh10", "d(10).highest(50, 10)"],
  ["100d20kh50", "d(20).highest(100, 50)"],
  ["30d20dl10dh10", "d(20).pool(30)[10:20].sum()"],
  ["10d10!!kh5", "d(10).explode(depth=9).highest(10, 5)"],
  ["30d10!cs>=8", "30 @ Die([0] * 7 + [1, 1, 1 + Again], again_depth=9, again_end=0)"],
  ["20d6!", "20 @ d(6).explode(depth=9)"],
  ["8d6*4d8", "(8 @ d(6)) * (4 @ d(8))"],
  ["(10d10)d6", "(10 @ d(10)) @ d(6)"],
  [
    "{4d12+4d10+4d8+4d6}kh5",
    "Pool([d(12)] * 4 + [d(10)] * 4 + [d(8)] * 4 + [d(6)] * 4).highest(5).sum()",
  ],
];

interface PeerTimes {
  first: number;
  warm: number;
  mean: string;
  outcomes: number;
}

/** The first call in a new process, after the import. */
function timeFirstCall(expression: string): number {
  const script = `import { distribution } from "${new URL("../mod.ts", import.meta.url)}";
    const start = performance.now();
    distribution(Deno.args[0], { depth: ${DEPTH} });
    console.log(String(performance.now() - start));`;
  const args = ["eval", script, expression];
  const { stdout } = new Deno.Command(Deno.execPath(), { args }).outputSync();
  return Number(new TextDecoder().decode(stdout));
}

const ratios: number[] = [];
const rows: Record<string, object> = {};
for (const [expression, code] of WORKLOADS) {
  const work = () => distribution(expression, { depth: DEPTH });
  const [warm] = await race([work]);
  const peer = runPython<PeerTimes>("time_icepool.py", code);
  const { mean, outcomes } = work();
  if (peer && (peer.mean !== String(mean) || peer.outcomes !== outcomes.length)) {
    throw new Error(`icepool has a different distribution for ${expression}`);
  }
  if (peer) ratios.push(peer.warm / warm);
  rows[expression] = {
    warm: duration(warm),
    "first call": duration(timeFirstCall(expression)),
    ...peer &&
      {
        "icepool warm": duration(peer.warm),
        "icepool first": duration(peer.first),
        ratio: Math.round(peer.warm / warm),
      },
  };
}
console.table(rows);

if (ratios.length < WORKLOADS.length) {
  console.log("python3 cannot run icepool, so no ratios are judged");
} else {
  const least = Math.min(...ratios);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  reportTarget(`Least lead over icepool: ${least.toFixed(0)}×`, "10×", least >= 10);
  reportTarget(`Geometric mean: ${mean.toFixed(0)}×`, "100×", mean >= 100);
}
