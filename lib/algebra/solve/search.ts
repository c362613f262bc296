import type { Context } from "../context.ts";
import type { Expr, Sym } from "../expression/tree.ts";

/** One equation's search. */
export interface Search {
  x: Sym;
  /** Stands for any whole number in a family of solutions. */
  turns: Sym;
  /** Set for a degree too high to list the complex roots. */
  isRealOnly: boolean;
  /** Set when the candidates are complete within this range only. */
  range?: number[];
  /** Set when only the roots in this range are wanted. */
  within?: readonly number[];
  /** Set when complex roots are wanted of an equation that has no real one. */
  wantsComplex?: boolean;
  /** Set once some case of the equation turns out to hold for every value. */
  metIdentity: boolean;
  depth: number;
  /** The way back in, for a method that leads to another equation. */
  propose(context: Context, f: Expr, search: Search): Expr[] | undefined;
}

export function candidatesFor(context: Context, f: Expr, search: Search): Expr[] | undefined {
  return search.propose(context, f, search);
}

/** Candidates for another unknown, found as part of this search. */
export function candidatesIn(
  context: Context,
  other: Sym,
  f: Expr,
  search: Search,
): Expr[] | undefined {
  const inner = { ...search, x: other, within: undefined };
  const found = candidatesFor(context, f, inner);
  search.metIdentity = inner.metIdentity;
  search.range ??= inner.range;
  return found;
}
