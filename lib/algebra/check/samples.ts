/** The points at which answers are checked. They are the same on every run. */
import * as R from "../../numerics/ball.ts";
import { refine, Undefined } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, literalOf, type Point } from "../numeric/evaluate.ts";
import { collect, contains, type Expr, I, isExp, some, type Sym, symbolsOf } from "../tree/expr.ts";
import { toDouble } from "../tree/signs.ts";
import { note } from "../working.ts";

/** How an answer was checked: proved in whole numbers, or compared at high precision. */
export type Verified = "exact" | "numeric";

/** Sizes near 1, then sizes on both sides of the numbers in the problem, where its corners lie. */
function sizesFor(expressions: readonly Expr[]): number[] {
  const numbers = expressions.flatMap((e) => collect(e, (part) => part.kind === "number"))
    .map((n) => Math.abs(toDouble(n))).filter((n) => n > 1e-100 && n < 1e100).sort((a, b) => b - a);
  const [largest, smallest] = [Math.max(numbers[0] ?? 1, 2), Math.min(numbers.at(-1) ?? 1, 0.5)];
  return [0.7, 2.6, 3 * largest, smallest / 2, 1.4, 4.9, 1 / largest, ...numbers.slice(0, 8)];
}

/** An endless run of points. Symbols that are not `isPositive` take both signs in turn. */
export function* samplePoints(
  expressions: readonly Expr[],
  symbols: readonly Sym[],
  isPositive: (symbol: Sym) => boolean,
): Generator<Point> {
  const sizes = sizesFor(expressions);
  let state = 20_260_101;
  const random = (): number => (state = state * 48271 % 2147483647) / 2147483647;
  for (let i = 0;; i++) {
    const spread = i < 2 * sizes.length ? 0.7 : 0.7 * random() ** 4;
    yield new Map(symbols.map((symbol, j) => {
      const size = sizes[
        j === 0 || i < 2
          ? (i >> 1) % sizes.length
          : Math.floor(random() * Math.min(i + 2, sizes.length))
      ];
      const isNegative = j === 0 || i < 2
        ? i % 2 === 1
        : i < 4
        ? (i + j) % 2 === 1
        : random() < 0.5;
      const value = Math.fround(size * (1 + spread * (random() - 0.5))) || size;
      return [
        symbol.name,
        C.fromNumber(
          isNegative && !isPositive(symbol) ? -Math.min(value, 1e100) : Math.min(value, 1e100),
        ),
      ];
    }));
  }
}

/** Whether every part of every expression is real at the point; undefined if any has no value. */
export function isRealAt(expressions: readonly Expr[], point: Point): boolean | undefined {
  return attempt(() =>
    refine(96, 1536, () => {
      let isReal = true;
      for (const e of expressions) {
        C.withSnapping(() => evaluate(e, point, (value) => isReal &&= R.mayBeZero(value.im)));
      }
      return isReal;
    }), 300_000);
}

/** Whether `e` may follow different formulas in different places. */
export function hasBranches(e: Expr): boolean {
  return some(
    e,
    (part) =>
      part.kind === "pow"
        ? !isExp(part) && !literalOf(part.args[1])?.isInteger
        : part.kind === "call" && !/^(exp|sinh?|cosh?|tanh?|coth?|sech?|csch?)$/.test(part.name),
  );
}

/**
 * Points where `given` is real, or merely defined if it is real nowhere. There are more of them
 * when `given` or the `answer` has branches.
 */
export function pointsFor(
  given: Expr,
  answer: Expr,
  isPositive: (symbol: Sym) => boolean,
  ...more: Sym[]
): Point[] {
  const symbols = [
    ...new Map([...more, ...symbolsOf(given, answer)].map((s) => [s.name, s])).values(),
  ];
  const wanted = symbols.length === 0 ? 1 : hasBranches(given) || hasBranches(answer) ? 10 : 4;
  const [real, complex]: Point[][] = [[], []];
  for (const point of samplePoints([given], symbols, isPositive).take(12 * wanted)) {
    const isReal = isRealAt([given], point);
    if (isReal !== undefined) (isReal ? real : complex).push(point);
    if (real.length === wanted || (complex.length === wanted && contains(given, I))) break;
    if (real.length >= 5 && real.length + complex.length >= 16) break;
  }
  return real.length > 0 ? real : complex.slice(0, wanted);
}

/**
 * Whether two values are the same to `bits` bits; undefined when the first cannot be worked out.
 * Precision rises until the values are known well enough for agreement to mean something.
 */
export function agree(
  expected: () => Complex,
  claimed: () => Complex,
  bits = 80,
  least = 128,
): boolean | undefined {
  const outcome = attempt(() =>
    refine(least, 32 * least, () => {
      const a = C.withSnapping(expected);
      const b = attempt(() => {
        try {
          return C.withSnapping(claimed);
        } catch (error) {
          if (error instanceof Undefined) return false;
          throw error;
        }
      });
      if (!b) return b;
      const gap = C.sub(a, b);
      const size = Math.max(C.size(a), C.size(b));
      if (C.upper(gap) <= size - bits) return true;
      if (!C.mayBeZero(gap) && C.size(gap) > size - bits + 2) return false;
      const isZero = C.mayBeZero(a) && C.mayBeZero(b) && C.upper(gap) < -160 &&
        R.precision() >= 2 * least;
      return isZero || undefined;
    }), 3_000_000);
  return outcome;
}

/** Whether a test passes at most of the points and fails at none. */
export function holdsAt(
  points: readonly Point[],
  test: (point: Point) => boolean | undefined,
): boolean {
  let passes = 0;
  for (const point of points) {
    const outcome = test(point);
    if (outcome === false) return false;
    if (outcome) passes++;
  }
  return passes > 0 && 2 * passes >= points.length;
}

/**
 * Runs a check with `parameters` of both signs, and if that fails with positive ones alone, which
 * it then notes.
 */
export function withParameters(
  parameters: readonly Sym[],
  check: (isPositive: (symbol: Sym) => boolean) => boolean,
): Verified | undefined {
  if (check(() => false)) return "numeric";
  if (
    !parameters.length || !check((symbol) => parameters.some(({ name }) => name === symbol.name))
  ) return undefined;
  note`Assumes ${parameters.map(({ name }) => `${name} > 0`).join(", ")}`;
  return "numeric";
}
