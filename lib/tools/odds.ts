import { z } from "zod";
import { ReckonerError } from "../errors.ts";
import { comparisonChart, distributionChart } from "../probability/charts.ts";
import { compare, type Comparison } from "../probability/compare.ts";
import {
  compareOver,
  type ComparisonOfEach,
  type OddsOfEach,
  oddsOfEach,
} from "../probability/each.ts";
import { percent } from "../probability/histogram.ts";
import type { ResultOdds } from "../probability/odds_types.ts";
import type { Sweep } from "../probability/points.ts";
import { variablesInput } from "./roll.ts";
import { defineTool, type Tool } from "./tool.ts";

/** Reads `ac=12,15,hp=1..3`, whose commas part both the values and the names. */
function sweepFromText(given: unknown): unknown {
  if (typeof given !== "string" || !given.includes("=")) return given;
  const pairs = given.split(/[,; ]+(?=[\p{L}_][\p{L}\d_]* *=)/u).map((pair) =>
    pair.split(/=(.*)/s, 2)
  );
  const isSound = pairs.every((pair) => pair.length === 2) &&
    new Map(pairs as [string, string][]).size === pairs.length;
  return isSound ? Object.fromEntries(pairs.map(([name, values]) => [name.trim(), values])) : given;
}

/** The library says what is wrong with a value. */
export const sweepInput = z.preprocess(sweepFromText, z.record(z.string(), z.unknown()))
  .optional() as z.ZodOptional<z.ZodType<Sweep>>;

const point = z.record(z.string(), z.unknown()).optional().describe(
  "The swept names at this point",
);
const table = z.string().optional().describe("A sweep as text for a person to read");
const depth = z.int().optional().describe("Extra rolls per explosion chain");
const fraction = z.string().optional().describe("Exact; left out past 1,000 characters");
const cutOutput = {
  depth: z.int().optional().describe("Extra rolls followed in each chain of explosions"),
  cutoff: z.number().optional().describe(
    "The chance that an explosion or a recursion would have gone on",
  ),
};

const oddsOutput = {
  name: z.string().optional(),
  probability: z.number().optional().describe("Of meeting the target or passing the check"),
  fraction,
  mean: z.number().optional(),
  mean_fraction: fraction,
  standard_deviation: z.number().optional(),
  min: z.int().optional().describe("Absent if unbounded"),
  max: z.int().optional().describe("Absent if unbounded"),
  percentiles: z.record(z.string(), z.int()).optional(),
  distribution: z.record(z.string(), z.number()).optional().describe(
    "By total, by bin a..b, or by word",
  ),
  fractions: z.record(z.string(), z.string()).optional().describe("For words, each chance exactly"),
  histogram: z.string().optional(),
  ...cutOutput,
};

export function rounded(value: number): number {
  return Number(value.toFixed(4));
}

function chanceText(probability: number, fraction?: string): string {
  return percent(probability) + (fraction && fraction.length <= 40 ? ` (${fraction})` : "");
}

const comparisonOutput = {
  win: z.number().optional().describe("The chance that a is higher"),
  win_fraction: fraction,
  tie: z.number().optional(),
  tie_fraction: fraction,
  loss: z.number().optional(),
  loss_fraction: fraction,
  mean_a: z.number().optional(),
  mean_b: z.number().optional(),
  ...cutOutput,
};

function summarizeOdds(odds: ResultOdds): string {
  const { probability, fraction, mean, standard_deviation = 0, min, max, percentiles } = odds;
  return [
    odds.name ?? odds.expression,
    odds.histogram,
    probability !== undefined && `Chance ${chanceText(probability, fraction)}`,
    mean !== undefined &&
    `Mean ${rounded(mean)}, standard deviation ${rounded(standard_deviation)}, ` +
      `${percentiles ? `median ${percentiles[50]}, ` : ""}min ${min ?? "none"}, max ${
        max ?? "none"
      }`,
  ].filter(Boolean).join("\n");
}

function summarizeComparison(result: Comparison): string {
  return `Win ${chanceText(result.win, result.win_fraction)}, ` +
    `tie ${chanceText(result.tie, result.tie_fraction)}, ` +
    `loss ${chanceText(result.loss, result.loss_fraction)}\n` +
    `Means ${rounded(result.mean_a)} and ${rounded(result.mean_b)}`;
}

/** A lone result stands at the top of the reply. */
function flattened(all: OddsOfEach): OddsOfEach | ResultOdds {
  const { results, ...rest } = all;
  return results.length > 1 || all.table ? all : { ...results[0], ...rest };
}

function isSwept(sweep?: Sweep): sweep is Sweep {
  return sweep !== undefined && Object.keys(sweep).length > 0;
}

function refuseSweptChart(sweep?: Sweep): void {
  if (isSwept(sweep)) throw new ReckonerError("This chart is of one point: draw a sweep with plot");
}

export const oddsTools: Tool[] = [
  defineTool({
    name: "probability_calculate",
    title: "Exact dice odds",
    description:
      "Exact odds of any roll_dice expression or program: mean, spread, and the chance of a " +
      "target, check or word. To use one roll twice, name it: a = 3d6; max(a) - min(a). " +
      'Example: {"expression":"4d6kh3","target":15}',
    input: {
      expression: z.string(),
      target: z.number().optional(),
      comparison: z.enum(["gte", "gt", "lte", "lt", "eq"]).default("gte"),
      modifiers: z.array(z.int()).optional().describe("Added to the total"),
      distribution: z.boolean().default(false),
      depth,
      variables: variablesInput,
      sweep: sweepInput.describe('1 or 2 names: {"ac":"12..20","n":[2,4]}'),
    },
    output: {
      ...oddsOutput,
      results: z.array(
        z.object({ variables: point, expression: z.string().optional(), ...oddsOutput }),
      )
        .optional().describe("For a list or a sweep, the odds of each result at each point"),
      table,
    },
    example: { expression: "4d6kh3", target: 15 },
    command: "odds",
    positional: ["expression", "target"],
    exports: true,
    run: ({ expression, ...options }, { format }) =>
      flattened(oddsOfEach(expression, { ...options, format })),
    summarize: (result) =>
      "results" in result
        ? result.table ?? result.results.map(summarizeOdds).join("\n\n")
        : summarizeOdds(result),
    chart({ expression, depth, modifiers, variables, sweep }): string {
      refuseSweptChart(sweep);
      return distributionChart(expression, { depth, modifiers, variables });
    },
  }),
  defineTool({
    name: "probability_compare",
    title: "Compare two rolls",
    description:
      'Exact chance that dice expression a beats, ties or loses to b. Example: {"a":"2d6","b":"1d12"}',
    input: { a: z.string(), b: z.string(), depth, variables: variablesInput, sweep: sweepInput },
    output: {
      ...comparisonOutput,
      results: z.array(z.object({ variables: point, ...comparisonOutput })).optional().describe(
        "For a sweep, the comparison at each point",
      ),
      table,
    },
    example: { a: "2d6", b: "1d12" },
    command: "compare",
    positional: ["a", "b"],
    exports: true,
    run: ({ a, b, sweep, ...options }, { format }): Comparison | ComparisonOfEach =>
      isSwept(sweep)
        ? compareOver(a, b, sweep, { ...options, format })
        : compare(a, b, { ...options, format }),
    summarize: (result) => "results" in result ? result.table ?? "" : summarizeComparison(result),
    chart({ a, b, sweep, ...options }): string {
      refuseSweptChart(sweep);
      return comparisonChart(a, b, options);
    },
  }),
];
