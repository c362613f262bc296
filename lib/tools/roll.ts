import { z } from "zod";
import type { Variables } from "../dice/parser.ts";
import { type BriefRoll, type Roll, roll } from "../dice/roll.ts";
import { reproduces } from "../history/compare.ts";
import { PAGE } from "./page.ts";
import { defineTool, type Tool, type ToolResult } from "./tool.ts";

const places = (meaning: string): z.ZodType =>
  z.array(z.int()).optional().describe(`Places in rolls, from 0, ${meaning}`);

/** The dice terms of a roll, which combat results hold too. */
export const termsOutput = z.array(z.object({
  count: z.int().describe("Dice thrown, before rerolls and explosions"),
  sides: z.int(),
  subtotal: z.int().describe("The sum of its kept dice, or their count of successes"),
  subtracted: z.boolean().optional(),
  label: z.string().optional(),
  rolls: z.array(z.int()).optional().describe("Every face rolled; absent when compact"),
  faces: z.array(z.string()).optional().describe("In place of rolls, for faces that are words"),
  kept: z.array(z.int()).optional().describe(
    "The values that count, where they can differ from rolls",
  ),
  dropped: places("that do not count"),
  rerolled: places("that the next roll replaced"),
  exploded: places("that set off another roll"),
})).describe("The dice terms in input order");

const rollOutput = {
  name: z.string().optional().describe("As in Aria: d20+3"),
  expression: z.string().optional(),
  detail: z.enum(["full", "compact"]).optional(),
  total_dice: z.int().optional().describe("Dice rolled, rerolls and explosions included"),
  total: z.int().describe("1 or 0 for a check; for a repeat or list, the sum of its results"),
  outcome: z.string().optional().describe("The word that it came to; total is then 0"),
  modifier: z.int().optional().describe("The sum of the plain numbers added to the dice"),
  terms: termsOutput.optional(),
  successes: z.int().optional().describe("The total, when dice are counted"),
  passed: z.boolean().optional().describe("The outcome of a check"),
  text: z.string().describe("One line for a player to read"),
};

/** The names of a program. The parser says what is wrong with a value. */
export const variablesInput = z.record(z.string(), z.unknown()).optional() as z.ZodOptional<
  z.ZodType<Variables>
>;

/** The text of a roll shows the dice inside a group, which the first release left out. */
export function sameButForGroups(stored: ToolResult, fresh: object): Promise<boolean> {
  const bare = JSON.stringify(
    stored,
    (key, value) => key === "text" && String(value).includes("{") ? undefined : value,
  );
  return Promise.resolve(reproduces(fresh, JSON.parse(bare)));
}

/** Each result on a line of its own, after any definitions. */
function summarizeRoll({ text, results = [] }: Roll | BriefRoll): string {
  const texts = results.flatMap((result) => "text" in result ? [result.text] : []);
  const joined = texts.join("; ");
  const at = texts.length > 0 ? text.lastIndexOf(joined) : -1;
  if (at < 0) return text;
  return text.slice(0, at).replace(/; $/, "\n") + texts.join("\n") + text.slice(at + joined.length);
}

export const rollTool: Tool = defineTool({
  name: "roll_dice",
  title: "Roll dice",
  description:
    "Roll fair dice: 2d6+3, d20adv, 4d6kh3 (keep), 2d6ro<=2 (reroll once), d6! (explode), " +
    "5d10>=8 (count), 1d20+5>=15 (check), 4dF, {1d8!,1d6!}kh1, 6x 4d6kh3 (repeat), 2d6[fire]. " +
    "Programs: Aria: d20+3; Borin: d20 (named results). A name holds one roll: " +
    'r = d20; if r == 20 then "crit" else if r > 1 and r+5 >= 15 then "hit" else "miss". ' +
    "A function rolls afresh and may recurse: hit(b) = d20+b >= 15; sum(6x hit(7)). " +
    "Pools: p = 5d6; count(p >= 5), max(p), min(p), nth_highest(p,2), highest(p,3), " +
    'largest_set(p), sets(p,2), longest_run(p). Cards: count(draw(7,{land:24,spell:36}),"land"). ' +
    'Example: {"expression":"1d20+5"}',
  input: {
    expression: z.string(),
    variables: variablesInput.describe('{"ac":15}'),
    sort: z.enum(["high", "low"]).optional(),
    detail: z.enum(["auto", "full", "compact", "brief"]).default("auto").describe(
      "auto lists up to 100 dice; brief: totals and text",
    ),
  },
  output: {
    ...rollOutput,
    results: z.array(z.object(rollOutput).partial({ text: true })).optional().describe(
      "Each result of a repeat or list",
    ),
  },
  example: { expression: "1d20+5" },
  command: "roll",
  page: PAGE,
  positional: ["expression"],
  draws: true,
  exports: true,
  run: ({ expression, ...options }, { seed, format }) =>
    roll(expression, { ...options, seed, format }),
  sameAnswer: sameButForGroups,
  summarize: summarizeRoll,
});
