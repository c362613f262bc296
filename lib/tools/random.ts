import { z } from "zod";
import { grouped } from "../dice/limits.ts";
import { rollOnTable, type TableRoll } from "../dice/table.ts";
import { ReckonerError } from "../errors.ts";
import { type Choice, randomChoice } from "../random/choice.ts";
import {
  MAX_COUNT,
  randomInterval,
  randomNormal,
  randomNumber,
  type Sample,
  type Samples,
} from "../random/samplers.ts";
import { defineTool, type Tool } from "./tool.ts";

const count = z.int().optional().describe("Draw this many, as values");

const sampleOutput = {
  value: z.number().optional().describe("The draw, when no count is given"),
  values: z.array(z.number()).optional().describe("The draws, when a count is given"),
};

function summarizeSample(result: Sample | Samples): string {
  return "values" in result ? result.values.join("\n") : String(result.value);
}

/** Characters of JSON in the items that one call picks. */
const MAX_PICKED_LENGTH = 2_000_000;

/** Refuses by the most that the picks could hold, so that the refusal never depends on the draw. */
function checkPickedLength(items: unknown[], count: number, replace: boolean): void {
  const lengths = items.map((item) => JSON.stringify(item).length).sort((a, b) => b - a);
  const most = replace ? count * lengths[0] : lengths.slice(0, count).reduce((a, b) => a + b, 0);
  if (most <= MAX_PICKED_LENGTH || count > MAX_COUNT || items.length === 0) return;
  throw new ReckonerError(
    `The picks could hold ${grouped(most)} characters, and the limit is ` +
      `${grouped(MAX_PICKED_LENGTH)}: pick fewer, or give each item a short name`,
  );
}

function summarizeChoice(choice: Choice<unknown> | TableRoll<unknown>): string {
  const shown = "rolled" in choice ? choice.rolled : choice.values;
  return shown.map((value, i) =>
    (typeof value === "string" ? value : JSON.stringify(value)) +
    ("rolls" in choice && choice.rolls[i] ? ` (${choice.rolls[i]})` : "")
  ).join("\n");
}

export const randomTools: Tool[] = [
  defineTool({
    name: "random_number",
    title: "Random number",
    description: 'Uniform random number in [0, 1). Example: {"count":3}',
    input: { count },
    output: sampleOutput,
    example: { count: 3 },
    command: "random",
    positional: ["count"],
    draws: true,
    run: ({ count }, { seed }): Sample | Samples => randomNumber({ count, seed }),
    summarize: summarizeSample,
  }),
  defineTool({
    name: "random_interval",
    title: "Random number in a range",
    description: "Uniform random float or integer in a range; integers include both ends. " +
      'Example: {"minimum":1,"maximum":100,"kind":"integer"}',
    input: {
      minimum: z.number(),
      maximum: z.number(),
      kind: z.enum(["float", "integer"]).default("float"),
      count,
    },
    output: sampleOutput,
    example: { minimum: 1, maximum: 100, kind: "integer" },
    command: "between",
    positional: ["minimum", "maximum", "kind"],
    draws: true,
    run: ({ minimum, maximum, kind, count }, { seed }): Sample | Samples =>
      randomInterval(minimum, maximum, { kind, count, seed }),
    summarize: summarizeSample,
  }),
  defineTool({
    name: "random_normal",
    title: "Normal random number",
    description: 'Sample a normal distribution. Example: {"mean":100,"standard_deviation":15}',
    input: { mean: z.number().default(0), standard_deviation: z.number().default(1), count },
    output: sampleOutput,
    example: { mean: 100, standard_deviation: 15 },
    command: "normal",
    positional: ["mean", "standard_deviation"],
    draws: true,
    run: ({ mean, standard_deviation, count }, { seed }): Sample | Samples =>
      randomNormal({ mean, standardDeviation: standard_deviation, count, seed }),
    summarize: summarizeSample,
  }),
  defineTool({
    name: "random_choice",
    title: "Random choice",
    description: "Pick from a list, roll on a weighted table, or shuffle (count = all). " +
      'Example: {"items":["gold","gem"],"weights":[9,1]}',
    input: {
      items: z.array(z.unknown()),
      count: z.int().default(1),
      weights: z.array(z.number()).optional().describe("One per item"),
      replace: z.boolean().default(false).describe("Allow repeats"),
      roll: z.boolean().default(false).describe('Roll dice in picks: "2d6 gold"'),
    },
    output: {
      values: z.array(z.unknown()).describe("The items picked, in order and as they were given"),
      indices: z.array(z.int()).describe("Where each stands in items, counted from 0"),
      rolled: z.array(z.unknown()).optional().describe(
        "With roll, each pick with its totals put in",
      ),
      rolls: z.array(z.string()).optional().describe("With roll, the dice of each pick"),
    },
    example: { items: ["gold", "gem"], weights: [9, 1] },
    command: "choose",
    positional: ["items"],
    draws: true,
    run({ items, roll, ...options }, { seed }): Choice<unknown> | TableRoll<unknown> {
      checkPickedLength(items, options.count, options.replace);
      return (roll ? rollOnTable : randomChoice)(items, { ...options, seed });
    },
    summarize: summarizeChoice,
  }),
];
