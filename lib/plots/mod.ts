export { type Plot, plot, type PlotOptions } from "./plot.ts";
export type { Extremum, PlotRequest, PlotSeries, PlotSummary } from "./types.ts";
