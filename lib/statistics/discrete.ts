/** Distributions on the whole numbers. Their chances are fractions wherever those are short. */
import { ReckonerError } from "../errors.ts";
import { binomial as choose, bitLength } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import { spend, TooLarge } from "../numerics/budget.ts";
import { gammaFamily } from "../numerics/incomplete.ts";
import { Real } from "../numerics/real.ts";
import { standardNormal } from "./continuous.ts";
import {
  ALL_BELOW,
  type Chances,
  type Distribution,
  moved,
  NONE_BELOW,
  quoted,
  requireCount,
  requirePositive,
  requireProbability,
  swapped,
} from "./distribution.ts";
import { betaChances, betaWeight, chancesIn, weightIn } from "./tails.ts";

const { ZERO, ONE } = Real;

/** A hypergeometric chance is a sum of this many fractions at most. */
const MOST_DRAWS = 10_000n;

/** `mass` is asked only from `least` to `greatest`, and `chances` only short of `greatest`. */
interface Counts {
  least: bigint;
  greatest?: bigint;
  mass(k: bigint): Real;
  chances(k: bigint): Chances;
  mean: Real;
  variance: Real;
}

/** The least whole number that passes a test which all greater ones pass too. */
function firstPassing(passes: (k: bigint) => boolean, guess: bigint): bigint {
  let [low, high] = [guess - 1n, guess];
  if (passes(guess)) {
    for (let stride = 2n; passes(low); stride *= 2n) [low, high] = [low - stride, low];
  } else {
    [low, high] = [guess, guess + 1n];
    for (let stride = 2n; !passes(high); stride *= 2n) [low, high] = [high, high + stride];
  }
  while (high - low > 1n) {
    const middle = (low + high) >> 1n;
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}

function discrete({ least, greatest, mass, chances, mean, variance }: Counts): Distribution {
  const chancesAt = (k: bigint): Chances =>
    k < least ? NONE_BELOW : greatest !== undefined && k >= greatest ? ALL_BELOW : chances(k);
  return {
    isDiscrete: true,
    least: Real.of(least),
    greatest: greatest === undefined ? undefined : Real.of(greatest),
    density(x: Real): Real {
      const k = x.floor();
      if (x.compare(Real.of(k)) !== 0) {
        throw new ReckonerError(
          `The count must be a whole number, not ${quoted(x)}: check the order of the arguments`,
        );
      }
      return k < least || (greatest !== undefined && k > greatest) ? ZERO : mass(k);
    },
    chances: (x) => chancesAt(x.floor()),
    inverse(p: Real): Real {
      const rest = ONE.sub(p);
      const passes = p.estimate() <= 0.5
        ? (k: bigint): boolean => chancesAt(k).below.compare(p) >= 0
        : (k: bigint): boolean => chancesAt(k).above.compare(rest) <= 0;
      const guess = mean.add(variance.sqrt().mul(standardNormal().inverse(p))).estimate();
      if (!Number.isFinite(guess)) throw new TooLarge("The quantile is too large to work with");
      return Real.of(firstPassing(passes, BigInt(Math.round(guess))));
    },
    mean: () => mean,
    variance: () => variance,
  };
}

function certain(k: bigint): Distribution {
  const mean = Real.of(k);
  const mass = (): Real => ONE;
  return discrete({ least: k, greatest: k, mass, chances: () => ALL_BELOW, mean, variance: ZERO });
}

export function binomial(trials: Real, p: Real): Distribution {
  const n = requireCount("number of trials", trials);
  requireProbability(p);
  const q = ONE.sub(p);
  if (p.sign() === 0 || q.sign() === 0) return certain(p.sign() === 0 ? 0n : n);
  const odds = p.div(q);
  return discrete({
    least: 0n,
    greatest: n,
    mass: (k) =>
      betaWeight(Real.of(k + 1n), Real.of(n - k + 1n), odds).div(Real.of(n + 1n).mul(p).mul(q)),
    chances: (k) => swapped(betaChances(Real.of(k + 1n), Real.of(n - k), odds)),
    mean: trials.mul(p),
    variance: trials.mul(p).mul(q),
  });
}

export function poisson(mean: Real): Distribution {
  if (mean.sign() < 0) throw new ReckonerError(`The mean must be 0 or more, not ${quoted(mean)}`);
  if (mean.sign() === 0) return certain(0n);
  return discrete({
    least: 0n,
    mass: (k) => weightIn(gammaFamily(Real.of(k + 1n)), mean).div(mean),
    chances: (k) => swapped(chancesIn(gammaFamily(Real.of(k + 1n)), mean)),
    mean,
    variance: mean,
  });
}

/** The failures before a number of successes. */
export function negativeBinomial(successes: Real, p: Real): Distribution {
  requirePositive("number of successes", successes);
  requireProbability(p);
  requirePositive("chance of success", p);
  const q = ONE.sub(p);
  if (q.sign() === 0) return certain(0n);
  const odds = p.div(q);
  return discrete({
    least: 0n,
    mass: (k) => betaWeight(successes, Real.of(k + 1n), odds).div(successes.add(Real.of(k)).mul(q)),
    chances: (k) => betaChances(successes, Real.of(k + 1n), odds),
    mean: successes.div(odds),
    variance: successes.div(odds).div(p),
  });
}

/** The trials up to and including the first success. */
export function geometric(p: Real): Distribution {
  return moved(negativeBinomial(ONE, p), ONE, ONE);
}

/** The marked items among those drawn, without replacement. */
export function hypergeometric(population: Real, marked: Real, drawn: Real): Distribution {
  const all = requireCount("population", population);
  const counts = [
    requireCount("number of marked items", marked),
    requireCount("number drawn", drawn),
  ];
  // The two counts can be exchanged, and the smaller makes the shorter sums.
  const [draws, good] = counts[0] < counts[1] ? counts : counts.toReversed();
  if (good > all) {
    throw new ReckonerError(
      `${good} items are more than the population of ${all}: check the order of the arguments`,
    );
  }
  if (draws === 0n || good === all) return certain(draws);
  if (draws > MOST_DRAWS) {
    throw new TooLarge(`The number drawn or the number marked must be at most ${MOST_DRAWS}`);
  }
  const bad = all - good;
  const least = draws > bad ? draws - bad : 0n;
  const cost = 1 + Number(draws) * bitLength(all) / 512;
  spend(cost * cost);
  const total = choose(all, draws);
  const ways = (k: bigint): bigint => choose(good, k) * choose(bad, draws - k);
  const mean = marked.mul(drawn).div(population);
  return discrete({
    least,
    greatest: draws,
    mass: (k) => Real.of(Rational.of(ways(k), total)),
    chances(last: bigint): Chances {
      let sum = 0n;
      for (let k = least, term = ways(least); k <= last; k++) {
        spend(cost);
        sum += term;
        term = term * ((good - k) * (draws - k)) / ((k + 1n) * (bad - draws + k + 1n));
      }
      return {
        below: Real.of(Rational.of(sum, total)),
        above: Real.of(Rational.of(total - sum, total)),
      };
    },
    mean,
    variance: mean.mul(Real.of(Rational.of(bad * (all - draws), all * (all - 1n)))),
  });
}
