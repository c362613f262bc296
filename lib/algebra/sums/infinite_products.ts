/** Closed forms of infinite products. Each takes for granted that the product converges. */
import type { Rational } from "../../numbers/rational.ts";
import { attempt } from "../../numerics/budget.ts";
import { allDefined } from "../all_of.ts";
import {
  add,
  call,
  div,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sub,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { asPower, factorsOf, integerOf, isCall, rationalOf, same } from "../expression/inspect.ts";
import { type Expr, num, ONE, PI, type Sym, TWO } from "../expression/tree.ts";
import { contains, freshSymbol, some } from "../expression/walk.ts";
import { cancel, coefficientsOf, factored, isRationalIn } from "../polynomial/forms.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";
import { finiteProduct } from "./finite.ts";
import { limitAtInfinity, MOST_HEAD_TERMS, seriesSum } from "./infinite.ts";
import { shiftedTerm } from "./terms.ts";

/** Γ(c + w)·Γ(c − w) by the reflection formula, where 2c is whole and w² = `square`. */
function gammaPair(c: Rational, square: Expr): Expr | undefined {
  const steps = Number(c.ceil()) - 1;
  if (c.denominator > 2n || Math.abs(steps) > MOST_HEAD_TERMS) return undefined;
  const isImaginary = looksNegative(square);
  const angle = mul(PI, eitherSquareRoot(isImaginary ? neg(square) : square));
  const base = c.isInteger
    ? div(angle, call(isImaginary ? "sinh" : "sin", angle))
    : div(PI, call(isImaginary ? "cosh" : "cos", angle));
  const between = Array.from(
    { length: Math.abs(steps) },
    (_, i) => sub(pow(add(num(c), num(steps > 0 ? -1 - i : i)), 2), square),
  );
  return mul(base, pow(product(between), Math.sign(steps)));
}

/** A rational term gives a quotient of gamma functions, one for each root (Euler and Weierstrass). */
function byGammaFunctions(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  if (!isRationalIn(f, k)) return undefined;
  const powers = partition(factorsOf(factored(cancel(shiftedTerm(f, k, first)))), k)[1].map(
    asPower,
  );
  const roots: { shift: Expr; times: Expr }[] = [];
  const pairs = allDefined(powers.map(([base, times]) => {
    const [c, b, a, higher] = coefficientsOf(base, k) ?? [];
    if (!a) roots.push({ shift: expand(div(c, b)), times });
    if (!a) return ONE;
    const centre = higher ? undefined : rationalOf(div(b, mul(TWO, a)));
    const pair = centre && gammaPair(centre, expand(sub(pow(num(centre), 2), div(c, a))));
    return pair && pow(pair, neg(times));
  }));
  if (!pairs) return undefined;
  const singles: Expr[] = [];
  for (let own = roots.pop(); own; own = roots.pop()) {
    const { shift, times } = own;
    const mirror = rationalOf(shift)?.isInteger
      ? -1
      : roots.findIndex((other) =>
        same(other.times, times) && integerOf(add(other.shift, shift)) !== undefined
      );
    const centre = mirror < 0 ? undefined : rationalOf(div(add(roots[mirror].shift, shift), TWO));
    const pair = centre && attempt(() => gammaPair(centre, pow(sub(shift, num(centre)), 2)));
    if (pair) roots.splice(mirror, 1);
    singles.push(pow(pair ?? call("gamma", shift), neg(times)));
  }
  context
    .step`Each factor k + a of the term gives 1/gamma(a), and the reflection formula joins them in pairs`;
  return mul(...pairs, ...singles);
}

export function seriesProduct(context: Context, f: Expr, k: Sym, first: number): Expr | undefined {
  const byPartialProducts = (): Expr | undefined => {
    const n = freshSymbol(["n", "m"], [f]);
    const partial = finiteProduct(context, f, { k, from: num(first), to: n });
    if (
      !partial || some(partial, (part) => isCall(part, "gamma", "factorial") && contains(part, n))
    ) return undefined;
    context.step`The product up to ${n} is ${partial}; take its limit`;
    return limitAtInfinity(context, partial, n);
  };
  const [base, exponent] = asPower(f);
  const exponents = contains(base, k) ? undefined : seriesSum(context, exponent, k, first);
  if (exponents) return pow(base, exponents);
  return context.tentatively(byPartialProducts) ?? byGammaFunctions(context, f, k, first);
}
