/** Checks answers about primes and divisors: by multiplying back, and by counting. */
import { isPrime, powerModulo } from "../../numbers/primes.ts";
import { spend } from "../../numerics/budget.ts";

export type Factors = readonly (readonly [prime: bigint, times: number])[];

/** Up to this, a function of the divisors is checked against its definition. */
export const MOST_COUNTED = 20_000n;

/** Below this, division by every number up to the square root is quick. */
const MOST_TRIAL_DIVIDED = 10n ** 10n;

export function isSeenPrime(n: bigint): boolean {
  if (n >= MOST_TRIAL_DIVIDED) return isPrime(n);
  const value = Number(n);
  for (let d = 2; d * d <= value; d++) if (value % d === 0) return false;
  return value > 1;
}

export function isFactorization(n: bigint, factors: Factors): boolean {
  return factors.reduce((so, [p, times]) => so * p ** BigInt(times), 1n) === n &&
    factors.every(([p, times], i) =>
      times > 0 && isSeenPrime(p) && (i === 0 || factors[i - 1][0] < p)
    );
}

/** Distinct divisors, as many as the checked factors allow. */
export function areAllDivisors(n: bigint, factors: Factors, divisors: readonly bigint[]): boolean {
  return divisors.length === factors.reduce((so, [, times]) => so * (times + 1), 1) &&
    divisors.every((d, i) => n % d === 0n && d > (divisors[i - 1] ?? 0n));
}

/** The count of numbers up to n that are coprime to it: one by one, or else by leaving out multiples. */
export function countedTotient(n: bigint, factors: Factors): bigint {
  if (n > MOST_COUNTED) {
    const coprimeUpTo = (most: bigint, count: number): bigint =>
      count === 0
        ? most
        : coprimeUpTo(most, count - 1) - coprimeUpTo(most / factors[count - 1][0], count - 1);
    const last = Math.min(factors.length, MOST_EXCLUDED_PRIMES);
    return factors.slice(last).reduce((so, [p]) => so - so / p, coprimeUpTo(n, last));
  }
  const isShared = new Uint8Array(Number(n) + 1);
  for (let d = 2; d <= n; d++) {
    for (let multiple = d; Number(n) % d === 0 && multiple <= n; multiple += d) {
      isShared[multiple] = 1;
    }
  }
  return n - BigInt(isShared.reduce((so, mark) => so + mark, 0));
}

/** Inclusion and exclusion doubles its work with each prime. */
const MOST_EXCLUDED_PRIMES = 14;

/** How many primes there are up to x, by Legendre's recurrence on the values of x/k, with no list of primes. */
export function countedPrimes(x: number): number {
  if (x < 2) return 0;
  const root = Math.floor(Math.sqrt(x));
  const small = Array.from({ length: root + 1 }, (_, v) => v - 1);
  const large = small.map((_, k) => k ? Math.floor(x / k) - 1 : 0);
  for (let p = 2; p <= root; p++) {
    if (small[p] === small[p - 1]) continue;
    const below = small[p - 1];
    for (let k = 1; k <= root && k * p * p <= x; k++) {
      large[k] -= (k * p <= root ? large[k * p] : small[Math.floor(x / (k * p))]) - below;
    }
    for (let v = root; v >= p * p; v--) small[v] -= small[Math.floor(v / p)] - below;
  }
  return large[1];
}

/** Whether n is the order of a: it gives 1, and none of its largest proper divisors does. */
export function isOrder(a: bigint, m: bigint, n: bigint, factors: Factors): boolean {
  const givesOne = (exponent: bigint): boolean => powerModulo(a, exponent, m) === 1n % m;
  return isFactorization(n, factors) && givesOne(n) && !factors.some(([p]) => givesOne(n / p));
}

/** Jacobi's symbol as the product of Euler's criterion over the checked factors. */
export function eulerCriterion(a: bigint, factors: Factors): bigint {
  return factors.reduce((so, [p, times]) => {
    const power = powerModulo(a, (p - 1n) / 2n, p);
    return so * (power > 1n ? -1n : power) ** BigInt(times);
  }, 1n);
}

/** Whether b is none of the powers of a, whose order is known. */
export function isNoPower(a: bigint, b: bigint, m: bigint, order: bigint): boolean {
  if (powerModulo(b, order, m) !== 1n % m) return true;
  spend(Number(order));
  for (let [i, power] = [0n, 1n]; i < order; i++, power = power * a % m) {
    if ((power - b) % m === 0n) return false;
  }
  return true;
}
