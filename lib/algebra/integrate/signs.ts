import { attempt } from "../../numerics/budget.ts";
import { asLinear, isRationalIn } from "../polynomial/forms.ts";
import { FORM_ALLOWANCE, shortestFraction } from "../simplify/rational_forms.ts";
import { withSignOf } from "../solve/cases.ts";
import { add, div, mul, neg, sub } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import {
  collect,
  contains,
  type Expr,
  HALF,
  isCall,
  isOne,
  MINUS_ONE,
  ONE,
  type Sym,
  ZERO,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { substitute } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { integrate } from "./integrate.ts";

/** |u| is s·u, where the sign s is constant on each side of a zero of u. */
export function bySigns(f: Expr, x: Sym): Expr | undefined {
  const [bars] = collect(f, (part) => isCall(part, "Abs", "sign") && contains(part, x));
  if (!bars) return undefined;
  const [u] = bars.args;
  const [above, below] = [ONE, MINUS_ONE].map((sign) => {
    const branch = withSignOf(u, sign, f);
    step`Where ${u} is ${isOne(sign) ? "positive" : "negative"}, the integrand is ${branch}`;
    return integrate(branch, x);
  });
  if (!above || !below) return undefined;
  const [mean, half] = [add, sub].map((join) => expand(mul(HALF, join(above, below))));
  const [slope, offset] = asLinear(u, x) ?? [];
  const atCorner = slope && offset && attempt(() => substitute(half, x, div(neg(offset), slope)));
  const matched = sub(half, atCorner ?? ZERO);
  const quotient = attempt(() => shortestFraction(div(matched, u)), FORM_ALLOWANCE);
  return add(
    mean,
    quotient && isRationalIn(quotient, x, true)
      ? mul(quotient, call("Abs", u))
      : mul(matched, call("sign", u)),
  );
}
