/** The values of an expression ever nearer a point, from beyond the reach of all of its constants. */
import * as R from "../../numerics/ball.ts";
import { type Ball, refine, Uncertain } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { zeroNear } from "../../numerics/secant.ts";
import { type Approach, isMeasured, placeNear } from "../expression/approach.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { breaksOf, recordOf } from "../expression/function_record.ts";
import { infinitySign, isExp, isZero, literalOf } from "../expression/inspect.ts";
import type { Stage, Sym, Tree } from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { distinct, partsWith } from "../expression/walk.ts";
import { along } from "./zeros.ts";

/** One expression on its way to a point, with its parameters fixed. */
export interface Walk {
  e: Tree;
  approach: Approach<Stage>;
  point: Point;
  /** In bits, as `scaleOf` gives it. Nothing before this depth shows where the values are going. */
  scale: number;
  /** How to work `e` out, if not by `evaluate`. */
  workOut?(e: Tree, x: Sym, point: Point): Complex;
}

export interface Rung {
  depth: number;
  /** One value, or for a wave one at each of several phases. */
  values: Complex[];
}

/** Depths past the scale. */
const NEAR_DEPTHS = [16, 32, 64, 128, 256, 512];
/** For towers of exponentials, which overflow before the near depths. */
const SHALLOW_DEPTHS = [8, 6, 4, 3, 2, 1];
/** Far depths grow by this factor, up to what a ball's exponent holds. They show what a logarithm does. */
const FAR_STRIDE = 8;
const FURTHEST_DEPTH = 2 ** 36;
const FAR_ALLOWANCE = 20_000;
/** Past this scale no walk can start. */
const MOST_SCALE = 8000;

/** An angle of more than this many bits has come round often enough to count as running away. */
const RUNAWAY_BITS = 3;
/** Crests, troughs and zeros, and one phase of no special kind. */
const PHASES = [0, 0.25, 0.5, 0.75, 0.109375];
const MOST_WAVES = 3;
/** Past this many bits, the phases of an angle cost too much to find. */
const MOST_TURN_BITS = 2000;

/** Each repeating part as its number of turns. */
export function turnsIn(e: Tree, x: Sym): Tree[] {
  const turns = partsWith(x, e).flatMap((part) => {
    const period = part.kind === "call" ? recordOf(part.name).period : undefined;
    if (period) return [verbatim.div(part.args[0], period)];
    return breaksOf(part).flatMap(({ at, spacing, stopsAtZero }) =>
      spacing && !stopsAtZero ? [verbatim.div(at, spacing)] : []
    );
  });
  return distinct(turns).slice(0, MOST_WAVES);
}

/** The places near `start` at which `turns` has each phase; none if it does not run away. */
function placesByPhase(turns: Tree, { approach, point }: Walk, start: Complex): Complex[] {
  const { x, target, side } = approach;
  const count = along(turns, { x, point });
  const now = count(start.re);
  if (now.size < RUNAWAY_BITS - Math.log2(2 * Math.PI) || now.size > MOST_TURN_BITS) return [];
  if (now.size > R.precision() / 2) throw new Uncertain();
  // In the logarithm of the distance, the search cannot step across the target.
  const origin = infinitySign(target) ? R.ZERO : settledValue(target, point).re;
  const direction = R.ball(BigInt(infinitySign(target) ? -side : side));
  const placeOf = (t: Ball): Ball => R.add(origin, R.mul(direction, C.exp(C.of(t)).re));
  const guess = C.log(C.of(R.abs(R.sub(start.re, origin)))).re;
  return PHASES.flatMap((phase) => {
    const wanted = R.add(R.ball(R.nearestInteger(now)), R.fromNumber(phase));
    const t = attempt(() => zeroNear((own) => R.sub(count(placeOf(own)), wanted), guess));
    return t ? [C.of(placeOf(t))] : [];
  });
}

function placesAt(walk: Walk, depth: number): Complex[] {
  const { e, approach, point } = walk;
  const start = placeNear(approach, point, depth);
  if (approach.x.assumed?.isInteger && infinitySign(approach.target)) {
    const whole = R.nearestInteger(start.re);
    return [0n, 1n, 2n, 3n].map((step) => C.integer(whole + step));
  }
  return [start, ...turnsIn(e, approach.x).flatMap((turns) => placesByPhase(turns, walk, start))];
}

function valuesAt(walk: Walk, places: Complex[], floor: number): Complex[] | undefined {
  const { e, approach: { x }, point } = walk;
  const values = places.map((place) => {
    const at = new Map(point).set(x.name, place);
    return walk.workOut ? walk.workOut(e, x, at) : evaluate(e, at);
  });
  // At a wave's zero the value is zero, and is known well enough beside the others.
  const largest = Math.max(...values.map(C.size));
  const lowest = values.length > 1 ? Math.max(floor, largest - 2 * walk.scale - 64) : floor;
  return values.every((z) => isMeasured(z, lowest)) ? values : undefined;
}

