import {
  binomial,
  floorDivide,
  gcd,
  integerRoot,
  rangeProduct,
  ratioToNumber,
} from "../../lib/numbers/integers.ts";
import { factorInteger, isPrime, powerModulo } from "../../lib/numbers/primes.ts";
import { Rational } from "../../lib/numbers/rational.ts";
import { createGenerator } from "../../lib/random/generator.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";

function wholeNumbers(seed: string) {
  const generator = createGenerator(seed);
  return (digits: number) =>
    BigInt(
      Array.from({ length: 1 + generator.below(digits) }, () => generator.below(10)).join(""),
    ) + 1n;
}

function byTrialDivision(n: number) {
  const factors = new Map<bigint, number>();
  for (let p = 2; n > 1; p = p * p > n ? n : p + 1) {
    for (; n % p === 0; n /= p) factors.set(BigInt(p), (factors.get(BigInt(p)) ?? 0) + 1);
  }
  return factors;
}

Deno.test("primes and factors are those that trial division finds", () => {
  for (const start of [2, 1e6, 1e10]) {
    for (let n = start; n < start + 300; n++) {
      const factors = byTrialDivision(n);
      deepEqual(factorInteger(BigInt(n)), factors);
      equal(isPrime(BigInt(n)), factors.has(BigInt(n)));
    }
  }
});

Deno.test("composites that fool the usual bases are not prime", () => {
  const composites = [
    151n * 751n * 28351n,
    399165290221n * 798330580441n,
    1287836182261n * 2575672364521n,
  ];
  deepEqual(composites.filter(isPrime), []);
  deepEqual([67n, 89n, 101n, 107n, 127n].filter((p) => isPrime(2n ** p - 1n)), [89n, 107n, 127n]);
});

Deno.test("whole-number functions meet their definitions", () => {
  const random = wholeNumbers("integers");
  for (let i = 0; i < 300; i++) {
    const [shared, a, b, small] = [random(400), random(400), random(400), random(2)];
    let [p, q] = [a * shared, b * shared];
    while (q) [p, q] = [q, p % q];
    equal(gcd(a * shared, -b * shared), p);

    const degree = BigInt(2 + i % 6);
    const root = integerRoot(a, Number(degree));
    ok(root ** degree <= a && (root + 1n) ** degree > a);
    const quotient = floorDivide(-a, b);
    ok(quotient * b <= -a && (quotient + 1n) * b > -a);
    equal(powerModulo(a, small, b), a ** small % b);
    equal(binomial(small + 7n, 7n) * 5040n, rangeProduct(small + 1n, small + 7n));
  }
});

Deno.test("a ratio of huge numbers becomes the double that dividing the small ones gives", () => {
  const random = wholeNumbers("ratios");
  for (let i = 0; i < 300; i++) {
    const [a, b, scale] = [random(15), random(15), random(900)];
    equal(ratioToNumber(a * scale, b * scale), Number(a) / Number(b));
  }
});

Deno.test("rationals stay exact and in lowest terms", () => {
  const random = wholeNumbers("rationals");
  for (let i = 0; i < 300; i++) {
    const [a, b, c, d] = [random(6), random(3), -random(6), random(3)];
    const [p, q] = [Rational.of(a, b), Rational.of(c, d)];
    equal(`${p.add(q)}`, `${Rational.of(a * d + c * b, b * d)}`);
    equal(`${p.div(q)}`, `${Rational.of(a * d, b * c)}`);
  }
  equal(`${Rational.fromDecimal("-1.25e-2")}`, "-1/80");
});
