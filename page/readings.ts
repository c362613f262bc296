/** The values of a chart, place by place, as a pointer or the arrow keys reach them. */
import { type Chart, type Mark, type Point, pointsOf } from "../lib/charts/chart.ts";
import { numeral } from "../lib/charts/text.ts";

/** The value of one series at one place. */
export interface Reading {
  /** The index of the series. */
  series: number;
  y: number;
  kind?: Mark["kind"];
}

/** A place on the x axis at which there is something to read. */
export interface Stop {
  x: number;
  readings: Reading[];
}

/** In ascending order. */
export function stopsOf({ series }: Chart, hidden: ReadonlySet<number>): Stop[] {
  const byPlace = new Map<number, Reading[]>();
  series.forEach((one, index) => {
    if (hidden.has(index)) return;
    const add = ([x, y]: Point, kind?: Mark["kind"]): void => {
      if (!byPlace.has(x)) byPlace.set(x, []);
      byPlace.get(x)?.push({ series: index, y, kind });
    };
    const marks = (one.marks ?? []).filter(({ kind }) => kind !== "open" && kind !== "closed");
    const marked = new Set(marks.map(({ at }) => at[0]));
    for (const { at, kind } of marks) add(at, kind);
    for (const point of one.readings ?? pointsOf(one)) if (!marked.has(point[0])) add(point);
  });
  return [...byPlace].map(([x, readings]) => ({ x, readings }))
    .sort((a, b) => a.x - b.x);
}

/** Such as `x = 1.5`, `Total = 10 to 19`, or a word. */
export function placeText(
  { categories, binWidth = 1, tail, xLabel }: Chart,
  x: number,
): string {
  if (categories) return categories[x];
  const last = binWidth > 1 ? ` to ${numeral(x + binWidth - 1, 15)}` : "";
  return `${xLabel.replace(/ \(.*\)$/, "")} ${tail ?? "="} ${numeral(x, 15)}${last}`;
}

/** A chance is never rounded up to certain. */
export function valueText({ yUnit }: Chart, { y, kind }: Reading): string {
  if (yUnit !== "%") return numeral(y, 6) + (kind ? ` (${kind})` : "");
  return y > 99.99 && y < 100 ? ">99.99%" : `${numeral(y, 4)}%`;
}
