/** Polynomials over the rationals in numbered variables. */
import { abs, gcd, lcm } from "../../numbers/integers.ts";
import { lastOf } from "../../numbers/lists.ts";
import { Rational } from "../../numbers/rational.ts";
import { spend } from "../../numerics/budget.ts";
import { rationalPower } from "../canonical/surds.ts";
import { allowDegree } from "../limits.ts";

/** A polynomial in its lowest-numbered variable, lowest power first, of degree one or more. */
interface Nested {
  readonly variable: number;
  readonly coefficients: readonly Poly[];
}

export type Poly = Rational | Nested;

export const ZERO: Poly = Rational.ZERO;
export const ONE: Poly = Rational.ONE;

export function isNumber(p: Poly): p is Rational {
  return p instanceof Rational;
}

export function isZero(p: Poly): boolean {
  return isNumber(p) && p.isZero;
}

export function mainVariable(p: Poly): number {
  return isNumber(p) ? Infinity : p.variable;
}

function nest(variable: number, coefficients: Poly[]): Poly {
  spend(coefficients.length);
  while (coefficients.length > 1 && isZero(lastOf(coefficients))) coefficients.pop();
  return coefficients.length > 1 ? { variable, coefficients } : coefficients[0] ?? ZERO;
}

export function monomial(variable: number, degree = 1): Poly {
  allowDegree(degree);
  return nest(variable, [...new Array<Poly>(degree).fill(ZERO), ONE]);
}

export function mapNumbers(p: Poly, change: (value: Rational) => Rational): Poly {
  return isNumber(p)
    ? change(p)
    : nest(p.variable, p.coefficients.map((c) => mapNumbers(c, change)));
}

export function scale(p: Poly, by: Rational): Poly {
  return by.isOne ? p : mapNumbers(p, (value) => value.isZero ? value : value.mul(by));
}

export function neg(p: Poly): Poly {
  return mapNumbers(p, (value) => value.neg());
}

export function add(a: Poly, b: Poly): Poly {
  if (mainVariable(a) > mainVariable(b)) [a, b] = [b, a];
  if (isZero(b)) return a;
  if (isNumber(a)) return a.add(b as Rational);
  const [left, right] = [a.coefficients, coefficientsIn(b, a.variable)];
  const [longer, shorter] = left.length < right.length ? [right, left] : [left, right];
  return nest(a.variable, longer.map((c, i) => i < shorter.length ? add(c, shorter[i]) : c));
}

export function sub(a: Poly, b: Poly): Poly {
  return add(a, neg(b));
}

export function mul(a: Poly, b: Poly): Poly {
  if (mainVariable(a) > mainVariable(b)) [a, b] = [b, a];
  if (isNumber(b)) return scale(a, b);
  const { variable, coefficients: left } = a as Nested;
  const right = coefficientsIn(b, variable);
  allowDegree(left.length + right.length - 2);
  const result = new Array<Poly>(left.length + right.length - 1).fill(ZERO);
  left.forEach((p, i) => {
    if (isZero(p)) return;
    spend(right.length * (isNumber(p) && abs(p.numerator) > 1e100 ? 8 : 1));
    right.forEach((q, j) =>
      result[i + j] = isZero(q) ? result[i + j] : add(result[i + j], mul(p, q))
    );
  });
  return nest(variable, result);
}

/** `p` times each of the first `count` powers of a variable. */
export function multiples(variable: number, p: Poly, count: number): Poly[] {
  return Array.from({ length: count }, (_, k) => mul(p, monomial(variable, k)));
}

export function pow(p: Poly, n: number): Poly {
  if (isNumber(p)) return rationalPower(p, BigInt(n));
  allowDegree(n * (p.coefficients.length - 1));
  if (n < 2) return n ? p : ONE;
  const half = pow(p, n >> 1);
  return mul(mul(half, half), n % 2 ? p : ONE);
}

export function equals(a: Poly, b: Poly): boolean {
  if (isNumber(a) || isNumber(b)) return isNumber(a) && isNumber(b) && a.equals(b);
  return a.variable === b.variable && a.coefficients.length === b.coefficients.length &&
    a.coefficients.every((c, i) => equals(c, b.coefficients[i]));
}

/** Lowest power first. */
export function coefficientsIn(p: Poly, variable: number): readonly Poly[] {
  if (isNumber(p) || p.variable > variable) return [p];
  if (p.variable === variable) return p.coefficients;
  const table = p.coefficients.map((c) => coefficientsIn(c, variable));
  const length = Math.max(...table.map((row) => row.length));
  return Array.from({ length }, (_, k) => nest(p.variable, table.map((row) => row[k] ?? ZERO)));
}

