/** All complex roots of a polynomial whose coefficients are any expressions, lowest power first. */
import { ReckonerError } from "../../errors.ts";
import { gcd } from "../../numbers/integers.ts";
import { attempt } from "../budget.ts";
import { cancel, coefficientsOf, factored, polynomialFrom } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import { toPlain } from "../print/text.ts";
import { shortest } from "../simplify/length.ts";
import { rationalized, withRootsDenested } from "../simplify/radicals.ts";
import { FORM_ALLOWANCE, tidy, withCommonFactor } from "../simplify/rational_forms.ts";
import { add, div, looksNegative, mul, neg, pow, product, sqrt, sub } from "../tree/arithmetic.ts";
import { expand, multiplyOut } from "../tree/expand.ts";
import {
  asPower,
  contains,
  type Expr,
  factorsOf,
  freshSymbol,
  HALF,
  I,
  integerOf,
  isConstant,
  isOne,
  isZero,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  rationalOf,
  same,
  splitCoefficient,
  TWO,
  ZERO,
} from "../tree/expr.ts";
import { call, realAndImaginary } from "../tree/functions.ts";
import { signOf, toDouble } from "../tree/signs.ts";
import { vanishes } from "../tree/vanishing.ts";
import { firstAnswer, quietly, step } from "../working.ts";
import { numericalRoots } from "./numerical_roots.ts";

function arranged(root: Expr): Expr {
  return isConstant(root) && root.size < 200 ? expand(rationalized(root)) : root;
}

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

function turn(fraction: Expr): Expr {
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
      (_, k) => multiplyOut(size, expand(turn(div(add(num(angle), num(2 * k)), num(2 * n))))),
    );
  }
  if (!sign && n % 2 === 0) return nthRoots(value, 2).flatMap((root) => nthRoots(root, n / 2));
  const size = pow(sign === -1 ? neg(value) : value, ratio(1, n));
  return Array.from({ length: n }, (_, k) => {
    const direction = turn(ratio(2 * k + (sign === -1 ? 1 : 0), 2 * n));
    return sign && isConstant(size) ? multiplyOut(size, expand(direction)) : mul(size, direction);
  });
}

function quadratic([c, b, a]: Expr[], x: Expr): Expr[] {
  const discriminant = expand(sub(pow(b, 2), mul(num(4), a, c)));
  const root = eitherSquareRoot(discriminant);
  step`Quadratic formula with a = ${a}, b = ${b}, c = ${c}: the discriminant b^2 - 4ac is ${discriminant}`;
  step`${x} = (${neg(b)} ± ${root})/${
    integerOf(a) === undefined ? `(${toPlain(mul(TWO, a))})` : mul(TWO, a)
  }`;
  return [neg(root), root].map((part) => arranged(div(sub(part, b), mul(TWO, a))));
}

function realCubeRoot(e: Expr): Expr {
  return signOf(e) === -1 ? neg(pow(neg(e), ratio(1, 3))) : pow(e, ratio(1, 3));
}

/** For t³ + p·t + q, with p and q not zero. A real root comes first. */
function depressedCubic(p: Expr, q: Expr): Expr[] {
  const gap = expand(add(div(pow(q, 2), num(4)), div(pow(p, 3), num(27))));
  if (signOf(gap) === -1) {
    step`The cubic has three real roots, which the trigonometric form of its formula gives`;
    const radius = sqrt(div(p, num(-3)));
    const angle = call("acos", div(q, mul(num(-2), pow(radius, 3))));
    return [0, 1, 2].map((k) =>
      mul(TWO, radius, call("cos", div(add(angle, mul(num(2 * k), PI)), num(3))))
    );
  }
  step`Cardano's formula with p = ${p}, q = ${q}`;
  const u = realCubeRoot(add(mul(ratio(-1, 2), q), sqrt(gap)));
  const v = signOf(gap) === 1
    ? realCubeRoot(sub(mul(ratio(-1, 2), q), sqrt(gap)))
    : div(p, mul(num(-3), u));
  const across = mul(HALF, sqrt(num(3)), I, sub(u, v));
  return [
    add(u, v),
    ...[neg(across), across].map((part) => add(mul(ratio(-1, 2), add(u, v)), part)),
  ];
}

/** For t⁴ + p·t² + q·t + r, with q not zero: two quadratics, found through the resolvent cubic. */
function depressedQuartic(p: Expr, q: Expr, r: Expr): Expr[] {
  const z = freshSymbol(["z", "y"], [p, q, r]);
  const resolvent = polynomialFrom([
    neg(pow(q, 2)),
    sub(pow(p, 2), mul(num(4), r)),
    mul(TWO, p),
    ONE,
  ], z);
  const squares = quietly(() =>
    factorsOf(factored(expand(resolvent))).filter((f) => contains(f, z))
      .flatMap((f) => rootsOfPolynomial(coefficientsOf(asPower(f)[0], z)!, z))
  );
  const positive = squares.filter((square) => toDouble(square) > 0);
  const square = (positive.length ? positive : squares).reduce((a, b) => shortest(a, b));
  step`Ferrari's method: the resolvent cubic ${expand(resolvent)} = 0 has the root ${square}`;
  return [sqrt(square), neg(sqrt(square))].flatMap((s) => {
    const radicand = neg(add(square, mul(TWO, p), div(mul(TWO, q), s)));
    const root = toDouble(radicand) < 0 ? mul(I, sqrt(neg(radicand))) : sqrt(radicand);
    return [neg(root), root].map((part) => mul(HALF, add(s, part)));
  });
}

