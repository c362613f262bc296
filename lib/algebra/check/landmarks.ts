/**
 * The places at which an expression changes its formula or its scale. Between two of them it is
 * analytic, so one sample there speaks for the whole stretch.
 */
import * as R from "../../numerics/ball.ts";
import type { Ball } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { type Break, breaksOf, guardOf } from "../expression/function_record.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import { MINUS_ONE, num, ONE, type Sym, type Tree } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { mentions, partsWith } from "../expression/walk.ts";
import { scaleOf } from "./scales.ts";
import { isAffine, type Line, type Place, zerosOf } from "./zeros.ts";

export interface Landmark extends Place {
  /** At a `scale` an argument passes 0 or ±1, as it does across a narrow peak. */
  kind: Break["kind"] | "scale";
  /** What is zero there. */
  guard: Tree;
  /** The place, to `finePrecision`. */
  ball: Ball;
  position: number;
}

/** Enough to keep apart any two landmarks that the numbers in the trees can make. */
export function finePrecision(trees: readonly Tree[]): number {
  return 2 * bitsFor(...trees) + 64;
}

/** Below this scale, in bits, no feature is too narrow or too far for the usual samples. */
const PLAIN_SCALE = 5;
/** Of breaks that repeat: how many are taken on each side of a place of interest, or in a range. */
const REPEATS_AROUND = 2;
const MOST_REPEATS = 64;
const MOST_ANCHORS = 4;

function scaleGuards(parts: Tree[], x: Sym): Tree[] {
  const argumentsOf = (part: Tree): readonly Tree[] =>
    part.kind === "call" ? part.args : part.kind === "pow" ? [part.args[1]] : [];
  const inner = parts.flatMap(argumentsOf).filter((arg) => mentions(arg, x));
  return [
    ...parts.filter((part) => part.kind === "add" && isAffine(part, x)),
    ...inner.flatMap((u) => [u, verbatim.add(u, ONE), verbatim.add(u, MINUS_ONE)]),
  ];
}

/** The whole numbers k for which `at` = k·spacing is worth finding. */
function multiplesFor(at: Tree, spacing: Tree, line: Line, anchors: number[]): number[] {
  const turns = bounderOf(verbatim.div(at, spacing), line.x, line.point);
  const whole = turns(line.from, line.to);
  if (!whole) return [];
  const span = (first: number, last: number): number[] =>
    Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
  if (whole.high - whole.low < MOST_REPEATS) {
    return span(Math.ceil(whole.low), Math.floor(whole.high));
  }
  const centres = anchors.map((anchor) => Math.round(turns(anchor, anchor)?.low ?? 0))
    .map((centre) => Math.abs(centre) < Number.MAX_SAFE_INTEGER / 2 ? centre : 0);
  return [...new Set(centres.flatMap((k) => span(k - REPEATS_AROUND, k + REPEATS_AROUND)))];
}

export interface LandmarkOptions {
  /** Which breaks to find; all unless given. */
  isWanted?(own: Break): boolean;
  withScales?: boolean;
}

/** The landmarks of the trees on a line, ascending. Several may lie at one place. */
export function landmarksOf(
  trees: readonly Tree[],
  line: Line,
  { isWanted = () => true, withScales }: LandmarkOptions = {},
): Landmark[] {
  const { x, point, from, to } = line;
  const parts = partsWith(x, ...trees);
  const breaks = parts.flatMap(breaksOf).filter((own) => mentions(own.at, x) && isWanted(own));
  const hasScales = withScales && scaleOf(x, point, ...trees) >= PLAIN_SCALE;
  if (breaks.length === 0 && !hasScales) return [];

  const bits = finePrecision(trees);
  const seen = new Set<string>();
  const find = (kind: Landmark["kind"], guard: Tree, zeroOf: Tree): Landmark[] => {
    if (seen.has(kind + zeroOf.key)) return [];
    seen.add(kind + zeroOf.key);
    return zerosOf(zeroOf, line).flatMap((place) => {
      const ball = attempt(() => R.withPrecision(bits, () => evaluate(place.value, point).re));
      const position = ball ? R.toNumber(ball) : NaN;
      return ball && position >= from && position <= to
        ? [{ ...place, kind, guard, ball, position }]
        : [];
    });
  };
  const found = breaks.flatMap(({ kind, at, spacing }) => spacing ? [] : find(kind, at, at));
  const anchors = [Math.max(from, Math.min(to, 0)), ...found.map(({ position }) => position)];
  for (const own of breaks) {
    const { kind, at, spacing, stopsAtZero } = own;
    if (!spacing) continue;
    const guard = guardOf(own);
    for (const k of multiplesFor(at, spacing, line, anchors.slice(0, MOST_ANCHORS))) {
      if (stopsAtZero && k > 0) continue;
      found.push(...find(kind, guard, verbatim.sub(at, verbatim.mul(num(k), spacing))));
    }
  }
  if (hasScales) {
    found.push(...scaleGuards(parts, x).flatMap((guard) => find("scale", guard, guard)));
  }
  return R.withPrecision(bits, () => found.sort((a, b) => R.sign(R.sub(a.ball, b.ball))));
}

/** One landmark for each place, from an ascending list. */
export function apart(landmarks: readonly Landmark[], bits: number): Landmark[] {
  return R.withPrecision(
    bits,
    () =>
      landmarks.filter(({ ball }, i) =>
        i === 0 || !R.mayBeZero(R.sub(ball, landmarks[i - 1].ball))
      ),
  );
}

/** The line of `x`, as far as what is assumed of it allows. */
export function lineOf(x: Sym, point: Point): Line {
  return { x, point, from: x.assumed?.low ?? -Infinity, to: x.assumed?.high ?? Infinity };
}
