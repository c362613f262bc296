/** The data of a chart: bars, lines, dots and marks. */
import { type Point, pointsOf, type Series } from "./chart.ts";
import { clipped } from "./clip.ts";
import type { Frame } from "./frame.ts";
import { drawDots, drawLine, drawMark, type Pen, type Pixel, POLE_STROKE } from "./symbols.ts";
import { px } from "./text.ts";

const WIDEST_BAR = 64;
/** Dots closer than this many pixels would hide the line that joins them. */
const LEAST_DOT_ROOM = 6;

/** Which of the series of bars that share each slot this one is. */
export interface Lane {
  lane: number;
  lanes: number;
}

export function pixelOf([a, b]: Point, { x, y }: Frame): Pixel {
  return [x(a), y(b)];
}

/** To half a pixel, as a mark at the very end of an axis may have been rounded past it. */
export function isInView(point: Point, frame: Frame): boolean {
  const [x, y] = pixelOf(point, frame);
  const { left, right, top, bottom } = frame;
  return Math.min(x - left, right - x, y - top, bottom - y) > -0.5;
}

/** The unbroken stretches of a series. Only a plain line may run outside the axes. */
export function strokesOf({ points, style }: Series, frame: Frame): Pixel[][] {
  const strokes: Pixel[][] = [[]];
  for (const point of points) {
    if (point) strokes[strokes.length - 1].push(pixelOf(point, frame));
    else strokes.push([]);
  }
  const drawn = strokes.filter((stroke) => stroke.length > 0);
  return style === "line" ? drawn.flatMap((stroke) => clipped(stroke, frame)) : drawn;
}

/** Bars too thin to stand side by side overlap instead, and are translucent. */
function drawBars(series: Series, { x, y, slot }: Frame, pen: Pen, { lane, lanes }: Lane): string {
  const overlap = lanes > 1 && slot / lanes < 4;
  const abreast = overlap ? 1 : lanes;
  const filled = slot < 5 || overlap ? slot : slot * 0.84;
  const width = Math.max(1, Math.min(filled / abreast, WIDEST_BAR));
  const offset = width * ((overlap ? 0 : lane) - abreast / 2);
  const outline = pointsOf(series).map(([place, height]) => {
    const left = x(place) + offset;
    return `M${px(left)} ${px(y(0))}V${px(y(height))}H${px(left + width)}V${px(y(0))}z`;
  });
  const opacity = overlap ? ' fill-opacity="0.6"' : "";
  return `<path class="bars" d="${outline.join("")}"${opacity} fill="${pen.colour}"/>`;
}

function dotRadius(count: number): number {
  return count > 500 ? 1 : count > 50 ? 2 : 3;
}

function drawJoined(strokes: Pixel[][], frame: Frame, pen: Pen): string[] {
  const all = strokes.flat();
  const across = all.length > 1 ? all[all.length - 1][0] - all[0][0] : frame.right - frame.left;
  const isCrowded = across / all.length < LEAST_DOT_ROOM;
  const dotted = isCrowded ? strokes.filter((stroke) => stroke.length === 1).flat() : all;
  return [
    ...strokes.map((stroke) => drawLine(stroke, pen, true)),
    drawDots(dotted, across / all.length < 2 * LEAST_DOT_ROOM ? 2 : 3, pen),
  ];
}

export function drawSeries(series: Series, frame: Frame, pen: Pen, lane: Lane): string[] {
  const strokes = strokesOf(series, frame);
  switch (series.style) {
    case "bars":
      return [drawBars(series, frame, pen, lane)];
    case "dots":
      return [drawDots(strokes.flat(), dotRadius(series.points.length), pen)];
    case "joined":
      return drawJoined(strokes, frame, pen);
    case "line": {
      const poles = (series.poles ?? []).map((at) =>
        `<path class="pole" d="M${px(frame.x(at))} ${frame.top}V${frame.bottom}" ` +
        `stroke="${pen.colour}" ${POLE_STROKE}/>`
      );
      return [...poles, ...strokes.map((stroke) => drawLine(stroke, pen, false))];
    }
  }
}

export function drawMarks({ marks = [] }: Series, frame: Frame, pen: Pen): string[] {
  return marks.filter(({ at }) => isInView(at, frame))
    .map(({ kind, at }) => drawMark(kind, pixelOf(at, frame), pen));
}
