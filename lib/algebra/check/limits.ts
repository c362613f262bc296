/** Checks limits by walking toward the point. */
import * as R from "../../numerics/ball.ts";
import type { Ball } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { type Approach, measured, valueNear } from "../expression/approach.ts";
import { infinitySign, isCall, isZero, same } from "../expression/inspect.ts";
import { E, INFINITY, MINUS_ONE, type Stage, type Tree, type Typed } from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { mentions, partsWith, some, substituteVerbatim } from "../expression/walk.ts";
import { heightOf, ladder, type Rung, rungAt, turnsIn, type Walk } from "./ladder.ts";
import { verdictAtParameters } from "./probes.ts";
import { scaleOf } from "./scales.ts";
import { withStandIns } from "./stand_ins.ts";
import type { Finding, Verdict } from "./verdict.ts";
import { compressedValue, valueThroughLogs } from "./wide_values.ts";

/** A gap must fall this many bits below the limit, and below every constant in the problem. */
const CLOSE_BITS = 40;
/** A gap this much smaller again needs no further sign of falling. */
const SURELY_CLOSE_BITS = 20;
/** The least fall, in bits from rung to rung, of a gap that shrinks like a power of 1/log x. */
const STEADY_FALL = 0.1;
/** What rounding and uneven rungs may take from a steady rise or fall. */
const UNEVENNESS = 0.3;
/** A value of this many bits past the scale that still gains `HUGE_GAIN` bits a rung is on its way. */
const HUGE_BITS = 30;
const HUGE_GAIN = 8;
/** Below this, in bits, a value on its way to infinity is as good as zero. */
const NEGLIGIBLE = -200;

function tendsToInfinity(walk: Walk, sign: number): Finding {
  const lowestOf = ({ values }: Rung): Ball =>
    values.map(({ re }) => sign > 0 ? re : R.neg(re)).reduce((a, b) =>
      R.sign(R.sub(b, a)) < 0 ? b : a
    );
  const isHuge = (rungs: Rung[]): boolean => {
    const [before, last] = rungs.slice(-2).map(lowestOf);
    return last.size > Math.max(HUGE_BITS + walk.scale, before.size + HUGE_GAIN);
  };
  const { rungs, isCoarse } = ladder(walk, NEGLIGIBLE, isHuge);
  if (rungs.length < 3) return undefined;
  const [a, b, c] = rungs.slice(-3).map(lowestOf);
  const [first, second] = R.withPrecision(512, () => [R.sub(b, a), R.sub(c, b)]);
  // A logarithm leaves a bounded imaginary part. One that keeps up with the real part has no limit.
  const isTurning = rungs[rungs.length - 1].values.some(({ re, im }) =>
    !R.mayBeZero(im) && im.size > Math.min(re.size - 3, walk.scale + 8)
  );
  const isRising = R.sign(first) > 0 && R.sign(second) > 0 && R.sign(c) > 0 &&
    second.size > first.size - UNEVENNESS && !isTurning;
  if (!isRising) return isCoarse ? undefined : false;
  return isCoarse || c.size < walk.scale + 1 ? "coarse" : true;
}

function tendsToValue(walk: Walk, limit: Tree): Finding {
  const value = measured(() => settledValue(limit, walk.point), 0, -150);
  if (!value) return false;
  const unit = (C.mayBeZero(value) ? 0 : Math.min(C.size(value), 0)) - walk.scale;
  const close = unit - CLOSE_BITS;
  const isClose = (rungs: Rung[]): boolean => {
    const [before, last] = rungs.slice(-2).map(heightOf);
    return last < close && last < Math.max(close - SURELY_CLOSE_BITS, before - 1);
  };
  const gap = { ...walk, e: verbatim.sub(walk.e, limit) };
  const { rungs, isCoarse } = ladder(gap, close - SURELY_CLOSE_BITS - 4, isClose);
  if (rungs.length < 3) return undefined;
  if (isClose(rungs)) return isCoarse ? "coarse" : true;
  // A gap that falls like a power of 1/log x never gets small, but it falls steadily.
  const [a, b, c] = rungs.slice(-3).map(heightOf);
  const isFalling = b < a - STEADY_FALL && c < b - STEADY_FALL && c - b < 0.97 * (b - a);
  if (isFalling) return isCoarse || c > unit - 3 ? "coarse" : true;
  return isCoarse || c < b - STEADY_FALL / 10 ? undefined : false;
}

