/** A traced curve as lines and marks to draw, and the range of y that shows it. */
import { extent, type Mark, type Point, type Range, type Series } from "../../charts/chart.ts";
import { type Break, isContinuous, isLone, isPole, reaches } from "./breaks.ts";
import { pointsOfPiece, type Trace } from "./trace.ts";

/** How near a pole a curve may leave the picture, as a share of the axis or of the gap between poles. */
const POLE_SKIRT = { ofAxis: 0.035, ofGap: 0.06 };
/** Where a curve has more pieces than this within one pixel, the rest would add no ink. */
const MOST_STROKES_IN_PIXEL = 2;
/** With more breaks than this, their open and closed ends would hide the curve. */
const MOST_MARKED_BREAKS = 40;

/** The range of all but the highest and lowest tenth of some values. */
export function middleOf(values: number[]): Range {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  const tenth = Math.floor(sorted.length / 10);
  return sorted.length > 0 ? [sorted[tenth], sorted[sorted.length - 1 - tenth]] : [0, 0];
}

function loosePointsOf({ tangles }: Trace): Point[] {
  return tangles.flat().map(({ start }) => start).filter(([, y]) => Number.isFinite(y));
}

/** The values that must be in view. `readings` are evenly spaced. */
export function heightsOf(traced: Trace, readings: Point[], [low, high]: Range): number[] {
  const { pieces, breaks, tangles } = traced;
  const poles = breaks.filter(isPole).map(({ x }) => x);
  const gaps = poles.slice(1).map((x, i) => x - poles[i]);
  const skirt = Math.min(
    POLE_SKIRT.ofAxis * (high - low),
    POLE_SKIRT.ofGap * (Math.max(0, ...gaps) || Infinity),
  );
  const isWild = tangles.flat().some(({ excess }) => excess === Infinity);
  if (isWild) return readings.length > 0 ? [...middleOf(readings.map(([, y]) => y))] : [];
  const values = breaks.flatMap(({ x, value = NaN }): Point[] => isNaN(value) ? [] : [[x, value]]);
  const all = [...pieces.flatMap(pointsOfPiece), ...loosePointsOf(traced), ...values]
    .filter(([x]) => x >= low && x <= high);
  const clear = all.filter(([x]) => poles.every((pole) => Math.abs(x - pole) >= skirt));
  const heights = (clear.length > 0 ? clear : all).map(([, y]) => y);
  if (heights.length === 0) return [];
  return [...clear.length > 0 ? extent(heights) : middleOf(heights)];
}

/** Of the points in each pixel, the first, the lowest, the highest and the last draw the same line. */
function thinned(points: Point[], pixelOf: (x: number) => number): Point[] {
  return [...Map.groupBy(points, ([x]) => pixelOf(x)).values()].flatMap((group) => {
    const heights = group.map(([, y]) => y);
    const kept = [0, ...extent(heights).map((y) => heights.indexOf(y)), group.length - 1];
    return group.filter((_, i) => kept.includes(i));
  });
}

/** A value to a hundred-thousandth of its axis, which is all that drawing needs. */
function coarsened(value: number, [low, high]: Range): number {
  const digits = Math.ceil(Math.log10(Math.abs(value) / (high - low))) + 5;
  return digits < 1 ? 0 : Number(value.toPrecision(Math.min(digits, 17)));
}

/** Lines that stop at every break but a corner. Far out of view they are flattened. */
export function strokesOf(
  traced: Trace,
  xRange: Range,
  yRange: Range,
  pixel: number,
): Series["points"] {
  const strokes: Point[][] = [];
  for (const piece of traced.pieces) {
    const points = pointsOfPiece(piece);
    const goesOn = piece.after && isContinuous(piece.after) && strokes.length > 0;
    strokes.push(goesOn ? [...strokes.pop() ?? [], ...points] : points);
  }
  const pixelOf = (x: number): number => Math.floor((x - xRange[0]) / pixel);
  const all = [...strokes, ...loosePointsOf(traced).map((point) => [point])];
  const [bottom, top] = [2 * yRange[0] - yRange[1], 2 * yRange[1] - yRange[0]];
  const drawable = ([x, y]: Point): Point => [
    coarsened(x, xRange),
    coarsened(Math.min(top, Math.max(bottom, y)), yRange),
  ];
  return [...Map.groupBy(all, (stroke) => pixelOf(stroke[0][0])).values()]
    .flatMap((group) => {
      const lengthOf = (stroke: Point[]): number => stroke[stroke.length - 1][0] - stroke[0][0];
      return group.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MOST_STROKES_IN_PIXEL);
    })
    .flatMap((stroke) => [...thinned(stroke, pixelOf).map(drawable), null]);
}

function endsAt(found: Break): Mark[] {
  const { x, left, right, value, sidesMeet } = found;
  if (value === undefined || isContinuous(found)) return [];
  const open = (sidesMeet ? [left] : [left, right]).flatMap((limit): Mark[] =>
    typeof limit === "number" && !reaches(found, limit) ? [{ kind: "open", at: [x, limit] }] : []
  );
  return Number.isFinite(value) ? [...open, { kind: "closed", at: [x, value] }] : open;
}

/** Open and closed dots at jumps, holes and the ends of the domain. */
export function endMarksOf({ breaks }: Trace): Mark[] {
  return (breaks.length > MOST_MARKED_BREAKS ? breaks.filter(isLone) : breaks).flatMap(endsAt);
}
