/** Checks derivatives and antiderivatives by differences, with no rule of differentiation. */
import { binomial } from "../../numbers/integers.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point, type Visitor } from "../expression/evaluate.ts";
import type { Break } from "../expression/function_record.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import {
  hasImpulses,
  hasPieces,
  hasSteps,
  regularPart,
  withOtherImpulsesUnknown,
} from "../expression/pieces.ts";
import type { Sym, Tree, Typed } from "../expression/tree.ts";
import { hasBranches } from "../expression/values.ts";
import { parametersBeside } from "../expression/walk.ts";
import { agree, valuationOf } from "./agreement.ts";
import { bothVerdicts, checkJumps } from "./impulses.ts";
import { landmarksOf, lineOf } from "./landmarks.ts";
import { madeReal, smoothPoints, symbolsWith } from "./probes.ts";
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
  const first = test(least);
  return first || (test(isHigh ? 2 * least : 4 * least) ?? first);
}

/** The points at which the claim jumps, though the problem has no break there. */
function ownJumps(given: Tree, claim: Tree, x: Sym, base: Point | undefined): Point[] {
  const isWanted = ({ kind }: Break): boolean => kind === "jump";
  const jumps = base && hasBranches(claim)
    ? landmarksOf([claim], lineOf(x, base), { isWanted })
    : [];
  if (!base || jumps.length === 0) return [];
  const breaks = landmarksOf([given], lineOf(x, base)).map(({ position }) => position);
  return jumps.filter(({ isExact, position }) => isExact && !breaks.includes(position))
    .flatMap(({ ball }) => madeReal(given, x, new Map(base).set(x.name, C.of(ball))) ?? []);
}

/** Whether a function's value at a point differs from those just beside it, which agree. */
function hasStrayValue(e: Tree, x: Sym, point: Point): boolean {
  const centre = point.get(x.name) ?? C.ZERO;
  const valueBeside = (side: number): Complex =>
    evaluate(e, new Map(point).set(x.name, C.add(centre, C.scale(C.integer(side), -4 * STEP))));
  const isStray = (): boolean => {
    const [below, at, above] = [-1, 0, 1].map(valueBeside);
    return C.upper(C.sub(above, below)) < -3 * STEP &&
      !C.mayBeZero(C.widen(C.sub(at, above), -3 * STEP));
  };
  return attempt(() => R.withPrecision(2 * bitsFor(e), () => C.withSnapping(isStray))) ?? false;
}

export function checkDerivative(typed: Typed, x: Sym, order: number, claim: Tree): Verdict {
  const [given, answer] = [typed, claim].map((e) =>
    withStandIns(regularPart(withOtherImpulsesUnknown(e, x)))
  );
  const points = smoothPoints(given, answer, symbolsWith([x], given, answer), () => false);
  const tried = order > HIGH_ORDER
    ? points.slice(0, 2)
    : [...points, ...ownJumps(given, answer, x, points[0])];
  const verdict = verdictOver(tried, (point) => matchesAt(given, answer, x, order, point));
  const hasKicks = order > 0 && (hasSteps(typed, x) || hasImpulses(claim, x));
  return hasKicks ? bothVerdicts(verdict, () => checkJumps(typed, x, order, claim)) : verdict;
}

/** Away from steps and cases it does not mind a jump, which `jumpOf` looks for. */
export function checkAntiderivative(typed: Typed, x: Sym, claim: Tree): Verdict {
  const [given, answer] = [typed, claim].map((e) =>
    withStandIns(regularPart(withOtherImpulsesUnknown(e, x)))
  );
  const symbols = symbolsWith([x], given, answer);
  const verdict = verdictForParameters(parametersBeside(x, given), (isPositive) => {
    const points = smoothPoints(given, answer, symbols, isPositive);
    const stray = ownJumps(given, answer, x, points[0]).find((point) =>
      hasStrayValue(answer, x, point)
    );
    return stray
      ? { outcome: "fails", at: stray }
      : verdictOver(points, (point) => matchesAt(answer, given, x, 1, point));
  });
  const mayJump = hasPieces(typed, x) || hasSteps(claim, x);
  return mayJump ? bothVerdicts(verdict, () => checkJumps(claim, x, 1, typed)) : verdict;
}
