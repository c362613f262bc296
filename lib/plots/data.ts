/** Plots of the caller's own numbers. */
import {
  extent,
  LARGEST_COORDINATE,
  type Point,
  type Range,
  type Series,
} from "../charts/chart.ts";
import { ReckonerError } from "../errors.ts";
import { type Drawing, isTooNarrow, MOST_DATA_POINTS, type Window } from "./request.ts";
import type { PlotRequest } from "./types.ts";

export const DATA_LABEL = "data";

/** The share of an axis left clear beyond the outermost points. */
const MARGIN = 0.08;

function checkList(name: string, values: readonly number[]): void {
  if (values.length > MOST_DATA_POINTS) {
    throw new ReckonerError(
      `${name} has ${values.length} values; the limit is ${MOST_DATA_POINTS}`,
    );
  }
  const bad = values.findIndex((value) =>
    typeof value !== "number" || !(Math.abs(value) <= LARGEST_COORDINATE)
  );
  if (bad < 0) return;
  throw new ReckonerError(
    `Value ${bad + 1} of ${name} must be a number within ±1e300, not ${values[bad]}`,
  );
}

/** The points that lie in the window; undefined if the request has no data. */
export function readData(
  { x, y }: PlotRequest,
  { from = -Infinity, to = Infinity }: Window,
  notes: Set<string>,
): Point[] | undefined {
  if (!x && !y) return undefined;
  if (!y?.length) {
    throw new ReckonerError(
      "y has no values: give one for each x, or for a function's range give from and to",
    );
  }
  if (x && x.length !== y.length) {
    throw new ReckonerError(
      `x and y must be of equal length, but x has ${x.length} and y has ${y.length}`,
    );
  }
  checkList("y", y);
  if (x) checkList("x", x);
  else notes.add(`With no x, the values of y stand at 1 to ${y.length}`);
  const points = y.map((value, i): Point => [x?.[i] ?? i + 1, value])
    .filter(([place]) => place >= from && place <= to);
  if (points.length === 0) throw new ReckonerError("No point of the data lies between from and to");
  if (points.length < y.length) {
    notes.add(`${y.length - points.length} of the ${y.length} points lie outside from and to`);
  }
  return points;
}

/** A range that holds these values with room to spare, even if they are all alike. */
export function rangeAround(values: readonly number[]): Range {
  const [low, high] = extent(values);
  const margin = isTooNarrow([low, high]) ? Math.abs(low) / 2 || 1 : MARGIN * (high - low);
  return isTooNarrow([low - margin, high + margin]) ? [-1, 1] : [low - margin, high + margin];
}

/** The range of x for data, which keeps any end that was given. */
export function rangeOfData(points: readonly Point[], { from, to }: Window): Range {
  const given = [from, to].filter((end) => end !== undefined);
  const [low, high] = rangeAround([...points.map(([x]) => x), ...given]);
  return [from ?? Number(low.toPrecision(14)), to ?? Number(high.toPrecision(14))];
}

/** Points whose x only rises are joined by a line. Others are a scatter. */
export function drawData(points: Point[], xRange: Range, request: PlotRequest): Drawing {
  const isRising = points.every(([x], i) => i === 0 || x > points[i - 1][0]);
  const series: Series = { label: DATA_LABEL, style: isRising ? "joined" : "dots", points };
  const xLabel = request.variable ?? "x";
  const chart = {
    title: request.title ?? `y against ${xLabel}`,
    xLabel,
    yLabel: "y",
    series: [series],
    xRange,
    yRange: rangeAround(points.map(([, y]) => y)),
  };
  return {
    series: [{ label: DATA_LABEL, count: points.length }],
    figure: { views: [{ name: "Data", chart }], shown: 0 },
  };
}
