/** All complex roots of a polynomial whose coefficients are any expressions, lowest power first. */
import { ReckonerError } from "../../errors.ts";
import { div, mul, neg } from "../canonical/arithmetic.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { isOne, isZero } from "../expression/inspect.ts";
import { type Expr, ZERO } from "../expression/tree.ts";
import { byShifting } from "./cubic_quartic.ts";
import { arranged, byPowers, quadraticRoots } from "./nth_roots.ts";
import { numericalRoots } from "./numerical_roots.ts";
import { byRootsOfUnity } from "./roots_of_unity.ts";
import { bySymmetry } from "./symmetric.ts";

export function rootsOfPolynomial(context: Context, coefficients: Expr[], x: Expr): Expr[] {
  coefficients = coefficients.slice(0, coefficients.findLastIndex((c) => !vanishes(c)) + 1);
  if (coefficients.length < 2) return [];
  if (vanishes(coefficients[0])) {
    return [ZERO, ...rootsOfPolynomial(context, coefficients.slice(1), x)];
  }
  if (coefficients.length === 2) {
    const root = arranged(div(neg(coefficients[0]), coefficients[1]));
    if (!isOne(coefficients[1])) context.step`${mul(coefficients[1], x)} = ${neg(coefficients[0])}`;
    context.step`${x} = ${root}`;
    return [root];
  }
  if (coefficients.length === 3 && !isZero(coefficients[1])) {
    return quadraticRoots(context, coefficients, x);
  }
  const roots = context.firstAnswer(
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
