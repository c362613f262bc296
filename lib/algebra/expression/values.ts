/** What methods and checker both ask of a value: whether it is real, and where it lies. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "./evaluate.ts";
import { recordOf } from "./function_record.ts";
import { infinitySign, isExp, literalOf } from "./inspect.ts";
import type { Sym, Tree } from "./tree.ts";
import { mentions, some } from "./walk.ts";

/** A value with an imaginary part that cannot be told from zero taken as real. */
export function settledValue(e: Tree, point: Point): Complex {
  const value = C.withSnapping(() => evaluate(e, point));
  return R.mayBeZero(value.im) ? C.of(R.widen(value.re, R.upper(value.im))) : value;
}

/** A solution's value as a double at `point`; NaN if it is not real there. */
export function realValueAt(e: Tree, point: Point): number {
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

/** Whether every part of every expression is real at the point; undefined if any has no value. */
export function isRealAt(expressions: readonly Tree[], point: Point): boolean | undefined {
  return attempt(() =>
    refine(96, 1536, () => {
      let isReal = true;
      for (const e of expressions) {
        C.withSnapping(() => evaluate(e, point, (value) => isReal &&= R.mayBeZero(value.im)));
      }
      return isReal;
    }), 300_000);
}

/** Where a bound lies on the line, which may be at either infinity. */
export function positionOf(bound: Tree, point: Point): number {
  return infinitySign(bound) * Infinity || realValueAt(bound, point);
}

/** Whether `e` may follow different formulas in different places. */
export function hasBranches(e: Tree): boolean {
  return some(e, (part) => {
    if (part.kind === "pow") return !isExp(part) && !literalOf(part.args[1])?.isInteger;
    if (part.kind !== "call") return part.kind === "piecewise" || part.kind === "binder";
    return part.name !== "exp" && !recordOf(part.name).isMeromorphic;
  });
}

/** Whether the tree, as it stands, is built from `x` by the four operations alone. */
export function isTypedRational(e: Tree, x: Sym): boolean {
  if (e.kind === "symbol" || !mentions(e, x)) return true;
  if (e.kind === "pow") return !!literalOf(e.args[1])?.isInteger && isTypedRational(e.args[0], x);
  return (e.kind === "add" || e.kind === "mul") && e.args.every((arg) => isTypedRational(arg, x));
}
