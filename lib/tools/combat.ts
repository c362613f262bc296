import { z } from "zod";
import { attackRoll, attackRolls } from "../combat/attack.ts";
import { damageRoll } from "../combat/damage.ts";
import { encounterBalance } from "../combat/encounter.ts";
import { fallDamage } from "../combat/fall.ts";
import { savingThrow, savingThrows } from "../combat/save.ts";
import { percent } from "../probability/histogram.ts";
import { sameButForGroups, termsOutput } from "./roll.ts";
import { rounded } from "./odds.ts";
import { defineTool, type Tool } from "./tool.ts";

const flag = z.boolean().default(false);
const types = z.array(z.string()).optional();
const defences = { resistances: types, vulnerabilities: types, immunities: types };
const defenceInput = { damage_type: z.string().optional(), ...defences };
const bonus = z.union([z.number(), z.string()]);
const detail = z.enum(["full", "brief"]).optional();

const text = z.string().describe("For a player to read");
const d20Output = {
  rolls: z.array(z.int()).optional().describe(
    "The d20, or all of them under advantage or disadvantage",
  ),
  natural: z.int().optional().describe("The one that counts"),
  total: z.int().optional(),
  text,
};
const breakdown = z.array(z.object({
  type: z.string(),
  rolled: z.int(),
  total: z.int().describe("After defences"),
  defences: z.array(z.string()).optional(),
  terms: termsOutput,
})).optional().describe("The damage by type");
const attackOutput = {
  outcome: z.enum(["hit", "crit", "miss"]).optional(),
  ...d20Output,
  damage: z.int().optional().describe("Dealt, after defences; 0 on a miss"),
  breakdown,
};
const saveOutput = {
  success: z.boolean().optional(),
  margin: z.int().optional().describe("The total less the DC"),
  ...d20Output,
  damage: z.int().optional().describe("Taken, after the save and defences"),
  odds: z.object({
    success: z.number().optional(),
    expected_successes: z.number().optional().describe("Among targets"),
    expected_damage: z.number().optional(),
  }).optional(),
};

/** What a brief reply keeps of a result, and of each of its `results`. */
const BRIEF_FIELDS = ["name", "outcome", "success", "hits", "successes", "total", "damage"];

/** A reply of any of these tools, as far as its summary reads it. */
interface Reply {
  text: string;
  odds?: Partial<Record<"hit" | "crit" | "success" | `expected_${"total_" | ""}damage`, number>>;
  results?: object[];
}

function only(result: object, fields: string[]): object {
  return Object.fromEntries(Object.entries(result).filter(([field]) => fields.includes(field)));
}

function inDetail(detail: string | undefined, reply: Reply): Reply {
  if (detail !== "brief") return reply;
  const results = reply.results?.map((result) => only(result, BRIEF_FIELDS));
  return {
    ...only(reply, BRIEF_FIELDS),
    text: reply.text,
    ...results && { results },
    ...only(reply, ["notes"]),
  };
}

function summarize({ text, odds = {} }: Reply): string {
  const { hit, crit = 0, success, expected_damage, expected_total_damage } = odds;
  const mean = expected_total_damage ?? expected_damage;
  const line = [
    hit !== undefined && `chance to hit ${percent(hit)}, to crit ${percent(crit)}`,
    success !== undefined && `chance of success ${percent(success)}`,
    mean !== undefined && `expected damage ${rounded(mean)}`,
  ].filter(Boolean).join("; ");
  return line ? `${text}\n${line[0].toUpperCase()}${line.slice(1)}` : text;
}

