/** Linear systems over rational functions. */
import { spend } from "../../numerics/budget.ts";
import * as P from "./poly.ts";
import type { Poly } from "./poly.ts";
import * as Q from "./quotient.ts";
import type { Quotient } from "./quotient.ts";

/**
 * Gauss–Jordan elimination in place, on rows that end with their right-hand side. Gives the column
 * of each row's pivot, or undefined when the rows contradict each other.
 */
export function rowReduce(
  rows: Quotient[][],
  isNil: (entry: Quotient) => boolean = Q.isZero,
  cleared?: (column: number) => void,
): number[] | undefined {
  const pivots: number[] = [];
  const width = (rows[0]?.length ?? 1) - 1;
  for (let column = 0; column < width; column++) {
    const rank = pivots.length;
    const usable = rows.slice(rank).filter((row) => !isNil(row[column]));
    const chosen = usable.find((row) => P.isNumber(row[column].top)) ?? usable[0];
    if (!chosen) continue;
    rows[rows.indexOf(chosen)] = rows[rank];
    const pivot = chosen.map((entry) => Q.isZero(entry) ? entry : Q.div(entry, chosen[column]));
    rows.forEach((row, i) => {
      if (i === rank) rows[i] = pivot;
      else if (!Q.isZero(row[column])) {
        spend(width);
        rows[i] = row.map((entry, k) =>
          Q.isZero(pivot[k]) ? entry : Q.sub(entry, Q.mul(row[column], pivot[k]))
        );
      }
    });
    pivots.push(column);
    cleared?.(column);
  }
  return rows.slice(pivots.length).every((row) => isNil(row[width])) ? pivots : undefined;
}

/** The coefficient of each product of powers of `variables`, by a key that names the powers. */
export function coefficientsBy(p: Poly, variables: readonly number[]): Map<string, Poly> {
  let entries: [number[], Poly][] = [[[], p]];
  for (const variable of variables) {
    entries = entries.flatMap(([powers, q]) =>
      P.coefficientsIn(q, variable).map((c, k): [number[], Poly] => [[...powers, k], c])
    ).filter(([, c]) => !P.isZero(c));
  }
  return new Map(entries.map(([powers, c]) => [`${powers}`, c]));
}

/** Undetermined coefficients: weights, free of `variables`, with which `basis` adds up to `target`. */
export function weightsFor(
  target: Poly,
  basis: readonly Poly[],
  variables: readonly number[],
): Quotient[] | undefined {
  const columns = [...basis, target].map((p) => coefficientsBy(p, variables));
  const keys = new Set(columns.flatMap((column) => [...column.keys()]));
  spend(keys.size * columns.length);
  const rows = [...keys].map((key) => columns.map((column) => Q.of(column.get(key) ?? P.ZERO)));
  const pivots = rowReduce(rows);
  return pivots && basis.map((_, column) => rows[pivots.indexOf(column)]?.at(-1) ?? Q.ZERO);
}
