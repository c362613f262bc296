/** The chance of each total of some dice: exactly that, at least that, and at most that. */
import { type Chart, extent, type Point, type Range, type Series } from "../charts/chart.ts";
import { ReckonerError } from "../errors.ts";
import { ratioToNumber } from "../numbers/integers.ts";
import { binWidth, coreOf } from "../probability/histogram.ts";
import type { Weights } from "../probability/weights.ts";
import type { Window } from "./request.ts";

/** With more totals in view than this, neighbours are joined in bins. */
const MOST_PLACES = 200;
/** More series of bars than this are hard to follow, and are drawn as lines. */
const MOST_SERIES_OF_BARS = 2;

export interface Totals {
  label: string;
  table: Weights;
}

type Axes = Omit<Chart, "title">;

export function percentOf(ways: bigint, total: bigint): number {
  return ratioToNumber(100n * ways, total);
}

/** For each of the ascending `limits`, the ways to roll less than it. */
function waysBelow({ outcomes, weights }: Weights, limits: number[]): bigint[] {
  let [i, ways] = [0, 0n];
  return limits.map((limit) => {
    while (i < outcomes.length && outcomes[i] < limit) ways += weights[i++];
    return ways;
  });
}

function rangeInView(all: Totals[], { from, to }: Window): Range {
  const [coreLow, coreHigh] = extent(all.flatMap(({ table }) => coreOf(table)));
  const [least, most] = extent(all.flatMap(({ table: { outcomes } }) => extent(outcomes)));
  const low = Math.max(least, Math.ceil(from ?? (coreLow <= (to ?? Infinity) ? coreLow : least)));
  const high = Math.min(most, Math.floor(to ?? (coreHigh >= low ? coreHigh : most)));
  if (low <= high) return [low, high];
  throw new ReckonerError(
    `No total lies between from and to: the totals run from ${least} to ${most}`,
  );
}

/** The multiples of `width` that start the bins in which a range lies. */
function binStarts([low, high]: Range, width: number): number[] {
  const first = Math.floor(low / width);
  return Array.from(
    { length: Math.floor(high / width) - first + 1 },
    (_, i) => (first + i) * width,
  );
}

function binnedPoints(table: Weights, starts: number[], width: number): Point[] {
  const below = waysBelow(table, [...starts, starts[starts.length - 1] + width]);
  return starts.flatMap((x, i): Point[] =>
    below[i + 1] > below[i] ? [[x, percentOf(below[i + 1] - below[i], table.total)]] : []
  );
}

/** No line passes over a total that cannot be rolled. */
function liftedAtGaps(points: Point[], width: number): Series["points"] {
  return points.flatMap((point, i) =>
    i > 0 && point[0] - points[i - 1][0] > width ? [null, point] : [point]
  );
}

function exactly(all: Totals[], range: Range, remarks: string[]): Axes {
  const inView = all.map(({ table }) =>
    table.outcomes.filter((x) => x >= range[0] && x <= range[1])
  );
  const isWide = inView.some(({ length }) => length > MOST_PLACES);
  const width = isWide ? binWidth([...range], MOST_PLACES) : 1;
  const style = all.length > MOST_SERIES_OF_BARS ? "joined" : "bars";
  const series = all.map(({ label, table }, i): Series => {
    const points = isWide
      ? binnedPoints(table, binStarts(range, width), width)
      : inView[i].flatMap((x) => binnedPoints(table, [x], 1));
    return { label, style, points: style === "bars" ? points : liftedAtGaps(points, width) };
  });
  if (series.every(({ points }) => points.length === 0)) {
    throw new ReckonerError("No total that can be rolled lies between from and to");
  }
  const said = [...width > 1 ? [`in bins of ${width}, each at its lowest total`] : [], ...remarks];
  const xLabel = said.length > 0 ? `Total (${said.join("; ")})` : "Total";
  return { xLabel, yLabel: "Chance (%)", yUnit: "%", series, binWidth: width };
}

function cumulative(all: Totals[], range: Range, side: "least" | "most"): Axes {
  const step = binWidth([...range], MOST_PLACES);
  const inner = binStarts(range, step).filter((x) => x > range[0]);
  const places = [...new Set([range[0], ...inner, range[1]])];
  const series = all.map(({ label, table }): Series => {
    const below = waysBelow(table, side === "least" ? places : places.map((x) => x + 1));
    const ways = side === "least" ? below.map((under) => table.total - under) : below;
    const points = places.map((x, i): Point => [x, percentOf(ways[i], table.total)]);
    return { label, style: all.length === 1 && step === 1 ? "bars" : "joined", points };
  });
  const tail = side === "least" ? "≥" : "≤";
  return { xLabel: "Total", yLabel: `Chance of at ${side} this (%)`, yUnit: "%", series, tail };
}

/** The three views, in the order of `VIEWS`. */
export function viewsOfTotals(all: Totals[], window: Window): { name: string; axes: Axes }[] {
  const range = rangeInView(all, window);
  const hasTails = all.some(({ table: { outcomes } }) =>
    (window.from === undefined && outcomes[0] < range[0]) ||
    (window.to === undefined && outcomes[outcomes.length - 1] > range[1])
  );
  return [
    { name: "Exactly", axes: exactly(all, range, hasTails ? ["tails under 0.01% not drawn"] : []) },
    { name: "At least", axes: cumulative(all, range, "least") },
    { name: "At most", axes: cumulative(all, range, "most") },
  ];
}
