/** The limits of a plot, and the checks that need no calculation. */
import type { Figure, Range } from "../charts/chart.ts";
import { inArgument, ReckonerError } from "../errors.ts";
import { type PlotRequest, type PlotSummary, VIEWS } from "./types.ts";

/** As many as there are colours that everyone can tell apart. */
export const MOST_SERIES = 8;
export const MOST_DATA_POINTS = 10_000;
export const MOST_TITLE_LENGTH = 200;
const LONGEST_LABEL = 60;

/** What each kind of plot comes to. */
export interface Drawing extends Omit<PlotSummary, "notes"> {
  figure: Figure;
}

/** The ends of the x axis that the caller gave. */
export interface Window {
  from?: number;
  to?: number;
}

/** Text on one line, short enough to name a series. */
export function labelOf(text: string, longest = LONGEST_LABEL): string {
  const characters = [...text.trim().replace(/\s*\n\s*/g, "; ").replace(/\s+/g, " ")];
  if (characters.length <= longest) return characters.join("");
  return `${characters.slice(0, longest - 1).join("")}…`;
}

/** Names the item of a list in any refusal, if the list has several. */
export function inItem<T>(name: string, list: readonly string[], index: number, work: () => T): T {
  return list.length > 1 ? inArgument(`item ${index + 1} of ${name}`, work) : work();
}

export function checkSeriesCount(count: number, what: string): void {
  if (count <= MOST_SERIES) return;
  throw new ReckonerError(
    `A plot holds at most ${MOST_SERIES} series, and ${what} make ${count}: draw several plots`,
  );
}

/** A range narrower than this share of its ends' size has too few doubles in it to draw. */
const NARROWEST_SHARE = 1e-9;
const NARROWEST_RANGE = 1e-100;

export function isTooNarrow([low, high]: Range): boolean {
  return high - low < Math.max(NARROWEST_RANGE, NARROWEST_SHARE * Math.max(-low, high));
}

export function checkWindow({ from, to }: Window): void {
  for (const [name, end] of Object.entries({ from, to })) {
    if (end === undefined || Math.abs(end) <= 1 / NARROWEST_RANGE) continue;
    throw new ReckonerError(`${name} must be a finite number within ±1e100, not ${end}`);
  }
  if (from === undefined || to === undefined) return;
  if (from > to) {
    throw new ReckonerError(`The range is reversed: from is ${from} and to is ${to}. Swap them`);
  }
  if (from === to) {
    throw new ReckonerError(`The range is empty: from and to are both ${from}. Make to larger`);
  }
}

export function isSwept({ sweep = {} }: PlotRequest): boolean {
  return Object.keys(sweep).length > 0;
}

/** Refuses arguments that do not go together, and notes those that have no effect. */
export function checkRequest(request: PlotRequest, notes: Set<string>): void {
  const { functions = [], dice = [], view = "exactly", variable, x, y, title } = request;
  const hasData = x !== undefined || y !== undefined;
  for (const [name, list] of Object.entries({ functions, dice, x, y })) {
    if (!Array.isArray(list ?? [])) {
      throw new ReckonerError(`${name} must be a list, in [brackets]`);
    }
  }
  if (!VIEWS.includes(view)) {
    throw new ReckonerError(`Unknown view "${view}": use exactly, at_least or at_most`);
  }
  if (title !== undefined && title.length > MOST_TITLE_LENGTH) {
    throw new ReckonerError(`A title may have at most ${MOST_TITLE_LENGTH} characters`);
  }
  if (dice.length > 0) {
    if (functions.length > 0 || hasData) {
      throw new ReckonerError("dice cannot share a plot with functions or data: draw two plots");
    }
    checkSeriesCount(dice.length, "these dice");
    if (variable !== undefined) notes.add("variable has no effect on dice; sweep varies a name");
    return;
  }
  if (functions.length === 0 && !hasData) {
    throw new ReckonerError(
      'There is nothing to plot: give functions such as ["sin(x)"], dice such as ["2d6"], ' +
        "or the lists x and y",
    );
  }
  if (isSwept(request)) {
    throw new ReckonerError("sweep is for dice: to vary a function, list it once for each value");
  }
  if (view !== "exactly") notes.add("view has no effect without dice");
  checkSeriesCount(functions.length + Number(hasData), `these functions${y ? " and data" : ""}`);
}
