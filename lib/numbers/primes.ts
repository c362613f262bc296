import { abs, bitLength, gcd, integerRoot } from "./integers.ts";

const TRIAL_LIMIT = 10_000;

/** Miller–Rabin to the first 13 prime bases is a proof below this (Sorenson and Webster, 2017). */
export const PRIMALITY_PROVED_BELOW = 3_317_044_064_679_887_385_961_981n;

let sieved: bigint[] | undefined;

/** The primes below 10,000. */
export function smallPrimes(): readonly bigint[] {
  if (sieved) return sieved;
  const composite = new Uint8Array(TRIAL_LIMIT);
  sieved = [];
  for (let n = 2; n < TRIAL_LIMIT; n++) {
    if (composite[n]) continue;
    sieved.push(BigInt(n));
    for (let multiple = n * n; multiple < TRIAL_LIMIT; multiple += n) composite[multiple] = 1;
  }
  return sieved;
}

/** `n` modulo `m`, from 0 to m − 1. */
export function modulo(n: bigint, m: bigint): bigint {
  const rest = n % m;
  return rest < 0n ? rest + m : rest;
}

export function powerModulo(base: bigint, exponent: bigint, m: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = result * result * (bit === "1" ? base : 1n) % m;
  return modulo(result, m);
}

function passesMillerRabin(n: bigint, base: bigint): boolean {
  const twos = bitLength((n - 1n) & (1n - n)) - 1;
  let x = powerModulo(base, (n - 1n) >> BigInt(twos), n);
  if (x === 1n) return true;
  for (let i = 0; i < twos; i++, x = x * x % n) if (x === n - 1n) return true;
  return false;
}

function jacobi(a: bigint, n: bigint): number {
  let symbol = 1;
  for (a = modulo(a, n); a !== 0n; [a, n] = [n % a, a]) {
    for (; a % 2n === 0n; a /= 2n) if (n % 8n === 3n || n % 8n === 5n) symbol = -symbol;
    if (a % 4n === 3n && n % 4n === 3n) symbol = -symbol;
  }
  return n === 1n ? symbol : 0;
}

/** The Lucas half of the Baillie–PSW test, with Selfridge's parameters. */
function passesLucas(n: bigint): boolean {
  if (integerRoot(n, 2) ** 2n === n) return false;
  let d = 5n;
  while (jacobi(d, n) !== -1) d = d > 0n ? -d - 2n : 2n - d;
  const halve = (x: bigint): bigint => modulo((x % 2n === 0n ? x : x + n) / 2n, n);
  let [u, v] = [0n, 2n];
  for (const bit of (n + 1n).toString(2)) {
    [u, v] = [u * v % n, halve(v * v + d * u * u)];
    if (bit === "1") [u, v] = [halve(u + v), halve(d * u + v)];
  }
  return u === 0n;
}

/** Proved below {@link PRIMALITY_PROVED_BELOW}. Above it, no composite is known to pass. */
export function isPrime(n: bigint): boolean {
  if (n < 2n) return false;
  const bases = smallPrimes().slice(0, 13);
  if (bases.some((prime) => n % prime === 0n)) return bases.includes(n);
  return bases.every((base) => passesMillerRabin(n, base)) &&
    (n < PRIMALITY_PROVED_BELOW || passesLucas(n));
}

/** A proper divisor by Pollard's rho method, when a short search finds one. */
function findDivisor(n: bigint): bigint | undefined {
  for (let step = 1n; step <= 3n; step++) {
    let [slow, fast, divisor] = [2n, 2n, 1n];
    for (let round = 0; round < 3000 && divisor === 1n; round++) {
      slow = (slow * slow + step) % n;
      fast = ((fast * fast + step) ** 2n + step) % n;
      divisor = gcd(slow - fast, n);
    }
    if (divisor !== n) return divisor === 1n ? undefined : divisor;
  }
}

/** |n| as powers of primes. A large factor that resists a short search is left whole. */
export function factorInteger(n: bigint): Map<bigint, number> {
  const powers = new Map<bigint, number>();
  const record = (factor: bigint, times: number): void =>
    void powers.set(factor, (powers.get(factor) ?? 0) + times);
  const split = (rest: bigint, times: number): void => {
    if (rest < TRIAL_LIMIT ** 2) return record(rest, times);
    for (const degree of [2, 3, 5]) {
      const root = integerRoot(rest, degree);
      if (root ** BigInt(degree) === rest) return split(root, times * degree);
    }
    const divisor = rest < 1n << 64n && !isPrime(rest) ? findDivisor(rest) : undefined;
    if (!divisor) return record(rest, times);
    split(divisor, times);
    split(rest / divisor, times);
  };
  n = abs(n);
  for (const prime of smallPrimes()) {
    if (prime * prime > n) break;
    for (; n % prime === 0n; n /= prime) record(prime, 1);
  }
  if (n > 1n) split(n, 1);
  return powers;
}
