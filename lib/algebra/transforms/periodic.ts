/** The Laplace transform of a function with endless steps or corners. */
import { add, call, div, exp, mul, neg, sub } from "../canonical/arithmetic.ts";
import { toDouble } from "../canonical/signs.ts";
import { inSimplerFunctions, rewrite, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { isCall, isZero } from "../expression/inspect.ts";
import { type Expr, HALF, num, ONE, PI, ratio, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { collect, isConstant, mentions } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { type Pair, pairOf, sizeOf } from "./pairs.ts";

/** A function that repeats, or rises by the same amount in each period, is known from its first period. */
export function byPeriod(context: Context, given: Expr, t: Sym, s: Sym): Pair[] | undefined {
  const f = rewrite(given, inSimplerFunctions);
  const widths = collect(f, (part) => mentions(part, t)).flatMap((part) => {
    const inner = isCall(part, "Abs", "sign", "Heaviside") ? part.args[0] : ZERO;
    const [u, spacing] = isCall(part, "floor", "ceiling")
      ? [part.args[0], ONE]
      : isCall(inner, "sin", "cos")
      ? [inner.args[0], mul(HALF, PI)]
      : [];
    const [slope, offset] = (u && asLinear(u, t)) || [];
    return spacing && slope && offset && isZero(offset) && isConstant(slope)
      ? [div(spacing, sizeOf(slope))]
      : [];
  });
  const [width] = widths.sort((a, b) => toDouble(a) - toDouble(b));
  const riseOver = (count: number): Expr =>
    sub(substitute(f, t, add(t, mul(num(count), width))), f);
  const riseAt = (count: number, share: number): Expr =>
    substitute(riseOver(count), t, mul(width, ratio(share, 7)));
  const count = width &&
    [1, 2, 3, 4].find((n) =>
      [10, 16, 26, 37].every((share) => vanishes(sub(riseAt(n, share), riseAt(n, 2))))
    );
  if (!count) return undefined;
  const areas = Array.from({ length: count }, (_, k) => {
    const [from, middle, to] = [0, 1, 2].map((half) => mul(width, ratio(2 * k + half, 2)));
    const formula = rewrite(f, (part) => {
      if (isCall(part, "Abs")) {
        return mul(call("sign", substitute(part.args[0], t, middle)), part.args[0]);
      }
      return isCall(part, "sign", "Heaviside", "floor", "ceiling")
        ? substitute(part, t, middle)
        : undefined;
    });
    const area = context.quietly(() => context.integrate(mul(formula, exp(neg(mul(s, t)))), t));
    return area && sub(substitute(area, t, to), substitute(area, t, from));
  });
  if (!areas.every((area) => !!area)) return undefined;
  const [period, rise] = [mul(num(count), width), simplify(riseAt(count, 2))];
  const decay = exp(neg(mul(period, s)));
  context.step`The function has the period ${period}${
    isZero(rise) ? "" : ", apart from a steady rise"
  }: integrate over one period, and divide by ${sub(ONE, decay)}`;
  const image = tidy(div(add(...areas, div(mul(rise, decay), s)), sub(ONE, decay)));
  return [pairOf(given, image, { frequency: div(TWO, width) })];
}
