/**
 * The integral to infinity of a wave that fades, such as sin(x³ + x). Its half-waves alternate in
 * sign, and their sum is accelerated (Cohen, Rodriguez Villegas and Zagier, 2000).
 */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { allOf } from "../all_of.ts";
import { add, div, mul, neg, sub } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import { landmarksOf } from "../check/landmarks.ts";
import { areaUnder, withOwnCuts } from "../check/quadrature.ts";
import { zeroFrom, zerosOf } from "../check/zeros.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { bounderOf } from "../expression/bounds.ts";
import { breaksOf, recordOf } from "../expression/function_record.ts";
import { factorsOf, infinitySign, isCall, isZero } from "../expression/inspect.ts";
import { type Expr, INFINITY, num, PI, type Sym, type Tree, ZERO } from "../expression/tree.ts";
import { positionOf, realValueAt } from "../expression/values.ts";
import { contains, some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { cancel } from "../polynomial/forms.ts";
import { type Area, boundsOf } from "./area.ts";

/** Each half-wave gains 2.5 bits, so these give about 70. */
const HALF_WAVES = 28;
const BITS = 70;

/** The half-waves before the wave settles are added up one by one. */
const MOST_EARLY_WAVES = 120;

/** Turning points are looked for up to here. */
const REACH = 1e15;

/** f is amplitude·sin(phase) or amplitude·cos(phase), with a phase that rises without bound. */
interface Wave {
  amplitude: Expr;
  phase: Expr;
}

/** Whether the integrand swings on to infinity with no exponential to damp it, which defeats a quadrature. */
export function swingsFar({ f, x, cuts }: Area): boolean {
  const isWave = (factor: Expr): boolean => isCall(factor, "sin", "cos") && contains(factor, x);
  const isExponential = (part: Expr): boolean => part.kind === "pow" && contains(part.args[1], x);
  return cuts.some(infinitySign) && factorsOf(f).some(isWave) &&
    factorsOf(f).every((factor) => isWave(factor) || !some(factor, isExponential));
}

function fadingWave(context: Context, f: Expr, x: Sym): Wave | undefined {
  const wave = factorsOf(f).find((factor) => isCall(factor, "sin", "cos") && contains(factor, x));
  if (!wave) return undefined;
  const amplitude = div(f, wave);
  const repeats = (part: Expr): boolean =>
    contains(part, x) && part.kind === "call" &&
    (!!recordOf(part.name).period || breaksOf(part).some(({ spacing }) => spacing));
  if (some(amplitude, repeats) || some(wave.args[0], repeats)) return undefined;
  const limitOf = (e: Expr): Expr | undefined =>
    attempt(() => context.limit(e, { x, target: INFINITY, side: -1 }).value, FORM_ALLOWANCE);
  const direction = infinitySign(limitOf(wave.args[0]) ?? ZERO);
  const phase = mul(num(direction), wave.args[0]);
  const lastArea = direction ? limitOf(div(amplitude, differentiate(phase, x))) : undefined;
  return lastArea && isZero(lastArea) ? { amplitude, phase } : undefined;
}

/** A place past which neither amplitude nor phase has a turn, a break or a change of scale. */
function settledFrom({ amplitude, phase }: Wave, x: Sym, from: number): number | undefined {
  const line = { x, point: new Map(), from, to: REACH };
  const slopes = [amplitude, phase].map((e) => differentiate(e, x)).filter((e) => contains(e, x));
  const turns = slopes.flatMap((slope) => zerosOf(cancel(slope), line))
    .map(({ value }) => realValueAt(value, line.point));
  const marks = landmarksOf([amplitude, phase], line, { withScales: true });
  const last = Math.max(from, ...turns, ...marks.map(({ position }) => position));
  return Number.isFinite(last) ? last + 1 : undefined;
}

/** The places from `start` on at which the phase has gained a further π. */
function halfWaveEnds(phase: Expr, x: Sym, start: number, count: number): Tree[] | undefined {
  const line = { x, point: new Map() };
  const first = num(Rational.fromDecimal(start));
  const bounds = bounderOf(phase, x, line.point);
  const phaseAt = (at: number): number => bounds(at, at)?.low ?? NaN;
  const ends: Tree[] = [first];
  let low = start;
  for (let k = 1; k <= count; k++) {
    const isBefore = (at: number): boolean => phaseAt(at) < phaseAt(start) + k * Math.PI;
    let high = low + 1;
    while (high < REACH && isBefore(high)) high += high - low;
    for (let middle = (low + high) / 2; middle > low && middle < high; middle = (low + high) / 2) {
      if (isBefore(middle)) low = middle;
      else high = middle;
    }
    const gap = sub(phase, add(substitute(phase, x, first), mul(num(k), PI)));
    const end = zeroFrom(gap, line, R.fromNumber(low));
    if (!end) return undefined;
    ends.push(end);
  }
  return ends;
}

/** The sum of a series from its first terms, which alternate in sign and change smoothly. */
function accelerated(terms: readonly Complex[]): Complex {
  const n = BigInt(terms.length);
  const partial: bigint[] = [];
  // The coefficients of a shifted Chebyshev polynomial, added up.
  for (let k = 0n, coefficient = 1n, total = 0n; k <= n; k++) {
    partial.push(total += coefficient);
    coefficient = coefficient * 2n * (n + k) * (n - k) / ((2n * k + 1n) * (k + 1n));
  }
  const whole = partial[terms.length];
  const weighted = terms.map((term, k) => C.mul(term, C.integer(whole - partial[k])));
  return C.div(weighted.reduce(C.add), C.integer(whole));
}

/** From the first of the finite `cuts` to infinity. A second sum, over other half-waves, sets its radius. */
function toInfinity(context: Context, f: Expr, x: Sym, cuts: readonly Expr[]): Complex | undefined {
  const point = new Map();
  const wave = fadingWave(context, f, x);
  const last = positionOf(cuts[cuts.length - 1], point);
  const start = wave && settledFrom(wave, x, last);
  if (!wave || start === undefined) return undefined;
  const swing = bounderOf(wave.phase, x, point)(last + (start - last) / 2, start);
  if (!swing || swing.high - swing.low > MOST_EARLY_WAVES * Math.PI) return undefined;
  const from = (place: number, skipped: number): Complex | undefined => {
    const ends = halfWaveEnds(wave.phase, x, place, skipped + HALF_WAVES);
    const pieces = ends && allOf([...ends.keys()], (k) => {
      const own = k === 0 ? withOwnCuts(f, x, [...cuts, ends[0]], point) : ends.slice(k - 1, k + 1);
      const area = areaUnder(f, x, own, point, BITS);
      return area && [area.value];
    });
    return pieces?.slice(0, skipped + 1).reduce(C.add, accelerated(pieces.slice(skipped + 1)));
  };
  const [first, second] = [from(start, 2), from(start + SECOND_OFFSET, 5)];
  return first && second && C.widen(second, C.upper(C.sub(first, second)) + 2);
}

/** Starts the second sum at another phase. */
const SECOND_OFFSET = 0.375;

/** The integral over a range with an infinite end; undefined unless the integrand is a fading wave there. */
export function areaOfFadingWave(
  context: Context,
  { f, x, cuts, isCut }: Area,
): Complex | undefined {
  const [from, to] = boundsOf(cuts);
  if (!isCut || !(infinitySign(from) || infinitySign(to))) return undefined;
  const inner = cuts.filter((cut) => !infinitySign(cut));
  const finite = inner.length > 0 ? inner : [ZERO];
  const mirrored = substitute(f, x, neg(x));
  return context.quietly(() =>
    R.withPrecision(3 * BITS, () => {
      if (!infinitySign(to)) return toInfinity(context, mirrored, x, finite.map(neg).reverse());
      const right = toInfinity(context, f, x, finite);
      const left = infinitySign(from) ? toInfinity(context, mirrored, x, [neg(finite[0])]) : C.ZERO;
      return left && right && C.add(left, right);
    })
  );
}
