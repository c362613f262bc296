/** Polynomials in one variable whose coefficients may hold roots, `I` and parameters. */
import { ReckonerError } from "../../errors.ts";
import { add, div, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { isZero } from "../expression/inspect.ts";
import { type Expr, MINUS_ONE, num, ONE, type Sym, ZERO } from "../expression/tree.ts";
import { coefficientsOf } from "../polynomial/forms.ts";
import { normalForm } from "./algebraic_numbers.ts";

/** Coefficients in normal form, lowest power first, the last not zero. Zero has none. */
export type Dense = readonly Expr[];

export function denseFrom(coefficients: readonly Expr[]): Dense {
  const normal = coefficients.map(normalForm);
  return normal.slice(0, normal.findLastIndex((c) => !isZero(c)) + 1);
}

export function denseOf(e: Expr, x: Sym): Dense {
  const coefficients = coefficientsOf(e, x);
  if (!coefficients) throw new ReckonerError(`Expected a polynomial in ${x.name}`);
  return denseFrom(coefficients);
}

export function leadOf(p: Dense): Expr {
  return p.at(-1) ?? ZERO;
}

export function scaledBy(p: Dense, scale: Expr): Dense {
  return denseFrom(p.map((c) => mul(c, scale)));
}

export function madeMonic(p: Dense): Dense {
  return scaledBy(p, pow(leadOf(p), -1));
}

/** a + scale·b. */
export function plusMultiple(a: Dense, scale: Expr, b: Dense): Dense {
  const length = Math.max(a.length, b.length);
  return denseFrom(Array.from({ length }, (_, k) => add(a[k] ?? ZERO, mul(scale, b[k] ?? ZERO))));
}

export function denseProduct(...factors: Dense[]): Dense {
  return factors.reduce((a, b) => {
    const length = Math.max(0, a.length + b.length - 1);
    return denseFrom(
      Array.from({ length }, (_, k) => sum(a.map((c, i) => mul(c, b[k - i] ?? ZERO)))),
    );
  }, [ONE]);
}

export function densePower(p: Dense, n: number): Dense {
  return denseProduct(...Array<Dense>(n).fill(p));
}

export function denseSlope(p: Dense): Dense {
  return denseFrom(p.slice(1).map((c, k) => mul(num(k + 1), c)));
}

export function longDivision(a: Dense, b: Dense): { quotient: Dense; remainder: Dense } {
  const inverse = normalForm(pow(leadOf(b), -1));
  const rest = [...a];
  const quotient: Expr[] = [];
  for (let k = a.length - b.length; k >= 0; k--) {
    const digit = normalForm(mul(rest[k + b.length - 1], inverse));
    quotient.unshift(digit);
    b.slice(0, -1).forEach((c, i) => rest[k + i] = sub(rest[k + i], mul(digit, c)));
  }
  return { quotient, remainder: denseFrom(rest.slice(0, b.length - 1)) };
}

export function exactQuotient(a: Dense, b: Dense): Dense | undefined {
  const { quotient, remainder } = longDivision(a, b);
  return remainder.length === 0 ? quotient : undefined;
}

/** The monic greatest common divisor, and the `cofactor` for which cofactor·a ≡ divisor mod b. */
export function euclid(a: Dense, b: Dense): { divisor: Dense; cofactor: Dense } {
  let last: { divisor: Dense; cofactor: Dense } = { divisor: a, cofactor: [ONE] };
  let next: typeof last = { divisor: b, cofactor: [] };
  while (next.divisor.length > 0) {
    const { quotient, remainder } = longDivision(last.divisor, next.divisor);
    const cofactor = plusMultiple(last.cofactor, MINUS_ONE, denseProduct(quotient, next.cofactor));
    [last, next] = [next, { divisor: remainder, cofactor }];
  }
  const scale = pow(leadOf(last.divisor), -1);
  return { divisor: scaledBy(last.divisor, scale), cofactor: scaledBy(last.cofactor, scale) };
}

/** a/b modulo `modulus`; undefined if b shares a factor with it. */
export function quotientModulo(a: Dense, b: Dense, modulus: Dense): Dense | undefined {
  const [top, bottom] = [a, b].map((p) => longDivision(p, modulus).remainder);
  const { divisor, cofactor } = euclid(bottom, modulus);
  if (divisor.length > 1) return undefined;
  return longDivision(denseProduct(top, cofactor), modulus).remainder;
}

/** Weights with which `basis` adds up to `target`. Earlier members are preferred. */
export function denseWeights(target: Dense, basis: readonly Dense[]): Expr[] | undefined {
  // Each row is a combination of the basis, with a degree that no other row has.
  const rows = new Map<number, { value: Dense; weights: Dense }>();
  const reduce = (value: Dense, weights: Dense): { value: Dense; weights: Dense } => {
    const row = rows.get(value.length);
    if (!row) return { value, weights };
    const scale = normalForm(neg(div(leadOf(value), leadOf(row.value))));
    return reduce(
      denseFrom(plusMultiple(value, scale, row.value).slice(0, value.length - 1)),
      plusMultiple(weights, scale, row.weights),
    );
  };
  for (const [i, member] of basis.entries()) {
    const row = reduce(member, [...Array<Expr>(i).fill(ZERO), ONE]);
    if (row.value.length > 0) rows.set(row.value.length, row);
  }
  const { value, weights } = reduce(target, []);
  return value.length === 0 ? basis.map((_, i) => neg(weights[i] ?? ZERO)) : undefined;
}