/** The phases of a wave are meant to lie on its jumps. A lone place is beside one, however near. */
function snappedValuesAt(walk: Walk, places: Complex[], floor: number): Complex[] | undefined {
  const hasJumps = partsWith(walk.approach.x, walk.e).some((part) =>
    breaksOf(part).some(({ kind }) => kind === "jump")
  );
  return hasJumps && places.length === 1
    ? valuesAt(walk, places, floor)
    : C.withSnapping(() => valuesAt(walk, places, floor));
}

const RUNG_ALLOWANCE = 1_000_000;

/** The values at one depth, each known in size or known to be below 2^floor. */
export function rungAt(walk: Walk, depth: number, floor: number): Rung | undefined {
  const compute = (): Complex[] | undefined =>
    snappedValuesAt(walk, C.withSnapping(() => placesAt(walk, depth)), floor);
  const values = attempt(() => refine(96 + 2 * depth, 2048 + 64 * depth, compute), RUNG_ALLOWANCE);
  return values && { depth, values };
}

/** Depths so great that only a ball's exponent holds them. A sum that cancels has no value there. */
function farRungs(walk: Walk, from: number, floor: number): Rung[] {
  const { approach, point, scale } = walk;
  const rungs: Rung[] = [];
  const rungFar = (depth: number): Rung | undefined => {
    const compute = (): Complex[] | undefined =>
      snappedValuesAt(walk, [C.withSnapping(() => placeNear(approach, point, depth))], floor);
    const values = attempt(() => R.withPrecision(128 + 2 * scale, compute), FAR_ALLOWANCE);
    return values && { depth, values };
  };
  for (let depth = from * FAR_STRIDE; depth <= FURTHEST_DEPTH; depth *= FAR_STRIDE) {
    const next = rungFar(depth);
    // Just short of overflow, a slow exponential may have turned the values round.
    const last = next ??
      (depthForSlowPowers(walk) > 0 ? rungFar(depth / 2) ?? rungFar(depth / 4) : undefined);
    if (last) rungs.push(last);
    if (!next) break;
  }
  return rungs;
}

/** The depth from which the slowest power of x outruns a logarithm. */
function depthForSlowPowers({ e, approach: { x } }: Walk): number {
  const denominators = partsWith(x, e).map((part) =>
    part.kind === "pow" ? Number(literalOf(part.args[1])?.denominator ?? 1) : 1
  );
  const slowest = Math.max(1, ...denominators);
  return slowest > NEAR_DEPTHS[0] ? NEAR_DEPTHS[0] * slowest : 0;
}

function hasSlowParts(e: Tree, x: Sym): boolean {
  return partsWith(x, e).some((part) =>
    !isExp(part) && part.kind !== "add" && part.kind !== "mul" &&
    breaksOf(part).length > 0 && !(part.kind === "pow" && literalOf(part.args[1])?.isInteger)
  );
}

/**
 * Three rungs or more, ever deeper, until `isEnough`; fewer if no more can be worked out.
 * `isCoarse` is set when the deepest may still be short of where the values settle.
 */
export function ladder(
  walk: Walk,
  floor: number,
  isEnough: (rungs: Rung[]) => boolean,
): { rungs: Rung[]; isCoarse: boolean } {
  const { e, approach: { x, target }, scale } = walk;
  const rungs: Rung[] = [];
  for (const past of scale > MOST_SCALE ? [] : NEAR_DEPTHS) {
    const next = rungAt(walk, scale + past, floor);
    if (!next || (rungs.push(next) >= 3 && isEnough(rungs))) break;
  }
  const mayGoFar = rungs.length >= 3 && rungs.every(({ values }) => values.length === 1) &&
    (isZero(target) || infinitySign(target)) && (hasSlowParts(e, x) || !!walk.workOut);
  if (mayGoFar) rungs.push(...farRungs(walk, rungs[rungs.length - 1].depth, floor));
  const shallow = [scale > MOST_SCALE ? 0 : scale, Math.min(scale >> 1, 32), 0]
    .flatMap((start) => SHALLOW_DEPTHS.map((past) => start + past));
  for (const depth of shallow) {
    if (rungs.length >= 3) break;
    const next = depth < (rungs.at(0)?.depth ?? Infinity) && rungAt(walk, depth, floor);
    if (next) rungs.unshift(next);
  }
  const deepest = rungs.at(-1)?.depth ?? 0;
  return { rungs, isCoarse: deepest <= scale || deepest < depthForSlowPowers(walk) };
}

/** log2 of the largest size on a rung. */
export function heightOf({ values }: Rung): number {
  return Math.max(...values.map(C.upper));
}
