import type { FormatOptions } from "../export/report.ts";
import type { DepthOptions } from "./distribution.ts";

/** Options of {@link probability}. */
export interface ProbabilityOptions extends DepthOptions {
  /** How the total must stand to the target; `gte` unless given. */
  comparison?: "gte" | "gt" | "lte" | "lt" | "eq";
}

/** Options of {@link odds}. */
export interface OddsOptions extends ProbabilityOptions, FormatOptions {
  /** Asks for the chance of meeting this number. A check needs none. */
  target?: number;
  /** Whole numbers to add to the total. */
  modifiers?: readonly number[];
  /** Adds `distribution` and `histogram`. */
  distribution?: boolean;
}

/** A summary of an expression's odds. A fraction of more than 1,000 characters is left out. */
export interface Odds {
  /** The chance of meeting the target, or of passing the check. */
  probability?: number;
  /** That chance exactly, such as `"11/20"`. */
  fraction?: string;
  /** The expected total. */
  mean: number;
  /** The mean exactly. */
  mean_fraction?: string;
  /** How widely totals spread round the mean. */
  standard_deviation: number;
  /** The least total of the uncut dice, unless there is none. */
  min?: number;
  /** The greatest total of the uncut dice, unless there is none. */
  max?: number;
  /** The 5th, 25th, 50th, 75th and 95th. Left out if only the mean and bounds could be had. */
  percentiles?: Record<string, number>;
  /** The chance of each total, or of each bin such as `"10..19"`. */
  distribution?: Record<string, number>;
  /** The distribution as a chart in text. */
  histogram?: string;
  /** For open-ended dice, the most extra rolls that a chain was given. */
  depth?: number;
  /** The chance that an explosion or a recursion would have gone on. */
  cutoff?: number;
  /** How anything doubtful was read, and what was left out. */
  notes?: string[];
  /** The odds in the `format` that was asked for. */
  formatted?: string;
}

/** The odds of one result of a program, at one point of a sweep if there is one. */
export interface ResultOdds extends Partial<Omit<Odds, "notes" | "formatted">> {
  /** The swept names, as they are at this point. */
  variables?: Record<string, number | string | boolean>;
  /** The name that the result was given, as in `Maul: 2d6`. */
  name?: string;
  /** The result as it was written, if the program has several. */
  expression?: string;
  /** For a result that can be a word, each chance of its `distribution` exactly. It has no mean. */
  fractions?: Record<string, string>;
}
