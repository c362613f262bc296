/** Recognises a constant that is a simple fraction, or a simple fraction of π, in disguise. */
import type { Rational } from "../../numbers/rational.ts";
import { attempt } from "../../numerics/budget.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate } from "../numeric/evaluate.ts";
import { simplestWithin } from "../numeric/scan.ts";
import { div, mul } from "../tree/arithmetic.ts";
import {
  type Expr,
  hasNumericRoot,
  isConstant,
  isExp,
  nameOf,
  num,
  ONE,
  PI,
  some,
} from "../tree/expr.ts";
import { toDouble } from "../tree/signs.ts";
import { lengthOf } from "./length.ts";

/** The small fraction that `value` cannot be told from. */
export function fractionNear(value: Complex, largestDenominator: number): Rational | undefined {
  const rough = R.toNumber(value.re);
  const slack = 1e-12 * Math.abs(rough) + 1e-30;
  const guess = Math.abs(rough) < 1e6
    ? simplestWithin(rough - slack, rough + slack, largestDenominator)
    : undefined;
  return guess && C.mayBeZero(C.sub(value, C.fromRational(guess))) ? guess : undefined;
}

/**
 * Whether `e` is made of so few small numbers, by roots and angles alone, that agreement to 300
 * digits can be no accident. exp(-1000) and 10^-500 would agree with zero, and are kept out.
 */
function isModest(e: Expr): boolean {
  return e.size <= 120 && !some(e, (part) => {
    if (part.kind === "number") return part.key.length > 12;
    if (part.kind === "pow") return !(Math.abs(toDouble(part.args[1])) <= 12) || isExp(part);
    return part.kind === "call" &&
      !/^(a?(sin|cos|tan|cot)|sec|csc|log|LambertW|Abs|gamma|asinh|acosh|atanh)$/.test(part.name);
  });
}

export function recognized(e: Expr): Expr | undefined {
  if (!isConstant(e) || lengthOf(e) < 3 || hasNumericRoot(e) || !isModest(e)) return undefined;
  const hasAngle = some(e, (part) => /^a(sin|cos|tan|cot)$/.test(nameOf(part)));
  for (const unit of hasAngle ? [ONE, PI] : [ONE]) {
    const at = (bits: number): Rational | undefined =>
      attempt(() =>
        R.withPrecision(bits, () => {
          const value = C.withSnapping(() => evaluate(div(e, unit), new Map()));
          return C.error(value) < -bits / 2 ? fractionNear(value, 720) : undefined;
        })
      );
    const fraction = at(128) && at(2048);
    if (fraction) return mul(num(fraction), unit);
  }
}
