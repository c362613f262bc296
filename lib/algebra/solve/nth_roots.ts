/** The complex roots of one value. */
import { attempt } from "../../numerics/budget.ts";
import { factored } from "../polynomial/forms.ts";
import { withRootsDenested } from "../simplify/radicals.ts";
import { FORM_ALLOWANCE, tidy, withCommonFactor } from "../simplify/rational_forms.ts";
import { add, div, looksNegative, mul, neg, pow, product, sqrt, sub } from "../tree/arithmetic.ts";
import { expand, multiplyOut } from "../tree/expand.ts";
import {
  asPower,
  contains,
  type Expr,
  factorsOf,
  HALF,
  I,
  integerOf,
  isConstant,
  isZero,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  rationalOf,
  splitCoefficient,
  TWO,
  ZERO,
} from "../tree/expr.ts";
import { call, realAndImaginary } from "../tree/functions.ts";
import { signOf } from "../tree/signs.ts";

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
