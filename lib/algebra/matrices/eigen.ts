/** The characteristic polynomial, eigenvalues, eigenvectors and Jordan chains. */
import { ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import { attempt, spend, TooLarge } from "../../numerics/budget.ts";
import { add, div, mul, neg, pow, product, sqrt, sub } from "../canonical/arithmetic.ts";
import { approximate } from "../canonical/signs.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { hasNumericRoot, isZero } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, I, list, matrix, num, ONE, type Sym, TWO } from "../expression/tree.ts";
import { contains, freshSymbol, isConstant } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asQuotient, polynomialFrom } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import { simplify } from "../simplify/simplify.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";
import { numericalRoots } from "../solve/numerical_roots.ts";
import { type Domain, inDomain } from "./domain.ts";
import { kernelOf, reducedGrid } from "./elimination.ts";
import {
  type Grid,
  gridProduct,
  identityGrid,
  innerProduct,
  neatEntry,
  shiftedGrid,
  transposed,
} from "./grid.ts";

export interface Eigenvalue {
  value: Expr;
  /** Its multiplicity as a root. */
  times: number;
}

/** The coefficients of det(λI − A), lowest power first, by Berkowitz's method (1984). */
export function characteristicCoefficients(a: Grid): Expr[] {
  return inDomain(a, <T>(domain: Domain<T>, rows: T[][], scale: T): Expr[] => {
    const { zero, one, times, minus } = domain;
    const negatedDot = (u: readonly T[], v: readonly T[]): T =>
      v.reduce((so, entry, k) => minus(so, times(u[k], entry)), zero);
    let highestFirst = [one];
    for (const [n, row] of rows.entries()) {
      const block = rows.slice(0, n);
      const toeplitz = [one, minus(zero, row[n])];
      let column = block.map((own) => own[n]);
      for (let k = 0; k < n; k++) {
        spend(n * n / 4);
        toeplitz.push(negatedDot(row, column));
        column = block.map((own) => minus(zero, negatedDot(own, column)));
      }
      highestFirst = toeplitz.map((_, i) => {
        const reversed = toeplitz.slice(0, i + 1).reverse();
        return minus(zero, negatedDot(reversed, highestFirst.slice(0, i + 1)));
      });
    }
    let power = one;
    return highestFirst.map((coefficient) => {
      const value = domain.fraction(coefficient, power);
      power = times(power, scale);
      return value;
    }).reverse();
  });
}

/** A root by the cubic or quartic formula with more parts than this is of less use than its digits. */
const MOST_ROOT_SIZE = 70;

/** With the discriminant simplified first, so that a rotation has cos t ± I·sin t. */
function rootsOfQuadratic([c, b, a]: readonly Expr[]): Expr[] {
  const discriminant = simplify(neatEntry(sub(pow(b, 2), mul(num(4), a, c))));
  const [split, plain] = [eitherSquareRoot(discriminant), sqrt(discriminant)];
  const root = contains(discriminant, I) ? shortest(split, plain) : split;
  return [neg(root), root].map((own) => {
    const value = div(sub(own, b), mul(TWO, a));
    return isConstant(value)
      ? neatEntry(value)
      : add(neatEntry(div(b, mul(num(-2), a))), div(own, mul(TWO, a)));
  });
}

function rootsOfFactor(context: Context, factor: Expr[], x: Sym, mostSize: number): Expr[] {
  if (factor.length === 2) return [neatEntry(div(neg(factor[0]), factor[1]))];
  if (factor.length === 3) return rootsOfQuadratic(factor);
  const byFormula = (): Expr[] => context.quietly(() => context.polynomialRoots(factor, x));
  if (!factor.every(isConstant)) return byFormula();
  const exact = attempt(byFormula, 10 * FORM_ALLOWANCE);
  const isUsable = exact?.length === factor.length - 1 &&
    exact.every(({ size }) => size <= mostSize);
  const roots = isUsable ? exact : context.quietly(() => numericalRoots(context, factor, x));
  if (!roots) throw new ReckonerError("The eigenvalues lie too close together to be told apart");
  return roots;
}

function byPosition(a: Eigenvalue, b: Eigenvalue): number {
  const gap = isConstant(a.value) && isConstant(b.value) && approximate(sub(a.value, b.value));
  return gap ? R.sign(gap.re) || R.sign(gap.im) : 0;
}

/** Equal values as one, in ascending order of real and then of imaginary part. */
function gathered(values: readonly Eigenvalue[]): Eigenvalue[] {
  const found: Eigenvalue[] = [];
  for (const { value, times } of values) {
    const known = found.find((other) => vanishes(sub(other.value, value)));
    if (known) known.times += times;
    else found.push({ value, times });
  }
  return found.sort(byPosition);
}

export function isTriangular(a: Grid): boolean {
  return [a, transposed(a)].some((own) => own.every((row, i) => row.slice(0, i).every(isZero)));
}

