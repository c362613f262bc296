/** The little matrix arithmetic that linear systems need. */
import { lcm } from "../../numbers/integers.ts";
import { add, div, mul, sum } from "../canonical/arithmetic.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { splitCoefficient, termsOf } from "../expression/inspect.ts";
import { type Expr, num, ONE, ZERO } from "../expression/tree.ts";
import { cancel, topAndBottom } from "../polynomial/forms.ts";
import { numberedSymbols, solveLinear } from "../transforms/coefficients.ts";

export type Square = Expr[][];

export function timesVector(A: Square, v: readonly Expr[]): Expr[] {
  return A.map((row) => cancel(sum(row.map((entry, j) => mul(entry, v[j])))));
}

/** A·B + shift·I. */
function timesAndShifted(A: Square, B: Square, shift: Expr): Square {
  return A.map((row, i) =>
    row.map((_, j) =>
      cancel(add(i === j ? shift : ZERO, ...row.map((entry, k) => mul(entry, B[k][j]))))
    )
  );
}

function zeroLike(A: Square): Square {
  return A.map((row) => row.map(() => ZERO));
}

/**
 * The coefficients of det(r·I − A) and of the adjugate of r·I − A, lowest power first, by the
 * recurrence of Faddeev and Le Verrier.
 */
export function resolventOf(A: Square): { characteristic: Expr[]; adjugate: Square[] } {
  const characteristic: Expr[] = [ONE];
  const adjugate: Square[] = [];
  for (let k = 1; k <= A.length; k++) {
    const B = timesAndShifted(A, adjugate[0] ?? zeroLike(A), characteristic[0]);
    const trace = sum(A.flatMap((row, i) => row.map((entry, j) => mul(entry, B[j][i]))));
    adjugate.unshift(B);
    characteristic.unshift(cancel(div(trace, num(-k))));
  }
  return { characteristic, adjugate };
}

/** A basis, with no fractions, of the vectors that a polynomial in A sends to zero. */
export function nullVectorsOf(A: Square, coefficients: readonly Expr[]): Expr[][] {
  const M = coefficients.reduceRight((so, own) => timesAndShifted(A, so, own), zeroLike(A));
  const unknowns = numberedSymbols("K", A.length, ...A.flat()).reverse();
  // Eliminating from the last entry leaves the first ones free, so that they come out positive.
  const solved = solveLinear(
    M.map((row) => sum(row.map((entry, j) => mul(entry, unknowns[j])))),
    unknowns.toReversed(),
  );
  return (solved?.free ?? []).toReversed().map((free) => {
    const v = (solved?.values ?? []).toReversed().map((value) => differentiate(value, free));
    const scale = v.reduce((so, entry) => {
      const [top, bottom] = topAndBottom(mul(so, entry));
      const denominators = termsOf(top).map((term) => splitCoefficient(term)[0].denominator);
      return mul(so, bottom, num(denominators.reduce(lcm)));
    }, ONE);
    return v.map((entry) => cancel(mul(scale, entry)));
  });
}

/**
 * With p(A)·v = 0 and p(D)·φ = 0, the vector (p(D) − p(A))/(D − A)·φ·v solves D·y = A·y, whether D
 * differentiates or shifts. `operator` gives a polynomial in D, by its coefficients, applied to φ.
 */
export function solutionFrom(
  A: Square,
  p: readonly Expr[],
  v: Expr[],
  operator: (coefficients: Expr[]) => Expr,
): Expr[] {
  let [total, power] = [v.map((): Expr => ZERO), v];
  for (let k = 1; k < p.length; k++) {
    const weight = operator(p.slice(k));
    total = total.map((entry, i) => add(entry, mul(weight, power[i])));
    power = timesVector(A, power);
  }
  return total;
}
