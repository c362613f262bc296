/** Polynomials in one variable modulo a number, as residues from the lowest power up. */
import { lastOf } from "../../numbers/lists.ts";
import { modulo } from "../../numbers/primes.ts";
import { spend } from "../../numerics/budget.ts";
import { lehmer } from "../../numerics/lehmer.ts";

export type Residues = readonly bigint[];

/** The residue nearest zero. */
export function balanced(n: bigint, m: bigint): bigint {
  const residue = modulo(n, m);
  return 2n * residue > m ? residue - m : residue;
}

export function reduce(a: Residues, m: bigint): Residues {
  const result = a.map((c) => modulo(c, m));
  while (result.at(-1) === 0n) result.pop();
  return result;
}

/** a + times·b. */
export function combine(a: Residues, times: bigint, b: Residues, m: bigint): Residues {
  return reduce(
    (a.length > b.length ? a : b).map((_, i) => (a[i] ?? 0n) + times * (b[i] ?? 0n)),
    m,
  );
}

export function mul(a: Residues, b: Residues, m: bigint): Residues {
  spend(1 + a.length * b.length / 4);
  const result = new Array<bigint>(a.length + b.length).fill(0n);
  a.forEach((p, i) => p && b.forEach((q, j) => result[i + j] += p * q));
  return reduce(result, m);
}

function inverse(n: bigint, m: bigint): bigint {
  let [a, b, s, t] = [modulo(n, m), m, 1n, 0n];
  while (b) [a, b, s, t] = [b, a % b, t, s - a / b * t];
  return s;
}

export function monic(a: Residues, m: bigint): Residues {
  return mul(a, [inverse(lastOf(a), m)], m);
}

export function divide(a: Residues, b: Residues, m: bigint): [quotient: Residues, rest: Residues] {
  const [rest, scale] = [[...a], inverse(lastOf(b), m)];
  const quotient: bigint[] = [];
  for (let offset = a.length - b.length; offset >= 0; offset--) {
    spend(1 + b.length / 4);
    const next = (rest.pop() ?? 0n) * scale % m;
    quotient.push(next);
    for (let i = 0; i < b.length - 1; i++) rest[offset + i] -= next * b[i];
  }
  return [reduce(quotient.reverse(), m), reduce(rest, m)];
}

export function commonFactor(a: Residues, b: Residues, p: bigint): Residues {
  while (b.length) [a, b] = [b, divide(a, b, p)[1]];
  return monic(a, p);
}

/** The inverse of `a` modulo the polynomial `f` and the prime `p`. */
export function inverseModulo(a: Residues, f: Residues, p: bigint): Residues {
  let [s, t]: Residues[] = [[1n], []];
  while (f.length) {
    const [quotient, rest] = divide(a, f, p);
    [a, f, s, t] = [f, rest, t, combine(s, -1n, mul(quotient, t, p), p)];
  }
  return divide(s, a, p)[0];
}

function power(base: Residues, exponent: bigint, f: Residues, p: bigint): Residues {
  let result: Residues = [1n];
  for (const bit of exponent.toString(2)) {
    result = divide(mul(result, result, p), f, p)[1];
    if (bit === "1") result = divide(mul(result, base, p), f, p)[1];
  }
  return result;
}

/** Cantor and Zassenhaus's splitting of a product of irreducibles of one degree. */
function splitEvenly(f: Residues, degree: number, p: bigint, random: () => number): Residues[] {
  if (f.length - 1 === degree) return [f];
  while (true) {
    const trial = reduce(f.slice(1).map(() => BigInt(random())), p);
    const half = power(trial, (p ** BigInt(degree) - 1n) / 2n, f, p);
    const part = commonFactor(f, combine(half, -1n, [1n], p), p);
    if (part.length > 1 && part.length < f.length) {
      return [part, divide(f, part, p)[0]].flatMap((g) => splitEvenly(g, degree, p, random));
    }
  }
}

/** The monic irreducible factors of a monic square-free polynomial modulo an odd prime. */
export function factor(f: Residues, p: bigint): Residues[] {
  const factors: Residues[] = [];
  let frobenius: Residues = [0n, 1n];
  for (let degree = 1; 2 * degree < f.length; degree++) {
    frobenius = power(frobenius, p, f, p);
    const part = commonFactor(f, combine(frobenius, -1n, [0n, 1n], p), p);
    if (part.length === 1) continue;
    factors.push(...splitEvenly(part, degree, p, lehmer(1)));
    [f] = divide(f, part, p);
  }
  return f.length > 1 ? [...factors, f] : factors;
}
