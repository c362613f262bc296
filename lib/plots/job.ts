/** Makes one plot from start to finish. This is all that the worker does. */
import type { Figure } from "../charts/chart.ts";
import { NOT_IN_FONT } from "../charts/font.ts";
import { svgOf } from "../charts/svg.ts";
import { Budget, Interrupted, withBudget } from "../numerics/budget.ts";
import { onDemand } from "../on_demand.ts";
import { watched } from "../probability/budget.ts";
import { notesField } from "../text/notes.ts";
import { drawData, rangeOfData, readData } from "./data.ts";
import { drawOdds } from "./odds.ts";
import { checkRequest, checkWindow, type Drawing, isSwept } from "./request.ts";
import { drawSweep } from "./sweep.ts";
import type { PlotRequest, PlotSummary } from "./types.ts";

export interface Job {
  request: PlotRequest;
  png: boolean;
}

export interface Answer {
  summary: PlotSummary;
  figure: Figure;
  svg: string;
  png?: Uint8Array;
}

type ShouldStop = (nextStepMs?: number) => boolean;

const algebra = onDemand(() => import("./functions.ts"));
const rasteriser = onDemand(async () => (await import("../charts/png.ts")).startRasteriser());

/** Odds count their cost in nanoseconds. */
const COST_PER_MS = 1e6;

/** A plain number needs no algebra, which plots of dice and data then never load. */
function endOf(name: string, given: PlotRequest["from"], notes: Set<string>): number | undefined {
  if (typeof given !== "string") return given;
  return /^-?\d+(\.\d+)?$/.test(given) ? Number(given) : algebra().readEnd(name, given, notes);
}

function draw(request: PlotRequest, notes: Set<string>): Drawing {
  checkRequest(request, notes);
  const window = { from: endOf("from", request.from, notes), to: endOf("to", request.to, notes) };
  checkWindow(window);
  const data = readData(request, window, notes);
  if (request.functions?.length) return algebra().drawFunctions(request, window, data, notes);
  if (data) return drawData(data, rangeOfData(data, window), request);
  return isSwept(request) ? drawSweep(request, notes) : drawOdds(request, window, notes);
}

/** Runs work whose algebra and odds both end once `shouldStop` is true. */
function stoppably<T>(shouldStop: ShouldStop, work: () => T): T {
  const watch = (cost: number): void => {
    if (shouldStop(cost / COST_PER_MS)) throw new Interrupted();
  };
  return withBudget(new Budget(shouldStop), () => watched(watch, work));
}

function noteMissingLetters(svg: string, notes: Set<string>): void {
  const missing = [...new Set(svg.match(NOT_IN_FONT))];
  if (missing.length === 0) return;
  const examples = missing.slice(0, 5).join(" ");
  notes.add(`A PNG shows boxes for characters that its font lacks, such as ${examples}`);
}

/** Throws a `ReckonerError` to refuse. */
export function runJob({ request, png }: Job, shouldStop: ShouldStop): Answer {
  // Loading starts the job again, so it comes before any work.
  const pngOf = png ? rasteriser() : undefined;
  const notes = new Set<string>();
  const { figure, ...facts } = stoppably(shouldStop, () => draw(request, notes));
  const svg = svgOf(figure.views[figure.shown].chart);
  noteMissingLetters(svg, notes);
  return { summary: { ...facts, ...notesField([...notes]) }, figure, svg, png: pngOf?.(svg) };
}
