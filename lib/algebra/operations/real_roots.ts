/** Odd roots of negative numbers, which are real to a student and complex as powers. */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { approximate, isNonnegative } from "../canonical/signs.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { literalOf } from "../expression/inspect.ts";
import { callNode, I, num, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  collect,
  contains,
  isConstant,
  mentions,
  rewriteVerbatim,
  some,
  symbolsOf,
} from "../expression/walk.ts";
import { oddIndexOf } from "../syntax/calls.ts";

/** u^exponent by the real odd root. */
export function realPower(u: Typed, exponent: Rational): Typed {
  const size = verbatim.pow(callNode("Abs", [u]), num(exponent));
  return exponent.numerator % 2n ? verbatim.mul(callNode("sign", [u]), size) : size;
}

/** `e` with each `cbrt`, or other odd `root`, of something in `x` taken as the real root. */
export function withRealRootsOf(x: Sym, e: Typed): Typed {
  return rewriteVerbatim(e, (part) => {
    const index = contains(part, x) && oddIndexOf(part);
    return index ? realPower(part.args[0], Rational.of(1, index)) : undefined;
  });
}

/** For the operations that take `cbrt(x)` as the power x^(1/3). */
export function notePrincipalRoots(context: Context, given: Tree): void {
  for (
    const root of collect(given, (part) => !!oddIndexOf(part) && !isConstant(part)).slice(0, 3)
  ) {
    if (isNonnegative(canonical(root.args[0]))) continue;
    context.note`Took ${root} as a principal power, which is the real root where ${
      root.args[0]
    } ≥ 0`;
  }
}

export function noteIfComplex(context: Context, given: Tree, value: Tree): void {
  const number = isConstant(value) && !contains(given, I) ? approximate(value) : undefined;
  if (number && !R.mayBeZero(number.im)) {
    context
      .note`The expression is not real here, so principal complex values are used; cbrt and root give real odd roots`;
  }
}

export function noteImaginaryLookalike(context: Context, ...expressions: Tree[]): void {
  if (symbolsOf(...expressions).some(({ name, assumed }) => name === "i" && !assumed)) {
    context.note`Read i as a real symbol; write I for the imaginary unit`;
  }
}

/** Whether `e` has a power such as u^(2/3), of something that holds `x` if that is given. */
export function hasOddPower(e: Tree, x?: Sym): boolean {
  return some(e, (part) => {
    const index = part.kind === "pow" ? literalOf(part.args[1])?.denominator ?? 1n : 1n;
    return index > 1n && index % 2n === 1n && (!x || mentions(part, x));
  });
}
