/** The other solutions of Bessel's equation, and those of Airy's. */
import * as R from "../../numerics/ball.ts";
import { Undefined } from "../../numerics/ball.ts";
import { TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { wholeOf } from "../../numerics/whole.ts";
import { add, call, mul, neg, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { evaluate } from "../expression/evaluate.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isZero } from "../expression/inspect.ts";
import { type Expr, HALF, MINUS_ONE, num, ONE, ratio, ZERO } from "../expression/tree.ts";
import { besselBall } from "./special.ts";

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

/** A function of the second kind, from `quotient`, which is 0/0 at a whole order and is then approached from both sides. */
function secondKind(
  quotient: (order: Complex, z: Complex) => Complex,
): (order: Complex, z: Complex) => Complex {
  return (order, z) => {
    if (C.isExactZero(z)) {
      throw new Undefined("A Bessel function of the second kind has no value at 0");
    }
    const [whole, bits] = [
      wholeOf(order),
      R.precision() + 3 * Math.ceil(Math.min(2 ** C.upper(z), 1e4)),
    ];
    const centre = C.midpoint(z);
    const value = R.withPrecision(whole === undefined ? bits : 2 * bits + 64, () => {
      if (whole === undefined) return quotient(order, centre);
      const [below, above] = [-1, 1].map((side) =>
        quotient(C.add(C.integer(whole), C.scale(C.integer(side), -bits)), centre)
      );
      return C.widen(above, C.upper(C.sub(above, below)));
    });
    // The slope is at most the value, or 1, times 2 + (order + 1)/z.
    const steepness = Math.max(C.upper(value), 0) +
      Math.max(Math.max(C.upper(order), 0) - C.size(z), 0) + 3;
    return C.widen(value, C.error(z) + steepness);
  };
}

const neumannBall = secondKind((order, z) => {
  const [sin, cos] = C.sinCos(C.mul(order, C.pi()));
  return C.div(C.sub(C.mul(besselBall(order, z), cos), besselBall(C.neg(order), z)), sin);
});

const macdonaldBall = secondKind((order, z) => {
  const [sin] = C.sinCos(C.mul(order, C.pi()));
  return C.div(
    C.mul(C.scale(C.pi(), -1), C.sub(modifiedBall(C.neg(order), z), modifiedBall(order, z))),
    sin,
  );
});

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
  { ...bessel("bessely", [1, -1]), exact: mirrored("bessely", MINUS_ONE), ball: neumannBall },
  { ...bessel("besselk", [-1, -1]), exact: mirrored("besselk", ONE), ball: macdonaldBall },
  {
    ...bessel("besseli", [1, 1]),
    exact: mirrored("besseli", ONE),
    ball: modifiedBall,
    breaks: (order, u) => integerOf(order) === undefined ? breaksAt("edge", 0)(u) : [],
  },
  ...(["ai", "bi"] as const).flatMap((kind) => [airy(kind, false), airy(kind, true)]),
];
