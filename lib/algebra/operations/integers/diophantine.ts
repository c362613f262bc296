/** a·x + b·y = c in whole numbers. */
import { ReckonerError } from "../../../errors.ts";
import { abs, gcd, lcm } from "../../../numbers/integers.ts";
import { modulo } from "../../../numbers/primes.ts";
import { allDefined } from "../../all_of.ts";
import { add, mul, sub, sum } from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { canonical } from "../../canonical/substitute.ts";
import { isProvedZero } from "../../check/identity.ts";
import { rationalOf } from "../../expression/inspect.ts";
import {
  list,
  type Nested,
  num,
  record,
  type Sym,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { freshSymbol, substituteVerbatim, symbolsOf } from "../../expression/walk.ts";
import { bezout } from "../../integers/congruences.ts";
import { asLinear } from "../../polynomial/forms.ts";
import type { Implementation } from "../deferred.ts";
import { notSettled, right, valueClaimed, wrong } from "../judging.ts";
import { equationOf, isEquation } from "../problem.ts";
import { exactOperation, wholesClaimed } from "./arguments.ts";

interface Line {
  gap: Typed;
  unknowns: Sym[];
  a: bigint;
  b: bigint;
  c: bigint;
}

function lineOf({ args: [equation] }: Nested<"typed">): Line {
  const sides = isEquation(equation) ? equationOf(equation) : undefined;
  const gap = sides ? verbatim.sub(sides.left, sides.right) : ZERO;
  const [unknowns, e] = [symbolsOf(gap), expand(canonical(gap))];
  const slopes = unknowns.map((x) => asLinear(e, x)?.[0] ?? x);
  const offset = sub(sum(unknowns.map((x, i) => mul(slopes[i], x))), e);
  const numbers = allDefined([...slopes, expand(offset)].map(rationalOf));
  if (unknowns.length !== 2 || !numbers) {
    throw new ReckonerError(
      "diophantine takes one linear equation in two unknowns, such as 3x + 5y = 7",
    );
  }
  const scale = numbers.reduce((so, { denominator }) => lcm(so, denominator), 1n);
  const [a, b, c] = numbers.map(({ numerator, denominator }) => numerator * scale / denominator);
  return { gap, unknowns, a, b, c };
}

/** A line of solutions holds them all if its steps are whole and coprime. */
function isGeneralSolution({ gap, unknowns }: Line, values: readonly Tree[]): boolean {
  const [t, other] = symbolsOf(...values);
  const numbers = t && !other && values.length === 2
    ? allDefined(
      values.flatMap((value) =>
        asLinear(expand(canonical(value)), t)?.map(rationalOf) ?? [undefined]
      ),
    )
    : undefined;
  if (
    !numbers?.every(({ isInteger }) => isInteger) ||
    gcd(numbers[0].numerator, numbers[2].numerator) !== 1n
  ) return false;
  return isProvedZero(
    substituteVerbatim(gap, new Map(unknowns.map(({ name }, i) => [name, values[i]]))),
  );
}

export const DIOPHANTINE: Implementation = exactOperation((context, call) => {
  const line = lineOf(call);
  const { a, b, c, unknowns } = line;
  const [x, , g] = bezout(context, a, b);
  if (c % g) {
    context.note`There is no solution in whole numbers: ${
      num(g)
    } divides both coefficients, but not ${num(c)}`;
    return {
      value: list([]),
      isConfirmed: a % g === 0n && b % g === 0n,
      evidence: "a divisor of both coefficients does not divide the constant",
    };
  }
  const t = freshSymbol(["t", "n"], unknowns);
  const [stride, least] = [abs(b / g), modulo(x * (c / g), abs(b / g))];
  context.step`Multiply by ${num(c / g)} for one solution; adding ${num(stride)} to ${
    unknowns[0]
  } gives the next`;
  const values = [
    add(num(least), mul(num(stride), t)),
    add(num((c - a * least) / b), mul(num(-a * stride / b), t)),
  ];
  context.note`For every whole number ${t}`;
  return {
    value: record(unknowns.map(({ name }, i) => [name, values[i]])),
    isConfirmed: isGeneralSolution(line, values),
    evidence: "it is put back, and its steps share no factor, so it skips no solution",
  };
}, (_context, call, claim) => {
  const line = lineOf(call);
  const hasNone = line.c % gcd(line.a, line.b) !== 0n;
  const saysNone = wholesClaimed(claim)?.length === 0;
  if (hasNone || saysNone) {
    return (hasNone === saysNone ? right : wrong)(
      hasNone ? "There is no solution" : "There are solutions",
    );
  }
  const claimed = valueClaimed(claim);
  const names = claimed.kind === "list" && claimed.names
    ? claimed.names
    : claim.items.map(({ args }) => args[0]?.key);
  const values = line.unknowns.map(({ name }, i) =>
    claimed.args[names.includes(name) ? names.indexOf(name) : i]
  );
  if (claimed.kind !== "list" || values.length !== claimed.args.length) {
    throw notSettled("write the answer as x = 4 + 5t, y = -1 - 3t");
  }
  return isGeneralSolution(line, values)
    ? right("It gives every solution", "exact")
    : wrong("It gives a pair that is no solution, or misses some");
});
