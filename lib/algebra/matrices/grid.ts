/** Matrices as rows of canonical entries, and their arithmetic. */
import { bitLength, lcm } from "../../numbers/integers.ts";
import type { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { attempt, spend } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { allDefined } from "../all_of.ts";
import { add, mul, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { allowBits } from "../canonical/surds.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { hasNumericRoot, isExp, rationalOf } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import {
  type Expr,
  type Num,
  numericRoot,
  ONE,
  ratio,
  type Tree,
  ZERO,
} from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { isConstant, some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { cancel, factored } from "../polynomial/forms.ts";
import { rationalized } from "../simplify/radicals.ts";
import { simplify } from "../simplify/simplify.ts";

/** At least one row, and rows of one length. */
export type Grid<Entry = Expr> = readonly (readonly Entry[])[];

export function gridOf<Entry>(
  height: number,
  width: number,
  entry: (row: number, column: number) => Entry,
): Entry[][] {
  return Array.from(
    { length: height },
    (_, i) => Array.from({ length: width }, (_, j) => entry(i, j)),
  );
}

export function mapGrid<From, To>(
  a: Grid<From>,
  change: (entry: From, row: number, column: number) => To,
): To[][] {
  return a.map((row, i) => row.map((entry, j) => change(entry, i, j)));
}

export function transposed<Entry>(a: Grid<Entry>): Entry[][] {
  return gridOf(a[0]?.length ?? 0, a.length, (i, j) => a[j][i]);
}

export function identityGrid(size: number): Num[][] {
  return gridOf(size, size, (i, j) => i === j ? ONE : ZERO);
}

/** `a` with the columns of `b` on its right. */
export function augmented<Entry>(a: Grid<Entry>, b: Grid<Entry>): Entry[][] {
  return a.map((row, i) => [...row, ...b[i]]);
}

function isAlgebraicNumber(e: Expr): boolean {
  return isConstant(e) && !some(e, (part) => part.kind === "call" || isExp(part));
}

/** Values are kept at multiples of this precision, so that nearby requests share one. */
const PRECISION_STEP = 256;

/** A number with no closed form as a single constant, which keeps later work small. */
export function asOneNumber(e: Expr): Expr {
  if (e.size === 1 || !hasNumericRoot(e) || !isConstant(e)) return e;
  let [value, bits] = [C.ZERO, 0];
  return numericRoot(() => {
    if (bits < R.precision()) {
      const wanted = PRECISION_STEP * Math.ceil(R.precision() / PRECISION_STEP);
      [value, bits] = [R.withPrecision(wanted, () => settledValue(e, new Map())), wanted];
    }
    return value;
  });
}

/** An entry in lowest terms, with no surd below the line, and plainly zero if it is zero. */
export function neatEntry(e: Expr): Expr {
  if (e.size === 1) return e;
  if (vanishes(e)) return ZERO;
  if (hasNumericRoot(e)) return asOneNumber(e);
  const neat = attempt(() => {
    if (isAlgebraicNumber(e)) return expand(rationalized(cancel(e)));
    const fraction = cancel(cancel(rationalized(e, isConstant)));
    if (some(fraction, (part) => part.kind === "call")) {
      return shortest(fraction, simplify(fraction));
    }
    return fraction.kind === "add" ? fraction : shortest(fraction, factored(fraction));
  }, 10 * FORM_ALLOWANCE);
  return neat ?? e;
}

export function innerProduct(u: readonly Expr[], v: readonly Expr[]): Expr {
  return neatEntry(sum(u.map((entry, k) => mul(entry, v[k]))));
}

function rationalProduct(a: Grid<Rational>, columns: Grid<Rational>): Expr[][] {
  const cleared = (line: readonly Rational[]): [bigint[], bigint] => {
    const scale = line.reduce((so, { denominator }) => lcm(so, denominator), 1n);
    return [line.map(({ numerator, denominator }) => numerator * (scale / denominator)), scale];
  };
  const right = columns.map(cleared);
  return a.map(cleared).map(([u, rowScale]) =>
    right.map(([v, columnScale]) => {
      const total = u.reduce((so, entry, k) => so + entry * v[k], 0n);
      const bits = Math.max(bitLength(total), bitLength(rowScale * columnScale));
      allowBits(bits);
      spend(u.length * (1 + (bits >> 9)));
      return ratio(total, rowScale * columnScale);
    })
  );
}

/** The entries as rational numbers, if they all are. */
export function rationalGrid(a: Grid<Tree>): Rational[][] | undefined {
  return allDefined(a.map((row) => allDefined(row.map(rationalOf))));
}

export function gridProduct(a: Grid, b: Grid): Expr[][] {
  const columns = transposed(b);
  const [left, right] = [a, columns].map(rationalGrid);
  if (left && right) return rationalProduct(left, right);
  return a.map((row) => columns.map((column) => innerProduct(row, column)));
}

export function gridSum(a: Grid, b: Grid): Expr[][] {
  return mapGrid(a, (entry, i, j) => neatEntry(add(entry, b[i][j])));
}

export function scaledGrid(a: Grid, factor: Expr): Expr[][] {
  return mapGrid(a, (entry) => neatEntry(mul(entry, factor)));
}

/** A − λI. */
export function shiftedGrid(a: Grid, lambda: Expr): Expr[][] {
  return mapGrid(a, (entry, i, j) => i === j ? sub(entry, lambda) : entry);
}
