import { SeededChance } from "../dice/chance.ts";
import { createGenerator, freshSeed } from "../random/generator.ts";
import { notesField } from "../text/notes.ts";
import { checkWhole, D20, type D20Options, type D20Roll } from "./d20.ts";

/** Options of {@link savingThrow}. */
export interface SaveOptions extends D20Options {
  /** Added to the d20; 0 unless given. */
  modifier?: number;
}

/** A saving throw and its odds. */
export interface SavingThrow extends D20Roll {
  /** Whether the total met the DC. */
  success: boolean;
  /** The total less the DC. */
  margin: number;
  /** The exact chance of success, before the roll. */
  odds: { success: number };
}

/**
 * Rolls a fifth-edition saving throw. A natural 1 or 20 is not special.
 *
 * @example
 * ```ts
 * import { savingThrow } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { success, margin, odds } = savingThrow(15, { modifier: 5 });
 * equal(success, margin >= 0);
 * equal(odds.success, 0.55);
 * ```
 */
export function savingThrow(dc: number, options: SaveOptions = {}): SavingThrow {
  const { modifier = 0, seed = freshSeed() } = options;
  checkWhole("DC", dc);
  checkWhole("modifier", modifier);
  const d20 = new D20(options);
  const rolled = d20.roll(new SeededChance(createGenerator(seed)), modifier);
  const success = rolled.total >= dc;
  return {
    success,
    margin: rolled.total - dc,
    ...rolled,
    text: `${rolled.text} against DC ${dc}: ${success ? "success" : "failure"}`,
    odds: { success: d20.chanceOf((natural) => natural + modifier >= dc).toNumber() },
    seed,
    ...notesField(d20.notes),
  };
}
