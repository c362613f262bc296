// Parsing and rolling beside rpg-dice-roller. Reckoner always makes and hashes a seed for a roll,
// and writes its line of text.
import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import { roll } from "../mod.ts";
import { duration, race, reportTarget } from "./support/timing.ts";

const SMALL = "4d6kh3+2";
/** The peer rolls at most 999 dice to a term. */
const TEN_THOUSAND_D6 = `${"999d6+".repeat(10)}10d6`;

async function contest(expression: string, peerWork: string, peer: () => unknown, target?: number) {
  const [ours, theirs] = await race([() => roll(expression), peer], { rounds: 41 });
  const ratio = theirs / ours;
  const finding = `${expression}: ${duration(ours)}, rpg-dice-roller (${peerWork}) ` +
    `${duration(theirs)}, ${ratio.toFixed(1)}× as fast`;
  if (target) reportTarget(finding, `${target}×`, ratio >= target);
  else console.log(finding);
}

await contest(SMALL, "unseeded total", () => new DiceRoll(SMALL).total);
await contest("10000d6", "unseeded total", () => new DiceRoll(TEN_THOUSAND_D6).total, 10);

// Its documentation calls `seed`, which its types mark as private.
const twister = NumberGenerator.engines.MersenneTwister19937 as unknown as {
  seed(seed: number): { next(): number };
};
let seed = 0;
function seededRoll(): DiceRoll {
  NumberGenerator.generator.engine = twister.seed(seed++);
  return new DiceRoll(SMALL);
}
await contest(SMALL, "seeded total", () => seededRoll().total);
await contest(SMALL, "seeded, with text", () => seededRoll().output, 5);
