/** Counts the complex roots of a rational equation, from the tree as it was typed. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt, TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { LIMITS } from "../limits.ts";
import { evaluate, literalOf, type Point } from "../numeric/evaluate.ts";
import { type Expr, mentions, type Sym } from "../tree/expr.ts";
import { bitsFor, settledValue } from "./roots.ts";

/** Coefficients from the lowest power up. */
type Coefficients = Complex[];

function times(a: Coefficients, b: Coefficients): Coefficients {
  if (a.length + b.length > LIMITS.degree) throw new TooLarge("The degree is too high to check");
  const result = new Array<Complex>(a.length + b.length - 1).fill(C.ZERO);
  a.forEach((p, i) =>
    C.isExactZero(p) || b.forEach((q, j) => result[i + j] = C.add(result[i + j], C.mul(p, q)))
  );
  return result;
}

function plus(a: Coefficients, b: Coefficients): Coefficients {
  return (a.length > b.length ? a : b).map((_, i) => C.add(a[i] ?? C.ZERO, b[i] ?? C.ZERO));
}

function trimmed(a: Coefficients): Coefficients {
  return a.slice(0, a.findLastIndex((c) => !C.mayBeZero(c)) + 1);
}

function divide(a: Coefficients, b: Coefficients): [quotient: Coefficients, rest: Coefficients] {
  const [rest, quotient]: Coefficients[] = [[...a], []];
  for (let offset = a.length - b.length; offset >= 0; offset--) {
    const next = C.div(rest.pop()!, b.at(-1)!);
    quotient.unshift(next);
    b.slice(0, -1).forEach((c, i) => rest[offset + i] = C.sub(rest[offset + i], C.mul(next, c)));
  }
  return [quotient, trimmed(rest)];
}

/** Whether the tree, as typed, is built from `x` by the four operations alone. */
export function isTypedRational(e: Expr, x: Sym): boolean {
  if (e.kind === "symbol" || !mentions(e, x)) return true;
  if (e.kind === "pow") return !!literalOf(e.args[1])?.isInteger && isTypedRational(e.args[0], x);
  return e.kind !== "call" && e.args.every((arg) => isTypedRational(arg, x));
}

function fractionOf(e: Expr, x: Sym, point: Point, divisors: Coefficients[]): Coefficients[] {
  if (!mentions(e, x)) return [[evaluate(e, point)], [C.ONE]];
  if (e.kind === "symbol") return [[C.ZERO, C.ONE], [C.ONE]];
  if (e.kind !== "pow") {
    return e.args.map((arg) => fractionOf(arg, x, point, divisors)).reduce(([a, b], [c, d]) => [
      e.kind === "add" ? plus(times(a, d), times(c, b)) : times(a, c),
      times(b, d),
    ]);
  }
  const [base, exponent] = [fractionOf(e.args[0], x, point, divisors), literalOf(e.args[1])!];
  if (exponent.sign < 0) divisors.push(base.reverse()[1]);
  let result = [[C.ONE], [C.ONE]];
  for (let i = exponent.abs().toNumber(); i > 0; i--) {
    result = result.map((side, k) => times(side, base[k]));
  }
  return result;
}

/** Whether every root of the numerator is one of `roots`, each listed once, or makes a divisor zero. */
export function hasOnlyRoots(f: Expr, x: Sym, roots: readonly Expr[], point: Point): boolean {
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
