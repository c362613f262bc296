/** The other solutions of Bessel's equation, and those of Airy's. */
import * as R from "../../numerics/ball.ts";
import { Undefined } from "../../numerics/ball.ts";
import { TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { eulerGamma } from "../../numerics/gamma.ts";
import { wholeOf } from "../../numerics/whole.ts";
import { add, call, mul, neg, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { evaluate } from "../expression/evaluate.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isZero } from "../expression/inspect.ts";
import { type Expr, HALF, MINUS_ONE, num, ONE, ratio, ZERO } from "../expression/tree.ts";
import { besselBall } from "./special.ts";

const LARGEST_SECOND_KIND = 500;
const LARGEST_AIRY_ARGUMENT = 100;

/** I, which is J turned by a right angle. */
function modifiedBall(order: Complex, z: Complex): Complex {
  const whole = wholeOf(order);
  if (whole !== undefined && whole < 0n) return modifiedBall(C.neg(order), z);
  const turned = C.timesI(z);
  const turn = whole === undefined
    ? C.div(C.pow(z, order), C.pow(turned, order))
    : C.integerPower(C.neg(C.I), whole);
  const value = C.mul(turn, besselBall(order, turned));
  const isReal = C.isReal(order) && C.isReal(z) && (whole !== undefined || R.sign(z.re) > 0);
  return isReal ? C.of(value.re) : value;
}

/**
 * The two sums of which Y and K of whole order `n` are made: one with the logarithm, and one with
 * the negative powers. `step` is −z²/4 for Y and z²/4 for K.
 */
function sumsOfWholeOrder(
  n: number,
  z: Complex,
  step: Complex,
): [logarithmic: Complex, polar: Complex] {
  const [half, size] = [C.scale(z, -1), 2 ** C.upper(z)];
  let [polar, factorial] = [C.ZERO, C.ONE];
  let weight = C.scale(C.add(C.log(half), eulerGamma()), 1);
  for (let k = 1; k <= n; k++) {
    // By Horner's rule, from the highest power of the finite sum down.
    polar = C.add(factorial, C.div(C.mul(polar, C.neg(step)), C.integer(n - k + 1)));
    factorial = C.mul(factorial, C.integer(k));
    weight = C.sub(weight, C.inverse(C.integer(k)));
  }
  const power = C.integerPower(half, BigInt(n));
  let term = C.div(power, factorial);
  let total = C.mul(term, weight);
  for (let k = 1;; k++) {
    term = C.div(C.mul(term, step), C.integer(k * (n + k)));
    weight = C.sub(weight, C.div(C.integer(n + 2 * k), C.integer(k * (n + k))));
    total = C.add(total, C.mul(term, weight));
    // From here on each term is under a quarter of the one before, and the weight changes by under 2.
    const rest = C.upper(term) + Math.max(C.upper(weight), 1) + 1;
    if (k > size && rest <= Math.max(C.size(total) - R.precision(), C.error(total))) {
      return [C.widen(total, rest), C.div(polar, power)];
    }
  }
}

/** Y, or K if `isModified`. Of other than whole order, each is a quotient of those of the first kind. */
function secondKind(isModified: boolean): (order: Complex, z: Complex) => Complex {
  const value = (order: Complex, z: Complex): Complex => {
    const whole = wholeOf(order);
    if (whole === undefined) {
      const [sin, cos] = C.sinCos(C.mul(order, C.pi()));
      const [own, other] = [order, C.neg(order)].map((each) =>
        (isModified ? modifiedBall : besselBall)(each, z)
      );
      return C.div(
        isModified ? C.mul(C.scale(C.pi(), -1), C.sub(other, own)) : C.sub(C.mul(own, cos), other),
        sin,
      );
    }
    const square = C.scale(C.mul(z, z), -2);
    const [logarithmic, polar] = sumsOfWholeOrder(
      Math.abs(Number(whole)),
      z,
      isModified ? square : C.neg(square),
    );
    const isOdd = whole % 2n !== 0n;
    if (isModified) return C.scale((isOdd ? C.add : C.sub)(polar, logarithmic), -1);
    return C.div(C.sub(logarithmic, polar), isOdd && whole < 0n ? C.neg(C.pi()) : C.pi());
  };
  return (order, z) => {
    if (C.isExactZero(z)) {
      throw new Undefined("A Bessel function of the second kind has no value at 0");
    }
    if (2 ** Math.max(C.upper(z), C.upper(order)) > LARGEST_SECOND_KIND) {
      throw new TooLarge(
        `bessely and besselk take orders and arguments up to ${LARGEST_SECOND_KIND} in size`,
      );
    }
    return R.withPrecision(R.precision() + Math.ceil(3 * 2 ** C.upper(z)), () => value(order, z));
  };
}

/** The solution of y″ = z·y with this value and slope at 0, or its derivative. */
function airySeries(z: Complex, start: readonly Complex[], isDerivative: boolean): Complex {
  const [cube, reach] = [C.integerPower(z, 3n), 2 * 2 ** (1.5 * C.upper(z))];
  return start.map((first, lowest) => {
    // Past the first, each term is kept without its last factor of z, so that it can be differentiated.
    let total = lowest === 0
      ? (isDerivative ? C.ZERO : first)
      : isDerivative
      ? first
      : C.mul(first, z);
    let term = C.div(
      C.mul(first, C.integerPower(z, BigInt(lowest + 2))),
      C.integer((lowest + 2) * (lowest + 3)),
    );
    for (let power = lowest + 3;; power += 3) {
      const own = C.mul(term, isDerivative ? C.integer(power) : z);
      total = C.add(total, own);
      // From here on each term is under half of the one before, so the rest is under the last.
      if (
        power > reach && C.upper(own) <= Math.max(C.size(total) - R.precision(), C.error(total))
      ) {
        return C.widen(total, C.upper(own));
      }
      term = C.div(C.mul(term, cube), C.integer((power + 2) * (power + 3)));
    }
  }).reduce(C.add);
}

/** The value and the slope at 0. */
function airyStart(kind: "ai" | "bi"): Expr[] {
  const [value, slope] = [2, 1].map((k) =>
    pow(mul(pow(num(3), ratio(k, 3)), call("gamma", ratio(k, 3))), -1)
  );
  return kind === "ai" ? [value, neg(slope)] : [value, slope].map((own) => mul(sqrt(num(3)), own));
}

function airy(kind: "ai" | "bi", isDerivative: boolean): FunctionRecord {
  const name = `airy${kind}`;
  return {
    name: isDerivative ? `${name}prime` : name,
    exact: (z) => isZero(z) ? airyStart(kind)[Number(isDerivative)] : undefined,
    ball: (z) => {
      const size = 2 ** C.upper(z);
      if (size > LARGEST_AIRY_ARGUMENT) {
        throw new TooLarge(`${name} takes arguments up to ${LARGEST_AIRY_ARGUMENT} in size`);
      }
      return R.withPrecision(
        R.precision() + Math.ceil(2 * size ** 1.5),
        () => airySeries(z, airyStart(kind).map((own) => evaluate(own, new Map())), isDerivative),
      );
    },
    isMeromorphic: true,
    realFor: "real",
    slope: (u) => isDerivative ? mul(u, call(name, u)) : call(`${name}prime`, u),
    series: { isSelfReferring: true },
  };
}

/** The slope is half of the neighbouring orders, with these signs. */
function bessel(name: string, signs: readonly [below: number, above: number]): FunctionRecord {
  return {
    name,
    arity: [2, 2],
    main: 1,
    breaks: (_, u) => breaksAt("pole", 0)(u),
    slope: (order, u) =>
      mul(
        HALF,
        add(
          mul(num(signs[0]), call(name, sub(order, ONE), u)),
          mul(num(signs[1]), call(name, add(order, ONE), u)),
        ),
      ),
    series: { isSelfReferring: true },
  };
}

/** Of a negative whole order, by the positive one. */
function mirrored(name: string, sign: Expr): (order: Expr, z: Expr) => Expr | undefined {
  return (order, z) => {
    if (name !== "besseli" && isZero(z)) throw new Undefined(`${name} has no value at 0`);
    if (isZero(z)) {
      return isZero(order) ? ONE : signOf(order) === 1 || integerOf(order) ? ZERO : undefined;
    }
    return (integerOf(order) ?? 0) < 0
      ? mul(pow(sign, order), call(name, neg(order), z))
      : undefined;
  };
}

export const BESSEL_FUNCTIONS: FunctionRecord[] = [
  { ...bessel("bessely", [1, -1]), exact: mirrored("bessely", MINUS_ONE), ball: secondKind(false) },
  { ...bessel("besselk", [-1, -1]), exact: mirrored("besselk", ONE), ball: secondKind(true) },
  {
    ...bessel("besseli", [1, 1]),
    exact: mirrored("besseli", ONE),
    ball: modifiedBall,
    breaks: (order, u) => integerOf(order) === undefined ? breaksAt("edge", 0)(u) : [],
  },
  ...(["ai", "bi"] as const).flatMap((kind) => [airy(kind, false), airy(kind, true)]),
];
