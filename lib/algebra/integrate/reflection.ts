import { lengthOf } from "../simplify/length.ts";
import { simplify } from "../simplify/simplify.ts";
import { add, mul, sub, sum } from "../tree/arithmetic.ts";
import { HALF, infinitySign, ZERO } from "../tree/expr.ts";
import { substitute } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { quietly, step } from "../working.ts";
import { byAntiderivative } from "./between_bounds.ts";
import type { Area, AreaAnswer } from "./definite.ts";

/** Adding the integrand to its mirror image may leave something easier. */
export function byReflection(area: Area): AreaAnswer | undefined {
  const { f, x, cuts } = area;
  const ends = [cuts[0], cuts.at(-1)!];
  if (ends.filter(infinitySign).length === 1) return undefined;
  const mirrored = sub(infinitySign(ends[0]) ? ZERO : sum(ends), x);
  const mean = quietly(() => simplify(mul(HALF, add(f, substitute(f, x, mirrored)))));
  if (lengthOf(mean) > lengthOf(f) + 2 || vanishes(sub(mean, f))) return undefined;
  step`Putting ${mirrored} for ${x} leaves the integral as it is, so it is also that of the mean, ${mean}`;
  const answer = byAntiderivative({ ...area, f: mean });
  return answer && "value" in answer ? answer : undefined;
}
