/** Linear systems, with any coefficients. */
import { lastOf } from "../../numbers/lists.ts";
import { add, mul, sub, sum } from "../canonical/arithmetic.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { type Expr, relation, type Sym } from "../expression/tree.ts";
import { isConstant } from "../expression/walk.ts";
import { rowReduce } from "../polynomial/linear.ts";
import * as P from "../polynomial/poly.ts";
import type { Poly } from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import type { Quotient } from "../polynomial/quotient.ts";
import { Ring } from "../polynomial/ring.ts";
import { isPolynomialIn, type Solution } from "./solutions.ts";

export function byRowReduction(
  context: Context,
  equations: Expr[],
  unknowns: Sym[],
): Solution[] | undefined {
  const ring = new Ring(equations, unknowns);
  const tops = equations.map((e) => ring.toQuotient(e).top);
  const isLinear = (p: Poly): boolean =>
    P.termsOf(p).every(({ powers }) =>
      powers.reduce((n, [v, k]) => v < unknowns.length ? n + k : n, 0) <= 1
    );
  if (!isPolynomialIn(ring, unknowns) || !tops.every(isLinear)) return undefined;
  const rows = tops.map((p) => [
    ...unknowns.map((_, i) => Q.of(P.coefficientsIn(p, i)[1] ?? P.ZERO)),
    Q.of(P.neg(unknowns.reduce((rest, _, i) => P.coefficientsIn(rest, i)[0], p))),
  ]);
  const sidesOf = (
    row: Quotient[],
  ): Expr[] => [
    sum(unknowns.map((x, i) => mul(ring.toFraction(row[i]), x))),
    ring.toFraction(lastOf(row)),
  ];
  const show = (how: string): void => {
    if (rows.length <= 8) {
      context.step`${how}: ${rows.map((row) => relation("=", ...sidesOf(row)))}`;
    }
  };
  show("Gather the unknowns on the left");
  const isNil = (entry: Quotient): boolean =>
    P.isNumber(entry.top) ? Q.isZero(entry) : vanishes(ring.toExpr(entry.top));
  const pivots = rowReduce(
    rows,
    isNil,
    (column) => show(`Eliminate ${unknowns[column].name} from all equations but one`),
  );
  if (!pivots) {
    context.step`The equations contradict each other`;
    if (ring.kernels.slice(unknowns.length).some((kernel) => !isConstant(kernel))) {
      context.note`There may be solutions for special values of the parameters`;
    }
    return [];
  }
  return [
    new Map(pivots.map((column, i) => {
      const [left, right] = sidesOf(rows[i]);
      return [unknowns[column].name, add(sub(right, left), unknowns[column])];
    })),
  ];
}
