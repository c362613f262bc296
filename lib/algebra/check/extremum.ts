/** Checks that nothing on a line passes a claimed greatest value. */
import * as R from "../../numerics/ball.ts";
import type { Ball } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { scan, type Suspect } from "../../numerics/scan.ts";
import { measured } from "../expression/approach.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate } from "../expression/evaluate.ts";
import type { Tree, Typed } from "../expression/tree.ts";
import { isRealAt, realValueAt } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { landmarksOf } from "./landmarks.ts";
import { holding, UNSETTLED, type Verdict } from "./verdict.ts";
import type { Line } from "./zeros.ts";

/** How far past the claim, relative to it, a value must be to count. */
const SLACK = 1e-12;
const MOST_SUSPECTS = 60;
const SAMPLES_ACROSS = 4;

/** That the value is reached, or is a limit, is for the caller to check. */
export function checkUpperBound(given: Typed, line: Line, claim: Tree): Verdict {
  const { x, point, from, to } = line;
  const bound = realValueAt(claim, point);
  if (Number.isNaN(bound)) return UNSETTLED;
  const bounds = bounderOf(given, x, point);
  const mayPass = (low: number, high: number): boolean =>
    (bounds(low, high)?.high ?? -Infinity) > bound + SLACK * Math.abs(bound);
  const passes = (low: number, high: number): boolean =>
    (bounds(low, high)?.low ?? -Infinity) > bound;
  const suspects = scan(from, to, mayPass, passes, passes);

  const samplesOf = ({ low, high }: Suspect): Ball[] =>
    Array.from({ length: SAMPLES_ACROSS }, (_, i) => {
      const share = (i + 0.37) / SAMPLES_ACROSS;
      return R.fromNumber(Math.sinh(Math.asinh(low) * (1 - share) + Math.asinh(high) * share));
    });
  const heightOf = ({ low, high }: Suspect): number =>
    bounds(low / 2 + high / 2, low / 2 + high / 2)?.low ?? -Infinity;
  const places = [
    ...suspects.sort((a, b) => heightOf(b) - heightOf(a)).slice(0, MOST_SUSPECTS).flatMap(
      samplesOf,
    ),
    ...landmarksOf([given], line, { withScales: true }).map(({ ball }) => ball),
  ].filter((place) => R.toNumber(place) > from && R.toNumber(place) < to);
  const excess = verbatim.sub(given, claim);
  for (const place of places) {
    const at = new Map(point).set(x.name, C.of(place));
    const value = measured(() => evaluate(excess, at), 32, -200);
    if (value && C.isReal(value) && R.sign(value.re) > 0 && isRealAt([given], at)) {
      return { outcome: "fails", at };
    }
  }
  return holding("numeric", suspects.length > MOST_SUSPECTS);
}
