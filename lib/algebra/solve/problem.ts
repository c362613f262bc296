import { type Standing, standingAt } from "../check/roots.ts";
import type { Point } from "../expression/evaluate.ts";
import type { Expr, Sym, Typed } from "../expression/tree.ts";
import type { Search } from "./search.ts";

/** One equation, and the values that its parameters take when it is checked. */
export interface Problem {
  /** The difference of the sides, as typed. */
  given: Typed;
  f: Expr;
  x: Sym;
  /** Set when all of its complex roots are to be listed, and counted. */
  isRational: boolean;
  search: Search;
  positivePoints: Point[];
  signedPoints: Point[];
}

export function standingOf({ given, x }: Problem, root: Expr, point: Point): Standing {
  return standingAt(given, new Map([[x.name, root]]), point);
}

export function holdsSomewhere(problem: Problem, root: Expr): boolean {
  return problem.positivePoints.some((point) => standingOf(problem, root, point) !== "false");
}
