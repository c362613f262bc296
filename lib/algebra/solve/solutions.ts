/** From candidates to the solutions that are shown. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { bitsFor, settledValue } from "../check/roots.ts";
import type { Point } from "../numeric/evaluate.ts";
import { fractionNear, recognized } from "../simplify/constants.ts";
import { lengthOf } from "../simplify/length.ts";
import { rationalized, withRootsDenested } from "../simplify/radicals.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { div, mul, pow } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import {
  contains,
  E,
  type Expr,
  hasNumericRoot,
  integerOf,
  isCall,
  isConstant,
  isZero,
  num,
  ONE,
  some,
  type Sym,
} from "../tree/expr.ts";
import { approximate } from "../tree/signs.ts";
import { substitute } from "../tree/substitute.ts";
import { quietly } from "../working.ts";

/** Past this degree only the real roots are listed. */
export const MOST_COMPLEX_DEGREE = 40;

/** Bounds on the degrees of the numerator and the denominator of a rational function. */
export function degreesOf(e: Expr, x: Sym): [top: number, bottom: number] {
  if (!contains(e, x)) return [0, 0];
  if (e.kind === "symbol") return [1, 0];
  if (e.kind === "pow") {
    const [n, degrees] = [integerOf(e.args[1]) ?? 1, degreesOf(e.args[0], x)];
    return n < 0 ? [-n * degrees[1], -n * degrees[0]] : [n * degrees[0], n * degrees[1]];
  }
  return e.args.map((arg) => degreesOf(arg, x)).reduce((
    [a, b],
    [c, d],
  ) => [e.kind === "add" ? Math.max(a + d, b + c) : a + c, b + d]);
}

/** A simple fraction, perhaps of π or e, that a complicated root is exactly equal to. */
function inDisguise(root: Expr, f: Expr, x: Sym): Expr | undefined {
  if (!isConstant(root) || !some(root, (part) => isCall(part, "LambertW"))) return undefined;
  return [ONE, E, pow(E, -1)].map((unit) => {
    const value = approximate(div(root, unit));
    const times = value && fractionNear(value, 1000);
    return times && mul(num(times), unit);
  }).find((guess) => guess && attempt(() => isZero(simplify(substitute(f, x, guess)))));
}

/** The form in which a root is shown. */
export function presentable(root: Expr, f: Expr, x: Sym): Expr {
  if (hasNumericRoot(root) || root.size > (isConstant(root) ? 36 : 80)) return root;
  const isSurd = isConstant(root) && !some(root, (part) => part.kind === "call");
  if (!isSurd) return inDisguise(root, f, x) ?? quietly(() => simplify(root));
  const flat = attempt(() => expand(rationalized(withRootsDenested(root))), FORM_ALLOWANCE);
  return flat && lengthOf(flat) <= 2 * lengthOf(root) ? recognized(flat) ?? flat : root;
}

/** Orders values at a point: real ones first and ascending. Gives 0 for those that cannot be told apart. */
export function comparerAt(point: Point): (a: Expr, b: Expr) => number {
  const values = new Map<string, Complex>();
  const valueOf = (e: Expr): Complex => {
    if (!values.has(e.key)) {
      values.set(
        e.key,
        attempt(() => refine(bitsFor(e) + 64, 4096, () => settledValue(e, point))) ?? C.ZERO,
      );
    }
    return values.get(e.key)!;
  };
  return (a, b) => {
    if (a.kind === "number" && b.kind === "number") return a.value.compare(b.value);
    const [p, q] = [valueOf(a), valueOf(b)];
    const gap = R.withPrecision(4096, () => C.sub(p, q));
    return Number(C.isReal(q)) - Number(C.isReal(p)) || R.sign(gap.re) || R.sign(gap.im);
  };
}

/** In order, with the shortest form of each repeated value. */
export function sortedOnce(roots: readonly Expr[], point: Point): Expr[] {
  const compare = comparerAt(point);
  return roots.toSorted((a, b) => compare(a, b) || lengthOf(a) - lengthOf(b))
    .filter((root, i, sorted) => i === 0 || compare(sorted[i - 1], root) !== 0);
}
