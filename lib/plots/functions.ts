/** Plots of functions, over any data. */
import { extent, type Point, type Range, type Series } from "../charts/chart.ts";
import { ReckonerError } from "../errors.ts";
import { readFunctions } from "./curves/read.ts";
import { TracedFunction } from "./curves/report.ts";
import { chooseRange } from "./curves/survey.ts";
import { DATA_LABEL, rangeAround, rangeOfData } from "./data.ts";
import { type Drawing, isTooNarrow, type Window } from "./request.ts";
import type { PlotRequest } from "./types.ts";

export { readEnd } from "./curves/read.ts";

/** The length of each list, for one function and over all of them. They keep a reply under 10 KB. */
const MOST_LISTED = { each: 40, inAll: 64 };
/** Room above and below, as a share of the height, for a curve to run off towards its poles. */
const POLE_ROOM = 0.1;
/** Zero is brought into view if that makes the axis at most this much longer. */
const ZERO_REACH = 0.5;
/** How far a close-up goes beyond the extrema, in their own span, and how much of a curve it keeps. */
const CLOSE_UP = { reach: 1.5, leastShare: 0.2 };

function rangeOfHeights(heights: number[], hasPoles: boolean): Range {
  const [low, high] = extent(heights);
  const gapToZero = Math.max(low, -high);
  const showsZero = gapToZero <= ZERO_REACH * (high - low) || isTooNarrow([low, high]);
  const room = hasPoles ? POLE_ROOM * (high - low) : 0;
  return rangeAround([low - room, high + room, ...showsZero ? [0] : []]);
}

/**
 * In a range of x that nobody asked for, a steep curve may leave the picture, so that the extrema
 * are not flattened. Enough of every curve must still be in view.
 */
function closeUp(traced: TracedFunction[], heights: number[]): number[] {
  const turns = traced.flatMap(({ turningHeights }) => turningHeights);
  if (turns.length < 2) return heights;
  const [low, high] = extent(turns);
  const [bottom, top] = [low - CLOSE_UP.reach * (high - low), high + CLOSE_UP.reach * (high - low)];
  const showsAll = traced.every((one) => one.shareWithin([bottom, top]) >= CLOSE_UP.leastShare);
  return showsAll && top > bottom
    ? heights.map((y) => Math.min(top, Math.max(bottom, y)))
    : heights;
}

export function drawFunctions(
  request: PlotRequest,
  window: Window,
  data: Point[] | undefined,
  notes: Set<string>,
): Drawing {
  const { variable, valueName, functions } = readFunctions(
    request.functions ?? [],
    request.variable,
    notes,
  );
  const curves = functions.map(({ curve }) => curve);
  const xRange = data ? rangeOfData(data, window) : chooseRange(curves, window);
  const [from, to] = xRange;
  if (isTooNarrow(xRange)) {
    throw new ReckonerError(`The range from ${from} to ${to} is too narrow to draw: widen it`);
  }
  const mostListed = Math.min(MOST_LISTED.each, Math.floor(MOST_LISTED.inAll / functions.length));
  const traced = functions.map(({ label, curve }) =>
    new TracedFunction(label, curve, xRange, mostListed)
  );
  const heights = [...traced.flatMap((one) => one.heights), ...(data ?? []).map(([, y]) => y)];
  const isChosen = !data && window.from === undefined && window.to === undefined;
  const shown = isChosen ? closeUp(traced, heights) : heights;
  const yRange = rangeOfHeights(shown, traced.some(({ hasPoles }) => hasPoles));
  const dots: Series[] = data ? [{ label: DATA_LABEL, style: "dots", points: data }] : [];
  const chart = {
    title: request.title ?? `${valueName} against ${variable}`,
    xLabel: variable,
    yLabel: valueName,
    series: [...dots, ...traced.map((one) => one.series(yRange))],
    xRange,
    yRange,
  };
  return {
    series: [
      ...data ? [{ label: DATA_LABEL, count: data.length }] : [],
      ...traced.map((one) => one.summary(notes)),
    ],
    from,
    to,
    figure: { views: [{ name: "Functions", chart }], shown: 0 },
  };
}
