import { ReckonerError } from "../errors.ts";
import { escapeXml } from "../export/xml.ts";
import { type Axis, barAxis, roundedAxis } from "./axis.ts";

/** One set of points. Bars stand on zero, at whole numbers; a line joins its points in order. */
export interface Series {
  label: string;
  style: "bars" | "line";
  points: readonly (readonly [x: number, y: number])[];
}

/** What to draw. Every string is plain text. */
export interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  series: readonly Series[];
}

const [WIDTH, HEIGHT] = [720, 440];
const [LEFT, RIGHT, TOP, BOTTOM] = [84, 688, 72, 384];
/** A generous width for one character of 13-pixel text. SVG cannot measure or wrap text. */
const CHARACTER_WIDTH = 7.5;
const WIDEST_BAR = 64;
/** From Okabe and Ito's palette, which stays distinct under colour blindness. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7"];

/** Turns a value on an axis into a position in pixels. */
type Scale = (value: number) => number;

function scale({ low, high }: Axis, start: number, end: number): Scale {
  return (value) => start + (value - low) / (high - low) * (end - start);
}

function px(position: number): number {
  return Math.round(position * 100) / 100;
}

function colour(index: number): string {
  return COLOURS[index % COLOURS.length];
}

function label(text: string, x: number, y: number, attributes = ""): string {
  return `<text x="${px(x)}" y="${px(y)}"${attributes && ` ${attributes}`}>${
    escapeXml(text)
  }</text>`;
}

