import { attempt } from "../../numerics/budget.ts";
import { bitsFor } from "../check/roots.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate } from "../numeric/evaluate.ts";
import { type Expr, isZero, symbolsOf } from "./expr.ts";
import { signOf } from "./signs.ts";

/** The value with every symbol at a fixed positive number of no special kind. */
export function valueInGeneral(e: Expr): Complex {
  const point = new Map(
    symbolsOf(e).map(({ name }, i) => [name, C.fromNumber(0.6180339887 + 0.2137 * i)]),
  );
  return C.withSnapping(() => evaluate(e, point));
}

/** Whether `e` is zero, by its form or else by its value in general. Only methods may rely on this. */
export function vanishes(e: Expr): boolean {
  if (e.size === 1) return isZero(e);
  if (e.kind === "mul") return e.args.some(vanishes);
  if (e.kind === "pow") return signOf(e.args[1]) === 1 && vanishes(e.args[0]);
  const seemsZero = (bits: number): boolean =>
    attempt(() => R.withPrecision(bits, () => C.mayBeZero(valueInGeneral(e)))) ?? false;
  return seemsZero(96) && seemsZero(4 * bitsFor(e));
}
