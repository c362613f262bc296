export { comparisonChart, distributionChart } from "./charts.ts";
export { compare, type CompareOptions, type Comparison } from "./compare.ts";
export {
  type DepthOptions,
  type Distribution,
  distribution,
  type Fraction,
} from "./distribution.ts";
export {
  expected,
  type Odds,
  odds,
  type OddsOptions,
  probability,
  type ProbabilityOptions,
} from "./odds.ts";
