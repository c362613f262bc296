/** Plots of how dice can fall. */
import type { Figure, Point, Series } from "../charts/chart.ts";
import { numeral } from "../charts/text.ts";
import { ReckonerError } from "../errors.ts";
import { ratioToNumber } from "../numbers/integers.ts";
import { analyseEach } from "../probability/analysis.ts";
import { momentsOfTable } from "../probability/moments.ts";
import { checkSeriesCount, type Drawing, inItem, labelOf, type Window } from "./request.ts";
import { viewsOfTotals } from "./totals.ts";
import { type PlotRequest, type PlotSeries, VIEWS } from "./types.ts";

const MOST_WORDS = 30;
/** Short enough that the mean after it still fits a legend. */
const LONGEST_NAME_BEFORE_MEAN = 30;

export const CUT_NOTE =
  "Dice that can go on for ever are cut short, which moves no chance by more than 1e-12";

type Result = ReturnType<typeof analyseEach>["results"][number] & { label: string };

function resultsOf(dice: readonly string[], notes: Set<string>): Result[] {
  const all: Result[] = [];
  dice.forEach((program, i) => {
    const { results, notes: remarks } = inItem("dice", dice, i, () => analyseEach(program));
    for (const remark of remarks) notes.add(remark);
    for (const result of results) {
      const label = labelOf(result.name ?? (results.length > 1 ? result.written : program));
      all.push({ ...result, label });
      if (result.truncation) notes.add(CUT_NOTE);
    }
    checkSeriesCount(all.length, "these dice");
  });
  return all;
}

/** The chance of each outcome, by its name. */
function chancesOf({ table, words, isCheck }: Result): Map<string, number> {
  const nameOf = (outcome: number): string =>
    isCheck ? ["fail", "pass"][outcome] : labelOf(words?.show(outcome) ?? `${outcome}`);
  const chances = new Map<string, number>();
  table.outcomes.forEach((outcome, i) => {
    const chance = ratioToNumber(table.weights[i], table.total);
    chances.set(nameOf(outcome), (chances.get(nameOf(outcome)) ?? 0) + chance);
  });
  return chances;
}

export function checkWordCount(count: number): void {
  if (count <= MOST_WORDS) return;
  throw new ReckonerError(
    `A plot of words holds at most ${MOST_WORDS} outcomes, and these dice have ${count}: ` +
      'plot a count, such as count(p, "skull")',
  );
}

function figureOfWords(results: Result[], request: PlotRequest, title: string): Figure {
  if ((request.view ?? "exactly") !== "exactly" || (request.from ?? request.to) !== undefined) {
    throw new ReckonerError(
      "Words, and the passing or failing of a check, have no order: leave out view, from and to",
    );
  }
  for (const { table } of results) checkWordCount(table.outcomes.length);
  const chances = results.map(chancesOf);
  const categories = [...new Set(chances.flatMap((byName) => [...byName.keys()]))];
  checkWordCount(categories.length);
  const series = results.map(({ label }, i): Series => ({
    label,
    style: "bars",
    points: categories.map((name, place): Point => [place, 100 * (chances[i].get(name) ?? 0)]),
  }));
  const chart = { title, xLabel: "Outcome", yLabel: "Chance (%)", yUnit: "%", series, categories };
  return { views: [{ name: "Exactly", chart }], shown: 0 };
}

function meanText(mean: number): string {
  return Math.abs(mean) < 1 ? numeral(mean, 3) : numeral(Math.round(mean * 100) / 100, 15);
}

function summaryOf(result: Result): PlotSeries {
  const { label, words, table } = result;
  if (words) return { label, distribution: Object.fromEntries(chancesOf(result)) };
  return { label, mean: momentsOfTable(table).mean.toNumber() };
}

/** Totals get three views. Words, and checks alone, get a bar for each outcome. */
export function drawOdds(request: PlotRequest, window: Window, notes: Set<string>): Drawing {
  const results = resultsOf(request.dice ?? [], notes);
  const title = request.title ?? (results.length > 1 ? "Odds" : `Odds of ${results[0].label}`);
  if (results.some(({ words }) => words) || results.every(({ isCheck }) => isCheck)) {
    const figure = figureOfWords(results, request, title);
    return { series: results.map(summaryOf), figure };
  }
  const series = results.map(summaryOf);
  const totals = series.map(({ label, mean = 0 }, i) => ({
    label: `${labelOf(label, LONGEST_NAME_BEFORE_MEAN)} (mean ${meanText(mean)})`,
    table: results[i].table,
  }));
  const views = viewsOfTotals(totals, window)
    .map(({ name, axes }) => ({ name, chart: { title, ...axes } }));
  return { series, figure: { views, shown: VIEWS.indexOf(request.view ?? "exactly") } };
}
