/**
 * A scan in doubles cannot see into the last sliver beside a pole, a corner or a known root, and
 * log x + 1000 changes sign within 10^-400 of zero. These tests look there at high precision.
 */
import { Rational } from "../../numbers/rational.ts";
import { attempt } from "../../numerics/budget.ts";
import { type Approach, measured, valueNear } from "../check/approach.ts";
import { cutsBetween } from "../integrate/cuts.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { bounderOf, holdsZero } from "../numeric/interval.ts";
import { signAt } from "../numeric/scan.ts";
import { oneSidedLimit } from "../series/limit.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { differentiate } from "../tree/derivative.ts";
import { type Expr, infinitySign, num, type Sym } from "../tree/expr.ts";
import { signOf } from "../tree/signs.ts";
import { vanishes } from "../tree/vanishing.ts";

/** Whether `f` keeps one sign from 2^-from of the point all the way in. */
function keepsSign(f: Expr, approach: Approach, from: number): boolean {
  const values = [0, 16, 64, 256]
    .map((k) => measured(() => valueNear(f, approach, new Map(), from + k), from + k));
  if (!values.every((value) => !!value)) return false;
  if (!values.some(C.isReal)) return true;
  const signs = values.map(({ re }) => R.sign(re));
  const limit = attempt(() => oneSidedLimit(f, approach).value, FORM_ALLOWANCE);
  const last = limit && (infinitySign(limit) || (vanishes(limit) ? signs[0] : signOf(limit)));
  return signs.every((sign) => sign === last);
}

/** Whether `f` has no other root within `reach` of the exact point `target`. */
export function isClearAround(f: Expr, x: Sym, target: Expr, reach: number): boolean {
  const from = Math.floor(-Math.log2(Math.max(reach, 1e-100)));
  return ([1, -1] as const).every((side) => keepsSign(f, { x, target, side }, from));
}

/** Whether a narrow range in which `f` is not smooth is free of roots. */
export function isClearAcross(f: Expr, x: Sym, low: number, high: number): boolean {
  const bounds = bounderOf(f, x, new Map());
  // A value that is already climbing as it does at a pole has that pole's sign.
  const isClimbing = (edge: number, outward: number): boolean => {
    const [near, far] = [edge, edge + 1000 * outward].map((at) => bounds(at, at));
    return !!near && !!far && !holdsZero(near) && Math.abs(near.low / far.low) > 100;
  };
  if (isClimbing(low, low - high) && isClimbing(high, high - low)) return true;
  const ends = [low, high].map((end) => num(Rational.fromDecimal(end)));
  const singular = attempt(() => cutsBetween(f, x, ends, new Map()), FORM_ALLOWANCE)?.slice(1, -1);
  return singular?.length === 1 && isClearAround(f, x, singular[0], high - low);
}

/** Whether `f` has no root beyond ±`reach`: its bounds say so, or it moves away from zero from there on. */
export function isClearBeyond(f: Expr, x: Sym, reach: number): boolean {
  const signFrom = (e: Expr, edge: number, depth: number): number | undefined => {
    const bounds = bounderOf(e, x, new Map());
    const tail = edge > 0 ? bounds(edge, Infinity) : bounds(-Infinity, edge);
    if (!tail) return 0;
    if (!holdsZero(tail)) return Math.sign(tail.low);
    const sign = depth < 4 && !tail.isBroken && signAt(bounds, edge);
    return sign && signFrom(differentiate(e, x), edge, depth + 1) === sign * Math.sign(edge)
      ? sign
      : undefined;
  };
  return [reach, -reach].every((edge) =>
    attempt(() => signFrom(f, edge, 0), FORM_ALLOWANCE) !== undefined
  );
}
