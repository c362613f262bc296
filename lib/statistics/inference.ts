/** Tests of significance, and the least-squares line. */
import { ReckonerError } from "../errors.ts";
import { Real } from "../numerics/real.ts";
import { chiSquared, fisher, student } from "./continuous.ts";
import {
  correlation,
  type Data,
  mean,
  requireData,
  requirePairs,
  sumOfProducts,
  variance,
} from "./data.ts";
import { quoted } from "./distribution.ts";

const { ZERO, HALF, ONE, TWO } = Real;

/** How far the totals of observed and expected counts may differ, for expected ones that were rounded. */
const TOTALS_AGREE_WITHIN = 1e-3;

/** Which departures from the null hypothesis count against it. */
export type Alternative = "two-sided" | "less" | "greater";

export interface TestResult {
  statistic: Real;
  df: Real;
  p_value: Real;
}

export interface TTestResult extends TestResult {
  /** The mean, or the difference of the means. */
  estimate: Real;
  stderr: Real;
}

export interface CountTestResult extends TestResult {
  /** The smallest expected count, on which the test's accuracy depends. */
  leastExpected: Real;
}

function count(data: Data): Real {
  return Real.of(data.length);
}

function tTest(
  estimate: Real,
  expected: Real,
  squaredError: Real,
  df: () => Real,
  alternative: Alternative,
): TTestResult {
  if (squaredError.sign() === 0) {
    throw new ReckonerError("A t test needs values that vary, but their deviation is 0");
  }
  const stderr = squaredError.sqrt();
  const statistic = estimate.sub(expected).div(stderr);
  const degrees = df();
  const { below, above } = student(degrees)
    .chances(alternative === "two-sided" ? statistic.abs() : statistic);
  const p_value = { "two-sided": above.mul(TWO), less: below, greater: above }[alternative];
  return { statistic, df: degrees, p_value, estimate, stderr };
}

export function oneSampleT(data: Data, expected: Real, alternative: Alternative): TTestResult {
  requireData("A t test", data, 2);
  const squaredError = variance(data).div(count(data));
  return tTest(mean(data), expected, squaredError, () => count(data).sub(ONE), alternative);
}

export function pairedT(xs: Data, ys: Data, alternative: Alternative): TTestResult {
  requirePairs("A paired t test", xs, ys, 2);
  return oneSampleT(xs.map((x, i) => x.sub(ys[i])), ZERO, alternative);
}

/** Welch's test, which does not take the variances to be equal. */
export function welchT(xs: Data, ys: Data, alternative: Alternative): TTestResult {
  for (const data of [xs, ys]) requireData("Each sample of a t test", data, 2);
  const [a, b] = [xs, ys].map((data) => variance(data).div(count(data)));
  const df = (): Real =>
    a.add(b).square().div(
      a.square().div(count(xs).sub(ONE)).add(b.square().div(count(ys).sub(ONE))),
    );
  return tTest(mean(xs).sub(mean(ys)), ZERO, a.add(b), df, alternative);
}

/** Student's test, with one variance pooled from both samples. */
export function pooledT(xs: Data, ys: Data, alternative: Alternative): TTestResult {
  for (const data of [xs, ys]) requireData("Each sample of a t test", data, 2);
  const df = Real.of(xs.length + ys.length - 2);
  const pooled = sumOfProducts(xs).add(sumOfProducts(ys)).div(df);
  const squaredError = pooled.div(count(xs)).add(pooled.div(count(ys)));
  return tTest(mean(xs).sub(mean(ys)), ZERO, squaredError, () => df, alternative);
}

function pearson(observed: Data, expected: Data, df: number, slack: Real): CountTestResult {
  const negative = observed.find((value) => value.sign() < 0);
  if (negative) throw new ReckonerError(`A count must be 0 or more, not ${quoted(negative)}`);
  const leastExpected = expected.reduce((a, b) => a.compare(b) <= 0 ? a : b);
  if (leastExpected.sign() <= 0) {
    throw new ReckonerError(`Every expected count must be above 0, not ${quoted(leastExpected)}`);
  }
  const statistic = Real.sum(observed.map((value, i) => {
    const gap = value.sub(expected[i]).abs().sub(slack);
    return gap.sign() > 0 ? gap.square().div(expected[i]) : ZERO;
  }));
  const degrees = Real.of(df);
  return {
    statistic,
    df: degrees,
    p_value: chiSquared(degrees).chances(statistic).above,
    leastExpected,
  };
}

