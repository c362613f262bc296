/** What the operations on whole numbers share. */
import { ReckonerError } from "../../../errors.ts";
import { PRIMALITY_PROVED_BELOW } from "../../../numbers/primes.ts";
import { allDefined } from "../../all_of.ts";
import { canonical } from "../../canonical/substitute.ts";
import { checkExactValue } from "../../check/digits.ts";
import { isFactorization } from "../../check/whole_numbers.ts";
import type { Context } from "../../context.ts";
import { isScalar, literalOf, rationalOf } from "../../expression/inspect.ts";
import { list, type Nested, num, type Tree, type Typed } from "../../expression/tree.ts";
import { primeFactorsOf, type PrimePower } from "../../integers/factoring.ts";
import { toText } from "../../print/text.ts";
import { accepted, failedCheck } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { right, valueClaimed, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { equated } from "../phrases.ts";
import { membersOf } from "../values.ts";

/** An argument that must be a whole number, of at least `least` if that is given. */
export function wholeArgument(context: Context, e: Typed, name: string, least?: bigint): bigint {
  const value = isScalar(e) ? rationalOf(canonical(e)) : undefined;
  if (!value?.isInteger || (least !== undefined && value.numerator < least)) {
    const range = least === undefined ? "" : ` of ${least} or more`;
    throw new ReckonerError(`${name} takes a whole number${range}, not ${toText(e).slice(0, 60)}`);
  }
  if (!literalOf(e) && !accepted(context, checkExactValue(e, num(value)))) {
    throw failedCheck("argument");
  }
  return value.numerator;
}

export interface Found {
  value: Tree;
  /** The outcome of its check. Left out where the value is read off factors that were checked. */
  isConfirmed?: boolean;
  evidence: string;
}

export function exactOperation(
  find: (context: Context, call: Nested<"typed">) => Found,
  judge?: Implementation["judge"],
): Implementation {
  const run: Implementation["run"] = (context, call) => {
    const { value, isConfirmed, evidence } = find(context, call);
    if (isConfirmed === false) throw failedCheck("answer");
    return { value, verified: "exact", evidence, statement: () => equated(call, value) };
  };
  return { run, judge };
}

export function wholeList(values: readonly (bigint | number)[]): Tree {
  return list(values.map((value) => num(value)));
}

/** The whole numbers of a claim, in its order; undefined if it holds anything else. */
export function wholesClaimed(claim: Claim): bigint[] | undefined {
  if (claim.word) return claim.word === "no solution" ? [] : undefined;
  const entries = membersOf(valueClaimed(claim));
  return allDefined(entries.map((e) => {
    const value = isScalar(e) ? rationalOf(canonical(e)) : undefined;
    return value?.isInteger ? value.numerator : undefined;
  }));
}

/** Judges a list in which the order does not matter. */
export function judgeMembers(own: readonly Tree[], claim: Claim): Judgement {
  const claimed = wholesClaimed(claim)?.map((n) => num(n).key);
  if (!claimed) return wrong("The answer is a list of whole numbers");
  const [wanted, given] = [new Set(own.map(({ key }) => key)), new Set(claimed)];
  const [[extra], [missing]] = [given.difference(wanted), wanted.difference(given)];
  if (extra) return wrong(`${extra.slice(1)} does not belong`);
  return missing ? wrong(`It misses ${missing.slice(1)}`) : right("These are all of them", "exact");
}

export function memberList(
  find: (context: Context, call: Nested<"typed">) => Found,
): Implementation {
  const { run } = exactOperation(find);
  return {
    run,
    judge: (context, call, claim) => judgeMembers(run(context, call).value.args, claim),
  };
}

export function noteProbablePrimes(context: Context, primes: readonly bigint[]): void {
  if (primes.every((p) => p < PRIMALITY_PROVED_BELOW)) return;
  context.relyOn("numeric");
  context
    .note`A prime of over 24 digits is so by the Baillie–PSW test, which no composite is known to pass`;
}

export function checkedFactors(context: Context, n: bigint): PrimePower[] {
  const factors = primeFactorsOf(n);
  if (!isFactorization(n, factors)) throw failedCheck("factorization");
  noteProbablePrimes(context, factors.map(([p]) => p));
  const powers = factors.map(([p, times]) => times > 1 ? `${p}^${times}` : `${p}`);
  if (n > 1n) context.step`In primes, ${num(n)} = ${powers.join("*")}`;
  return factors;
}
