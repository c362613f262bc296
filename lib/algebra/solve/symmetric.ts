import { add, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import type { Context } from "../context.ts";
import { same } from "../expression/inspect.ts";
import { type Expr, ONE, TWO } from "../expression/tree.ts";
import { freshSymbol } from "../expression/walk.ts";
import { coefficientsOf } from "../polynomial/forms.ts";
import { quadraticRoots } from "./nth_roots.ts";

/** Coefficients that read the same both ways make a polynomial in x + 1/x. */
export function bySymmetry(context: Context, coefficients: Expr[], x: Expr): Expr[] | undefined {
  const half = (coefficients.length - 1) / 2;
  if (
    ![2, 3, 4].includes(half) || !coefficients.every((c, i) => same(c, coefficients[2 * half - i]))
  ) return undefined;
  const y = freshSymbol(["y", "u"], [...coefficients, x]);
  const sums: Expr[] = [TWO, y];
  for (let k = 2; k <= half; k++) sums.push(expand(sub(mul(y, sums[k - 1]), sums[k - 2])));
  const reduced = expand(
    add(coefficients[half], ...sums.slice(1).map((s, k) => mul(s, coefficients[half + 1 + k]))),
  );
  context.step`The coefficients are symmetric, so put ${y} = ${add(x, pow(x, -1))}: ${reduced} = 0`;
  return context.polynomialRoots(coefficientsOf(reduced, y)!, y).flatMap((value) =>
    quadraticRoots(context, [ONE, neg(value), ONE], x)
  );
}
