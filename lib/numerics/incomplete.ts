/**
 * The regularized incomplete gamma and beta functions of real arguments (DLMF chapter 8), and their
 * inverses. Every series is cut where a bound on its remainder falls below the working precision.
 */
import * as R from "./ball.ts";
import type { Ball } from "./ball.ts";
import { exp, log, pi } from "./elementary.ts";
import { evenBernoulli } from "./gamma.ts";
import { Real } from "./real.ts";

/** The chances below and above a point, each to the working precision however small it is. */
export type Tails = readonly [below: Ball, above: Ball];

/** A distribution on the positive numbers whose logarithm has a log-concave density. */
export interface Family {
  /** A point in the bulk. */
  center: Real;
  /** Whether the upper tail falls as e^−w, and not as a power of w. */
  isLightTailed: boolean;
  /** The bits that cancel among the logarithms of `weight`. */
  guardBits: number;
  /** w times the density at w. */
  weight(w: Ball): Ball;
  tails(w: Real): Tails;
}

/** Above this, the beta series in x converges more slowly than the other methods. */
const SLOW_BETA_FROM = 0.6;
const MOST_NEWTON_STEPS = 200;

function whole(n: number): Ball {
  return R.ball(BigInt(n));
}

/** log Γ(x) for x > 0. Stirling's remainder is less than the first term left out (DLMF 5.11.ii). */
export function logGamma(x: Ball): Ball {
  let rising = R.ONE;
  for (let steps = R.precision() / 4 + 4 - R.toNumber(x); steps > 0; steps--) {
    rising = R.mul(rising, x);
    x = R.add(x, R.ONE);
  }
  const main = R.sub(R.mul(R.sub(x, R.ball(1n, -1)), log(x)), x);
  let sum = R.add(main, log(R.div(R.sqrt(R.scale(pi(), 1)), rising)));
  const square = R.mul(x, x);
  for (let k = 1, power = x;; k++, power = R.mul(power, square)) {
    const term = R.div(R.fromRational(evenBernoulli(k)), R.mul(power, whole(2 * k * (2 * k - 1))));
    if (term.size < -R.precision()) return R.widen(sum, R.upper(term));
    sum = R.add(sum, term);
  }
}

/**
 * 1 + r(0) + r(0)r(1) + …, where all from the k-th term on is at most that term over
 * 1 − max(r(k), `floor`). An `asymptotic` series gives undefined if its terms grow again first.
 */
function series(ratio: (k: Ball) => Ball, floor: number, asymptotic: boolean): Ball | undefined {
  let [sum, term] = [R.ZERO, R.ONE];
  for (let k = 0;; k++) {
    const r = ratio(whole(k));
    // The logarithms of a ball are doubles; the margin covers their rounding.
    const most = 2 ** R.upper(r) * (1 + 1e-12);
    const bound = Math.max(R.sign(r) < 0 ? 0 : most, floor);
    if (bound < 1) {
      const rest = R.upper(term) - Math.log2(1 - bound) + 1e-6;
      if (rest <= Math.max(sum.size - R.precision(), sum.error)) return R.widen(sum, rest);
    }
    if (asymptotic && most >= 1) return undefined;
    if (r.error > -8 && r.error > r.size - 8) throw new R.Uncertain();
    sum = R.add(sum, term);
    term = R.mul(term, r);
  }
}

function convergent(ratio: (k: Ball) => Ball, floor = 0): Ball {
  const sum = series(ratio, floor, false);
  if (!sum) throw new R.Uncertain();
  return sum;
}

function fromBelow(below: Ball): Tails {
  return [below, R.sub(R.ONE, below)];
}

function mirrored([below, above]: Tails): Tails {
  return [above, below];
}

/** Runs `compute` with enough further bits for one minus its result, a number near `small`. */
function beforeCancelling(small: Ball, compute: () => Tails): Tails {
  const lost = Math.min(Math.max(0, -small.size), 4 * R.precision());
  return R.withPrecision(R.precision() + lost + 8, compute);
}

function guardFor(shape: Real): number {
  return 16 + Math.ceil(Math.log2(2 + Math.min(shape.estimate(), Number.MAX_VALUE)));
}

/** The gamma distribution of shape `a`: its tails at x are P(a, x) and Q(a, x). */
export function gammaFamily(a: Real): Family {
  const logScale = Real.computed(() => logGamma(a.ball()));
  const guardBits = guardFor(a);
  const weight = (x: Ball): Ball => exp(R.sub(R.sub(R.mul(a.ball(), log(x)), x), logScale.ball()));

  /** DLMF 8.7.1. */
  function bySeries(x: Ball, front = weight(x)): Tails {
    const next = R.add(a.ball(), R.ONE);
    return fromBelow(R.mul(R.div(front, a.ball()), convergent((k) => R.div(x, R.add(next, k)))));
  }

  function tails(point: Real): Tails {
    const x = point.ball();
    const front = weight(x);
    if (R.sign(R.sub(x, R.add(a.ball(), R.ONE))) <= 0) return bySeries(x, front);
    // Integration by parts (DLMF 8.11.2).
    const previous = R.sub(a.ball(), R.ONE);
    const sum = series((k) => R.div(R.sub(previous, k), x), 0, true);
    const first = R.div(front, x);
    if (sum) return mirrored(fromBelow(R.mul(first, sum)));
    return beforeCancelling(first, () => bySeries(point.ball()));
  }

  return {
    center: a,
    isLightTailed: true,
    guardBits,
    weight,
    tails: (x) => R.withPrecision(R.precision() + guardBits, () => tails(x)),
  };
}

