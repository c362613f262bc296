/** Functions of a square matrix, by Sylvester's formula, which covers defective matrices too. */
import * as C from "../../numerics/complex.ts";
import { allDefined } from "../all_of.ts";
import { call, div, exp, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { approximate, isReal, signOf } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import { hasNumericRoot, isZero } from "../expression/inspect.ts";
import { type Expr, matrix, num, numericRoot, ONE, TWO, ZERO } from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { isConstant } from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import {
  type Adjugate,
  adjugateFor,
  type Eigenvalue,
  eigenvaluesOf,
  isSimpleDecimal,
  MOST_WORKING_ROOT_SIZE,
} from "./eigen.ts";
import {
  asOneNumber,
  type Grid,
  gridOf,
  gridProduct,
  gridSum,
  identityGrid,
  mapGrid,
  neatEntry,
  scaledGrid,
  shiftedGrid,
} from "./grid.ts";

/** f(A) is the sum over these of f's Taylor coefficient of this `order` at `value`, times `part`. */
export interface Component {
  value: Expr;
  order: number;
  part: Grid;
}

/** The projection on one generalised eigenspace, as a polynomial in the matrix. */
function projection(a: Grid, own: Eigenvalue, others: readonly Eigenvalue[]): Grid {
  const identity = identityGrid(a.length);
  const nilpotent = shiftedGrid(a, own.value);
  let result: Grid = identity;
  for (const other of others) {
    const reciprocal = neatEntry(pow(sub(own.value, other.value), -1));
    // On this eigenspace A − μI is (λ − μ)I + N, whose inverse is a finite geometric series.
    let series: Grid = identity;
    for (let k = 1; k < own.times; k++) {
      series = gridSum(identity, scaledGrid(gridProduct(nilpotent, series), neg(reciprocal)));
    }
    const factor = scaledGrid(gridProduct(shiftedGrid(a, other.value), series), reciprocal);
    for (let k = 0; k < other.times; k++) result = gridProduct(result, factor);
  }
  return result;
}

/** At a simple eigenvalue the adjugate of λI − A is a multiple of the projection, whose trace is 1. */
function simpleProjection(adjugate: Adjugate, value: Expr): Grid {
  const multiple = gridOf(adjugate.size, adjugate.size, (i, j) => adjugate.at(value, i, j));
  return scaledGrid(multiple, neatEntry(pow(sum(multiple.map((row, i) => row[i])), -1)));
}

export function componentsOf(context: Context, a: Grid): Component[] {
  const values = eigenvaluesOf(context, a, MOST_WORKING_ROOT_SIZE);
  const adjugate = adjugateFor(a, values);
  return values.flatMap((own) => {
    const { value } = own;
    const components: Component[] = [];
    let part = adjugate && isSimpleDecimal(own)
      ? simpleProjection(adjugate, value)
      : projection(a, own, values.filter((other) => other !== own));
    context.step`The projection that belongs to the eigenvalue ${value} is ${matrix(part)}`;
    for (let order = 0; order < own.times && !part.flat().every(isZero); order++) {
      components.push({ value, order, part });
      if (order + 1 < own.times) part = gridProduct(shiftedGrid(a, value), part);
    }
    return components;
  });
}

function partsOf(e: Expr): [re: Expr, im: Expr] | undefined {
  if (!hasNumericRoot(e) || !isConstant(e)) return realAndImaginary(e);
  const [re, im] = (["re", "im"] as const).map((name) => {
    const part = numericRoot(() => C.of(settledValue(e, new Map())[name]));
    return C.mayBeZero(approximate(part) ?? C.ONE) ? ZERO : part;
  });
  return [re, im];
}

function combined(size: number, terms: readonly [weight: Expr, part: Grid][]): Expr[][] {
  return gridOf(
    size,
    size,
    (i, j) => asOneNumber(sum(terms.map(([weight, part]) => mul(part[i][j], weight)))),
  );
}

/** e^(At). Where A is real, each conjugate pair of eigenvalues gives a cosine and a sine. */
export function exponentialOf(context: Context, a: Grid, t: Expr): Expr[][] {
  const isRealMatrix = a.flat().every(isReal);
  const components = componentsOf(context, a);
  const terms = components.flatMap(({ value, order, part }): [Expr, Grid][] => {
    const polynomial = div(pow(t, order), call("factorial", num(order)));
    const [growth, frequency] = (isRealMatrix && partsOf(value)) || [];
    const entries = frequency && !isZero(frequency) &&
      allDefined(part.map((row) => allDefined(row.map(partsOf))));
    if (!growth || !frequency || !entries) return [[mul(polynomial, exp(mul(value, t))), part]];
    // Of a conjugate pair, the one above the real axis gives half of the whole.
    const side = signOf(frequency);
    if (side === -1) return [];
    const doubled = (entry: Expr): Expr => neatEntry(mul(side ? TWO : ONE, entry));
    const size = mul(polynomial, exp(mul(growth, t)));
    return [
      [mul(size, call("cos", mul(frequency, t))), mapGrid(entries, ([re]) => doubled(re))],
      [mul(size, call("sin", mul(frequency, t))), mapGrid(entries, ([, im]) => doubled(neg(im)))],
    ];
  });
  context.step`Multiply each projection by the exponential of its eigenvalue, and add`;
  return combined(a.length, terms);
}

/** A^n for any exponent, and the least whole n for which it holds: a zero eigenvalue is left out. */
export function generalPower(
  context: Context,
  a: Grid,
  n: Expr,
): { rows: Expr[][]; least: number } {
  const components = componentsOf(context, a);
  const terms = components.filter(({ value }) => !isZero(value)).map((
    { value, order, part },
  ): [Expr, Grid] => {
    const choices = Array.from({ length: order }, (_, k) => div(sub(n, num(k)), num(k + 1)));
    return [mul(...choices, pow(value, sub(n, num(order)))), part];
  });
  context.step`Multiply each projection by the power of its eigenvalue, and add`;
  return { rows: combined(a.length, terms), least: components.length - terms.length };
}
