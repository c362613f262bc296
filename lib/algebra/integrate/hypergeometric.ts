/**
 * Integrals of z^(s − 1)·(1 − z)^p and of z^(s − 1)·e^(−z), in any variable z. They are recognised
 * by their logarithmic derivative, so no power is taken apart and the answer holds on every branch.
 */
import { add, call, div, exp, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isExp,
  isZero,
  same,
  termsOf,
} from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, HALF, num, ONE, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { asLinear, cancel, coefficientsOf } from "../polynomial/forms.ts";
import { anglesOf, CIRCULAR, HYPERBOLIC, sineAndCosine } from "../simplify/angles.ts";
import { shortestFraction } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { newVariable } from "./substitution.ts";
import { constantWeights } from "./undetermined.ts";

/** e′/e, with no power of `e` left in it. */
function logarithmicSlope(e: Expr, x: Sym): Expr {
  if (!contains(e, x)) return ZERO;
  if (e.kind === "mul") return sum(e.args.map((factor) => logarithmicSlope(factor, x)));
  if (isCall(e, "Abs")) return logarithmicSlope(e.args[0], x);
  if (e.kind !== "pow") return div(differentiate(e, x), e);
  const [base, exponent] = e.args;
  return add(
    mul(exponent, logarithmicSlope(base, x)),
    mul(differentiate(exponent, x), call("log", base)),
  );
}

/** f·dx as h·dz/z, with the `elasticity` z·(dh/dz)/h. */
function perLogarithmOf(z: Expr, f: Expr, x: Sym): { h: Expr; elasticity: Expr } {
  const scale = shortestFraction(pow(logarithmicSlope(z, x), -1));
  const growth = add(logarithmicSlope(f, x), logarithmicSlope(scale, x));
  return { h: mul(f, scale), elasticity: mul(growth, scale) };
}

/** The variables z for which the sum `base` is a multiple of 1 − z. */
function variablesFromSum(base: Expr, bases: readonly Expr[], x: Sym): Expr[] {
  const [free, bound] = partition(termsOf(base), x);
  const [slope, offset] = asLinear(base, x) ?? [];
  if (slope && offset) {
    const others = bases.filter((other) => !same(other, base) && asLinear(other, x));
    return others.map((other) => div(other, cancel(substitute(other, x, neg(div(offset, slope))))));
  }
  const terms = free.length > 0 ? [sum(free), ...bound] : bound;
  return terms.length === 2 ? [neg(div(terms[1], terms[0]))] : [];
}

function variablesFromWaves(f: Expr, x: Sym): Expr[] {
  return [CIRCULAR, HYPERBOLIC].flatMap((family) => {
    const [angle, other] = anglesOf(f, family).filter((own) => contains(own, x));
    if (!angle || other) return [];
    const [sin, cos] = sineAndCosine(angle, family);
    const tan = call(`tan${family.suffix}`, angle);
    const halves = (family === CIRCULAR ? [sin, cos] : [cos]).map((wave) =>
      mul(HALF, sub(ONE, wave))
    );
    const squares = [mul(num(family.sign), pow(sin, 2)), mul(num(-family.sign), pow(tan, 2))];
    return [...squares, ...halves];
  });
}

function inVariable(context: Context, f: Expr, z: Expr, x: Sym): Expr | undefined {
  const { h, elasticity } = perLogarithmOf(z, f, x);
  const rest = sub(ONE, z);
  const [s, p] = constantWeights(elasticity, [ONE, neg(div(z, rest))], x) ?? [];
  if (!s || !p || isZero(p) || (integerOf(s) ?? 1) <= 0) return undefined;
  const complement = context.quietly(() => simplify(rest));
  const [t, c] = [newVariable(f), cancel(add(s, ONE))];
  context.step`With ${t} = ${z} the integrand is a multiple of ${
    mul(pow(t, sub(s, ONE)), pow(sub(ONE, t), p))
  }, whose series integrates to a hypergeometric one`;
  // The second form is Euler's transformation of the first.
  const forms = [
    mul(h, pow(complement, neg(p)), call("hyper", neg(p), s, c, z)),
    mul(h, complement, call("hyper", ONE, cancel(add(c, p)), c, z)),
  ];
  return div(shortest(forms[0], forms[1]), s);
}

/** Completes the square in a quadratic under a power, which makes it a binomial. */
function byCentring(context: Context, f: Expr, bases: Expr[], x: Sym): Expr | undefined {
  const quadratic = bases.find((base) => coefficientsOf(base, x)?.length === 3);
  const [, b, a] = (quadratic && coefficientsOf(quadratic, x)) || [];
  if (!quadratic || !a || isZero(b)) return undefined;
  const [t, shift] = [newVariable(f), cancel(div(b, mul(TWO, a)))];
  const centred = expand(substitute(quadratic, x, sub(t, shift)));
  const changed = substitute(substitute(f, quadratic, centred), x, sub(t, shift));
  context.step`Substitute ${t} = ${add(x, shift)}: the integrand becomes ${changed}`;
  const result = context.integrate(changed, t);
  return result && substitute(substitute(result, centred, quadratic), t, add(x, shift));
}

export function byHypergeometricSeries(context: Context, f: Expr, x: Sym): Expr | undefined {
  const powers = factorsOf(f).map(asPower).filter(([, n]) => !contains(n, x));
  const open = powers.filter(([, n]) => integerOf(n) === undefined).map(([base]) => base);
  const hasOpenPower = some(
    f,
    (part) =>
      part.kind === "pow" && !isExp(part) && integerOf(part.args[1]) === undefined &&
      contains(part, x),
  );
  if (!hasOpenPower) return undefined;
  const bases = powers.map(([base]) => base);
  const variables = [
    ...bases.flatMap((base) => base.kind === "add" ? variablesFromSum(base, bases, x) : []),
    ...variablesFromWaves(f, x),
  ];
  return [...variables, ...variables.map((z) => sub(ONE, z))].values()
    .map((z) => context.tentatively(() => inVariable(context, f, z, x))).find(Boolean) ??
    byCentring(context, f, open, x);
}

export function byIncompleteGamma(context: Context, f: Expr, x: Sym): Expr | undefined {
  const isOfKind = (part: Expr): boolean =>
    contains(part, x) &&
    (isCall(part, "log") || (part.kind === "pow" && contains(part.args[1], x)));
  if (!some(f, isOfKind)) return undefined;
  const candidates = factorsOf(f).map(asPower).map(([base, exponent]) =>
    contains(exponent, x) ? sum(partition(termsOf(exponent), x)[1]) : base
  );
  for (const u of candidates) {
    const { h, elasticity } = perLogarithmOf(u, f, x);
    const [s, rate] = constantWeights(elasticity, [ONE, neg(u)], x) ?? [];
    if (!s || !rate || isZero(rate)) continue;
    const [t, z] = [newVariable(f), mul(rate, u)];
    context.step`With ${t} = ${z} the integrand is a multiple of ${
      mul(pow(t, sub(s, ONE)), exp(neg(t)))
    }, which defines the incomplete gamma function`;
    const growth = isCall(u, "log") ? pow(u.args[0], rate) : exp(z);
    return neg(mul(h, growth, pow(z, neg(s)), call("uppergamma", s, z)));
  }
}
