/** Factoring over the integers in one variable: modulo a prime, lifted, then recombined (Zassenhaus). */
import { abs } from "../../numbers/integers.ts";
import { lastOf } from "../../numbers/lists.ts";
import { smallPrimes } from "../../numbers/primes.ts";
import { Rational } from "../../numbers/rational.ts";
import { spend, TooLarge } from "../../numerics/budget.ts";
import { LIMITS } from "../limits.ts";
import * as M from "./modular.ts";
import type { Residues } from "./modular.ts";
import * as P from "./poly.ts";
import type { Poly } from "./poly.ts";

/** Every choice of `size` items, in order. */
function* subsets<T>(items: readonly T[], size: number): Generator<T[]> {
  spend();
  if (size === 0) return yield [];
  for (let i = 0; i + size <= items.length; i++) {
    for (const rest of subsets(items.slice(i + 1), size - 1)) yield [items[i], ...rest];
  }
}

/**
 * Finds which products of the `pieces` of an image of `p` are true factors. `combine` gives a
 * candidate for the chosen pieces of what is left of `p`.
 */
export function recombine<T>(
  p: Poly,
  pieces: T[],
  combine: (chosen: T[], rest: Poly) => Poly | undefined,
): Poly[] {
  const factors: Poly[] = [];
  search: for (let size = 1; 2 * size <= pieces.length;) {
    for (const chosen of subsets(pieces, size)) {
      const candidate = combine(chosen, p);
      const rest = candidate && P.divide(p, candidate);
      if (!rest) continue;
      factors.push(candidate);
      [p, pieces] = [rest, pieces.filter((piece) => !chosen.includes(piece))];
      continue search;
    }
    size++;
  }
  return [...factors, P.primitive(p)];
}

/** The factor of the monic `f` modulo `modulus` that is `g` modulo the prime `p`. */
function lift(f: Residues, g: Residues, p: bigint, modulus: bigint): Residues {
  const correction = M.inverseModulo(M.divide(f, g, p)[0], g, p);
  for (let m = p; m < modulus; m *= p) {
    const error = M.divide(f, g, m * p)[1].map((c) => c / m);
    g = M.combine(g, m, M.divide(M.mul(error, correction, p), g, p)[1], modulus);
  }
  return g;
}

/** The factors modulo whichever of a few suitable primes gives the fewest. */
function modularImage(f: Residues): [prime: bigint, factors: Residues[]] {
  const slope = f.slice(1).map((c, k) => c * BigInt(k + 1));
  const images: [bigint, Residues[]][] = [];
  for (const p of smallPrimes().slice(1)) {
    const image = M.reduce(f, p);
    if (image.length < f.length || M.commonFactor(image, M.reduce(slope, p), p).length > 1) {
      continue;
    }
    images.push([p, M.factor(M.monic(image, p), p)]);
    if (images.length >= 5 || lastOf(images)[1].length <= 4) break;
  }
  if (images.length === 0) throw new TooLarge("The coefficients are too large to factor");
  return images.reduce((best, next) => next[1].length < best[1].length ? next : best);
}

/** x^n − 1 has too many factors modulo every prime, and its true factors are known. */
function cyclotomicFactors(variable: number, n: number): Map<number, Poly> {
  const factors = new Map<number, Poly>();
  for (let d = 1; d <= n; d++) {
    if (n % d) continue;
    const smaller = [...factors].filter(([order]) => d % order === 0);
    factors.set(
      d,
      smaller.reduce((p, [, q]) => P.exactQuotient(p, q), P.sub(P.monomial(variable, d), P.ONE)),
    );
  }
  return factors;
}

/** The irreducible factors of a primitive, square-free polynomial in one variable. */
export function factorUnivariate(poly: Poly): Poly[] {
  const variable = P.mainVariable(poly);
  const f = P.numbersOf(poly).map(({ numerator }) => numerator);
  const degree = f.length - 1;
  if (degree < 2) return [poly];
  const isBinomial = f[degree] === 1n && abs(f[0]) === 1n && f.slice(1, -1).every((c) => !c);
  if (isBinomial && 2 * degree <= LIMITS.degree) {
    return [...cyclotomicFactors(variable, f[0] > 0n ? 2 * degree : degree)]
      .filter(([order]) => f[0] < 0n || degree % order).map(([, factor]) => factor);
  }
  if (degree > LIMITS.factoredDegree) {
    throw new TooLarge(`Factoring stops at degree ${LIMITS.factoredDegree}`);
  }
  const [p, pieces] = modularImage(f);
  if (pieces.length === 1) return [poly];
  // Mignotte's bound on the coefficients of a factor, scaled to the leading coefficient.
  const bound = f.reduce((total, c) => total + abs(c), 0n) * f[degree] << BigInt(degree + 1);
  let modulus = p;
  while (modulus <= bound) modulus *= p;
  const lifted = pieces.map((piece) => lift(M.monic(f, modulus), piece, p, modulus));
  return recombine(poly, lifted, (chosen, rest) => {
    const leading = P.leadingNumber(rest).numerator;
    const last = M.balanced(chosen.reduce((total, g) => total * g[0] % modulus, leading), modulus);
    if (last && leading * f[0] % last) return undefined;
    const residues = chosen.reduce((a, b) => M.mul(a, b, modulus), [leading]);
    return P.primitive(
      P.fromCoefficients(variable, residues.map((c) => Rational.of(M.balanced(c, modulus)))),
    );
  });
}
