/** Euclid's algorithm, the Chinese remainder theorem, and the roots of polynomials modulo a number. */
import { abs, bitLength, integerRoot } from "../../numbers/integers.ts";
import { modulo, powerModulo } from "../../numbers/primes.ts";
import { spend, TooLarge } from "../../numerics/budget.ts";
import { mul } from "../canonical/arithmetic.ts";
import { allowBits } from "../canonical/surds.ts";
import type { Context } from "../context.ts";
import { num, relation, type Sym, type Tree } from "../expression/tree.ts";
import { inverseModulo } from "../functions/whole_numbers.ts";
import * as modular from "../polynomial/modular.ts";
import type { Residues } from "../polynomial/modular.ts";
import { ascendingWholes, primeFactorsOf, type PrimePower, totientFrom } from "./factoring.ts";

export const MOST_RESIDUES = 10_000;

export function allowResidues(count: number | bigint): void {
  if (count <= MOST_RESIDUES) return;
  throw new TooLarge(`There are more than ${MOST_RESIDUES} solutions to list`);
}

const MOST_DIVISIONS_SHOWN = 20;

/** x, y and g = gcd(a, b), with a·x + b·y = g. */
export function bezout(context: Context, a: bigint, b: bigint): [x: bigint, y: bigint, g: bigint] {
  let [row, next] = [[abs(a), a < 0n ? -1n : 1n, 0n], [abs(b), 0n, b < 0n ? -1n : 1n]];
  for (let count = 0; next[0] !== 0n; count++) {
    spend(1 + bitLength(row[0]) / 64);
    const quotient = row[0] / next[0];
    const rest = row.map((entry, i) => entry - quotient * next[i]);
    if (quotient && count < MOST_DIVISIONS_SHOWN) {
      context.step`Euclid's algorithm: ${num(row[0])} = ${num(quotient)}*${num(next[0])} + ${
        num(rest[0])
      }`;
    }
    [row, next] = [next, rest];
  }
  const [g, x, y] = row;
  context.step`Working back, ${num(g)} = (${num(x)})*(${num(a)}) + (${num(y)})*(${num(b)})`;
  return [x, y, g];
}

/** The whole numbers that leave one of these remainders. */
export interface Classes {
  residues: bigint[];
  modulus: bigint;
}

/** The numbers in both. The moduli need not be coprime. */
export function commonClasses(context: Context, a: Classes, b: Classes): Classes {
  const [inverse, , shared] = context.quietly(() => bezout(context, a.modulus, b.modulus));
  const modulus = a.modulus / shared * b.modulus;
  allowBits(bitLength(modulus));
  const byRemainder = Map.groupBy(b.residues, (s) => s % shared);
  const residues: bigint[] = [];
  for (const r of a.residues) {
    for (const s of byRemainder.get(r % shared) ?? []) {
      allowResidues(residues.push(modulo(r + (s - r) / shared * inverse * a.modulus, modulus)));
    }
  }
  return { residues: ascendingWholes(residues), modulus };
}

function valueModulo(coefficients: readonly bigint[], x: bigint, m: bigint): bigint {
  spend(1 + coefficients.length / 4);
  return modulo(coefficients.reduceRight((so, c) => (so * x + c) % m, 0n), m);
}

function wholesBelow(count: bigint): bigint[] {
  allowResidues(count);
  return Array.from({ length: Number(count) }, (_, i) => BigInt(i));
}

/** Below this a prime's residues are simply tried. */
const MOST_TRIED_PRIME = 2000n;

function powerModuloPolynomial(base: Residues, exponent: bigint, f: Residues, p: bigint): Residues {
  return [...exponent.toString(2)].reduce((so: Residues, bit) => {
    const square = modular.divide(modular.mul(so, so, p), f, p)[1];
    return bit === "1" ? modular.divide(modular.mul(square, base, p), f, p)[1] : square;
  }, [1n]);
}

function rootsModuloPrime(coefficients: readonly bigint[], p: bigint): bigint[] {
  const f = modular.reduce(coefficients, p);
  if (f.length === 1) return [];
  if (f.length === 0 || p < MOST_TRIED_PRIME) {
    return wholesBelow(p).filter((x) => valueModulo(f, x, p) === 0n);
  }
  // x^p − x is the product of x − r over every residue r.
  const everyRoot = modular.combine(powerModuloPolynomial([0n, 1n], p, f, p), -1n, [0n, 1n], p);
  const split = modular.commonFactor(f, everyRoot, p);
  return split.length < 2 ? [] : modular.factor(split, p).map(([constant]) => modulo(-constant, p));
}

/** Hensel's lifting: a root where the slope is not 0 has one lift, and any other has p or none. */
function rootsModuloPower(coefficients: readonly bigint[], [p, times]: PrimePower): Classes {
  const slopes = coefficients.slice(1).map((c, k) => c * BigInt(k + 1));
  let [residues, modulus] = [rootsModuloPrime(coefficients, p), p];
  for (let level = 1; level < times; level++, modulus *= p) {
    const lifts: bigint[] = [];
    for (const r of residues) {
      const excess = valueModulo(coefficients, r, modulus * p) / modulus;
      const slope = valueModulo(slopes, r, p);
      const digits = slope
        ? [modulo(-excess * inverseModulo(slope, p), p)]
        : excess
        ? []
        : wholesBelow(p);
      allowResidues(lifts.push(...digits.map((digit) => r + digit * modulus)));
    }
    residues = lifts;
  }
  return { residues: ascendingWholes(residues), modulus };
}

