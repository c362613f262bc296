import { add, mul, sub, sum } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { infinitySign } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import { HALF, ZERO } from "../expression/tree.ts";
import { simplify } from "../simplify/simplify.ts";
import { type Area, type AreaAnswer, boundsOf } from "./area.ts";
import { byAntiderivative } from "./between_bounds.ts";

/** Adding the integrand to its mirror image may leave something easier. */
export function byReflection(context: Context, area: Area): AreaAnswer | undefined {
  const { f, x, cuts } = area;
  const ends = boundsOf(cuts);
  if (ends.filter(infinitySign).length === 1) return undefined;
  const mirrored = sub(infinitySign(ends[0]) ? ZERO : sum(ends), x);
  const mean = context.quietly(() => simplify(mul(HALF, add(f, substitute(f, x, mirrored)))));
  if (lengthOf(mean) > lengthOf(f) + 2 || vanishes(sub(mean, f))) return undefined;
  context
    .step`Putting ${mirrored} for ${x} leaves the integral as it is, so it is also that of the mean, ${mean}`;
  const answer = byAntiderivative(context, { ...area, f: mean });
  return answer && "value" in answer ? answer : undefined;
}
