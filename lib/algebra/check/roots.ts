/** Checks solutions by putting them back, and looks for any that are missing. */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "../numeric/evaluate.ts";
import { bounderOf } from "../numeric/interval.ts";
import { crossesZero, possibleZeros, simplestWithin } from "../numeric/scan.ts";
import type { Equation } from "../syntax/read.ts";
import { verbatim } from "../tree/definitions.ts";
import { collect, type Expr, isZero, num, type Sym } from "../tree/expr.ts";

/** `complex` is a solution at which some part of the equation is not real. */
export type Standing = "real" | "complex" | "false";

export function differenceOf({ left, right }: Equation): Expr {
  return isZero(right) ? left : verbatim.sub(left, right);
}

/** Bits enough to tell the longest number in the expressions from its neighbours. */
export function bitsFor(...expressions: Expr[]): number {
  const numbers = expressions.flatMap((e) => collect(e, (part) => part.kind === "number"));
  return 128 +
    64 * Math.floor(numbers.reduce((most, { key }) => Math.max(most, key.length), 0) / 8);
}

/** A value with an imaginary part that cannot be told from zero taken as real. */
export function settledValue(e: Expr, point: Point): Complex {
  const value = C.withSnapping(() => evaluate(e, point));
  return R.mayBeZero(value.im) ? C.of(R.widen(value.re, R.upper(value.im))) : value;
}

/** Whether `f` vanishes when its unknowns take `values`. A pole or a hole is no solution. */
export function standingAt(f: Expr, values: ReadonlyMap<string, Expr>, point: Point): Standing {
  const least = bitsFor(f, ...values.values());
  return attempt(() =>
    refine(least, 4 * least, (): Standing | undefined => {
      const whole = new Map(point);
      for (const [name, value] of values) whole.set(name, settledValue(value, point));
      let [isReal, largest] = [true, 0];
      const residual = C.withSnapping(() =>
        evaluate(f, whole, (value) => {
          isReal &&= R.mayBeZero(value.im);
          largest = Math.max(largest, C.size(value));
        })
      );
      if (!C.mayBeZero(residual)) return "false";
      if (
        C.upper(residual) < Math.min(largest - 100, -50) ||
        (R.precision() > 2 * least && C.upper(residual) < largest - 100)
      ) {
        return isReal ? "real" : "complex";
      }
    })
  ) ?? "false";
}

/** A solution's value as a double at `point`; NaN if it is not real there. */
export function realValueAt(e: Expr, point: Point): number {
  const value = attempt(() =>
    refine(128, 1024, () => {
      const z = settledValue(e, point);
      return C.error(z) < Math.max(C.size(z) - 60, -R.precision() / 2) &&
          (!C.mayBeZero(z) || R.precision() > 128)
        ? z
        : undefined;
    })
  );
  return value && C.isReal(value) ? (C.mayBeZero(value) ? 0 : R.toNumber(value.re)) : NaN;
}

/** `proved`: no other real root exists. `searched`: none was seen, but some ranges stayed unsettled. */
export type Completeness = "proved" | "searched" | "missing" | "interval";

/** Scans [from, to] for real roots of `f` other than `known`. */
export function realCompleteness(
  f: Expr,
  x: Sym,
  known: readonly number[],
  point: Point,
  [from, to]: readonly number[] = [-Infinity, Infinity],
): Completeness {
  const bounds = bounderOf(f, x, point);
  const vanishesAt = (value: Rational): boolean =>
    standingAt(f, new Map([[x.name, num(value)]]), point) === "real";
  let outcome: Completeness = "proved";
  const suspects = possibleZeros(bounds, from, to).sort((a, b) =>
    Math.abs(a.low) - Math.abs(b.low)
  );
  let probes = 0;
  for (const suspect of suspects) {
    const { low, high, isNarrow } = suspect;
    const margin = isNarrow ? 64 * (high - low) + 1e-12 * Math.abs(low) : 0;
    const isNear = (root: number): boolean => root >= low - margin && root <= high + margin;
    if (isNarrow && known.some(isNear)) continue;
    if (isNarrow && crossesZero(bounds, suspect)) return "missing";
    const isSingular = isNarrow && bounds(low - margin, high + margin)?.isBroken !== false;
    if (!isSingular) outcome = "searched";
    if (probes++ > 12) continue;
    const simple = simplestWithin(low - margin, high + margin, 100);
    const inside = Math.abs(low) < Math.abs(high)
      ? low + Math.min((high - low) / 3, 0.37)
      : high - Math.min((high - low) / 3, 0.37);
    const isWide = high - low > 1e-4 && Math.abs(inside) < 1e4;
    const isKnown = (value: number): boolean =>
      known.some((root) => Math.abs(root - value) <= 1e-9 * Math.abs(value));
    if (isWide && !isKnown(inside) && vanishesAt(Rational.fromDecimal(inside))) return "interval";
    if (
      simple && Math.abs(simple.toNumber()) < 1e4 && !isKnown(simple.toNumber()) &&
      vanishesAt(simple)
    ) return "missing";
  }
  return outcome;
}