/** The distinct eigenvalues. `mostSize` is the longest closed form wanted past the quadratic. */
export function eigenvaluesOf(context: Context, a: Grid, mostSize = MOST_ROOT_SIZE): Eigenvalue[] {
  if (isTriangular(a)) {
    context.step`The matrix is triangular, so its eigenvalues stand on its diagonal`;
    return gathered(a.map((row, i) => ({ value: row[i], times: 1 })));
  }
  const x = freshSymbol(["lambda", "mu"], a.flat());
  const polynomial = polynomialFrom(characteristicCoefficients(a), x);
  context.step`The characteristic equation det(${x}*I - A) = 0 is ${polynomial} = 0`;
  const [ring, { top }] = asQuotient(polynomial, x);
  const factors = factorPoly(top).factors.filter(([factor]) => P.degreeIn(factor, 0) > 0);
  if (factors.length > 1 || factors[0][1] > 1) {
    const shown = product(factors.map(([factor, times]) => pow(ring.toExpr(factor), times)));
    context.step`Factor: ${shown} = 0`;
  }
  const values = gathered(factors.flatMap(([factor, times]) => {
    const coefficients = P.coefficientsIn(factor, 0).map((c) => neatEntry(ring.toExpr(c)));
    return rootsOfFactor(context, coefficients, x, mostSize).map((value) => ({ value, times }));
  }));
  context.step`Its roots are ${values.map(({ value }) => value)}`;
  return values;
}

/** Eigenvectors are rational functions of their eigenvalue, so its form must be short. */
export const MOST_WORKING_ROOT_SIZE = 14;

export interface Eigenspace extends Eigenvalue {
  vectors: Expr[][];
  /** The vectors are a basis wherever this is not zero. */
  minor: Expr;
}

export function isSimpleDecimal({ value, times }: Eigenvalue): boolean {
  return times === 1 && hasNumericRoot(value);
}

/** The adjugate of λI − A, whose entries are polynomials in λ. */
export interface Adjugate {
  size: number;
  at(lambda: Expr, row: number, column: number): Expr;
}

/** The work on eigenvalues that have no closed form rises as the fourth power of the size. */
const MOST_DECIMAL_SIZE = 16;

/** By the recurrence of Faddeev and LeVerrier; undefined unless some eigenvalue is known only in decimals. */
export function adjugateFor(a: Grid, values: readonly Eigenvalue[]): Adjugate | undefined {
  if (!values.some(isSimpleDecimal)) return undefined;
  if (a.length > MOST_DECIMAL_SIZE) {
    throw new TooLarge(
      `Where eigenvalues have no closed form, eigenvectors and functions of a matrix are found for up to ${MOST_DECIMAL_SIZE} rows`,
    );
  }
  const lowestFirst: Grid[] = [identityGrid(a.length)];
  for (const coefficient of characteristicCoefficients(a).slice(1, -1).reverse()) {
    lowestFirst.unshift(shiftedGrid(gridProduct(a, lowestFirst[0]), neg(coefficient)));
  }
  return {
    size: a.length,
    at: (lambda, i, j) => neatEntry(polynomialFrom(lowestFirst.map((own) => own[i][j]), lambda)),
  };
}

/** A column of the adjugate that is not zero, scaled to end in 1. */
function simpleEigenvector({ size, at }: Adjugate, value: Expr): Expr[][] {
  for (let j = 0; j < size; j++) {
    const column = Array.from({ length: size }, (_, i) => at(value, i, j));
    const last = column.findLast((entry) => !isZero(entry));
    if (last) return [column.map((entry) => neatEntry(div(entry, last)))];
  }
  return [];
}

export function eigenspacesOf(context: Context, a: Grid): Eigenspace[] {
  const values = eigenvaluesOf(context, a, MOST_WORKING_ROOT_SIZE);
  const adjugate = a.flat().every(isConstant) ? adjugateFor(a, values) : undefined;
  return values.map(({ value, times }) => {
    if (adjugate && isSimpleDecimal({ value, times })) {
      const vectors = simpleEigenvector(adjugate, value);
      context
        .step`For the eigenvalue ${value}, subtract it along the diagonal; the null space is spanned by ${
        vectors.map((vector) => list(vector))
      }`;
      return { value, times, vectors, minor: ONE };
    }
    const reduction = reducedGrid(shiftedGrid(a, value));
    const vectors = kernelOf(reduction);
    context.step`For the eigenvalue ${value}, subtract it along the diagonal and reduce to ${
      matrix(reduction.rows())
    }, whose null space is spanned by ${vectors.map((vector) => list(vector))}`;
    return { value, times, vectors, minor: reduction.minor() };
  });
}

/** The Jordan chains of an eigenvalue, longest first. Each starts with its eigenvector. */
export function jordanChains(a: Grid, { value, times }: Eigenvalue): Expr[][][] {
  const shifted = shiftedGrid(a, value);
  const kernels: Expr[][][] = [[]];
  for (let power: Grid = shifted; kernels.length <= times; power = gridProduct(power, shifted)) {
    const kernel = kernelOf(reducedGrid(power));
    kernels.push(kernel);
    if (kernel.length >= times) break;
  }
  let chains: Expr[][][] = [];
  for (let level = kernels.length - 1; level > 0; level--) {
    chains = chains.map((chain) => [shifted.map((row) => innerProduct(row, chain[0])), ...chain]);
    const taken = [...kernels[level - 1], ...chains.map(([vector]) => vector)];
    const candidates = [...taken, ...kernels[level]];
    if (candidates.length === 0) continue;
    const fresh = reducedGrid(transposed(candidates)).pivots.filter((i) => i >= taken.length);
    chains.push(...fresh.map((i) => [candidates[i]]));
  }
  return chains;
}
