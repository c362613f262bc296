/** Complete factoring of whole numbers, and what follows from it. */
import { gcd } from "../../numbers/integers.ts";
import { factorInteger, isPrime } from "../../numbers/primes.ts";
import { spend, TooLarge } from "../../numerics/budget.ts";

export type PrimePower = readonly [prime: bigint, times: number];

export const MOST_FACTORED_DIGITS = 100;

/** Pollard's method finds a factor of d digits in about 10^(d/2) steps; this reaches 12 or so. */
const MOST_RHO_STEPS = 1 << 22;

/** Differences are multiplied together, so that one common divisor serves this many steps. */
const BATCH = 128;

/** A proper divisor of a composite number, by Brent's form of Pollard's rho method (1980). */
function rhoDivisor(n: bigint): bigint | undefined {
  for (let offset = 1n, steps = 0; steps < MOST_RHO_STEPS; offset++) {
    let [x, divisor] = [2n, 1n];
    for (let length = 1; divisor === 1n && steps < MOST_RHO_STEPS; length *= 2) {
      const anchor = x;
      for (let done = 0; done < length && divisor === 1n; done += BATCH) {
        let gaps = 1n;
        for (let i = 0; i < Math.min(BATCH, length); i++, steps++) {
          x = (x * x + offset) % n;
          gaps = gaps * (x - anchor) % n;
        }
        spend(BATCH);
        divisor = gcd(gaps, n);
      }
    }
    if (divisor !== 1n && divisor !== n) return divisor;
  }
}

/** The prime powers of a positive number, in ascending order. */
export function primeFactorsOf(n: bigint): PrimePower[] {
  if (n >= 10n ** BigInt(MOST_FACTORED_DIGITS)) {
    throw new TooLarge(`Numbers of up to ${MOST_FACTORED_DIGITS} digits are factored`);
  }
  const found = new Map<bigint, number>();
  const open = [...factorInteger(n)];
  for (let next = open.pop(); next; next = open.pop()) {
    const [factor, times] = next;
    if (isPrime(factor)) {
      found.set(factor, (found.get(factor) ?? 0) + times);
      continue;
    }
    const divisor = rhoDivisor(factor);
    if (!divisor) {
      throw new TooLarge(
        `${factor} is composite, but its factors are too large to find: all but the largest may have about 12 digits`,
      );
    }
    open.push([divisor, times], [factor / divisor, times]);
  }
  return [...found].sort(([a], [b]) => a < b ? -1 : 1);
}

export function ascendingWholes(values: Iterable<bigint>): bigint[] {
  return [...values].sort((a, b) => a < b ? -1 : a > b ? 1 : 0);
}

export function divisorsFrom(powers: readonly PrimePower[]): bigint[] {
  return ascendingWholes(powers.reduce(
    (so, [prime, times]) =>
      so.flatMap((d) => Array.from({ length: times + 1 }, (_, i) => d * prime ** BigInt(i))),
    [1n],
  ));
}

export function totientFrom(powers: readonly PrimePower[]): bigint {
  return powers.reduce((so, [prime, times]) => so * (prime - 1n) * prime ** BigInt(times - 1), 1n);
}

/** The primes up to `most`, by the sieve of Eratosthenes on the odd numbers. */
export function primesUpTo(most: number): number[] {
  spend(most / 8);
  const isComposite = new Uint8Array((most >> 1) + 1);
  const primes = most < 2 ? [] : [2];
  for (let n = 3; n <= most; n += 2) {
    if (isComposite[n >> 1]) continue;
    primes.push(n);
    for (let multiple = n * n; multiple <= most; multiple += 2 * n) isComposite[multiple >> 1] = 1;
  }
  return primes;
}
