/** The small shapes that tell series and marks apart where colour cannot. */
import type { Mark } from "./chart.ts";
import { px } from "./text.ts";
import type { Theme } from "./theme.ts";

type Outline = (x: number, y: number, radius: number) => string;

function polygon(...corners: [number, number][]): Outline {
  return (x, y, radius) =>
    `M${corners.map(([a, b]) => `${px(x + a * radius)} ${px(y + b * radius)}`).join("L")}z`;
}

const circle: Outline = (x, y, radius) => {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${px(x - radius)} ${px(y)}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
};
const square = polygon([-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]);
const diamond = polygon([0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]);
const peak = polygon([0, -1.25], [1.15, 0.8], [-1.15, 0.8]);
const trough = polygon([0, 1.25], [-1.15, -0.8], [1.15, -0.8]);

const SERIES_OUTLINES = [circle, square, diamond, peak];
const MARK_OUTLINES: Record<Mark["kind"], Outline> = {
  root: diamond,
  maximum: peak,
  minimum: trough,
  open: circle,
  closed: circle,
};
const MARK_RADIUS = 3.5;

export const POLE_STROKE = 'stroke-width="1" stroke-dasharray="4 4"';

/** A position in pixels. */
export type Pixel = readonly [x: number, y: number];

/** How one series is told from the others. */
export interface Pen {
  colour: string;
  /** The fill of a hollow shape. */
  paper: string;
  outline: Outline;
  /** Past the fourth series, dots are hollow and lines are dashed. */
  isSecondRound: boolean;
}

export function penOf(index: number, theme: Theme): Pen {
  return {
    colour: theme.series[index % theme.series.length],
    paper: theme.background,
    outline: SERIES_OUTLINES[index % SERIES_OUTLINES.length],
    isSecondRound: index >= SERIES_OUTLINES.length,
  };
}

function shapes(name: string, outlines: string[], { colour, paper }: Pen, hollow: boolean): string {
  const fill = hollow ? paper : colour;
  return `<path class="${name}" d="${outlines.join("")}" fill="${fill}" stroke="${colour}" ` +
    `stroke-width="1.3"/>`;
}

export function drawDots(places: readonly Pixel[], radius: number, pen: Pen): string {
  return shapes("dots", places.map(([x, y]) => pen.outline(x, y, radius)), pen, pen.isSecondRound);
}

export function drawMark(kind: Mark["kind"], [x, y]: Pixel, pen: Pen): string {
  return shapes(kind, [MARK_OUTLINES[kind](x, y, MARK_RADIUS)], pen, kind === "open");
}

/** A line of one point still shows, as a dot. */
export function drawLine(places: readonly Pixel[], pen: Pen, hasDots: boolean): string {
  const path = (places.length > 1 ? places : [...places, ...places])
    .map(([x, y]) => `${px(x)},${px(y)}`);
  const dashes = pen.isSecondRound && !hasDots ? ' stroke-dasharray="9 4"' : "";
  return `<polyline class="line" points="${path.join(" ")}" fill="none" stroke="${pen.colour}" ` +
    `stroke-width="${hasDots ? 1.5 : 2}" stroke-linecap="round" stroke-linejoin="round"${dashes}/>`;
}
