/** Checks definite integrals by quadrature, after a scan for poles that nobody mentioned. */
import { Rational } from "../../numbers/rational.ts";
import { attempt } from "../../numerics/budget.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "../numeric/evaluate.ts";
import { bounderOf } from "../numeric/interval.ts";
import {
  type Bound,
  type Estimate,
  oscillatingTail,
  quadrature,
} from "../../numerics/quadrature.ts";
import { crossesZero, possibleZeros, scan } from "../numeric/scan.ts";
import { verbatim } from "../tree/definitions.ts";
import { differentiate } from "../tree/derivative.ts";
import {
  contains,
  type Expr,
  I,
  infinitySign,
  isCall,
  num,
  ONE,
  parametersBeside,
  some,
  type Sym,
  TWO,
  ZERO,
} from "../tree/expr.ts";
import { canonical } from "../tree/substitute.ts";
import {
  type Approach,
  holdsForParameters,
  measured,
  parameterPoints,
  valueNear,
} from "./approach.ts";
import { realValueAt, settledValue } from "./roots.ts";
import { holdsAt, samplePoints, type Verified, withParameters } from "./samples.ts";

/**
 * The bounds in ascending order, with every known singular point and corner between them. A wrong
 * cut cannot make a wrong value pass: it can only stop the quadrature from settling.
 */
export type Cuts = readonly Expr[];

export function positionOf(cut: Expr, point: Point): number {
  return infinitySign(cut) * Infinity || realValueAt(cut, point);
}

/** Whether `f` is unbounded somewhere between the cuts. */
function hidesPole(f: Expr, x: Sym, cuts: Cuts, point: Point): boolean {
  const bounds = bounderOf(f, x, point);
  const positions = cuts.map((cut) => positionOf(cut, point));
  const isUnbounded = (low: number, high: number): boolean => {
    const value = bounds(low, high);
    return !!value && value.isBroken && !Number.isFinite(value.high - value.low);
  };
  const [from, to] = [Math.min(...positions), Math.max(...positions)];
  return scan(
    Math.max(from, Math.min(to, 0) - 100),
    Math.min(to, Math.max(from, 0) + 100),
    isUnbounded,
  )
    .some(({ low, high, isNarrow }) =>
      isNarrow &&
      !positions.some((at) => Math.max(low - at, at - high) < 1e-5 * (1 + Math.abs(low)))
    );
}

function pieceValue(
  f: Expr,
  x: Sym,
  [from, to]: Cuts,
  point: Point,
  bits: number,
  depth = 0,
): Estimate | undefined {
  const bound = (cut: Expr): Bound => infinitySign(cut) || (() => settledValue(cut, point));
  const integrand = (at: Complex): Complex =>
    C.withSnapping(() => evaluate(f, new Map(point).set(x.name, at)));
  const isFinite = !infinitySign(from) && !infinitySign(to);
  const whole = infinitySign(from) && infinitySign(to)
    ? undefined
    : attempt(() => quadrature(integrand, bound(from), bound(to), bits), 2_500_000);
  if (whole || (isFinite ? depth >= 2 : !(infinitySign(from) && infinitySign(to)))) return whole;
  const middle = isFinite ? verbatim.div(verbatim.add(from, to), TWO) : ZERO;
  return total([from, middle, to], (piece) => pieceValue(f, x, piece, point, bits, depth + 1));
}

function total(cuts: Cuts, piece: (ends: Cuts) => Estimate | undefined): Estimate | undefined {
  let [value, scale] = [C.ZERO, -Infinity];
  for (let i = 1; i < cuts.length; i++) {
    const part = piece(cuts.slice(i - 1, i + 1));
    if (!part) return undefined;
    [value, scale] = [C.add(value, part.value), R.logSum(scale, part.scale)];
  }
  return { value, scale };
}

/** The integral from the first cut to the last, if the quadrature settles and no pole lies hidden. */
export function areaUnder(
  f: Expr,
  x: Sym,
  cuts: Cuts,
  point: Point,
  bits: number,
): Estimate | undefined {
  if (hidesPole(f, x, cuts, point)) return undefined;
  return R.withPrecision(
    bits + 64,
    () => total(cuts, (piece) => pieceValue(f, x, piece, point, bits)),
  );
}

/** As {@link areaUnder}, to about five digits, for a half-line on which `f` oscillates. */
function oscillatingArea(f: Expr, x: Sym, cuts: Cuts, point: Point): Estimate | undefined {
  const ends = [cuts[0], cuts.at(-1)!].map(infinitySign);
  const finite = cuts.filter((cut) => !infinitySign(cut));
  const inner = finite.length ? finite : [ZERO];
  const core = [
    ...(ends[0] ? [verbatim.sub(inner[0], ONE)] : []),
    ...inner,
    ...(ends[1] ? [verbatim.add(inner.at(-1)!, ONE)] : []),
  ];
  const middle = hidesPole(f, x, cuts, point) ? undefined : areaUnder(f, x, core, point, 30);
  const bounds = bounderOf(f, x, point);
  const tails = ends.map((sign, i) =>
    sign &&
    oscillatingTail((at) => bounds(at, at)?.low ?? NaN, positionOf(core.at(-i)!, point), sign)
  );
  if (!middle || tails.includes(undefined)) return undefined;
  const value = C.add(middle.value, C.fromNumber(tails[0]! + tails[1]!));
  return { value: C.widen(value, -15), scale: middle.scale };
}

