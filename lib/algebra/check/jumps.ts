/** A slope check cannot see a jump, which would spoil any area taken across it. This looks for one. */
import { bounderOf } from "../numeric/interval.ts";
import { scan } from "../numeric/scan.ts";
import { type Expr, isCall, some, type Sym } from "../tree/expr.ts";
import { parameterPoints } from "./approach.ts";

const REACH = 20;
const MAY_JUMP = ["floor", "ceiling", "Mod", "sign", "atan", "acot", "atan2"];

/** A place near zero where `antiderivative` jumps although `integrand` stays bounded. */
export function jumpOf(integrand: Expr, x: Sym, antiderivative: Expr): number | undefined {
  if (!some(antiderivative, (part) => isCall(part, ...MAY_JUMP))) return undefined;
  const [point] = parameterPoints(integrand, x, () => true);
  const [slope, value] = [integrand, antiderivative].map((e) => bounderOf(e, x, point));
  const isJump = (at: number): boolean => {
    const [before, after] = [at - 1e-6, at + 1e-6];
    const steepest = Math.max(
      ...[before, after].map((side) => Math.abs(slope(side, side)?.high ?? NaN)),
    );
    const [low, high] = [before, after].map((side) => value(side, side)?.low ?? NaN);
    return steepest < 1e3 && Math.abs(high - low) > 1e-5 * (1 + steepest);
  };
  return scan(-REACH, REACH, (low, high) => value(low, high)?.isBroken ?? false)
    .filter(({ isNarrow }) => isNarrow).map(({ low, high }) => (low + high) / 2)
    .sort((a, b) => Math.abs(a) - Math.abs(b)).find(isJump);
}
