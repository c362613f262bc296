/** Checks limits and series by walking toward the point. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "../numeric/evaluate.ts";
import { verbatim } from "../tree/definitions.ts";
import { type Expr, infinitySign, parametersBeside, type Sym } from "../tree/expr.ts";
import { settledValue } from "./roots.ts";
import { holdsAt, samplePoints, type Verified, withParameters } from "./samples.ts";

/** A point and the side from which it is approached: 1 from above, -1 from below. */
export interface Approach {
  x: Sym;
  target: Expr;
  side: 1 | -1;
}

/** `e` at about 2^-k from the target, or 2^k toward an infinite one. `jitter` moves off round numbers. */
export function valueNear(
  e: Expr,
  { x, target, side }: Approach,
  point: Point,
  k: number,
  jitter = 1.1875,
): Complex {
  const at = infinitySign(target)
    ? C.scale(C.fromNumber(-side * jitter), k)
    : C.add(settledValue(target, point), C.scale(C.fromNumber(side * jitter), -k));
  return evaluate(e, new Map(point).set(x.name, at));
}

/** A value, at a precision high enough to tell its size or to put it below 2^floor. */
export function measured(value: () => Complex, k: number, floor = -Infinity): Complex | undefined {
  return attempt(() =>
    refine(96 + 2 * k, 2048 + 64 * k, () => {
      const z = C.withSnapping(value);
      return C.error(z) < C.size(z) - 20 || C.upper(z) < floor || C.isExactZero(z) ? z : undefined;
    }), 1_000_000);
}

const RUNGS = [1, 2, 3, 4, 6, 8, 16, 32, 64, 128, 256, 512];

/** Values nearer and nearer the target, for as long as they can be worked out or until `isEnough`. */
function ladder(
  value: (k: number) => Complex,
  floor: number,
  isEnough: (values: Complex[]) => boolean,
): Complex[] {
  const values: Complex[] = [];
  for (const k of RUNGS.slice(6)) {
    const next = measured(() => value(k), k, floor);
    if (!next || (values.push(next) >= 3 && isEnough(values))) break;
  }
  if (values.length >= 3) return values;
  return [
    ...RUNGS.slice(0, 6).map((k) => measured(() => value(k), k, floor)).filter((z) => !!z),
    ...values,
  ];
}

function tendsTo(e: Expr, approach: Approach, point: Point, limit: Expr): boolean | undefined {
  const sign = infinitySign(limit);
  if (sign) {
    const isHuge = (values: Complex[]): boolean =>
      C.size(values.at(-1)!) > Math.max(30, C.size(values.at(-2)!) + 8);
    const values = ladder((k) => valueNear(e, approach, point, k), -200, isHuge);
    if (values.length < 3) return undefined;
    const [a, b, c] = values.slice(-3).map(({ re }) => sign > 0 ? re : R.neg(re));
    const [first, second] = [R.sub(b, a), R.sub(c, b)];
    return R.sign(first) > 0 && R.sign(second) > 0 && second.size > first.size - 0.3 &&
      R.sign(c) > 0;
  }
  const value = measured(() => settledValue(limit, point), 0, -150);
  if (!value) return false;
  const close = (C.mayBeZero(value) ? 0 : C.size(value)) - 40;
  const isClose = (gaps: Complex[]): boolean =>
    C.upper(gaps.at(-1)!) < close &&
    C.upper(gaps.at(-1)!) < Math.max(close - 20, C.upper(gaps.at(-2)!) - 1);
  const gaps = ladder(
    (k) => C.sub(valueNear(e, approach, point, k), settledValue(limit, point)),
    close - 24,
    isClose,
  );
  if (gaps.length < 3) return undefined;
  // A gap that falls like a power of 1/log x never gets small, but it falls steadily.
  const [a, b, c] = gaps.slice(-3).map(C.upper);
  return isClose(gaps) || (b < a - 0.1 && c < b - 0.1 && c - b < 0.97 * (b - a));
}

/** Whether values keep swinging, by a margin that does not shrink, however near the target. */
function swings(e: Expr, approach: Approach, point: Point): boolean {
  const [far, near] = [[4, 5], [36, 38]].map((rungs) => {
    // The points are taken in the order in which they lie on the line.
    const values = (infinitySign(approach.target) ? rungs : rungs.toReversed()).flatMap((k) =>
      [1, 1.07, 1.19, 1.31, 1.43, 1.57, 1.71, 1.83, 1.97].map((jitter) =>
        measured(() => valueNear(e, approach, point, k, jitter), k, -100)
      )
    ).filter((z) => !!z).map(({ re }) => R.toNumber(re));
    const moves = values.slice(1).map((value, i) => value - values[i]);
    return Math.min(Math.max(0, ...moves), -Math.min(0, ...moves));
  });
  return near > 0 && near > far / 30;
}

export function parameterPoints(
  e: Expr,
  x: Sym,
  isPositive: (symbol: Sym) => boolean,
  ...others: Expr[]
): Point[] {
  const parameters = parametersBeside(x, e, ...others);
  // Neighbouring points differ in sign alone, so with no signs to vary every other one is enough.
  const stride = parameters.every(isPositive) ? 2 : 1;
  return [...samplePoints([e], parameters, isPositive).take(parameters.length ? 8 : 1)].filter((
    _,
    i,
  ) => i % stride === 0);
}

/** Runs a test at values of the parameters of `e` and of the `places` at which it is taken. */
export function holdsForParameters(
  e: Expr,
  x: Sym,
  places: readonly Expr[],
  test: (point: Point) => boolean | undefined,
): Verified | undefined {
  return withParameters(
    parametersBeside(x, e, ...places),
    (isPositive) => holdsAt(parameterPoints(e, x, isPositive, ...places), test),
  );
}

/** Checks a one-sided limit; an undefined `limit` is the claim that the values oscillate. */
export function checkLimit(
  given: Expr,
  approach: Approach,
  limit: Expr | undefined,
): Verified | undefined {
  return holdsForParameters(
    given,
    approach.x,
    [approach.target],
    (point) => limit ? tendsTo(given, approach, point, limit) : swings(given, approach, point),
  );
}

/** Checks that what a series leaves out shrinks as fast as the power `order` of the distance. */
export function checkSeries(
  given: Expr,
  approach: Approach,
  terms: Expr,
  order: number,
): Verified | undefined {
  const remainder = verbatim.sub(given, terms);

  const fadesAt = (point: Point): boolean | undefined => {
    const [far, near] = [24, 72].map((k) => {
      const floor = -k * order - 64 - 8 * Math.abs(order);
      const gap = attempt(() =>
        refine(128 + Math.max(0, -floor) + k, 8 * (512 + Math.abs(floor)), () => {
          const z = C.withSnapping(() => valueNear(remainder, approach, point, k));
          return C.error(z) < C.size(z) - 8 || C.upper(z) < floor ? z : undefined;
        })
      );
      return gap && Math.max(C.upper(gap), floor) + k * order;
    });
    // The slack allows a few factors of log x; a wrong term of half a power lower needs 24 bits.
    return far === undefined || near === undefined ? undefined : near < far + 7;
  };
  return holdsForParameters(given, approach.x, [approach.target], fadesAt);
}
