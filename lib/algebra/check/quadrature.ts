/** The area under a tree, by quadrature between cuts, after a scan for poles that nobody mentioned. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import {
  type Bound,
  type Estimate,
  oscillatingTail,
  quadrature,
} from "../../numerics/quadrature.ts";
import { scan, type Suspect } from "../../numerics/scan.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import type { Break } from "../expression/function_record.ts";
import { infinitySign } from "../expression/inspect.ts";
import { ONE, type Sym, type Tree, TWO, ZERO } from "../expression/tree.ts";
import { positionOf, settledValue } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { apart, finePrecision, type Landmark, landmarksOf } from "./landmarks.ts";

/** On a half-line, poles are looked for this far past the last finite place. */
const POLE_REACH = 100;
/** A pole this near a cut, relative to its size, is that cut. */
const SAME_PLACE = 1e-5;
const PIECE_ALLOWANCE = 2_500_000;
/** A piece on which the sums do not settle is halved this many times. */
const MOST_HALVINGS = 2;
const MOST_OWN_CUTS = 80;

/** Whether `f` is unbounded somewhere between the cuts. */
export function hidesPole(f: Tree, x: Sym, cuts: readonly Tree[], point: Point): boolean {
  const bounds = bounderOf(f, x, point);
  const positions = cuts.map((cut) => positionOf(cut, point));
  const isUnbounded = (low: number, high: number): boolean => {
    const value = bounds(low, high);
    return !!value && value.isBroken && !Number.isFinite(value.high - value.low);
  };
  const isAtCut = ({ low, high }: Suspect): boolean =>
    positions.some((at) => Math.max(low - at, at - high) < SAME_PLACE * (1 + Math.abs(low)));
  const [from, to] = [Math.min(...positions), Math.max(...positions)];
  const near = [
    Math.max(from, Math.min(to, 0) - POLE_REACH),
    Math.min(to, Math.max(from, 0) + POLE_REACH),
  ];
  return scan(near[0], near[1], isUnbounded).some((suspect) =>
    suspect.isNarrow && !isAtCut(suspect)
  );
}

export function sortedCuts<T extends Tree>(cuts: readonly T[], point: Point): T[] {
  const placed = cuts.map((cut) => ({ cut, at: positionOf(cut, point) })).sort((a, b) =>
    a.at - b.at
  );
  return placed.filter(({ at }, i) => at !== placed[i - 1]?.at).map(({ cut }) => cut);
}

/**
 * The cuts, with the landmarks that lie between them, so that no corner or narrow peak is stepped
 * over. A wrong cut cannot make a wrong value pass: it can only stop the sums from settling.
 */
export function withOwnCuts(f: Tree, x: Sym, cuts: readonly Tree[], point: Point): Tree[] {
  const bits = finePrecision([f, ...cuts]);
  const positions = cuts.map((cut) => positionOf(cut, point));
  const line = { x, point, from: Math.min(...positions), to: Math.max(...positions) };
  // With parameters, a pole that no cut names means that the integral may not exist there.
  const isWanted = ({ kind }: Break): boolean => kind !== "pole" || point.size === 0;
  const all = landmarksOf([f], line, { isWanted, withScales: true }).filter(({ isExact }) =>
    isExact
  );
  const breaks = all.filter(({ kind }) => kind !== "scale");
  const own = apart(
    all.length <= MOST_OWN_CUTS ? all : breaks.length <= MOST_OWN_CUTS ? breaks : [],
    bits,
  );
  if (own.length === 0) return [...cuts];
  const sideOf = ({ ball }: Landmark, cut: Tree): number =>
    -infinitySign(cut) ||
    R.withPrecision(bits, () => R.sign(R.sub(ball, settledValue(cut, point).re)));
  return cuts.flatMap((cut, i) => {
    const between = i > 0
      ? own.filter((mark) => sideOf(mark, cuts[i - 1]) * sideOf(mark, cut) < 0)
      : [];
    if (positions[i] < positions[i - 1]) between.reverse();
    return [...between.map(({ value }) => value), cut];
  });
}

function total(
  cuts: readonly Tree[],
  piece: (from: Tree, to: Tree) => Estimate | undefined,
): Estimate | undefined {
  let [value, scale] = [C.ZERO, -Infinity];
  for (let i = 1; i < cuts.length; i++) {
    const part = piece(cuts[i - 1], cuts[i]);
    if (!part) return undefined;
    [value, scale] = [C.add(value, part.value), R.logSum(scale, part.scale)];
  }
  return { value, scale };
}

/** The integral from the first cut to the last, if the quadrature settles and no pole lies hidden. */
export function areaUnder(
  f: Tree,
  x: Sym,
  cuts: readonly Tree[],
  point: Point,
  bits: number,
): Estimate | undefined {
  if (hidesPole(f, x, cuts, point)) return undefined;
  const bound = (cut: Tree): Bound => infinitySign(cut) || (() => settledValue(cut, point));
  const integrand = (at: Complex): Complex =>
    C.withSnapping(() => evaluate(f, new Map(point).set(x.name, at)));
  const piece = (from: Tree, to: Tree, halvings = 0): Estimate | undefined => {
    if (infinitySign(from) && infinitySign(to)) return total([from, ZERO, to], piece);
    const whole = attempt(
      () => quadrature(integrand, bound(from), bound(to), bits),
      PIECE_ALLOWANCE,
    );
    if (whole || infinitySign(from) || infinitySign(to) || halvings >= MOST_HALVINGS) return whole;
    const middle = verbatim.div(verbatim.add(from, to), TWO);
    return total([from, middle, to], (low, high) => piece(low, high, halvings + 1));
  };
  return R.withPrecision(bits + 64, () => total(cuts, piece));
}

/** The bits to which the tail of an oscillating integrand is known. */
const TAIL_BITS = 15;

/** As {@link areaUnder}, to about five digits, for a half-line on which `f` oscillates. */
export function oscillatingArea(
  f: Tree,
  x: Sym,
  cuts: readonly Tree[],
  point: Point,
): Estimate | undefined {
  const [left, right] = [cuts[0], cuts[cuts.length - 1]].map(infinitySign);
  const finite = cuts.filter((cut) => !infinitySign(cut));
  const core = finite.length > 0 ? finite : [ZERO];
  if (left) core.unshift(verbatim.sub(core[0], ONE));
  if (right) core.push(verbatim.add(core[core.length - 1], ONE));
  const middle = hidesPole(f, x, cuts, point)
    ? undefined
    : areaUnder(f, x, core, point, 2 * TAIL_BITS);
  if (!middle) return undefined;
  const bounds = bounderOf(f, x, point);
  const tailFrom = (cut: Tree, sign: -1 | 0 | 1): number | undefined =>
    sign && oscillatingTail((at) => bounds(at, at)?.low ?? NaN, positionOf(cut, point), sign);
  const [before, after] = [tailFrom(core[0], left), tailFrom(core[core.length - 1], right)];
  if (before === undefined || after === undefined) return undefined;
  const value = C.add(middle.value, C.fromNumber(before + after));
  return { value: C.widen(value, -TAIL_BITS), scale: middle.scale };
}
