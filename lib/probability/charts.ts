import { svgOf } from "../charts/svg.ts";
import { print } from "../dice/print.ts";
import type { Node } from "../dice/tree.ts";
import { analyse, compileOne, ofNumbers } from "./analysis.ts";
import { withModifiers } from "./answer.ts";
import { weighRivals } from "./compare.ts";
import type { DepthOptions } from "./distribution.ts";
import { binsBy, binWidth, coreOf } from "./histogram.ts";
import type { OddsOptions } from "./odds_types.ts";
import type { Weights } from "./weights.ts";

const MOST_BARS = 200;

function draw(title: string, nodes: Node[], tables: Weights[]): string {
  const cores = tables.map(coreOf);
  const [low, high] = [Math.min(...cores.flat()), Math.max(...cores.flat())];
  const shown = tables.map(({ outcomes }) => outcomes.filter((x) => x >= low && x <= high).length);
  const width = Math.max(...shown) > MOST_BARS ? binWidth([low, high], MOST_BARS) : 1;
  const binOf = (total: number): number => Math.floor(total / width) * width;
  const remarks = [
    ...width > 1 ? [`in bins of ${width}, each at its lowest total`] : [],
    ...tables.some(({ outcomes }, i) => outcomes.length > shown[i])
      ? ["tails under 0.01% not drawn"]
      : [],
  ];
  const series = tables.map((table, i) => ({
    label: print(nodes[i]),
    style: "bars" as const,
    points: binsBy(
      table,
      (x) => Math.min(Math.max(binOf(x), binOf(low) - width), binOf(high) + width),
    )
      .filter((bin) => binOf(bin.low) >= binOf(low) && binOf(bin.low) <= binOf(high))
      .map((bin) => [binOf(bin.low), 100 * bin.probability] as const),
  }));
  const xLabel = remarks.length > 0 ? `Total (${remarks.join("; ")})` : "Total";
  return svgOf({ title, xLabel, yLabel: "Chance (%)", series });
}

/**
 * Draws the distribution of an expression as a standalone SVG bar chart.
 *
 * @example
 * ```ts
 * import { distributionChart } from "@reckoner/mcp";
 * import { match } from "node:assert/strict";
 *
 * match(distributionChart("4d6kh3"), /^<svg [^]*Distribution of 4d6kh3/);
 * ```
 */
export function distributionChart(
  expression: string,
  options: Pick<OddsOptions, "depth" | "modifiers" | "variables"> = {},
): string {
  const program = compileOne(expression, options.variables);
  const node = withModifiers(program, program.node, options.modifiers);
  return draw(`Distribution of ${print(node)}`, [node], [
    ofNumbers(analyse(program, node, { depth: options.depth })).table,
  ]);
}

/**
 * Draws the distributions of two expressions side by side as a standalone SVG bar chart.
 *
 * @example
 * ```ts
 * import { comparisonChart } from "@reckoner/mcp";
 * import { match } from "node:assert/strict";
 *
 * match(comparisonChart("2d6", "1d12"), /^<svg [^]*2d6 against 1d12/);
 * ```
 */
export function comparisonChart(a: string, b: string, options: DepthOptions = {}): string {
  const { nodes, tables } = weighRivals(a, b, options);
  return draw(nodes.map(print).join(" against "), nodes, tables);
}
