/** Checks solutions of differential equations by putting them back, with derivatives by differences. */
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Point } from "../expression/evaluate.ts";
import { infinitySign, isAllowed } from "../expression/inspect.ts";
import { hasImpulses } from "../expression/pieces.ts";
import { list, relation, type Sym, type Tree, type Typed, ZERO } from "../expression/tree.ts";
import { hasBranches, isRealAt, positionOf } from "../expression/values.ts";
import { parametersBeside } from "../expression/walk.ts";
import { apart, finePrecision, type Landmark, landmarksOf, lineOf } from "./landmarks.ts";
import { probesFor, symbolsWith } from "./probes.ts";
import { generalPoints, samplePoints } from "./samples.ts";
import { withStandIns } from "./stand_ins.ts";
import { type DifferentialProblem, Trial, valuesIn } from "./trial.ts";
import { UNSETTLED, type Verdict, verdictForParameters, verdictOver } from "./verdict.ts";

/** The ends of the stretch about the conditions on which a solution is smooth. A missing one is infinite. */
export type Validity = readonly [from: Landmark | undefined, to: Landmark | undefined];

export type SolutionVerdict = Verdict & {
  /** The condition that it fails, or the kind of fault. */
  fault?: Typed | "equation" | "equation in part" | "jump";
  /** For the first values of the parameters that were tried. */
  validity?: Validity;
};

/** Where an unbounded side is sampled, and a bounded one as shares of its length. */
const REACHES = [0.4140625, 2.2890625];
const SHARES = [0.2265625, 0.9140625];

/** The poles and edges nearest to `start`. One that lies on it closes the other side from `side`. */
function validityAbout(marks: readonly Landmark[], start: number, side: 0 | 1 | -1): Validity {
  const ends = marks.filter(({ kind }) => kind === "pole" || kind === "edge");
  const sideOf = ({ position }: Landmark): number =>
    Math.abs(position - start) <= 1e-13 * Math.abs(start) ? -side : Math.sign(position - start);
  return [ends.findLast((end) => sideOf(end) < 0), ends.find((end) => sideOf(end) > 0)];
}

function placesWithin([from, to]: Validity, start: number, breaks: readonly Landmark[]): number[] {
  const [low, high] = [from?.position ?? -Infinity, to?.position ?? Infinity];
  const stops = [...new Set([low, start, ...breaks.map(({ position }) => position), high])].sort((
    a,
    b,
  ) => a - b);
  const count = breaks.length > 0 ? 1 : 2;
  return stops.slice(1).flatMap((right, i) => {
    const left = stops[i];
    if (left === -Infinity) return REACHES.slice(0, count).map((reach) => right - reach);
    if (right === Infinity) return REACHES.slice(0, count).map((reach) => left + reach);
    return SHARES.slice(0, count).map((share) => left + share * (right - left));
  });
}

