// Resident memory over 50,000 recorded calls, or as many as the argument says. Their arguments vary,
// so a cache without a bound shows.

import { Connection, reckoner, scratchHistory } from "./support/stdio.ts";
import { quantile, reportTarget } from "./support/timing.ts";

const CALLS = Number(Deno.args[0] ?? 50_000);
const CALLS_PER_SAMPLE = 500;

const MIX: ((n: number) => [tool: string, args: object])[] = [
  (n) => ["roll_dice", { expression: `4d6kh3+${n}`, session: `session ${n}` }],
  (n) => ["probability_calculate", { expression: `${n % 19 + 1}d6+${n}`, target: n + 10 }],
  (n) => ["attack_roll", { attack_bonus: n % 11, armor_class: 15, damage: `2d6+${n}` }],
  (n) => ["random_normal", { mean: n, count: 10 }],
  (n) => ["convert_unit", { value: n, from_unit: "mph", to_unit: "km/h" }],
  (n) => ["physics_projectile", { velocity: n % 97 + 1, angle: 40 }],
  (n) => ["roll_dice", { expression: `${n % 97 + 1}d10!`, format: "steps" }],
  (n) => ["derivative", { expression: `${n}x^2 sin(x)` }],
  (n) => ["solve", { equation: `x^2 = ${n}` }],
  () => ["history", { tool: "roll_dice" }],
];

using history = scratchHistory();
await using server = await Connection.open(reckoner("--history", history.path));
const samples: number[] = [];
for (let n = 1; n <= CALLS; n++) {
  await server.call(...MIX[n % MIX.length](n));
  if (n % CALLS_PER_SAMPLE === 0) samples.push(server.residentMegabytes());
}

// The median of each fifth, because the heap rises and falls between collections.
const fifth = samples.length / 5;
const levels = [0, 1, 2, 3, 4].map((i) => quantile(samples.slice(i * fifth, (i + 1) * fifth), 0.5));
reportTarget(
  `Resident in each ${CALLS / 5} calls: ${levels.map((level) => level.toFixed(0)).join(", ")} MB`,
  "the last within 10% of the second",
  levels[4] <= 1.1 * levels[1],
);
