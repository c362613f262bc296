import * as R from "./ball.ts";
import { TooLarge } from "./budget.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";

/** Coefficients come lowest power first. */
function valueAndSlope(coefficients: Complex[], z: Complex): [Complex, Complex] {
  let [value, slope] = [C.ZERO, C.ZERO];
  for (const coefficient of coefficients.toReversed()) {
    slope = C.add(C.mul(slope, z), value);
    value = C.add(C.mul(value, z), coefficient);
  }
  return [value, slope];
}

/** Aberth's simultaneous iteration, until no root moves by more than 2^-bits of itself. */
function refine(coefficients: Complex[], roots: Complex[], bits: number): void {
  const moving = new Set(roots.keys());
  for (let round = 0; moving.size > 0; round++) {
    if (round > 400) throw new R.Uncertain();
    for (const i of moving) {
      const [value, slope] = valueAndSlope(coefficients, roots[i]).map(C.midpoint);
      const repulsion = roots.filter((_, j) => j !== i)
        .map((other) => C.inverse(C.sub(roots[i], other))).reduce(C.add, C.ZERO);
      const step = C.div(value, C.midpoint(C.sub(slope, C.mul(value, repulsion))));
      roots[i] = C.midpoint(C.sub(roots[i], step));
      if (C.size(step) <= C.size(roots[i]) - bits) moving.delete(i);
    }
  }
}

/**
 * All roots of a polynomial with no repeated root and no root at zero. Each ball holds a root, as
 * one always lies within degree · |p/p′| of a point; and as the balls are apart, each holds its own.
 */
export function polynomialRoots(coefficients: Complex[]): Complex[] {
  const degree = coefficients.length - 1;
  const radius = Math.round((C.size(coefficients[0]) - C.size(coefficients[degree])) / degree);
  const roots = coefficients.slice(1).map((_, k) => {
    const angle = 2 * Math.PI * k / degree + 0.7;
    return C.scale(C.fromNumber(1.1 * Math.cos(angle), 1.1 * Math.sin(angle)), radius);
  });
  refine(coefficients, roots, R.precision() / 2);
  const balls = roots.map((root) => {
    const [value, slope] = valueAndSlope(coefficients, root);
    const error = C.upper(C.div(value, slope)) + Math.log2(degree);
    return C.of(R.widen(root.re, error), R.widen(root.im, error));
  });
  const overlaps = (a: Complex, i: number): boolean =>
    balls.slice(0, i).some((b) => C.mayBeZero(C.sub(a, b)));
  if (balls.some(overlaps)) throw new R.Uncertain();
  // A real polynomial's lone root in a ball that meets the real axis is its own conjugate.
  const isReal = coefficients.every(C.isReal);
  return balls.map((root) => isReal && R.mayBeZero(root.im) ? C.of(root.re) : root);
}

/** A root from {@link polynomialRoots}, taken by Newton's method to the working precision. */
export function polishRoot(coefficients: Complex[], root: Complex): Complex {
  let step = C.ZERO;
  for (let good = 24; good < 4 * R.precision(); good *= 2) {
    root = C.midpoint(C.sub(root, step));
    step = C.div(...valueAndSlope(coefficients, root));
  }
  return C.widen(root, C.upper(step) + Math.log2(coefficients.length));
}

export function polynomialSum(a: Complex[], b: Complex[]): Complex[] {
  return (a.length > b.length ? a : b).map((_, i) => C.add(a[i] ?? C.ZERO, b[i] ?? C.ZERO));
}

export function polynomialProduct(a: Complex[], b: Complex[], mostDegree: number): Complex[] {
  if (a.length + b.length - 2 > mostDegree) {
    throw new TooLarge(`The degree would be more than ${mostDegree}`);
  }
  const result = new Array<Complex>(a.length + b.length - 1).fill(C.ZERO);
  for (const [i, p] of a.entries()) {
    if (C.isExactZero(p)) continue;
    for (const [j, q] of b.entries()) result[i + j] = C.add(result[i + j], C.mul(p, q));
  }
  return result;
}
