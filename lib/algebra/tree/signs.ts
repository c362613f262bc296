/** What is certain about an expression's sign. Each test may say "not known", never a falsehood. */
import { attempt } from "../../numerics/budget.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { evaluate } from "../numeric/evaluate.ts";
import { type Expr, isConstant, rationalOf } from "./expr.ts";

const REAL_ON_REALS = new Set(
  ("sin cos tan cot sec csc sinh cosh tanh coth sech csch atan acot asinh atan2 erf erfc erfi " +
    "sign floor ceiling gamma factorial Si Shi Ei fresnels fresnelc Max Min Mod").split(" "),
);
const KEEPS_SIGN = new Set("sinh tanh atan asinh erf erfi sign Si Shi".split(" "));

const values = new WeakMap<Expr, C.Complex | undefined>();

/** The value of a constant to about 35 digits, if it has one. */
export function approximate(e: Expr): C.Complex | undefined {
  if (!values.has(e)) {
    values.set(e, attempt(() => R.withPrecision(128, () => evaluate(e, new Map()))));
  }
  return values.get(e);
}

/** A real constant as a double; NaN for anything else. */
export function toDouble(e: Expr): number {
  if (e.kind === "number") return e.value.toNumber();
  const value = isConstant(e) ? approximate(e) : undefined;
  return value && R.mayBeZero(value.im) ? R.toNumber(value.re) : NaN;
}

function isInteger(e: Expr): boolean {
  return rationalOf(e)?.isInteger === true;
}

/** Whether `e` is real wherever it has a value. */
export function isReal(e: Expr): boolean {
  if (e.kind === "number" || e.kind === "symbol") return true;
  if (e.kind === "constant" && !e.locate) return e.name !== "I";
  if (e.kind === "add" || e.kind === "mul") return e.args.every(isReal);
  const [first, second] = e.args;
  if (e.kind === "pow") {
    return isInteger(second) ? isReal(first) : isNonnegative(first) && isReal(second);
  }
  if (["Abs", "re", "im", "arg"].includes(e.name)) return true;
  if (REAL_ON_REALS.has(e.name)) return e.args.every(isReal);
  if (e.name === "log") return isNonnegative(first);
  const value = isConstant(e) ? approximate(e) : undefined;
  return value !== undefined && C.isReal(value);
}

/** Whether `e` is real and at least zero wherever it has a value. */
export function isNonnegative(e: Expr): boolean {
  if (e.kind === "number") return e.value.sign >= 0;
  if (signOf(e) === 1) return true;
  if (e.kind === "add" || e.kind === "mul") return e.args.every(isNonnegative);
  if (e.kind !== "pow") return e.kind === "call" && e.name === "Abs";
  const [base, exponent] = e.args;
  const isEven = isInteger(exponent) && rationalOf(exponent)!.numerator % 2n === 0n;
  return isEven ? isReal(base) : isNonnegative(base) && isReal(exponent);
}

/** The sign that `e` has everywhere. */
export function signOf(e: Expr): -1 | 0 | 1 | undefined {
  if (e.kind === "number") return e.value.sign;
  if (e.kind === "symbol") return e.positive ? 1 : undefined;
  if (isConstant(e)) {
    const value = approximate(e);
    return value && C.isReal(value) && R.sign(value.re) || undefined;
  }
  const signs = e.args.map(signOf);
  if (e.kind === "mul") {
    return signs.every(Boolean) ? signs.reduce((a, b) => a === b ? 1 : -1) : undefined;
  }
  if (e.kind === "add") {
    if (signs.every((sign) => sign === -1)) return -1;
    const isPositive = signs.includes(1) &&
      e.args.every((t, i) => signs[i] === 1 || isNonnegative(t));
    return isPositive ? 1 : undefined;
  }
  if (e.kind === "pow") {
    if (signs[0] === 1) return isReal(e.args[1]) ? 1 : undefined;
    if (signs[0] !== -1 || !isInteger(e.args[1])) return undefined;
    return rationalOf(e.args[1])!.numerator % 2n === 0n ? 1 : -1;
  }
  if (e.name === "cosh" || e.name === "sech") return isReal(e.args[0]) ? 1 : undefined;
  if (e.name === "gamma" || e.name === "factorial") return signs[0] === 1 ? 1 : undefined;
  return KEEPS_SIGN.has(e.name) ? signs[0] : undefined;
}
