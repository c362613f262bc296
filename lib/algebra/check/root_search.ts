/**
 * Looks for real roots that a list leaves out. Interval arithmetic rules out what it can. What it
 * cannot is looked at in balls, which share no arithmetic with it or with the solver's own scan.
 */
import * as R from "../../numerics/ball.ts";
import type { Ball } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Bounder } from "../../numerics/interval.ts";
import { possibleZeros, type Suspect } from "../../numerics/scan.ts";
import { measured, valueNear } from "../expression/approach.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate } from "../expression/evaluate.ts";
import { breaksOf } from "../expression/function_record.ts";
import { isCall, isExp } from "../expression/inspect.ts";
import { numericRoot, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { positionOf, realValueAt } from "../expression/values.ts";
import { mentions, partsWith } from "../expression/walk.ts";
import { landmarksOf } from "./landmarks.ts";
import { standingAt } from "./roots.ts";
import { scaleOf } from "./scales.ts";
import { isClearTail } from "./tails.ts";
import { isAffine, type Line, simplePlacesWithin, vanishingFactors, zeroWithin } from "./zeros.ts";

export type Completeness =
  /** No other root exists. */
  | { outcome: "proved" }
  /** None exists within `reach` of 0, and samples further out show no sign of one. */
  | { outcome: "sampled"; reach: number }
  /** The function comes too near zero here to tell; or has a root here; or is zero all around. */
  | { outcome: "unsettled" | "missing" | "interval"; near: number };

interface Hunt {
  f: Tree;
  line: Line;
  known: readonly number[];
  /** In bits, as `scaleOf` gives it. */
  scale: number;
}

const PROVED: Completeness = { outcome: "proved" };
/** A range this narrow, beside its place, is looked at as one point. */
const POINTLIKE = 0.02;
/** Of endless doubtful ranges, as a wave has, this many nearest 0 are looked at. */
const MOST_SUSPECTS = 40;
const SAMPLES_ACROSS = 5;
const SAMPLES_OF_WHOLE_LINE = 24;
/** The independent samples keep within this of 0 and of the known roots. */
const SAMPLED_REACH = 50;
/** Below this scale, in bits, no two roots can be too close for doubles to part. */
const CLOSE_ROOT_SCALE = 24;
const SATURATING_SIZE = 8;
const BESIDE_ROOT = 0.25;
const BISECTIONS = 60;
/** Leaves room for a sample to be rounded up without overflow. */
const FURTHEST = 1e300;

function isKnown({ known }: Hunt, low: number, high: number): boolean {
  const slack = 1e-12 * Math.abs(low);
  return known.some((root) => root >= low - slack && root <= high + slack);
}

function isRootAt({ f, line }: Hunt, place: Tree): boolean {
  return standingAt(f, new Map([[line.x.name, place]]), line.point) === "real";
}

/** The real value at a double, if there is one. One that underflows has lost its sign, and is none. */
function valueAt(g: Tree, { x, point }: Line, at: number): Ball | undefined {
  const depth = Math.min(Math.ceil(Math.abs(Math.log2(Math.abs(at) || 1))), 400);
  const here = new Map(point).set(x.name, C.fromNumber(at));
  const value = measured(() => evaluate(g, here), depth, -300 - 4 * depth);
  const hasUnderflowed = value && C.upper(value) < -(2 ** 40) && !C.isExactZero(value);
  return value && R.mayBeZero(value.im) && !hasUnderflowed ? value.re : undefined;
}

/** 0 if the value may be zero, and NaN if there is no real one. */
function signOfValue(g: Tree, line: Line, at: number): number {
  const value = valueAt(g, line, at);
  return value ? R.sign(value) : NaN;
}

/** Whether `g` keeps one sign on each side of a place, from `width` away all the way in. */
function isSteadyBeside(
  { line: { x, point }, scale }: Hunt,
  g: Tree,
  target: Tree,
  width: number,
): boolean {
  const start = Math.floor(-Math.log2(Math.max(width, 1e-100)));
  return ([1, -1] as const).every((side) => {
    const signs = [0, 2, 4, 7, 11, 16, 24, 64 + 2 * scale].map((past) => {
      const depth = Math.max(start + past, 0);
      const value = measured(
        () => valueNear(g, { x, target, side }, point, depth),
        depth,
        -16 * depth - 200,
      );
      return value && R.mayBeZero(value.im) ? R.sign(value.re) : 0;
    });
    return !(signs.includes(1) && signs.includes(-1));
  });
}

function atPoint(hunt: Hunt, g: Tree, bounds: Bounder, suspect: Suspect): Completeness {
  const { line, scale } = hunt;
  const width = suspect.high - suspect.low;
  if (Math.abs(suspect.low) > FURTHEST) return { outcome: "sampled", reach: FURTHEST };
  const margin = (suspect.isNarrow ? 64 : 1) * width + 1e-12 * Math.abs(suspect.low);
  const [low, high, near] = [suspect.low - margin, suspect.high + margin, suspect.low + width / 2];
  const isListed = isKnown(hunt, low, high);
  if (isListed && scale < CLOSE_ROOT_SCALE && suspect.isNarrow) return PROVED;

  const isSmooth = bounds(low, high)?.isBroken === false;
  const breaks = isSmooth ? [] : landmarksOf([g], { ...line, from: low, to: high });
  const zero = zeroWithin(g, line, suspect);
  const places = [...zero.isExact ? [zero.value] : [], ...breaks.map(({ value }) => value)];
  const roots = [...places, ...simplePlacesWithin(low, high)].filter((place) =>
    isRootAt(hunt, place)
  );
  const unlisted = roots.map((root) => positionOf(root, line.point)).find((at) =>
    !isKnown(hunt, at, at)
  );
  if (unlisted !== undefined && !isListed) return { outcome: "missing", near: unlisted };
  // Beside a pole, the other places found are only a scan's view of it.
  const pole = breaks.find(({ kind, isExact }) => kind === "pole" && isExact);
  const centre = roots.at(0) ?? pole?.value ?? places.at(0);
  if (centre && !isSteadyBeside(hunt, g, centre, margin)) {
    // The change of sign may be that of a listed root, or of a pole beside it.
    if (isListed && !suspect.isNarrow) return inRange(hunt, g, suspect);
    return { outcome: isRealAround(hunt, near) ? "missing" : "unsettled", near };
  }
  if (centre || isListed || !isRealAround(hunt, near)) return PROVED;
  // A negative base has a real power at whole numbers alone, and that one has just been tried.
  const isLonePoint = !bounds(low, low) && !bounds(high, high);
  if (isLonePoint) return PROVED;
  const [before, middle, after] = [low, near, high].map((at) => valueAt(g, line, at));
  if (!before || !middle || !after) return { outcome: "unsettled", near };
  if (isSmooth && R.sign(before) * R.sign(after) < 0) return { outcome: "missing", near };
  // Doubles that overflow or round leave doubts that balls do not share: the value hardly moves.
  const isLevel = [before, after].every((end) =>
    R.sign(end) * R.sign(middle) > 0 && end.size < middle.size + 1
  );
  return isLevel ? PROVED : { outcome: "unsettled", near };
}

function isRealAround({ f, line: { x, point } }: Hunt, at: number): boolean {
  const margin = 1e-6 * Math.abs(at) + 1e-100;
  return !!bounderOf(f, x, point)(at - margin, at + margin);
}

/** Halves a range over which the sign changes, and tells a root from a pole or a jump. */
function rootBetween(hunt: Hunt, g: Tree, from: number, to: number): number | undefined {
  let [low, high] = [from, to];
  const first = signOfValue(g, hunt.line, low);
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = Math.sinh(Math.asinh(low) / 2 + Math.asinh(high) / 2);
    if (!(middle > low && middle < high)) break;
    if (signOfValue(g, hunt.line, middle) === first) low = middle;
    else high = middle;
  }
  const { value, isExact } = zeroWithin(g, hunt.line, { low, high, isNarrow: true });
  return isExact && isRootAt(hunt, value) ? low : undefined;
}