/** Checks at one set of values of the parameters and constants. */
function verdictAlong(trial: Trial, point: Point, side: 0 | 1 | -1): SolutionVerdict {
  const { problem, outline } = trial;
  const { x, conditions } = problem;
  const line = lineOf(x, point);
  const marks = landmarksOf([outline], line);
  const places = valuesIn(problem, ...conditions).map(({ args }) => positionOf(args[0], point));
  const start = places.find(Number.isFinite);
  if (places.some(Number.isNaN)) return UNSETTLED;
  const validity: Validity = start === undefined
    ? [undefined, undefined]
    : validityAbout(marks, start, side);
  const [low, high] = [validity[0]?.position ?? -Infinity, validity[1]?.position ?? Infinity];
  const fails = (fault: SolutionVerdict["fault"], place?: number): SolutionVerdict => ({
    outcome: "fails",
    at: place === undefined ? point : new Map(point).set(x.name, C.fromNumber(place)),
    fault,
  });
  const breaks = apart(
    marks.filter(({ kind, position }) =>
      kind !== "pole" && kind !== "edge" && position > low && position < high
    ),
    finePrecision([outline]),
  );
  const samples = start === undefined
    ? [point]
    : placesWithin(validity, start, breaks).filter((place) => isAllowed(x.assumed, place))
      .map((place) => new Map(point).set(x.name, C.fromNumber(place)));
  if (start === undefined && marks.length > 0) {
    const { probes } = probesFor([outline], [x], point, () => side > 0, {});
    samples.push(...probes.flatMap((probe) => probe.on ? [] : [probe.point]));
  }
  const real = samples.filter((sample) => marks.length === 0 || isRealAt([outline], sample));
  const tried = real.length > 0 ? real : samples;
  const findings = new Map(tried.map((sample) => [sample, trial.solvesAt(sample)]));
  const verdict = verdictOver(tried, (sample) => findings.get(sample));
  if (verdict.outcome !== "holds") {
    return {
      ...verdict,
      fault: [...findings.values()].some(Boolean) ? "equation in part" : "equation",
    };
  }
  for (const { value, position } of breaks) {
    const isOpen = [-1, 1].some((own) =>
      isRealAt([outline], new Map(point).set(x.name, C.fromNumber(position + own * 1e-9))) ===
        undefined
    );
    // Nothing need join up across a pole, or where the solution is too steep to have limits.
    const kinds = marks.filter((mark) => mark.position === position).map(({ kind }) => kind);
    const finding = isOpen || kinds.includes("pole") ||
      (trial.joinsAt(value, point) ?? (kinds.includes("edge") || undefined));
    if (!finding) return finding === false ? fails("jump", position) : UNSETTLED;
  }
  const isKicked = hasImpulses(list(trial.equations));
  for (const condition of conditions) {
    const first = isKicked ? -1 : side || 1;
    const finding = trial.meets(condition, point, first) ??
      trial.meets(condition, point, first > 0 ? -1 : 1);
    if (!finding) return finding === false ? fails(condition) : UNSETTLED;
  }
  const isApart = places.some((place) => Number.isFinite(place) && (place < low || place > high));
  // A start on an edge is one end of the stretch, if the solution is real on one side of it only.
  const sides = new Set(
    tried.map((sample) =>
      R.toNumber(sample.get(x.name)?.re ?? R.ZERO) > (start ?? 0) ? 1 as const : -1 as const
    ),
  );
  const [only] = sides;
  return isApart ? UNSETTLED : {
    ...verdict,
    validity: start !== undefined && sides.size === 1
      ? validityAbout(marks, start, only)
      : validity,
  };
}

const PARAMETER_POINTS = 3;

function verdictOnSide(
  trial: Trial,
  isPositive: (symbol: Sym) => boolean,
  side: 0 | 1 | -1,
): SolutionVerdict {
  const { problem, outline } = trial;
  const { x, conditions } = problem;
  const stated = conditions.map((e) => withStandIns(e));
  const symbols = symbolsWith([x], outline, ...stated);
  const isAnchored = valuesIn(problem, ...conditions).some(({ args }) => !infinitySign(args[0]));
  const isSigned = (symbol: Sym): boolean => symbol.name === x.name ? side > 0 : isPositive(symbol);
  const parameters = symbols.filter(({ name }) => name !== x.name);
  const points = isAnchored
    ? samplePoints([outline], parameters, isPositive).take(
      parameters.length > 0 ? PARAMETER_POINTS + 1 : 1,
    ).toArray()
    : generalPoints(outline, outline, symbols, isSigned).points;
  const verdicts = points.map((point) => verdictAlong(trial, point, side));
  const held = verdicts.filter((own) => own.outcome === "holds");
  const failed = verdicts.find(({ outcome }) => outcome === "fails");
  if (failed) {
    return held.length > 0 && failed.fault === "equation"
      ? { ...failed, fault: "equation in part" }
      : failed;
  }
  if (held.length === 0 || 2 * held.length < verdicts.length) return UNSETTLED;
  return { ...held[0], isCoarse: held.every(({ isCoarse }) => isCoarse) };
}

/**
 * Checks one expression for each unknown against the equations and the conditions. With conditions
 * it must hold up to the nearest pole or edge on each side of them; without, wherever it is real.
 */
export function checkSolution(
  problem: DifferentialProblem,
  solutions: readonly Tree[],
): SolutionVerdict {
  const trial = new Trial(problem, solutions);
  const { x, equations, conditions } = problem;
  const own = problem.unknowns.flatMap(({ symbols }) => symbols.map(({ name }) => name));
  const parameters = parametersBeside(x, ...equations, ...conditions).filter(({ name }) =>
    !own.includes(name)
  );
  const onSide = (side: 0 | 1 | -1): SolutionVerdict =>
    verdictForParameters(parameters, (isPositive) => verdictOnSide(trial, isPositive, side));
  const whole = onSide(0);
  if (whole.fault !== "equation in part" || !equations.some(hasBranches)) return whole;
  // Under a root, a solution may hold on one side only of zero, or of a condition on an edge.
  for (const side of conditions.length > 0 ? [1, -1] as const : [1] as const) {
    const verdict = onSide(side);
    if (verdict.outcome !== "holds") continue;
    const positive = conditions.length > 0 ? [] : [relation(">", x, ZERO)];
    return { ...verdict, conditions: [...verdict.conditions, ...positive] };
  }
  return whole;
}
