/** Roots with no closed form, as constants that can be worked out to any precision. */
import * as R from "../../numerics/ball.ts";
import { refine, Uncertain } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { type Bounder, holdsZero } from "../../numerics/interval.ts";
import { polishRoot, polynomialRoots } from "../../numerics/polynomial_roots.ts";
import { crossesZero, joinedSuspects, possibleZeros, simplestWithin } from "../../numerics/scan.ts";
import { allOf } from "../all_of.ts";
import { add, mul } from "../canonical/arithmetic.ts";
import { toDouble } from "../canonical/signs.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate } from "../expression/evaluate.ts";
import { isCall, isZero } from "../expression/inspect.ts";
import { E, type Expr, num, numericRoot, ONE, PI, type Sym } from "../expression/tree.ts";
import { realValueAt, settledValue } from "../expression/values.ts";
import { contains, isConstant, some, symbolsOf } from "../expression/walk.ts";
import { CIRCULAR, isOfFamily } from "../simplify/angles.ts";
import { simplify } from "../simplify/simplify.ts";
import { isClearAcross, isClearAround, isClearBeyond } from "./blind_spots.ts";
import { periodOf } from "./period.ts";
import type { Search } from "./search.ts";

/** A root whose value is kept for each precision. `improve` takes a good guess to the working one. */
function rootNear(guess: Complex, improve: (guess: Complex) => Complex): Expr {
  let [best, bits] = [guess, 0];
  return numericRoot(() => {
    if (bits < R.precision()) {
      best = R.withPrecision(R.precision() + 64, () => improve(C.midpoint(best)));
      bits = R.precision();
    }
    return best;
  });
}

export function numericalRoots(
  context: Context,
  coefficients: Expr[],
  x: Expr,
): Expr[] | undefined {
  if (!coefficients.every(isConstant)) return undefined;
  const values = (): Complex[] => coefficients.map((c) => settledValue(c, new Map()));
  const roots = refine(96, 1536, () => polynomialRoots(values()))?.map((root) =>
    rootNear(root, (guess) => polishRoot(values(), guess))
  );
  if (roots) context.step`No formula applies, so the roots are found numerically: ${x} = ${roots}`;
  return roots;
}

/** Newton's method, and then a change of sign as proof that a root lies within the ball. */
function bracketedRoot(f: Expr, x: Sym, guess: Complex): Complex {
  const slope = differentiate(f, x);
  const at = (e: Expr, z: Complex): Complex => evaluate(e, new Map([[x.name, z]]));
  let z = guess;
  for (let good = 16; good < 4 * R.precision(); good *= 2) {
    z = C.of(R.midpoint(C.sub(z, C.div(at(f, z), at(slope, z))).re));
  }
  for (const loss of [48, R.precision() / 2]) {
    const radius = R.ball(1n, Math.floor(C.size(z) - R.precision() + loss));
    const [below, above] = [R.sub, R.add].map((move) =>
      R.sign(at(f, C.of(R.midpoint(move(z.re, radius)))).re)
    );
    if (below * above < 0) return C.widen(z, radius.size + 1);
  }
  throw new Uncertain();
}

/** Bounds that the mean value theorem tightens, which matters where terms nearly cancel. */
function tightBounder(f: Expr, x: Sym): Bounder {
  const [value, slope] = [f, differentiate(f, x)].map((e) => bounderOf(e, x, new Map()));
  return (low, high) => {
    const plain = value(low, high);
    if (!plain || plain.isBroken || low === high || !holdsZero(plain)) return plain;
    const [centre, change] = [value(low / 2 + high / 2, low / 2 + high / 2), slope(low, high)];
    const reach = change ? Math.max(-change.low, change.high) * (high - low) * 0.51 : NaN;
    return centre && reach < Infinity
      ? {
        ...plain,
        low: Math.max(plain.low, centre.low - reach),
        high: Math.min(plain.high, centre.high + reach),
      }
      : plain;
  };
}

const MOST_ROOTS = 24;

/** Every root in a range, or undefined if some part of it cannot be settled. */
function rootsWithin(
  context: Context,
  f: Expr,
  x: Sym,
  from: number,
  to: number,
): Expr[] | undefined {
  const bounds = tightBounder(f, x);
  const clusters = joinedSuspects(possibleZeros(bounds, from, to));
  if (clusters.length > 4 * MOST_ROOTS) return undefined;
  const roots: Expr[] = [];
  for (const cluster of clusters) {
    const margin = 8 * (cluster.high - cluster.low);
    if (roots.length > MOST_ROOTS || !(margin < 0.01 * (1 + Math.abs(cluster.low)))) {
      return undefined;
    }
    const exact = [ONE, PI, E].map((unit) => {
      const times = simplestWithin(
        (cluster.low - margin) / toDouble(unit),
        (cluster.high + margin) / toDouble(unit),
        100,
      );
      return times && mul(num(times), unit);
    }).find((guess) => guess && attempt(() => isZero(simplify(substitute(f, x, guess)))));
    if (exact && !isClearAround(context, f, x, exact, margin)) return undefined;
    if (exact) roots.push(exact);
    else if (crossesZero(bounds, cluster)) {
      roots.push(
        rootNear(
          C.fromNumber(cluster.low / 2 + cluster.high / 2),
          (guess) => bracketedRoot(f, x, guess),
        ),
      );
    } else {
      const [low, high] = [cluster.low - margin, cluster.high + margin];
      if (bounds(low, high)?.isBroken === false || !isClearAcross(context, f, x, low, high)) {
        return undefined;
      }
    }
  }
  return roots;
}

