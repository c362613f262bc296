/** Where one expression is zero, as constants that can be worked out to any precision. */
import * as R from "../../numerics/ball.ts";
import { type Ball, Uncertain } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import {
  joinedSuspects,
  possibleZeros,
  simplestWithin,
  type Suspect,
} from "../../numerics/scan.ts";
import { zeroNear } from "../../numerics/secant.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { meaningOf, recordOf } from "../expression/function_record.ts";
import { integerOf, isCall, isExp, isZero, literalOf, same } from "../expression/inspect.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import { num, numericRoot, PI, type Sym, type Tree, ZERO } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { distinct, mentions, partsWith } from "../expression/walk.ts";
import { bitsOfLongNumbers } from "./scales.ts";

export interface Place {
  value: Tree;
  /** False for a zero that is known only to the accuracy of a scan. */
  isExact: boolean;
}

/** One symbol's line, with every other symbol at `point`. */
export interface Line {
  x: Sym;
  point: Point;
  from: number;
  to: number;
}

/** Parts of `e` such that `e` is zero only where one of them is. */
export function vanishingFactors(e: Tree, x: Sym): Tree[] {
  if (!mentions(e, x) || isExp(e)) return [];
  const meaning = meaningOf(e);
  if (meaning) return vanishingFactors(meaning, x);
  if (e.kind === "mul") return distinct(e.args.flatMap((factor) => vanishingFactors(factor, x)));
  if (e.kind === "pow") {
    const [base, exponent] = e.args;
    if (isZero(base)) return [e];
    return literalOf(exponent)?.sign === -1 ? [] : vanishingFactors(base, x);
  }
  const terms = e.kind === "add" ? e.args.filter((term) => !literalOf(term)?.isZero) : [];
  if (terms.length === 1) return vanishingFactors(terms[0], x);
  return isCall(e, "Abs", "sign") ? vanishingFactors(e.args[0], x) : [e];
}

/** Whether `e` is written as a·x + b. */
export function isAffine(e: Tree, x: Sym): boolean {
  if (e.kind === "symbol" || !mentions(e, x)) return true;
  const varying = e.args.filter((arg) => mentions(arg, x));
  const isLinearKind = e.kind === "add" || (e.kind === "mul" && varying.length === 1);
  return isLinearKind && varying.every((arg) => isAffine(arg, x));
}

/** The real part of `e` along a line. */
export function along(e: Tree, { x, point }: Pick<Line, "x" | "point">): (at: Ball) => Ball {
  return (at) => C.withSnapping(() => evaluate(e, new Map(point).set(x.name, C.of(at)))).re;
}

function affineZero(e: Tree, line: Line): Place {
  const f = along(e, line);
  const locate = (): Complex => {
    const offset = f(R.ZERO);
    return C.of(R.div(offset, R.sub(offset, f(R.ONE))));
  };
  const value = e.kind === "symbol" ? ZERO : numericRoot(locate);
  return { value, isExact: true };
}

/** The degree of `e` as it is written, if that is as a polynomial in `x`; otherwise Infinity. */
function writtenDegree(e: Tree, x: Sym): number {
  if (!mentions(e, x)) return 0;
  if (e.kind === "symbol") return 1;
  const degrees = e.args.map((arg) => writtenDegree(arg, x));
  if (e.kind === "add") return Math.max(...degrees);
  if (e.kind === "mul") return degrees.reduce((a, b) => a + b);
  const power = e.kind === "pow" ? integerOf(e.args[1]) ?? 0 : 0;
  return power > 0 ? power * degrees[0] : Infinity;
}

/** On the whole line, and with no number so long that the formula could lose a zero's digits. */
function isPlainQuadratic(e: Tree, { x, point, from, to }: Line): boolean {
  return from === -Infinity && to === Infinity && writtenDegree(e, x) === 2 &&
    bitsOfLongNumbers(e) === 0 && !!bounderOf(e, x, point)(1, 1);
}

/** By the formula, which is far quicker than a scan. Undefined if a zero may be double or infinite. */
function quadraticZeros(e: Tree, line: Line): Place[] | undefined {
  const f = along(e, line);
  const parts = (): { a: Ball; b: Ball; discriminant: Ball } => {
    const [c, above, below] = [R.ZERO, R.ONE, R.neg(R.ONE)].map(f);
    const [a, b] = [R.sub(R.scale(R.add(above, below), -1), c), R.scale(R.sub(above, below), -1)];
    return { a, b, discriminant: R.sub(R.mul(b, b), R.scale(R.mul(a, c), 2)) };
  };
  const known = attempt(parts);
  if (!known || R.mayBeZero(known.a) || R.mayBeZero(known.discriminant)) return undefined;
  if (R.sign(known.discriminant) < 0) return [];
  if (R.mayBeZero(f(R.ZERO))) return undefined;
  return [R.sub, R.add].map((join) => {
    const locate = (): Complex => {
      const { a, b, discriminant } = parts();
      return C.of(R.div(join(R.neg(b), R.sqrt(discriminant)), R.scale(a, 1)));
    };
    return { value: numericRoot(locate), isExact: true };
  });
}

