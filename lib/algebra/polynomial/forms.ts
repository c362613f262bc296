/** The standard forms of an expression as a rational function. */
import { gcd, lcm } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { add, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition } from "../canonical/substitute.ts";
import { asPower, factorsOf, integerOf, isZero, same, termsOf } from "../expression/inspect.ts";
import { type Expr, ONE, type Sym, ZERO } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";
import type { Quotient } from "./quotient.ts";
import { Ring } from "./ring.ts";

/** The quotient of `e`, in a ring of its own. */
export function asQuotient(e: Expr, ...leading: Expr[]): [Ring, Quotient] {
  const ring = new Ring([e], leading);
  return [ring, ring.toQuotient(e)];
}

/** One fraction in lowest terms, multiplied out above and below. */
export function cancel(e: Expr): Expr {
  if (e.size === 1) return e;
  const [ring, quotient] = asQuotient(e);
  return ring.toFraction(quotient);
}

/** In lowest terms. */
export function topAndBottom(e: Expr): [top: Expr, bottom: Expr] {
  const [ring, { top, bottom }] = asQuotient(e);
  return [ring.toExpr(top), ring.toExpr(bottom)];
}

/** A product of irreducible factors. What is already a product is not multiplied out first. */
export function factored(e: Expr): Expr {
  const ring = new Ring([e]);
  return product(
    factorsOf(e).map((factor) => {
      const [base, exponent] = integerOf(asPower(factor)[1]) === undefined
        ? [factor, ONE]
        : asPower(factor);
      return base.kind === "add" ? pow(ring.toFactored(ring.toQuotient(base)), exponent) : factor;
    }),
  );
}

/** Whether `e` is built from `x` by the four operations; without division by `x` if `isWhole`. */
export function isRationalIn(e: Expr, x: Expr, isWhole = false): boolean {
  if (same(e, x) || !contains(e, x)) return true;
  if (e.kind === "add" || e.kind === "mul") {
    return e.args.every((arg) => isRationalIn(arg, x, isWhole));
  }
  const exponent = e.kind === "pow" ? integerOf(e.args[1]) : undefined;
  return exponent !== undefined && (exponent > 0 || !isWhole) &&
    isRationalIn(e.args[0], x, isWhole);
}

/** The coefficients of a polynomial in `x`, lowest power first; undefined for anything else. */
export function coefficientsOf(e: Expr, x: Expr): Expr[] | undefined {
  if (!isRationalIn(e, x, true)) return undefined;
  const groups: Expr[][] = [];
  for (const term of termsOf(contains(e, x) ? expand(e) : e)) {
    const [free, [power]] = partition(factorsOf(term), x);
    const degree = !power ? 0 : same(power, x) ? 1 : integerOf(power.args[1])!;
    if (!(degree <= LIMITS.degree)) throw new TooLarge(`The degree is more than ${LIMITS.degree}`);
    (groups[degree] ??= []).push(product(free));
  }
  return Array.from(groups, (group) => sum(group ?? []));
}

/** `e` as slope·x + offset, with a slope that is not zero. */
export function asLinear(e: Expr, x: Expr): [slope: Expr, offset: Expr] | undefined {
  if (same(e, x)) return [ONE, ZERO];
  if (e.kind !== "add" && e.kind !== "mul") return undefined;
  const [free, bound] = partition(e.args, x);
  const parts = bound.map((part) => asLinear(part, x));
  if (!parts.length || !parts.every((part) => !!part) || (e.kind === "mul" && parts.length > 1)) {
    return undefined;
  }
  const [slope, offset] = [0, 1].map((i) => sum(parts.map((part) => part[i])));
  if (isZero(slope)) return undefined;
  return e.kind === "add"
    ? [slope, add(offset, ...free)]
    : [mul(slope, ...free), mul(offset, ...free)];
}

export function polynomialFrom(coefficients: readonly Expr[], x: Expr): Expr {
  return sum(coefficients.map((c, k) => mul(c, pow(x, k))));
}

/** The largest number of which each of `values` is a whole multiple. */
export function commonMeasure(values: readonly Rational[]): Rational {
  return Rational.of(
    values.reduce((n, { numerator }) => gcd(n, numerator), 0n),
    values.reduce((n, { denominator }) => lcm(n, denominator), 1n),
  );
}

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
