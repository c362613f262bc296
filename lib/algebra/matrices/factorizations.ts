/** LU, QR and Cholesky's factors, by the steps that are taught. */
import { TooLarge } from "../../numerics/budget.ts";
import { call, div, mul, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { isReal, signOf } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import { isZero } from "../expression/inspect.ts";
import { type Expr, list, ONE, relation, ZERO } from "../expression/tree.ts";
import { simplify } from "../simplify/simplify.ts";
import { type Grid, gridOf, innerProduct, mapGrid, neatEntry } from "./grid.ts";

/** PA = LU, where row `i` of PA is row `order[i]` of A. */
export function luFactors(
  context: Context,
  a: Grid,
): { lower: Grid; upper: Grid; order: number[] } {
  const upper = mapGrid(a, neatEntry);
  const multipliers = gridOf<Expr>(a.length, a.length, () => ZERO);
  const order = [...a.keys()];
  for (let [rank, column] = [0, 0]; rank < a.length && column < a[0].length; column++) {
    const place = upper.findIndex((row, i) => i >= rank && !isZero(row[column]));
    if (place < 0) continue;
    if (place !== rank) context.step`Swap R${rank + 1} and R${place + 1}`;
    for (const rows of [upper, multipliers, order]) {
      [rows[place], rows[rank]] = [rows[rank], rows[place]];
    }
    for (let i = rank + 1; i < a.length; i++) {
      const multiplier = neatEntry(div(upper[i][column], upper[rank][column]));
      if (isZero(multiplier)) continue;
      multipliers[i][rank] = multiplier;
      upper[i] = upper[i].map((entry, k) => neatEntry(sub(entry, mul(multiplier, upper[rank][k]))));
      context.step`Subtract ${multiplier} times R${rank + 1} from R${i + 1}, which leaves ${
        list(upper[i])
      }; the multiplier goes into L`;
    }
    rank++;
  }
  return { lower: mapGrid(multipliers, (entry, i, j) => i === j ? ONE : entry), upper, order };
}

export function conjugated(vector: readonly Expr[]): Expr[] {
  return vector.map((entry) => isReal(entry) ? entry : call("conjugate", entry));
}

/** The numbers under the roots grow by many digits with each further vector. */
const MOST_ORTHOGONALIZED = 16;

/** Gram and Schmidt's orthogonal vectors. One that depends on those before it is left out. */
export function orthogonalized(context: Context, vectors: Grid): Expr[][] {
  if (vectors.length > MOST_ORTHOGONALIZED) {
    throw new TooLarge(`Up to ${MOST_ORTHOGONALIZED} vectors or columns are made orthogonal`);
  }
  const found: Expr[][] = [];
  for (const vector of vectors) {
    const rest = found.reduce((so, u) => {
      const share = div(innerProduct(conjugated(u), vector), innerProduct(conjugated(u), u));
      return so.map((entry, k) => neatEntry(sub(entry, mul(share, u[k]))));
    }, [...vector]);
    if (found.length === 0) context.step`Start with ${list(vector)}`;
    else {
      context.step`From ${list(vector)} subtract its projections on the vectors so far: ${
        list(rest)
      }`;
    }
    if (!rest.every(isZero)) found.push(rest);
  }
  return found;
}

export function unitVector(vector: readonly Expr[]): Expr[] {
  const length = sqrt(innerProduct(conjugated(vector), vector));
  const scale = simplify(pow(length, -1));
  return vector.map((entry) =>
    entry.kind === "number" ? mul(entry, scale) : simplify(mul(entry, scale))
  );
}

/** The lower triangular L with A = L·Lᴴ; undefined if a pivot is not positive. */
export function choleskyFactor(context: Context, a: Grid): Grid | undefined {
  const { lower, upper, order } = luFactors(context, a);
  const pivots = upper.map((row, i) => row[i]);
  if (order.some((row, i) => row !== i) || pivots.some((pivot) => (signOf(pivot) ?? 1) < 1)) {
    return undefined;
  }
  context.require(...pivots.filter((e) => !signOf(e)).map((pivot) => relation(">", pivot, ZERO)));
  context.step`Multiply each column of L by the square root of its pivot: ${pivots}`;
  return mapGrid(lower, (entry, _, j) => simplify(mul(entry, sqrt(pivots[j]))));
}
