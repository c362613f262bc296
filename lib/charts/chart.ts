/** What to draw, as plain data. The SVG, the PNG and the page are all drawn from this. */

export type Point = readonly [x: number, y: number];
export type Range = readonly [low: number, high: number];

/** A point of note on a curve. An `open` one is approached and not reached; a `closed` one is. */
export interface Mark {
  kind: "root" | "maximum" | "minimum" | "open" | "closed";
  at: Point;
}

/** One set of points. */
export interface Series {
  label: string;
  /** Bars stand on zero, at whole numbers. `joined` is dots with a line through them. */
  style: "bars" | "line" | "dots" | "joined";
  /** A line joins them in order, and is lifted at each null. */
  points: readonly (Point | null)[];
  marks?: readonly Mark[];
  /** Where it has a vertical asymptote. */
  poles?: readonly number[];
  /** The values to show under a pointer, where `points` are fit only for drawing. */
  readings?: readonly Point[];
}

/** Every string is plain text. */
export interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  series: readonly Series[];
  /** Left out, the axis takes in every point. */
  xRange?: Range;
  /** Left out, the axis takes in every point and zero. */
  yRange?: Range;
  /** Names for the places 0, 1, 2, … on the x axis. */
  categories?: readonly string[];
  /** Each point stands for this many whole numbers, from its x upwards. */
  binWidth?: number;
  /** Set if each point stands for its x and all beyond it on this side. */
  tail?: "≥" | "≤";
  /** Follows a y value that is read out. */
  yUnit?: string;
}

/** Charts of the same series, between which a reader can switch. */
export interface Figure {
  views: readonly { name: string; chart: Chart }[];
  /** The index of the view that was asked for. */
  shown: number;
}

/** The largest size of a coordinate. Differences of larger ones overflow. */
export const LARGEST_COORDINATE = 1e300;

export function pointsOf({ points }: Series): Point[] {
  return points.filter((point) => point !== null);
}

export function extent(values: readonly number[]): Range {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}
