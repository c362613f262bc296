/** Chooses a range of x in which the roots, extrema and breaks of some curves can be seen. */
import { multiplesBetween, roundStep } from "../../charts/axis.ts";
import { extent, type Point, type Range } from "../../charts/chart.ts";
import { attempt } from "../../numerics/budget.ts";
import { isTooNarrow, type Window } from "../request.ts";
import type { Extremum } from "../types.ts";
import { isLone } from "./breaks.ts";
import { type Curve, valueAt } from "./curve.ts";
import { featuresOf } from "./features.ts";
import { trace } from "./trace.ts";

const NEAR = 10;
/** Nothing further from the origin than this is looked for. */
const FAR = 1e6;
/** What a look as far as that may cost, in the algebra's units of work. */
const FAR_ALLOWANCE = 500_000;
/** What the whole survey of one curve may cost. */
const SURVEY_ALLOWANCE = 1_500_000;
/** A curve with this many features of one kind is taken to go on for ever, as a wave does. */
const ENDLESS = 25;
/** Of such a curve, this many nearest the origin are shown: two periods of a sine. */
const SHOWN_OF_ENDLESS = 9;
/** Each look is this many times nearer, or further, than the last. */
const ZOOM = 4;
const MOST_ZOOMS = 8;
/** Half the width of the range when nothing suggests another. */
const PLAIN_REACH = 5;
/** The share of the features' span that is added on each side. */
const MARGIN = 0.25;

interface Sighting {
  places: number[];
  extrema: Extremum[];
  poles: number[];
  isEndless: boolean;
}

/** Twenty columns on each side of the origin, and past `NEAR` ever wider ones. */
function placesWithin(reach: number): number[] {
  const inner = Math.min(reach, NEAR);
  const right = Array.from({ length: 20 }, (_, i) => inner * (i + 1) / 20);
  for (let x = inner; x < reach;) right.push(x = Math.min(reach, 1.5 * x));
  return [...right.map((x) => -x).reverse(), 0, ...right];
}

function look(curve: Curve, reach: number): Sighting {
  const edges = placesWithin(reach).map((x): Point => [x, valueAt(curve, x)]);
  const traced = trace(curve, edges, { pixel: Infinity, tolerance: Infinity });
  const { roots, extrema, poles } = featuresOf(curve, traced, [-reach, reach], ENDLESS);
  const breaks = traced.breaks.filter((one) => traced.pieces.length === 0 || !isLone(one));
  const lists = [roots, extrema.map(({ x }) => x), breaks.map(({ x }) => x)];
  const isEndless = lists.some(({ length }) => length >= ENDLESS) || traced.tangles.length > 4;
  return { places: [...new Set(lists.flat())], extrema, poles, isEndless };
}

function nearestToOrigin({ places }: Sighting): number[] {
  const sorted = places.toSorted((a, b) => Math.abs(a) - Math.abs(b));
  const reach = Math.abs(sorted[Math.min(sorted.length, SHOWN_OF_ENDLESS) - 1]);
  return sorted.filter((x) => Math.abs(x) <= reach * (1 + 1e-9));
}

/** For a curve that is crowded near the origin. One that crowds towards it is shown from afar. */
function zoomedIn(curve: Curve, first: Sighting): number[] {
  const closest = look(curve, NEAR / ZOOM ** MOST_ZOOMS);
  if (closest.isEndless) {
    const reach = Math.max(0, ...first.places.map(Math.abs)) || 1;
    return [-reach, reach];
  }
  for (let zooms = 1; zooms < MOST_ZOOMS; zooms++) {
    const sighting = look(curve, NEAR / ZOOM ** zooms);
    if (!sighting.isEndless) return nearestToOrigin(sighting);
  }
  return nearestToOrigin(closest);
}

function zoomedOut(curve: Curve, first: Sighting): number[] {
  let sighting = first;
  for (let reach = NEAR * ZOOM; sighting.places.length < SHOWN_OF_ENDLESS; reach *= ZOOM) {
    const wider = reach < FAR ? look(curve, reach) : undefined;
    if (!wider || wider.isEndless) break;
    sighting = wider;
  }
  return nearestToOrigin(sighting);
}

/** Where a peak has died away on each side, so that a bell or a spike is shown whole. */
function skirtsOf(curve: Curve, { kind, x, y }: Extremum): number[] {
  if (y === 0 || (kind === "maximum") !== (y > 0)) return [];
  return [-1, 1].flatMap((side) => {
    for (let step = 1e-9 * Math.max(1, Math.abs(x)); step < FAR; step *= 1.5) {
      const share = valueAt(curve, x + side * step) / y;
      if (!(share > 0 && share <= 1 + 1e-6)) break;
      if (share < 0.05) return [x + side * step];
    }
    return [];
  });
}

function placesOfNote(curve: Curve): number[] {
  const near = look(curve, NEAR);
  if (near.isEndless) return zoomedIn(curve, near);
  if (near.places.length > 2 * SHOWN_OF_ENDLESS) return nearestToOrigin(near);
  const far = curve.isProved ? attempt(() => look(curve, FAR), FAR_ALLOWANCE) : undefined;
  if (far?.isEndless) return zoomedOut(curve, near);
  if (!far) return nearestToOrigin(near);
  const { places, extrema, poles } = far;
  // A branch needs room to come back from its pole.
  const reach = poles.length > 0 ? Math.max(...places) - Math.min(...places) : 0;
  const branches = poles.flatMap((x) => [x - reach / 2, x + reach / 2])
    .filter((x) => !Number.isNaN(valueAt(curve, x)));
  return [...places, ...branches, ...extrema.flatMap((one) => skirtsOf(curve, one))];
}

function withMargins(curves: Curve[], places: number[]): Range {
  const [low, high] = extent(places.length > 0 ? places : [0]);
  const isOnePlace = isTooNarrow([low, high]);
  const margin = isOnePlace ? Math.max(PLAIN_REACH, Math.abs(low)) : MARGIN * (high - low);
  const isRealBeyond = (end: number, step: number): boolean =>
    [1, 1.7, 2.9, 4.3].some((steps) =>
      curves.some((curve) => !Number.isNaN(valueAt(curve, end + steps * step)))
    );
  const [hasLeft, hasRight] = [isRealBeyond(low, -margin), isRealBeyond(high, margin)];
  if (hasLeft === hasRight) return [low - margin, high + margin];
  // Little is shown of a side where nothing is real, and the more of the other.
  const grown = isOnePlace ? margin : 3 * (high - low);
  const shrunk = isOnePlace ? margin / 10 : margin / 2;
  return [low - (hasLeft ? grown : shrunk), high + (hasRight ? grown : shrunk)];
}

function rounded([low, high]: Range): Range {
  const step = roundStep((high - low) / 20);
  const ends = multiplesBetween(low - 0.999 * step, high + 0.999 * step, step);
  return extent(ends);
}

/** Keeps any end that the caller gave. */
export function chooseRange(curves: Curve[], { from, to }: Window): Range {
  if (from !== undefined && to !== undefined) return [from, to];
  const given = from ?? to;
  const places = curves.flatMap((curve) =>
    attempt(() => placesOfNote(curve), SURVEY_ALLOWANCE) ?? []
  )
    .filter((x) => x >= (from ?? -Infinity) && x <= (to ?? Infinity));
  const wide = withMargins(curves, given === undefined ? places : [given, ...places]);
  const [low, high] = rounded([from ?? wide[0], to ?? wide[1]]);
  return [from ?? low, to ?? high];
}
