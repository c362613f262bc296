/** Checks that two statements in one unknown are true at the same real numbers. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { evaluate, isTrueAt, type Point } from "../expression/evaluate.ts";
import { infinitySign } from "../expression/inspect.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import { INFINITY, relation, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, mentions, partsOfKind } from "../expression/walk.ts";
import { landmarksOf } from "./landmarks.ts";
import { probesFor, verdictAtParameters } from "./probes.ts";
import { searchForRoots } from "./root_search.ts";
import { samplePoints } from "./samples.ts";
import type { Verdict } from "./verdict.ts";
import { type Line, zeroWithin } from "./zeros.ts";

/** Whether a statement is true at a point, where a side that is not real or has no value makes it false. */
export function truthAt(statement: Tree, point: Point, bits: number): boolean {
  if (statement.kind === "logic") {
    const holds = (part: Tree): boolean => truthAt(part, point, bits);
    return statement.operator === "and" ? statement.args.every(holds) : statement.args.some(holds);
  }
  const isTrue = (): boolean => {
    let isReal = true;
    const sides = statement.args.filter((side) => !infinitySign(side));
    for (const side of sides) evaluate(side, point, (part) => isReal &&= R.mayBeZero(part.im));
    return isReal && isTrueAt(statement, point);
  };
  return attempt(() => R.withPrecision(bits, () => C.withSnapping(isTrue))) ?? false;
}

/** How many roots that the landmarks missed are followed up, for each comparison. */
const MOST_FOLLOWED_ROOTS = 12;

/** Every zero of the comparisons on a line, each as a factor that has it; and whether that is sure. */
function missedZeros(given: Typed, claim: Tree, line: Line): { marks: Tree[]; isSure: boolean } {
  const known = landmarksOf([given, claim], line).map(({ position }) => position);
  const marks: Tree[] = [];
  let isSure = true;
  for (const { args: [left, right] } of partsOfKind(given, "relation")) {
    const gap = verbatim.sub(left, right);
    if (!mentions(gap, line.x) || contains(gap, INFINITY)) continue;
    for (let round = 0; round <= MOST_FOLLOWED_ROOTS; round++) {
      const found = searchForRoots(gap, line, known);
      isSure &&= found.outcome !== "unsettled" && round < MOST_FOLLOWED_ROOTS;
      if (found.outcome !== "missing") break;
      const place = zeroWithin(gap, line, {
        low: found.near,
        high: found.near + 1e-9 * Math.abs(found.near),
        isNarrow: true,
      });
      known.push(found.near);
      marks.push(relation("=", line.x, place.value));
    }
  }
  return { marks, isSure };
}

/**
 * Between two zeros, poles, jumps or edges of its sides a comparison is true throughout or false
 * throughout. So both statements are tried on each such place, and once between each two.
 * `range` is where the search for those places is thorough.
 */
export function checkSameTruth(given: Typed, x: Sym, claim: Tree, range: readonly Tree[]): Verdict {
  let counterexample: Point | undefined;
  const verdict = verdictAtParameters(given, x, { places: [claim] }, (point) => {
    const [from, to] = range.map((end) => positionOf(end, point));
    if (!(from <= to)) return undefined;
    const { marks, isSure } = missedZeros(given, claim, { x, point, from, to });
    const trees = [given, claim, ...marks];
    const bits = 2 * bitsFor(...trees);
    const general = samplePoints([given], [x], () => false).take(4).map((own) =>
      new Map([...point, ...own])
    );
    const { probes, isWhole } = probesFor(trees, [x], point, () => false, { withScales: true });
    const points = [
      ...probes.flatMap((probe) => probe.on?.isExact === false ? [] : [probe.point]),
      ...general,
    ];
    // Far out a side may overflow, or come nearer the other than any precision shows.
    const differs = (at: Point): boolean =>
      [bits, 16 * bits].every((own, i) =>
        (i > 0 && probes.some((probe) => probe.on && probe.point === at)) ||
        truthAt(given, at, own) !== truthAt(claim, at, own)
      );
    counterexample = points.find(differs);
    return counterexample ? false : isSure && isWhole ? true : "coarse";
  });
  return verdict.outcome === "fails" && counterexample
    ? { ...verdict, at: counterexample }
    : verdict;
}
