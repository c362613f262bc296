import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate } from "../expression/evaluate.ts";
import { isZero } from "../expression/inspect.ts";
import { bitsFor, withinAssumed } from "../expression/magnitudes.ts";
import type { Expr, Tree } from "../expression/tree.ts";
import { symbolsOf } from "../expression/walk.ts";
import { signOf } from "./signs.ts";

/** The value with every symbol at a fixed number of no special kind, positive if it may be. */
export function valueInGeneral(e: Tree): Complex {
  const symbols = symbolsOf(e);
  const values = withinAssumed(symbols, symbols.map((_, i) => 0.6180339887 + 0.2137 * i));
  const point = new Map(symbols.map(({ name }, i) => [name, C.fromNumber(values[i])]));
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
