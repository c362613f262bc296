/** Gauss's hypergeometric function (DLMF chapter 15). */
import * as R from "./ball.ts";
import { Uncertain, Undefined } from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";
import { eulerGamma, gamma, polygamma } from "./gamma.ts";
import { isNegligible, modulus, plusWhole, TAIL_BITS, terminatingLength } from "./summing.ts";

type Parameters = readonly [a: Complex, b: Complex, c: Complex];

/** Up to this modulus the power series is the quickest way. */
const SERIES_REACH = 0.6;

/** A step covers this share of the way to the nearer singular point, so that error bounds converge. */
const STEP_SHARE = 1 / 3;

/** The gamma functions in a connection formula lose too much closer than this to their poles. */
const POLE_DISTANCE = 1e-3;

function isNearWhole(z: Complex): boolean {
  const re = R.toNumber(z.re);
  return Math.hypot(re - Math.round(re), R.toNumber(z.im)) < POLE_DISTANCE;
}

function isNearPole(z: Complex): boolean {
  return isNearWhole(z) && R.toNumber(z.re) < 0.5;
}

/** Past this index the ratio of a series' terms is within half as much again of its limit. */
function settlingIndex(parameters: Parameters): number {
  return 4 * parameters.reduce((total, p) => total + modulus(p), 0);
}

function gaussSeries([a, b, c]: Parameters, z: Complex): Complex {
  const settled = settlingIndex([a, b, c]);
  let [sum, term] = [C.ONE, C.ONE];
  for (let k = 0;; k++) {
    const rise = C.mul(plusWhole(a, k), plusWhole(b, k));
    if (C.isExactZero(rise)) return sum;
    term = C.mul(C.mul(term, z), C.div(rise, C.mul(plusWhole(c, k), C.integer(k + 1))));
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
  const offset = C.mul(scale, C.sub(c, C.mul(plusWhole(C.add(a, b), 1), at)));
  const square = C.mul(scale, step);
  const settled = settlingIndex([a, b, c]);
  let [earlier, term] = [value, C.mul(slope, step)];
  let [sum, weighted] = [C.add(earlier, term), term];
  for (let k = 0;; k++) {
    const fromEarlier = C.mul(C.mul(earlier, square), C.mul(plusWhole(a, k), plusWhole(b, k)));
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
    slope: C.mul(
      C.div(C.mul(a, b), c),
      gaussSeries([plusWhole(a, 1), plusWhole(b, 1), plusWhole(c, 1)], at),
    ),
  };
  for (const goal of [...detour, z]) {
    for (let share = 0; share < 1;) {
      const rest = C.sub(goal, at);
      share = STEP_SHARE * Math.min(modulus(at), modulus(plusWhole(at, -1))) / modulus(rest);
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

/** DLMF 15.8.10, for c = a + b + m with m ≥ 0. */
function logarithmicAtOne([a, b, c]: Parameters, m: number, rest: Complex, log: Complex): Complex {
  const [p, q] = [plusWhole(a, m), plusWhole(b, m)];
  let [head, term] = [C.ZERO, C.ONE];
  for (let k = 0; k < m; k++) {
    head = C.add(head, C.mul(term, gamma(C.integer(m - k))));
    term = C.div(
      C.mul(C.mul(term, rest), C.mul(plusWhole(a, k), plusWhole(b, k))),
      C.integer(-k - 1),
    );
  }
  const digamma = (z: Complex): Complex => polygamma(0n, z);
  const settled = settlingIndex([p, q, C.integer(m)]);
  let weight = [digamma(p), digamma(q), eulerGamma(), C.neg(digamma(C.integer(m + 1))), log]
    .reduce(C.add);
  let tail = C.ZERO;
  term = C.div(C.integerPower(C.neg(rest), BigInt(m)), gamma(C.integer(m + 1)));
  for (let k = 0; k <= settled || !isNegligible(term, tail); k++) {
    tail = C.add(tail, C.mul(term, weight));
    const [rise, fall] = [
      C.mul(plusWhole(p, k), plusWhole(q, k)),
      C.integer((k + 1) * (k + m + 1)),
    ];
    const gain = C.div(plusWhole(C.add(p, q), 2 * k), rise);
    weight = C.add(weight, C.sub(gain, C.div(C.integer(2 * k + m + 2), fall)));
    term = C.mul(C.mul(term, rest), C.div(rise, fall));
  }
  tail = C.widen(tail, C.upper(term) + Math.max(0, C.upper(weight)) + TAIL_BITS);
  return C.sub(C.mul(gammaRatio([c], [p, q]), head), C.mul(gammaRatio([c], [a, b]), tail));
}

/**
 * The value at 1 − `rest` by DLMF 15.8.4, where `log` is log(rest) on the wanted side of the cut.
 * Undefined if the parameters are near a special case without being one.
 */
function nearOne([a, b, c]: Parameters, rest: Complex, log: Complex): Complex | undefined {
  const [p, q] = [C.sub(c, a), C.sub(c, b)];
  const excess = C.sub(p, b);
  const power = C.exp(C.mul(excess, log));
  if (!isNearWhole(excess)) {
    const regular = gaussSeries([a, b, C.sub(C.ONE, excess)], rest);
    const singular = C.mul(power, gaussSeries([p, q, plusWhole(excess, 1)], rest));
    return C.add(
      C.mul(gammaRatio([c, excess], [p, q]), regular),
      C.mul(gammaRatio([c, C.neg(excess)], [a, b]), singular),
    );
  }
  const m = Math.round(R.toNumber(excess.re));
  if (!C.mayBeZero(plusWhole(excess, -m)) || [a, b, p, q].some(isNearPole)) return undefined;
  return m >= 0
    ? logarithmicAtOne([a, b, c], m, rest, log)
    : C.mul(power, logarithmicAtOne([p, q, c], -m, rest, log));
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
  const log = C.log(rest);
  if (modulus(rest) <= SERIES_REACH) {
    return nearOne(parameters, rest, log) ?? continued(parameters, z);
  }
  // Pfaff's transformation takes z to z/(z − 1), and so infinity to 1.
  const pfaff = [a, C.sub(c, b), c] as const;
  const [mapped, inverse] = [C.neg(C.div(z, rest)), C.inverse(rest)];
  let value: Complex | undefined;
  if (modulus(mapped) <= SERIES_REACH) value = gaussSeries(pfaff, mapped);
  else if (modulus(inverse) <= SERIES_REACH) value = nearOne(pfaff, inverse, C.neg(log));
  return value ? C.mul(C.exp(C.neg(C.mul(a, log))), value) : continued(parameters, z);
}
