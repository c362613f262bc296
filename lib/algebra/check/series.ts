/** Checks that what a series leaves out shrinks as fast as the power `order` of the distance. */
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { type Approach, valueNear } from "../expression/approach.ts";
import type { Point } from "../expression/evaluate.ts";
import type { Stage, Tree, Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { verdictAtParameters } from "./probes.ts";
import { scaleOf } from "./scales.ts";
import { withStandIns } from "./stand_ins.ts";
import type { Finding, Verdict } from "./verdict.ts";

/** Depths past the scale. A wrong term of half a power too low gains 24 bits between them. */
const DEPTHS = [24, 72];
/** Allows the remainder a few factors of log x. */
const LOG_SLACK = 7;
/** The precision grows as depth times order, so the depth that long coefficients add is capped. */
const MOST_BITS_FOR_COEFFICIENTS = 1500;

export function checkSeries(
  given: Typed,
  approach: Approach<Stage>,
  terms: Tree,
  order: number,
): Verdict {
  const { x, target } = approach;
  const remainder = withStandIns(verbatim.sub(given, terms));
  const fadesAt = (point: Point): Finding => {
    const ofTerms = Math.min(
      scaleOf(x, point, terms),
      MOST_BITS_FOR_COEFFICIENTS / Math.max(order, 1) ** 2,
    );
    const scale = Math.ceil(scaleOf(x, point, given) + ofTerms);
    const [far, near] = DEPTHS.map((past) => {
      const depth = scale + past;
      const floor = -depth * order - 64 - 8 * Math.abs(order);
      const gap = attempt(() =>
        refine(128 + Math.max(0, -floor) + depth, 8 * (512 + Math.abs(floor)), () => {
          const z = C.withSnapping(() => valueNear(remainder, approach, point, depth));
          return C.error(z) < C.size(z) - 8 || C.upper(z) < floor ? z : undefined;
        })
      );
      return gap && Math.max(C.upper(gap), floor) + depth * order;
    });
    return far === undefined || near === undefined ? undefined : near < far + LOG_SLACK;
  };
  return verdictAtParameters(given, x, { places: [target], claim: terms }, fadesAt);
}