/** Covers what the secant's last steps and a cancelling sum lose. */
const GUARD_BITS = 64;

/** The simple zero near `guess`, if the secant method finds one. */
export function zeroFrom(e: Tree, line: Pick<Line, "x" | "point">, guess: Ball): Tree | undefined {
  let [best, bits] = [guess, 0];
  const locate = (): Complex => {
    if (bits >= R.precision()) return C.of(best);
    const better = R.withPrecision(
      R.precision() + GUARD_BITS,
      () => zeroNear(along(e, line), best),
    );
    if (!better) throw new Uncertain();
    [best, bits] = [better, R.precision()];
    return C.of(best);
  };
  return attempt(locate) && numericRoot(locate);
}

/** The largest denominator tried for a zero that is a fraction, or a fraction of π. */
const SIMPLE_DENOMINATOR = 1000;

/** A fraction, or one of π, between two doubles. */
export function simplePlacesWithin(low: number, high: number): Tree[] {
  const plain = simplestWithin(low, high, SIMPLE_DENOMINATOR);
  const turns = simplestWithin(low / Math.PI, high / Math.PI, 24);
  return [...plain ? [num(plain)] : [], ...turns?.sign ? [verbatim.mul(num(turns), PI)] : []];
}

/** The zero in a narrow range that a scan has left. */
export function zeroWithin(e: Tree, line: Line, { low, high }: Suspect): Place {
  const margin = 4 * (high - low) + 1e-14 * Math.abs(low);
  const isZeroAt = (place: Tree): boolean | undefined =>
    attempt(() =>
      R.withPrecision(
        2 * bitsFor(e),
        () => R.mayBeZero(along(e, line)(evaluate(place, line.point).re)),
      )
    );
  const simple = simplePlacesWithin(low - margin, high + margin).find(isZeroAt);
  if (simple) return { value: simple, isExact: true };
  const middle = low / 2 + high / 2;
  const found = zeroFrom(e, line, R.fromNumber(middle));
  const isInside = found && Math.abs(realValueAt(found, line.point) - middle) <= 2 * margin;
  return isInside
    ? { value: found, isExact: true }
    : { value: numericRoot(() => C.fromNumber(middle)), isExact: false };
}

/** Of a function with endless zeros, the scan follows about half this many, nearest to 0. */
const MOST_FOLLOWED = 32;
/** Further out, doubles overflow in all but the plainest expressions, and a scan shows nothing. */
const FURTHEST = 1e60;

/** The waves in `e` whose angles are linear in `x`. */
function wavesIn(e: Tree, x: Sym): Tree[] {
  return partsWith(x, e).filter((part) =>
    part.kind === "call" && recordOf(part.name).period && isAffine(part.args[0], x)
  );
}

/** Whether `x` appears only in waves of linear angles. */
function isPeriodic(e: Tree, x: Sym): boolean {
  const waves = wavesIn(e, x);
  const isCovered = (part: Tree): boolean =>
    !mentions(part, x) || waves.some((wave) => same(wave, part)) ||
    (part.kind !== "symbol" && part.args.every(isCovered));
  return isCovered(e);
}

/** A little over one turn of the slowest wave on each side of the place nearest 0. */
function firstPeriods(e: Tree, line: Line): [from: number, to: number] {
  const speeds = wavesIn(e, line.x).map(({ args: [angle] }) =>
    Math.abs(R.toNumber(R.sub(along(angle, line)(R.ONE), along(angle, line)(R.ZERO))))
  );
  const [centre, reach] = [
    Math.max(line.from, Math.min(line.to, 0)),
    7 / (Math.min(...speeds) || 1),
  ];
  return [Math.max(line.from, centre - reach), Math.min(line.to, centre + reach)];
}

/** The zeros of `e` on a line; of endless ones, those nearest 0. */
export function zerosOf(e: Tree, line: Line): Place[] {
  return vanishingFactors(e, line.x).flatMap((factor) => {
    if (isAffine(factor, line.x)) return [affineZero(factor, line)];
    const byFormula = isPlainQuadratic(factor, line) ? quadraticZeros(factor, line) : undefined;
    if (byFormula) return byFormula;
    const bounds = bounderOf(factor, line.x, line.point);
    const [from, to] = [Math.max(line.from, -FURTHEST), Math.min(line.to, FURTHEST)];
    const isEndless = line.to - line.from === Infinity && isPeriodic(factor, line.x);
    const suspects = isEndless
      ? possibleZeros(bounds, ...firstPeriods(factor, line))
      : possibleZeros(bounds, from, to, MOST_FOLLOWED);
    return joinedSuspects(suspects.filter(({ isNarrow }) => isNarrow)).map((suspect) =>
      zeroWithin(factor, line, suspect)
    );
  });
}
