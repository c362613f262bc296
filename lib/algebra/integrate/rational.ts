/** Every rational function, by partial fractions. */
import { Rational } from "../../numbers/rational.ts";
import { allOf } from "../all_of.ts";
import { add, call, div, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import { isZero, same } from "../expression/inspect.ts";
import { type Expr, num, ratio, type Sym, TWO, ZERO } from "../expression/tree.ts";
import {
  asQuotient,
  cancel,
  coefficientsOf,
  isRationalIn,
  polynomialFrom,
} from "../polynomial/forms.ts";
import { weightsFor } from "../polynomial/linear.ts";
import { type PartialFraction, partialFractions } from "../polynomial/partial_fractions.ts";
import * as P from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import type { Quotient } from "../polynomial/quotient.ts";
import type { Ring } from "../polynomial/ring.ts";
import { tidy, withCommonFactor } from "../simplify/rational_forms.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";
import { overIrreducible } from "./residues.ts";
import { byPowerRule } from "./table.ts";

/** (m·x + n)/factor, for a quadratic factor. */
function overQuadratic(context: Context, [n, m = ZERO]: Expr[], factor: Expr, x: Sym): Expr {
  const [c, b, a] = coefficientsOf(factor, x) ?? [];
  const gap = expand(sub(mul(num(4), a, c), pow(b, 2)));
  const centred = add(mul(TWO, a, x), b);
  const rest = cancel(sub(n, div(mul(m, b), mul(TWO, a))));
  const logarithm = mul(div(m, mul(TWO, a)), call("log", factor));
  if (signOf(gap) !== -1) {
    const root = eitherSquareRoot(gap);
    if (!isZero(rest)) context.step`Complete the square in ${factor}, which gives an arctangent`;
    return add(logarithm, mul(div(mul(TWO, rest), root), call("atan", tidy(div(centred, root)))));
  }
  const root = eitherSquareRoot(neg(gap));
  context.step`${factor} has real roots, which give two logarithms`;
  const [below, above] = [sub, add].map((join) =>
    call("log", expand(div(join(centred, root), mul(TWO, a))))
  );
  return add(logarithm, mul(div(rest, root), sub(below, above)));
}

function polynomialIn(ring: Ring, weights: readonly Quotient[], x: Sym): Expr {
  return polynomialFrom(weights.map((weight) => ring.toFraction(weight)), x);
}

/** The polynomials for which top = ofSlope·factor′ + ofFactor·factor. */
function bezout(
  { top, factor }: PartialFraction,
): { ofSlope: Quotient[]; ofFactor: Quotient[] } | undefined {
  const target = top.map((weight, k) => Q.mul(weight, Q.of(P.monomial(0, k)))).reduce(Q.add);
  const weights = weightsFor(target.top, [
    ...P.multiples(0, P.derivative(factor, 0), top.length),
    ...P.multiples(0, factor, top.length),
  ], [0])?.map((weight) => Q.div(weight, Q.of(target.bottom)));
  return weights && { ofSlope: weights.slice(0, top.length), ofFactor: weights.slice(top.length) };
}

/** The integral of top/factor. */
function overFirstPower(
  context: Context,
  ring: Ring,
  fraction: PartialFraction,
  x: Sym,
): Expr | undefined {
  const { top } = fraction;
  const factor = ring.toExpr(fraction.factor);
  if (top.every(Q.isZero)) return ZERO;
  if (top.length === 2) {
    return overQuadratic(context, top.map((weight) => ring.toFraction(weight)), factor, x);
  }
  const residue = bezout(fraction)?.ofSlope;
  return residue && overIrreducible(context, {
    top: polynomialIn(ring, top, x),
    factor,
    residue: polynomialIn(ring, residue, x),
  }, x);
}

/** The fractions over the powers of one factor, lowest first. Each power is lowered into the next. */
function overPowers(
  context: Context,
  ring: Ring,
  fractions: PartialFraction[],
  x: Sym,
): Expr | undefined {
  const base = ring.toExpr(fractions[0].factor);
  if (fractions[0].top.length === 1) {
    return sum(
      fractions.map(({ top, times }) =>
        mul(polynomialIn(ring, top, x), byPowerRule(context, base, num(-times), x))
      ),
    );
  }
  let fraction = fractions[fractions.length - 1];
  const terms: Expr[] = [];
  for (let times = fraction.times - 1; times > 0; times--) {
    const parts = bezout(fraction);
    if (!parts) return undefined;
    context.step`Hermite's reduction lowers the power of ${base} from ${times + 1} to ${times}`;
    const numerator = withCommonFactor(polynomialIn(ring, parts.ofSlope, x));
    terms.push(mul(numerator, ratio(-1, times), pow(base, -times)));
    const waiting = fractions.find((other) => other.times === times)?.top ?? [];
    const top = parts.ofFactor.map((weight, k) => {
      const slope = Q.mul(parts.ofSlope[k + 1] ?? Q.ZERO, Q.of(Rational.of(k + 1, times)));
      return [weight, slope, waiting[k] ?? Q.ZERO].reduce(Q.add);
    });
    fraction = { ...fraction, top, times };
  }
  const logarithms = overFirstPower(context, ring, fraction, x);
  return logarithms && add(...terms, logarithms);
}

export function byPartialFractions(context: Context, f: Expr, x: Sym): Expr | undefined {
  if (!isRationalIn(f, x)) return undefined;
  const [ring, quotient] = asQuotient(f, x);
  const { whole, fractions } = partialFractions(quotient, 0);
  const shown = add(
    polynomialIn(ring, whole, x),
    ...fractions.map(({ top, factor, times }) =>
      div(polynomialIn(ring, top, x), pow(ring.toExpr(factor), times))
    ),
  );
  if (!same(shown, f)) context.step`Split into partial fractions: ${f} = ${shown}`;
  const parts = allOf([...Map.groupBy(fractions, ({ factor }) => factor).values()], (group) => {
    const part = overPowers(context, ring, group, x);
    return part && [part];
  });
  return parts &&
    add(...whole.map((w, k) => mul(ring.toFraction(w), ratio(1, k + 1), pow(x, k + 1))), ...parts);
}