export function fromCoefficients(variable: number, coefficients: readonly Poly[]): Poly {
  if (coefficients.every((c) => mainVariable(c) > variable)) {
    return nest(variable, [...coefficients]);
  }
  return coefficients.reduce((total, c, k) => add(total, mul(c, monomial(variable, k))), ZERO);
}

export function degreeIn(p: Poly, variable: number): number {
  if (isNumber(p) || p.variable > variable) return 0;
  if (p.variable === variable) return p.coefficients.length - 1;
  return Math.max(...p.coefficients.map((c) => degreeIn(c, variable)));
}

export function variablesOf(p: Poly): number[] {
  return isNumber(p) ? [] : [...new Set([p.variable, ...p.coefficients.flatMap(variablesOf)])];
}

export function derivative(p: Poly, variable: number): Poly {
  const lowered = coefficientsIn(p, variable).slice(1).map((c, k) => scale(c, Rational.of(k + 1)));
  return fromCoefficients(variable, lowered);
}

export function substitute(p: Poly, variable: number, value: Poly): Poly {
  return coefficientsIn(p, variable).reduceRight((total, c) => add(mul(total, value), c));
}

export interface Term {
  coefficient: Rational;
  powers: (readonly [variable: number, degree: number])[];
}

export function termsOf(p: Poly): Term[] {
  if (isNumber(p)) return p.isZero ? [] : [{ coefficient: p, powers: [] }];
  return p.coefficients.flatMap((c, k) =>
    termsOf(c).map((term): Term =>
      k ? { ...term, powers: [[p.variable, k], ...term.powers] } : term
    )
  );
}

export function fromTerm({ coefficient, powers }: Term): Poly {
  return powers.reduce((total: Poly, power) => mul(total, monomial(...power)), coefficient);
}

export function numbersOf(p: Poly): Rational[] {
  return isNumber(p) ? [p] : p.coefficients.flatMap(numbersOf);
}

export function leadingNumber(p: Poly): Rational {
  return isNumber(p) ? p : leadingNumber(lastOf(p.coefficients));
}

/** The number to divide by for coprime whole coefficients, the leading one positive. */
export function content(p: Poly): Rational {
  let [top, bottom] = [0n, 1n];
  for (const { numerator, denominator } of numbersOf(p)) {
    if (top !== 1n) top = gcd(top, numerator);
    if (denominator !== 1n) bottom = lcm(bottom, denominator);
  }
  return Rational.of(leadingNumber(p).sign < 0 ? -top : top, bottom);
}

export function primitive(p: Poly): Poly {
  return isZero(p) ? p : scale(p, Rational.ONE.div(content(p)));
}

/** Long division in `variable`; undefined if the divisor's leading coefficient fails to divide. */
export function divideWithRemainder(a: Poly, b: Poly, variable: number): [Poly, Poly] | undefined {
  const [rest, divisor] = [[...coefficientsIn(a, variable)], coefficientsIn(b, variable)];
  const quotient: Poly[] = [];
  while (rest.length >= divisor.length) {
    const next = divide(lastOf(rest), lastOf(divisor));
    rest.pop();
    if (!next) return undefined;
    quotient.push(next);
    if (isZero(next)) continue;
    spend(divisor.length);
    const offset = rest.length + 1 - divisor.length;
    divisor.slice(0, -1).forEach((c, i) => rest[offset + i] = sub(rest[offset + i], mul(next, c)));
  }
  return [fromCoefficients(variable, quotient.reverse()), fromCoefficients(variable, rest)];
}

/** The quotient, if `b` divides `a`. */
export function divide(a: Poly, b: Poly): Poly | undefined {
  if (isZero(a)) return a;
  if (isNumber(b)) return scale(a, Rational.ONE.div(b));
  if (mainVariable(a) > b.variable) return undefined;
  const result = divideWithRemainder(a, b, mainVariable(a));
  return result && isZero(result[1]) ? result[0] : undefined;
}

/** The quotient by a known factor. */
export function exactQuotient(a: Poly, factor: Poly): Poly {
  const quotient = divide(a, factor);
  if (!quotient) throw new Error("A known factor left a remainder");
  return quotient;
}

/** Long division of polynomials in one variable, which no leading coefficient can stop. */
export function divideUnivariate(a: Poly, b: Poly, variable: number): [Poly, Poly] {
  const result = divideWithRemainder(a, b, variable);
  if (!result) throw new Error("The divisor's leading coefficient is not a number");
  return result;
}