/** Roots, and the range that they are all the roots of, unless that is the whole line. */
interface Scanned {
  roots: Expr[];
  range?: [from: number, to: number];
}

/** Keeps a root that lies on an end of the range inside the scan. */
const END_MARGIN = 1e-6;

function inRange(
  context: Context,
  f: Expr,
  x: Sym,
  [from, to]: readonly number[],
): Scanned | undefined {
  const margin = END_MARGIN * (to - from);
  const roots = rootsWithin(context, f, x, from - margin, to + margin) ??
    byDecades(context, f, x, from, to);
  return roots && { roots };
}

const SAMPLES_PER_DECADE = 6;
/** Decades run from 10^-DECADES to 10^DECADES, on each side of zero. */
const DECADES = 9;

/**
 * Each decade by itself, for a function that overflows or cancels in doubles somewhere. A decade
 * that the scan cannot settle must keep one sign at some samples in balls.
 */
function byDecades(
  context: Context,
  f: Expr,
  x: Sym,
  from: number,
  to: number,
): Expr[] | undefined {
  const powers = Array.from({ length: 2 * DECADES + 1 }, (_, i) => 1.0123 * 10 ** (i - DECADES));
  const marks = [...powers.map((power) => -power).reverse(), ...powers].filter((mark) =>
    mark > from && mark < to
  );
  const ends = [from, ...marks, to];
  const signAtPlace = (at: number): number =>
    Math.sign(realValueAt(f, new Map([[x.name, C.fromNumber(at)]])));
  const keepsSign = (low: number, high: number): boolean => {
    const signs = Array.from(
      { length: SAMPLES_PER_DECADE + 1 },
      (_, i) => signAtPlace(low + (high - low) * i / SAMPLES_PER_DECADE),
    );
    return low * high < 0 || new Set(signs.filter((sign) => !Number.isNaN(sign))).size <= 1;
  };
  let isProved = true;
  const roots = allOf(ends.slice(1), (high) => {
    const low = ends[ends.indexOf(high) - 1];
    const own = attempt(() => rootsWithin(context, f, x, low, high), DECADE_ALLOWANCE);
    isProved &&= !!own;
    return own ?? (keepsSign(low, high) ? [] : undefined);
  });
  if (!roots || (roots.length === 0 && !isProved) || roots.length > MOST_ROOTS) return undefined;
  if (!isProved) {
    context.note`Where the equation overflows or cancels, it was only sampled for other solutions`;
  }
  return roots;
}

const DECADE_ALLOWANCE = 300_000;
/** Ever narrower ranges to try. */
const REACHES = [Number.MAX_VALUE, 1e30, 1e6, 100, 20, 5];
/** Gamma has a pole at every negative whole number, and a root beside each. */
const GAMMA_REACHES = [150, 20];

function onWholeLine(context: Context, f: Expr, x: Sym): Scanned | undefined {
  const hasGamma = some(
    f,
    (part) => isCall(part, "gamma", "factorial", "binomial") && contains(part, x),
  );
  const isWave = some(f, (part) => isOfFamily(part, CIRCULAR) && contains(part, x));
  for (const reach of hasGamma ? GAMMA_REACHES : REACHES) {
    const isWhole = !hasGamma && isClearBeyond(f, x, reach);
    if (reach === Number.MAX_VALUE && !isWhole) continue;
    const far = 10 ** DECADES;
    const spread = reach === 100 && !isWave && !isWhole
      ? byDecades(context, f, x, -far, far)
      : undefined;
    if (spread) return { roots: spread, range: [-far, far] };
    const from = hasGamma ? 1e-3 : -reach;
    const roots = attempt(() => rootsWithin(context, f, x, from, reach), 10 * DECADE_ALLOWANCE);
    if (roots) return { roots, range: isWhole ? undefined : [from, reach] };
  }
}

/** The real roots of a function of `x` alone, in the widest range where all can be told apart. */
export function byScanning(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const { x, turns } = search;
  if (symbolsOf(f).length > 1) return undefined;
  const period = periodOf(f, x);
  if (period) {
    const roots = rootsWithin(context, f, x, -1e-3, toDouble(period) - 1e-3);
    if (roots) {
      context.step`No rule applies, so one period of ${f} is searched for changes of sign: ${
        roots.length ? roots : "there are none"
      }`;
    }
    return roots?.map((root) => add(root, mul(period, turns)));
  }
  const found = search.within?.every(Number.isFinite)
    ? inRange(context, f, x, search.within)
    : onWholeLine(context, f, x);
  if (!found) return undefined;
  context.step`No rule applies, so ${f} is searched for changes of sign: ${
    found.roots.length ? found.roots : "there are none"
  }`;
  const [from, to] = found.range ?? [-Infinity, Infinity];
  const [low = -Infinity, high = Infinity] = search.within ?? [];
  if (from > low || to < high) {
    context.note`Searched from ${from} to ${to} only: there may be more solutions outside`;
    search.range = [
      Math.max(search.range?.[0] ?? from, from),
      Math.min(search.range?.[1] ?? to, to),
    ];
  }
  return found.roots;
}
