/**
 * A scan in doubles cannot see into the last sliver beside a pole, a corner or a known root, and
 * log x + 1000 changes sign within 10^-400 of zero. These tests look there at high precision.
 */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { holdsZero } from "../../numerics/interval.ts";
import { signAt } from "../../numerics/scan.ts";
import { signOf } from "../canonical/signs.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { type Approach, measured, valueNear } from "../expression/approach.ts";
import { bounderOf } from "../expression/bounds.ts";
import { infinitySign } from "../expression/inspect.ts";
import { type Expr, num, type Sym } from "../expression/tree.ts";
import { cutsBetween } from "../integrate/cuts.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { oneSidedLimit } from "../series/limit.ts";

/** Whether `f` keeps one sign from 2^-from of the point all the way in. */
function keepsSign(context: Context, f: Expr, approach: Approach, from: number): boolean {
  const values = [0, 16, 64, 256]
    .map((k) => measured(() => valueNear(f, approach, new Map(), from + k), from + k));
  if (!values.every((value) => !!value)) return false;
  if (!values.some(C.isReal)) return true;
  const signs = values.map(({ re }) => R.sign(re));
  const limit = attempt(() => oneSidedLimit(context, f, approach).value, FORM_ALLOWANCE);
  const last = limit && (infinitySign(limit) || (vanishes(limit) ? signs[0] : signOf(limit)));
  return signs.every((sign) => sign === last);
}

/** Whether `f` has no other root within `reach` of the exact point `target`. */
export function isClearAround(
  context: Context,
  f: Expr,
  x: Sym,
  target: Expr,
  reach: number,
): boolean {
  const from = Math.floor(-Math.log2(Math.max(reach, 1e-100)));
  return ([1, -1] as const).every((side) => keepsSign(context, f, { x, target, side }, from));
}

/** Whether a narrow range in which `f` is not smooth is free of roots. */
export function isClearAcross(
  context: Context,
  f: Expr,
  x: Sym,
  low: number,
  high: number,
): boolean {
  const bounds = bounderOf(f, x, new Map());
  // A value that is already climbing as it does at a pole has that pole's sign.
  const isClimbing = (edge: number, outward: number): boolean => {
    const [near, far] = [edge, edge + 1000 * outward].map((at) => bounds(at, at));
    return !!near && !!far && !holdsZero(near) && Math.abs(near.low / far.low) > 100;
  };
  if (isClimbing(low, low - high) && isClimbing(high, high - low)) return true;
  const ends = [low, high].map((end) => num(Rational.fromDecimal(end)));
  const singular = attempt(() => cutsBetween(context, f, x, ends, new Map()), FORM_ALLOWANCE)
    ?.slice(1, -1);
  return singular?.length === 1 && isClearAround(context, f, x, singular[0], high - low);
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
