/** Definite integrals by the fundamental theorem of calculus. */
import { attempt } from "../../numerics/budget.ts";
import { asLinear } from "../polynomial/forms.ts";
import { oneSidedLimit } from "../series/limit.ts";
import { sub, sum } from "../tree/arithmetic.ts";
import { type Expr, infinitySign, isCall, some } from "../tree/expr.ts";
import { substitute } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { cutsBetween, onPiece, withLogarithmsReal } from "./cuts.ts";
import { type Area, type AreaAnswer, endsOf, piecesOf } from "./definite.ts";
import { antiderivative } from "./integrate.ts";

export function byAntiderivative({ f, x, cuts, point, isCut }: Area): AreaAnswer | undefined {
  if (!isCut && point.size > 0) return undefined;
  const known = new Map<string, Expr | undefined>();
  const values: Expr[] = [];
  if (cuts.length > 2) step`Split the interval at ${cuts.slice(1, -1)}`;
  for (const outer of piecesOf(cuts)) {
    const integrand = onPiece(f, x, outer, point);
    if (!known.has(integrand.key)) known.set(integrand.key, antiderivative(integrand, x));
    const whole = known.get(integrand.key);
    const inner = whole && cutsBetween(whole, x, outer, point);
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
        const { value } = oneSidedLimit(primitive, end);
        if (!value || infinitySign(value)) {
          step`The antiderivative ${primitive} has no finite limit at ${end.target}`;
          return { divergesAt: end };
        }
        ends.push(value);
      }
      step`From ${piece[0]} to ${piece[1]}, ${primitive} goes from ${ends[0]} to ${ends[1]}`;
      values.push(sub(ends[1], ends[0]));
    }
  }
  return { value: sum(values) };
}

/** With parameters the bounds may lie on any piece, so only an antiderivative with no jumps serves. */
export function bySymbolicBounds({ f, x, cuts, point }: Area): AreaAnswer | undefined {
  const found = point.size > 0 ? antiderivative(f, x) : undefined;
  const whole = found && withLogarithmsReal(found, f, x, cuts, point);
  if (!whole || some(whole, (part) => isCall(part, "sign") && !asLinear(part.args[0], x))) {
    return undefined;
  }
  const [low, high] = endsOf(x, [cuts[0], cuts.at(-1)!]).map((end) =>
    (infinitySign(end.target) ? undefined : attempt(() => substitute(whole, x, end.target))) ??
      oneSidedLimit(whole, end).value
  );
  if (!low || !high || infinitySign(low) || infinitySign(high)) return undefined;
  step`Put the bounds into ${whole} and subtract`;
  return { value: sub(high, low) };
}
