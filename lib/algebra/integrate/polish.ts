/** The form in which an antiderivative is shown. */
import { attempt } from "../../numerics/budget.ts";
import { add, call, mul, neg, sub, sum } from "../canonical/arithmetic.ts";
import { expandOutside } from "../canonical/expand.ts";
import { partition, rewrite } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { bounderOf } from "../expression/bounds.ts";
import {
  asPower,
  factorsOf,
  isCall,
  isZero,
  nameOf,
  same,
  termsOf,
} from "../expression/inspect.ts";
import { lengthOf, shortest } from "../expression/length.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains, some, symbolsOf } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asLinear, isRationalIn } from "../polynomial/forms.ts";
import { CIRCULAR, isOfFamily } from "../simplify/angles.ts";
import { collected, shortestFraction, withoutLeadingMinus } from "../simplify/rational_forms.ts";
import { divisorsOf, simplify } from "../simplify/simplify.ts";

/** Stands for the whole line, whose bounds doubles can still multiply. */
const FAR = 1e300;

/** An upper bound this small is zero, but for rounding. */
const ROUNDING = 1e-12;

/** An answer longer than this is also tried as one fraction, which must then be shorter by this share. */
const SHORT_LENGTH = 12;
const WORTHWHILE_SHARE = 0.7;

/** The logarithms that integration brought in, changed by constants to be real and plain. */
function withRealLogarithms(e: Expr, f: Expr, x: Sym): Expr {
  // Beside another function of x, a constant added to a logarithm would change the slope.
  const isLinearIn = (log: Expr): boolean => {
    const [slope] = asLinear(e, log) ?? [];
    return !!slope && !contains(slope, x);
  };
  return rewrite(e, (part) => {
    if (!isCall(part, "log") || contains(f, part) || !isLinearIn(part)) return undefined;
    const [inner] = part.args;
    const [base, exponent] = asPower(inner);
    if (same(base, x) && isRationalIn(f, x)) return mul(exponent, call("log", x));
    if (symbolsOf(inner).length !== 1 || isRationalIn(inner, x)) return undefined;
    const bounds = bounderOf(inner, x, new Map())(-FAR, FAR);
    return bounds && bounds.high < ROUNDING ? call("log", neg(inner)) : undefined;
  });
}

function withoutConstantTerms(e: Expr, x: Sym): Expr {
  return sum(partition(termsOf(e), x)[1]);
}

function hasLogarithmOrAngle(term: Expr): boolean {
  return some(
    term,
    (part) => part.kind === "binder" || /^(log|floor|a(sin|cos|tan)h?)$/.test(nameOf(part)),
  );
}

/** A sum with those of its terms simplified together that are fractions, but not rational ones. */
function withFractionsJoined(context: Context, flat: Expr, x: Sym): Expr | undefined {
  const fractions = sum(
    termsOf(flat).filter((term) =>
      !hasLogarithmOrAngle(term) && !isRationalIn(term, x) &&
      divisorsOf(term).some((divisor) => asPower(divisor)[0].kind === "add")
    ),
  );
  const joined = isZero(fractions)
    ? undefined
    : attempt(() => context.quietly(() => simplify(fractions)), JOINING_ALLOWANCE);
  return joined && withoutConstantTerms(add(sub(flat, fractions), joined), x);
}

const JOINING_ALLOWANCE = 1_000_000;

/** The shortest arrangement, without the terms that are constant. */
export function polished(context: Context, e: Expr, f: Expr, x: Sym): Expr {
  const found = withoutConstantTerms(withRealLogarithms(e, f, x), x);
  const flat = attempt(
    () => withoutConstantTerms(expandOutside(expandOutside(found)), x),
    FORM_ALLOWANCE,
  );
  if (!flat) return found;
  if (isRationalIn(flat, x, true)) return shortest(flat, found);
  const gathered = collected(
    flat,
    (factor) => !isRationalIn(factor, x) && !isOfFamily(asPower(factor)[0], CIRCULAR),
  );
  const best = withoutLeadingMinus(
    shortest(found, flat, gathered, withFractionsJoined(context, flat, x)),
  );
  // A logarithm or an angle that the integrand lacks stands by itself, and shares no factor.
  const hasSumBelow = divisorsOf(flat).some((divisor) => asPower(divisor)[0].kind === "add");
  const standsApart = !hasSumBelow &&
    termsOf(flat).some((term) =>
      factorsOf(term).some((factor) =>
        hasLogarithmOrAngle(factor) && !contains(f, asPower(factor)[0])
      )
    );
  if (lengthOf(best) <= SHORT_LENGTH || standsApart) return best;
  const fraction = attempt(() => shortestFraction(flat), FORM_ALLOWANCE);
  return fraction && lengthOf(fraction) < WORTHWHILE_SHARE * lengthOf(best) ? fraction : best;
}
