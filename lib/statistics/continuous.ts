/** Continuous distributions in their standard forms. Most are a gamma or a beta one in disguise. */
import { ReckonerError } from "../errors.ts";
import { betaFamily, gammaFamily, invert, logGamma } from "../numerics/incomplete.ts";
import { Real } from "../numerics/real.ts";
import {
  ALL_BELOW,
  type Chances,
  chancesFromBelow,
  type Distribution,
  moved,
  NONE_BELOW,
  requirePositive,
  swapped,
} from "./distribution.ts";
import { betaChances, betaWeight, chancesIn, weightIn } from "./tails.ts";

const { ZERO, HALF, ONE, TWO } = Real;
const DEGREES = "number of degrees of freedom";

/** Built once, since a family keeps its log Γ. */
const HALF_SQUARED_NORMAL = gammaFamily(HALF);

function gammaFunction(x: Real): Real {
  return Real.computed(() => logGamma(x.ball())).exp();
}

/** The density at 0 of a distribution that starts as `atOne` · x^(shape − 1). */
function densityAtZero(shape: Real, atOne: Real): Real {
  const order = shape.compare(ONE);
  if (order < 0) throw new ReckonerError("The density is infinite at this end of the distribution");
  return order === 0 ? atOne : ZERO;
}

/** The chances and quantiles of a symmetric distribution, from those of its distance from 0. */
function symmetric(
  distanceChances: (x: Real) => Chances,
  distanceInverse: (p: Real) => Real,
): Pick<Distribution, "isDiscrete" | "chances" | "inverse"> {
  return {
    isDiscrete: false,
    chances(x: Real): Chances {
      const far = chancesFromBelow(distanceChances(x).above.mul(HALF));
      return x.sign() < 0 ? far : swapped(far);
    },
    inverse(p: Real): Real {
      const excess = p.mul(TWO).sub(ONE);
      if (excess.sign() === 0) return ZERO;
      const distance = distanceInverse(excess.abs());
      return excess.sign() < 0 ? distance.neg() : distance;
    },
  };
}

export function standardNormal(): Distribution {
  return {
    ...symmetric(
      (z) => chancesIn(HALF_SQUARED_NORMAL, z.square().mul(HALF)),
      (p) => invert(HALF_SQUARED_NORMAL, p).mul(TWO).sqrt(),
    ),
    density: (z) => z.square().mul(HALF).neg().exp().div(Real.PI.mul(TWO).sqrt()),
    mean: () => ZERO,
    variance: () => ONE,
  };
}

export function student(df: Real): Distribution {
  requirePositive(DEGREES, df);
  const half = df.mul(HALF);
  const family = betaFamily(HALF, half);
  return {
    ...symmetric(
      (t) => betaChances(HALF, half, t.square().div(df)),
      (p) => invert(family, p).mul(df).sqrt(),
    ),
    density(t: Real): Real {
      const logOf = (x: Real): Real => Real.computed(() => logGamma(x.ball()));
      const fall = ONE.add(t.square().div(df)).log().mul(half.add(HALF));
      return logOf(half.add(HALF)).sub(logOf(half)).sub(fall).exp().div(Real.PI.mul(df).sqrt());
    },
    mean: () => df.compare(ONE) > 0 ? ZERO : undefined,
    variance: () => df.compare(TWO) > 0 ? df.div(df.sub(TWO)) : undefined,
  };
}

export function gamma(shape: Real): Distribution {
  requirePositive("shape", shape);
  const family = gammaFamily(shape);
  return {
    isDiscrete: false,
    least: ZERO,
    density: (x) =>
      x.sign() > 0 ? weightIn(family, x).div(x) : x.sign() < 0 ? ZERO : densityAtZero(shape, ONE),
    chances: (x) => chancesIn(family, x),
    inverse: (p) => invert(family, p),
    mean: () => shape,
    variance: () => shape,
  };
}

export function chiSquared(df: Real): Distribution {
  requirePositive(DEGREES, df);
  return moved(gamma(df.mul(HALF)), ZERO, TWO);
}

