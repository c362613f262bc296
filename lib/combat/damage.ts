import { SeededChance } from "../dice/chance.ts";
import { createGenerator, freshSeed, type Seed } from "../random/generator.ts";
import { notesField } from "../text/notes.ts";
import { type Damage, DamagePlan, type DefenceOptions } from "./damage_plan.ts";

/** Options of {@link damageRoll}. */
export interface DamageOptions extends DefenceOptions {
  /** Rolls the dice twice, and adds the modifiers once. */
  critical?: boolean;
  /** Repeats an earlier roll. Left out, a fresh seed is made. */
  seed?: Seed;
}

/** Damage dealt, and the seed that repeats it. */
export interface DamageRoll extends Damage {
  /** Pass this back to get the same roll. */
  seed: Seed;
  /** How anything doubtful was read. */
  notes?: string[];
}

/**
 * Rolls fifth-edition damage. A term's label is its type. Resistance halves a type's total,
 * rounding down, and vulnerability then doubles it.
 *
 * @example
 * ```ts
 * import { damageRoll } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { total, breakdown } = damageRoll("1d8+3[slashing]+2d6[fire]", { immunities: ["fire"] });
 * equal(total, breakdown[0].rolled);
 * ```
 */
export function damageRoll(expression: string, options: DamageOptions = {}): DamageRoll {
  const { critical = false, seed = freshSeed() } = options;
  const plan = new DamagePlan(expression, critical, options.damageType, [options]);
  const dealt = plan.dealt(plan.roll(new SeededChance(createGenerator(seed))), options);
  return { ...dealt, seed, ...notesField(plan.notes) };
}
