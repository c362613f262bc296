import type { FormatOptions } from "../export/report.ts";

/** The options that every algebra function takes. */
export interface AlgebraOptions extends FormatOptions {
  /** What is known of the symbols, such as `"n positive integer, s > 2"` or `"E, I real"`. */
  assume?: string;
  /** The deadline in seconds; 5 unless given. */
  timeout?: number;
  /** Cancels the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Options of the functions that work in one variable. */
export interface VariableOptions extends AlgebraOptions {
  /** May be left out when there is only one symbol. */
  variable?: string;
}

/** Options of {@link solve}. */
export interface SolveOptions extends VariableOptions {
  /** Where to work out the solution of a differential equation or a recurrence. */
  at?: string | number;
}

/** Options of {@link solveSystem}. */
export interface SystemOptions extends AlgebraOptions {
  /** May be left out when there are no more symbols than equations. */
  variables?: string[];
  /** Where to work out the solution of differential equations. */
  at?: string | number;
}

/** Options of {@link derivative}. */
export interface DerivativeOptions extends VariableOptions {
  /** How many times to differentiate, up to 100. */
  order?: number;
}

/** Options of {@link integral}. */
export interface IntegralOptions extends VariableOptions {
  /** The lower bound: a number, an expression or `-oo`. */
  lower?: string | number;
  /** The upper bound: a number, an expression or `oo`. */
  upper?: string | number;
}

/** Options of {@link limit}. */
export interface LimitOptions extends VariableOptions {
  /** From above or from below; both unless given. */
  direction?: "+" | "-";
}

/** Options of {@link series}. */
export interface SeriesOptions extends VariableOptions {
  /** Where to expand; 0 unless given. */
  point?: string | number;
  /** The first power left out, up to 100; 6 unless given. */
  order?: number;
}

/** Options of {@link evaluate}. */
export interface EvaluateOptions extends AlgebraOptions {
  /** A number, an expression or a quantity such as `"25 m/s"` for each symbol. */
  values?: Record<string, string | number>;
  /** The unit of the answer, such as `km/h` or `ft + in`; coherent SI unless given. */
  unit?: string;
  /** Significant digits, up to 1,000; 15 unless given. */
  digits?: number;
}
