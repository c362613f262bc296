export { comparisonChart, distributionChart } from "./charts.ts";
export { compare, type CompareOptions, type Comparison } from "./compare.ts";
export {
  type DepthOptions,
  type Distribution,
  distribution,
  type Fraction,
} from "./distribution.ts";
export { expected, odds, probability } from "./odds.ts";
export type { Odds, OddsOptions, ProbabilityOptions, ResultOdds } from "./odds_types.ts";
export {
  compareOver,
  type ComparisonOfEach,
  type OddsOfEach,
  oddsOfEach,
  type SweepOptions,
} from "./each.ts";
export type { Sweep } from "./points.ts";
