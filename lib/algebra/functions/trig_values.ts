/** Exact values of the trigonometric functions and their inverses. */
import { Rational } from "../../numbers/rational.ts";
import { Undefined } from "../../numerics/ball.ts";
import {
  add,
  call,
  distribute,
  div,
  looksNegative,
  mul,
  neg,
  pow,
  sqrt,
  sub,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isInteger, toDouble } from "../canonical/signs.ts";
import { isZero, nameOf, same, splitCoefficient, termsOf } from "../expression/inspect.ts";
import {
  callNode,
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { isConstant } from "../expression/walk.ts";

function root(n: number): Expr {
  return sqrt(num(n));
}

/** By the angle in 120ths of π, from 0 to a quarter turn. */
const SINES: Record<number, () => Expr> = {
  0: () => ZERO,
  10: () => div(sub(root(6), root(2)), num(4)),
  12: () => div(sub(root(5), ONE), num(4)),
  15: () => div(sqrt(sub(TWO, root(2))), TWO),
  20: () => HALF,
  24: () => div(sqrt(sub(num(10), root(20))), num(4)),
  30: () => div(root(2), TWO),
  36: () => div(add(root(5), ONE), num(4)),
  40: () => div(root(3), TWO),
  45: () => div(sqrt(add(TWO, root(2))), TWO),
  48: () => div(sqrt(add(num(10), root(20))), num(4)),
  50: () => div(add(root(6), root(2)), num(4)),
  60: () => ONE,
};

const TANGENTS: Record<number, () => Expr> = {
  0: () => ZERO,
  10: () => sub(TWO, root(3)),
  15: () => sub(root(2), ONE),
  20: () => div(root(3), num(3)),
  30: () => ONE,
  40: () => root(3),
  45: () => add(root(2), ONE),
  50: () => add(TWO, root(3)),
};

/** f(x + π/2) is sign · g(x). */
const QUARTER_TURN: Record<string, [g: string, sign: 1 | -1]> = {
  sin: ["cos", 1],
  cos: ["sin", -1],
  tan: ["cot", -1],
  cot: ["tan", -1],
  sec: ["csc", -1],
  csc: ["sec", 1],
};

export const TRIG_NAMES: string[] = Object.keys(QUARTER_TURN);

export function fromSineAndCosine(name: string, sin: Expr, cos: Expr): Expr {
  const top = name === "sin" || name === "tan" ? sin : name === "cos" || name === "cot" ? cos : ONE;
  const bottom = name === "tan" || name === "sec"
    ? cos
    : name === "cot" || name === "csc"
    ? sin
    : ONE;
  if (isZero(bottom)) {
    throw new Undefined("A trigonometric function is at a pole, where it has no value");
  }
  return div(top, bottom);
}

function tabulated(name: string, turns: Rational): Expr | undefined {
  const index = turns.mul(Rational.of(120));
  if (!index.isInteger) return undefined;
  const n = index.toNumber();
  if (name === "tan" || (name === "cot" && n > 0)) return TANGENTS[name === "tan" ? n : 60 - n]?.();
  return SINES[n] && distribute(fromSineAndCosine(name, SINES[n](), SINES[60 - n]()));
}

function ofInverse(name: string, angle: Expr): Expr | undefined {
  const [x] = angle.args;
  switch (nameOf(angle)) {
    case "asin":
      return fromSineAndCosine(name, x, sqrt(sub(ONE, pow(x, 2))));
    case "acos":
      return fromSineAndCosine(name, sqrt(sub(ONE, pow(x, 2))), x);
    case "atan": {
      const cos = pow(add(ONE, pow(x, 2)), ratio(-1, 2));
      return fromSineAndCosine(name, mul(x, cos), cos);
    }
  }
}

/** Whether a term is π times an integer that is not a plain number. */
function isSymbolicHalfTurns(term: Expr): boolean {
  if (term.kind !== "mul" || !term.args.some((factor) => same(factor, PI))) return false;
  return !isConstant(term) && isInteger(div(term, PI));
}

/** A trigonometric function with whole quarter turns and any minus sign taken out of its angle. */
export function trig(name: string, angle: Expr): Expr {
  const halfTurns = termsOf(angle).find(isSymbolicHalfTurns);
  if (halfTurns) {
    const sign = name === "tan" || name === "cot" ? ONE : pow(MINUS_ONE, div(halfTurns, PI));
    return mul(sign, trig(name, sub(angle, halfTurns)));
  }
  const turns = termsOf(angle).map(splitCoefficient).find(([, rest]) => same(rest, PI))?.[0] ??
    Rational.ZERO;
  const rest = turns.isZero ? angle : sub(angle, mul(num(turns), PI));
  if (looksNegative(rest)) {
    const mirrored = trig(name, neg(angle));
    return name === "cos" || name === "sec" ? mirrored : neg(mirrored);
  }
  const twice = turns.mul(TWO.value);
  if (isZero(rest) && !twice.isInteger && twice.floor() % 2n !== 0n) {
    // An angle in the second or fourth quadrant is reflected, which keeps the function's name.
    const halves = turns.ceil();
    const flips = Number(name !== "cos" && name !== "sec") +
      Number(halves % 2n !== 0n && name !== "tan" && name !== "cot");
    return mul(num(flips % 2 ? -1 : 1), trig(name, sub(mul(num(halves), PI), angle)));
  }
  const quarters = isZero(rest) ? twice.floor() : twice.numerator / twice.denominator;
  if (quarters !== 0n && (isZero(rest) || twice.isInteger || twice.abs().compare(TWO.value) > 0)) {
    let sign = 1;
    for (let i = 0n; i < (quarters & 3n); i++) {
      sign *= QUARTER_TURN[name][1];
      name = QUARTER_TURN[name][0];
    }
    return mul(num(sign), trig(name, sub(angle, mul(ratio(quarters, 2), PI))));
  }
  return (isZero(rest) ? tabulated(name, turns) : ofInverse(name, angle)) ??
    callNode(name, [angle]);
}

/** asin, acos or atan of a value in the tables. A double finds the entry and algebra confirms it. */
export function inverseTrig(name: "asin" | "acos" | "atan", x: Expr): Expr | undefined {
  if (!isConstant(x)) return undefined;
  const steps = Math[name](toDouble(x)) / Math.PI * 120;
  if (!(Math.abs(steps - Math.round(steps)) < 1e-5)) return undefined;
  if (name === "atan" && Math.abs(Math.round(steps)) === 60) return undefined;
  const angle = mul(ratio(Math.round(steps), 120), PI);
  return isZero(expand(sub(call(name.slice(1), angle), x))) ? angle : undefined;
}
