import { isExp, rationalOf, same } from "./inspect.ts";
import { type Expr, MINUS_ONE } from "./tree.ts";

/** How many numbers, symbols and functions a reader meets in the printed form. */
export function lengthOf(e: Expr): number {
  if (e.args.length === 0) return 1;
  const inner = e.args.reduce((total, arg) => total + lengthOf(arg), 0);
  if (e.kind === "call") return inner + 1;
  if (e.kind === "pow") return same(e.args[1], MINUS_ONE) && !isExp(e) ? inner - 1 : inner;
  const scale = e.kind === "mul" ? rationalOf(e.args[0])?.abs() : undefined;
  if (!scale) return inner;
  return inner - 1 + Number(scale.numerator !== 1n) + Number(!scale.isInteger);
}

/** The first of the shortest. */
export function shortest(first: Expr, ...others: (Expr | undefined)[]): Expr {
  return others.reduce(
    (best: Expr, next) => next && lengthOf(next) < lengthOf(best) ? next : best,
    first,
  );
}
