import { excerpt } from "../dice/scanner.ts";
import { ReckonerError } from "../errors.ts";
import { notesField } from "../text/notes.ts";
import {
  BUDGETS_2024,
  MULTIPLIER_STEPS,
  MULTIPLIERS,
  THRESHOLDS_2014,
  XP_BY_RATING,
} from "./tables.ts";

const MAX_CREATURES = 1000;
const GRADES_2024 = ["low", "moderate", "high"] as const;
const GRADES_2014 = ["easy", "medium", "hard", "deadly"] as const;

/** Options of {@link encounterBalance}. */
export interface EncounterOptions {
  /** Which edition's tables to use; 2024 unless given. */
  rules?: "2024" | "2014";
}

/** How hard a fight is for a party. */
export interface Encounter {
  /** In 2024, the lowest budget that the fight fits. In 2014, the highest threshold that it reaches. */
  difficulty:
    | "low"
    | "moderate"
    | "high"
    | "beyond high"
    | "trivial"
    | "easy"
    | "medium"
    | "hard"
    | "deadly";
  /** The enemies' XP added up. */
  total_xp: number;
  /** What the difficulty is judged by: `total_xp` times `multiplier`. */
  adjusted_xp: number;
  /** For the numbers on each side, in 2014. Always 1 in 2024. */
  multiplier: number;
  /** The party's XP for each difficulty. */
  budget: Record<string, number>;
  /** Each character's share of `total_xp`, rounded down. */
  xp_per_character: number;
  /** Cautions that the rules give. */
  notes?: string[];
}

/** Reads `2`, `0.25`, `"1/4"`, `"¼"` or `"CR 1/4"`. */
function ratingOf(typed: number | string): number {
  const text = String(typed).replace(/(?<=\d)[¼½⅛]/, "?").normalize("NFKC").trim();
  const [, top, bottom = "1"] =
    /^(?:cr\s*)?(\d*\.?\d+)(?:\s*[/⁄]\s*(\d+))?$/i.exec(text.slice(0, 32)) ?? [];
  const rating = Number(top) / Number(bottom);
  if (XP_BY_RATING.has(rating) && text.length <= 32) return rating;
  throw new ReckonerError(
    `"${
      excerpt(text)
    }" is not a challenge rating: use 0, 1/8, 1/4, 1/2 or a whole number up to 30, once for each enemy`,
  );
}

function checkSize(list: readonly unknown[], what: string): void {
  if (Array.isArray(list) && list.length >= 1 && list.length <= MAX_CREATURES) return;
  throw new ReckonerError(`Give a list of 1 to 1,000 ${what}, such as [3, 3, 4]`);
}

function multiplierFor(enemies: number, characters: number): number {
  const shift = characters <= 2 ? 1 : characters >= 6 ? -1 : 0;
  return MULTIPLIERS[MULTIPLIER_STEPS.filter((least) => enemies >= least).length + shift];
}

/**
 * Rates a fifth-edition fight, given each character's level and each enemy's challenge rating.
 *
 * @example
 * ```ts
 * import { encounterBalance } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal(encounterBalance([3, 3, 3, 3], [2, "1/2"]).difficulty, "low");
 * equal(encounterBalance([3, 3, 3, 3], [2, 0.5], { rules: "2014" }).adjusted_xp, 825);
 * ```
 */
export function encounterBalance(
  partyLevels: readonly number[],
  enemyRatings: readonly (number | string)[],
  options: EncounterOptions = {},
): Encounter {
  const { rules = "2024" } = options;
  if (rules !== "2024" && rules !== "2014") {
    throw new ReckonerError(`Unknown rules ${JSON.stringify(rules)}: use "2024" or "2014"`);
  }
  checkSize(partyLevels, "character levels");
  checkSize(enemyRatings, "challenge ratings");
  for (const level of partyLevels) {
    if (Number.isInteger(level) && level >= 1 && level <= 20) continue;
    throw new ReckonerError(`A character's level is a whole number from 1 to 20, not ${level}`);
  }
  const ratings = enemyRatings.map(ratingOf);
  const total = ratings.reduce((sum, rating) => sum + XP_BY_RATING.get(rating)!, 0);
  const [grades, table] = rules === "2024"
    ? [GRADES_2024, BUDGETS_2024]
    : [GRADES_2014, THRESHOLDS_2014];
  const budget = Object.fromEntries(
    grades.map((
      grade,
      i,
    ) => [grade, partyLevels.reduce((sum, level) => sum + table[level - 1][i], 0)]),
  );
  const multiplier = rules === "2024" ? 1 : multiplierFor(ratings.length, partyLevels.length);
  const adjusted = total * multiplier;
  const notes = [
    ratings.includes(0) &&
    "CR 0 counts as 10 XP; some harmless creatures of that rating are worth 0",
    rules === "2024" && ratings.length > 2 * partyLevels.length &&
    "With more than two enemies for each character, the fight can be harder than its XP shows",
    Math.max(...ratings) > Math.max(...partyLevels) &&
    "An enemy's CR is above every character's level, so it may take one out with a single action",
  ].filter((note) => note !== false);
  return {
    difficulty: rules === "2024"
      ? GRADES_2024.find((grade) => adjusted <= budget[grade]) ?? "beyond high"
      : GRADES_2014.findLast((grade) => adjusted >= budget[grade]) ?? "trivial",
    total_xp: total,
    adjusted_xp: adjusted,
    multiplier,
    budget,
    xp_per_character: Math.floor(total / partyLevels.length),
    ...notesField(notes),
  };
}
