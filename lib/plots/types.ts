/** What a plot is asked for, and what it says besides its picture. */
import type { Sweep } from "../probability/points.ts";

export const VIEWS = ["exactly", "at_least", "at_most"] as const;

/** What to plot: `functions`, or `dice`, or the data `x` and `y` with any `functions` over it. */
export interface PlotRequest {
  /** Up to 8 expressions in one variable. Each may be named, as in `f(x) = x^2`. */
  functions?: readonly string[];
  /** The name on the x axis. Left out, it is the one symbol that the functions have. */
  variable?: string;
  /** Where the x axis starts: a number, or a constant such as `"-2pi"`. Chosen if left out. */
  from?: number | string;
  /** Where the x axis ends. */
  to?: number | string;
  /** Dice expressions or programs, with up to 8 results in all. */
  dice?: readonly string[];
  /** Which chance of each total to draw; `exactly` unless given. */
  view?: "exactly" | "at_least" | "at_most";
  /** Draws the dice's means or chances against a name in them, as `{ ac: "12..20" }` does. */
  sweep?: Sweep;
  /** Where each value of `y` stands; 1, 2, 3, … unless given. */
  x?: readonly number[];
  /** The values of the data. */
  y?: readonly number[];
  /** Plain text above the chart. */
  title?: string;
}

/** A point at which a function is higher, or lower, than on either side. */
export interface Extremum {
  /** Which of the two it is. */
  kind: "maximum" | "minimum";
  /** Where it is. */
  x: number;
  /** The function's value there. */
  y: number;
}

/** One series of a plot. Places on a function are numerical, to 10 significant digits. */
export interface PlotSeries {
  /** Its name in the legend. */
  label: string;
  /** For a function, where it is zero. */
  roots?: number[];
  /** For a function, its strict local maxima and minima. */
  extrema?: Extremum[];
  /** For a function, where it has a vertical asymptote. */
  poles?: number[];
  /** For a function, present if those lists may leave something out. A note says why. */
  complete?: false;
  /** For dice that come to a number, the expected total. For a check, the chance of passing. */
  mean?: number;
  /** For dice that come to words, the chance of each. */
  distribution?: Record<string, number>;
  /** For a sweep, each value of the name with the mean or chance there, unless they are many. */
  points?: [number | string, number][];
  /** For data, how many points there are. */
  count?: number;
}

/** What a plot shows, for a reader who cannot see it. */
export interface PlotSummary {
  /** In the order of the legend. */
  series: PlotSeries[];
  /** For functions, where the x axis starts. */
  from?: number;
  /** For functions, where the x axis ends. */
  to?: number;
  /** How anything doubtful was read, and what the picture or the lists leave out. */
  notes?: string[];
}