/** Whether an exponent or an argument is so large that `g` could be zero only to rounding, as 1 - tanh x is. */
function isSaturated(g: Tree, { x, point }: Line, at: number): boolean {
  const here = new Map(point).set(x.name, C.fromNumber(at));
  const isSmoothCall = (part: Tree): boolean => part.kind === "call" && breaksOf(part).length === 0;
  return partsWith(x, g).filter((part) => isExp(part) || isSmoothCall(part))
    .some(({ args }) => Math.abs(realValueAt(args[args.length - 1], here)) > SATURATING_SIZE);
}

/** Samples a range evenly in the logarithm. Gives what they show, if they show a root. */
function across(
  hunt: Hunt,
  g: Tree,
  low: number,
  high: number,
  count: number,
): Completeness | undefined {
  const [first, last] = [low, high].map((end) =>
    Math.asinh(Math.max(-FURTHEST, Math.min(end, FURTHEST)))
  );
  const places = Array.from(
    { length: count },
    (_, i) => Math.sinh(first + (last - first) * ((i + 0.37) / count) ** (low >= 0 ? 2 : 1)),
  );
  const signs = places.map((at) => signOfValue(g, hunt.line, at));
  for (const [i, at] of places.entries()) {
    const isZeroHere = signs[i] === 0 && !isKnown(hunt, at, at) && Math.abs(at) < 1e15 &&
      isRootAt(hunt, numericRoot(() => C.fromNumber(at))) && !isSaturated(g, hunt.line, at);
    if (isZeroHere) return { outcome: "interval", near: at };
    if (!(signs[i] * signs[i - 1] < 0) || isKnown(hunt, places[i - 1], at)) continue;
    const near = rootBetween(hunt, g, places[i - 1], at);
    if (near !== undefined) return { outcome: "missing", near };
  }
}

