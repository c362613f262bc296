/** What every probability distribution offers, and the checks on its parameters. */
import { ReckonerError } from "../errors.ts";
import { rationalToDecimal } from "../numerics/decimal.ts";
import { Real } from "../numerics/real.ts";

/** The chances at or below a point and above it. Neither is worked out as one minus the other. */
export interface Chances {
  below: Real;
  above: Real;
}

export interface Distribution {
  isDiscrete: boolean;
  /** The ends of the values that it takes. An end that is absent is infinite. */
  least?: Real;
  greatest?: Real;
  /** The density, or for a discrete distribution the chance of exactly x. */
  density(x: Real): Real;
  chances(x: Real): Chances;
  /** The least x with a chance of at least p at or below it, for p strictly between 0 and 1. */
  inverse(p: Real): Real;
  /** Each is undefined where it is infinite or does not exist. */
  mean(): Real | undefined;
  variance(): Real | undefined;
}

export const NONE_BELOW: Chances = { below: Real.ZERO, above: Real.ONE };
export const ALL_BELOW: Chances = { below: Real.ONE, above: Real.ZERO };

export function chancesFromBelow(below: Real): Chances {
  return { below, above: Real.ONE.sub(below) };
}

export function swapped({ below, above }: Chances): Chances {
  return { below: above, above: below };
}

/** A value as a message shows it. */
export function quoted(x: Real): string {
  return x.exact ? rationalToDecimal(x.exact, 15) : `${Number(x.estimate().toPrecision(15))}`;
}

export function requirePositive(name: string, x: Real): void {
  if (x.sign() <= 0) throw new ReckonerError(`The ${name} must be above 0, not ${quoted(x)}`);
}

export function requireProbability(p: Real): void {
  if (p.sign() >= 0 && p.compare(Real.ONE) <= 0) return;
  const advice = p.estimate() >= 2 && p.estimate() <= 100
    ? `: write ${quoted(p)}% for a percentage`
    : "";
  throw new ReckonerError(`A probability must be from 0 to 1, not ${quoted(p)}${advice}`);
}

export function requireCount(name: string, x: Real): bigint {
  if (x.exact?.isInteger && x.exact.sign >= 0) return x.exact.numerator;
  throw new ReckonerError(`The ${name} must be a whole number, 0 or more, not ${quoted(x)}`);
}

/** The value with the chance p at or below it. */
export function quantile(distribution: Distribution, p: Real): Real {
  requireProbability(p);
  const isBottom = p.sign() === 0;
  if (!isBottom && p.compare(Real.ONE) < 0) return distribution.inverse(p);
  if (isBottom && distribution.isDiscrete) {
    throw new ReckonerError("A discrete distribution has no quantile at 0: every value would do");
  }
  const end = isBottom ? distribution.least : distribution.greatest;
  if (end) return end;
  throw new ReckonerError(
    `The quantile at ${quoted(p)} is infinite: give a probability strictly between 0 and 1`,
  );
}

/** The chance of a value above `low` and up to `high`. An absent end is infinite. */
export function between(distribution: Distribution, low?: Real, high?: Real): Real {
  if (low && high && low.compare(high) === 0) return Real.ZERO;
  const from = low ? distribution.chances(low) : NONE_BELOW;
  const to = high ? distribution.chances(high) : ALL_BELOW;
  // The difference of the smaller tails keeps its digits.
  return from.below.estimate() > 0.5 ? from.above.sub(to.above) : to.below.sub(from.below);
}

/** The distribution of `location` + `scale` · X. A discrete one takes a scale of 1. */
export function moved(base: Distribution, location: Real, scale: Real): Distribution {
  requirePositive("scale", scale);
  const standard = (x: Real): Real => x.sub(location).div(scale);
  const placed = (z: Real): Real => location.add(scale.mul(z));
  return {
    isDiscrete: base.isDiscrete,
    least: base.least && placed(base.least),
    greatest: base.greatest && placed(base.greatest),
    density: (x) => base.density(standard(x)).div(scale),
    chances: (x) => base.chances(standard(x)),
    inverse: (p) => placed(base.inverse(p)),
    mean: () => {
      const mean = base.mean();
      return mean && placed(mean);
    },
    variance: () => base.variance()?.mul(scale.square()),
  };
}
