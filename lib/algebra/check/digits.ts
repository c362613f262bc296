/** Checks a calculator's answer against the tree as it was typed. */
import { Rational } from "../../numbers/rational.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { boundsOver } from "../expression/bounds.ts";
import { evaluate } from "../expression/evaluate.ts";
import { num, type Tree, type Typed } from "../expression/tree.ts";
import { isRealAt } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { rewriteVerbatim } from "../expression/walk.ts";
import { agree, USUAL_STANDARD, valuationOf } from "./agreement.ts";
import { isProvedZero } from "./identity.ts";
import { holding, type Verdict, verdictOver } from "./verdict.ts";

/** A tree of decimals, with each that is too large or small for a number node written as a power. */
function spelledOut(decimals: Tree): Tree {
  return rewriteVerbatim(decimals, (part) => {
    const [digits, exponent] = (part.kind === "number" && part.decimal?.split("e")) || [];
    if (!exponent) return undefined;
    return verbatim.mul(
      num(Rational.fromDecimal(digits)),
      verbatim.pow(num(10), num(BigInt(exponent))),
    );
  });
}

/** What the `Math` functions and the last digit shown may each be out by. */
const DOUBLE_SLACK = 1e-9;

/**
 * Whether interval arithmetic in doubles, which shares nothing with the balls that gave the digits,
 * leaves room for them. It has no view of a value that is complex or past the range of doubles.
 */
function isWithinBounds(given: Tree, claim: Tree, digits: number): boolean {
  const [expected, claimed] = [given, claim].map((e) => boundsOver(e, () => V.EVERYTHING));
  if (!expected || !claimed || expected.isBroken || isRealAt([given], new Map()) !== true) {
    return true;
  }
  const slack = Math.max(DOUBLE_SLACK, 10 ** (1 - digits)) * Math.abs(claimed.low) + 1e-290;
  return !(claimed.high + slack < expected.low || claimed.low - slack > expected.high);
}

/** Checks that the digits shown are within one in the last place. */
export function checkDigits(given: Typed, decimals: Tree, digits: number): Verdict {
  const claim = spelledOut(decimals);
  const bits = Math.floor((digits - 1) * Math.log2(10)) - 3;
  const isClose = (): boolean | undefined => {
    const [a, b] = [given, claim].map((e) => C.withSnapping(() => evaluate(e, new Map())));
    const [gap, size] = [C.sub(a, b), Math.max(C.size(a), C.size(b))];
    if (C.upper(gap) <= size - bits) return true;
    if (!C.mayBeZero(gap) && C.size(gap) > size - bits + 2) return false;
  };
  const least = bits + 128;
  return verdictOver(
    [new Map()],
    () =>
      isWithinBounds(given, claim, digits) &&
      attempt(() => refine(least, least + MOST_EXTRA_BITS, isClose)),
  );
}

/** How much precision a cancelling sum may take: about 4,800 digits. */
export const MOST_EXTRA_BITS = 16_000;

/** Checks every digit of an exact value. */
export function checkExactValue(given: Typed, exact: Tree): Verdict {
  if (isProvedZero(verbatim.sub(given, exact))) return holding("exact");
  const bits = 4 * exact.key.length + 60;
  const standard = { ...USUAL_STANDARD, bits, least: bits + 128 };
  return verdictOver(
    [new Map()],
    (point) =>
      isWithinBounds(given, exact, Infinity) &&
      agree(valuationOf(given, point), valuationOf(exact, point), standard),
  );
}