export function sortedCuts(cuts: Cuts, point: Point): Cuts {
  const placed = cuts.map((cut) => ({ cut, at: positionOf(cut, point) })).sort((a, b) =>
    a.at - b.at
  );
  return placed.filter(({ at }, i) => at !== placed[i - 1]?.at).map(({ cut }) => cut);
}

const MOST_PEAKS = 24;

/** The cuts, and one more at each peak and trough, as a quadrature could step over a narrow one. */
export function withPeaks(f: Expr, x: Sym, cuts: Cuts, point: Point): Cuts {
  const positions = cuts.map((cut) => positionOf(cut, point));
  const [from, to] = [positions[0], positions.at(-1)!];
  const slope = attempt(() => bounderOf(differentiate(canonical(f), x), x, point));
  const peaks = slope && from < to
    ? possibleZeros(slope, from, to).filter((range) => range.isNarrow && crossesZero(slope, range))
    : [];
  const apart = peaks.filter(({ low }) =>
    positions.every((at) => Math.abs(low - at) > 1e-6 * (1 + Math.abs(low)))
  );
  if (apart.length === 0 || apart.length > MOST_PEAKS) return cuts;
  return sortedCuts([...cuts, ...apart.map(({ low }) => num(Rational.fromDecimal(low)))], point);
}

/** False where the parameters put a pole between the cuts, or make a real integrand complex near one. */
function mayExist(f: Expr, x: Sym, cuts: Cuts, point: Point): boolean {
  const bounds = bounderOf(f, x, point);
  const [from, to] = [cuts[0], cuts.at(-1)!].map((cut) => positionOf(cut, point));
  const isRealNearEnds = [0.01, 0.99].map((share) => from + share * (to - from)).every((at) =>
    !Number.isFinite(at) || bounds(at, at)
  );
  return (isRealNearEnds || contains(f, I)) && !hidesPole(f, x, cuts, point);
}

export function checkArea(given: Expr, x: Sym, cuts: Cuts, answer: Expr): Verified | undefined {
  const parameters = parametersBeside(x, given, ...cuts);
  const mayOscillate = cuts.some(infinitySign) && some(given, (part) => isCall(part, "sin", "cos"));
  const ways: ((point: Point) => Estimate | undefined)[] = mayOscillate
    ? [
      (point) => attempt(() => areaUnder(given, x, cuts, point, 40), 300_000),
      (point) => oscillatingArea(given, x, cuts, point),
    ]
    : [
      (point) => areaUnder(given, x, cuts, point, 40),
      (point) => areaUnder(given, x, withPeaks(given, x, cuts, point), point, 40),
      // A tail that fades as slowly as a power of log x allows only a few digits.
      (point) => areaUnder(given, x, cuts, point, 20),
    ];
  const matchesAt = (point: Point): boolean | undefined => {
    let outcome: boolean | undefined;
    for (const way of ways) {
      if (outcome === false && way === ways.at(-1)) break;
      const area = way(point);
      const claimed = area && measured(() => evaluate(answer, point), 32, area.scale - 60);
      if (area && (outcome = !!claimed && C.mayBeZero(C.sub(claimed, area.value)))) break;
    }
    return outcome;
  };
  if (parameters.length === 0) return holdsAt([new Map()], matchesAt) ? "numeric" : undefined;
  return withParameters(parameters, (isPositive) => {
    if (parameters.every(isPositive)) {
      const points = samplePoints([given], parameters, isPositive).take(24).filter((point, i) =>
        i % 2 === 0 && mayExist(given, x, cuts, point)
      );
      return holdsAt(points.take(3).toArray(), matchesAt);
    }
    // Where the quadrature fails the integral may not exist, which for a negative parameter matters.
    const points = parameterPoints(given, x, isPositive, ...cuts);
    return holdsAt([1, 0, 4, 5].map((i) => points[i]), (point) => matchesAt(point) ?? false);
  });
}

/** Checks that each doubling of nearness to a point adds too much area for the total to be finite. */
export function checkDivergence(given: Expr, approach: Approach, cuts: Cuts): Verified | undefined {
  const growsAt = (point: Point): boolean | undefined => {
    // A parameter of the other sign may move the point out of the interval, or off the real line.
    const [at, ...ends] = [approach.target, cuts[0], cuts.at(-1)!].map((cut) =>
      positionOf(cut, point)
    );
    if (!(at >= Math.min(...ends) && at <= Math.max(...ends))) return false;
    const weights = [4, 8, 16, 32, 64, 128, 256].map((k) => {
      const sizes = [1.03, 1.31, 1.57, 1.83].map((jitter) =>
        measured(() => valueNear(given, approach, point, k, jitter), k, -8 * k)
      )
        .filter((z) => !!z).map(C.upper);
      // Against 1/(t·log t·log log t), whose integral only just diverges.
      return Math.max(...sizes) + (infinitySign(approach.target) ? k : -k) +
        Math.log2(k * Math.log(k));
    }).filter(Number.isFinite);
    if (weights.length < 2) return undefined;
    // A value too small to hold comes back as a fixed tiny bound, which must not pass for a level one.
    return weights.at(-1)! > Math.max(weights.at(-2)! - 0.1, -1000);
  };
  return holdsForParameters(given, approach.x, cuts, growsAt);
}
