/** The term of a series as a function of its index, for numerical sums. */
import * as C from "../../numerics/complex.ts";
import {
  byAdding,
  byEpsilon,
  byExtrapolation,
  byIntegrating,
  type SeriesRule,
  type Summand,
} from "../../numerics/series_sums.ts";
import { evaluate, type Point } from "./evaluate.ts";
import { breaksOf } from "./function_record.ts";
import { same } from "./inspect.ts";
import type { Sym, Tree } from "./tree.ts";
import { isTypedRational } from "./values.ts";
import { collect, mentions, partsWith } from "./walk.ts";

const LEAST_HEAD = 64;
const MOST_HEAD = 4000;

/** The largest number, or reciprocal of one, that stands beside the index in a sum or a function. */
function scaleOf(term: Tree, k: Sym, point: Point): number {
  const parts = collect(
    term,
    (part) => (part.kind === "add" || part.kind === "call") && mentions(part, k),
  );
  const sizes = parts.flatMap((part) => collect(part, (leaf) => leaf.size === 1 && !same(leaf, k)))
    .map((leaf) => Math.abs(C.size(evaluate(leaf, point)))).filter(Number.isFinite);
  return 2 ** Math.max(0, ...sizes);
}

/** `isSettled` says whether the head reaches past every scale in the term. */
export function summandOf(
  term: Tree,
  k: Sym,
  first: bigint,
  point: Point,
): Summand & { isSettled: boolean } {
  const wanted = Math.ceil(2 * scaleOf(term, k, point)) + (first < 0n ? -Number(first) : 0);
  const isSettled = wanted <= MOST_HEAD;
  return {
    at: (index) => C.withSnapping(() => evaluate(term, new Map(point).set(k.name, index))),
    first,
    head: isSettled ? Math.max(LEAST_HEAD, wanted) : LEAST_HEAD,
    isSettled,
  };
}

/** Whether the term has a corner or a jump, across which nothing can be extrapolated. */
export function isJagged(term: Tree, k: Sym): boolean {
  return partsWith(k, term).some((part) =>
    breaksOf(part).some(({ kind }) => kind === "corner" || kind === "jump")
  );
}

/** The ways that may be trusted with a series, the quickest first. */
export function rulesFor(term: Tree, k: Sym, isSettled: boolean): SeriesRule[] {
  if (isJagged(term, k)) return isSettled ? [byAdding] : [];
  if (isSettled) return [byAdding, byExtrapolation, byEpsilon, byIntegrating];
  // A large number in a rational term only moves its hump, which the integral sees.
  return isTypedRational(term, k) ? [byIntegrating] : [];
}
