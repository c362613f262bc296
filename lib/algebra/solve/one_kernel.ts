import { gcd } from "../../numbers/integers.ts";
import { allOf } from "../all_of.ts";
import { pow } from "../canonical/arithmetic.ts";
import type { Context } from "../context.ts";
import { isExp, isZero, same } from "../expression/inspect.ts";
import type { Expr } from "../expression/tree.ts";
import { asQuotient } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import { rootsOfPolynomial } from "./formulas.ts";
import { undo } from "./isolate.ts";
import type { Search } from "./search.ts";

const MOST_KERNEL_DEGREE = 12;

/** A polynomial in the unknown, or in one function of it. */
export function byOneKernel(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const [ring, { top }] = asQuotient(f, search.x);
  const [index, ...others] = ring.variablesWith(top, search.x);
  if (index === undefined || others.length > 0) return undefined;
  const all = P.coefficientsIn(top, index).map((c) => ring.toExpr(c));
  if (same(ring.kernels[index], search.x)) {
    return search.isRealOnly && all.length > MOST_KERNEL_DEGREE
      ? undefined
      : rootsOfPolynomial(context, all, search.x);
  }
  const stride = isExp(ring.kernels[index])
    ? Number(all.reduce((n, c, i) => isZero(c) ? n : gcd(n, BigInt(i)), 0n))
    : 1;
  const [kernel, coefficients] = [
    pow(ring.kernels[index], stride),
    all.filter((_, i) => i % stride === 0),
  ];
  if (coefficients.length > MOST_KERNEL_DEGREE) return undefined;
  if (coefficients.length > 2) context.step`${f} = 0 is a polynomial equation in ${kernel}`;
  return allOf(
    rootsOfPolynomial(context, coefficients, kernel),
    (value) => undo(context, kernel, value, search),
  );
}
