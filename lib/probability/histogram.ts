import { lastOf } from "../numbers/lists.ts";
import { ratioToNumber } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import { quantiles } from "./analysis.ts";
import type { Weights } from "./weights.ts";

/** With more totals than this, a reply lists bins. */
export const MOST_LISTED = 120;
const MOST_BINS = 40;
const BAR_LENGTH = 30;
const TAILS = [Rational.of(1, 20_000), Rational.of(19_999, 20_000)];

/** The chance of a total from `low` to `high`. */
export interface Bin {
  low: number;
  high: number;
  probability: number;
}

/** The totals between which 99.99% of rolls fall; all of them, if they are few. */
export function coreOf(table: Weights): [low: number, high: number] {
  const { outcomes } = table;
  if (outcomes.length <= MOST_BINS) return [outcomes[0], lastOf(outcomes)];
  const [low, high] = quantiles(table, TAILS);
  return [low, high];
}

/** The least of 1, 2, 5, 10, 20, … that covers a stretch of totals in `most` bins. */
export function binWidth([low, high]: [number, number], most: number): number {
  for (let scale = 1;; scale *= 10) {
    const width = [scale, 2 * scale, 5 * scale].find((width) => width * most > high - low);
    if (width) return width;
  }
}

/** Joins neighbouring totals that have the same key. */
export function binsBy(
  { outcomes, weights, total }: Weights,
  key: (outcome: number) => number,
): Bin[] {
  const bins: Bin[] = [];
  for (let i = 0; i < outcomes.length;) {
    const [low, shared] = [outcomes[i], key(outcomes[i])];
    let ways = 0n;
    while (i < outcomes.length && key(outcomes[i]) === shared) ways += weights[i++];
    bins.push({ low, high: outcomes[i - 1], probability: ratioToNumber(ways, total) });
  }
  return bins;
}

function nameOf({ low, high }: Bin): string {
  return low === high ? `${low}` : `${low}..${high}`;
}

/** A chance as a percentage that never rounds to impossible or certain. */
export function percent(probability: number): string {
  if (probability > 0 && probability < 5e-5) return "<0.01%";
  return probability < 1 && probability >= 0.99995
    ? ">99.99%"
    : `${(100 * probability).toFixed(2)}%`;
}

/** A chart in text, with a bar for each name and its chance. */
export function drawBars(bars: (readonly [name: string, chance: number])[]): string {
  const tallest = Math.max(...bars.map(([, chance]) => chance));
  const width = Math.max(...bars.map(([name]) => name.length));
  return bars.map(([name, chance]) => {
    const bar = "#".repeat(Math.round(chance / tallest * BAR_LENGTH));
    return `${name.padStart(width)} ${percent(chance).padStart(7)} ${bar}`.trimEnd();
  }).join("\n");
}

/** The probabilities by total, and a chart of them in text, both small enough for a reply. */
export function tabulate(
  table: Weights,
  notes: Set<string>,
): { distribution: Record<string, number>; histogram: string } {
  const [low, high] = coreOf(table);
  const digits = Math.max(...[0, -1].map((end) => String(table.outcomes.at(end)).length));
  const isWide = table.outcomes.length > (digits > 6 ? MOST_LISTED / 2 : MOST_LISTED);
  const width = isWide ? binWidth([low, high], MOST_BINS) : 1;
  const [first, last] = [Math.floor(low / width), Math.floor(high / width)];
  const rows = binsBy(table, (x) => Math.min(Math.max(Math.floor(x / width), first - 1), last + 1));
  if (isWide) {
    notes.add(
      `The ${table.outcomes.length} totals are binned${
        width > 1 ? ` by ${width}` : ""
      }, with each rare tail in one bin: ` +
        "a key a..b covers the totals from a to b",
    );
  }
  const listed = isWide ? rows : binsBy(table, (outcome) => outcome);
  return {
    distribution: Object.fromEntries(listed.map((bin) => [nameOf(bin), bin.probability])),
    histogram: drawBars(rows.map((bin) => [nameOf(bin), bin.probability])),
  };
}
