/** The complex roots of one value. */
import { gcd } from "../../numbers/integers.ts";
import { attempt } from "../../numerics/budget.ts";
import {
  add,
  call,
  div,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
} from "../canonical/arithmetic.ts";
import { expand, multiplyOut } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isZero,
  rationalOf,
  splitCoefficient,
} from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  I,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, isConstant } from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factored } from "../polynomial/forms.ts";
import { toPlain } from "../print/text.ts";
import { rationalized, withRootsDenested } from "../simplify/radicals.ts";
import { tidy, withCommonFactor } from "../simplify/rational_forms.ts";

/** One of the two square roots, with squares taken out from under the sign. */
export function eitherSquareRoot(e: Expr): Expr {
  if (isConstant(e)) {
    const value = expand(e);
    const [re, im] = (contains(value, I) && realAndImaginary(value)) || [value, ZERO];
    const rootOf = (u: Expr): Expr => withRootsDenested(sqrt(withCommonFactor(expand(u))));
    if (isZero(im) || !signOf(im)) {
      return signOf(value) === -1 ? mul(I, rootOf(neg(value))) : rootOf(value);
    }
    const size = rootOf(add(pow(re, 2), pow(im, 2)));
    return add(
      rootOf(mul(HALF, add(size, re))),
      mul(I, num(signOf(im)!), rootOf(mul(HALF, sub(size, re)))),
    );
  }
  const whole = attempt(() => factored(e), FORM_ALLOWANCE) ?? e;
  const outside = product(
    factorsOf(whole).map(asPower).map(([base, exponent]) =>
      pow(base, Math.trunc((integerOf(exponent) ?? 0) / 2))
    ),
  );
  const [scale, rest] = splitCoefficient(div(whole, pow(outside, 2)));
  const square = pow(num(splitCoefficient(sqrt(num(scale.abs())))[0]), 2);
  const inside = tidy(mul(div(num(scale), square), rest));
  return mul(
    outside,
    sqrt(square),
    signOf(inside) === -1 ? mul(I, sqrt(neg(inside))) : sqrt(inside),
  );
}

export function onUnitCircle(fraction: Expr): Expr {
  const angle = mul(TWO, PI, fraction);
  return add(call("cos", angle), mul(I, call("sin", angle)));
}

/** All solutions of uⁿ = value. */
export function nthRoots(value: Expr, n: number): Expr[] {
  if (n === 1 || isZero(value)) return [value];
  if (n === 2) return [MINUS_ONE, ONE].map((sign) => mul(sign, eitherSquareRoot(value)));
  const sign = signOf(value) ?? (looksNegative(value) && !isConstant(value) ? -1 : undefined);
  const angle = !sign && isConstant(value) ? rationalOf(div(call("arg", value), PI)) : undefined;
  if (angle) {
    const size = pow(call("Abs", value), ratio(1, n));
    return Array.from(
      { length: n },
      (_, k) =>
        multiplyOut(size, expand(onUnitCircle(div(add(num(angle), num(2 * k)), num(2 * n))))),
    );
  }
  if (!sign && n % 2 === 0) return nthRoots(value, 2).flatMap((root) => nthRoots(root, n / 2));
  const size = pow(sign === -1 ? neg(value) : value, ratio(1, n));
  return Array.from({ length: n }, (_, k) => {
    const direction = onUnitCircle(ratio(2 * k + (sign === -1 ? 1 : 0), 2 * n));
    return sign && isConstant(size) ? multiplyOut(size, expand(direction)) : mul(size, direction);
  });
}

export function arranged(root: Expr): Expr {
  return isConstant(root) && root.size < 200 ? expand(rationalized(root)) : root;
}

export function quadraticRoots(context: Context, [c, b, a]: Expr[], x: Expr): Expr[] {
  const discriminant = expand(sub(pow(b, 2), mul(num(4), a, c)));
  const root = eitherSquareRoot(discriminant);
  context
    .step`Quadratic formula with a = ${a}, b = ${b}, c = ${c}: the discriminant b^2 - 4ac is ${discriminant}`;
  context.step`${x} = (${neg(b)} ± ${root})/${
    integerOf(a) === undefined ? `(${toPlain(mul(TWO, a))})` : mul(TWO, a)
  }`;
  return [neg(root), root].map((part) => arranged(div(sub(part, b), mul(TWO, a))));
}

/** A polynomial in xᵏ. */
export function byPowers(context: Context, coefficients: Expr[], x: Expr): Expr[] | undefined {
  const k = Number(coefficients.reduce((n, c, i) => isZero(c) ? n : gcd(n, BigInt(i)), 0n));
  if (k < 2) return undefined;
  const values = context.polynomialRoots(coefficients.filter((_, i) => i % k === 0), pow(x, k));
  context.step`Take every root of order ${k} of ${values}`;
  return values.flatMap((value) => nthRoots(value, k));
}
