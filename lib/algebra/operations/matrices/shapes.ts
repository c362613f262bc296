/** What an argument must be to stand for a vector or a matrix, and the message if it is not. */
import { ReckonerError } from "../../../errors.ts";
import { TooLarge } from "../../../numerics/budget.ts";
import { allDefined } from "../../all_of.ts";
import { isScalar } from "../../expression/inspect.ts";
import { list, matrix, type Tree, type Typed } from "../../expression/tree.ts";
import { isConstant } from "../../expression/walk.ts";
import { type Grid, mapGrid } from "../../matrices/grid.ts";
import { requireValue } from "../variables.ts";

export const MOST_MATRIX_SIZE = 50;

export type Given = Grid<Typed>;

/** A list of numbers or expressions. */
export function isVector(e: Tree): boolean {
  return e.kind === "list" && e.shape !== "record" && e.args.length > 0 && e.args.every(isScalar);
}

export function shapeText(e: Tree): string {
  if (e.kind !== "list") return isScalar(e) ? "a single value" : "a statement";
  if (e.shape === "matrix") return `a ${e.args.length}×${e.args[0].args.length} matrix`;
  return isVector(e) ? `a vector of ${e.args.length}` : "a list that is no vector or matrix";
}

export function allowMatrixSize(height: number, width: number): void {
  if (Math.max(height, width) <= MOST_MATRIX_SIZE) return;
  throw new TooLarge(
    `A matrix may have up to ${MOST_MATRIX_SIZE} rows and columns; this one is ${height}×${width}`,
  );
}

/** The entries of a vector, which may be written as a matrix of one row or column. */
export function entriesOfVector(e: Typed): readonly Typed[] | undefined {
  if (isVector(e)) return e.args;
  const isLine = e.kind === "list" && e.shape === "matrix" &&
    (e.args.length === 1 || e.args[0].args.length === 1);
  return isLine ? e.args.flatMap((row) => row.args) : undefined;
}

export function requireVector(e: Typed, operation: string): readonly Typed[] {
  const entries = entriesOfVector(e);
  if (entries) return entries.map(requireValue);
  throw new ReckonerError(`${operation} takes a vector such as [1, 2, 3], not ${shapeText(e)}`);
}

/** The rows of a matrix, or of a list of vectors. A lone vector is a column. */
export function requireMatrix(e: Typed, operation: string): Given {
  const isRows = e.kind === "list" && e.shape !== "record" && e.args.length > 0;
  // The reader takes [[5]] for a number in brackets.
  if (isScalar(e) && isConstant(e)) return [[requireValue(e)]];
  const rows = isVector(e)
    ? e.args.map((entry) => [entry])
    : isRows
    ? allDefined(e.args.map(entriesOfVector))
    : undefined;
  if (!rows) {
    const advice = e.kind === "symbol"
      ? `; define it first, as in ${e.name} = [[1, 2], [3, 4]]; …`
      : "";
    throw new ReckonerError(
      `${operation} takes a matrix such as [[1, 2], [3, 4]], not ${shapeText(e)}${advice}`,
    );
  }
  const ragged = rows.find((row) => row.length !== rows[0].length);
  if (ragged) {
    throw new ReckonerError(
      `The rows of the matrix differ in length, ${rows[0].length} and ${ragged.length}`,
    );
  }
  if (!isVector(e)) allowMatrixSize(rows.length, rows[0].length);
  return mapGrid(rows, requireValue);
}

export function requireSquare(e: Typed, operation: string): Given {
  const rows = requireMatrix(e, operation);
  if (rows.length === rows[0].length) return rows;
  const found = isVector(e) ? shapeText(e) : shapeText(matrix(rows));
  throw new ReckonerError(`${operation} takes a square matrix, not ${found}`);
}

/** Two vectors of one length. */
export function requireVectorPair(
  [first, second]: readonly Typed[],
  operation: string,
): [readonly Typed[], readonly Typed[]] {
  const [u, v] = [requireVector(first, operation), requireVector(second, operation)];
  if (u.length === v.length) return [u, v];
  throw new ReckonerError(
    `${operation} takes two vectors of one length, not of ${u.length} and ${v.length}`,
  );
}

export function vectorList(vectors: Grid<Tree>): Tree {
  return list(vectors.map((vector) => list(vector)));
}
