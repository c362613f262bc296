import { coefficientsOf } from "../polynomial/forms.ts";
import { add, mul, neg, pow, sub } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import { type Expr, freshSymbol, ONE, same, TWO } from "../tree/expr.ts";
import { step } from "../working.ts";
import { quadraticRoots, rootsOfPolynomial } from "./formulas.ts";

/** Coefficients that read the same both ways make a polynomial in x + 1/x. */
export function bySymmetry(coefficients: Expr[], x: Expr): Expr[] | undefined {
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
    quadraticRoots([ONE, neg(value), ONE], x)
  );
}