/** Whether `e` is made of straight pieces, as a sum of absolute values is. */
function isBrokenLine(e: Tree, x: Sym): boolean {
  if (isAffine(e, x)) return true;
  const varying = e.args.filter((arg) => mentions(arg, x));
  const keepsStraight = e.kind === "add" || isCall(e, "Abs", "Min", "Max") ||
    (e.kind === "mul" && varying.length === 1);
  return keepsStraight && varying.every((arg) => isBrokenLine(arg, x));
}

/** Straight pieces that have one sign at every corner and end have no root between. */
function isClearLine({ line }: Hunt, g: Tree, low: number, high: number): boolean {
  if (!isBrokenLine(g, line.x)) return false;
  const [from, to] = [Math.max(low, -STRAIGHT_REACH), Math.min(high, STRAIGHT_REACH)];
  if (from > to) return true;
  const corners = landmarksOf([g], { ...line, from, to }).map(({ position }) => position);
  const signs = [from, ...corners, to].map((at) => signOfValue(g, line, at));
  return signs.every((sign) => sign === 1) || signs.every((sign) => sign === -1);
}

/** Past every corner and root that numbers of an ordinary scale can make. */
const STRAIGHT_REACH = 1e100;

function inRange(hunt: Hunt, g: Tree, { low, high }: Suspect): Completeness {
  if (hunt.scale < CLOSE_ROOT_SCALE && isClearLine(hunt, g, low, high)) return PROVED;
  if (
    low * high > 0 &&
    isClearTail(g, hunt.line, Math.sign(low), Math.min(Math.abs(low), Math.abs(high)))
  ) return PROVED;
  // Terms cancel all round a multiple root. Samples there say nothing of how far the search reached.
  const isBesideRoot = high - low < BESIDE_ROOT &&
    isKnown(hunt, low - BESIDE_ROOT, high + BESIDE_ROOT);
  const reach = distance({ low, high, isNarrow: false });
  const simple = simplePlacesWithin(low, high).slice(0, 1).find((place) => {
    const at = positionOf(place, hunt.line.point);
    return Math.abs(at) < 1e4 && !isKnown(hunt, at, at) && isRootAt(hunt, place);
  });
  return across(
    hunt,
    g,
    low,
    high,
    reach < RESCAN_REACH ? SAMPLES_OF_WHOLE_LINE : SAMPLES_ACROSS,
  ) ??
    (simple
      ? { outcome: "missing", near: positionOf(simple, hunt.line.point) }
      : { outcome: "sampled", reach: isBesideRoot ? Infinity : reach });
}

function distance({ low, high }: Suspect): number {
  return low * high <= 0 ? 0 : Math.min(Math.abs(low), Math.abs(high));
}

