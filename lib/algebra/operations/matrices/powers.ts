/** Powers, roots and the exponential of a square matrix. */
import { ReckonerError } from "../../../errors.ts";
import { bitLength } from "../../../numbers/integers.ts";
import { TooLarge } from "../../../numerics/budget.ts";
import { div, pow, product } from "../../canonical/arithmetic.ts";
import { isInteger } from "../../canonical/signs.ts";
import { canonical } from "../../canonical/substitute.ts";
import { allHold, checkExponential, checkProduct } from "../../check/matrices.ts";
import type { Context } from "../../context.ts";
import { isZero, rationalOf } from "../../expression/inspect.ts";
import {
  type Expr,
  matrix,
  num,
  ONE,
  ratio,
  relation,
  sym,
  type Tree,
  type Typed,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import {
  freshSymbol,
  isConstant,
  mentions,
  substituteVerbatim,
  symbolsOf,
} from "../../expression/walk.ts";
import { gridDeterminant } from "../../matrices/elimination.ts";
import { exponentialOf, generalPower } from "../../matrices/functions.ts";
import { type Grid, identityGrid, mapGrid, neatEntry, scaledGrid } from "../../matrices/grid.ts";
import { cancel } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import {
  checkedInverse,
  checkedProduct,
  confirm,
  requireDivisors,
  requireRegular,
  worked,
} from "./checked.ts";
import type { Given } from "./shapes.ts";

/** Repeated squaring takes two products for each bit of the exponent. */
const MOST_EXPONENT_BITS = 64;

function wholePower(context: Context, a: Given, n: bigint): Given {
  if (n < 0n) return wholePower(context, checkedInverse(context, a), -n);
  if (n < 2n) return n ? a : identityGrid(a.length);
  if (n === 2n) return checkedProduct(context, a, a);
  const half = wholePower(context, a, n / 2n);
  const [power, conditions] = context.quietly(() =>
    context.withConditions(() => {
      const square = checkedProduct(context, half, half);
      return n % 2n ? checkedProduct(context, square, a) : square;
    })
  );
  context.require(...conditions);
  context.step`${n % 2n ? "Square and multiply once more" : "Square"}, for the power ${`${n}`}: ${
    matrix(power)
  }`;
  return power;
}

/** A formula for A^n, proved by induction: it is right at the least n, and times A it is the next. */
function symbolicPower(context: Context, a: Given, exponent: Typed): Given {
  const index = freshSymbol(["n", "k"], a.flat());
  const n = sym(index.name, false, {
    low: 0,
    high: Infinity,
    includesLow: true,
    includesHigh: false,
    isInteger: true,
  });
  const { rows, least } = generalPower(context, worked(a), n);
  const at = (value: Tree): Given =>
    mapGrid(rows, (entry) => asGiven(substituteVerbatim(entry, new Map([[n.name, value]]))));
  const first = context.quietly(() => wholePower(context, a, BigInt(least)));
  const verdict = allHold([
    () => checkProduct(identityGrid(a.length), first, at(num(least))),
    () => checkProduct(a, rows, at(verbatim.add(n, ONE))),
  ]);
  confirm(context, verdict, "power");
  requireDivisors(context, a, rows);
  if (!isInteger(exponent)) context.note`For whole values of ${exponent}`;
  if (least > 0) context.require(relation("≥", exponent, num(least)));
  else requireRegular(context, gridDeterminant(worked(a)));
  return mapGrid(at(exponent), (entry) => asGiven(canonical(entry)));
}

function principalRoot(context: Context, a: Given, degree: bigint): Given {
  const { rows, least } = generalPower(context, worked(a), ratio(1n, degree));
  if (least > 1) {
    throw new ReckonerError("The matrix has no principal root: its eigenvalue 0 is defective");
  }
  const root = mapGrid(rows, (entry) => asGiven(neatEntry(entry)));
  const power = context.quietly(() => wholePower(context, root, degree - 1n));
  confirm(context, checkProduct(power, root, a), "root");
  requireDivisors(context, a, root);
  context.note`This is the principal root as a matrix, not the root of each entry`;
  return root;
}

export function checkedPower(context: Context, a: Given, exponent: Typed): Given {
  if (!isConstant(exponent)) return symbolicPower(context, a, exponent);
  const value = rationalOf(canonical(exponent));
  if (!value) {
    throw new ReckonerError(
      `The power of a matrix must be a whole number, a fraction or a symbol, not ${
        toText(exponent)
      }`,
    );
  }
  if (bitLength(value.numerator) > MOST_EXPONENT_BITS) {
    throw new TooLarge(`The power of a matrix must be below 2^${MOST_EXPONENT_BITS}`);
  }
  const base = value.isInteger ? a : principalRoot(context, a, value.denominator);
  return wholePower(context, base, value.numerator);
}

/** The symbols that divide every entry, as t does in At. */
function sharedFactor(a: Grid): Expr {
  const entries = a.flat().filter((entry) => !isZero(entry));
  return product(
    symbolsOf(...entries).filter((t) =>
      entries.every((entry) => !mentions(cancel(div(entry, t)), t))
    ),
  );
}

export function checkedExponential(context: Context, a: Given): Given {
  const entries = worked(a);
  const t = sharedFactor(entries);
  const rows = exponentialOf(context, scaledGrid(entries, pow(t, -1)), t);
  confirm(context, checkExponential(a, rows), "exponential");
  requireDivisors(context, a, rows);
  return mapGrid(rows, asGiven);
}
