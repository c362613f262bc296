import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "./evaluate.ts";
import { infinitySign } from "./inspect.ts";
import type { Stage, Sym, Tree } from "./tree.ts";
import { settledValue } from "./values.ts";

/** A point and the side from which it is approached: 1 from above, -1 from below. */
export interface Approach<S extends Stage = "canonical"> {
  x: Sym;
  target: Tree<S>;
  side: 1 | -1;
}

/** Keeps a place off the round numbers at which functions are often special. */
const USUAL_JITTER = 1.1875;
/** Keeps a far place off the whole numbers, where a negative base has a real power. */
const OFF_WHOLE = 0.3671875;

/** The place about 2^-depth from the target, or at 2^depth toward an infinite one. */
export function placeNear(
  { target, side }: Approach<Stage>,
  point: Point,
  depth: number,
  jitter = USUAL_JITTER,
): Complex {
  if (!infinitySign(target)) {
    return C.add(settledValue(target, point), C.scale(C.fromNumber(side * jitter), -depth));
  }
  const far = C.scale(C.fromNumber(-side * jitter), depth);
  return depth + 64 < R.precision() ? C.add(far, C.fromNumber(OFF_WHOLE * jitter)) : far;
}

export function valueNear(
  e: Tree,
  approach: Approach<Stage>,
  point: Point,
  depth: number,
  jitter?: number,
): Complex {
  return evaluate(
    e,
    new Map(point).set(approach.x.name, placeNear(approach, point, depth, jitter)),
  );
}

/** The leading bits of a value that must be right before its size is relied on. */
const SURE_BITS = 20;
const MEASURING_ALLOWANCE = 1_000_000;

/** Whether a value's size is known, or it is known to be below 2^floor. */
export function isMeasured(z: Complex, floor: number): boolean {
  return C.error(z) < C.size(z) - SURE_BITS || C.upper(z) < floor || C.isExactZero(z);
}

/** A value at some depth, at a precision high enough to tell its size or to put it below 2^floor. */
export function measured(
  value: () => Complex,
  depth: number,
  floor = -Infinity,
): Complex | undefined {
  const compute = (): Complex | undefined => {
    const z = C.withSnapping(value);
    return isMeasured(z, floor) ? z : undefined;
  };
  return attempt(() => refine(96 + 2 * depth, 2048 + 64 * depth, compute), MEASURING_ALLOWANCE);
}
