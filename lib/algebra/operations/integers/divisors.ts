/** Factors, divisors, and the functions that count them. */
import { ReckonerError } from "../../../errors.ts";
import { abs } from "../../../numbers/integers.ts";
import { TooLarge } from "../../../numerics/budget.ts";
import { canonical } from "../../canonical/substitute.ts";
import { areAllDivisors, countedTotient, isSeenPrime } from "../../check/whole_numbers.ts";
import type { Context } from "../../context.ts";
import { asPower, literalOf, same } from "../../expression/inspect.ts";
import { type Nested, num, ONE, record, type Typed } from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { divisorsFrom, type PrimePower, totientFrom } from "../../integers/factoring.ts";
import { toText } from "../../print/text.ts";
import { notSettled, right, valueClaimed, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import {
  checkedFactors,
  exactOperation,
  type Found,
  memberList,
  wholeArgument,
  wholeList,
} from "./arguments.ts";

const MULTIPLIED_BACK = "each factor is prime, and together they multiply back to the number";

function factorint(context: Context, { name, args }: Nested<"typed">): Found {
  const n = wholeArgument(context, args[0], name);
  if (n === 0n) throw new ReckonerError("0 has no factorization into primes");
  const factors: PrimePower[] = [
    ...n < 0n ? [[-1n, 1] as const] : [],
    ...checkedFactors(context, abs(n)),
  ];
  context.note`Each prime is followed by its exponent`;
  return {
    value: record(factors.map(([p, times]) => [`${p}`, num(times)])),
    evidence: MULTIPLIED_BACK,
  };
}

/** Takes `{2: 3, 5: 1}`, `2^3*5` or `[2, 2, 2, 5]`. */
function judgeFactors(context: Context, { name, args }: Nested<"typed">, claim: Claim): Judgement {
  const n = wholeArgument(context, args[0], name);
  const claimed = valueClaimed(claim);
  const names = claimed.kind === "list" ? claimed.names : undefined;
  if (names?.some((key) => !/^\d+$/.test(key))) throw notSettled("write the factors as a product");
  const flat = (e: Typed): Typed[] =>
    e.kind === "mul" || e.kind === "list" ? e.args.flatMap(flat) : [e];
  const powers = names
    ? names.map((key, i) => verbatim.pow(num(BigInt(key)), claimed.args[i]))
    : flat(claimed);
  for (const power of powers) {
    const [base, times] = asPower(power).map(literalOf);
    const isPrimePower = base?.isInteger && times?.isInteger && times.sign > 0 &&
      (isSeenPrime(base.numerator) || base.abs().isOne);
    if (!isPrimePower) return wrong(`${toText(power)} is not written as a power of a prime`);
  }
  const total = canonical(verbatim.mul(ONE, ...powers));
  return same(total, num(n))
    ? right("These primes multiply to the number", "exact")
    : wrong(`The factors multiply to ${toText(total)}`);
}

function positiveAndFactors(
  context: Context,
  { name, args }: Nested<"typed">,
): [bigint, PrimePower[]] {
  const n = wholeArgument(context, args[0], name, 1n);
  return [n, checkedFactors(context, n)];
}

/** The divisors are listed, for the answer or for its check, up to this many. */
const MOST_DIVISORS = 10_000;

function countOfDivisors(factors: readonly PrimePower[]): number {
  return factors.reduce((so, [, times]) => so * (times + 1), 1);
}

function divisors(context: Context, call: Nested<"typed">): Found {
  const [n, factors] = positiveAndFactors(context, call);
  if (countOfDivisors(factors) > MOST_DIVISORS) {
    throw new TooLarge(
      `There are more than ${MOST_DIVISORS} divisors to list; divisor_count counts them`,
    );
  }
  context.step`Take each prime to every power from 0 to its own`;
  const found = divisorsFrom(factors);
  return {
    value: wholeList(found),
    isConfirmed: areAllDivisors(n, factors, found),
    evidence: "each divides the number, and there are as many as its factors allow",
  };
}

const MOST_SIGMA_POWER = 100n;

function sumOfDivisorPowers(context: Context, call: Nested<"typed">, power: bigint): Found {
  if (power > MOST_SIGMA_POWER) {
    throw new TooLarge(`The power in divisor_sigma may be up to ${MOST_SIGMA_POWER}`);
  }
  const [n, factors] = positiveAndFactors(context, call);
  const shares = factors.map(([p, times]) =>
    power ? (p ** (power * BigInt(times + 1)) - 1n) / (p ** power - 1n) : BigInt(times + 1)
  );
  context.step`${
    power
      ? "Add the powers of each prime, and multiply the sums"
      : "Add 1 to each exponent, and multiply"
  }: ${shares.join("*") || "1"}`;
  const value = shares.reduce((a, b) => a * b, 1n);
  const groups = countOfDivisors(factors) > MOST_DIVISORS ? factors.map((own) => [own]) : [factors];
  const added = groups.map((group) =>
    divisorsFrom(group).reduce((so, d) => n % d ? so : so + d ** power, 0n)
  );
  return {
    value: num(value),
    isConfirmed: added.reduce((a, b) => a * b) === value,
    evidence: "the divisors themselves give the same",
  };
}

function totient(context: Context, call: Nested<"typed">): Found {
  const [n, factors] = positiveAndFactors(context, call);
  context.step`Multiply by 1 - 1/p for each prime p: ${
    [n, ...factors.map(([p]) => `(1 - 1/${p})`)].join("*")
  }`;
  const value = totientFrom(factors);
  return {
    value: num(value),
    isConfirmed: countedTotient(n, factors) === value,
    evidence: "counting the numbers that share no factor with it gives the same",
  };
}

function mobius(context: Context, call: Nested<"typed">): Found {
  const [, factors] = positiveAndFactors(context, call);
  context.step`It is 0 if a prime is repeated, and otherwise -1 to the number of primes`;
  const value = factors.some(([, times]) => times > 1) ? 0 : (-1) ** factors.length;
  return { value: num(value), evidence: MULTIPLIED_BACK };
}

export const DIVISOR_OPERATIONS = {
  factorint: exactOperation(factorint, judgeFactors),
  primefactors: memberList((context, call) => ({
    value: wholeList(positiveAndFactors(context, call)[1].map(([p]) => p)),

    evidence: MULTIPLIED_BACK,
  })),
  divisors: memberList(divisors),
  divisor_count: exactOperation((context, call) => sumOfDivisorPowers(context, call, 0n)),
  divisor_sigma: exactOperation((context, call) =>
    sumOfDivisorPowers(context, call, wholeArgument(context, call.args[1] ?? ONE, call.name, 0n))
  ),
  totient: exactOperation(totient),
  mobius: exactOperation(mobius),
};
