import { bitLength } from "../../numbers/integers.ts";
import { factorInteger } from "../../numbers/primes.ts";
import { Rational } from "../../numbers/rational.ts";
import { spend, TooLarge } from "../../numerics/budget.ts";
import { type Expr, node, num } from "../expression/tree.ts";
import { LIMITS } from "../limits.ts";

/** Refuses a whole number of this many bits if it is past the limit. */
export function allowBits(bits: number): void {
  if (bits * Math.log10(2) > LIMITS.integerDigits) {
    throw new TooLarge(`A number here would have more than ${LIMITS.integerDigits} digits`);
  }
}

export function rationalPower(base: Rational, exponent: bigint): Rational {
  if (base.abs().isOne) return exponent % 2n === 0n ? Rational.ONE : base;
  const largest = [base.abs().numerator, base.denominator].reduce((a, b) => a > b ? a : b);
  const bits = Math.min(bitLength(largest), Math.log2(Number(largest)));
  allowBits(bits * Math.abs(Number(exponent)));
  return base.pow(exponent);
}

/** A positive rational as powers of primes, negative for its denominator. */
export function primePowers(value: Rational): [prime: bigint, power: number][] {
  spend(value.numerator > 1e8 || value.denominator > 1e8 ? 500 : 5);
  return [
    ...factorInteger(value.numerator),
    ...[...factorInteger(value.denominator)].map(([p, n]): [bigint, number] => [p, -n]),
  ];
}

/**
 * A product of rational powers of positive rationals, as a coefficient and roots of whole numbers
 * with exponents between 0 and 1, one root for each exponent: √8·√3 is 2·√6 and 1/√2 is √2/2.
 */
export function multiplySurds(
  powers: [base: Rational, exponent: Rational][],
): { coefficient: Rational; surds: Expr[] } {
  const exponents = new Map<bigint, Rational>();
  for (const [base, exponent] of powers) {
    for (const [prime, times] of primePowers(base)) {
      const earlier = exponents.get(prime) ?? Rational.ZERO;
      exponents.set(prime, earlier.add(exponent.mul(Rational.of(times))));
    }
  }
  let coefficient = Rational.ONE;
  const roots = new Map<string, { radicand: bigint; part: Rational }>();
  for (const [prime, exponent] of exponents) {
    const whole = exponent.floor();
    const part = exponent.sub(Rational.of(whole));
    coefficient = coefficient.mul(rationalPower(Rational.of(prime), whole));
    if (part.isZero) continue;
    roots.set(`${part}`, { radicand: prime * (roots.get(`${part}`)?.radicand ?? 1n), part });
  }
  const surds = [...roots.values()]
    .map(({ radicand, part }) => node("pow", [num(radicand), num(part)]));
  return { coefficient, surds };
}
