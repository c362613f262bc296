/** The sides from which a point is approached. */
import { ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import { toDouble } from "../canonical/signs.ts";
import { parameterPoints } from "../check/samples.ts";
import { scaleOf } from "../check/scales.ts";
import { type Approach, placeNear } from "../expression/approach.ts";
import type { Point } from "../expression/evaluate.ts";
import { infinitySign } from "../expression/inspect.ts";
import type { Expr, Sym, Tree, Typed } from "../expression/tree.ts";
import { hasBranches, isRealAt } from "../expression/values.ts";
import { contains } from "../expression/walk.ts";
import { toText } from "../print/text.ts";
import { requirePlace, withPositiveParameters } from "./variables.ts";

export type Side = 1 | -1;

const SIDES: [RegExp, Side[]][] = [
  [/^(\+|⁺|plus|(from (the )?)?(right|above))$/, [1]],
  [/^(-|−|⁻|minus|(from (the )?)?(left|below))$/, [-1]],
  [/^(\+-|±|both|two[- ]sided)$/, [1, -1]],
];

export function sidesNamed(direction: string): Side[] {
  const sides = SIDES.find(([pattern]) => pattern.test(direction.trim().toLowerCase()))?.[1];
  if (sides) return sides;
  throw new ReckonerError(
    `Unknown direction "${direction.slice(0, 40)}": use + or -, or leave it out for both`,
  );
}

/** The point of a limit or a series, with its parameters taken as positive. */
export function targetOf(point: Typed, x: Sym): Expr {
  const target = withPositiveParameters(requirePlace(point), x);
  if (contains(target, x)) throw new ReckonerError(`The point cannot hold the variable ${x.name}`);
  return target;
}

/** How near the point, in bits past the scale, the expression is tried. */
const NEARNESS = 24;

/** A point just beside the target, with positive parameters, to be used at `precision`. */
export function pointBeside(given: Tree, approach: Approach): { point: Point; precision: number } {
  const [point] = parameterPoints(given, approach.x, () => true, approach.target);
  const depth = NEARNESS + Math.min(scaleOf(approach.x, point, given), 200);
  const precision = 128 + depth;
  const near = R.withPrecision(precision, () => placeNear(approach, point, depth));
  return { point: new Map(point).set(approach.x.name, near), precision };
}

export function isRealNear(given: Tree, approach: Approach): boolean {
  return isRealAt([given], pointBeside(given, approach).point) !== false;
}

/** The sides from which `target` can be approached, keeping to those on which `given` is real if any is. */
export function realSides(given: Tree, x: Sym, target: Expr): Side[] {
  if (infinitySign(target)) return [infinitySign(target) > 0 ? -1 : 1];
  const at = toDouble(target);
  const allowed = ([1, -1] as const).filter((side) =>
    at !== (side > 0 ? x.assumed?.high : x.assumed?.low)
  );
  if (!hasBranches(given)) return allowed;
  const real = allowed.filter((side) => isRealNear(given, { x, target, side }));
  return real.length > 0 ? real : allowed;
}

/** Refuses a point that the variable, by what is assumed of it, cannot come near. */
export function requireReachable(x: Sym, target: Expr): void {
  const at = infinitySign(target) * Infinity || toDouble(target);
  if (!x.assumed || !(at < x.assumed.low || at > x.assumed.high)) return;
  throw new ReckonerError(`By what is assumed of ${x.name}, it cannot come near ${toText(target)}`);
}
