/** Points that visit every stretch between landmarks, and the landmarks themselves. */
import * as R from "../../numerics/ball.ts";
import type { Ball } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Point } from "../expression/evaluate.ts";
import type { Break } from "../expression/function_record.ts";
import { isAllowed } from "../expression/inspect.ts";
import type { Sym, Tree } from "../expression/tree.ts";
import { hasBranches, isRealAt } from "../expression/values.ts";
import { mentions, parametersBeside, symbolsOf } from "../expression/walk.ts";
import {
  apart,
  finePrecision,
  type Landmark,
  type LandmarkOptions,
  landmarksOf,
  lineOf,
} from "./landmarks.ts";
import { generalPoints, parameterPoints, samplePoints } from "./samples.ts";
import { type Finding, type Verdict, verdictForParameters, verdictOver } from "./verdict.ts";

export interface Probe {
  point: Point;
  /** The symbol whose line it lies on. */
  x: Sym;
  /** Set when that line has corners, jumps or scales, which may hide in the domain of another line. */
  isNarrow?: boolean;
  /** Set when the point lies on a break. */
  on?: Landmark;
}

/** Past this many probes the rest go unvisited, and the check says that it is coarse. */
const MOST_PROBES = 400;
/** From this many landmarks of one symbol, the lines of the next are followed in turn. */
const MOST_CROSSINGS = 6;
/** The golden section, which no simple fraction hits. */
const SHARE = 0.381966;
/** The first whole numbers are where a formula in an integer most often has an exception. */
const FIRST_INTEGERS = [0, 1, 2, -1];

/** A place in each stretch that the landmarks mark off. */
function stretchesOf(landmarks: readonly Landmark[]): Ball[] {
  const balls = landmarks.map(({ ball }) => ball);
  const between = (a: Ball, b: Ball): Ball => R.add(a, R.mul(R.sub(b, a), R.fromNumber(SHARE)));
  const beyond = (end: Ball | undefined, side: number): Ball[] =>
    end
      ? [R.add(end, R.scale(R.fromNumber(side * (1 - SHARE)), Math.max(0, Math.floor(end.size))))]
      : [];
  return [
    ...beyond(balls.at(0), -1),
    ...balls.slice(1).map((ball, i) => between(balls[i], ball)),
    ...beyond(balls.at(-1), 1),
  ].map(R.midpoint);
}

function probesAlong(
  trees: readonly Tree[],
  x: Sym,
  point: Point,
  options: LandmarkOptions,
): Probe[] {
  const bits = finePrecision(trees);
  const all = landmarksOf(trees, lineOf(x, point), options);
  const at = (value: Ball): Point => new Map(point).set(x.name, C.of(value));
  if (x.assumed?.isInteger) {
    const near = all.flatMap(({ position }) =>
      [-1, 0, 1].map((step) => Math.round(position) + step)
    );
    return [...new Set([...FIRST_INTEGERS, ...near])].filter((n) => isAllowed(x.assumed, n))
      .map((n) => ({
        x,
        point: at(R.fromNumber(n)),
        on: all.find(({ position }) => position === n),
      }));
  }
  const stretches = R.withPrecision(bits, () => stretchesOf(apart(all, bits)))
    .filter((place) => isAllowed(x.assumed, R.toNumber(place)));
  const breaks = apart(all.filter(({ kind }) => kind !== "scale"), bits)
    .filter(({ position }) => isAllowed(x.assumed, position));
  const isNarrow = all.some(({ kind }) => kind !== "pole" && kind !== "edge");
  return [
    ...stretches.map((place) => ({ x, point: at(place), isNarrow })),
    ...breaks.map((on) => ({ x, point: at(on.ball), on, isNarrow })),
  ];
}

function keepsOrder(symbols: readonly Sym[], point: Point): boolean {
  const positionOf = (name: string): number => R.toNumber(point.get(name)?.re ?? R.ZERO);
  return symbols.every(({ name, assumed }) =>
    (assumed?.exceeds ?? []).every((smaller) =>
      !point.has(smaller) || positionOf(name) > positionOf(smaller)
    )
  );
}

