import { z } from "zod";
import { submitPlot } from "../plots/plot.ts";
import { type PlotSeries, type PlotSummary, VIEWS } from "../plots/types.ts";
import { percent } from "../probability/histogram.ts";
import { sweepInput } from "./odds.ts";
import { PAGE } from "./page.ts";
import { defineTool, type Tool } from "./tool.ts";

const numbers = z.array(z.number()).optional();

const seriesOutput = z.object({
  label: z.string(),
  roots: numbers.describe("Of a function, in view, to 10 digits"),
  extrema: z.array(z.object({ kind: z.enum(["maximum", "minimum"]), x: z.number(), y: z.number() }))
    .optional(),
  poles: numbers.describe("Vertical asymptotes"),
  complete: z.boolean().optional().describe("False if those lists may leave something out"),
  mean: z.number().optional().describe("Of dice; for a check, its chance"),
  distribution: z.record(z.string(), z.number()).optional().describe("Of dice, by word"),
  points: z.array(z.array(z.union([z.number(), z.string()]))).optional().describe(
    "Of a sweep: [value, mean or chance]",
  ),
  count: z.int().optional().describe("Of data, its points"),
});

function describeSeries(series: PlotSeries): string {
  const { label, roots = [], extrema = [], poles = [], mean, distribution = {}, count } = series;
  const facts = [
    roots.length > 0 && `roots ${roots.join(", ")}`,
    ...extrema.map(({ kind, x, y }) => `${kind} ${y} at ${x}`),
    poles.length > 0 && `poles ${poles.join(", ")}`,
    mean !== undefined && `mean ${Number(mean.toPrecision(10))}`,
    ...Object.entries(distribution).map(([word, chance]) => `${word} ${percent(chance)}`),
    series.points?.map(([x, y]) => `${y} at ${x}`).join(", "),
    count !== undefined && `${count} ${count === 1 ? "point" : "points"}`,
  ].filter(Boolean);
  const none = series.roots ? ": no root, extremum or pole found" : "";
  return facts.length > 0 ? `${label}: ${facts.join("; ")}` : label + none;
}

/** The `plots` group. */
export const plotTools: Tool[] = [
  defineTool({
    name: "plot",
    title: "Plot",
    description: "Draw up to 8 functions (lists roots, extrema, poles), or the odds of up to 8 " +
      "dice expressions, or data x and y with any functions over it. Returns a picture. " +
      'Example: {"functions":["x^3-3x","sin(x)"]}',
    input: {
      functions: z.array(z.string()).optional(),
      variable: z.string().optional(),
      from: z.string().optional().describe("Such as -2pi; chosen if omitted"),
      to: z.string().optional(),
      dice: z.array(z.string()).meta({ separators: "," }).optional(),
      view: z.enum(VIEWS).default("exactly"),
      sweep: sweepInput.describe('Means or chances against a name in dice: {"ac":"12..20"}'),
      x: numbers,
      y: numbers,
      title: z.string().optional(),
    },
    output: {
      series: z.array(seriesOutput),
      from: z.number().optional().describe("For functions, the range in view"),
      to: z.number().optional(),
    },
    example: { dice: ["2d6", "1d12"] },
    positional: ["functions"],
    pictures: true,
    page: PAGE,
    async run(request, { canvas, timeout, signal }): Promise<PlotSummary> {
      const png = canvas?.format === "png";
      const answer = await submitPlot(request, { png, timeout, signal });
      if (canvas) {
        canvas.image = answer.png ?? new TextEncoder().encode(answer.svg);
        canvas.pageData = answer.figure;
      }
      return answer.summary;
    },
    summarize: ({ series, from, to }) =>
      [...from === undefined ? [] : [`From ${from} to ${to}`], ...series.map(describeSeries)]
        .join("\n"),
  }),
];
