import { safe } from "../dice/arithmetic.ts";
import { SeededChance } from "../dice/chance.ts";
import { Rational } from "../numbers/rational.ts";
import { Budget } from "../probability/budget.ts";
import { createGenerator, freshSeed } from "../random/generator.ts";
import { notesField } from "../text/notes.ts";
import { checkWhole, type D20Options, type D20Roll, D20Test, MAX_ROLLS, prefixOf } from "./d20.ts";
import {
  DamagePlan,
  type DefenceOptions,
  expectedDamage,
  noteIdleDefences,
  type TypedDamage,
} from "./damage_plan.ts";

const RULE = `if natural >= crit_range then "crit"
  else if natural > 1 and total >= armor_class then "hit" else "miss"`;

/** Options of {@link attackRoll}. */
export interface AttackOptions extends D20Options, DefenceOptions {
  /** The lowest natural roll that is a critical hit, from 2 to 20; 20 unless given. */
  critRange?: number;
  /** What to roll on a hit, such as `1d8+3[slashing]`. */
  damage?: string;
  /** Makes advantage roll three dice. */
  elvenAccuracy?: boolean;
  /** Who or what attacks, to open the `text`. */
  label?: string;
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

/** Several attacks of one kind on one target. */
export interface AttackRolls extends Pick<D20Roll, "text" | "seed" | "notes"> {
  /** How many hit, critically or not. */
  hits: number;
  /** The damage of them all, if there was any to roll. */
  damage?: number;
  /** Each attack, in the order that it was rolled. */
  results: Omit<AttackRoll, "odds" | "seed" | "notes">[];
  /** What to expect of each one, and of them all. */
  odds: AttackOdds & {
    /** The chance that at least one hits. */
    any_hit: number;
    /** The mean damage of them all. */
    expected_total_damage?: number;
  };
}

/** An attack that is checked, with its odds, before any die is rolled. */
class Attack {
  readonly #notes = new Set<string>();
  readonly #test: D20Test<AttackRoll["outcome"]>;
  readonly #plans?: Record<"hit" | "crit", DamagePlan>;
  readonly odds: AttackOdds;
  /** The chance of a hit of either kind, and the mean damage. */
  readonly lands: Rational;
  readonly mean?: Rational;

  constructor(
    bonus: number | string,
    readonly armorClass: number,
    readonly options: AttackOptions,
  ) {
    const { critRange = 20, damage, damageType } = options;
    checkWhole("armor class", armorClass);
    checkWhole("lowest roll that crits", critRange, 2, 20);
    const variables = { crit_range: critRange, armor_class: armorClass };
    const rule = { rule: RULE, variables, bonus, bonusName: "attack bonus" };
    this.#test = new D20Test(rule, options, this.#notes);
    const budget = new Budget();
    const [hit, crit] = [this.#test.chanceOf("hit", budget), this.#test.chanceOf("crit", budget)];
    if (damage === undefined) noteIdleDefences(this.#notes, [options]);
    else {
      const plans = this.#plans = {
        hit: new DamagePlan(damage, false, damageType, [options]),
        crit: new DamagePlan(damage, true, damageType, [options]),
      };
      this.mean = expectedDamage(
        plans.hit.notes,
        (budget) =>
          hit.mul(plans.hit.mean(budget, options)).add(crit.mul(plans.crit.mean(budget, options))),
      );
    }
    this.lands = hit.add(crit);
    this.odds = {
      hit: this.lands.toNumber(),
      crit: crit.toNumber(),
      ...this.mean && { expected_damage: this.mean.toNumber() },
    };
  }

  get notes(): string[] {
    return [...this.#notes, ...this.#plans?.hit.notes ?? []];
  }

  roll(chance: SeededChance): AttackRolls["results"][number] {
    const rolled = this.#test.roll(chance);
    const { outcome, text } = rolled;
    const plan = outcome === "miss" ? undefined : this.#plans?.[outcome];
    const dealt = plan?.dealt(plan.roll(chance), this.options);
    return {
      ...rolled,
      text: `${text} against AC ${this.armorClass}: ${outcome}${dealt ? `. ${dealt.text}` : ""}`,
      ...this.#plans && { damage: dealt?.total ?? 0 },
      ...dealt && { breakdown: dealt.breakdown },
    };
  }
}

/**
 * Rolls a fifth-edition attack, and its damage on a hit. Meeting the armor class hits. The bonus
 * may hold dice, such as `"5+1d4"` under Bless.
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
  attackBonus: number | string,
  armorClass: number,
  options: AttackOptions = {},
): AttackRoll {
  const { seed = freshSeed() } = options;
  const [attack, prefix] = [new Attack(attackBonus, armorClass, options), prefixOf(options.label)];
  const rolled = attack.roll(new SeededChance(createGenerator(seed)));
  const text = prefix + rolled.text;
  return { ...rolled, text, odds: attack.odds, seed, ...notesField(attack.notes) };
}

/**
 * Rolls the same attack several times, as for a multiattack or a mob.
 *
 * @example
 * ```ts
 * import { attackRolls } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { results, odds } = attackRolls(2, 5, 15, { damage: "1d8+3" });
 * equal(results.length, 2);
 * equal(odds.any_hit, 0.7975);
 * equal(odds.expected_total_damage, 8.7);
 * ```
 */
export function attackRolls(
  count: number,
  attackBonus: number | string,
  armorClass: number,
  options: AttackOptions = {},
): AttackRolls {
  const { seed = freshSeed() } = options;
  checkWhole("count", count, 1, MAX_ROLLS);
  const [attack, prefix] = [new Attack(attackBonus, armorClass, options), prefixOf(options.label)];
  const chance = new SeededChance(createGenerator(seed));
  const results = Array.from({ length: count }, () => attack.roll(chance));
  const hits = results.filter(({ outcome }) => outcome !== "miss").length;
  const damage = options.damage === undefined
    ? undefined
    : results.reduce((sum, { damage = 0 }) => safe(sum + damage), 0);
  const heading = `${prefix}${hits} of ${count} hit${
    damage === undefined ? "" : `, for ${damage} damage`
  }`;
  const { odds, lands, mean } = attack;
  return {
    hits,
    ...damage !== undefined && { damage },
    text: [heading, ...results.map(({ text }, i) => `${i + 1}. ${text}`)].join("\n"),
    results,
    odds: {
      ...odds,
      any_hit: Rational.ONE.sub(Rational.ONE.sub(lands).pow(count)).toNumber(),
      ...mean && { expected_total_damage: mean.mul(Rational.of(count)).toNumber() },
    },
    seed,
    ...notesField(attack.notes),
  };
}
