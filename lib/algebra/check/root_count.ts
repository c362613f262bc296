/** Counts the complex roots of a rational equation, from the tree as it was typed. */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { polynomialProduct, polynomialSum } from "../../numerics/polynomial_roots.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { literalOf } from "../expression/inspect.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import type { Sym, Tree, Typed } from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { mentions } from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";

/** Coefficients from the lowest power up. */
type Coefficients = Complex[];

function times(a: Coefficients, b: Coefficients): Coefficients {
  return polynomialProduct(a, b, LIMITS.degree);
}

function trimmed(a: Coefficients): Coefficients {
  return a.slice(0, a.findLastIndex((c) => !C.mayBeZero(c)) + 1);
}

function divide(a: Coefficients, b: Coefficients): [quotient: Coefficients, rest: Coefficients] {
  const [rest, quotient]: Coefficients[] = [[...a], []];
  const [lower, leading] = [b.slice(0, -1), b[b.length - 1]];
  for (let offset = a.length - b.length; offset >= 0; offset--) {
    const next = C.div(rest[offset + lower.length], leading);
    quotient.unshift(next);
    lower.forEach((c, i) => rest[offset + i] = C.sub(rest[offset + i], C.mul(next, c)));
  }
  return [quotient, trimmed(rest.slice(0, lower.length))];
}

function fractionOf(e: Tree, x: Sym, point: Point, divisors: Coefficients[]): Coefficients[] {
  if (!mentions(e, x)) return [[evaluate(e, point)], [C.ONE]];
  if (e.kind === "symbol") return [[C.ZERO, C.ONE], [C.ONE]];
  if (e.kind !== "pow") {
    return e.args.map((arg) => fractionOf(arg, x, point, divisors)).reduce(([a, b], [c, d]) => [
      e.kind === "add" ? polynomialSum(times(a, d), times(c, b)) : times(a, c),
      times(b, d),
    ]);
  }
  const [base, exponent] = [
    fractionOf(e.args[0], x, point, divisors),
    literalOf(e.args[1]) ?? Rational.ONE,
  ];
  if (exponent.sign < 0) divisors.push(base.reverse()[1]);
  let result = [[C.ONE], [C.ONE]];
  for (let i = exponent.abs().toNumber(); i > 0; i--) {
    result = result.map((side, k) => times(side, base[k]));
  }
  return result;
}

/** Whether every root of the numerator is one of `roots`, each listed once, or makes a divisor zero. */
export function hasOnlyRoots(f: Typed, x: Sym, roots: readonly Tree[], point: Point): boolean {
  const judge = (): boolean | undefined => {
    const divisors: Coefficients[] = [];
    let rest = trimmed(fractionOf(f, x, point, divisors)[0]);
    const values = roots.map((root) => settledValue(root, point));
    if (
      rest.length === 0 ||
      values.some((a, i) => values.slice(0, i).some((b) => C.mayBeZero(C.sub(a, b))))
    ) return undefined;
    if (rest.length - 1 === values.length) return true;
    if (R.precision() < 16 * rest.length) return undefined;
    for (const value of values) {
      while (rest.length > 1) {
        const [quotient, remainder] = divide(rest, [C.neg(value), C.ONE]);
        if (remainder.length > 0) break;
        rest = quotient;
      }
    }
    let power = divisors.reduce(times, [C.ONE]);
    for (let exponent = 1; exponent < 2 * rest.length; exponent *= 2) {
      power = divide(exponent > 1 ? times(power, power) : power, rest)[1];
      if (power.length === 0) return true;
    }
    return false;
  };
  const least = bitsFor(f);
  return attempt(() => refine(least, 64 * least, () => C.withSnapping(judge))) ?? false;
}
