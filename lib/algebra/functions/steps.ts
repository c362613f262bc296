/** Functions that move in steps. */
import * as N from "../../export/notation.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { floorOf } from "../../numerics/whole.ts";
import { neg } from "../canonical/arithmetic.ts";
import { isInteger } from "../canonical/signs.ts";
import { evaluate } from "../expression/evaluate.ts";
import type { Break, FunctionRecord } from "../expression/function_record.ts";
import { type Expr, HALF, num, ONE, type Tree, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { isConstant } from "../expression/walk.ts";

export function exactFloor(x: Expr): Expr | undefined {
  if (x.kind === "number") return num(x.value.floor());
  if (isInteger(x)) return x;
  if (!isConstant(x)) return undefined;
  const whole = attempt(() => R.withPrecision(256, () => floorOf(evaluate(x, new Map()))));
  return whole === undefined ? undefined : num(whole);
}

const STAIRS = {
  breaks: (u: Tree): Break[] => [{ kind: "jump", at: u, spacing: ONE }],
  realFor: "real",
  slope: (): Expr => ZERO,
} as const;

export const STEP_FUNCTIONS: FunctionRecord[] = [
  {
    ...STAIRS,
    name: "floor",
    exact: exactFloor,
    ball: (z) => C.integer(floorOf(z)),
    bounds: V.stepped(Math.floor),
    layOut: ([x], set) => N.fenced(set.whole(x), "⌊⌋"),
  },
  {
    ...STAIRS,
    name: "ceiling",
    spellings: ["ceil"],
    exact: (x) => {
      const below = exactFloor(neg(x));
      return below && neg(below);
    },
    ball: (z) => C.integer(-floorOf(C.neg(z))),
    bounds: V.stepped(Math.ceil),
    layOut: ([x], set) => N.fenced(set.whole(x), "⌈⌉"),
  },
  {
    name: "trunc",
    meaning: (x) =>
      verbatim.mul(verbatim.call("sign", x), verbatim.call("floor", verbatim.call("Abs", x))),
  },
  {
    name: "round",
    arity: [1, 2],
    // Halves go away from zero, as on a calculator.
    meaning: (value, places = ZERO) => {
      const scale = verbatim.pow(num(10), places);
      const scaled = verbatim.mul(verbatim.call("Abs", value), scale);
      const steps = verbatim.call("floor", verbatim.add(scaled, HALF));
      return verbatim.div(verbatim.mul(verbatim.call("sign", value), steps), scale);
    },
  },
];
