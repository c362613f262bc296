/** Checks solutions by putting them back. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import type { Tree } from "../expression/tree.ts";
import { settledValue } from "../expression/values.ts";
import { Spread } from "./scales.ts";

/** `complex` is a solution at which some part of the equation is not real. */
export type Standing = "real" | "complex" | "false";

/** A residual must lie this many bits below the largest part, and half as many below 1. */
const RESIDUAL_BITS = 100;

/** Whether `f` vanishes when its unknowns take `values`. A pole or a hole is no solution. */
export function standingAt(f: Tree, values: ReadonlyMap<string, Tree>, point: Point): Standing {
  const least = bitsFor(f, ...values.values());
  return attempt(() =>
    refine(least, 8 * least, (): Standing | undefined => {
      const whole = new Map(point);
      for (const [name, value] of values) whole.set(name, settledValue(value, point));
      let [isReal, largest] = [true, 0];
      const spread = new Spread();
      const residual = C.withSnapping(() =>
        evaluate(f, whole, (value) => {
          isReal &&= R.mayBeZero(value.im);
          spread.visit(value);
          largest = Math.max(largest, C.size(value));
        })
      );
      if (!C.mayBeZero(residual)) return "false";
      const isHighPrecision = R.precision() > 2 * least;
      const allowed = Math.min(
        largest - RESIDUAL_BITS,
        isHighPrecision ? Infinity : -RESIDUAL_BITS / 2,
      );
      const isSmall = C.upper(residual) < allowed - Math.min(2 * spread.bits, R.precision() / 2);
      if (isSmall) return isReal ? "real" : "complex";
    })
  ) ?? "false";
}
