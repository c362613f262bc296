/** Finding and counting primes. */
import { bitLength } from "../../../numbers/integers.ts";
import { isPrime } from "../../../numbers/primes.ts";
import { spend, TooLarge } from "../../../numerics/budget.ts";
import { countedPrimes, isSeenPrime } from "../../check/whole_numbers.ts";
import type { Context } from "../../context.ts";
import { type Nested, num } from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { primesUpTo } from "../../integers/factoring.ts";
import type { Implementation } from "../deferred.ts";
import { requireScalar } from "../variables.ts";
import {
  exactOperation,
  type Found,
  memberList,
  noteProbablePrimes,
  wholeArgument,
  wholeList,
} from "./arguments.ts";

/** The sieve keeps one byte for every two numbers. */
const MOST_SIEVED = 100_000_000;
const MOST_PRIME_INDEX = 5_000_000;
const MOST_PRIMES_LISTED = 10_000;
const MOST_SEARCHED_DIGITS = 300;

const COUNTED_AGAIN = "Legendre's recurrence, which lists no primes, gives the same count";

function allowSieve(most: bigint, name: string): number {
  if (most <= MOST_SIEVED) return Math.max(0, Number(most));
  throw new TooLarge(`${name} takes numbers up to ${MOST_SIEVED}`);
}

function prime(context: Context, { name, args }: Nested<"typed">): Found {
  const index = Number(wholeArgument(context, args[0], name, 1n));
  if (index > MOST_PRIME_INDEX) {
    throw new TooLarge(`prime counts up to ${MOST_PRIME_INDEX}; isprime tests a number`);
  }
  // Rosser's bound, which holds from the sixth prime on.
  const bound = index < 6 ? 11 : Math.ceil(index * Math.log(index * Math.log(index)));
  context.step`Sieve the numbers up to ${bound}, and count to prime number ${index}`;
  const found = primesUpTo(bound)[index - 1];
  return {
    value: num(found),
    isConfirmed: isSeenPrime(BigInt(found)) && countedPrimes(found) === index,
    evidence: COUNTED_AGAIN,
  };
}

function primepi(context: Context, { name, args }: Nested<"typed">): Found {
  const most = allowSieve(
    wholeArgument(context, verbatim.call("floor", requireScalar(args[0])), name),
    name,
  );
  context.step`Sieve the numbers up to ${most}, and count those that are left`;
  const count = primesUpTo(most).length;
  return { value: num(count), isConfirmed: countedPrimes(most) === count, evidence: COUNTED_AGAIN };
}

function primerange(context: Context, { name, args }: Nested<"typed">): Found {
  const ends = args.map((arg) => allowSieve(wholeArgument(context, arg, name), name));
  const [low, stop] = ends.length > 1 ? ends : [2, ends[0]];
  const primes = primesUpTo(Math.max(stop - 1, 0)).filter((p) => p >= low);
  if (primes.length > MOST_PRIMES_LISTED) {
    throw new TooLarge(
      `There are more than ${MOST_PRIMES_LISTED} primes to list; primepi counts them`,
    );
  }
  context.step`Sieve the numbers below ${stop}`;
  if (isPrime(BigInt(stop))) context.note`The range stops short of ${stop}`;
  const count = Math.max(0, countedPrimes(stop - 1) - countedPrimes(low - 1));
  return {
    value: wholeList(primes),
    isConfirmed: count === primes.length && primes.every((p) => isSeenPrime(BigInt(p))),
    evidence: COUNTED_AGAIN,
  };
}

function neighbour(step: 1n | -1n): Implementation {
  return exactOperation((context, { name, args }) => {
    const n = wholeArgument(context, args[0], name, step < 0n ? 3n : undefined);
    if (`${n}`.length > MOST_SEARCHED_DIGITS) {
      throw new TooLarge(`${name} takes numbers of up to ${MOST_SEARCHED_DIGITS} digits`);
    }
    const passed: bigint[] = [];
    let found = n < 2n ? 2n : n + step;
    for (; !isPrime(found); found += step) {
      spend(bitLength(found));
      passed.push(found);
    }
    context.step`Test each number from ${num(n + step)} ${
      step > 0n ? "up" : "down"
    } until one is prime`;
    noteProbablePrimes(context, [found]);
    return {
      value: num(found),
      isConfirmed: isSeenPrime(found) && !passed.some(isSeenPrime),
      evidence: "it is prime, and no number between is",
    };
  });
}

export const PRIME_OPERATIONS = {
  prime: exactOperation(prime),
  primepi: exactOperation(primepi),
  primerange: memberList(primerange),
  nextprime: neighbour(1n),
  prevprime: neighbour(-1n),
};
