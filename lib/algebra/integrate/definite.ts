/** Definite integrals, proper and improper. */
import type { Approach } from "../check/approach.ts";
import type { Cuts } from "../check/area.ts";
import type { Point } from "../numeric/evaluate.ts";
import type { Expr, Sym } from "../tree/expr.ts";
import { byAntiderivative, bySymbolicBounds } from "./between_bounds.ts";
import { byClassicalForms } from "./classical.ts";
import { byComparison, byFirstPoles } from "./comparison.ts";
import { byRecognition } from "./recognition.ts";
import { byReflection } from "./reflection.ts";

/** An integral between ascending cuts. `point` gives the parameters values, to settle their order. */
export interface Area {
  f: Expr;
  x: Sym;
  cuts: Cuts;
  point: Point;
  /** False when some singular point could not be placed, and the cuts are the bounds alone. */
  isCut: boolean;
}

/** A value, or the point near which the integral diverges. */
export type AreaAnswer = { value: Expr } | { divergesAt: Approach };

export function piecesOf(cuts: Cuts): Cuts[] {
  return cuts.slice(1).map((to, i) => [cuts[i], to]);
}

export function endsOf(x: Sym, [from, to]: Cuts): Approach[] {
  return [{ x, target: from, side: 1 }, { x, target: to, side: -1 }];
}

export const AREA_METHODS: Record<string, (area: Area) => AreaAnswer | undefined> = {
  "antiderivative between bounds": byAntiderivative,
  "antiderivative at symbolic bounds": bySymbolicBounds,
  "comparison test": byComparison,
  "first of many poles": byFirstPoles,
  "reflection": byReflection,
  "classical definite integral": byClassicalForms,
  "recognised constant": byRecognition,
};
