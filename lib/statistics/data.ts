/** Summaries of data. Fractions stay exact, so a large offset costs no digits. */
import { ReckonerError } from "../errors.ts";
import { Real } from "../numerics/real.ts";
import { quoted } from "./distribution.ts";

export type Data = readonly Real[];

export function requireData(what: string, data: Data, least: number): void {
  if (data.length >= least) return;
  throw new ReckonerError(
    `${what} needs at least ${least} value${least > 1 ? "s" : ""}, not ${data.length}`,
  );
}

export function requirePairs(what: string, xs: Data, ys: Data, least: number): void {
  if (xs.length !== ys.length) {
    throw new ReckonerError(
      `${what} needs lists of equal length, not of ${xs.length} and ${ys.length} values`,
    );
  }
  requireData(what, xs, least);
}

export function mean(data: Data): Real {
  requireData("A mean", data, 1);
  return Real.sum(data).div(Real.of(data.length));
}

/** Σ (x − mean)(y − mean). */
export function sumOfProducts(xs: Data, ys: Data = xs): Real {
  // Measured from the first value, equal data give exactly 0 even where they are no fractions.
  const [dx, dy] = [xs, ys].map((data) => data.map((value) => value.sub(data[0])));
  const offset = Real.sum(dx).mul(Real.sum(dy)).div(Real.of(xs.length));
  return Real.sum(dx.map((x, i) => x.mul(dy[i]))).sub(offset);
}

/** The variance with the divisor n − `lost`: 1 for a sample, 0 for a population. */
export function variance(data: Data, lost = 1): Real {
  requireData(lost ? "A sample's deviation" : "A deviation", data, lost + 1);
  return sumOfProducts(data).div(Real.of(data.length - lost));
}

/** The sample covariance. */
export function covariance(xs: Data, ys: Data): Real {
  requirePairs("A covariance", xs, ys, 2);
  return sumOfProducts(xs, ys).div(Real.of(xs.length - 1));
}

/** Pearson's r. */
export function correlation(xs: Data, ys: Data): Real {
  requirePairs("A correlation", xs, ys, 2);
  const spread = sumOfProducts(xs).mul(sumOfProducts(ys));
  if (spread.sign() === 0) {
    throw new ReckonerError("There is no correlation when all the values of a list are equal");
  }
  return sumOfProducts(xs, ys).div(spread.sqrt());
}

export function ascending(data: Data): Real[] {
  return data.toSorted((a, b) => a.compare(b));
}

/** The value a `share` of the way through the sorted data, between neighbours by a straight line. */
export function quantileOf(data: Data, share: Real): Real {
  requireData("A percentile", data, 1);
  const sorted = ascending(data);
  const place = share.mul(Real.of(data.length - 1));
  const index = Number(place.floor());
  const [low, high = low] = sorted.slice(index, index + 2);
  return low.add(high.sub(low).mul(place.sub(Real.of(index))));
}

/** The commonest values, ascending, and how often each occurs. */
export function modes(data: Data): { values: Real[]; count: number } {
  requireData("A mode", data, 1);
  const runs: Real[][] = [];
  for (const value of ascending(data)) {
    const run = runs.at(-1);
    if (run?.[0].compare(value) === 0) run.push(value);
    else runs.push([value]);
  }
  const count = Math.max(...runs.map(({ length }) => length));
  return { values: runs.filter(({ length }) => length === count).map(([value]) => value), count };
}

function requireAllPositive(what: string, data: Data): void {
  requireData(what, data, 1);
  const stray = data.find((value) => value.sign() <= 0);
  if (stray) throw new ReckonerError(`${what} needs values above 0, not ${quoted(stray)}`);
}

export function geometricMean(data: Data): Real {
  requireAllPositive("A geometric mean", data);
  return mean(data.map((value) => value.log())).exp();
}

export function harmonicMean(data: Data): Real {
  requireAllPositive("A harmonic mean", data);
  return Real.ONE.div(mean(data.map((value) => Real.ONE.div(value))));
}
