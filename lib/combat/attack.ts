import { SeededChance } from "../dice/chance.ts";
import { Budget, unlessTooLarge } from "../probability/budget.ts";
import { createGenerator, freshSeed } from "../random/generator.ts";
import { notesField } from "../text/notes.ts";
import { checkWhole, D20, type D20Options, type D20Roll } from "./d20.ts";
import { DamagePlan, type DefenceOptions, type TypedDamage } from "./damage.ts";

/** Options of {@link attackRoll}. */
export interface AttackOptions extends D20Options, DefenceOptions {
  /** The lowest natural roll that is a critical hit, from 2 to 20; 20 unless given. */
  critRange?: number;
  /** What to roll on a hit, such as `1d8+3[slashing]`. */
  damage?: string;
}

/** The exact odds of an attack, before it is rolled. */
export interface AttackOdds {
  /** The chance of a hit, critical or not. */
  hit: number;
  /** The chance of a critical hit. */
  crit: number;
  /** The mean damage of the attack, counting misses, critical hits and defences. */
  expected_damage?: number;
}

/** An attack and its odds. */
export interface AttackRoll extends D20Roll {
  /** A critical hit hits whatever the armor class, and a natural 1 misses. */
  outcome: "hit" | "crit" | "miss";
  /** The damage dealt, if there was any to roll: 0 on a miss. */
  damage?: number;
  /** That damage by type, on a hit. */
  breakdown?: TypedDamage[];
  /** What to expect of such an attack. */
  odds: AttackOdds;
}

/**
 * Rolls a fifth-edition attack, and its damage on a hit. Meeting the armor class hits.
 *
 * @example
 * ```ts
 * import { attackRoll } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * const { odds } = attackRoll(5, 15, { damage: "1d8+3" });
 * deepEqual(odds, { hit: 0.55, crit: 0.05, expected_damage: 4.35 });
 * ```
 */
export function attackRoll(
  attackBonus: number,
  armorClass: number,
  options: AttackOptions = {},
): AttackRoll {
  const { critRange = 20, damage, seed = freshSeed() } = options;
  checkWhole("attack bonus", attackBonus);
  checkWhole("armor class", armorClass);
  checkWhole("lowest roll that crits", critRange, 2, 20);
  const plans = damage === undefined
    ? undefined
    : { hit: new DamagePlan(damage, false, options), crit: new DamagePlan(damage, true, options) };
  const outcomeOf = (natural: number): AttackRoll["outcome"] =>
    natural >= critRange
      ? "crit"
      : natural > 1 && natural + attackBonus >= armorClass
      ? "hit"
      : "miss";

  const d20 = new D20(options);
  const [hit, crit] = ["hit", "crit"].map((outcome) =>
    d20.chanceOf((natural) => outcomeOf(natural) === outcome)
  );
  const budget = new Budget();
  const expected = plans &&
    unlessTooLarge(() => hit.mul(plans.hit.mean(budget)).add(crit.mul(plans.crit.mean(budget))));
  const notes = [...d20.notes, ...plans?.hit.notes ?? []];
  if (plans && !expected) {
    notes.push("expected_damage is left out: the exact odds of this damage are too large");
  }
  const { damageType, resistances, vulnerabilities, immunities } = options;
  if (
    !plans && [damageType, resistances, vulnerabilities, immunities].some((given) => given?.length)
  ) {
    notes.push("The damage type and defences have no effect without damage");
  }

  const chance = new SeededChance(createGenerator(seed));
  const rolled = d20.roll(chance, attackBonus);
  const outcome = outcomeOf(rolled.natural);
  const dealt = outcome === "miss" ? undefined : plans?.[outcome].roll(chance);
  return {
    outcome,
    ...rolled,
    text: `${rolled.text} against AC ${armorClass}: ${outcome}${dealt ? `. ${dealt.text}` : ""}`,
    ...plans && { damage: dealt?.total ?? 0 },
    ...dealt && { breakdown: dealt.breakdown },
    odds: {
      hit: hit.add(crit).toNumber(),
      crit: crit.toNumber(),
      ...expected && { expected_damage: expected.toNumber() },
    },
    seed,
    ...notesField(notes),
  };
}
