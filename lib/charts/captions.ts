/** The coordinates of roots and extrema, written beside them where they hide nothing. */
import type { Mark, Series } from "./chart.ts";
import type { Frame } from "./frame.ts";
import { isInView, pixelOf, strokesOf } from "./series.ts";
import type { Pixel } from "./symbols.ts";
import { numeral, textAt, widthOf } from "./text.ts";

/** With more marks than this, captions are clutter. */
const MOST_CAPTIONS = 12;
const SIZE = 11;
/** The side, in pixels, of the squares in which ink is tracked. */
const SQUARE = 3;
/** The distance from a mark to its caption. */
const GAP = 7;

type Box = readonly [left: number, top: number, right: number, bottom: number];

function squaresOf([left, top, right, bottom]: Box): number[] {
  const squares = [];
  for (let i = Math.floor(left / SQUARE); i <= right / SQUARE; i++) {
    for (let j = Math.floor(top / SQUARE); j <= bottom / SQUARE; j++) squares.push(i * 2 ** 16 + j);
  }
  return squares;
}

function inkOf(visible: readonly Series[], frame: Frame): Set<number> {
  const ink = new Set<number>();
  const blot = ([x, y]: Pixel, radius: number): void => {
    for (const square of squaresOf([x - radius, y - radius, x + radius, y + radius])) {
      ink.add(square);
    }
  };
  const trace = ([x0, y0]: Pixel, [x1, y1]: Pixel): void => {
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / SQUARE);
    for (let i = 0; i < steps; i++) {
      blot([x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps], 0);
    }
  };
  for (const series of visible) {
    for (const stroke of strokesOf(series, frame)) {
      if (series.style !== "line") stroke.forEach((dot) => blot(dot, 3));
      if (series.style !== "dots") stroke.slice(1).forEach((end, i) => trace(stroke[i], end));
    }
    for (const { at } of series.marks ?? []) blot(pixelOf(at, frame), 2);
    for (const x of (series.poles ?? []).map(frame.x)) trace([x, frame.top], [x, frame.bottom]);
  }
  return ink;
}

/** The places round a mark where a caption might go, best first. */
function placesFor(kind: Mark["kind"], [x, y]: Pixel, width: number): Box[] {
  const [above, below] = [y - GAP - SIZE, y + GAP];
  const tops = kind === "maximum" ? [above, below] : [below, above];
  return tops.flatMap((top) =>
    [x - width / 2, x + GAP, x - GAP - width].map((left): Box => [
      left,
      top,
      left + width,
      top + SIZE,
    ])
  );
}

/** Digits enough to place a value to a thousandth of its axis, and at least four. */
function digitsFor(value: number, { low, high }: Frame["xAxis"]): number {
  return Math.min(15, Math.max(4, Math.ceil(Math.log10(Math.abs(value) / (high - low))) + 3));
}

export function drawCaptions(visible: readonly Series[], frame: Frame): string[] {
  const marks = visible.flatMap((series) => series.marks ?? [])
    .filter(({ kind, at }) => kind !== "open" && kind !== "closed" && isInView(at, frame));
  if (marks.length === 0 || marks.length > MOST_CAPTIONS) return [];
  const ink = inkOf(visible, frame);
  const isFree = (box: Box): boolean =>
    box[0] > frame.left && box[1] > frame.top && box[2] < frame.right && box[3] < frame.bottom &&
    !squaresOf(box).some((square) => ink.has(square));
  const captions = new Map<string, string>();
  for (const { kind, at } of marks) {
    const x = numeral(at[0], digitsFor(at[0], frame.xAxis));
    const text = at[1] === 0 ? x : `(${x}, ${numeral(at[1], digitsFor(at[1], frame.yAxis))})`;
    const box = placesFor(kind, pixelOf(at, frame), widthOf(text, SIZE)).find(isFree);
    if (!box || captions.has(text)) continue;
    for (const square of squaresOf(box)) ink.add(square);
    captions.set(text, textAt(text, (box[0] + box[2]) / 2, box[3] - 1.5, `font-size="${SIZE}"`));
  }
  return [...captions.values()];
}
