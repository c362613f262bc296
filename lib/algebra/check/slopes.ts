/** Checks derivatives and antiderivatives by differences, with no rule of differentiation. */
import { binomial } from "../../numbers/integers.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point, type Visitor } from "../expression/evaluate.ts";
import type { Sym, Tree, Typed } from "../expression/tree.ts";
import { parametersBeside } from "../expression/walk.ts";
import { agree, valuationOf } from "./agreement.ts";
import { smoothPoints, symbolsWith } from "./probes.ts";
import { bitsOfLongNumbers } from "./scales.ts";
import { withStandIns } from "./stand_ins.ts";
import { type Finding, type Verdict, verdictForParameters, verdictOver } from "./verdict.ts";

/** The step is at most 2^-STEP of the point, so a central difference is good to about twice as many bits. */
const STEP = 36;
const SLOPE_BITS = 60;
/** The precision that is not spent on the step. */
const RESERVE = 100;
/** From this precision on, a slope may be zero, and is allowed an error that is not relative to it. */
const ZERO_SLOPE_PRECISION = 600;
/** Past this order each point costs so much that only a few are tried. */
const HIGH_ORDER = 10;
const MOST_EXTRA_BITS = 400;

function difference(e: Tree, x: Sym, order: number, point: Point, visit: Visitor): Complex {
  const centre = point.get(x.name) ?? C.ZERO;
  const bits = Math.max(STEP, Math.floor((R.precision() - RESERVE) / (order + 1)) - 2);
  const stepSize = (C.mayBeZero(centre) ? 0 : Math.floor(Math.min(C.size(centre), 0))) - bits;
  let total = C.ZERO;
  for (let k = 0; k <= order; k++) {
    const at = C.add(centre, C.scale(C.integer(order - 2 * k), stepSize - 1));
    const weight = C.integer(binomial(BigInt(order), BigInt(k)) * (k % 2 ? -1n : 1n));
    const value = evaluate(e, new Map(point).set(x.name, at), k === 0 ? visit : undefined);
    total = C.add(total, C.mul(weight, value));
  }
  // What the difference leaves out shrinks as the square of the step, and so as precision rises.
  const slope = C.scale(total, -stepSize * order);
  const unit = R.precision() > ZERO_SLOPE_PRECISION ? Math.max(C.size(slope), 0) : C.size(slope);
  return C.widen(slope, unit - 1.5 * bits);
}

function matchesAt(e: Tree, slope: Tree, x: Sym, order: number, point: Point): Finding {
  const long = Math.min(bitsOfLongNumbers(slope, e), MOST_EXTRA_BITS);
  const isHigh = order > HIGH_ORDER;
  const bits = SLOPE_BITS + (isHigh ? 0 : long);
  const test = (least: number): Finding =>
    agree((visit) => difference(e, x, order, point, visit), valuationOf(slope, point), {
      bits,
      least,
      mostExtra: isHigh ? 0 : MOST_EXTRA_BITS,
    });
  // A slope that is zero, or tiny beside the next derivatives, needs a finer step.
  const least = (Math.ceil(bits / 1.5) + 4) * (order + 1) + RESERVE;
  return test(least) || test(isHigh ? 2 * least : 4 * least);
}

/** A slope is taken through the real numbers, even in a variable that is assumed to be whole. */
export function checkDerivative(typed: Typed, x: Sym, order: number, claim: Tree): Verdict {
  const [given, answer] = [typed, claim].map(withStandIns);
  const points = smoothPoints(given, answer, symbolsWith([x], given, answer), () => false);
  const tried = order > HIGH_ORDER ? points.slice(0, 2) : points;
  return verdictOver(tried, (point) => matchesAt(given, answer, x, order, point));
}

export function checkAntiderivative(typed: Typed, x: Sym, claim: Tree): Verdict {
  const [given, answer] = [typed, claim].map(withStandIns);
  const symbols = symbolsWith([x], given, answer);
  return verdictForParameters(parametersBeside(x, given), (isPositive) =>
    verdictOver(
      smoothPoints(given, answer, symbols, isPositive),
      (point) => matchesAt(answer, given, x, 1, point),
    ));
}