function shorten(text: string, width: number): string {
  const most = Math.max(2, Math.floor(width / CHARACTER_WIDTH));
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

function extent(values: number[]): [low: number, high: number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** The least distance between neighbours in ascending `places`; 1 for a single place. */
function leastGap(places: number[]): number {
  return places.length > 1 ? extent(places.slice(1).map((x, i) => x - places[i]))[0] : 1;
}

/** The axis with the most ticks whose labels do not touch. */
function roomyAxis(build: (intervals: number) => Axis, mostIntervals: number): Axis {
  for (let intervals = mostIntervals;; intervals--) {
    const axis = build(intervals);
    const x = scale(axis, LEFT, RIGHT);
    const roomy = axis.ticks.slice(1).every((tick, i) => {
      const before = axis.ticks[i];
      const needed = Math.max(before.label.length, tick.label.length) * CHARACTER_WIDTH + 8;
      return x(tick.value) - x(before.value) >= needed;
    });
    if (roomy || intervals === 1) return axis;
  }
}

function drawAxes(xAxis: Axis, yAxis: Axis, x: Scale, y: Scale): string[] {
  const grid = yAxis.ticks.map(({ value }) => `M${LEFT} ${px(y(value))}H${RIGHT}`).join("");
  const marks = xAxis.ticks.map(({ value }) => `M${px(x(value))} ${BOTTOM}v5`).join("") +
    yAxis.ticks.map(({ value }) => `M${LEFT} ${px(y(value))}h-5`).join("");
  return [
    `<path d="${grid}" stroke="#e2e2e2"/>`,
    `<path d="M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}${marks}" fill="none" stroke="#555"/>`,
    `<g class="x-ticks">`,
    ...xAxis.ticks.map((tick) => {
      const lastThatFits = WIDTH - tick.label.length * CHARACTER_WIDTH / 2;
      return label(tick.label, Math.min(x(tick.value), lastThatFits), BOTTOM + 20);
    }),
    `</g>`,
    `<g class="y-ticks" text-anchor="end">`,
    ...yAxis.ticks.map((tick) => label(tick.label, LEFT - 9, y(tick.value) + 4.5)),
    `</g>`,
  ];
}

/**
 * The outline of one series of bars, the `lane`-th of `lanes` that share each `slot` pixels.
 * Bars too thin to stand side by side overlap instead, and are translucent.
 */
function barShape(
  { points }: Series,
  x: Scale,
  y: Scale,
  { slot, lane, lanes }: { slot: number; lane: number; lanes: number },
): string {
  const overlap = lanes > 1 && slot / lanes < 4;
  const abreast = overlap ? 1 : lanes;
  const filled = slot < 5 || overlap ? slot : slot * 0.84;
  const width = Math.max(1, Math.min(filled / abreast, WIDEST_BAR));
  const offset = width * ((overlap ? 0 : lane) - abreast / 2);
  const outline = points.map(([place, height]) => {
    const left = x(place) + offset;
    return `M${px(left)} ${px(y(0))}V${px(y(height))}H${px(left + width)}V${px(y(0))}z`;
  });
  return `d="${outline.join("")}"${overlap ? ' fill-opacity="0.6"' : ""}`;
}

function drawLine({ points }: Series, x: Scale, y: Scale, stroke: string): string {
  // The first point is repeated so that a line of one point still shows, as a dot.
  const path = [...points.slice(0, 1), ...points].map(([a, b]) => `${px(x(a))},${px(y(b))}`);
  return `<polyline class="line" points="${path.join(" ")}" fill="none" stroke="${stroke}" ` +
    `stroke-width="2.5" stroke-linecap="round" stroke-linejoin="round"/>`;
}

function drawLegend(series: readonly Series[]): string[] {
  const [swatch, gap] = [20, 16];
  const room = (RIGHT - LEFT) / series.length - swatch - gap;
  let left = LEFT;
  return series.map(({ label: name, style }, i) => {
    const shown = shorten(name, room);
    const height = style === "bars" ? 12 : 3;
    const entry = `<rect x="${px(left)}" y="${50 - height / 2}" width="14" height="${height}" ` +
      `fill="${colour(i)}"/>${label(shown, left + swatch, 54.5, 'text-anchor="start"')}`;
    left += swatch + [...shown].length * CHARACTER_WIDTH + gap;
    return entry;
  });
}

/** A standalone SVG document with a title, labelled axes and a legend. The y axis includes zero. */
export function plot({ title, xLabel, yLabel, series }: Chart): string {
  const points = series.flatMap((one) => one.points);
  if (points.length === 0) throw new ReckonerError("Cannot draw a chart that has no points");
  if (!points.flat().every((value) => Math.abs(value) <= 1e300)) {
    throw new ReckonerError("Cannot draw a chart of values that are not numbers within ±1e300");
  }
  const bars = series.filter(({ style }) => style === "bars");
  const places = [...new Set(points.map(([x]) => x))].sort((a, b) => a - b);
  const spacing = leastGap(places);
  const xAxis = bars.length > 0
    ? roomyAxis((intervals) => barAxis(places, spacing, intervals), 24)
    : roomyAxis((intervals) => roundedAxis(places[0], places.at(-1)!, intervals), 10);
  const [lowest, highest] = extent([0, ...points.map(([, y]) => y)]);
  const yAxis = roundedAxis(lowest, highest - lowest < 1e-300 ? 1 : highest, 7);
  const [x, y] = [scale(xAxis, LEFT, RIGHT), scale(yAxis, BOTTOM, TOP)];
  const slot = x(places[0] + spacing) - x(places[0]);

  const data = series.map((one, i) => {
    if (one.style === "line") return drawLine(one, x, y, colour(i));
    const shape = barShape(one, x, y, { slot, lane: bars.indexOf(one), lanes: bars.length });
    return `<path class="bars" ${shape} fill="${colour(i)}"/>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" ` +
    `viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="sans-serif" font-size="13" ` +
    `text-anchor="middle" fill="#222">`,
    `<title>${escapeXml(title)}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    label(shorten(title, (WIDTH - 40) * 13 / 17), WIDTH / 2, 28, 'font-size="17"'),
    ...drawLegend(series),
    ...drawAxes(xAxis, yAxis, x, y),
    ...data,
    label(shorten(xLabel, RIGHT - LEFT), (LEFT + RIGHT) / 2, HEIGHT - 12),
    label(shorten(yLabel, BOTTOM - TOP), -(TOP + BOTTOM) / 2, 20, 'transform="rotate(-90)"'),
    `</svg>\n`,
  ].join("\n");
}
