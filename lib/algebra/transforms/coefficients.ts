/** Arithmetic on coefficients: their tidy form, and linear equations among them. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import type { Complex } from "../../numerics/complex.ts";
import { add, div, mul, neg, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand, expandOutside } from "../canonical/expand.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { factorsOf, hasNumericRoot, isZero, termsOf } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, numericRoot, ONE, type Sym, sym, type Tree, ZERO } from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { isConstant, mentions, symbolsOf } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { cancel, isRationalIn } from "../polynomial/forms.ts";
import { simplify } from "../simplify/simplify.ts";

/** Numbers made of such numbers are all worked out at a multiple of this, so that each is worked out once. */
const PRECISION_STEP = 256;

/** A constant that holds a root with no closed form, as one such number. */
export function asOneNumber(e: Tree, part: (z: Complex) => Complex = (z) => z): Expr {
  let known: { bits: number; value: Complex } | undefined;
  return numericRoot(() => {
    const bits = PRECISION_STEP * Math.ceil(R.precision() / PRECISION_STEP);
    if (!known || known.bits < bits) {
      known = { bits, value: R.withPrecision(bits, () => part(settledValue(e, new Map()))) };
    }
    return known.value;
  });
}

function reduced(e: Expr): Expr {
  if (e.size === 1) return e;
  if (vanishes(e)) return ZERO;
  return hasNumericRoot(e) && isConstant(e) ? asOneNumber(e) : cancel(e);
}

/** A short form of something that is free of the variable. */
export function neatCoefficient(e: Expr): Expr {
  const plain = reduced(e);
  if (plain.size === 1 || hasNumericRoot(plain)) return plain;
  return attempt(() => simplify(shortest(plain, e)), 4 * FORM_ALLOWANCE) ?? plain;
}

/** `e` multiplied out, with one tidy coefficient for each way of depending on `x`. */
export function gatheredIn(e: Expr, x: Sym): Expr {
  const parts = termsOf(expandOutside(e)).map((term) => partition(factorsOf(term), x).map(product));
  return sum(
    [...Map.groupBy(parts, ([, bound]) => bound.key).values()]
      .map((like) => mul(neatCoefficient(sum(like.map(([free]) => free))), like[0][1])),
  );
}

export interface LinearSolution {
  /** For each unknown its value, in those that stay free. */
  values: Expr[];
  free: Sym[];
  /** What was divided by, and so was taken not to be zero. */
  determinant: Expr;
}

/** Solves `equations = 0`, which are linear in the unknowns. Undefined if they contradict each other. */
export function solveLinear(
  equations: readonly Expr[],
  unknowns: readonly Sym[],
): LinearSolution | undefined {
  const cleared = (e: Expr): Expr => unknowns.reduce((so, own) => substitute(so, own, ZERO), e);
  const rows = equations.map((e) =>
    [...unknowns.map((own) => differentiate(e, own)), cleared(e)].map(reduced)
  );
  const pivots: number[] = [];
  let determinant: Expr = ONE;
  for (const column of unknowns.keys()) {
    const rank = pivots.length;
    const [best] = rows.slice(rank).filter((row) => !isZero(row[column]))
      .sort((a, b) => a[column].size - b[column].size);
    if (!best) continue;
    determinant = mul(determinant, best[column]);
    const unit = best.map((entry) => reduced(div(entry, best[column])));
    rows[rows.indexOf(best)] = rows[rank];
    rows[rank] = unit;
    rows.forEach((row, i) => {
      if (i === rank || isZero(row[column])) return;
      rows[i] = row.map((entry, j) => reduced(sub(entry, mul(row[column], unit[j]))));
    });
    pivots.push(column);
  }
  if (rows.slice(pivots.length).some((row) => !isZero(row[unknowns.length]))) return undefined;
  const free = unknowns.filter((_, column) => !pivots.includes(column));
  const values = unknowns.map((own, column) => {
    const row = rows[pivots.indexOf(column)];
    if (!row) return own;
    return neg(
      add(row[unknowns.length], ...free.map((other) => mul(row[unknowns.indexOf(other)], other))),
    );
  });
  return { values, free, determinant: reduced(determinant) };
}

export interface LinearParts {
  coefficients: Expr[];
  rest: Expr;
}

/** `e` as a coefficient for each of `unknowns` and a rest, if it is linear in them. */
export function linearParts(
  e: Expr,
  unknowns: readonly Sym[],
): LinearParts | undefined {
  const isFree = (own: Expr): boolean => !unknowns.some((y) => mentions(own, y));
  if (!unknowns.every((y) => isRationalIn(e, y, true))) return undefined;
  const coefficients = unknowns.map((y) => differentiate(e, y)).map((own) =>
    isFree(own) ? own : expand(own)
  );
  if (!coefficients.every(isFree)) return undefined;
  return { coefficients, rest: unknowns.reduce((so, y) => substitute(so, y, ZERO), e) };
}

/** `count` symbols named by a stem and a number, which none of `taken` uses. */
export function numberedSymbols(stem: string, count: number, ...taken: Tree[]): Sym[] {
  const used = new Set(symbolsOf(...taken).map(({ name }) => name));
  const symbols: Sym[] = [];
  for (let i = 1; symbols.length < count; i++) if (!used.has(stem + i)) symbols.push(sym(stem + i));
  return symbols;
}
