/** A tree as a function of doubles, for work that needs millions of values and no error bounds. */
import * as C from "../../numerics/complex.ts";
import { holdsForSign } from "./evaluate.ts";
import { meaningOf } from "./function_record.ts";
import { infinitySign, isExp, isScalar } from "./inspect.ts";
import type { Sym, Tree } from "./tree.ts";
import { realValueAt } from "./values.ts";
import { isConstant } from "./walk.ts";

/** NaN where there is no real value. */
export type DoubleFunction = (values: ArrayLike<number>) => number;

const PLAIN_FUNCTIONS: Record<string, (u: number) => number> = {
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  atan: Math.atan,
  asin: Math.asin,
  acos: Math.acos,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  log: Math.log,
  Abs: Math.abs,
  sign: Math.sign,
  floor: Math.floor,
  Heaviside: (u) => (Math.sign(u) + 1) / 2,
};

/** `symbols` are all those of `e`, in the order in which their values will come. */
export function inDoubles(e: Tree, symbols: readonly Sym[]): DoubleFunction {
  if (isScalar(e) && isConstant(e)) {
    const value = infinitySign(e) * Infinity || realValueAt(e, new Map());
    return () => value;
  }
  const meaning = meaningOf(e);
  if (meaning) return inDoubles(meaning, symbols);
  if (e.kind === "symbol") {
    const index = symbols.findIndex(({ name }) => name === e.name);
    return (values) => values[index];
  }
  const parts = e.kind === "binder" ? [] : e.args.map((arg) => inDoubles(arg, symbols));
  const [first, second] = parts;
  if (e.kind === "add") return parts.reduce((a, b) => (values) => a(values) + b(values));
  if (e.kind === "mul") return parts.reduce((a, b) => (values) => a(values) * b(values));
  if (isExp(e)) return (values) => Math.exp(second(values));
  if (e.kind === "pow") return (values) => first(values) ** second(values);
  if (e.kind === "call" && parts.length === 1 && Object.hasOwn(PLAIN_FUNCTIONS, e.name)) {
    const f = PLAIN_FUNCTIONS[e.name];
    return (values) => f(first(values));
  }
  if (e.kind === "relation" && e.operator !== "≡") {
    const { operator } = e;
    return (values) => Number(holdsForSign(operator, Math.sign(first(values) - second(values))));
  }
  if (e.kind === "logic") {
    const join = e.operator === "and" ? "every" : "some";
    return (values) => Number(parts[join]((part) => part(values)));
  }
  if (e.kind === "piecewise") {
    return (values) => {
      const at = parts.findIndex((_, i) => i % 2 === 0 && (parts[i + 1]?.(values) ?? true));
      return at < 0 ? NaN : parts[at](values);
    };
  }
  return (values) =>
    symbols.every((_, i) => Number.isFinite(values[i]))
      ? realValueAt(e, new Map(symbols.map(({ name }, i) => [name, C.fromNumber(values[i])])))
      : NaN;
}
