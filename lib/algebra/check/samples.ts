/** The points at which claims are checked. They are the same on every run. */
import * as C from "../../numerics/complex.ts";
import { lehmerFractions } from "../../numerics/lehmer.ts";
import type { Point } from "../expression/evaluate.ts";
import { withinAssumed } from "../expression/magnitudes.ts";
import { I, type Sym, type Tree } from "../expression/tree.ts";
import { hasBranches, isRealAt } from "../expression/values.ts";
import { contains, parametersBeside, partsOfKind } from "../expression/walk.ts";

/** Sizes that suit most problems: either side of 1, of π/2 and of π. */
const PLAIN_SIZES = [0.7, 2.6, 1.4, 4.9];
/** Samples keep within this of 1, so that doubles hold them and their products. */
const FURTHEST = 1e100;
const MOST_NUMBERS_SAMPLED = 8;
/** How far a sample strays from its size, as a share of it. */
const JITTER = 0.7;
const SEED = 20_260_101;

/** Sizes near 1, then sizes on both sides of the numbers in the problem. */
function sizesFor(expressions: readonly Tree[]): number[] {
  const numbers = expressions.flatMap((e) => partsOfKind(e, "number"))
    .map(({ value }) => Math.abs(value.toNumber())).filter((n) => n > 1 / FURTHEST && n < FURTHEST)
    .sort((a, b) => b - a);
  const [largest, smallest] = [Math.max(numbers[0] ?? 1, 2), Math.min(numbers.at(-1) ?? 1, 0.5)];
  const [first, second, ...later] = PLAIN_SIZES;
  const own = numbers.slice(0, MOST_NUMBERS_SAMPLED);
  return [first, second, 3 * largest, smallest / 2, ...later, 1 / largest, ...own];
}

/** An endless run of points. Symbols that are not `isPositive` take both signs in turn. */
export function* samplePoints(
  expressions: readonly Tree[],
  symbols: readonly Sym[],
  isPositive: (symbol: Sym) => boolean,
): Generator<Point> {
  const sizes = sizesFor(expressions);
  const random = lehmerFractions(SEED);
  for (let i = 0;; i++) {
    const spread = i < 2 * sizes.length ? JITTER : JITTER * random() ** 4;
    const wanted = symbols.map((symbol, j) => {
      const isLeading = j === 0 || i < 2;
      const size = isLeading
        ? sizes[(i >> 1) % sizes.length]
        : sizes[Math.floor(random() * Math.min(i + 2, sizes.length))];
      const isNegative = isLeading ? i % 2 === 1 : i < 4 ? (i + j) % 2 === 1 : random() < 0.5;
      const value = Math.min(Math.fround(size * (1 + spread * (random() - 0.5))) || size, FURTHEST);
      return isNegative && !isPositive(symbol) ? -value : value;
    });
    const values = withinAssumed(symbols, wanted);
    yield new Map(symbols.map(({ name }, j) => [name, C.fromNumber(values[j])]));
  }
}

/** How many points serve for one formula, and for several. */
const POINTS_IF_ANALYTIC = 4;
const POINTS_IF_BRANCHED = 10;
const TRIES_PER_POINT = 12;

/** Points in general position where `given` is real, or merely defined if it is real nowhere. */
export function generalPoints(
  given: Tree,
  answer: Tree,
  symbols: readonly Sym[],
  isPositive: (symbol: Sym) => boolean,
): { points: Point[]; areReal: boolean } {
  // On one line, the landmarks account for the branches.
  const isBranched = symbols.length > 1 && (hasBranches(given) || hasBranches(answer));
  const wanted = symbols.length === 0 ? 1 : isBranched ? POINTS_IF_BRANCHED : POINTS_IF_ANALYTIC;
  const [real, complex]: Point[][] = [[], []];
  for (const point of samplePoints([given], symbols, isPositive).take(TRIES_PER_POINT * wanted)) {
    const isReal = isRealAt([given], point);
    if (isReal !== undefined) (isReal ? real : complex).push(point);
    if (real.length === wanted || (complex.length === wanted && contains(given, I))) break;
    if (2 * real.length >= POINTS_IF_BRANCHED && real.length + complex.length > 1.5 * wanted) break;
  }
  return { points: real.length > 0 ? real : complex.slice(0, wanted), areReal: real.length > 0 };
}

const PARAMETER_POINTS = 8;

/** Values for the symbols other than `x`. */
export function parameterPoints(
  e: Tree,
  x: Sym,
  isPositive: (symbol: Sym) => boolean,
  ...others: Tree[]
): Point[] {
  const parameters = parametersBeside(x, e, ...others);
  // Neighbouring points differ in sign alone, so with no signs to vary every other one is enough.
  const stride = parameters.every(isPositive) ? 2 : 1;
  return samplePoints([e], parameters, isPositive).take(parameters.length ? PARAMETER_POINTS : 1)
    .filter((_, i) => i % stride === 0).toArray();
}
