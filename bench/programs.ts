// The odds of dice programs beside icepool's, when python3 can import it.
import { raceIcepool, type Workload } from "./support/icepool.ts";

/** Each program, and the same in icepool. */
const WORKLOADS: Workload[] = [
  ["largest_set(20d10)", "d(10).pool(20).largest_count()"],
  ["longest_run(12d12)", "d(12).pool(12).largest_straight()"],
  ["sets(15d10, 2)", 'd(10).pool(15).keep_counts(">=", 2).unique().size()'],
  ["p = 20d20; max(p) - min(p)", "d(20).pool(20)[-1, ..., 1].sum()"],
  [
    "p = 60d6; if count(p == 1) > 15 then 0 else count(p >= 5)",
    "(60 @ d(6).map(lambda x: Vector((int(x == 1), int(x >= 5))))).map(lambda a, b: 0 if a > 15 else b)",
  ],
  [
    "dmg = 20d6; sum(12x (if d20+2 >= 15 then dmg/2 else dmg))",
    "(20 @ d(6)).map(lambda x: 12 @ d(20).map(lambda r: x // 2 if r >= 13 else x))",
  ],
  [
    "swing(r) = if r == 20 then 8d8+4 else if r >= 8 then 4d8+4 else 0; sum(20x swing(d20))",
    "20 @ d(20).map(lambda r: 8 @ d(8) + 4 if r == 20 else 4 @ d(8) + 4 if r >= 8 else 0)",
  ],
  ["largest_set(draw(13, {1..13: 4}))", "Deck(range(1, 14), times=4).deal(13).largest_count()"],
  [
    "left(hp, n) = if hp <= 0 or n == 0 then max(hp, 0) else left(hp - (if d20 >= 9 then 2d6+4 else 0), n - 1); left(120, 15)",
    "map(lambda hp, hit: max(hp - hit, 0), 120, (d(20) >= 9).if_else(2 @ d(6) + 4, 0), repeat=15)",
  ],
];

raceIcepool(WORKLOADS, { mean: 30, least: 5 });
