/** Gauss's hypergeometric function and the incomplete gamma function (DLMF chapters 15 and 8). */
import * as R from "./ball.ts";
import { Uncertain, Undefined } from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";
import { eulerGamma, gamma } from "./gamma.ts";
import { ein } from "./special.ts";

type Parameters = readonly [a: Complex, b: Complex, c: Complex];

/** Up to this modulus the power series is the quickest way. */
const SERIES_REACH = 0.6;

/** A step covers this share of the way to the nearer singular point, so that error bounds converge. */
const STEP_SHARE = 1 / 3;

/** Covers the tail of a series whose terms have been falling by a fixed ratio, up to 0.9. */
const TAIL_BITS = 4;

/** The gamma functions in a connection formula lose too much closer than this to their poles. */
const POLE_DISTANCE = 1e-3;

function modulus(z: Complex): number {
  return 2 ** C.abs(z).size;
}

function plus(z: Complex, n: number): Complex {
  return C.add(z, C.integer(n));
}

function isNegligible(term: Complex, sum: Complex): boolean {
  return C.size(term) <= Math.max(C.size(sum) - R.precision(), C.error(sum));
}

function isNearWhole(z: Complex): boolean {
  const re = R.toNumber(z.re);
  return Math.hypot(re - Math.round(re), R.toNumber(z.im)) < POLE_DISTANCE;
}

function isNearPole(z: Complex): boolean {
  return isNearWhole(z) && R.toNumber(z.re) < 0.5;
}

/** n, if `z` is exactly the whole number −n and n ≥ 0. */
function terminatingLength(z: Complex): number | undefined {
  const n = Math.round(-R.toNumber(z.re));
  return n >= 0 && Number.isSafeInteger(n) && C.isExactZero(plus(z, n)) ? n : undefined;
}

function gaussSeries([a, b, c]: Parameters, z: Complex): Complex {
  // Past this index the ratio of terms is within half as much again of |z|.
  const settled = 4 * (modulus(a) + modulus(b) + modulus(c));
  let [sum, term] = [C.ONE, C.ONE];
  for (let k = 0;; k++) {
    const rise = C.mul(plus(a, k), plus(b, k));
    if (C.isExactZero(rise)) return sum;
    term = C.mul(C.mul(term, z), C.div(rise, C.mul(plus(c, k), C.integer(k + 1))));
    sum = C.add(sum, term);
    if (k > settled && isNegligible(term, sum) && modulus(z) <= SERIES_REACH) {
      return C.widen(sum, C.upper(term) + TAIL_BITS);
    }
  }
}

interface Jet {
  value: Complex;
  slope: Complex;
}

/** Moves a solution of the hypergeometric equation from `at` by `step`, by its Taylor series there. */
function advanced([a, b, c]: Parameters, { value, slope }: Jet, at: Complex, step: Complex): Jet {
  const scale = C.div(step, C.mul(at, C.sub(C.ONE, at)));
  const drift = C.mul(scale, C.sub(C.ONE, C.scale(at, 1)));
  const offset = C.mul(scale, C.sub(c, C.mul(plus(C.add(a, b), 1), at)));
  const square = C.mul(scale, step);
  const settled = 4 * (modulus(a) + modulus(b) + modulus(c));
  let [earlier, term] = [value, C.mul(slope, step)];
  let [sum, weighted] = [C.add(earlier, term), term];
  for (let k = 0;; k++) {
    const fromEarlier = C.mul(C.mul(earlier, square), C.mul(plus(a, k), plus(b, k)));
    const fromLast = C.mul(term, C.add(C.mul(drift, C.integer(k)), offset));
    const multiple = C.sub(C.div(fromEarlier, C.integer(k + 1)), fromLast);
    [earlier, term] = [term, C.div(multiple, C.integer(k + 2))];
    [sum, weighted] = [C.add(sum, term), C.add(weighted, multiple)];
    if (k > settled && isNegligible(term, sum) && isNegligible(earlier, sum)) {
      const tail = R.logSum(C.upper(term), C.upper(earlier)) + TAIL_BITS;
      return {
        value: C.widen(sum, tail),
        slope: C.div(C.widen(weighted, tail + Math.log2(k + 2)), step),
      };
    }
  }
}

/** Follows the differential equation, which has no special cases. The cut is reached from below. */
function continued(parameters: Parameters, z: Complex): Complex {
  const [a, b, c] = parameters;
  const mustGoRound = R.toNumber(z.re) > 1 && Math.abs(R.toNumber(z.im)) < R.toNumber(z.re) / 2;
  const detour = mustGoRound ? [C.fromNumber(1, C.side(z.im) > 0 ? 0.75 : -0.75)] : [];
  const [heading] = [...detour, z];
  let at = C.midpoint(C.mul(heading, C.fromNumber(0.5 / modulus(heading))));
  let jet = {
    value: gaussSeries(parameters, at),
    slope: C.mul(C.div(C.mul(a, b), c), gaussSeries([plus(a, 1), plus(b, 1), plus(c, 1)], at)),
  };
  for (const goal of [...detour, z]) {
    for (let share = 0; share < 1;) {
      const rest = C.sub(goal, at);
      share = STEP_SHARE * Math.min(modulus(at), modulus(plus(at, -1))) / modulus(rest);
      const next = share < 1 ? C.midpoint(C.add(at, C.mul(rest, C.fromNumber(share)))) : goal;
      jet = advanced(parameters, jet, at, C.sub(next, at));
      at = next;
    }
  }
  return jet.value;
}

