/** The basic operations on matrices, each with its check. The others are built from these. */
import { ReckonerError } from "../../../errors.ts";
import { pow } from "../../canonical/arithmetic.ts";
import { canonical } from "../../canonical/substitute.ts";
import { checkDeterminant, checkProduct, checkReducedForm } from "../../check/matrices.ts";
import type { Verdict } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import { isScalar } from "../../expression/inspect.ts";
import { type Expr, list, type Tree, type Typed } from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { isConstant } from "../../expression/walk.ts";
import {
  gridDeterminant,
  invertedGrid,
  reducedGrid,
  type Reduction,
} from "../../matrices/elimination.ts";
import { type Grid, gridProduct, identityGrid, mapGrid, neatEntry } from "../../matrices/grid.ts";
import { accepted, type Answer, approximation, failedCheck, withDecimals } from "../answer.ts";
import { divisorFactors, divisorsBeyond, requireNonzero } from "../conditions.ts";
import { equated } from "../phrases.ts";
import { firstEqual } from "../rewrite.ts";
import type { Given } from "./shapes.ts";

export function worked(a: Given): Expr[][] {
  return mapGrid(a, canonical);
}

/** Takes on a check that must hold. The answers here say `exact`, and this weakens that. */
export function confirm(context: Context, verdict: Verdict, what: string): void {
  const verified = accepted(context, verdict);
  if (!verified) throw failedCheck(what);
  context.relyOn(verified);
}

export function matrixAnswer(call: Typed, value: Tree, evidence: string): Answer {
  return {
    value,
    verified: "exact",
    evidence,
    ...isScalar(value) && approximation(value),
    statement: () => equated(call, withDecimals(value)),
  };
}

/** Requires each factor of a determinant or a pivot not to be zero. */
export function requireRegular(context: Context, minor: Tree): void {
  if (isConstant(minor)) return;
  requireNonzero(context, divisorFactors(pow(canonical(minor), -1)));
}

/** Requires the divisors that only one of a problem and its answer has not to be zero. */
export function requireDivisors(context: Context, given: Grid<Tree>, answer: Grid<Tree>): void {
  const [before, after] = [given, answer].map((a) => list(a.flat().filter((e) => !isConstant(e))));
  requireNonzero(context, [...divisorsBeyond(after, before), ...divisorsBeyond(before, after)]);
}

/** An expression in the form that entries have. */
export function checkedEntry(context: Context, given: Typed): Typed {
  if (given.size === 1) return given;
  const form = neatEntry(canonical(given));
  const { value, verified } = firstEqual(context, given, [form], "entry");
  context.relyOn(verified);
  return asGiven(value);
}

/** Products of more entries than this are not written out in the steps. */
const MOST_ENTRIES_SHOWN = 16;

export function checkedProduct(context: Context, a: Given, b: Given): Given {
  const rows = gridProduct(worked(a), worked(b));
  confirm(context, checkProduct(a, b, rows), "product");
  requireDivisors(context, [...a, ...b], rows);
  if (rows.length * rows[0].length <= MOST_ENTRIES_SHOWN && b.length <= MOST_ENTRIES_SHOWN) {
    mapGrid(rows, (entry, i, j) => {
      const terms = a[i].map((left, k) => verbatim.mul(left, b[k][j]));
      context.step`Row ${i + 1} times column ${j + 1}: ${verbatim.add(...terms)} = ${entry}`;
    });
  }
  return mapGrid(rows, asGiven);
}

export function checkedReduction(context: Context, a: Given): Reduction & { reduced: Expr[][] } {
  const reduction = reducedGrid(worked(a), { context });
  const reduced = reduction.rows();
  confirm(context, checkReducedForm(a, reduced), "reduced form");
  requireRegular(context, reduction.minor());
  requireDivisors(context, a, reduced);
  return { ...reduction, reduced, rows: (first) => reduced.map((row) => row.slice(first)) };
}

export function checkedInverse(context: Context, a: Given): Given {
  const found = invertedGrid(worked(a), context);
  if (!found) {
    const rank = context.quietly(() => checkedReduction(context, a)).pivots.length;
    throw new ReckonerError(
      `The matrix is singular, so it has no inverse: its determinant is 0 and its rank is ${rank}, not ${a.length}`,
    );
  }
  confirm(context, checkProduct(a, found.inverse, identityGrid(a.length)), "inverse");
  requireRegular(context, found.determinant);
  requireDivisors(context, a, found.inverse);
  return mapGrid(found.inverse, asGiven);
}

export function withoutRowAndColumn(a: Given, row: number, column: number): Given {
  return a.toSpliced(row, 1).map((entries) => entries.toSpliced(column, 1));
}

function crossMultiplied([[a, b], [c, d]]: Given): Typed {
  return verbatim.sub(verbatim.mul(a, d), verbatim.mul(b, c));
}

export function checkedDeterminant(context: Context, a: Given): Typed {
  const value = gridDeterminant(worked(a), a.length > 3 ? context : undefined);
  if (a.length === 2) {
    context.step`Multiply along the diagonals and subtract: ${crossMultiplied(a)}`;
  }
  if (a.length === 3) {
    const terms = a[0].map((entry, j) => {
      const term = verbatim.mul(entry, crossMultiplied(withoutRowAndColumn(a, 0, j)));
      return j === 1 ? verbatim.neg(term) : term;
    });
    context.step`Expand along the first row: ${verbatim.add(...terms)}`;
  }
  confirm(context, checkDeterminant(a, value), "determinant");
  requireDivisors(context, a, [[value]]);
  return asGiven(value);
}
