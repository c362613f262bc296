/** Integration by parts. */
import { isRationalIn } from "../polynomial/forms.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { div, mul, neg, product, sub, sum } from "../tree/arithmetic.ts";
import { differentiate } from "../tree/derivative.ts";
import { expand } from "../tree/expand.ts";
import {
  asPower,
  contains,
  type Expr,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  isZero,
  nameOf,
  some,
  type Sym,
} from "../tree/expr.ts";
import { quietly, step } from "../working.ts";
import { integrate } from "./integrate.ts";

/** Functions that differentiating makes simpler. */
const SIMPLER_WHEN_DIFFERENTIATED =
  /^(log|a(sin|cos|tan|cot)h?|erf[ci]?|Si|Ci|Shi|Chi|Ei|li|fresnel[sc])$/;

function once(u: Expr, rest: Expr, x: Sym): Expr | undefined {
  const v = quietly(() => integrate(rest, x));
  if (!v) return undefined;
  const slope = tidy(differentiate(u, x));
  step`By parts with u = ${u} and v' = ${rest}, so that u' = ${slope} and v = ${v}`;
  const remaining = integrate(mul(v, slope), x);
  return remaining && sub(mul(u, v), remaining);
}

/** Differentiates the polynomial until it is gone, integrating the rest each time. */
function repeatedly(polynomial: Expr, rest: Expr, x: Sym): Expr | undefined {
  const terms: Expr[] = [];
  for (let u = polynomial, v: Expr | undefined = rest; !isZero(u); u = differentiate(neg(u), x)) {
    const before: Expr = v;
    v = quietly(() => integrate(expand(before), x));
    if (!v || some(v, (part) => isCall(part, "floor"))) return undefined;
    if (contains(u, x)) step`By parts with u = ${u} and v' = ${before}, so that v = ${v}`;
    terms.push(mul(u, v));
  }
  return sum(terms);
}

export function byParts(f: Expr, x: Sym): Expr | undefined {
  const factors = factorsOf(f);
  const simpler = factors.filter((factor) =>
    SIMPLER_WHEN_DIFFERENTIATED.test(nameOf(asPower(factor)[0])) &&
    (integerOf(asPower(factor)[1]) ?? 0) > 0
  );
  if (simpler.length > 0) return once(simpler[0], div(f, simpler[0]), x);
  const polynomial = product(factors.filter((factor) => isRationalIn(factor, x, true)));
  const rest = div(f, polynomial);
  const isTranscendental = some(
    rest,
    (part) =>
      (part.kind === "call" && contains(part, x)) ||
      (part.kind === "pow" && contains(part.args[1], x)),
  );
  return isTranscendental && !isOne(polynomial) ? repeatedly(polynomial, rest, x) : undefined;
}
