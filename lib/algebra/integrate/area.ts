import type { Approach } from "../expression/approach.ts";
import type { Point } from "../expression/evaluate.ts";
import type { Expr, Sym } from "../expression/tree.ts";

/** The bounds in ascending order, with every known singular point and corner between them. */
export type Cuts = readonly Expr[];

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

export function boundsOf(cuts: Cuts): [from: Expr, to: Expr] {
  return [cuts[0], cuts[cuts.length - 1]];
}

export function piecesOf(cuts: Cuts): Cuts[] {
  return cuts.slice(1).map((to, i) => [cuts[i], to]);
}

export function endsOf(x: Sym, [from, to]: Cuts): Approach[] {
  return [{ x, target: from, side: 1 }, { x, target: to, side: -1 }];
}
