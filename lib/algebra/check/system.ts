/** Looks for solutions of a system that an answer leaves out, by Newton's method from many starts. */
import * as R from "../../numerics/ball.ts";
import { attempt, spend } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { lehmerFractions } from "../../numerics/lehmer.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { literalOf } from "../expression/inspect.ts";
import { sym, type Tree, type Typed } from "../expression/tree.ts";
import { isRealAt } from "../expression/values.ts";
import { collect, symbolsOf } from "../expression/walk.ts";

const START_WIDTHS = [3, 8, 30];
const MOST_ROUNDS = 30;
/** Past this size a search has run away. */
const FURTHEST = 1e6;
/** The step of a difference quotient: about the square root of a double's precision. */
const SLOPE_STEP = 1e-7;
/** Solutions this near each other, or a divisor this near zero, are not told apart. */
const SAME_SOLUTION = 1e-5;
const NEAR_POLE = 1e-3;

/** A complex number in doubles. */
type Pair = readonly [re: number, im: number];
type Rough = (unknowns: readonly number[]) => Pair;

function toPair(z: Complex | undefined): Pair {
  return z ? [R.toNumber(z.re), R.toNumber(z.im)] : [NaN, NaN];
}

function pointWith(point: Point, names: readonly string[], values: readonly number[]): Point {
  return new Map([
    ...point,
    ...names.map((name, i) => [name, C.fromNumber(values[2 * i], values[2 * i + 1])] as const),
  ]);
}

/** `e` as a function of the unknowns' real and imaginary parts, side by side. */
function compile(e: Tree, names: readonly string[], point: Point): Rough {
  if (!symbolsOf(e).some(({ name }) => names.includes(name))) {
    const value = toPair(attempt(() => evaluate(e, point)));
    return () => value;
  }
  if (e.kind === "symbol") {
    const at = 2 * names.indexOf(e.name);
    return (values) => [values[at], values[at + 1]];
  }
  if (e.kind === "add" || e.kind === "mul") {
    const parts = e.args.map((arg) => compile(arg, names, point));
    return (values) =>
      parts.map((part) => part(values))
        .reduce(([a, b], [c, d]) =>
          e.kind === "add" ? [a + c, b + d] : [a * c - b * d, a * d + b * c]
        );
  }
  const exponent = e.kind === "pow" ? literalOf(e.args[1])?.toNumber() : undefined;
  if (exponent === undefined) {
    return (values) =>
      toPair(
        attempt(() => R.withPrecision(64, () => evaluate(e, pointWith(point, names, values)))),
      );
  }
  const base = compile(e.args[0], names, point);
  return (values) => {
    const [re, im] = base(values);
    const [size, angle] = [Math.hypot(re, im) ** exponent, Math.atan2(im, re) * exponent];
    return [
      size * Math.cos(angle),
      im === 0 && (re > 0 || Number.isInteger(exponent)) ? 0 : size * Math.sin(angle),
    ];
  };
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((total, value, i) => total + value * b[i], 0);
}

/** The weights that bring `columns` nearest `target`, by Gram–Schmidt; zero for a dependent column. */
function leastSquares(columns: number[][], target: number[]): number[] {
  spend(columns.length ** 2);
  const basis: { direction: number[]; recipe: number[] }[] = [];
  let weights = columns.map(() => 0);
  columns.forEach((column, k) => {
    let [direction, recipe] = [column, columns.map((_, i): number => i === k ? 1 : 0)];
    for (const earlier of basis) {
      const share = dot(direction, earlier.direction) / dot(earlier.direction, earlier.direction);
      direction = direction.map((value, i) => value - share * earlier.direction[i]);
      recipe = recipe.map((value, i) => value - share * earlier.recipe[i]);
    }
    if (!(dot(direction, direction) > 1e-12 * dot(column, column))) return;
    basis.push({ direction, recipe });
    const share = dot(target, direction) / dot(direction, direction);
    weights = weights.map((value, i) => value + share * recipe[i]);
  });
  return weights;
}

/** Where Newton's method settles quickly, which it does only at a true and well-behaved solution. */
function settle(equations: Rough[], start: number[], isComplex: boolean): number[] | undefined {
  const residuals = (values: number[]): number[] => equations.flatMap((f) => f(values));
  let values = start;
  for (let round = 0, previous = Infinity; round < MOST_ROUNDS; round++) {
    const here = residuals(values);
    const columns = values.map((value, k) => {
      if (!isComplex && k % 2) return here.map(() => 0);
      const step = SLOPE_STEP * (1 + Math.abs(value));
      return residuals(values.with(k, value + step)).map((moved, i) => (moved - here[i]) / step);
    });
    const change = leastSquares(columns, here);
    values = values.map((value, k) => value - change[k]);
    const [distance, size] = [Math.hypot(...change), Math.hypot(...values)];
    if (!(size < FURTHEST)) return undefined;
    if (distance < 1e-10 * size && distance < previous / 100) {
      const isSolved = here.every((value, i) =>
        Math.abs(value) < 1e-9 * Math.hypot(...columns.map((c) => c[i]))
      );
      return isSolved ? values : undefined;
    }
    previous = distance;
  }
}

interface NewtonSearch {
  isComplex: boolean;
  starts: number;
  /** For each unknown, the step after which solutions repeat; 0 if they do not. */
  periods: readonly number[];
}

/** A solution that is none of `solutions`, if the search turns one up. */
export function anotherSolution(
  differences: readonly Typed[],
  names: readonly string[],
  solutions: readonly ReadonlyMap<string, Tree>[],
  point: Point,
  { isComplex, starts, periods }: NewtonSearch,
): Point | undefined {
  const equations = differences.map((f) => compile(f, names, point));
  const claims = solutions.map((solution) =>
    names.map((name) => compile(solution.get(name) ?? sym(name), names, point))
  );
  const random = lehmerFractions(12_345);
  for (let start = 0; start < starts; start++) {
    const guess = names.flatMap(() => [0, 1]).map((part) => {
      const offset = random() - 0.5;
      return part && !isComplex ? 0 : offset * START_WIDTHS[start % START_WIDTHS.length];
    });
    const found = settle(equations, guess, isComplex);
    if (!found) continue;
    const isNear = ([re, im]: Pair, i: number): boolean => {
      const gap = re - found[2 * i];
      const wholePeriods = periods[i] && periods[i] * Math.round(gap / periods[i]);
      return Math.hypot(gap - wholePeriods, im - found[2 * i + 1]) <
        SAME_SOLUTION * (1 + Math.hypot(...found));
    };
    if (claims.some((claim) => claim.every((value, i) => isNear(value(found), i)))) continue;
    const divisors = differences.flatMap((f) =>
      collect(f, (part) => part.kind === "pow" && literalOf(part.args[1])?.sign === -1)
    );
    const isAtPole = divisors.some(({ args }) =>
      Math.hypot(...compile(args[0], names, point)(found)) < NEAR_POLE
    );
    if (!isAtPole && (isComplex || isRealAt(differences, pointWith(point, names, found)))) {
      return pointWith(new Map(), names, found);
    }
  }
}