/** Γ(top₁)·Γ(top₂)/(Γ(bottom₁)·Γ(bottom₂)). */
function gammaRatio(top: Complex[], bottom: Complex[]): Complex {
  const reciprocal = (z: Complex): Complex =>
    isNearPole(z)
      ? C.div(C.mul(C.sinCos(C.mul(C.pi(), z))[0], gamma(C.sub(C.ONE, z))), C.pi())
      : C.inverse(gamma(z));
  return [...top.map(gamma), ...bottom.map(reciprocal)].reduce(C.mul);
}

/** DLMF 15.8.2, for a − b not whole. */
function atInfinity([a, b, c]: Parameters, z: Complex): Complex {
  const part = (p: Complex, q: Complex): Complex =>
    [
      gammaRatio([c, C.sub(q, p)], [q, C.sub(c, p)]),
      C.pow(C.neg(z), C.neg(p)),
      gaussSeries([p, plus(C.sub(p, c), 1), plus(C.sub(p, q), 1)], C.inverse(z)),
    ].reduce(C.mul);
  return C.add(part(a, b), part(b, a));
}

/** DLMF 15.8.4, for c − a − b not whole. */
function atOne([a, b, c]: Parameters, z: Complex): Complex {
  const [rest, excess] = [C.sub(C.ONE, z), C.sub(c, C.add(a, b))];
  const [p, q] = [C.sub(c, a), C.sub(c, b)];
  return C.add(
    C.mul(gammaRatio([c, excess], [p, q]), gaussSeries([a, b, C.sub(C.ONE, excess)], rest)),
    [
      gammaRatio([c, C.neg(excess)], [a, b]),
      C.pow(rest, excess),
      gaussSeries([p, q, plus(excess, 1)], rest),
    ].reduce(C.mul),
  );
}

/** ₂F₁(a, b; c; z), cut along z > 1. */
export function hypergeometric(a: Complex, b: Complex, c: Complex, z: Complex): Complex {
  const parameters = [a, b, c] as const;
  const isPolynomial = [a, b].some((p) => terminatingLength(p) !== undefined);
  if (isPolynomial || modulus(z) <= SERIES_REACH) return gaussSeries(parameters, z);
  const [rest, excess] = [C.sub(C.ONE, z), C.sub(c, C.add(a, b))];
  if (C.isExactZero(rest)) {
    if (R.sign(excess.re) <= 0) throw new Undefined("The hypergeometric series diverges at 1");
    return gammaRatio([c, excess], [C.sub(c, a), C.sub(c, b)]);
  }
  if (C.mayBeZero(rest)) throw new Uncertain();
  const mapped = C.neg(C.div(z, rest));
  if (modulus(mapped) <= SERIES_REACH) {
    return C.mul(C.pow(rest, C.neg(a)), gaussSeries([a, C.sub(c, b), c], mapped));
  }
  if (modulus(C.inverse(z)) <= SERIES_REACH && !isNearWhole(C.sub(a, b))) {
    return atInfinity(parameters, z);
  }
  if (modulus(rest) <= SERIES_REACH && !isNearWhole(excess)) return atOne(parameters, z);
  return continued(parameters, z);
}

/** Γ(a, z) by its asymptotic series, for |z| far past the precision and |a|. */
function upperGammaFar(a: Complex, z: Complex): Complex {
  let [sum, term] = [C.ONE, C.ONE];
  for (let k = 1; C.size(term) > -R.precision() || k <= modulus(a); k++) {
    term = C.div(C.mul(term, plus(a, -k)), z);
    sum = C.add(sum, term);
  }
  const widened = C.widen(sum, C.upper(term) + 2 * TAIL_BITS);
  return C.mul(widened, C.mul(C.pow(z, plus(a, -1)), C.exp(C.neg(z))));
}

/** Γ(−n, z), down from the exponential integral Γ(0, z). */
function upperGammaOfWhole(n: number, z: Complex): Complex {
  let value = C.sub(ein(z), C.add(eulerGamma(), C.log(z)));
  for (let k = 1; k <= n; k++) {
    const edge = C.mul(C.integerPower(z, BigInt(-k)), C.exp(C.neg(z)));
    value = C.div(C.sub(edge, value), C.integer(k));
  }
  return value;
}

/** Γ(a, z), cut along z < 0. */
export function upperGamma(a: Complex, z: Complex): Complex {
  if (C.isExactZero(z) && R.sign(a.re) > 0) return gamma(a);
  const reach = modulus(z) + modulus(a);
  if (modulus(z) > R.precision() + 4 * modulus(a)) return upperGammaFar(a, z);
  const n = terminatingLength(a);
  if (n !== undefined) return upperGammaOfWhole(n, z);
  let term = C.inverse(a);
  let sum = term;
  for (let k = 1; k < 2 * reach || !isNegligible(term, sum); k++) {
    term = C.div(C.mul(term, z), plus(a, k));
    sum = C.add(sum, term);
  }
  const lower = C.mul(C.widen(sum, C.upper(term) + 1), C.mul(C.pow(z, a), C.exp(C.neg(z))));
  return C.sub(gamma(a), lower);
}
