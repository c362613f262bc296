/** Hands plots to a worker. Nothing that draws is loaded until the first. */
import { ReckonerError } from "../errors.ts";
import { Pool } from "../workers/pool.ts";
import type { Answer, Job } from "./job.ts";
import type { PlotRequest, PlotSummary } from "./types.ts";

const DEFAULT_TIMEOUT = 5;
const MOST_TIMEOUT = 3600;

/** Options of {@link plot}. */
export interface PlotOptions {
  /** Adds `png` to the result. */
  png?: boolean;
  /** The deadline in seconds; 5 unless given. */
  timeout?: number;
  /** Cancels the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** A picture, and what it shows. */
export interface Plot extends PlotSummary {
  /** A standalone SVG document. */
  svg: string;
  /** The bytes of a PNG file under 100 KB, if it was asked for. */
  png?: Uint8Array;
}

const pool = new Pool<Job, Answer>("plots", 1);

/** Like {@link plot}, with the figure from which the page draws. */
export async function submitPlot(request: PlotRequest, options: PlotOptions): Promise<Answer> {
  const { png = false, timeout = DEFAULT_TIMEOUT, signal } = options;
  if (!(timeout > 0 && timeout <= MOST_TIMEOUT)) {
    throw new ReckonerError(`timeout must be above 0 and at most ${MOST_TIMEOUT} seconds`);
  }
  return await pool.run({ request, png }, { timeout, signal });
}

/**
 * Draws functions, the odds of dice, or data, as the `plot` tool does.
 *
 * @throws {ReckonerError} When the request cannot be drawn truly, with the reason.
 *
 * @example
 * ```ts
 * import { plot } from "@reckoner/mcp";
 * import { deepStrictEqual, match } from "node:assert/strict";
 *
 * const { svg, series } = await plot({ dice: ["2d6", "1d12"], view: "at_least" });
 * match(svg, /^<svg /);
 * deepStrictEqual(series.map(({ mean }) => mean), [7, 6.5]);
 * ```
 */
export async function plot(request: PlotRequest, options: PlotOptions = {}): Promise<Plot> {
  const { summary, svg, png } = await submitPlot(request, options);
  return { ...summary, svg, ...png && { png } };
}
