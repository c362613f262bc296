/** Recognises a constant that is a simple fraction, or a simple fraction of π, in disguise. */
import type { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { simplestWithin } from "../../numerics/scan.ts";
import { div, mul } from "../canonical/arithmetic.ts";
import { toDouble } from "../canonical/signs.ts";
import { evaluate } from "../expression/evaluate.ts";
import { hasNumericRoot, isExp, nameOf } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import { type Expr, num, ONE, PI } from "../expression/tree.ts";
import { isConstant, some } from "../expression/walk.ts";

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
