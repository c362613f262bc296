/** Proofs of divergence that need no antiderivative. */
import { attempt } from "../../numerics/budget.ts";
import { oneSidedLimit } from "../series/limit.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { add, mul, pow, sub } from "../tree/arithmetic.ts";
import { infinitySign, num, ZERO } from "../tree/expr.ts";
import { vanishes } from "../tree/vanishing.ts";
import { step } from "../working.ts";
import { cutsBetween, onPiece } from "./cuts.ts";
import { type Area, type AreaAnswer, endsOf, piecesOf } from "./definite.ts";

/** An integrand that is at least a fixed multiple of 1/distance, near a cut, has no finite integral. */
export function byComparison({ f, x, cuts, point, isCut }: Area): AreaAnswer | undefined {
  if (!isCut && point.size > 0) return undefined;
  for (const piece of piecesOf(cuts)) {
    for (const end of endsOf(x, piece)) {
      const distance = infinitySign(end.target) ? x : sub(x, end.target);
      const { value } = attempt(() =>
        oneSidedLimit(mul(onPiece(f, x, piece, point), distance), end), FORM_ALLOWANCE) ?? {};
      if (!value || (!infinitySign(value) && vanishes(value))) {
        continue;
      }
      step`${mul(f, distance)} tends to ${value} at ${end.target}, so by comparison with ${
        pow(distance, -1)
      } the integral diverges`;
      return { divergesAt: end };
    }
  }
}

/** Where the poles are too many to list, as those of tan on a half-line, one near the start is enough. */
export function byFirstPoles(area: Area): AreaAnswer | undefined {
  const { f, x, cuts: [from, to], point, isCut } = area;
  if (isCut || point.size > 0 || !(infinitySign(from) || infinitySign(to))) return undefined;
  const start = !infinitySign(from) ? from : infinitySign(to) ? ZERO : sub(to, num(7));
  const cuts = cutsBetween(f, x, [start, add(start, num(7))], point);
  return cuts && byComparison({ ...area, cuts, isCut: true });
}
