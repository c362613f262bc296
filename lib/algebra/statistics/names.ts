/** The names alone, which the reader needs before any of the code behind them is loaded. */

// deno-fmt-ignore
export const FAMILY_NAMES = [
  "norm", "t", "chi2", "f", "expon", "uniform", "beta", "gamma", "lognorm", "weibull_min",
  "binom", "poisson", "geom", "hypergeom", "nbinom",
] as const;

// deno-fmt-ignore
export const QUESTIONS = [
  "pdf", "pmf", "cdf", "sf", "ppf", "isf", "interval", "mean", "median", "var", "std",
] as const;

/** Those of calculators, MATLAB, R and spreadsheets. */
// deno-fmt-ignore
export const SHORTHAND_NAMES = [
  "normalcdf", "normalpdf", "invNorm", "tcdf", "tpdf", "invT", "chi2cdf", "chi2pdf", "chi2inv",
  "invChi2", "fcdf", "fpdf", "invF", "binomcdf", "binompdf", "invBinom", "poissoncdf",
  "poissonpdf", "geometcdf", "geometpdf",
  "normcdf", "normpdf", "norminv", "binocdf", "binopdf", "poisscdf", "poisspdf",
  "pnorm", "dnorm", "qnorm", "pt", "qt", "pchisq", "qchisq", "pf", "qf", "pbinom", "dbinom",
  "qbinom", "ppois", "dpois", "qpois", "pexp", "qexp",
  "norm.dist", "norm.inv", "normsdist", "normsinv", "t.dist", "t.inv", "chisq.dist", "chisq.inv",
  "f.dist", "f.inv", "binom.dist", "poisson.dist", "norm.s.dist", "norm.s.inv", "t.dist.rt",
  "chisq.dist.rt", "chisq.inv.rt", "f.dist.rt", "f.inv.rt", "t.dist.2t", "t.inv.2t", "tdist", "tinv",
] as const;

// deno-fmt-ignore
export const DATA_NAMES = [
  "len", "mode", "percentile", "quantile", "iqr", "sem", "geomean", "harmean", "cov", "corr",
  "correl", "linreg", "linregress",
] as const;

// deno-fmt-ignore
export const TEST_NAMES = [
  "ttest", "ttest_1samp", "ttest_ind", "ttest_rel", "chisquare", "chi2_contingency", "anova",
  "f_oneway",
] as const;

export const FINANCE_NAMES = ["pmt", "pv", "fv", "nper", "rate", "npv", "irr"] as const;

export type FamilyName = typeof FAMILY_NAMES[number];
export type Question = typeof QUESTIONS[number];
export type ShorthandName = typeof SHORTHAND_NAMES[number];
export type TwoTailedName = "t.dist.2t" | "t.inv.2t" | "tdist" | "tinv";
export type DataName = typeof DATA_NAMES[number];
export type TestName = typeof TEST_NAMES[number];
export type FinanceName = typeof FINANCE_NAMES[number];
export type StatisticsName =
  | `${FamilyName}.${Question}`
  | ShorthandName
  | DataName
  | TestName
  | FinanceName;

export const STATISTICS_NAMES: readonly StatisticsName[] = [
  ...FAMILY_NAMES.flatMap((family) => QUESTIONS.map((asked) => `${family}.${asked}` as const)),
  ...SHORTHAND_NAMES,
  ...DATA_NAMES,
  ...TEST_NAMES,
  ...FINANCE_NAMES,
];
