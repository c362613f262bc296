/** Matrices of complex balls, for the checks of linear algebra. */
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";

export type Balls = Complex[][];

export function ballProduct(a: Balls, b: Balls): Balls {
  return a.map((row) =>
    b[0].map((_, j) => row.reduce((so, entry, k) => C.add(so, C.mul(entry, b[k][j])), C.ZERO))
  );
}

/** log2 of a bound on the sum of the sizes of all entries. */
function totalSize(a: Balls): number {
  return a.flat().map(C.upper).reduce(R.logSum, -Infinity);
}

/**
 * Elimination with the largest entry as each pivot. The `rank` counts the pivots that are surely
 * not zero, so the true rank is at least that; `determinant` encloses that of a square matrix.
 */
export function eliminated(a: Balls): { rank: number; determinant: Complex } {
  let [rest, rank, determinant] = [a, 0, C.ONE];
  while (rest.length > 0 && rest[0].length > 0) {
    let [row, column, largest] = [-1, -1, -Infinity];
    rest.forEach((entries, i) =>
      entries.forEach((entry, j) => {
        if (C.size(entry) <= Math.max(largest, C.error(entry) + 2)) return;
        [row, column, largest] = [i, j, C.size(entry)];
      })
    );
    if (row < 0) {
      const remainder = C.widen(C.ZERO, rest.length * totalSize(rest));
      return { rank, determinant: C.mul(determinant, remainder) };
    }
    const pivotRow = rest[row].toSpliced(column, 1);
    const pivot = rest[row][column];
    determinant = C.mul(determinant, (row + column) % 2 ? C.neg(pivot) : pivot);
    rest = rest.toSpliced(row, 1).map((entries) => {
      const multiplier = C.div(entries[column], pivot);
      return entries.toSpliced(column, 1).map((entry, k) =>
        C.sub(entry, C.mul(multiplier, pivotRow[k]))
      );
    });
    rank++;
  }
  return { rank, determinant };
}

/** The matrix is halved until it is below 2^-SMALLNESS, so each term of the series gains that many bits. */
const SMALLNESS = 16;

/** e^A by its power series, with scaling and squaring. */
export function ballExponential(a: Balls): Balls {
  const halvings = Math.max(0, Math.ceil(totalSize(a)) + SMALLNESS);
  const small = a.map((row) => row.map((entry) => C.scale(entry, -halvings)));
  const terms = Math.ceil(R.precision() / SMALLNESS) + 1;
  let total = a.map((row, i) => row.map((_, j) => i === j ? C.ONE : C.ZERO));
  for (let k = terms; k > 0; k--) {
    total = ballProduct(small, total).map((row, i) =>
      row.map((entry, j) => C.add(C.div(entry, C.integer(k)), i === j ? C.ONE : C.ZERO))
    );
  }
  total = total.map((row) => row.map((entry) => C.widen(entry, -SMALLNESS * terms)));
  for (let k = 0; k < halvings; k++) total = ballProduct(total, total);
  return total;
}
