/** From candidates to the solutions that are shown. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { add, div, mul, pow } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { approximate } from "../canonical/signs.ts";
import { replace, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import type { Point } from "../expression/evaluate.ts";
import { hasNumericRoot, isCall, isExp, isZero, same } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import { E, type Expr, I, num, ONE, PI, ratio, type Sym } from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { contains, isConstant, some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import type { Ring } from "../polynomial/ring.ts";
import { HYPERBOLIC, isOfFamily } from "../simplify/angles.ts";
import { fractionNear, recognized } from "../simplify/constants.ts";
import { rationalized, withRootsDenested } from "../simplify/radicals.ts";
import { simplify } from "../simplify/simplify.ts";

/** Each unknown's value, in terms of the parameters and of any unknowns that are left free. */
export type Solution = ReadonlyMap<string, Expr>;

/** Past this degree only the real roots are listed. */
export const MOST_COMPLEX_DEGREE = 40;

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
export function presentable(context: Context, root: Expr, f: Expr, x: Sym): Expr {
  if (hasNumericRoot(root) || root.size > (isConstant(root) ? 36 : 80)) return root;
  const isSurd = isConstant(root) && !some(root, (part) => part.kind === "call");
  if (!isSurd) return inDisguise(root, f, x) ?? context.quietly(() => simplify(root));
  const flat = attempt(() => expand(rationalized(withRootsDenested(root))), FORM_ALLOWANCE);
  return flat && lengthOf(flat) <= 2 * lengthOf(root) ? recognized(flat) ?? flat : root;
}

/** Orders values at a point: real ones first and ascending. Gives 0 for those that cannot be told apart. */
export function comparerAt(point: Point): (a: Expr, b: Expr) => number {
  const values = new Map<string, Complex>();
  const valueOf = (e: Expr): Complex => {
    const value = values.get(e.key) ??
      attempt(() => refine(bitsFor(e) + 64, 4096, () => settledValue(e, point))) ?? C.ZERO;
    values.set(e.key, value);
    return value;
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

export function isPolynomialIn(ring: Ring, unknowns: readonly Sym[]): boolean {
  return ring.kernels.every((kernel, i) =>
    i < unknowns.length ? same(kernel, unknowns[i]) : !unknowns.some((x) => contains(kernel, x))
  );
}

export function withValues(e: Expr, solution: Solution): Expr {
  return replace(e, (part) => part.kind === "symbol" ? solution.get(part.name) : undefined);
}

/** Exponentials of up to this multiple of the unknown have all their values in one strip tried. */
const STRIP_DIVISIONS = 12;

/** The other values with the same real part and an imaginary part in (-π, π], at which exponentials may repeat. */
export function shiftsWithinStrip(root: Expr, point: Point): Expr[] {
  const height = attempt(() => R.toNumber(settledValue(root, point).im)) ?? NaN;
  const turns = Array.from({ length: 2 * STRIP_DIVISIONS - 1 }, (_, i) => i + 1 - STRIP_DIVISIONS);
  return turns.filter((turn) => {
    const moved = height / Math.PI + 2 * turn / STRIP_DIVISIONS;
    return turn !== 0 && moved > -1 + 1e-9 && moved <= 1 + 1e-9;
  }).map((turn) => add(root, mul(ratio(2 * turn, STRIP_DIVISIONS), PI, I)));
}

/** Whether `x` appears only in exponentials and hyperbolic functions, and so may repeat up the imaginary axis. */
export function isExponentialIn(e: Expr, x: Sym): boolean {
  return !same(e, x) &&
    (isExp(e) || isOfFamily(e, HYPERBOLIC) || e.args.every((arg) => isExponentialIn(arg, x)));
}
