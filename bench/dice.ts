// Parsing and rolling beside rpg-dice-roller. Reckoner also makes and hashes a seed for each roll.
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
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
    rounds: 15,
  });
  const ratio = peer / time;
  reportTarget(
    `${ours}: ${duration(time)}, rpg-dice-roller ${duration(peer)}, ${ratio.toFixed(1)}× as fast`,
    `${target}×`,
    ratio >= target,
  );
}
