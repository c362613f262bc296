/** Names the value of an integral from its first 36 digits. */
import { abs } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { call, div, mul, pow, sqrt } from "../canonical/arithmetic.ts";
import { areaUnder } from "../check/quadrature.ts";
import type { Context } from "../context.ts";
import { evaluate } from "../expression/evaluate.ts";
import { infinitySign, integerOf } from "../expression/inspect.ts";
import { constant, E, type Expr, num, ONE, PI, TWO } from "../expression/tree.ts";
import { contains, partsOfKind, some, symbolsOf } from "../expression/walk.ts";
import { CIRCULAR, isOfFamily } from "../simplify/angles.ts";
import { fractionNear } from "../simplify/constants.ts";
import type { Area, AreaAnswer } from "./area.ts";
import { swingsFar } from "./oscillation.ts";

const BITS = 120;

/** The constants that textbook integrals come to, up to a small fraction. */
function familiarConstants(): Expr[] {
  const [log2, log3] = [TWO, num(3)].map((n) => call("log", n));
  const roots = [ONE, sqrt(TWO), sqrt(num(3))];
  return [
    ...[ONE, PI, pow(PI, 2), sqrt(PI)].flatMap((c) => roots.map((root) => mul(c, root))),
    ...[3, 4, 6].map((n) => pow(PI, n)),
    ...[ONE, PI, pow(PI, 2)].flatMap((c) => [mul(c, log2), mul(c, log3)]),
    pow(log2, 2),
    constant("EulerGamma"),
    call("zeta", num(3)),
    div(PI, E),
    mul(PI, E),
  ];
}

/** The largest product of a fraction's two parts that a textbook integrand has. */
const LARGEST_NUMBER = 12n;

const LARGEST_DENOMINATOR = 1000;

function isSmall(e: Expr): boolean {
  return partsOfKind(e, "number")
    .every(({ value }) => abs(value.numerator * value.denominator) <= LARGEST_NUMBER);
}

/** 0, ±1, ±∞, or a multiple of π/4 within one turn. */
function isNatural(cut: Expr): boolean {
  const isWholeUpTo = (e: Expr, most: number): boolean =>
    Math.abs(integerOf(e) ?? Infinity) <= most;
  const eighthsOfTurn = (): Expr => div(mul(num(4), cut), PI);
  return infinitySign(cut) !== 0 || isWholeUpTo(cut, 1) || isWholeUpTo(eighthsOfTurn(), 8);
}

/**
 * Only for small numbers and natural bounds. With others, a tail too small to see could be missing,
 * as between the integrals of one bell curve to 20 and to infinity.
 */
export function byRecognition(context: Context, problem: Area): AreaAnswer | undefined {
  const { f, x, cuts, point } = problem;
  if (swingsFar(problem)) return undefined;
  const mayFadeFast = some(
    f,
    (part) =>
      part.kind === "pow" && contains(part.args[1], x) && !isOfFamily(part.args[1], CIRCULAR),
  );
  const endsEarly = mayFadeFast && cuts.some((cut) => contains(cut, PI));
  if (symbolsOf(f, ...cuts).length > 1 || !isSmall(f) || !cuts.every(isNatural) || endsEarly) {
    return undefined;
  }
  const area = areaUnder(f, x, cuts, point, BITS);
  if (!area) return undefined;
  for (const unit of familiarConstants()) {
    const times = R.withPrecision(
      2 * BITS,
      () =>
        C.mayBeZero(area.value)
          ? Rational.ZERO
          : fractionNear(C.div(area.value, evaluate(unit, point)), LARGEST_DENOMINATOR),
    );
    if (!times) continue;
    const value = mul(num(times), unit);
    context.step`No antiderivative was found; numerical integration matches ${value} to 35 digits`;
    context
      .note`The closed form was recognised from 35 digits of a numerical integral, not derived`;
    return { value };
  }
}
