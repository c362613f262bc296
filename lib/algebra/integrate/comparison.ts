/** Proofs of divergence that need no antiderivative. */
import { attempt } from "../../numerics/budget.ts";
import { add, mul, pow, sub } from "../canonical/arithmetic.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { infinitySign } from "../expression/inspect.ts";
import { type Expr, num, ZERO } from "../expression/tree.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { oneSidedLimit } from "../series/limit.ts";
import { type Area, type AreaAnswer, endsOf, piecesOf } from "./area.ts";
import { cutsBetween, onPiece } from "./cuts.ts";

/** An integrand that is at least a fixed multiple of 1/distance, near a cut, has no finite integral. */
export function byComparison(
  context: Context,
  { f, x, cuts, point, isCut }: Area,
): AreaAnswer | undefined {
  if (!isCut && point.size > 0) return undefined;
  for (const piece of piecesOf(cuts)) {
    for (const end of endsOf(x, piece)) {
      const distance = infinitySign(end.target) ? x : sub(x, end.target);
      const scaled = (): Expr => mul(onPiece(f, x, piece, point), distance);
      const value = attempt(() => oneSidedLimit(context, scaled(), end).value, FORM_ALLOWANCE);
      if (!value || (!infinitySign(value) && vanishes(value))) {
        continue;
      }
      context.step`${mul(f, distance)} tends to ${value} at ${end.target}, so by comparison with ${
        pow(distance, -1)
      } the integral diverges`;
      return { divergesAt: end };
    }
  }
}

/** A little over 2π, so that a whole period of a plain wave is covered. */
const REACH = num(7);

/** Where the poles are too many to list, as those of tan on a half-line, one near the start is enough. */
export function byFirstPoles(context: Context, area: Area): AreaAnswer | undefined {
  const { f, x, cuts: [from, to], point, isCut } = area;
  if (isCut || point.size > 0 || !(infinitySign(from) || infinitySign(to))) return undefined;
  const start = !infinitySign(from) ? from : infinitySign(to) ? ZERO : sub(to, REACH);
  const cuts = cutsBetween(context, f, x, [start, add(start, REACH)], point);
  return cuts && byComparison(context, { ...area, cuts, isCut: true });
}