function linearRoots(
  context: Context,
  [offset, slope = 0n]: readonly bigint[],
  x: Sym,
  m: bigint,
): Classes {
  const [a, b] = [modulo(slope, m), modulo(-offset, m)];
  if (a === 1n) return { residues: [b], modulus: m };
  context.step`Reduce to ${relation("≡", mul(num(a), x), num(b), num(m))}`;
  const [inverse, , shared] = bezout(context, a, m);
  if (b % shared) {
    context.step`The common divisor ${num(shared)} does not divide ${
      num(b)
    }, so there is no solution`;
    return { residues: [], modulus: m };
  }
  const modulus = m / shared;
  const root = modulo(inverse * (b / shared), modulus);
  if (shared > 1n) context.step`Divide both sides and the modulus by ${num(shared)}`;
  context.step`Multiply by ${num(modulo(inverse, modulus))}: ${
    relation("≡", x, num(root), num(modulus))
  }`;
  return { residues: [root], modulus };
}

export function quotedResidues({ residues }: Classes): Tree[] | string {
  return residues.length > 0 ? residues.slice(0, MOST_DIVISIONS_SHOWN).map((r) => num(r)) : "none";
}

/** The roots of a polynomial, lowest power first. Their modulus may be a divisor of `m`. */
export function polynomialClasses(
  context: Context,
  coefficients: readonly bigint[],
  x: Sym,
  m: bigint,
): Classes {
  if (coefficients.length <= 2) return linearRoots(context, coefficients, x, m);
  const powers = primeFactorsOf(m);
  const parts = powers.map((power) => {
    const classes = rootsModuloPower(coefficients, power);
    const how = power[1] > 1 ? `, lifted from those modulo ${power[0]},` : "";
    context.step`The roots modulo ${num(classes.modulus)}${how} are ${quotedResidues(classes)}`;
    return classes;
  });
  if (parts.some(({ residues }) => residues.length === 0)) return { residues: [], modulus: m };
  if (parts.length > 1) {
    context.step`Combine one root for each prime power, by the Chinese remainder theorem`;
  }
  return parts.reduce((a, b) => commonClasses(context, a, b), { residues: [0n], modulus: 1n });
}

/** The same numbers, by their remainders on division by a multiple of their modulus. */
export function widenedClasses({ residues, modulus }: Classes, multiple: bigint): Classes {
  if (residues.length === 0) return { residues, modulus: multiple };
  allowResidues(BigInt(residues.length) * (multiple / modulus));
  const turns = wholesBelow(multiple / modulus);
  return {
    residues: turns.flatMap((turn) => residues.map((r) => r + turn * modulus)),
    modulus: multiple,
  };
}

/** The least positive n with a^n ≡ 1, for an `a` that is coprime to `m`. */
export function orderModulo(a: bigint, m: bigint): bigint {
  let order = totientFrom(primeFactorsOf(m));
  for (const [p] of primeFactorsOf(order)) {
    while (order % p === 0n && powerModulo(a, order / p, m) === 1n % m) order /= p;
  }
  return order;
}

/** Shanks's method keeps the square root of this many powers. */
export const MOST_LOGARITHM_ORDER = 10n ** 11n;

/** The least x ≥ 0 with a^x ≡ b, where `a` has this order, by baby steps and giant steps. */
export function discreteLogarithm(
  a: bigint,
  b: bigint,
  m: bigint,
  order: bigint,
): bigint | undefined {
  if (order > MOST_LOGARITHM_ORDER) {
    throw new TooLarge("A discrete logarithm is found for a base of order up to 10^11");
  }
  const stride = integerRoot(order, 2) + 1n;
  spend(4 * Number(stride));
  const exponents = new Map<string, bigint>();
  for (let [j, power] = [0n, 1n % m]; j < stride && j < order; j++, power = modulo(power * a, m)) {
    exponents.set(`${power}`, j);
  }
  const back = inverseModulo(powerModulo(a, stride, m), m);
  for (let [i, target] = [0n, modulo(b, m)]; i <= stride; i++, target = target * back % m) {
    const j = exponents.get(`${target}`);
    if (j !== undefined) return i * stride + j;
  }
}

/** Jacobi's symbol, by quadratic reciprocity, for a positive odd n. */
export function jacobiSymbol(top: bigint, bottom: bigint): bigint {
  let [a, n, sign] = [modulo(top, bottom), bottom, 1n];
  while (a !== 0n) {
    for (; a % 2n === 0n; a /= 2n) if (n % 8n === 3n || n % 8n === 5n) sign = -sign;
    if (a % 4n === 3n && n % 4n === 3n) sign = -sign;
    [a, n] = [n % a, a];
  }
  return n === 1n ? sign : 0n;
}
