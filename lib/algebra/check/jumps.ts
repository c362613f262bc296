/** A slope check cannot see a jump, which would spoil any area taken across it. This looks for one. */
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { measured, valueNear } from "../expression/approach.ts";
import type { Break } from "../expression/function_record.ts";
import { isCall, isRadical } from "../expression/inspect.ts";
import type { Sym, Tree, Typed } from "../expression/tree.ts";
import { hasBranches } from "../expression/values.ts";
import { some } from "../expression/walk.ts";
import { type Landmark, landmarksOf, lineOf } from "./landmarks.ts";
import { parameterPoints } from "./samples.ts";
import { scaleOf } from "./scales.ts";

/** How near a break, in bits, the two sides are compared. */
const NEARNESS = 64;
/** A side's value may move this many bits more than the step before it counts as a jump. */
const STEEPEST = 32;

/** Whether a continuous function could have made the jump, as `atan` does from a pole of `tan`. */
export interface Jump {
  position: number;
  isFromPole: boolean;
}

/** The place nearest zero where `antiderivative` jumps although `integrand` stays bounded. */
export function jumpOf(integrand: Typed, x: Sym, antiderivative: Tree): Jump | undefined {
  if (!hasBranches(antiderivative)) return undefined;
  const [point] = parameterPoints(integrand, x, () => true, antiderivative);
  const mayHidePole = some(
    antiderivative,
    (part) => isCall(part, "atan", "acot", "tanh", "erf", "atanh") || isRadical(part),
  );
  const isWanted = ({ kind }: Break): boolean =>
    kind === "jump" || (kind === "pole" && mayHidePole);
  const depth = NEARNESS + 2 * scaleOf(x, point, integrand, antiderivative);
  const isJump = ({ value: target }: Landmark): boolean => {
    const sidesOf = (e: Tree): (Complex | undefined)[] =>
      ([1, -1] as const).map((side) =>
        measured(() => valueNear(e, { x, target, side }, point, depth), depth, -2 * depth)
      );
    const isBounded = sidesOf(integrand).every((z) => z && C.isReal(z) && C.upper(z) < depth / 4);
    const [above, below] = isBounded ? sidesOf(antiderivative) : [];
    const gap = above && below && R.withPrecision(4 * depth, () => R.sub(above.re, below.re));
    return !!gap && !R.mayBeZero(gap) && gap.size > Math.max(STEEPEST, depth / 4) - depth;
  };
  const found = landmarksOf([antiderivative], lineOf(x, point), { isWanted })
    .sort((a, b) => Math.abs(a.position) - Math.abs(b.position) || b.position - a.position).find((
      own,
    ) => own.isExact && isJump(own));
  return found && { position: found.position, isFromPole: found.kind === "pole" };
}