/** The same walk in t, with x = ±e^(±t), for a target of 0 or infinity. */
function inExponent({ e, approach: { x, target, side }, ...rest }: Walk): Walk | undefined {
  if (!(isZero(target) || infinitySign(target)) || x.assumed?.isInteger) return undefined;
  const size = verbatim.pow(E, isZero(target) ? verbatim.neg(x) : x);
  const place = (isZero(target) ? side : -side) > 0 ? size : verbatim.neg(size);
  return {
    ...rest,
    e: substituteVerbatim(e, new Map([[x.name, place]])),
    approach: { x, target: INFINITY, side: -1 },
  };
}

/** The deepest walk that settles anything decides: a shallower one may be short of where the values turn. */
function tendsTo(walk: Walk, limit: Tree): Finding {
  const sign = infinitySign(limit);
  const findingOf = (own: Walk): Finding =>
    sign ? tendsToInfinity(own, sign) : tendsToValue(own, limit);
  const wide = (own: Walk | undefined): Finding =>
    own && turnsIn(own.e, own.approach.x).length === 0
      ? findingOf({ ...own, workOut: sign ? compressedValue : valueThroughLogs })
      : undefined;
  const isLog = (part: Tree): boolean => isCall(part, "log") && mentions(part, walk.approach.x);
  const hasLogOfLog = some(walk.e, (part) => isLog(part) && some(part.args[0], isLog));
  const deepest = hasLogOfLog ? wide(inExponent(walk)) : undefined;
  if (typeof deepest === "boolean") return deepest;
  const usual = findingOf(walk);
  return typeof usual === "boolean" ? usual : wide(walk) ?? deepest ?? usual;
}

/** Where there is no wave to follow, these stand in for its phases. */
const JITTERS = [1, 1.07, 1.19, 1.31, 1.43, 1.57, 1.71, 1.83, 1.97];
/** Depths past the scale at which swings are compared; the later pairs are for waves that speed up fast. */
const SWING_DEPTHS = [[24, 72], [4, 7], [2, 3]];

/** Bits by which a steady swing may seem to narrow, when its phases are followed and when they are not. */
const NARROWING = 1.2;
const LUCK = 5;

/** log2 of how far the values at one depth spread, and of the least of their sizes. */
function swingAt(walk: Walk, depth: number): { width: number; nearest: number } | undefined {
  const { e, approach, point } = walk;
  const phased = rungAt(walk, depth, NEGLIGIBLE)?.values ?? [];
  const values = phased.length > 1
    ? phased
    : JITTERS.flatMap((jitter) =>
      measured(() => valueNear(e, approach, point, depth, jitter), depth, NEGLIGIBLE) ?? []
    );
  if (values.length < 2) return undefined;
  const reals = values.map(({ re }) => re);
  const gaps = R.withPrecision(512, () => reals.map((re) => R.sub(re, reals[0])));
  const signs = new Set(reals.map(R.sign));
  return {
    width: Math.max(...gaps.map((gap) => R.mayBeZero(gap) ? -Infinity : gap.size)),
    nearest: signs.size > 1 ? -Infinity : Math.min(...reals.map(({ size }) => size)),
  };
}

/** Whether values keep swinging, by a margin that does not shrink, and do not all run off one way. */
function swings(walk: Walk): Finding {
  // How widely a wave with poles is seen to swing depends on how near to one a sample falls.
  const hasPoles = partsWith(walk.approach.x, walk.e).some((part) =>
    isCall(part, "tan", "cot", "sec", "csc") ||
    (part.kind === "pow" && same(part.args[1], MINUS_ONE) && isCall(part.args[0], "sin", "cos"))
  );
  for (const [i, depths] of SWING_DEPTHS.entries()) {
    const [far, near] = depths.map((past) => swingAt(walk, walk.scale + past));
    if (!far || !near) continue;
    const isSwinging = near.width > far.width - (i === 0 && !hasPoles ? NARROWING : LUCK) &&
      near.nearest <= far.nearest + (hasPoles ? LUCK : UNEVENNESS);
    return isSwinging && (i === 0 && near.width > far.width - UNEVENNESS || "coarse");
  }
}

/** Checks a one-sided limit; an undefined `limit` is the claim that the values oscillate. */
export function checkLimit(
  given: Typed,
  approach: Approach<Stage>,
  limit: Tree | undefined,
): Verdict {
  const { x, target } = approach;
  const [e, claim] = [withStandIns(given), limit && withStandIns(limit)];
  return verdictAtParameters(e, x, { places: [target], claim }, (point) => {
    const finite = [target, ...claim ? [claim] : []].filter((part) => !infinitySign(part));
    const walk = { e, approach, point, scale: scaleOf(x, point, e, ...finite) };
    if (!claim) return swings(walk);
    return tendsTo(walk, claim);
  });
}