export function exponential(): Distribution {
  return { ...gamma(ONE), inverse: (p) => ONE.sub(p).log().neg() };
}

/** The odds with the chance p below them in Beta(a, b). */
function betaOdds(a: Real, b: Real, p: Real): Real {
  const isCentre = a.exact && b.exact?.equals(a.exact) && p.exact && p.compare(HALF) === 0;
  return isCentre ? ONE : invert(betaFamily(a, b), p);
}

export function beta(a: Real, b: Real): Distribution {
  requirePositive("first shape", a);
  requirePositive("second shape", b);
  const oddsOf = (x: Real): Real => x.div(ONE.sub(x));
  const total = a.add(b);
  return {
    isDiscrete: false,
    least: ZERO,
    greatest: ONE,
    density(x: Real): Real {
      if (x.sign() < 0 || x.compare(ONE) > 0) return ZERO;
      if (x.sign() === 0) return densityAtZero(a, b);
      if (x.compare(ONE) === 0) return densityAtZero(b, a);
      return betaWeight(a, b, oddsOf(x)).div(x.mul(ONE.sub(x)));
    },
    chances: (x) => x.compare(ONE) >= 0 ? ALL_BELOW : betaChances(a, b, oddsOf(x)),
    inverse: (p) => ONE.div(ONE.add(ONE.div(betaOdds(a, b, p)))),
    mean: () => a.div(total),
    variance: () => a.mul(b).div(total.square().mul(total.add(ONE))),
  };
}

export function fisher(top: Real, bottom: Real): Distribution {
  requirePositive(`numerator's ${DEGREES}`, top);
  requirePositive(`denominator's ${DEGREES}`, bottom);
  const [a, b] = [top.mul(HALF), bottom.mul(HALF)];
  const oddsOf = (x: Real): Real => x.mul(a).div(b);
  return {
    isDiscrete: false,
    least: ZERO,
    density(x: Real): Real {
      if (x.sign() <= 0) return x.sign() < 0 ? ZERO : densityAtZero(a, ONE);
      return betaWeight(a, b, oddsOf(x)).div(x);
    },
    chances: (x) => betaChances(a, b, oddsOf(x)),
    inverse: (p) => betaOdds(a, b, p).mul(b).div(a),
    mean: () => b.compare(ONE) > 0 ? b.div(b.sub(ONE)) : undefined,
    variance: () =>
      b.compare(TWO) > 0
        ? b.square().mul(a.add(b).sub(ONE)).div(a.mul(b.sub(ONE).square()).mul(b.sub(TWO)))
        : undefined,
  };
}

export function standardUniform(): Distribution {
  return { ...beta(ONE, ONE), inverse: (p) => p };
}

/** The distribution of e^(σZ). */
export function logNormal(sigma: Real): Distribution {
  requirePositive("shape", sigma);
  const normal = moved(standardNormal(), ZERO, sigma);
  const spread = sigma.square().exp();
  return {
    isDiscrete: false,
    least: ZERO,
    density: (x) => x.sign() > 0 ? normal.density(x.log()).div(x) : ZERO,
    chances: (x) => x.sign() > 0 ? normal.chances(x.log()) : NONE_BELOW,
    inverse: (p) => normal.inverse(p).exp(),
    mean: () => spread.sqrt(),
    variance: () => spread.mul(spread.sub(ONE)),
  };
}

export function weibull(shape: Real): Distribution {
  requirePositive("shape", shape);
  const wear = exponential();
  const moment = (order: Real): Real => gammaFunction(ONE.add(order.div(shape)));
  return {
    isDiscrete: false,
    least: ZERO,
    density(x: Real): Real {
      if (x.sign() <= 0) return x.sign() < 0 ? ZERO : densityAtZero(shape, ONE);
      const power = x.pow(shape);
      return shape.mul(power).div(x).mul(power.neg().exp());
    },
    chances: (x) => x.sign() > 0 ? wear.chances(x.pow(shape)) : NONE_BELOW,
    inverse: (p) => wear.inverse(p).pow(ONE.div(shape)),
    mean: () => moment(ONE),
    variance: () => moment(TWO).sub(moment(ONE).square()),
  };
}
