/** Integration by parts. */
import { div, mul, neg, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  isZero,
  nameOf,
} from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { isRationalIn } from "../polynomial/forms.ts";
import { tidy } from "../simplify/rational_forms.ts";

/** Functions that differentiating makes simpler. */
const SIMPLER_WHEN_DIFFERENTIATED =
  /^(log|a(sin|cos|tan|cot)h?|erf[ci]?|Si|Ci|Shi|Chi|Ei|li|polylog|uppergamma|fresnel[sc])$/;

function once(context: Context, u: Expr, rest: Expr, x: Sym): Expr | undefined {
  const v = context.quietly(() => context.integrate(rest, x));
  if (!v) return undefined;
  const slope = tidy(differentiate(u, x));
  context.step`By parts with u = ${u} and v' = ${rest}, so that u' = ${slope} and v = ${v}`;
  const remaining = context.integrate(mul(v, slope), x);
  return remaining && sub(mul(u, v), remaining);
}

/** Differentiates the polynomial until it is gone, integrating the rest each time. */
function repeatedly(context: Context, polynomial: Expr, rest: Expr, x: Sym): Expr | undefined {
  const terms: Expr[] = [];
  for (let u = polynomial, v: Expr | undefined = rest; !isZero(u); u = differentiate(neg(u), x)) {
    const before: Expr = v;
    v = context.quietly(() => context.integrate(expand(before), x));
    if (!v || some(v, (part) => isCall(part, "floor"))) return undefined;
    if (contains(u, x)) context.step`By parts with u = ${u} and v' = ${before}, so that v = ${v}`;
    terms.push(mul(u, v));
  }
  return sum(terms);
}

export function byParts(context: Context, f: Expr, x: Sym): Expr | undefined {
  const factors = factorsOf(f);
  const simpler = factors.filter((factor) =>
    SIMPLER_WHEN_DIFFERENTIATED.test(nameOf(asPower(factor)[0])) &&
    (integerOf(asPower(factor)[1]) ?? 0) > 0
  );
  if (simpler.length > 0) return once(context, simpler[0], div(f, simpler[0]), x);
  const polynomial = product(factors.filter((factor) => isRationalIn(factor, x, true)));
  const rest = div(f, polynomial);
  const isTranscendental = some(
    rest,
    (part) =>
      (part.kind === "call" && contains(part, x)) ||
      (part.kind === "pow" && contains(part.args[1], x)),
  );
  return isTranscendental && !isOne(polynomial)
    ? repeatedly(context, polynomial, rest, x)
    : undefined;
}
