/** Other special functions. */
import { rangeProduct } from "../../numbers/integers.ts";
import * as R from "../../numerics/ball.ts";
import { TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { gamma } from "../../numerics/gamma.ts";
import * as V from "../../numerics/interval.ts";
import { lambertW } from "../../numerics/special.ts";
import { requireWhole, wholeOf } from "../../numerics/whole.ts";
import { add, call, div, exp, looksNegative, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isOne, isZero, same } from "../expression/inspect.ts";
import {
  callNode,
  E,
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";

const HALLEY_STEPS = 12;

/** The principal branch in doubles, by Halley's method from a first guess by the size of `x`. */
function principalLambertW(x: number): number {
  if (x === Infinity || Math.abs(x) < 1e-17) return x;
  // Beside the branch point the iteration loses half of its digits.
  if (x < -0.36) return V.inDoubles((z) => lambertW(z, 0n), 1)(x);
  let w = x < 3 ? Math.log1p(x) * (x < 0 ? 1.5 : 0.75) : Math.log(x / Math.log(x));
  for (let i = 0; i < HALLEY_STEPS; i++) {
    const miss = w - x * Math.exp(-w);
    w -= miss / (w + 1 - (w + 2) * miss / (2 * w + 2));
  }
  return w;
}

function exactLambertW(x: Expr, branch: Expr = ZERO): Expr | undefined {
  const isReal = isZero(branch) || same(branch, MINUS_ONE);
  if (isReal && same(x, neg(pow(E, -1)))) return MINUS_ONE;
  if (!isZero(branch)) return undefined;
  if (isZero(x)) return ZERO;
  return same(x, E) ? ONE : callNode("LambertW", [x]);
}

/** The series loses about 1.44 bits for each unit of size, so past this it costs too much. */
const LARGEST_BESSEL_ARGUMENT = 3000;

/** By its power series (DLMF 10.2.2), with bits to spare for what the terms cancel. */
export function besselBall(order: Complex, z: Complex): Complex {
  const whole = wholeOf(order);
  if (whole !== undefined && whole < 0n) return besselBall(C.neg(order), C.neg(z));
  const size = 2 ** C.upper(z);
  if (size > LARGEST_BESSEL_ARGUMENT) {
    throw new TooLarge(`besselj takes arguments up to ${LARGEST_BESSEL_ARGUMENT} in size`);
  }
  const seriesAt = (at: Complex): Complex => {
    const step = C.neg(C.scale(C.mul(at, at), -2));
    let [total, term] = [C.ONE, C.ONE];
    for (let k = 1;; k++) {
      term = C.div(C.mul(term, step), C.mul(C.integer(k), C.add(order, C.integer(k))));
      total = C.add(total, term);
      // From here on each term is under half of the one before, so the rest is under the last.
      const isFalling = k > size + 2 ** C.upper(order) * Number(R.sign(order.re) < 0);
      if (isFalling && C.upper(term) <= Math.max(C.size(total) - R.precision(), C.error(total))) {
        const scale = C.div(C.pow(C.scale(at, -1), order), gamma(C.add(order, C.ONE)));
        return C.mul(C.widen(total, C.upper(term)), scale);
      }
    }
  };
  // Of whole order and on the real line, its slope is at most 1, which bounds the effect of an error.
  const isGentle = whole !== undefined && C.isReal(z) && size > 1;
  const value = R.withPrecision(
    R.precision() + 1.5 * size,
    () => seriesAt(isGentle ? C.midpoint(z) : z),
  );
  return isGentle ? C.widen(value, C.error(z)) : value;
}

function exactBessel(order: Expr, x: Expr): Expr | undefined {
  const n = integerOf(order);
  if (n !== undefined && n < 0) return mul(pow(MINUS_ONE, n), call("besselj", num(-n), x));
  if (n !== undefined && looksNegative(x)) {
    return mul(pow(MINUS_ONE, n), call("besselj", order, neg(x)));
  }
  if (isZero(x)) return n === 0 ? ONE : signOf(order) === 1 ? ZERO : undefined;
}

export const SPECIAL_FUNCTIONS: FunctionRecord[] = [
  {
    name: "besselj",
    spellings: ["jv", "bessel_j"],
    letter: "J",
    arity: [2, 2],
    main: 1,
    exact: exactBessel,
    ball: besselBall,
    bounds: (range, order) =>
      Number.isInteger(order)
        ? V.gentle(V.inDoubles((z) => besselBall(C.integer(order), z), Infinity), 1)(range)
        : V.EVERYTHING,
    breaks: (order, u) => integerOf(order) === undefined ? breaksAt("edge", 0)(u) : [],
    slope: (order, u) =>
      mul(HALF, sub(call("besselj", sub(order, ONE), u), call("besselj", add(order, ONE), u))),
    series: { isSelfReferring: true },
  },
  {
    name: "LambertW",
    spellings: ["productlog"],
    arity: [1, 2],
    exact: exactLambertW,
    ball: (z, branch) => lambertW(z, branch ? requireWhole(branch) : 0n),
    bounds: (range, branch) =>
      branch ? V.EVERYTHING : V.monotone(
        principalLambertW,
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
      atInfinity: (u, sign, [branch]) => {
        if (branch || !isOne(sign)) return undefined;
        const [first, second] = [call("log", u), call("log", call("log", u))];
        const third = div(mul(second, sub(second, TWO)), mul(TWO, pow(first, 2)));
        return add(first, neg(second), div(second, first), third);
      },
      atZero: {
        coefficient: (k) => k ? div(pow(num(-k), k - 1), num(rangeProduct(1n, BigInt(k)))) : ZERO,
      },
    },
    inverse: (value) => [mul(value, exp(value))],
  },
];
