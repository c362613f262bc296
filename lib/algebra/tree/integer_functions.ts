/** Exact values of the functions that count, divide and round. */
import { ReckonerError } from "../../errors.ts";
import { binomial, bitLength, gcd, lcm, rangeProduct } from "../../numbers/integers.ts";
import { isPrime } from "../../numbers/primes.ts";
import { Rational } from "../../numbers/rational.ts";
import { attempt, TooLarge } from "../../numerics/budget.ts";
import * as R from "../../numerics/ball.ts";
import { Undefined } from "../../numerics/ball.ts";
import { evaluate, floorOf } from "../numeric/evaluate.ts";
import { evenBernoulli } from "../../numerics/gamma.ts";
import { add, allowBits, div, mul, neg, pow, sqrt, sub } from "./arithmetic.ts";
import {
  type Expr,
  integerOf,
  isConstant,
  isOne,
  isZero,
  num,
  ONE,
  PI,
  ratio,
  rationalOf,
  ZERO,
} from "./expr.ts";
import { call } from "./functions.ts";
import { signOf } from "./signs.ts";

const MAX_PRIME_TEST_DIGITS = 1000;

function factorial(n: bigint): bigint {
  allowBits(Number(n) * (Math.log2(Number(n) + 1) - Math.LOG2E));
  return rangeProduct(1n, n);
}

function gamma(x: Expr): Expr | undefined {
  const value = rationalOf(x);
  if (!value || value.denominator > 2n) return undefined;
  if (value.isInteger) {
    if (value.sign > 0) return num(factorial(value.numerator - 1n));
    throw new Undefined(
      "Factorials of negative whole numbers have no value, nor has gamma at 0, -1, -2 …",
    );
  }
  const n = value.floor();
  const k = n < 0n ? -n : n;
  const rise = Rational.of(factorial(2n * k), 4n ** k * factorial(k));
  return mul(num(n >= 0n ? rise : Rational.of(k % 2n ? -1 : 1).div(rise)), sqrt(PI));
}

function choose(n: Expr, k: Expr): Expr | undefined {
  const [top, count] = [rationalOf(n), rationalOf(k)];
  if (isZero(k)) return ONE;
  if (isOne(k)) return n;
  if (!top || !count?.isInteger) return undefined;
  if (count.sign < 0) return ZERO;
  const [whole, taken] = [top.numerator, count.numerator];
  if (top.isInteger && top.sign >= 0) {
    const fewer = Number(taken < whole - taken ? taken : whole - taken);
    if (fewer > 0) allowBits(fewer * (bitLength(whole) - Math.log2(fewer)));
    return num(binomial(whole, taken));
  }
  let value = Rational.of(1n, factorial(taken));
  allowBits(Number(taken) * bitLength(whole * top.denominator));
  for (let i = 0n; i < taken; i++) value = value.mul(top.sub(Rational.of(i)));
  return num(value);
}

function floor(x: Expr): Expr | undefined {
  if (x.kind === "number") return num(x.value.floor());
  if (!isConstant(x)) return undefined;
  const whole = attempt(() => R.withPrecision(256, () => floorOf(evaluate(x, new Map()))));
  return whole === undefined ? undefined : num(whole);
}

function wholeNumbers(name: string, args: Expr[]): bigint[] {
  return args.map((arg) => {
    if (arg.kind === "number" && arg.value.isInteger) return arg.value.numerator;
    throw new ReckonerError(`${name} takes whole numbers only`);
  });
}

function sorted(values: Expr[]): Expr[] | undefined {
  let isKnown = true;
  const ordered = values.toSorted((a, b) => {
    const sign = signOf(sub(a, b));
    isKnown &&= sign !== undefined;
    return sign ?? 0;
  });
  return isKnown ? ordered : undefined;
}

function zeta(s: Expr): Expr | undefined {
  const n = integerOf(s);
  if (n === 1) throw new Undefined("zeta has a pole at 1, so it has no value");
  if (n === undefined || Math.abs(n) > 200) return undefined;
  if (n === 0) return ratio(-1, 2);
  if (n < 0) return n % 2 ? div(num(evenBernoulli((1 - n) / 2)), num(n - 1)) : ZERO;
  if (n % 2) return undefined;
  return mul(
    num(evenBernoulli(n / 2).abs()),
    ratio(2n ** BigInt(n - 1), factorial(BigInt(n))),
    pow(PI, n),
  );
}

export const INTEGER_FUNCTIONS: Record<string, (...args: Expr[]) => Expr | undefined> = {
  gamma,
  factorial: (n) => gamma(add(n, ONE)),
  binomial: choose,
  zeta,
  floor,
  ceiling: (x) => {
    const below = floor(neg(x));
    return below && neg(below);
  },
  Mod: (a, b) => {
    const quotient = floor(div(a, b));
    return quotient && sub(a, mul(b, quotient));
  },
  gcd: (...args) => num(wholeNumbers("gcd", args).reduce(gcd, 0n)),
  lcm: (...args) => num(wholeNumbers("lcm", args).reduce(lcm, 1n)),
  isprime: (x) => {
    const [n] = wholeNumbers("isprime", [x]);
    if (`${n}`.length <= MAX_PRIME_TEST_DIGITS) return isPrime(n) ? ONE : ZERO;
    throw new TooLarge(`isprime takes numbers of up to ${MAX_PRIME_TEST_DIGITS} digits`);
  },
  Min: (...args) => sorted(args)?.[0],
  Max: (...args) => sorted(args)?.at(-1),
  median: (...args) => {
    const ordered = sorted(args);
    return ordered && call("mean", ordered[(args.length - 1) >> 1], ordered[args.length >> 1]);
  },
};
