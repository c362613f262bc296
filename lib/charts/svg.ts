/** A chart as an SVG document. */
import { ReckonerError } from "../errors.ts";
import { escapeXml } from "../export/xml.ts";
import { drawCaptions } from "./captions.ts";
import { type Chart, LARGEST_COORDINATE, pointsOf, type Series } from "./chart.ts";
import { type Frame, frameOf } from "./frame.ts";
import { drawLegend, LEGEND_ROW_HEIGHT, legendRows, markEntries, seriesEntries } from "./legend.ts";
import { drawMarks, drawSeries } from "./series.ts";
import { type Pen, penOf } from "./symbols.ts";
import { FONT_SIZE, px, shorten, textAt, widthOf } from "./text.ts";
import { LIGHT, type Theme } from "./theme.ts";

/** How a chart is shown. */
export interface Look {
  width: number;
  height: number;
  theme: Theme;
  /** The indexes of the series to leave out. The others keep their colours. */
  hidden: ReadonlySet<number>;
  /** Whether to draw the title and the legend. The page sets them in HTML. */
  heading: boolean;
}

const STANDALONE: Look = {
  width: 720,
  height: 440,
  theme: LIGHT,
  hidden: new Set(),
  heading: true,
};
const TITLE_SIZE = 17;
const LEGEND_TOP = 38;
const TOP_MARGIN = 12;

function drawAxes(frame: Frame, { width, theme }: Look): string[] {
  const { left, right, top, bottom, xAxis, yAxis, x, y, slant } = frame;
  const marks = xAxis.ticks.map(({ value }) => `M${px(x(value))} ${bottom}v5`).join("") +
    yAxis.ticks.map(({ value }) => `M${left} ${px(y(value))}h-5`).join("");
  const xTicks = xAxis.ticks.map(({ value, label }) => {
    if (!slant) return textAt(label, Math.min(x(value), width - widthOf(label) / 2), bottom + 20);
    const [a, b] = [px(x(value) + 4), bottom + (slant === 90 ? 9 : 15)];
    return textAt(label, a, b, `text-anchor="end" transform="rotate(${-slant} ${a} ${b})"`);
  });
  return [
    `<path d="M${left} ${top}V${bottom}H${right}${marks}" fill="none" stroke="${theme.axis}"/>`,
    `<g class="x-ticks">`,
    ...xTicks,
    `</g>`,
    `<g class="y-ticks" text-anchor="end">`,
    ...yAxis.ticks.map((tick) => textAt(tick.label, left - 9, y(tick.value) + 4.5)),
    `</g>`,
  ];
}

/** A chart with a range of x is read in both directions, and from the lines through the origin. */
function drawGrid({ xRange }: Chart, frame: Frame, theme: Theme): string[] {
  const { left, right, top, bottom, xAxis, yAxis, x, y } = frame;
  const level = (value: number): string => `M${left} ${px(y(value))}H${right}`;
  const upright = (value: number): string => `M${px(x(value))} ${top}V${bottom}`;
  const lines = yAxis.ticks.map(({ value }) => level(value));
  const zeros = yAxis.low < 0 && yAxis.high > 0 ? [level(0)] : [];
  if (xRange) lines.push(...xAxis.ticks.map(({ value }) => upright(value)));
  if (xRange && xAxis.low < 0 && xAxis.high > 0) zeros.push(upright(0));
  return [
    `<path d="${lines.join("")}" stroke="${theme.grid}"/>`,
    `<path d="${zeros.join("")}" stroke="${theme.axis}" stroke-opacity="0.6"/>`,
  ];
}

function drawData(chart: Chart, visible: Series[], frame: Frame, theme: Theme): string[] {
  const bars = visible.filter(({ style }) => style === "bars");
  const penFor = (series: Series): Pen => penOf(chart.series.indexOf(series), theme);
  const shapes = visible.flatMap((series) => {
    const lane = { lane: bars.indexOf(series), lanes: bars.length };
    return drawSeries(series, frame, penFor(series), lane);
  });
  return [
    `<g class="data">`,
    ...shapes,
    ...visible.flatMap((series) => drawMarks(series, frame, penFor(series))),
    `</g>`,
    ...drawCaptions(visible, frame),
  ];
}

function checkDrawable({ series, xRange }: Chart): void {
  const points = series.flatMap(pointsOf);
  if (points.length === 0 && !xRange) {
    throw new ReckonerError("Cannot draw a chart that has no points");
  }
  if (!points.flat().every((value) => Math.abs(value) <= LARGEST_COORDINATE)) {
    throw new ReckonerError("Cannot draw a chart of values that are not numbers within ±1e300");
  }
}

/** Draws a chart, and says where its axes fell. */
export function drawChart(chart: Chart, look: Look): { svg: string; frame: Frame } {
  checkDrawable(chart);
  const { title, xLabel, yLabel, series } = chart;
  const { width, height, theme, hidden, heading } = look;
  const visible = series.filter((_, i) => !hidden.has(i));
  const legend = legendRows(
    [...seriesEntries(series, theme), ...markEntries(series, theme)],
    width,
  );
  const top = TOP_MARGIN + (heading ? LEGEND_TOP + legend.length * LEGEND_ROW_HEIGHT : 0);
  const frame = frameOf(chart, visible, { width, height, top });
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ` +
    `viewBox="0 0 ${width} ${height}" role="img" font-family="sans-serif" ` +
    `font-size="${FONT_SIZE}" text-anchor="middle" fill="${theme.text}">`,
    ...heading
      ? [
        `<title>${escapeXml(title)}</title>`,
        `<rect width="${width}" height="${height}" fill="${theme.background}"/>`,
        textAt(shorten(title, width - 32, TITLE_SIZE), width / 2, 26, `font-size="${TITLE_SIZE}"`),
        ...drawLegend(legend, width, LEGEND_TOP),
      ]
      : [],
    ...drawGrid(chart, frame, theme),
    ...drawAxes(frame, look),
    ...drawData(chart, visible, frame, theme),
    textAt(shorten(xLabel, width - frame.left), (frame.left + frame.right) / 2, height - 10),
    textAt(shorten(yLabel, height - top), -(top + frame.bottom) / 2, 17, 'transform="rotate(-90)"'),
    `</svg>\n`,
  ].join("\n");
  return { svg, frame };
}

/** A standalone SVG document with a title, labelled axes and a legend. */
export function svgOf(chart: Chart): string {
  return drawChart(chart, STANDALONE).svg;
}
