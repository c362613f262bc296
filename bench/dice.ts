// Parsing and rolling beside rpg-dice-roller. Reckoner also makes and hashes a seed for each roll.
import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import { roll } from "../mod.ts";
import { duration, race, reportTarget } from "./support/timing.ts";

/** The peer rolls at most 999 dice to a term. */
const TEN_THOUSAND_D6 = `${"999d6+".repeat(10)}10d6`;

const CONTESTS = [
  { ours: "4d6kh3+2", theirs: "4d6kh3+2", target: 5 },
  { ours: "10000d6", theirs: TEN_THOUSAND_D6, target: 10 },
];

for (const { ours, theirs, target } of CONTESTS) {
  const [time, peer] = await race([() => roll(ours).total, () => new DiceRoll(theirs).total], {
    rounds: 41,
  });
  const ratio = peer / time;
  reportTarget(
    `${ours}: ${duration(time)}, rpg-dice-roller ${duration(peer)}, ${ratio.toFixed(1)}× as fast`,
    `${target}×`,
    ratio >= target,
  );
}

// The peer above is unseeded and asked only for a total. This is the work that Reckoner always does.
let seed = 0;
// Its documentation calls `seed`, which its types mark as private.
const twister = NumberGenerator.engines.MersenneTwister19937 as unknown as {
  seed(seed: number): { next(): number };
};
const [time, peer] = await race([() => roll("4d6kh3+2").text, () => {
  NumberGenerator.generator.engine = twister.seed(seed++);
  return new DiceRoll("4d6kh3+2").output;
}], { rounds: 41 });
console.log(
  `4d6kh3+2, both seeded and with a line of text: ${duration(time)}, rpg-dice-roller ${
    duration(peer)
  }, ` +
    `${(peer / time).toFixed(1)}× as fast`,
);
