/**
 * A root of a rational function, known only by the equation that it satisfies. Work that uses no
 * more than this holds on every branch, so it needs no signs and no cases.
 */
import { gcd } from "../../../numbers/integers.ts";
import { div, mul, pow, product } from "../../canonical/arithmetic.ts";
import { partition, substitute } from "../../canonical/substitute.ts";
import { asPower, factorsOf, integerOf } from "../../expression/inspect.ts";
import { type Expr, type Sym, sym } from "../../expression/tree.ts";
import { degreesOf, factored } from "../../polynomial/forms.ts";
import { shortestFraction } from "../../simplify/rational_forms.ts";

/** Stands for the root of the curve in hand. */
export const ROOT: Sym = sym("#root");

/** ROOT^index = radicand, which is rational in x. */
export interface Curve {
  x: Sym;
  index: number;
  radicand: Expr;
  /** A rational function of x times a power of ROOT, in the terms of the problem. */
  show(e: Expr): Expr;
}

export interface FactorPower {
  base: Expr;
  times: number;
}

/** A curve whose radicand is a product of irreducible `branches`, each to a power below the index. */
export interface ReducedCurve extends Curve {
  branches: FactorPower[];
}

/** The irreducible factors of a rational function that hold `x`, and what is left. */
export function irreduciblesOf(e: Expr, x: Sym): { scale: Expr; factors: FactorPower[] } {
  const [free, bound] = partition(factorsOf(factored(e)), x);
  const factors = bound.map(asPower).map(([base, n]) => ({ base, times: integerOf(n) ?? 1 }));
  return { scale: product(free), factors };
}

export function productOfPowers(factors: readonly FactorPower[]): Expr {
  return product(factors.map(({ base, times }) => pow(base, times)));
}

export function degreeIn(polynomial: Expr, x: Sym): number {
  return degreesOf(polynomial, x)[0];
}

/** ROOT^power as `outside` times the root of a reduced curve. */
export function reducedPower(from: Curve, power: number): { curve: ReducedCurve; outside: Expr } {
  const { x, index } = from;
  const { scale, factors } = irreduciblesOf(from.radicand, x);
  const wholeOf = (times: number): number => Math.floor(times * power / index);
  const outside = product(factors.map(({ base, times }) => pow(base, wholeOf(times))));
  const branches = factors
    .map(({ base, times }) => ({ base, times: times * power - index * wholeOf(times) }))
    .filter(({ times }) => times > 0);
  const radicand = mul(pow(scale, power), productOfPowers(branches));
  const show = (e: Expr): Expr => from.show(substitute(e, ROOT, div(pow(ROOT, power), outside)));
  return { curve: { x, index, radicand, branches, show }, outside };
}

/** The old root is `cofactor`/ROOT^depth on the new `curve`. */
export interface Rebased {
  curve: ReducedCurve;
  cofactor: Expr;
  depth: number;
}

/** The powers of the root from which the root itself can be had again. */
export function generatingPowers({ index }: Curve): number[] {
  return Array.from({ length: index }, (_, k) => k)
    .filter((k) => gcd(BigInt(k), BigInt(index)) === 1n);
}

/** The same curve with one of the `generatingPowers` for its root. */
export function rebased(from: ReducedCurve, power: number): Rebased {
  const { curve, outside } = reducedPower(from, power);
  let depth = 1;
  while ((1 + power * depth) % from.index !== 0) depth++;
  const cofactor = div(pow(from.radicand, (1 + power * depth) / from.index), pow(outside, depth));
  return { curve, cofactor, depth };
}

/** The same curve with the root whose radicand has the lowest degree. */
export function lowestRebased(from: ReducedCurve): Rebased {
  const degreeFor = (power: number): number =>
    from.branches.reduce(
      (total, { base, times }) => total + (times * power % from.index) * degreeIn(base, from.x),
      0,
    );
  return rebased(from, generatingPowers(from).sort((a, b) => degreeFor(a) - degreeFor(b))[0]);
}

/** `rational` as rest·radicand^times, with `rest` as short as it can be made. */
export function absorbed(rational: Expr, radicand: Expr, x: Sym): { rest: Expr; times: number } {
  let best = { rest: shortestFraction(rational), times: 0 };
  const weightOf = (e: Expr): number => degreesOf(e, x).reduce((a, b) => a + b);
  for (const direction of [1, -1]) {
    while (true) {
      const rest = shortestFraction(mul(best.rest, pow(radicand, -direction)));
      if (weightOf(rest) >= weightOf(best.rest)) break;
      best = { rest, times: best.times + direction };
    }
  }
  return best;
}
