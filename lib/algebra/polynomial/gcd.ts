/** Greatest common divisors, square-free parts and resultants. */
import { abs, bitLength, gcd, integerRoot } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import { spend } from "../../numerics/budget.ts";
import * as M from "./modular.ts";
import * as P from "./poly.ts";
import type { Poly } from "./poly.ts";

function height(p: Poly): bigint {
  return P.numbersOf(p).reduce(
    (most, { numerator }) => abs(numerator) > most ? abs(numerator) : most,
    0n,
  );
}

/** The polynomial with small coefficients whose value at `base` is `value`. */
function fromDigits(value: Poly, variable: number, base: bigint): Poly {
  const digits: Poly[] = [];
  while (!P.isZero(value)) {
    const digit = P.mapNumbers(value, ({ numerator }) => Rational.of(M.balanced(numerator, base)));
    digits.push(digit);
    value = P.mapNumbers(P.sub(value, digit), ({ numerator }) => Rational.of(numerator / base));
  }
  return P.fromCoefficients(variable, digits);
}

/**
 * For whole coefficients, by evaluation at a large number (Char, Geddes and Gonnet, 1989). A guess
 * that divides both is the greatest, and a large enough number always yields one.
 */
function gcdOverIntegers(a: Poly, b: Poly): Poly {
  if (P.isZero(a) || P.isZero(b)) return P.add(a, b);
  const common = Rational.of(gcd(P.content(a).numerator, P.content(b).numerator));
  if (P.isNumber(a) || P.isNumber(b)) return common;
  [a, b] = [P.primitive(a), P.primitive(b)];
  const variable = Math.min(P.mainVariable(a), P.mainVariable(b));
  const [first, second] = [height(a), height(b)];
  for (
    let base = 2n * (first < second ? first : second) + 29n;;
    base = base * (integerRoot(base, 4) + 1n) + 1n
  ) {
    const bits = bitLength(base) * Math.max(P.degreeIn(a, variable), P.degreeIn(b, variable));
    spend(1 + (bits / 300) ** 2);
    const [p, q] = [a, b].map((poly) => P.substitute(poly, variable, Rational.of(base)));
    const guess = P.primitive(fromDigits(gcdOverIntegers(p, q), variable, base));
    if (!P.isZero(guess) && P.divide(a, guess) && P.divide(b, guess)) return P.scale(guess, common);
  }
}

/** The primitive greatest common divisor. */
export function commonFactor(a: Poly, b: Poly): Poly {
  if (P.isZero(a) || P.isZero(b)) return P.primitive(P.add(a, b));
  if (P.isNumber(a) || P.isNumber(b)) return P.ONE;
  for (const [p, q] of [[a, b], [b, a]]) {
    const unshared = P.variablesOf(p).find((variable) => P.degreeIn(q, variable) === 0);
    if (unshared !== undefined) return P.coefficientsIn(p, unshared).reduce(commonFactor, q);
  }
  return P.primitive(gcdOverIntegers(P.primitive(a), P.primitive(b)));
}

/** The greatest factor that is free of `variable`. */
export function contentIn(p: Poly, variable: number): Poly {
  return P.coefficientsIn(p, variable).reduce(commonFactor, P.ZERO);
}

/** Yun's algorithm, for a polynomial with no factor free of `variable`. */
export function squareFreeParts(p: Poly, variable: number): [part: Poly, times: number][] {
  const parts: [Poly, number][] = [];
  let slope = P.derivative(p, variable);
  for (let times = 0; !P.isNumber(p); times++) {
    const common = commonFactor(p, slope);
    if (times > 0 && !P.isNumber(common)) parts.push([common, times]);
    p = P.exactQuotient(p, common);
    slope = P.sub(P.exactQuotient(slope, common), P.derivative(p, variable));
  }
  return parts;
}

/** The determinant of Sylvester's matrix up to sign, by Bareiss's elimination. */
export function resultant(a: Poly, b: Poly, variable: number): Poly {
  const [left, right] = [a, b].map((p) => P.coefficientsIn(p, variable));
  const size = left.length + right.length - 2;
  spend(size ** 3);
  const shifted = (coefficients: readonly Poly[]): Poly[][] =>
    Array.from(
      { length: size + 1 - coefficients.length },
      (_, shift) => Array.from({ length: size }, (_, k) => coefficients[k - shift] ?? P.ZERO),
    );
  let rows = [...shifted(left), ...shifted(right)];
  let previous = P.ONE;
  while (rows.length > 0) {
    const pivot = rows.find((row) => !P.isZero(row[0]));
    if (!pivot) return P.ZERO;
    rows = rows.filter((row) => row !== pivot).map((row) =>
      row.slice(1).map((entry, k) =>
        P.exactQuotient(P.sub(P.mul(entry, pivot[0]), P.mul(row[0], pivot[k + 1])), previous)
      )
    );
    previous = pivot[0];
  }
  return previous;
}
