/** Checks a verdict on convergence by how fast the terms are seen to fall, far out. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { evaluate, isTrueAt, type Point } from "../expression/evaluate.ts";
import { isCall } from "../expression/inspect.ts";
import type { Sym, Tree } from "../expression/tree.ts";
import { mentions, parametersBeside, some } from "../expression/walk.ts";
import { samplePoints } from "./samples.ts";
import { type Verdict, verdictOver } from "./verdict.ts";

/** What is claimed of terms that are monotone in the end. */
export type Decay = "summable" | "vanishing" | "persistent";

/** Pairs of indices, as powers of two. Factorials and exponentials have values only at the later ones. */
const REACHES = [[2 ** 20, 2 ** 21], [1024, 2048], [24, 32], [12, 16], [7, 9]];

/** Terms like 1/(k·log(k)·log(log(k))^r) show their r. Between these, its side of 1 is open. */
const [MOST_DIVERGENT, LEAST_CONVERGENT] = [1.1, 1.3];

/** A fall of fewer bits than this between the two indices is no fall. */
const LEAST_FALL = 0.01;

/** Further out than this, terms that cancel would need too many bits, and a nearer pair is used. */
const MOST_CANCELLED = 2048;

function sizeAt(term: Tree, k: Sym, point: Point, reach: number): number | undefined {
  const at = new Map(point).set(k.name, C.scale(C.ONE, reach));
  return attempt(() =>
    refine(128, reach > MOST_CANCELLED ? 128 : 16 * Math.max(reach, 64), () => {
      const value = evaluate(term, at);
      if (C.isExactZero(value)) return -Infinity;
      if (C.error(value) > C.size(value) - 24) return undefined;
      const whole = Math.round(C.size(value));
      return whole + Math.log2(R.toNumber(C.abs(C.scale(value, -whole))));
    }), 400_000);
}

/** Undefined if the terms have no value far out, or lie too near the border. */
export function decaySeen(term: Tree, k: Sym, point: Point): Decay | undefined {
  const isSteep = some(
    term,
    (part) =>
      (part.kind === "pow" && mentions(part.args[1], k)) ||
      isCall(part, "exp", "gamma", "factorial", "binomial"),
  );
  for (const [near, far] of REACHES.slice(isSteep ? 2 : 0)) {
    const later = sizeAt(term, k, point, far);
    const earlier = later === undefined ? undefined : sizeAt(term, k, point, near);
    if (earlier === undefined || later === undefined) continue;
    if (later === -Infinity) return "summable";
    const logPower = (earlier - later - (far - near)) / Math.log2(far / near);
    const logLogPower = (logPower - 1) * Math.log(Math.LN2 * Math.sqrt(near * far));
    if (logLogPower > MOST_DIVERGENT) {
      return logLogPower > LEAST_CONVERGENT ? "summable" : undefined;
    }
    return earlier - later > LEAST_FALL ? "vanishing" : "persistent";
  }
}

const DECAY_POINTS = 10;

/** Checks that the terms fall at least as fast as `needed` just where the `conditions` hold. */
export function checkDecay(
  term: Tree,
  k: Sym,
  needed: Decay,
  conditions: readonly Tree[],
): Verdict {
  const parameters = parametersBeside(k, term);
  const points = samplePoints([term], parameters, () => false).take(
    parameters.length ? DECAY_POINTS : 1,
  );
  return verdictOver(points.toArray(), (point) => {
    const seen = decaySeen(term, k, point);
    const isMet = attempt(() => conditions.every((condition) => isTrueAt(condition, point)));
    if (!seen || isMet === undefined) return undefined;
    return isMet === (seen === "summable" || seen === needed);
  });
}