/** A polynomial in xᵏ. */
function byPowers(coefficients: Expr[], x: Expr): Expr[] | undefined {
  const k = Number(coefficients.reduce((n, c, i) => isZero(c) ? n : gcd(n, BigInt(i)), 0n));
  if (k < 2) return undefined;
  const values = rootsOfPolynomial(coefficients.filter((_, i) => i % k === 0), pow(x, k));
  step`Take every root of order ${k} of ${values}`;
  return values.flatMap((value) => nthRoots(value, k));
}

/** Coefficients that read the same both ways make a polynomial in x + 1/x. */
function bySymmetry(coefficients: Expr[], x: Expr): Expr[] | undefined {
  const half = (coefficients.length - 1) / 2;
  if (
    ![2, 3, 4].includes(half) || !coefficients.every((c, i) => same(c, coefficients.at(-1 - i)!))
  ) return undefined;
  const y = freshSymbol(["y", "u"], [...coefficients, x]);
  const sums: Expr[] = [TWO, y];
  for (let k = 2; k <= half; k++) sums.push(expand(sub(mul(y, sums[k - 1]), sums[k - 2])));
  const reduced = expand(
    add(coefficients[half], ...sums.slice(1).map((s, k) => mul(s, coefficients[half + 1 + k]))),
  );
  step`The coefficients are symmetric, so put ${y} = ${add(x, pow(x, -1))}: ${reduced} = 0`;
  return rootsOfPolynomial(coefficientsOf(reduced, y)!, y).flatMap((value) =>
    quadratic([ONE, neg(value), ONE], x)
  );
}

/** A factor of xⁿ − 1. */
function byRootsOfUnity(coefficients: Expr[], x: Expr): Expr[] | undefined {
  if (!coefficients.every((c) => Math.abs(integerOf(c) ?? 9) <= 2)) return undefined;
  const p = P.fromCoefficients(0, coefficients.map((c) => rationalOf(c)!));
  for (let n = coefficients.length; n <= 4 * coefficients.length; n++) {
    const turns = Array.from({ length: n }, (_, k) => k).filter((k) =>
      gcd(BigInt(k), BigInt(n)) === 1n
    );
    if (turns.length !== coefficients.length - 1 || !P.divide(P.sub(P.monomial(0, n), P.ONE), p)) {
      continue;
    }
    step`These are the primitive roots of ${pow(x, n)} = 1`;
    return turns.map((k) => expand(turn(ratio(k, n))));
  }
}

function byShifting(coefficients: Expr[], x: Expr): Expr[] | undefined {
  const degree = coefficients.length - 1;
  if (degree > 12) return undefined;
  const t = freshSymbol(["t", "u"], [...coefficients, x]);
  const shift = cancel(div(coefficients[degree - 1], mul(num(-degree), coefficients[degree])));
  const shifted = coefficientsOf(
    div(polynomialFrom(coefficients, add(t, shift)), coefficients[degree]),
    t,
  )!.map(cancel);
  if (!isZero(shift)) {
    step`Put ${x} = ${add(t, shift)} to remove the second term: ${polynomialFrom(shifted, t)} = 0`;
  }
  const [first, second, third] = shifted;
  const roots = byPowers(shifted, t) ??
    (degree === 3
      ? depressedCubic(second, first)
      : degree === 4
      ? depressedQuartic(third, second, first)
      : undefined);
  return roots?.map((root) => add(root, shift));
}

export function rootsOfPolynomial(coefficients: Expr[], x: Expr): Expr[] {
  coefficients = coefficients.slice(0, coefficients.findLastIndex((c) => !vanishes(c)) + 1);
  if (coefficients.length < 2) return [];
  if (vanishes(coefficients[0])) return [ZERO, ...rootsOfPolynomial(coefficients.slice(1), x)];
  if (coefficients.length === 2) {
    const root = arranged(div(neg(coefficients[0]), coefficients[1]));
    if (!isOne(coefficients[1])) step`${mul(coefficients[1], x)} = ${neg(coefficients[0])}`;
    step`${x} = ${root}`;
    return [root];
  }
  if (coefficients.length === 3 && !isZero(coefficients[1])) return quadratic(coefficients, x);
  const roots = firstAnswer(
    {
      "roots of powers": byPowers,
      "roots of unity": byRootsOfUnity,
      "symmetric polynomial": bySymmetry,
      "cubic and quartic formulas": byShifting,
      "numerical roots": numericalRoots,
    },
    coefficients,
    x,
  );
  if (roots) return roots;
  throw new ReckonerError(
    `No formula gives the roots of a polynomial of degree ${
      coefficients.length - 1
    } with symbols for coefficients`,
  );
}
