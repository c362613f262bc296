/** Definite integrals by the fundamental theorem of calculus. */
import { attempt } from "../../numerics/budget.ts";
import { sub, sum } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { infinitySign, isCall } from "../expression/inspect.ts";
import type { Expr } from "../expression/tree.ts";
import { some } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { oneSidedLimit } from "../series/limit.ts";
import { antiderivative } from "./antiderivative.ts";
import { type Area, type AreaAnswer, endsOf, piecesOf } from "./area.ts";
import { cutsBetween, onPiece, withLogarithmsReal } from "./cuts.ts";

export function byAntiderivative(
  context: Context,
  { f, x, cuts, point, isCut }: Area,
): AreaAnswer | undefined {
  if (!isCut && point.size > 0) return undefined;
  const known = new Map<string, Expr | undefined>();
  const values: Expr[] = [];
  if (cuts.length > 2) context.step`Split the interval at ${cuts.slice(1, -1)}`;
  for (const outer of piecesOf(cuts)) {
    const integrand = onPiece(f, x, outer, point);
    if (!known.has(integrand.key)) known.set(integrand.key, antiderivative(context, integrand, x));
    const whole = known.get(integrand.key);
    const inner = whole && cutsBetween(context, whole, x, outer, point);
    if (!inner) return undefined;
    for (const piece of piecesOf(inner)) {
      const primitive = withLogarithmsReal(
        onPiece(whole, x, piece, point),
        integrand,
        x,
        piece,
        point,
      );
      const ends: Expr[] = [];
      for (const end of endsOf(x, piece)) {
        const { value } = oneSidedLimit(context, primitive, end);
        if (!value || infinitySign(value)) {
          context.step`The antiderivative ${primitive} has no finite limit at ${end.target}`;
          return { divergesAt: end };
        }
        ends.push(value);
      }
      context.step`From ${piece[0]} to ${piece[1]}, ${primitive} goes from ${ends[0]} to ${
        ends[1]
      }`;
      values.push(sub(ends[1], ends[0]));
    }
  }
  return { value: sum(values) };
}

/** With parameters the bounds may lie on any piece, so only an antiderivative with no jumps serves. */
export function bySymbolicBounds(
  context: Context,
  { f, x, cuts, point }: Area,
): AreaAnswer | undefined {
  const found = point.size > 0 ? antiderivative(context, f, x) : undefined;
  const whole = found && withLogarithmsReal(found, f, x, cuts, point);
  if (!whole || some(whole, (part) => isCall(part, "sign") && !asLinear(part.args[0], x))) {
    return undefined;
  }
  const [low, high] = endsOf(x, [cuts[0], cuts.at(-1)!]).map((end) =>
    (infinitySign(end.target) ? undefined : attempt(() => substitute(whole, x, end.target))) ??
      oneSidedLimit(context, whole, end).value
  );
  if (!low || !high || infinitySign(low) || infinitySign(high)) return undefined;
  context.step`Put the bounds into ${whole} and subtract`;
  return { value: sub(high, low) };
}
