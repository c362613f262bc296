/** Gröbner bases in dictionary order, by Buchberger's algorithm. Later variables are parameters. */
import { bitLength } from "../../numbers/integers.ts";
import { lastOf } from "../../numbers/lists.ts";
import { spend } from "../../numerics/budget.ts";
import { commonFactor } from "./gcd.ts";
import { coefficientsBy } from "./linear.ts";
import * as P from "./poly.ts";
import type { Poly } from "./poly.ts";

interface Leading {
  powers: number[];
  /** A polynomial in the parameters. */
  coefficient: Poly;
}

function leadingOf(p: Poly, count: number): Leading {
  const powers = Array.from({ length: count }, (_, variable) => {
    const coefficients = P.coefficientsIn(p, variable);
    p = lastOf(coefficients);
    return coefficients.length - 1;
  });
  return { powers, coefficient: p };
}

function divides(a: number[], b: number[]): boolean {
  return a.every((power, i) => power <= b[i]);
}

function withoutContent(p: Poly, count: number): Poly {
  if (P.isZero(p)) return p;
  const variables = Array.from({ length: count }, (_, i) => i);
  const common = [...coefficientsBy(p, variables).values()].reduce(commonFactor, P.ZERO);
  spend(P.numbersOf(p).length * (1 + bitLength(P.leadingNumber(p).numerator) / 64) ** 1.5);
  return P.primitive(P.exactQuotient(p, common));
}

/** The least multiples of `a` and `b` with the same leading term, one taken from the other. */
function cancelLeading(a: Poly, b: Poly, count: number): Poly {
  const [left, right] = [leadingOf(a, count), leadingOf(b, count)];
  const raise = (p: Poly, own: Leading, other: Leading): Poly =>
    own.powers.reduce(
      (q, power, i) => P.mul(q, P.monomial(i, Math.max(0, other.powers[i] - power))),
      P.mul(p, other.coefficient),
    );
  return withoutContent(P.sub(raise(a, left, right), raise(b, right, left)), count);
}

function reduceLeading(p: Poly, basis: Poly[], count: number): Poly {
  while (!P.isZero(p)) {
    const { powers } = leadingOf(p, count);
    const divisor = basis.findLast((g) => divides(leadingOf(g, count).powers, powers));
    if (!divisor) break;
    p = cancelLeading(p, divisor, count);
  }
  return p;
}

/** A minimal basis in the first `count` variables. */
export function groebnerBasis(polys: readonly Poly[], count: number): Poly[] {
  let basis: Poly[] = [];
  const queue = polys.map((p) => ({ degree: 0, make: (): Poly => withoutContent(p, count) }));
  while (queue.length > 0) {
    const next = reduceLeading(
      queue.sort((a, b) => b.degree - a.degree).pop()!.make(),
      basis,
      count,
    );
    if (P.isZero(next)) continue;
    const { powers } = leadingOf(next, count);
    basis = basis.filter((g) => {
      const other = leadingOf(g, count).powers;
      // What the new leading term divides is reduced afresh; coprime leading terms yield nothing.
      if (divides(powers, other)) return !queue.push({ degree: 0, make: () => g });
      if (other.some((power, i) => power && powers[i])) {
        const degree = other.reduce((total, power, i) => total + Math.max(power, powers[i]), 0);
        queue.push({ degree, make: () => cancelLeading(g, next, count) });
      }
      return true;
    });
    basis.push(next);
  }
  return basis;
}