function isPointlike(suspect: Suspect): boolean {
  return suspect.isNarrow ||
    (suspect.high - suspect.low <= POINTLIKE && distance(suspect) < RESCAN_REACH);
}

/** Round a multiple root, rounding leaves a crowd of small ranges that touch. They are one place. */
function clustered(suspects: readonly Suspect[]): Suspect[] {
  const clusters: Suspect[] = [];
  for (const next of suspects) {
    const last = clusters.at(-1);
    const gap = last ? next.low - last.high : Infinity;
    const isCrowd = last && gap <= 4 * Math.max(last.high - last.low, next.high - next.low) &&
      next.high - last.low <= POINTLIKE;
    if (isCrowd) Object.assign(last, { high: next.high, isNarrow: false });
    else clusters.push({ ...next });
  }
  return clusters;
}

/** A scan that spreads itself over far tails gives up early on the near ranges, so these are scanned again alone. */
const MOST_RESCANS = 6;
const RESCAN_REACH = 1e4;

/** Where a function may be zero, nearest 0 first. */
function suspectsOn(bounds: Bounder, { from, to }: Line): Suspect[] {
  const byDistance = (a: Suspect, b: Suspect): number => distance(a) - distance(b);
  let rescans = 0;
  return clustered(possibleZeros(bounds, from, to)).sort(byDistance).flatMap((suspect) => {
    if (isPointlike(suspect) || distance(suspect) > RESCAN_REACH || rescans++ >= MOST_RESCANS) {
      return [suspect];
    }
    const [low, high] = [
      Math.max(suspect.low, -2 * RESCAN_REACH),
      Math.min(suspect.high, 2 * RESCAN_REACH),
    ];
    const outside = [{ ...suspect, high: low }, { ...suspect, low: high }].filter((own) =>
      own.low < own.high
    );
    return [...clustered(possibleZeros(bounds, low, high)), ...outside];
  }).sort(byDistance);
}

const GRAVITY = ["proved", "sampled", "unsettled", "missing", "interval"];

function graver(a: Completeness, b: Completeness): Completeness {
  if (a.outcome === "sampled" && b.outcome === "sampled") return a.reach <= b.reach ? a : b;
  return GRAVITY.indexOf(b.outcome) > GRAVITY.indexOf(a.outcome) ? b : a;
}

/**
 * Searches a line for real roots of `f` other than `known`. With `isWary` the whole line is also
 * sampled in balls, for a list that rests on the same interval arithmetic as this search.
 */
export function searchForRoots(
  f: Typed,
  line: Line,
  known: readonly number[],
  isWary = false,
): Completeness {
  const hunt = { f, line, known, scale: scaleOf(line.x, line.point, f) };
  let found: Completeness = PROVED;
  for (const g of vanishingFactors(f, line.x)) {
    const bounds = bounderOf(g, line.x, line.point);
    const suspects = suspectsOn(bounds, line);
    for (const [i, suspect] of suspects.entries()) {
      const isListed = suspect.isNarrow && isKnown(hunt, suspect.low, suspect.high);
      const sampled = { outcome: "sampled", reach: distance(suspect) } as const;
      const own = i >= MOST_SUSPECTS && !isListed
        ? isClearTail(g, line, Math.sign(suspect.low), distance(suspect)) ? PROVED : sampled
        : isPointlike(suspect)
        ? atPoint(hunt, g, bounds, suspect)
        : inRange(hunt, g, suspect);
      // Where doubles begin to overflow or to blur, a narrow range is only the rim of a wide one.
      const isRim = own.outcome === "unsettled" &&
        suspects.some(({ low, high, isNarrow }) =>
          !isNarrow && (low === suspect.high || high === suspect.low)
        );
      found = graver(found, isRim ? inRange(hunt, g, suspect) : own);
      if (found.outcome === "interval") return found;
    }
    if (!isWary) continue;
    const reach = SAMPLED_REACH + Math.max(0, ...known.filter(Number.isFinite).map(Math.abs));
    const [low, high] = [Math.max(line.from, -reach), Math.min(line.to, reach)];
    found = graver(
      found,
      (low < high && across(hunt, g, low, high, SAMPLES_OF_WHOLE_LINE)) || PROVED,
    );
  }
  return found;
}
