/** Where things go: the axes, and the box that they enclose. */
import { type Axis, barAxis, categoryAxis, fixedAxis, roundedAxis } from "./axis.ts";
import { type Chart, extent, pointsOf, type Series } from "./chart.ts";
import { FONT_SIZE, shorten, widthOf } from "./text.ts";

/** Turns a value on an axis into a position in pixels. */
export type Scale = (value: number) => number;

export interface Frame {
  left: number;
  right: number;
  top: number;
  bottom: number;
  xAxis: Axis;
  yAxis: Axis;
  x: Scale;
  y: Scale;
  /** The pixels between the two closest places that have a point. */
  slot: number;
  /** The degrees by which the names on the x axis are turned, for want of room. */
  slant: number;
}

const RIGHT_MARGIN = 20;
/** Room for the y axis's label and tick marks, beside its numbers. */
const LEFT_MARGIN = 38;
const BOTTOM_MARGIN = 50;
/** The share of the height that names on the x axis may take. */
const NAMES_SHARE = 0.4;
/** The least distance between ticks, in pixels. */
const TICK_ROOM = { x: 52, wholeX: 24, y: 36 };

function scale({ low, high }: Axis, start: number, end: number): Scale {
  return (value) => start + (value - low) / (high - low) * (end - start);
}

/** The least distance between neighbours in ascending `places`; 1 for a single place. */
function leastGap(places: number[]): number {
  return places.length > 1 ? extent(places.slice(1).map((x, i) => x - places[i]))[0] : 1;
}

/** The axis with the most ticks whose labels do not touch. */
function roomyAxis(build: (intervals: number) => Axis, length: number, tickRoom: number): Axis {
  for (let intervals = Math.max(3, Math.floor(length / tickRoom));; intervals--) {
    const axis = build(intervals);
    const x = scale(axis, 0, length);
    const roomy = axis.ticks.slice(1).every((tick, i) => {
      const before = axis.ticks[i];
      const needed = Math.max(widthOf(before.label), widthOf(tick.label)) + 8;
      return x(tick.value) - x(before.value) >= needed;
    });
    if (roomy || intervals === 1) return axis;
  }
}

function xAxisOf(chart: Chart, places: number[], length: number): Axis {
  const { categories, xRange, series } = chart;
  if (categories) return categoryAxis(categories);
  const isWhole = series.every(({ style }) => style !== "line") &&
    places.every(Number.isSafeInteger);
  if (xRange) {
    const most = isWhole ? xRange[1] - xRange[0] : Infinity;
    return roomyAxis((n) => fixedAxis(...xRange, Math.min(n, most)), length, TICK_ROOM.x);
  }
  if (isWhole) {
    return roomyAxis((n) => barAxis(places, leastGap(places), n), length, TICK_ROOM.wholeX);
  }
  return roomyAxis((n) => roundedAxis(...extent(places), n), length, TICK_ROOM.x);
}

function yAxisOf({ yRange }: Chart, visible: readonly Series[], length: number): Axis {
  const intervals = Math.max(3, Math.floor(length / TICK_ROOM.y));
  if (yRange) return fixedAxis(...yRange, intervals);
  const [lowest, highest] = extent([0, ...visible.flatMap(pointsOf).map(([, y]) => y)]);
  return roundedAxis(lowest, highest - lowest < 1e-300 ? 1 : highest, intervals);
}

function widestLabel({ ticks }: Axis): number {
  return Math.max(0, ...ticks.map(({ label }) => widthOf(label)));
}

/** Names lie level if they fit, then at 45 degrees if none leaves the picture, and else upright. */
function slantOf(axis: Axis, x: Scale): number {
  if (widestLabel(axis) <= x(1) - x(0) - 6) return 0;
  return axis.ticks.every(({ value, label }) => widthOf(label) < x(value) * Math.SQRT2) ? 45 : 90;
}

/** Fits the axes to the `visible` series, in the part of a picture that lies below `top`. */
export function frameOf(
  chart: Chart,
  visible: readonly Series[],
  { width, height, top }: { width: number; height: number; top: number },
): Frame {
  const numbersWidth = widestLabel(yAxisOf(chart, visible, height - BOTTOM_MARGIN - top));
  const [left, right] = [Math.ceil(LEFT_MARGIN + numbersWidth), width - RIGHT_MARGIN];
  const places = [...new Set(chart.series.flatMap(pointsOf).map(([x]) => x))].sort((a, b) => a - b);
  const xAxis = xAxisOf(chart, places, right - left);
  const x = scale(xAxis, left, right);
  const slot = leastGap(places) / (xAxis.high - xAxis.low) * (right - left);
  const slant = chart.categories ? slantOf(xAxis, x) : 0;
  if (slant) {
    for (const tick of xAxis.ticks) tick.label = shorten(tick.label, NAMES_SHARE * height);
  }
  const namesHeight = Math.max(0, widestLabel(xAxis) * Math.sin(slant * Math.PI / 180) - FONT_SIZE);
  const bottom = height - BOTTOM_MARGIN - Math.round(namesHeight);
  const yAxis = yAxisOf(chart, visible, bottom - top);
  return { left, right, top, bottom, xAxis, yAxis, x, y: scale(yAxis, bottom, top), slot, slant };
}
