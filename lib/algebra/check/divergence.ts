/** Checks that each doubling of nearness to a point adds too much area for the total to be finite. */
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { type Approach, measured, valueNear } from "../expression/approach.ts";
import { infinitySign } from "../expression/inspect.ts";
import type { Stage, Sym, Tree, Typed } from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { parametersBeside } from "../expression/walk.ts";
import { heightOf, ladder, type Rung, turnsIn, type Walk } from "./ladder.ts";
import { verdictAtParameters } from "./probes.ts";
import { sortedCuts, withOwnCuts } from "./quadrature.ts";
import { scaleOf } from "./scales.ts";
import type { Finding, Verdict } from "./verdict.ts";

/** Below this weight, in bits, a value is only the fixed bound of one too small to hold. */
const VANISHED = -1000;
const ROUNDING = 0.1;
/** Past this depth a rung is held in a ball's exponent alone, and needs no more precision. */
const DEEPEST_MEASURED = 1024;

/** log2 of the length of one wave at a depth, for the fastest wave. */
function wavelengthAt({ e, approach, point, scale }: Walk, depth: number): number {
  const precision = Math.min(depth, scale + DEEPEST_MEASURED);
  const sizes = turnsIn(e, approach.x).map((turns) => {
    const count = measured(() => valueNear(turns, approach, point, depth), precision);
    return count ? C.size(count) : Infinity;
  });
  return (infinitySign(approach.target) ? depth : -depth) - Math.max(0, ...sizes);
}

function growsAt(walk: Walk): Finding {
  const { rungs, isCoarse } = ladder(walk, -8 * (walk.scale + 512), () => false);
  if (rungs.length < 2) return undefined;
  const last = rungs.slice(-2);
  const isUnfollowed = ({ depth, values }: Rung): boolean =>
    values.length === 1 &&
    wavelengthAt(walk, depth) < (infinitySign(walk.approach.target) ? depth : -depth) - 3;
  if (last.some(isUnfollowed)) return undefined;
  const signs = new Set(last.flatMap(({ values }) => values.map(({ re }) => R.sign(re))));
  const weightOf = (rung: Rung): number => {
    const { depth } = rung;
    // Where the sign changes, the areas of single waves must not shrink.
    if (signs.has(1) && signs.has(-1)) return heightOf(rung) + wavelengthAt(walk, depth);
    // Against 1/(t·log t·log log t), whose integral only just diverges.
    const width = infinitySign(walk.approach.target) ? depth : -depth;
    return heightOf(rung) + width + Math.log2(depth * Math.log(depth + 1));
  };
  const [before, after] = last.map(weightOf);
  if (!(after > Math.max(before - ROUNDING, VANISHED))) return isCoarse ? undefined : false;
  return isCoarse ? "coarse" : true;
}

/** `bounds` are those of the integral, ascending, between which the point must lie. */
export function checkDivergence(
  given: Typed,
  approach: Approach<Stage>,
  bounds: readonly Tree[],
): Verdict {
  const { x, target } = approach;
  return verdictAtParameters(given, x, { places: bounds }, (point) => {
    // A parameter of the other sign may move the point out of the interval, or off the real line.
    const [at, ...ends] = [target, ...bounds].map((place) => positionOf(place, point));
    if (!(at >= ends[0] && at <= ends[ends.length - 1])) return false;
    const scale = scaleOf(x, point, given, ...infinitySign(target) ? [] : [target]);
    return growsAt({ e: given, approach, point, scale });
  });
}

/** Looks for divergence at each end, and at each pole between. */
export function findsDivergence(given: Typed, x: Sym, bounds: readonly [Tree, Tree]): boolean {
  if (parametersBeside(x, given, ...bounds).length > 0) return false;
  const [from, to] = sortedCuts(bounds, new Map());
  if (!to) return false;
  const cuts = withOwnCuts(given, x, [from, to], new Map());
  return cuts.some((target, i) =>
    ([1, -1] as const).some((side) => {
      const verdict = cuts[i + side] && checkDivergence(given, { x, target, side }, cuts);
      return verdict?.outcome === "holds" && !verdict.isCoarse;
    })
  );
}