/** Probes along each symbol's line through `base`, and through the breaks already met. */
export function probesFor(
  trees: readonly Tree[],
  symbols: readonly Sym[],
  base: Point,
  isPositive: (symbol: Sym) => boolean,
  options: LandmarkOptions,
): { probes: Probe[]; isWhole: boolean } {
  const probes: Probe[] = [];
  for (const x of symbols) {
    const crossings = probes.filter(({ on }) => on && on.kind !== "pole").slice(0, MOST_CROSSINGS);
    for (const { point, on } of [{ point: base, on: undefined }, ...crossings]) {
      const own = probesAlong(trees, x, point, options)
        .filter((probe) => !isPositive(x) || R.sign(probe.point.get(x.name)?.re ?? R.ZERO) > 0);
      probes.push(...own.map((probe) => ({ ...probe, on: probe.on ?? on })));
    }
  }
  const allowed = probes.filter(({ point }) => keepsOrder(symbols, point));
  return { probes: allowed.slice(0, MOST_PROBES), isWhole: allowed.length <= MOST_PROBES };
}

/** The symbols of some trees, with `more`, once each. */
export function symbolsWith(more: readonly Sym[], ...trees: Tree[]): Sym[] {
  return [...new Map([...more, ...symbolsOf(...trees)].map((s) => [s.name, s])).values()];
}

const OTHER_LINES = 16;

/** The point if `given` is real there, or else one with the same `x` and other values for the rest. */
export function madeReal(given: Tree, x: Sym, point: Point): Point | undefined {
  if (isRealAt([given], point)) return point;
  const others = parametersBeside(x, given);
  return samplePoints([given], others, () => false).take(others.length > 0 ? OTHER_LINES : 0)
    .map((own) =>
      new Map([
        ...point,
        ...[...own].map(([name, value]) => {
          const isFlipped = R.sign(value.re) !== R.sign(point.get(name)?.re ?? value.re);
          return [
            name,
            isFlipped && !others.some(({ assumed }) => assumed) ? C.neg(value) : value,
          ] as const;
        }),
      ])
    )
    .find((own) => isRealAt([given], own));
}

/** Points in general position, and the probes between landmarks that count: the real ones, if any point is. */
export function withStretches(
  given: Tree,
  general: { points: Point[]; areReal: boolean },
  probes: readonly Probe[],
): Point[] {
  const stretches = probes.filter(({ on }) => !on);
  const real = stretches.flatMap(({ point, x, isNarrow }) =>
    (isNarrow ? madeReal(given, x, point) : isRealAt([given], point) && point) || []
  );
  if (general.areReal) return [...general.points, ...real];
  return real.length > 0 ? real : [...general.points, ...stretches.map(({ point }) => point)];
}

/** Points off every break: some in general position, and one in each stretch where `given` is real. */
export function smoothPoints(
  given: Tree,
  answer: Tree,
  symbols: readonly Sym[],
  isPositive: (symbol: Sym) => boolean,
): Point[] {
  const { points, areReal } = generalPoints(given, answer, symbols, isPositive);
  const [base = samplePoints([given], symbols, isPositive).next().value] = points;
  const isBranched = hasBranches(given) || hasBranches(answer);
  const options = { isWanted: () => isBranched, withScales: true };
  const stretches = probesFor([given, answer], symbols, base, isPositive, options).probes;
  return withStretches(given, { points, areReal }, stretches);
}

/** Runs a test at values of the parameters, in each stretch that the claim marks off among them. */
export function verdictAtParameters(
  given: Tree,
  x: Sym,
  others: { places: readonly Tree[]; claim?: Tree },
  test: (point: Point) => Finding,
): Verdict {
  const trees = [...others.places, ...others.claim ? [others.claim] : []];
  const parameters = parametersBeside(x, given, ...trees);
  return verdictForParameters(parameters, (isPositive) => {
    const points = parameterPoints(given, x, isPositive, ...trees);
    return verdictOver(
      [...points, ...stretchesOfClaim(others.claim, x, points[0], isPositive)],
      test,
    );
  }, true);
}

/** A point in each stretch that a claim's own corners and jumps mark off among its parameters. */
export function stretchesOfClaim(
  claim: Tree | undefined,
  x: Sym,
  base: Point,
  isPositive: (symbol: Sym) => boolean,
): Point[] {
  if (!claim || !hasBranches(claim)) return [];
  const isWanted = ({ kind, at }: Break): boolean =>
    (kind === "corner" || kind === "jump") && at.kind !== "symbol" && !mentions(at, x);
  return probesFor([claim], parametersBeside(x, claim), base, isPositive, { isWanted }).probes
    .flatMap(({ point, on }) => on ? [] : [point]);
}
