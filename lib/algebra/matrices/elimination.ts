/** Gauss–Jordan elimination, done without fractions (Bareiss, 1968) and told with them. */
import { mul, neg } from "../canonical/arithmetic.ts";
import type { Context } from "../context.ts";
import { isOne, isZero } from "../expression/inspect.ts";
import { type Expr, matrix, ONE, type Sym, sym, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { type Domain, inDomain } from "./domain.ts";
import { augmented, type Grid, identityGrid, mapGrid, neatEntry } from "./grid.ts";

export interface Reduction {
  /** The column of each row's leading one. */
  pivots: number[];
  /** The reduced row echelon form, from column `first` on. */
  rows(first?: number): Expr[][];
  /**
   * The determinant of the pivots' rows and columns, and so of a square matrix of full rank. The
   * reduction holds for all values of the symbols at which this is not zero.
   */
  minor(): Expr;
}

export interface ReductionOptions {
  /** Pivots are sought in this many columns; the rest are right-hand sides. */
  columns?: number;
  /** Is told the row operations, if the matrix is small enough for them to be followed. */
  context?: Context;
}

const MOST_ROWS_SHOWN = 6;
const MOST_COLUMNS_SHOWN = 12;

function rowName(index: number): Sym {
  return sym(`R${index + 1}`);
}

function tellPivot(context: Context, column: readonly Expr[], row: number, after: Grid): void {
  const pivotRow = rowName(row);
  if (!isOne(column[row])) context.step`Divide ${pivotRow} by ${column[row]}`;
  for (const [i, entry] of column.entries()) {
    if (i === row || isZero(entry)) continue;
    const change = mul(neg(entry), pivotRow);
    context.step`Replace ${rowName(i)} by ${verbatim.add(rowName(i), change)}`;
  }
  context.step`This gives ${matrix(after)}`;
}

export function reducedGrid(a: Grid, options: ReductionOptions = {}): Reduction {
  const isSmall = a.length <= MOST_ROWS_SHOWN && a[0].length <= MOST_COLUMNS_SHOWN;
  const context = isSmall ? options.context : undefined;
  return inDomain(a, <T>(domain: Domain<T>, rows: T[][], scale: T): Reduction => {
    const { times, minus, over, fraction } = domain;
    const pivots: number[] = [];
    let [last, power] = [domain.one, domain.one];
    /** Every entry is held multiplied by the last pivot, and below the pivots by the scale too. */
    const valueOf = (entry: T, row: number): Expr =>
      fraction(entry, row < pivots.length ? last : times(last, scale));
    for (let column = 0; column < (options.columns ?? a[0].length); column++) {
      const rank = pivots.length;
      const usable = rows.slice(rank).filter((row) => !domain.isNil(row[column]));
      const chosen = usable.find((row) => domain.isFixed(row[column])) ?? usable.at(0);
      if (!chosen) continue;
      const place = rows.indexOf(chosen);
      if (place !== rank) {
        [rows[place], rows[rank]] = [rows[rank], chosen];
        power = minus(domain.zero, power);
        if (context) context.step`Swap ${rowName(rank)} and ${rowName(place)}`;
      }
      const before = context && rows.map((row, i) => valueOf(row[column], i));
      const pivot = chosen[column];
      rows = rows.map((row) =>
        row === chosen
          ? row
          : row.map((entry, k) =>
            over(minus(times(pivot, entry), times(row[column], chosen[k])), last)
          )
      );
      [last, power] = [pivot, times(power, scale)];
      pivots.push(column);
      if (before) tellPivot(context, before, rank, mapGrid(rows, valueOf));
    }
    return {
      pivots,
      rows: (first = 0) => mapGrid(rows.map((row) => row.slice(first)), valueOf),
      minor: () => fraction(last, power),
    };
  });
}

/** One vector for each column without a pivot, with a one in that place. */
export function kernelOf({ pivots, rows }: Reduction): Expr[][] {
  const reduced = rows();
  const columns = [...reduced[0].keys()];
  return columns.filter((free) => !pivots.includes(free)).map((free) =>
    columns.map((column) => {
      if (!pivots.includes(column)) return column === free ? ONE : ZERO;
      return neatEntry(neg(reduced[pivots.indexOf(column)][free]));
    })
  );
}

/** The inverse and the determinant of a square matrix; undefined if it is singular. */
export function invertedGrid(
  a: Grid,
  context?: Context,
): { inverse: Expr[][]; determinant: Expr } | undefined {
  const size = a.length;
  const start = augmented<Expr>(a, identityGrid(size));
  if (context && size <= MOST_ROWS_SHOWN) {
    context.step`Put the identity beside the matrix: ${matrix(start)}`;
  }
  const { pivots, rows, minor } = reducedGrid(start, { columns: size, context });
  if (pivots.length < size) return undefined;
  if (context) {
    context
      .step`Row operations have made the left half the identity, so the right half is the inverse`;
  }
  return { inverse: rows(size), determinant: minor() };
}

export function gridDeterminant(a: Grid, context?: Context): Expr {
  const { pivots, minor } = reducedGrid(a, { context });
  if (pivots.length < a.length) {
    if (context) context.step`Elimination leaves a row of zeros, so the determinant is 0`;
    return ZERO;
  }
  if (context) {
    context
      .step`The determinant is the product of what the rows were divided by, with a change of sign for each swap`;
  }
  return minor();
}
