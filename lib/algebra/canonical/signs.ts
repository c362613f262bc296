/** What is certain about an expression's sign. Each test may say "not known", never a falsehood. */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { holdsZero } from "../../numerics/interval.ts";
import { boundsAsAssumed } from "../expression/bounds.ts";
import { evaluate } from "../expression/evaluate.ts";
import { recordOf } from "../expression/function_record.ts";
import {
  asPower,
  integerOf,
  isAllowed,
  isOne,
  piecesOfCases,
  same,
  splitCoefficient,
} from "../expression/inspect.ts";
import type { Assumed, Call, Tree } from "../expression/tree.ts";
import { isConstant, some } from "../expression/walk.ts";

const values = new WeakMap<Tree, Complex | undefined>();

/** The value of a constant to about 35 digits, if it has one. */
export function approximate(e: Tree): Complex | undefined {
  if (!values.has(e)) {
    values.set(e, attempt(() => R.withPrecision(128, () => evaluate(e, new Map()))));
  }
  return values.get(e);
}

/** A real constant as a double; NaN for anything else. */
export function toDouble(e: Tree): number {
  if (e.kind === "number") return e.value.toNumber();
  const value = isConstant(e) ? approximate(e) : undefined;
  return value && R.mayBeZero(value.im) ? R.toNumber(value.re) : NaN;
}

export function isInteger(e: Tree): boolean {
  if (e.kind === "number") return e.value.isInteger;
  if (e.kind === "symbol") return !!e.assumed?.isInteger;
  if (e.kind === "pow") return isInteger(e.args[0]) && (integerOf(e.args[1]) ?? -1) >= 0;
  return (e.kind === "add" || e.kind === "mul") && e.args.every(isInteger);
}

/** The remainder by two of an integer, if it is known. */
export function parityOf(e: Tree): 0 | 1 | undefined {
  if (!isInteger(e)) return undefined;
  if (e.kind === "number") return e.value.numerator % 2n === 0n ? 0 : 1;
  if (e.kind === "symbol") return e.assumed?.parity;
  if (e.kind === "pow") return parityOf(e.args[0]);
  const parities = e.args.map(parityOf);
  if (e.kind === "mul" && parities.includes(0)) return 0;
  if (parities.includes(undefined)) return undefined;
  return e.kind === "mul" || parities.filter(Boolean).length % 2 ? 1 : 0;
}

/** Whether `e` is real wherever it has a value. */
export function isReal(e: Tree): boolean {
  const [first, second] = e.args;
  switch (e.kind) {
    case "number":
    case "symbol":
    case "applied":
      return true;
    case "add":
    case "mul":
      return e.args.every(isReal);
    case "pow":
      return isInteger(second) ? isReal(first) : isNonnegative(first) && isReal(second);
    case "piecewise":
      return piecesOfCases(e).every(({ value }) => isReal(value));
    case "constant":
      return e.locate ? hasRealValue(e) : e.name !== "I";
    case "call": {
      const { realFor } = recordOf(e.name);
      if (realFor === "real") return e.args.every(isReal);
      if (realFor === "nonnegative") return e.args.every(isNonnegative);
      return realFor === "any" || hasRealValue(e);
    }
    case "binder":
      return hasRealValue(e);
    case "relation":
    case "logic":
    case "list":
    case "operation":
    case "quantity":
      return false;
  }
}

function hasRealValue(e: Tree): boolean {
  const value = isConstant(e) ? approximate(e) : undefined;
  return value !== undefined && C.isReal(value);
}

/** Whether `e` is real and at least zero wherever it has a value. */
export function isNonnegative(e: Tree): boolean {
  if (e.kind === "number") return e.value.sign >= 0;
  if (signOf(e) === 1) return true;
  if (e.kind === "symbol") return !!e.assumed && e.assumed.low >= 0;
  if (e.kind === "mul") return e.args.every(isNonnegative);
  if (e.kind === "add") return e.args.every(isNonnegative) || (linearRange(e)?.low ?? -1) >= 0;
  if (e.kind === "call") return recordOf(e.name).sign === "nonnegative";
  if (e.kind !== "pow") return false;
  const [base, exponent] = e.args;
  return parityOf(exponent) === 0 ? isReal(base) : isNonnegative(base) && isReal(exponent);
}

type Span = Pick<Assumed, "low" | "high" | "includesLow" | "includesHigh">;

function signOfSpan({ low, high, includesLow, includesHigh }: Span): -1 | 1 | undefined {
  if (low > 0 || (low === 0 && !includesLow)) return 1;
  return high < 0 || (high === 0 && !includesHigh) ? -1 : undefined;
}

