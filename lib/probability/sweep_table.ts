// The results of a sweep as text for a person to read.
import type { Variables } from "../dice/parser.ts";

/** The cells of one point, by their headings. */
export type Cells = Map<string, string>;

function aligned(rows: string[][]): string {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return rows.map((row) => row.map((cell, i) => cell.padStart(widths[i])).join("  ")).join("\n");
}

/** One figure over two names is a grid. Anything else has a row for each point. */
export function sweepTable(points: Variables[], cells: Cells[]): string {
  const names = Object.keys(points[0]);
  const headings = [...new Set(cells.flatMap((some) => [...some.keys()]))];
  const rows = points.map((point, i) => [
    ...names.map((name) => String(point[name])),
    ...headings.map((heading) => cells[i].get(heading) ?? "-"),
  ]);
  const change = rows.findIndex(([first]) => first !== rows[0][0]);
  const width = change < 0 ? rows.length : change;
  const isGrid = names.length === 2 && headings.length === 1 && rows.length % width === 0 &&
    rows.every(([first, second], i) =>
      first === rows[i - i % width][0] && second === rows[i % width][1]
    );
  if (!isGrid) return aligned([[...names, ...headings], ...rows]);
  const grid = [[names.join(" \\ "), ...rows.slice(0, width).map(([, second]) => second)]];
  for (let i = 0; i < rows.length; i += width) {
    grid.push([rows[i][0], ...rows.slice(i, i + width).map(([, , cell]) => cell)]);
  }
  return `${headings[0]}\n${aligned(grid)}`;
}
