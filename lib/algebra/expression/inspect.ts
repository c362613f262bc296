/** Questions about one node, of either stage. */
import { Rational } from "../../numbers/rational.ts";
import {
  arithmeticNode,
  type Assumed,
  E,
  INFINITY,
  MINUS_INFINITY,
  ONE,
  type Piecewise,
  type Stage,
  type Tree,
} from "./tree.ts";

export function same(a: Tree, b: Tree): boolean {
  return a.key === b.key;
}

export function isZero(e: Tree): boolean {
  return e.kind === "number" && e.value.isZero;
}

export function isOne(e: Tree): boolean {
  return e.kind === "number" && e.value.isOne;
}

/** The value of a number node. */
export function rationalOf(e: Tree): Rational | undefined {
  return e.kind === "number" ? e.value : undefined;
}

/** The value of a whole number small enough to count with. */
export function integerOf(e: Tree): number | undefined {
  if (e.kind !== "number" || !e.value.isInteger) return undefined;
  const value = Number(e.value.numerator);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** The value of a tree of rational numbers, signs and quotients, as exponents are typed. */
export function literalOf(e: Tree): Rational | undefined {
  if (e.kind === "number") return e.value;
  if (e.kind !== "mul" && e.kind !== "pow") return undefined;
  const parts = e.args.map(literalOf);
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (e.kind === "mul") return parts.reduce((a, b) => a.mul(b));
  return parts[1].neg().isOne && !parts[0].isZero ? Rational.ONE.div(parts[0]) : undefined;
}

/** The name of the function that `e` calls; empty when it is not a call. */
export function nameOf(e: Tree): string {
  return e.kind === "call" ? e.name : "";
}

export function isCall(e: Tree, ...names: string[]): boolean {
  return e.kind === "call" && names.includes(e.name);
}

export function isExp(e: Tree): boolean {
  return e.kind === "pow" && same(e.args[0], E);
}

/** Whether `e` is a power with a fraction for its exponent. */
export function isRadical(e: Tree): boolean {
  return e.kind === "pow" && rationalOf(e.args[1])?.isInteger === false;
}

export function hasNumericRoot(e: Tree): boolean {
  return e.key.includes("%root");
}

/** Whether `e` stands for one number, unlike a list or a statement. */
export function isScalar(e: Tree): boolean {
  return e.kind !== "list" && e.kind !== "relation" && e.kind !== "logic";
}

/** 1 for `oo`, -1 for `-oo`, otherwise 0. */
export function infinitySign(e: Tree): -1 | 0 | 1 {
  return same(e, INFINITY) ? 1 : same(e, MINUS_INFINITY) ? -1 : 0;
}

export function termsOf<S extends Stage = never>(e: Tree<S>): readonly Tree<S>[] {
  return e.kind === "add" ? e.args : [e];
}

export function factorsOf<S extends Stage = never>(e: Tree<S>): readonly Tree<S>[] {
  return e.kind === "mul" ? e.args : [e];
}

export function asPower<S extends Stage = never>(
  e: Tree<S>,
): readonly [base: Tree<S>, exponent: Tree<S>] {
  return e.kind === "pow" ? [e.args[0], e.args[1]] : [e, ONE];
}

/** A term as the rational coefficient that stands first in it, and the rest. */
export function splitCoefficient<S extends Stage = never>(
  e: Tree<S>,
): [coefficient: Rational, rest: Tree<S>] {
  if (e.kind === "number") return [e.value, ONE];
  if (e.kind !== "mul" || e.args[0].kind !== "number") return [Rational.ONE, e];
  const rest = e.args.length === 2 ? e.args[1] : arithmeticNode("mul", e.args.slice(1), false);
  return [e.args[0].value, rest];
}

/** The pieces of a piecewise node in order. The default has no condition. */
export function piecesOfCases<S extends Stage>(
  { args }: Piecewise<S>,
): { value: Tree<S>; condition?: Tree<S> }[] {
  return args.filter((_, i) => i % 2 === 0)
    .map((value, i) => ({ value, condition: args.at(2 * i + 1) }));
}

/** Whether a number is one that a symbol may take, its relation to other symbols apart. */
export function isAllowed(assumed: Assumed | undefined, value: number): boolean {
  if (!assumed) return true;
  const { low, high, includesLow, includesHigh, isInteger, parity, excluded } = assumed;
  if (!(value > low || (includesLow && value === low))) return false;
  if (!(value < high || (includesHigh && value === high))) return false;
  if (isInteger && !Number.isInteger(value)) return false;
  return (parity === undefined || Math.abs(value % 2) === parity) && !excluded?.includes(value);
}
