/** Remainders, divisors and primes. */
import { ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import { bitLength, gcd, lcm } from "../../numbers/integers.ts";
import { isPrime, modulo, powerModulo } from "../../numbers/primes.ts";
import { Uncertain, Undefined } from "../../numerics/ball.ts";
import { spend, TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { floorOf, requireWhole, wholeOf } from "../../numerics/whole.ts";
import { div, mul, sub } from "../canonical/arithmetic.ts";
import type { FunctionRecord } from "../expression/function_record.ts";
import { type Expr, num, ONE, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { exactFloor } from "./steps.ts";

const MAX_PRIME_TEST_DIGITS = 1000;

function wholeNumbers(name: string, args: Expr[]): bigint[] {
  return args.map((arg) => {
    if (arg.kind === "number" && arg.value.isInteger) return arg.value.numerator;
    throw new ReckonerError(`${name} takes whole numbers only`);
  });
}

/** From the exponent's top digit down, in base 16: on purpose not the way the calculator does it. */
function residueOfPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const residue = [...exponent.toString(16)]
    .reduce((value, digit) => value ** 16n * base ** BigInt(`0x${digit}`) % modulus, 1n);
  return (residue + modulus) % modulus;
}

/** The x with a·x ≡ 1, by Euclid's algorithm. */
export function inverseModulo(a: bigint, modulus: bigint): bigint {
  let [remainder, next] = [modulo(a, modulus), modulus];
  let [weight, nextWeight] = [1n, 0n];
  while (next !== 0n) {
    const quotient = remainder / next;
    [remainder, next] = [next, remainder - quotient * next];
    [weight, nextWeight] = [nextWeight, weight - quotient * nextWeight];
  }
  if (remainder === 1n) return modulo(weight, modulus);
  throw new Undefined(`${a} has no inverse modulo ${modulus}: they share the factor ${remainder}`);
}

function exactResidue(...args: Expr[]): Expr {
  const [base, exponent, modulus] = wholeNumbers("A power modulo a number", args);
  if (modulus <= 0n) throw new Undefined("A modulus must be positive");
  spend(bitLength(exponent) * (1 + bitLength(modulus) / 500) ** 2);
  const start = exponent < 0n ? inverseModulo(base, modulus) : modulo(base, modulus);
  return num(powerModulo(start, exponent < 0n ? -exponent : exponent, modulus) % modulus);
}

function residueBall(...args: Complex[]): Complex {
  const [base, exponent, modulus] = args.map(requireWhole);
  if (modulus <= 0n) throw new Undefined("A modulus must be positive");
  if (exponent >= 0n) return C.integer(residueOfPower(base, exponent, modulus));
  const power = residueOfPower(base, -exponent, modulus);
  const inverse = inverseModulo(power, modulus);
  if ((inverse * power - 1n) % modulus !== 0n) throw new Uncertain();
  return C.integer(inverse);
}

export const WHOLE_NUMBER_FUNCTIONS: FunctionRecord[] = [
  {
    name: "Mod",
    alsoSymbols: ["mod"],
    arity: [2, 2],
    plainly: (a, b) => verbatim.sub(a, verbatim.mul(b, verbatim.call("floor", verbatim.div(a, b)))),
    exact: (a, b) => {
      const quotient = exactFloor(div(a, b));
      return quotient && sub(a, mul(b, quotient));
    },
    ball: (a, b) => C.sub(a, C.mul(b, C.integer(floorOf(C.div(a, b))))),
    ballOfParts: ([power, divisor], at) => {
      if (power.kind !== "pow") return undefined;
      const [base, exponent, modulus] = [...power.args, divisor].map(at).map(wholeOf);
      if (!(base && exponent && modulus && exponent > 0n && modulus > 0n)) return undefined;
      return C.integer(residueOfPower(base, exponent, modulus));
    },
    breaks: (a, b) => [{ kind: "jump", at: verbatim.div(a, b), spacing: ONE }],
    realFor: "real",
    layOut: (args, set) => set.applied(N.functionName("mod"), args),
  },
  {
    name: "powmod",
    spellings: ["powermod", "modpow"],
    arity: [3, 3],
    exact: exactResidue,
    ball: residueBall,
  },
  {
    name: "gcd",
    spellings: ["gcf", "hcf"],
    arity: [1, Infinity],
    exact: (...args) => num(wholeNumbers("gcd", args).reduce(gcd, 0n)),
    ball: (...args) => C.integer(args.map(requireWhole).reduce(gcd, 0n)),
  },
  {
    name: "lcm",
    arity: [1, Infinity],
    exact: (...args) => num(wholeNumbers("lcm", args).reduce(lcm, 1n)),
    ball: (...args) => C.integer(args.map(requireWhole).reduce(lcm, 1n)),
  },
  {
    name: "isprime",
    spellings: ["is_prime"],
    exact: (x) => {
      const [n] = wholeNumbers("isprime", [x]);
      if (`${n}`.length <= MAX_PRIME_TEST_DIGITS) return isPrime(n) ? ONE : ZERO;
      throw new TooLarge(`isprime takes numbers of up to ${MAX_PRIME_TEST_DIGITS} digits`);
    },
    ball: (z) => isPrime(requireWhole(z)) ? C.ONE : C.ZERO,
  },
];
