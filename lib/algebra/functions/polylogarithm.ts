/** The polylogarithms of whole order. */
import type { Complex } from "../../numerics/complex.ts";
import { polylogarithm } from "../../numerics/polylogarithm.ts";
import { requireWhole } from "../../numerics/whole.ts";
import { add, call, div, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { evaluate } from "../expression/evaluate.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { isOne, isZero, literalOf, same } from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  sym,
  type Tree,
  TWO,
  ZERO,
} from "../expression/tree.ts";

const HIGHEST_ORDER = 100;

function orderOf(e: Tree): number | undefined {
  const order = literalOf(e);
  const isKnown = order?.isInteger && Math.abs(order.toNumber()) <= HIGHEST_ORDER;
  return isKnown ? order.toNumber() : undefined;
}

/** Below order 1 it is rational: each order is z times the derivative of the next. */
function rationalPolylogarithm(order: number, z: Expr): Expr {
  let eulerian = [1n];
  for (let n = 2; n <= -order; n++) {
    eulerian = [...eulerian, 0n].map((count, k, row) =>
      BigInt(k + 1) * count + BigInt(n - k) * (row[k - 1] ?? 0n)
    );
  }
  const top = sum(eulerian.map((count, k) => mul(num(count), pow(z, k + 1))));
  return mul(top, pow(sub(ONE, z), order - 1));
}

function exactPolylogarithm(s: Expr, z: Expr): Expr | undefined {
  const order = orderOf(s);
  if (order === undefined) return undefined;
  if (order < 1) return rationalPolylogarithm(order, z);
  if (order === 1) return neg(call("log", sub(ONE, z)));
  if (isZero(z)) return ZERO;
  if (isOne(z)) return call("zeta", s);
  if (same(z, MINUS_ONE)) return mul(sub(pow(TWO, 1 - order), ONE), call("zeta", s));
  if (order === 2 && same(z, HALF)) {
    return sub(div(pow(PI, 2), num(12)), mul(HALF, pow(call("log", TWO), 2)));
  }
}

function polylogarithmBall(s: Complex, z: Complex): Complex {
  const order = Number(requireWhole(s));
  if (order > 1) return polylogarithm(order, z);
  const variable = sym("z");
  return evaluate(call("polylog", num(order), variable), new Map([[variable.name, z]]));
}

/** By inversion where `u` grows, and for the dilogarithm by reflection where it tends to 1. */
function withPlainSeries(order: number, u: Expr, at: Expr | undefined): Expr | undefined {
  const of = (n: number, value: Expr): Expr => call("polylog", num(n), value);
  if (!at) {
    const terms = Array.from({ length: Math.floor(order / 2) + 1 }, (_, k) => {
      const power = order - 2 * k;
      const weight = k === 0 ? MINUS_ONE : mul(TWO, of(2 * k, MINUS_ONE));
      return div(mul(weight, pow(call("log", neg(u)), power)), call("factorial", num(power)));
    });
    return sub(sum(terms), mul(pow(MINUS_ONE, order), of(order, pow(u, -1))));
  }
  if (order !== 2 || !isOne(at)) return undefined;
  return sub(of(2, ONE), add(mul(call("log", u), call("log", sub(ONE, u))), of(2, sub(ONE, u))));
}

export const POLYLOGARITHMS: FunctionRecord[] = [
  {
    name: "polylog",
    arity: [2, 2],
    main: 1,
    objection: ([order]) =>
      orderOf(order) === undefined
        ? `polylog takes a whole order from -${HIGHEST_ORDER} to ${HIGHEST_ORDER}`
        : undefined,
    exact: exactPolylogarithm,
    ball: polylogarithmBall,
    breaks: (order, u) => breaksAt((orderOf(order) ?? 0) > 1 ? "edge" : "pole", 1)(u),
    slope: (order, u) => div(call("polylog", sub(order, ONE), u), u),
    series: {
      rewritten: (u, at, _sign, [order]) => withPlainSeries(orderOf(order) ?? 2, u, at),
    },
  },
];
