/** Other special functions. */
import { rangeProduct } from "../../numbers/integers.ts";
import * as V from "../../numerics/interval.ts";
import { lambertW } from "../../numerics/special.ts";
import { requireWhole } from "../../numerics/whole.ts";
import { add, call, div, exp, mul, neg, pow } from "../canonical/arithmetic.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { isZero, same } from "../expression/inspect.ts";
import { callNode, E, type Expr, MINUS_ONE, num, ONE, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";

function exactLambertW(x: Expr, branch: Expr = ZERO): Expr | undefined {
  const isReal = isZero(branch) || same(branch, MINUS_ONE);
  if (isReal && same(x, neg(pow(E, -1)))) return MINUS_ONE;
  if (!isZero(branch)) return undefined;
  if (isZero(x)) return ZERO;
  return same(x, E) ? ONE : callNode("LambertW", [x]);
}

export const SPECIAL_FUNCTIONS: FunctionRecord[] = [
  {
    name: "LambertW",
    spellings: ["productlog"],
    arity: [1, 2],
    exact: exactLambertW,
    ball: (z, branch) => lambertW(z, branch ? requireWhole(branch) : 0n),
    bounds: (range, branch) =>
      branch ? V.EVERYTHING : V.monotone(
        V.inDoubles((z) => lambertW(z, 0n), Number.MAX_VALUE),
        -1 / Math.E + 1e-16,
      )(range),
    breaks: (u, branch) => [
      { kind: "edge", at: verbatim.add(verbatim.mul(E, u), ONE) },
      ...branch ? breaksAt("pole", 0)(u) : [],
    ],
    slope: (...args) => {
      const value = call("LambertW", ...args);
      return div(value, mul(args[0], add(value, ONE)));
    },
    series: {
      isSelfReferring: true,
      atZero: {
        coefficient: (k) => k ? div(pow(num(-k), k - 1), num(rangeProduct(1n, BigInt(k)))) : ZERO,
      },
    },
    inverse: (value) => [mul(value, exp(value))],
  },
];
