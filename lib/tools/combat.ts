import { z } from "zod";
import { attackRoll } from "../combat/attack.ts";
import { damageRoll } from "../combat/damage.ts";
import { encounterBalance } from "../combat/encounter.ts";
import { fallDamage } from "../combat/fall.ts";
import { savingThrow } from "../combat/save.ts";
import { percent } from "../probability/histogram.ts";
import { rounded, termsOutput } from "./dice.ts";
import { defineTool, type Tool } from "./tool.ts";

const flag = z.boolean().default(false);
const types = z.array(z.string()).optional();
const defenceInput = {
  damage_type: z.string().optional(),
  resistances: types,
  vulnerabilities: types,
  immunities: types,
};

const text = z.string().describe("One line for a player to read");
const d20Output = {
  rolls: z.array(z.int()).describe("The d20, or both under advantage or disadvantage"),
  natural: z.int().describe("The one that counts"),
  total: z.int(),
  text,
};
const breakdown = z.array(z.object({
  type: z.string(),
  rolled: z.int(),
  total: z.int().describe("After defences"),
  defences: z.array(z.string()).optional(),
  terms: termsOutput,
})).describe("The damage by type");

export const combatTools: Tool[] = [
  defineTool({
    name: "attack_roll",
    title: "Attack roll",
    description: "Roll a 5e attack and its damage, with exact odds. " +
      'Example: {"attack_bonus":5,"armor_class":15,"damage":"1d8+3"}',
    input: {
      attack_bonus: z.int(),
      armor_class: z.int(),
      advantage: flag,
      disadvantage: flag,
      crit_range: z.int().default(20).describe("Lowest roll that crits"),
      damage: z.string().optional(),
      ...defenceInput,
    },
    output: {
      outcome: z.enum(["hit", "crit", "miss"]),
      ...d20Output,
      damage: z.int().optional().describe("Dealt, after defences; 0 on a miss"),
      breakdown: breakdown.optional(),
      odds: z.object({
        hit: z.number().describe("Crits included"),
        crit: z.number(),
        expected_damage: z.number().optional().describe("Per attack, misses included"),
      }),
    },
    example: { attack_bonus: 5, armor_class: 15, damage: "1d8+3" },
    command: "attack",
    positional: ["attack_bonus", "armor_class", "damage"],
    draws: true,
    run: ({ attack_bonus, armor_class, crit_range, damage_type, ...options }, { seed }) =>
      attackRoll(attack_bonus, armor_class, {
        ...options,
        critRange: crit_range,
        damageType: damage_type,
        seed,
      }),
    summarize: ({ text, odds: { hit, crit, expected_damage: mean } }) =>
      `${text}\nChance to hit ${percent(hit)}, to crit ${percent(crit)}` +
      (mean === undefined ? "" : `; expected damage ${rounded(mean)}`),
  }),
  defineTool({
    name: "damage_roll",
    title: "Damage roll",
    description:
      "Roll 5e damage against defences. Labels are damage types; a crit doubles the dice. " +
      'Example: {"expression":"1d8+3[slashing]+2d6[fire]","resistances":["fire"]}',
    input: { expression: z.string(), critical: flag, ...defenceInput },
    output: { total: z.int().describe("After defences"), breakdown, text },
    example: { expression: "1d8+3[slashing]+2d6[fire]", resistances: ["fire"] },
    command: "damage",
    positional: ["expression"],
    draws: true,
    run: ({ expression, damage_type, ...options }, { seed }) =>
      damageRoll(expression, { ...options, damageType: damage_type, seed }),
    summarize: ({ text }) => text,
  }),
  defineTool({
    name: "saving_throw",
    title: "Saving throw",
    description: 'Roll a 5e saving throw, with exact odds. Example: {"dc":15,"modifier":3}',
    input: { dc: z.int(), modifier: z.int().default(0), advantage: flag, disadvantage: flag },
    output: {
      success: z.boolean(),
      margin: z.int().describe("The total less the DC"),
      ...d20Output,
      odds: z.object({ success: z.number() }),
    },
    example: { dc: 15, modifier: 3 },
    command: "save",
    positional: ["dc", "modifier"],
    draws: true,
    run: ({ dc, ...options }, { seed }) => savingThrow(dc, { ...options, seed }),
    summarize: ({ text, odds }) => `${text}\nChance of success ${percent(odds.success)}`,
  }),
  defineTool({
    name: "fall_damage",
    title: "Falling damage",
    description: 'Roll 5e falling damage: 1d6 per 10 feet, up to 20d6. Example: {"feet":60}',
    input: { feet: z.number() },
    output: { expression: z.string(), total: z.int(), rolls: z.array(z.int()), text },
    example: { feet: 60 },
    command: "fall",
    positional: ["feet"],
    draws: true,
    run: ({ feet }, { seed }) => fallDamage(feet, { seed }),
    summarize: ({ text }) => text,
  }),
  defineTool({
    name: "encounter_balance",
    title: "Encounter difficulty",
    description: "Rate a 5e encounter from each character's level and each enemy's CR. " +
      'Example: {"party_levels":[3,3,4],"enemy_crs":["2","1/4"]}',
    input: {
      party_levels: z.array(z.int()),
      enemy_crs: z.array(z.string()),
      rules: z.enum(["2024", "2014"]).default("2024"),
    },
    output: {
      difficulty: z.string().describe(
        "2024: low, moderate, high, beyond high. 2014: trivial, easy, medium, hard, deadly",
      ),
      total_xp: z.int(),
      adjusted_xp: z.number().describe("total_xp times multiplier"),
      multiplier: z.number().describe("For the numbers on each side; 1 under the 2024 rules"),
      budget: z.record(z.string(), z.int()).describe("The party's XP by difficulty"),
      xp_per_character: z.int().describe("Rounded down"),
    },
    example: { party_levels: [3, 3, 4], enemy_crs: ["2", "1/4"] },
    command: "encounter",
    positional: ["party_levels", "enemy_crs"],
    run: ({ party_levels, enemy_crs, rules }) =>
      encounterBalance(party_levels, enemy_crs, { rules }),
    summarize: ({ difficulty, total_xp, adjusted_xp, budget, xp_per_character }) =>
      `Difficulty ${difficulty}: ${total_xp} XP${
        adjusted_xp === total_xp ? "" : `, adjusted to ${adjusted_xp}`
      }, ` +
      `${xp_per_character} a character\nBudget: ${
        Object.entries(budget).map((entry) => entry.join(" ")).join(", ")
      }`,
  }),
];
