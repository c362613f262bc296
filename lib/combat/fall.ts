import { roll } from "../dice/roll.ts";
import { ReckonerError } from "../errors.ts";
import type { Seed } from "../random/generator.ts";

const FEET_PER_DIE = 10;
const MOST_DICE = 20;

/** The bludgeoning damage of a fall. */
export interface FallDamage {
  /** What was rolled; `0` for a fall of less than 10 feet. */
  expression: string;
  /** The damage. */
  total: number;
  /** Each d6. */
  rolls: number[];
  /** One line for a player to read. */
  text: string;
  /** Pass this back to get the same roll. */
  seed: Seed;
}

/**
 * Rolls fifth-edition falling damage: 1d6 for each full 10 feet, and 20d6 at most.
 *
 * @example
 * ```ts
 * import { fallDamage } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal(fallDamage(65).expression, "6d6");
 * equal(fallDamage(9).total, 0);
 * ```
 */
export function fallDamage(feet: number, options: { seed?: Seed } = {}): FallDamage {
  if (!Number.isFinite(feet) || feet < 0) {
    throw new ReckonerError(
      `The height of a fall is a number of feet from 0, such as 30, not ${feet}`,
    );
  }
  const dice = Math.min(Math.floor(feet / FEET_PER_DIE), MOST_DICE);
  const { expression, total, terms, text, seed } = roll(dice > 0 ? `${dice}d6` : "0", {
    seed: options.seed,
  });
  return {
    expression,
    total,
    rolls: terms[0]?.rolls ?? [],
    text: dice > 0 ? `${text} bludgeoning` : "No damage",
    seed,
  };
}
