/** The trace, determinant, inverse and cofactors of a square matrix. */
import { ReckonerError } from "../../../errors.ts";
import { gcd } from "../../../numbers/integers.ts";
import { modulo } from "../../../numbers/primes.ts";
import { TooLarge } from "../../../numerics/budget.ts";
import { canonical } from "../../canonical/substitute.ts";
import type { Context } from "../../context.ts";
import { rationalOf } from "../../expression/inspect.ts";
import { matrix, num, ONE, type Tree, type Typed } from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { inverseModulo } from "../../functions/whole_numbers.ts";
import { mapGrid, transposed } from "../../matrices/grid.ts";
import { failedCheck } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { requireScalar } from "../variables.ts";
import {
  checkedDeterminant,
  checkedEntry,
  checkedInverse,
  checkedProduct,
  matrixAnswer,
  requireDivisors,
  withoutRowAndColumn,
} from "./checked.ts";
import { checkedExponential, checkedPower } from "./powers.ts";
import { type Given, requireSquare } from "./shapes.ts";

function ofSquare(
  evidence: string,
  work: (context: Context, a: Given, ...rest: Typed[]) => Tree,
): Implementation {
  return {
    run: (context, call) => {
      const [a, ...rest] = call.args;
      return matrixAnswer(call, work(context, requireSquare(a, call.name), ...rest), evidence);
    },
  };
}

/** Each cofactor of a singular matrix is a determinant of its own, so the work grows as n⁵. */
const MOST_COFACTOR_SIZE = 12;

function cofactors(context: Context, a: Given): Given {
  if (a.length > MOST_COFACTOR_SIZE) {
    throw new TooLarge(`Cofactors are worked out for up to ${MOST_COFACTOR_SIZE} rows`);
  }
  if (a.length === 1) return [[ONE]];
  const rows = mapGrid(a, (_, i, j) => {
    const minor = withoutRowAndColumn(a, i, j);
    const value = context.quietly(() => checkedDeterminant(context, minor));
    const signed = (i + j) % 2 ? checkedEntry(context, verbatim.neg(value)) : value;
    context.step`Without row ${i + 1} and column ${
      j + 1
    } the determinant is ${value}, so the cofactor is ${signed}`;
    return signed;
  });
  requireDivisors(context, a, rows);
  return rows;
}

function inverseModuloNumber(context: Context, a: Given, modulus: Typed): Tree {
  const wholes = [modulus, ...a.flat()].map((e) => rationalOf(canonical(e)));
  const m = wholes[0]?.numerator ?? 0n;
  if (m < 2n || !wholes.every((value) => value?.isInteger)) {
    throw new ReckonerError("inv_mod takes a matrix of whole numbers and a modulus of 2 or more");
  }
  const whole = (e: Tree): bigint => rationalOf(canonical(e))?.numerator ?? 0n;
  const determinant = whole(checkedDeterminant(context, a));
  if (gcd(determinant, m) !== 1n) {
    throw new ReckonerError(
      `The matrix has no inverse modulo ${m}: its determinant ${determinant} shares a factor with ${m}`,
    );
  }
  const unit = inverseModulo(determinant, m);
  context.step`The inverse of the determinant modulo ${modulus} is ${
    num(unit)
  }; multiply the adjugate by it`;
  const rows = context.quietly(() => {
    const inverse = mapGrid(
      checkedInverse(context, a),
      (entry) => num(modulo(whole(verbatim.mul(entry, num(determinant))) * unit, m)),
    );
    const back = checkedProduct(context, a, inverse);
    const isIdentity = back.every((row, i) =>
      row.every((e, j) => modulo(whole(e), m) === (i === j ? 1n : 0n))
    );
    if (!isIdentity) throw failedCheck("inverse");
    return inverse;
  });
  return matrix(rows);
}

const BY_ELIMINATION = "a second elimination, with error bounds, gives the same determinant";
const MULTIPLIED_BACK = "the matrix times the answer is the identity";

export const SQUARE_MATRIX_OPERATIONS = {
  trace: ofSquare("the answer equals the sum of the diagonal", (context, a) => {
    const total = verbatim.add(...a.map((row, i) => row[i]));
    context.step`Add the diagonal: ${total}`;
    return checkedEntry(context, total);
  }),
  det: ofSquare(BY_ELIMINATION, checkedDeterminant),
  inv: ofSquare(MULTIPLIED_BACK, (context, a) => matrix(checkedInverse(context, a))),
  inv_mod: ofSquare(MULTIPLIED_BACK, inverseModuloNumber),
  matrix_power: ofSquare(
    "each product is multiplied out again",
    (context, a, n) => matrix(checkedPower(context, a, requireScalar(n))),
  ),
  expm: ofSquare(
    "each entry agrees with the power series to 24 digits",
    (context, a) => matrix(checkedExponential(context, a)),
  ),
  cofactor_matrix: ofSquare(BY_ELIMINATION, (context, a) => matrix(cofactors(context, a))),
  adjugate: ofSquare(BY_ELIMINATION, (context, a) => {
    const rows = transposed(cofactors(context, a));
    context.step`The adjugate is the transpose of the matrix of cofactors`;
    return matrix(rows);
  }),
};
