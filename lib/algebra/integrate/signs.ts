import { attempt } from "../../numerics/budget.ts";
import { add, call, div, mul, neg, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { factorsOf, isCall, isOne, isRadical, same } from "../expression/inspect.ts";
import { type Expr, HALF, I, MINUS_ONE, ONE, type Sym } from "../expression/tree.ts";
import { collect, contains, some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asLinear, degreesOf, isRationalIn } from "../polynomial/forms.ts";
import { withRadicandsFactored } from "../simplify/radicals.ts";
import { shortestFraction } from "../simplify/rational_forms.ts";
import { withSignOf } from "../solve/cases.ts";

/** |u| is s·u, where the sign s is constant on each side of a zero of u. */
export function bySigns(context: Context, f: Expr, x: Sym): Expr | undefined {
  const [bars] = collect(f, (part) => isCall(part, "Abs", "sign") && contains(part, x));
  if (!bars) return undefined;
  const [u] = bars.args;
  const [above, below] = [ONE, MINUS_ONE].map((sign) => {
    const branch = withSignOf(u, sign, f);
    context.step`Where ${u} is ${
      isOne(sign) ? "positive" : "negative"
    }, the integrand is ${branch}`;
    return context.integrate(branch, x);
  });
  if (!above || !below) return undefined;
  const [mean, half] = [add, sub].map((join) => expand(mul(HALF, join(above, below))));
  const [slope, offset] = asLinear(u, x) ?? [];
  const atCorner = slope && offset && attempt(() => substitute(half, x, div(neg(offset), slope)));
  // At a corner where the integrand is not real there is nothing to join.
  const matched = atCorner && !contains(atCorner, I) ? sub(half, atCorner) : half;
  const quotient = attempt(() => shortestFraction(div(matched, u)), FORM_ALLOWANCE);
  return add(
    mean,
    quotient && isRationalIn(quotient, x, true)
      ? mul(quotient, call("Abs", u))
      : mul(matched, call("sign", u)),
  );
}

/** √(u²·v) is |u|·√v, whose two sides can then be joined where u is zero. */
export function bySquareUnderRoot(context: Context, f: Expr, x: Sym): Expr | undefined {
  const mayHoldSquare = (part: Expr): boolean =>
    isRadical(part) && isRationalIn(part.args[0], x, true) && degreesOf(part.args[0], x)[0] > 2;
  if (!some(f, mayHoldSquare)) return undefined;
  const opened = withRadicandsFactored(f);
  const hasBars = factorsOf(opened).some((factor) => isCall(factor, "Abs") && contains(factor, x));
  if (!hasBars || same(opened, f)) return undefined;
  context.step`Rewrite ${f} as ${opened}`;
  return context.integrate(opened, x);
}