/** The range of `a*x + b` or `a*x^n + b`, which may end exactly at zero, from that assumed of `x`. */
function linearRange({ args }: Tree): Span | undefined {
  const [offset, term] = args.length === 2 && args[1].kind === "number" ? [args[1], args[0]] : args;
  if (args.length !== 2 || offset.kind !== "number") return undefined;
  const [scale, rest] = splitCoefficient(term);
  const [x, exponent] = asPower(rest);
  const n = integerOf(exponent) ?? 0;
  if (x.kind !== "symbol" || !x.assumed || n < 1 || (n > 1 && x.assumed.low < 0)) return undefined;
  const { low, high, includesLow, includesHigh } = x.assumed;
  const at = (end: number): number =>
    Number.isFinite(end)
      ? scale.mul(Rational.fromDecimal(end).pow(n)).add(offset.value).toNumber()
      : end * scale.sign;
  return scale.sign > 0
    ? { low: at(low), high: at(high), includesLow, includesHigh }
    : { low: at(high), high: at(low), includesLow: includesHigh, includesHigh: includesLow };
}

/** The sign of `a - b` or `a^n - b^n` from an assumed order of the two symbols. */
function signByOrder({ args }: Tree): -1 | 1 | undefined {
  if (args.length !== 2) return undefined;
  const [[p, first], [q, second]] = args.map((term) => splitCoefficient(term));
  const [[a, m], [b, n]] = [asPower(first), asPower(second)];
  if (a.kind !== "symbol" || b.kind !== "symbol" || !p.equals(q.neg()) || !same(m, n)) return;
  if (!isOne(m) && !(signOf(m) === 1 && isNonnegative(a) && isNonnegative(b))) return undefined;
  if (a.assumed?.exceeds?.includes(b.name)) return p.sign > 0 ? 1 : -1;
  if (b.assumed?.exceeds?.includes(a.name)) return p.sign > 0 ? -1 : 1;
}

/** The sign of `e` from what is assumed of its symbols. */
function assumedSign(e: Tree): -1 | 1 | undefined {
  if (!some(e, (part) => part.kind === "symbol" && !!part.assumed) || !isReal(e)) return undefined;
  const range = e.kind === "add" ? linearRange(e) : undefined;
  const plain = (range && signOfSpan(range)) ?? (e.kind === "add" ? signByOrder(e) : undefined);
  if (plain) return plain;
  const bounds = boundsAsAssumed(e);
  return bounds && !holdsZero(bounds) ? bounds.low > 0 ? 1 : -1 : undefined;
}

function signOfCall(e: Call): -1 | 0 | 1 | undefined {
  const { sign, main = 0 } = recordOf(e.name);
  const u = e.args[main];
  if (sign === "positive") return isReal(u) ? 1 : undefined;
  if (sign === "positive for positive") return signOf(u) === 1 ? 1 : undefined;
  return sign === "of the argument" ? signOf(u) : assumedSign(e);
}

/** The sign that `e` has everywhere. */
export function signOf(e: Tree): -1 | 0 | 1 | undefined {
  if (e.kind === "number") return e.value.sign;
  if (e.kind === "symbol") {
    return (e.assumed && signOfSpan(e.assumed)) ?? (e.positive ? 1 : undefined);
  }
  if (isConstant(e)) {
    const value = approximate(e);
    return value && C.isReal(value) && R.sign(value.re) || undefined;
  }
  if (e.kind === "call") return signOfCall(e);
  if (e.kind === "pow") {
    const [base, exponent] = e.args;
    const sign = signOf(base);
    if (sign === 1) return isReal(exponent) ? 1 : undefined;
    const parity = sign === -1 ? parityOf(exponent) : undefined;
    return parity === undefined ? undefined : parity ? -1 : 1;
  }
  if (e.kind !== "add" && e.kind !== "mul") return undefined;
  const signs = e.args.map(signOf);
  if (e.kind === "mul") {
    return signs.every(Boolean) ? signs.reduce((a, b) => a === b ? 1 : -1) : undefined;
  }
  if (signs.every((sign) => sign === -1)) return -1;
  const isPositive = signs.includes(1) &&
    e.args.every((term, i) => signs[i] === 1 || isNonnegative(term));
  return isPositive ? 1 : assumedSign(e);
}

/** The signs that a real `e` may have; none if it may not be real. */
export function possibleSigns(e: Tree): number[] {
  const sign = signOf(e);
  if (sign !== undefined) return [sign];
  if (isNonnegative(e)) return [0, 1];
  const [scale, rest] = splitCoefficient(e);
  if (scale.sign < 0 && isNonnegative(rest)) return [-1, 0];
  if (e.kind === "add" && (linearRange(e)?.high ?? 1) <= 0) return [-1, 0];
  if (e.kind === "symbol" && !isAllowed(e.assumed, 0)) return [-1, 1];
  return isReal(e) ? [-1, 0, 1] : [];
}
