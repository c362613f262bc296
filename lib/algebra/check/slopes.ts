/** Checks derivatives and antiderivatives by differences, with no rule of differentiation. */
import { binomial } from "../../numbers/integers.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "../numeric/evaluate.ts";
import { type Expr, parametersBeside, type Sym } from "../tree/expr.ts";
import { agree, holdsAt, pointsFor, type Verified, withParameters } from "./samples.ts";

/** The step is 2^-STEP of the point, so a central difference is good to about twice as many bits. */
const STEP = 36;

function difference(e: Expr, x: Sym, order: number, point: Point): Complex {
  const centre = point.get(x.name)!;
  const bits = Math.max(STEP, Math.floor((R.precision() - 100) / (order + 1)) - 2);
  const stepSize = Math.floor(Math.min(C.size(centre), 0)) - bits;
  let total = C.ZERO;
  for (let k = 0; k <= order; k++) {
    const at = C.add(centre, C.scale(C.integer(order - 2 * k), stepSize - 1));
    const weight = C.integer(binomial(BigInt(order), BigInt(k)) * (k % 2 ? -1n : 1n));
    total = C.add(total, C.mul(weight, evaluate(e, new Map(point).set(x.name, at))));
  }
  // What the difference leaves out shrinks as the square of the step, and so as precision rises.
  const slope = C.scale(total, -stepSize * order);
  return R.precision() > 600 ? C.widen(slope, -1.5 * bits) : slope;
}

function matchesAt(e: Expr, slope: Expr, x: Sym, order: number, point: Point): boolean | undefined {
  const test = (least: number): boolean | undefined =>
    agree(() => difference(e, x, order, point), () => evaluate(slope, point), 60, least);
  // A slope that is zero, or tiny beside the next derivatives, needs a finer step.
  const least = (STEP + 2) * order + 140;
  return test(least) || test(order > 10 ? 2 * least : 4 * least);
}

export function checkDerivative(
  given: Expr,
  x: Sym,
  order: number,
  answer: Expr,
): Verified | undefined {
  const points = pointsFor(given, answer, () => false, x).slice(0, order > 10 ? 2 : undefined);
  return holdsAt(points, (point) => matchesAt(given, answer, x, order, point))
    ? "numeric"
    : undefined;
}

export function checkAntiderivative(given: Expr, x: Sym, answer: Expr): Verified | undefined {
  const parameters = parametersBeside(x, given);
  return withParameters(
    parameters,
    (isPositive) =>
      holdsAt(
        pointsFor(given, answer, isPositive, x),
        (point) => matchesAt(answer, given, x, 1, point),
      ),
  );
}
