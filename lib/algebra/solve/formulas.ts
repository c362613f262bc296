/** All complex roots of a polynomial whose coefficients are any expressions, lowest power first. */
import { ReckonerError } from "../../errors.ts";
import { gcd } from "../../numbers/integers.ts";
import { toPlain } from "../print/text.ts";
import { rationalized } from "../simplify/radicals.ts";
import { div, mul, neg, pow, sub } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import { type Expr, integerOf, isConstant, isOne, isZero, num, TWO, ZERO } from "../tree/expr.ts";
import { vanishes } from "../tree/vanishing.ts";
import { firstAnswer, step } from "../working.ts";
import { byShifting } from "./cubic_quartic.ts";
import { eitherSquareRoot, nthRoots } from "./nth_roots.ts";
import { numericalRoots } from "./numerical_roots.ts";
import { byRootsOfUnity } from "./roots_of_unity.ts";
import { bySymmetry } from "./symmetric.ts";

function arranged(root: Expr): Expr {
  return isConstant(root) && root.size < 200 ? expand(rationalized(root)) : root;
}

export function quadraticRoots([c, b, a]: Expr[], x: Expr): Expr[] {
  const discriminant = expand(sub(pow(b, 2), mul(num(4), a, c)));
  const root = eitherSquareRoot(discriminant);
  step`Quadratic formula with a = ${a}, b = ${b}, c = ${c}: the discriminant b^2 - 4ac is ${discriminant}`;
  step`${x} = (${neg(b)} ± ${root})/${
    integerOf(a) === undefined ? `(${toPlain(mul(TWO, a))})` : mul(TWO, a)
  }`;
  return [neg(root), root].map((part) => arranged(div(sub(part, b), mul(TWO, a))));
}

/** A polynomial in xᵏ. */
export function byPowers(coefficients: Expr[], x: Expr): Expr[] | undefined {
  const k = Number(coefficients.reduce((n, c, i) => isZero(c) ? n : gcd(n, BigInt(i)), 0n));
  if (k < 2) return undefined;
  const values = rootsOfPolynomial(coefficients.filter((_, i) => i % k === 0), pow(x, k));
  step`Take every root of order ${k} of ${values}`;
  return values.flatMap((value) => nthRoots(value, k));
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
  if (coefficients.length === 3 && !isZero(coefficients[1])) return quadraticRoots(coefficients, x);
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
