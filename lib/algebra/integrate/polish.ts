/** The form in which an antiderivative is shown. */
import { attempt } from "../../numerics/budget.ts";
import { add, call, mul, neg, sub, sum } from "../canonical/arithmetic.ts";
import { expandOutside } from "../canonical/expand.ts";
import { partition, rewrite } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { bounderOf } from "../expression/bounds.ts";
import { asPower, isCall, nameOf, same, termsOf } from "../expression/inspect.ts";
import { lengthOf, shortest } from "../expression/length.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains, some, symbolsOf } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { isRationalIn } from "../polynomial/forms.ts";
import { CIRCULAR, isOfFamily } from "../simplify/angles.ts";
import { collected, shortestFraction, withoutLeadingMinus } from "../simplify/rational_forms.ts";
import { divisorsOf, simplify } from "../simplify/simplify.ts";

/** The logarithms that integration brought in, changed by constants to be real and plain. */
function withRealLogarithms(e: Expr, f: Expr, x: Sym): Expr {
  return rewrite(e, (part) => {
    if (!isCall(part, "log") || contains(f, part)) return undefined;
    const [base, exponent] = asPower(part.args[0]);
    if (same(base, x) && isRationalIn(f, x)) return mul(exponent, call("log", x));
    if (
      symbolsOf(part).length !== 1 || !contains(part, x) ||
      isRationalIn(part.args[0], x)
    ) return undefined;
    const bounds = bounderOf(part.args[0], x, new Map())(-1e300, 1e300);
    return bounds && bounds.high < 1e-12 ? call("log", neg(part.args[0])) : undefined;
  });
}

/** The shortest arrangement, without the terms that are constant. */
export function polished(context: Context, e: Expr, f: Expr, x: Sym): Expr {
  const varying = (form: Expr): Expr => sum(partition(termsOf(form), x)[1]);
  const inner = withRealLogarithms(e, f, x);
  const flat = attempt(() => varying(expandOutside(expandOutside(inner))), FORM_ALLOWANCE);
  if (!flat || isRationalIn(flat, x, true)) return shortest(flat ?? varying(inner), varying(inner));
  const gathered = collected(
    flat,
    (factor) => !isRationalIn(factor, x) && !isOfFamily(asPower(factor)[0], CIRCULAR),
  );
  const isAlgebraic = (term: Expr): boolean =>
    !some(
      term,
      (part) => part.kind === "binder" || /^(log|floor|a(sin|cos|tan)h?)$/.test(nameOf(part)),
    );
  const fractions = termsOf(flat).filter((term) =>
    isAlgebraic(term) && !isRationalIn(term, x) &&
    divisorsOf(term).some((d) => asPower(d)[0].kind === "add")
  );
  const joined = fractions.length &&
    add(sub(flat, sum(fractions)), ...termsOf(context.quietly(() => simplify(sum(fractions)))));
  const best = withoutLeadingMinus(
    shortest(varying(inner), flat, gathered, joined ? varying(joined) : undefined),
  );
  const fraction = lengthOf(best) > 12
    ? attempt(() => shortestFraction(flat), FORM_ALLOWANCE)
    : undefined;
  return fraction && lengthOf(fraction) < 0.7 * lengthOf(best) ? fraction : best;
}
