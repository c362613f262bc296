import { z } from "zod";
import { roll } from "../dice/roll.ts";
import { comparisonChart, distributionChart } from "../probability/charts.ts";
import { compare } from "../probability/compare.ts";
import { percent } from "../probability/histogram.ts";
import { type Odds, oddsOfEach } from "../probability/odds.ts";
import { defineTool, type Tool } from "./tool.ts";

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
  kept: z.array(z.int()).optional().describe(
    "The values that count, where they can differ from rolls",
  ),
  dropped: places("that do not count"),
  rerolled: places("that the next roll replaced"),
  exploded: places("that set off another roll"),
})).describe("The dice terms in input order");

const rollOutput = {
  expression: z.string(),
  detail: z.enum(["full", "compact"]),
  total_dice: z.int().describe("Dice rolled, rerolls and explosions included"),
  total: z.int().describe("1 or 0 for a check; for a repeat or list, the sum of its results"),
  modifier: z.int().describe("The sum of the plain numbers added to the dice"),
  terms: termsOutput,
  successes: z.int().optional().describe("The total, when dice are counted"),
  passed: z.boolean().optional().describe("The outcome of a check"),
  text: z.string().describe("One line for a player to read"),
};

const depth = z.int().optional().describe("Extra rolls per explosion chain");
const fraction = z.string().optional().describe("Exact; left out past 1,000 characters");
const cutOutput = {
  depth: z.int().optional().describe("Extra rolls followed in each chain of explosions"),
  cutoff: z.number().optional().describe("The chance that a chain would have gone on"),
};

const oddsOutput = {
  probability: z.number().optional().describe("Of meeting the target or passing the check"),
  fraction,
  mean: z.number().optional(),
  mean_fraction: fraction,
  standard_deviation: z.number().optional(),
  min: z.int().optional().describe("Absent if unbounded"),
  max: z.int().optional().describe("Absent if unbounded"),
  percentiles: z.record(z.string(), z.int()).optional(),
  distribution: z.record(z.string(), z.number()).optional().describe("By total, or by bin a..b"),
  histogram: z.string().optional(),
  ...cutOutput,
};

export function rounded(value: number): number {
  return Number(value.toFixed(4));
}

function chanceText(probability: number, fraction?: string): string {
  return percent(probability) + (fraction && fraction.length <= 40 ? ` (${fraction})` : "");
}

function summarizeOdds(odds: Odds): string {
  const { probability, fraction, mean, standard_deviation, min, max, percentiles, histogram } =
    odds;
  return [
    histogram,
    probability !== undefined && `Chance ${chanceText(probability, fraction)}`,
    `Mean ${rounded(mean)}, standard deviation ${rounded(standard_deviation)}, ` +
    `${percentiles ? `median ${percentiles[50]}, ` : ""}min ${min ?? "none"}, max ${max ?? "none"}`,
  ].filter(Boolean).join("\n");
}

export const diceTools: Tool[] = [
  defineTool({
    name: "roll_dice",
    title: "Roll dice",
    description:
      "Roll fair dice: 2d6+3, d20adv, 4d6kh3 (keep), 2d6ro<=2 (reroll once), d6! (explode), " +
      "5d10>=8 (count), 1d20+5>=15 (check), 4dF, {1d8!,1d6!}kh1, 6x 4d6kh3 (repeat), " +
      '1d20+7; 2d6[fire]. Example: {"expression":"1d20+5"}',
    input: {
      expression: z.string(),
      detail: z.enum(["auto", "full", "compact"]).default("auto").describe(
        "auto lists up to 100 dice",
      ),
    },
    output: {
      ...rollOutput,
      results: z.array(z.object(rollOutput)).optional().describe("Each result of a repeat or list"),
    },
    example: { expression: "1d20+5" },
    command: "roll",
    positional: ["expression"],
    draws: true,
    exports: true,
    run: ({ expression, detail }, { seed, format }) => roll(expression, { seed, detail, format }),
    summarize: ({ text, results }) =>
      results
        ? results.map((result) => result.text).join("\n") +
          text.slice(results.map((result) => result.text).join("; ").length)
        : text,
  }),
  defineTool({
    name: "probability_calculate",
    title: "Exact dice odds",
    description:
      "Exact odds of any roll_dice expression: mean, spread, and the chance of a target or check. " +
      'Example: {"expression":"4d6kh3","target":15}',
    input: {
      expression: z.string(),
      target: z.number().optional(),
      comparison: z.enum(["gte", "gt", "lte", "lt", "eq"]).default("gte"),
      modifiers: z.array(z.int()).optional().describe("Added to the total"),
      distribution: z.boolean().default(false),
      depth,
    },
    output: {
      ...oddsOutput,
      results: z.array(z.object({ expression: z.string(), ...oddsOutput })).optional().describe(
        "For a list, the odds of each result",
      ),
    },
    example: { expression: "4d6kh3", target: 15 },
    command: "odds",
    positional: ["expression", "target"],
    exports: true,
    run: ({ expression, ...options }, { format }) => oddsOfEach(expression, { ...options, format }),
    summarize: (result) =>
      "results" in result
        ? result.results.map((odds) => `${odds.expression}\n${summarizeOdds(odds)}`).join("\n\n")
        : summarizeOdds(result),
    chart: ({ expression, depth, modifiers }) =>
      distributionChart(expression, { depth, modifiers }),
  }),
  defineTool({
    name: "probability_compare",
    title: "Compare two rolls",
    description:
      'Exact chance that dice expression a beats, ties or loses to b. Example: {"a":"2d6","b":"1d12"}',
    input: { a: z.string(), b: z.string(), depth },
    output: {
      win: z.number().describe("The chance that a is higher"),
      win_fraction: fraction,
      tie: z.number(),
      tie_fraction: fraction,
      loss: z.number(),
      loss_fraction: fraction,
      mean_a: z.number(),
      mean_b: z.number(),
      ...cutOutput,
    },
    example: { a: "2d6", b: "1d12" },
    command: "compare",
    positional: ["a", "b"],
    exports: true,
    run: ({ a, b, depth }, { format }) => compare(a, b, { depth, format }),
    summarize: (result) =>
      `Win ${chanceText(result.win, result.win_fraction)}, tie ${
        chanceText(result.tie, result.tie_fraction)
      }, ` +
      `loss ${chanceText(result.loss, result.loss_fraction)}\n` +
      `Means ${rounded(result.mean_a)} and ${rounded(result.mean_b)}`,
    chart: ({ a, b, depth }) => comparisonChart(a, b, { depth }),
  }),
];
