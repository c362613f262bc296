/** Definite integrals by the fundamental theorem of calculus. */
import { attempt } from "../../numerics/budget.ts";
import { sub, sum } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import { jumpOf } from "../check/jumps.ts";
import type { Context } from "../context.ts";
import { infinitySign, isCall, isRadical } from "../expression/inspect.ts";
import { type Expr, I } from "../expression/tree.ts";
import { asGiven } from "../expression/verbatim.ts";
import { contains, isConstant, some } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { oneSidedLimit } from "../series/limit.ts";
import { anglesOf, CIRCULAR } from "../simplify/angles.ts";
import { antiderivative, higherAntiderivative } from "./antiderivative.ts";
import { type Area, type AreaAnswer, boundsOf, endsOf, piecesOf } from "./area.ts";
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
export function bySymbolicBounds(context: Context, area: Area): AreaAnswer | undefined {
  const found = area.point.size > 0 ? antiderivative(context, area.f, area.x) : undefined;
  return atBounds(context, found, area);
}

/** Without parameters, digits are of more use than a value of `hyper` or of complex polylogarithms. */
export function byHigherFunctions(context: Context, area: Area): AreaAnswer | undefined {
  const found = area.point.size > 0 ? higherAntiderivative(context, area.f, area.x) : undefined;
  return atBounds(context, found && !contains(found, I) ? found : undefined, area);
}

function atBounds(
  context: Context,
  found: Expr | undefined,
  { f, x, cuts, point }: Area,
): AreaAnswer | undefined {
  const whole = found && withLogarithmsReal(found, f, x, cuts, point);
  if (!whole || some(whole, (part) => isCall(part, "sign") && !asLinear(part.args[0], x))) {
    return undefined;
  }
  // A series in a wave takes another formula in each period, and a root may change its sign.
  const isSeriesInWave = (part: Expr): boolean =>
    isCall(part, "hyper") && anglesOf(part, CIRCULAR).some((angle) => contains(angle, x));
  const mayJump = (): boolean =>
    some(whole, isSeriesInWave) || (some(f, isRadical) && !!jumpOf(asGiven(f), x, whole));
  if (!cuts.every(isConstant) && mayJump()) return undefined;
  const [low, high] = endsOf(x, boundsOf(cuts)).map((end) =>
    (infinitySign(end.target) ? undefined : attempt(() => substitute(whole, x, end.target))) ??
      oneSidedLimit(context, whole, end).value
  );
  if (!low || !high || infinitySign(low) || infinitySign(high)) return undefined;
  context.step`Put the bounds into ${whole} and subtract`;
  return { value: sub(high, low) };
}
