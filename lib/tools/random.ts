import { z } from "zod";
import { randomChoice } from "../random/choice.ts";
import {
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
    },
    output: {
      values: z.array(z.unknown()).describe("The items picked, in order and as they were given"),
      indices: z.array(z.int()).describe("Where each stands in items, counted from 0"),
    },
    example: { items: ["gold", "gem"], weights: [9, 1] },
    command: "choose",
    positional: ["items"],
    draws: true,
    run: ({ items, ...options }, { seed }) => randomChoice(items, { ...options, seed }),
    summarize: ({ values }) =>
      values.map((value) => typeof value === "string" ? value : JSON.stringify(value)).join("\n"),
  }),
];