/**
 * The odds w = x/(1 − x) of a beta distribution: its lower tail is I_x(a, b). Odds keep the digits
 * of both x and 1 − x.
 */
export function betaFamily(a: Real, b: Real): Family {
  const total = a.add(b);
  const logScale = Real.computed(() =>
    R.sub(R.add(logGamma(a.ball()), logGamma(b.ball())), logGamma(total.ball()))
  );
  const guardBits = guardFor(total);

  function weight(w: Ball): Ball {
    const top = R.sub(R.mul(a.ball(), log(w)), R.mul(total.ball(), log(R.add(R.ONE, w))));
    return exp(R.sub(top, logScale.ball()));
  }

  /** I_x(p, q) by DLMF 8.17.8. The ratio of its terms moves steadily toward x. */
  function bySeries(p: Real, odds: Ball, front: Ball): Tails {
    const x = R.div(odds, R.add(R.ONE, odds));
    const [top, bottom] = [total.ball(), R.add(p.ball(), R.ONE)];
    const ratio = (k: Ball): Ball => R.div(R.mul(R.add(top, k), x), R.add(bottom, k));
    return fromBelow(R.mul(R.div(front, p.ball()), convergent(ratio, 2 ** R.upper(x) + 1e-12)));
  }

  /** I_x(p, q) for x below the bulk, where `weightNow` is the weight at the working precision. */
  function smallTail(p: Real, q: Real, odds: Real, weightNow: () => Ball): Tails {
    const [w, front] = [odds.ball(), weightNow()];
    if (R.toNumber(w) < SLOW_BETA_FROM / (1 - SLOW_BETA_FROM)) return bySeries(p, w, front);
    // Integration by parts takes (p, q) to (p + 1, q − 1).
    const [top, bottom] = [R.sub(q.ball(), R.ONE), R.add(p.ball(), R.ONE)];
    const sum = series((k) => R.div(R.mul(R.sub(top, k), w), R.add(bottom, k)), 0, true);
    const first = R.div(R.mul(front, R.add(R.ONE, w)), p.ball());
    if (sum) return fromBelow(R.mul(first, sum));
    return mirrored(
      beforeCancelling(first, () => bySeries(q, R.div(R.ONE, odds.ball()), weightNow())),
    );
  }

  function tails(w: Real): Tails {
    const weightNow = (): Ball => weight(w.ball());
    const isBelow = R.sign(
      R.sub(R.mul(w.ball(), R.add(b.ball(), R.ONE)), R.add(a.ball(), R.ONE)),
    ) <= 0;
    return isBelow
      ? smallTail(a, b, w, weightNow)
      : mirrored(smallTail(b, a, Real.ONE.div(w), weightNow));
  }

  return {
    center: a.div(b),
    isLightTailed: false,
    guardBits,
    weight,
    tails: (w) => R.withPrecision(R.precision() + guardBits, () => tails(w)),
  };
}

/**
 * Proves that a root lies near `w`, by the interval form of Newton's method. `miss` is how far the
 * chance below `w` is above the one sought, and `reach` is log2 of how far to look.
 */
function enclose(family: Family, w: Ball, miss: Ball, reach: number): Ball {
  const around = R.widen(w, reach);
  const move = R.div(R.mul(miss, around), family.weight(around));
  if (R.upper(move) > reach) throw new R.Uncertain();
  return R.sub(w, move);
}

/**
 * The point with the chance `below` under it, strictly between 0 and 1. Newton's method on the
 * logarithms of the point and the smaller tail converges from any start, as that curve is concave.
 */
export function invert(family: Family, below: Real): Real {
  const side = below.estimate() <= 0.5 ? 0 : 1;
  const target = side === 0 ? below : Real.ONE.sub(below);
  let w: Ball | undefined;

  /** Steps until the next would move the point by less than 2^-bits of itself. */
  function approach(bits: number): { point: Ball; miss: Ball; step: Ball } {
    for (let round = 0; round < MOST_NEWTON_STEPS; round++) {
      const point = w ??= R.midpoint(family.center.ball());
      const tail = family.tails(Real.computed(() => point))[side];
      const { miss, step } = R.withPrecision(R.precision() + family.guardBits, () => {
        const excess = R.div(R.mul(log(R.div(tail, target.ball())), tail), family.weight(point));
        const miss = R.sub(tail, target.ball());
        return side === 0 ? { miss, step: R.neg(excess) } : { miss: R.neg(miss), step: excess };
      });
      if (R.mayBeZero(step) || step.size < -bits) return { point, miss, step };
      // Far up a light tail, the curve is nearly straight in the point itself.
      const isFarUp = family.isLightTailed && R.sign(step) > 0;
      w = R.midpoint(R.mul(point, isFarUp ? R.add(R.ONE, step) : exp(R.midpoint(step))));
    }
    throw new R.Uncertain();
  }

  return Real.computed(() => {
    const { point, miss, step } = approach(R.precision() / 2 + family.guardBits - 16);
    if (R.upper(step) > -8) throw new R.Uncertain();
    return R.withPrecision(
      R.precision() + family.guardBits,
      () => enclose(family, point, miss, point.size + R.upper(step) + 2),
    );
  });
}
