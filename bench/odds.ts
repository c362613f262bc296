// Exact distributions beside icepool's, when python3 can import it.
import { raceIcepool, type Workload } from "./support/icepool.ts";

/** Each expression, and the same in icepool. */
const WORKLOADS: Workload[] = [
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

raceIcepool(WORKLOADS, { mean: 150, least: 20 });