export const combatTools: Tool[] = [
  defineTool({
    name: "attack_roll",
    title: "Attack roll",
    description: "Roll 5e attacks and their damage, with exact odds. " +
      'Example: {"attack_bonus":5,"armor_class":15,"damage":"1d8+3"}',
    input: {
      attack_bonus: bonus.describe("5, or 5+1d4"),
      armor_class: z.int(),
      advantage: flag,
      disadvantage: flag,
      elven_accuracy: z.boolean().optional().describe("Advantage rolls 3 dice"),
      crit_range: z.int().default(20).describe("Lowest roll that crits"),
      damage: z.string().optional(),
      ...defenceInput,
      count: z.int().optional(),
      label: z.string().optional(),
      detail,
    },
    output: {
      ...attackOutput,
      hits: z.int().optional().describe("With a count above 1, how many hit"),
      results: z.array(z.object(attackOutput).partial()).optional().describe(
        "With a count above 1, each attack",
      ),
      odds: z.object({
        hit: z.number().describe("Crits included"),
        crit: z.number(),
        expected_damage: z.number().optional().describe("Per attack, misses included"),
        any_hit: z.number().optional().describe("Of at least one hit among the count"),
        expected_total_damage: z.number().optional(),
      }).optional(),
    },
    example: { attack_bonus: 5, armor_class: 15, damage: "1d8+3" },
    command: "attack",
    positional: ["attack_bonus", "armor_class", "damage"],
    draws: true,
    run({ attack_bonus: bonus, armor_class, count = 1, detail, ...rest }, { seed }): Reply {
      const { crit_range: critRange, damage_type: damageType, elven_accuracy: elvenAccuracy } =
        rest;
      const options = { ...rest, critRange, damageType, elvenAccuracy, seed };
      return inDetail(
        detail,
        count === 1
          ? attackRoll(bonus, armor_class, options)
          : attackRolls(count, bonus, armor_class, options),
      );
    },
    sameAnswer: sameButForGroups,
    summarize,
  }),
  defineTool({
    name: "damage_roll",
    title: "Damage roll",
    description:
      "Roll 5e damage against defences. Labels are damage types; a crit doubles the dice. " +
      'Example: {"expression":"1d8+3[slashing]+2d6[fire]","resistances":["fire"]}',
    input: { expression: z.string(), critical: flag, ...defenceInput, detail },
    output: { total: z.int().describe("After defences"), breakdown, text },
    example: { expression: "1d8+3[slashing]+2d6[fire]", resistances: ["fire"] },
    command: "damage",
    positional: ["expression"],
    draws: true,
    run: ({ expression, damage_type, detail, ...options }, { seed }) =>
      inDetail(detail, damageRoll(expression, { ...options, damageType: damage_type, seed })),
    sameAnswer: sameButForGroups,
    summarize,
  }),
  defineTool({
    name: "saving_throw",
    title: "Saving throw",
    description: "Roll 5e saving throws, with exact odds. damage is rolled once for all targets. " +
      'Example: {"dc":15,"modifier":3}',
    input: {
      dc: z.int(),
      modifier: bonus.default(0),
      advantage: flag,
      disadvantage: flag,
      targets: z.array(z.strictObject({
        name: z.string().optional(),
        modifier: bonus.optional(),
        advantage: z.boolean().optional(),
        disadvantage: z.boolean().optional(),
        ...defences,
      })).optional(),
      damage: z.string().optional(),
      on_success: z.enum(["half", "none"]).default("half"),
      ...defenceInput,
      detail,
    },
    output: {
      ...saveOutput,
      breakdown,
      successes: z.int().optional().describe("Among targets"),
      results: z.array(z.object({ name: z.string(), ...saveOutput }).partial()).optional().describe(
        "The save of each target",
      ),
    },
    example: { dc: 15, modifier: 3 },
    command: "save",
    positional: ["dc", "modifier"],
    draws: true,
    run({ dc, targets, detail, damage_type, on_success, ...rest }, { seed }): Reply {
      const options = { ...rest, damageType: damage_type, onSuccess: on_success, seed };
      return inDetail(
        detail,
        targets?.length ? savingThrows(dc, targets, options) : savingThrow(dc, options),
      );
    },
    summarize,
  }),
  defineTool({
    name: "fall_damage",
    title: "Falling damage",
    description: 'Roll 5e falling damage: 1d6 per 10 feet, up to 20d6. Example: {"feet":60}',
    input: { feet: z.number(), detail },
    output: {
      expression: z.string().optional(),
      total: z.int(),
      rolls: z.array(z.int()).optional(),
      text,
    },
    example: { feet: 60 },
    command: "fall",
    positional: ["feet"],
    draws: true,
    run: ({ feet, detail }, { seed }) => inDetail(detail, fallDamage(feet, { seed })),
    summarize,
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