/** Pearson's test of counts against expected counts with the same total. */
export function goodnessOfFit(observed: Data, expected: Data, fitted = 0): CountTestResult {
  requirePairs("A chi-squared test", observed, expected, 2 + fitted);
  const [seen, due] = [Real.sum(observed), Real.sum(expected)];
  if (Math.abs(seen.sub(due).estimate()) > TOTALS_AGREE_WITHIN * Math.abs(seen.estimate())) {
    throw new ReckonerError(
      `The observed counts total ${quoted(seen)} but the expected ones ${quoted(due)}: give ` +
        "expected counts with the same total, or proportions that total 1",
    );
  }
  return pearson(observed, expected, observed.length - 1 - fitted, ZERO);
}

/** Pearson's test of a table's rows against its columns. Yates corrects only a table of 2 by 2. */
export function independence(rows: readonly Data[], yates: boolean): CountTestResult {
  const width = rows[0]?.length ?? 0;
  if (rows.some(({ length }) => length !== width)) {
    throw new ReckonerError("The rows of a table must be of equal length");
  }
  if (rows.length < 2 || width < 2) {
    throw new ReckonerError("A table of counts needs at least 2 rows and 2 columns");
  }
  const rowTotals = rows.map((row) => Real.sum(row));
  const columnTotals = rows[0].map((_, j) => Real.sum(rows.map((row) => row[j])));
  if ([...rowTotals, ...columnTotals].some((total) => total.sign() <= 0)) {
    throw new ReckonerError("Every row and column of a table of counts must total more than 0");
  }
  const total = Real.sum(rowTotals);
  const expected = rowTotals.flatMap((row) =>
    columnTotals.map((column) => row.mul(column).div(total))
  );
  const df = (rows.length - 1) * (width - 1);
  return pearson(rows.flat(), expected, df, yates && df === 1 ? HALF : ZERO);
}

export interface AnovaResult extends TestResult {
  df_within: Real;
  ss_between: Real;
  ss_within: Real;
}

/** One-way analysis of variance. `df` is that between the groups. */
export function anova(groups: readonly Data[]): AnovaResult {
  if (groups.length < 2) throw new ReckonerError("An analysis of variance needs at least 2 groups");
  for (const group of groups) requireData("Each group", group, 1);
  const all = groups.flat();
  requireData(`An analysis of ${groups.length} groups`, all, groups.length + 1);
  const ss_within = Real.sum(groups.map((group) => sumOfProducts(group)));
  if (ss_within.sign() === 0) {
    throw new ReckonerError("An analysis of variance needs values that vary within a group");
  }
  const ss_between = sumOfProducts(all).sub(ss_within);
  const [df, df_within] = [Real.of(groups.length - 1), Real.of(all.length - groups.length)];
  const statistic = ss_between.div(df).div(ss_within.div(df_within));
  const p_value = fisher(df, df_within).chances(statistic).above;
  return { statistic, df, df_within, p_value, ss_between, ss_within };
}

/** A fitted line. What the data cannot settle is absent, such as the errors of a line through two points. */
export interface Line {
  slope: Real;
  intercept: Real;
  r?: Real;
  r_squared?: Real;
  /** Two-sided, against a slope of 0. */
  p_value?: Real;
  /** The standard error of the slope. */
  stderr?: Real;
  intercept_stderr?: Real;
  residual_sd?: Real;
}

export function leastSquares(xs: Data, ys: Data): Line {
  requirePairs("A regression", xs, ys, 2);
  const [xx, xy, yy] = [sumOfProducts(xs), sumOfProducts(xs, ys), sumOfProducts(ys)];
  if (xx.sign() === 0) throw new ReckonerError("A regression needs values of x that differ");
  const slope = xy.div(xx);
  const line = { slope, intercept: mean(ys).sub(slope.mul(mean(xs))) };
  if (yy.sign() === 0) return line;
  const fit = { ...line, r: correlation(xs, ys), r_squared: slope.mul(xy).div(yy) };
  if (xs.length === 2) return fit;
  const df = Real.of(xs.length - 2);
  const residual = yy.sub(slope.mul(xy)).div(df);
  const squaredError = residual.div(xx);
  return {
    ...fit,
    p_value: residual.sign() === 0
      ? ZERO
      : tTest(slope, ZERO, squaredError, () => df, "two-sided").p_value,
    stderr: squaredError.sqrt(),
    intercept_stderr: squaredError.mul(mean(xs.map((x) => x.square()))).sqrt(),
    residual_sd: residual.sqrt(),
  };
}
