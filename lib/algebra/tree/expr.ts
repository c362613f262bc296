import { Rational } from "../../numbers/rational.ts";
import { spend, TooLarge } from "../../numerics/budget.ts";
import { LIMITS } from "../limits.ts";
import type { Complex } from "../../numerics/complex.ts";

interface Node {
  /** Equal for equal trees. */
  readonly key: string;
  readonly args: readonly Expr[];
  /** The number of nodes. */
  readonly size: number;
}

export interface Num extends Node {
  readonly kind: "number";
  readonly value: Rational;
  /** How to show it, when it is written as a decimal. */
  readonly decimal?: string;
}

/** A symbol stands for a real number, and for a positive one when marked so. */
export interface Sym extends Node {
  readonly kind: "symbol";
  readonly name: string;
  readonly positive: boolean;
}

export type ConstantName = "pi" | "E" | "I" | "oo" | "EulerGamma";

export interface Constant extends Node {
  readonly kind: "constant";
  readonly name: ConstantName | "root";
  /** For a root that has no closed form: its value at the working precision. */
  readonly locate?: () => Complex;
}

export interface Operation<Kind> extends Node {
  readonly kind: Kind;
  /** Set on a sum or product that is shown in the order of its `args`, not in SymPy's. */
  readonly verbatim: boolean;
}

export interface Call extends Node {
  readonly kind: "call";
  readonly name: string;
}

/**
 * The one expression tree. The parser builds it verbatim, which is what the checker reads; the
 * functions in arithmetic.ts build it in canonical form, which is what the methods work on.
 * `a - b` is `a + (-1)*b`, `a / b` is `a * b**-1`, and `exp(x)` is `E**x`.
 */
export type Expr =
  | Num
  | Sym
  | Constant
  | Operation<"add">
  | Operation<"mul">
  | Operation<"pow">
  | Call;

const NO_ARGS: readonly Expr[] = [];

export function num(value: Rational | number | bigint, decimal?: string): Num {
  const exact = value instanceof Rational ? value : Rational.of(value);
  return { kind: "number", key: `#${exact}`, args: NO_ARGS, size: 1, value: exact, decimal };
}

export function ratio(top: number | bigint, bottom: number | bigint): Num {
  return num(Rational.of(top, bottom));
}

export function sym(name: string, positive = false): Sym {
  return {
    kind: "symbol",
    key: name + (positive ? "'" : ""),
    args: NO_ARGS,
    size: 1,
    name,
    positive,
  };
}

export function constant(name: ConstantName): Constant {
  return { kind: "constant", key: `%${name}`, args: NO_ARGS, size: 1, name };
}

let rootCount = 0;

/** A root that has no closed form. It is exact to the methods, and is shown in decimals. */
export function numericRoot(locate: () => Complex): Constant {
  return {
    kind: "constant",
    key: `%root${rootCount++}`,
    args: NO_ARGS,
    size: 1,
    name: "root",
    locate,
  };
}

export function hasNumericRoot(e: Expr): boolean {
  return e.key.includes("%root");
}

function describe(head: string, args: readonly Expr[]): { key: string; size: number } {
  let [key, size] = [`{${head}`, 1];
  for (const arg of args) {
    key += " " + arg.key;
    size += arg.size;
  }
  spend(2 + args.length + (key.length >> 7));
  if (size > LIMITS.nodes || key.length > 40 * LIMITS.nodes) {
    throw new TooLarge(`The expression grows past ${LIMITS.nodes} parts`);
  }
  return { key: key + "}", size };
}

/** A node with exactly these arguments: nothing is flattened, sorted or worked out. */
export function node(kind: "add" | "mul" | "pow", args: readonly Expr[], verbatim = true): Expr {
  const { key, size } = describe(kind, args);
  return { kind, key, args, size, verbatim };
}

/** A function applied to exactly these arguments. */
export function callNode(name: string, args: readonly Expr[]): Call {
  const { key, size } = describe(`~${name}`, args);
  return { kind: "call", key, args, size, name };
}

export const ZERO: Num = num(0);
export const ONE: Num = num(1);
export const TWO: Num = num(2);
export const MINUS_ONE: Num = num(-1);
export const HALF: Num = ratio(1, 2);
export const PI: Constant = constant("pi");
export const E: Constant = constant("E");
export const I: Constant = constant("I");
export const INFINITY: Constant = constant("oo");
export const MINUS_INFINITY: Expr = node("mul", [MINUS_ONE, INFINITY], false);

export function same(a: Expr, b: Expr): boolean {
  return a.key === b.key;
}

export function isZero(e: Expr): boolean {
  return e.kind === "number" && e.value.isZero;
}

export function isOne(e: Expr): boolean {
  return e.kind === "number" && e.value.isOne;
}

/** The value of a number node. */
export function rationalOf(e: Expr): Rational | undefined {
  return e.kind === "number" ? e.value : undefined;
}

/** The value of a whole number small enough to count with. */
export function integerOf(e: Expr): number | undefined {
  if (e.kind !== "number" || !e.value.isInteger) return undefined;
  const value = Number(e.value.numerator);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** The name of the function that `e` calls; empty when it is not a call. */
export function nameOf(e: Expr): string {
  return e.kind === "call" ? e.name : "";
}

export function isCall(e: Expr, ...names: string[]): boolean {
  return e.kind === "call" && names.includes(e.name);
}

export function isExp(e: Expr): boolean {
  return e.kind === "pow" && same(e.args[0], E);
}

/** Whether `e` is a power with a fraction for its exponent. */
export function isRadical(e: Expr): boolean {
  return e.kind === "pow" && rationalOf(e.args[1])?.isInteger === false;
}

/** 1 for `oo`, -1 for `-oo`, otherwise 0. */
export function infinitySign(e: Expr): -1 | 0 | 1 {
  return same(e, INFINITY) ? 1 : same(e, MINUS_INFINITY) ? -1 : 0;
}

export function termsOf(e: Expr): readonly Expr[] {
  return e.kind === "add" ? e.args : [e];
}

export function factorsOf(e: Expr): readonly Expr[] {
  return e.kind === "mul" ? e.args : [e];
}

export function asPower(e: Expr): readonly [base: Expr, exponent: Expr] {
  return e.kind === "pow" ? [e.args[0], e.args[1]] : [e, ONE];
}

/** A canonical term as its rational coefficient and the rest. */
export function splitCoefficient(e: Expr): [coefficient: Rational, rest: Expr] {
  if (e.kind === "number") return [e.value, ONE];
  if (e.kind !== "mul" || e.args[0].kind !== "number") return [Rational.ONE, e];
  return [e.args[0].value, e.args.length === 2 ? e.args[1] : node("mul", e.args.slice(1), false)];
}

/** Whether `test` holds for `e` or any part of it. */
export function some(e: Expr, test: (part: Expr) => boolean): boolean {
  return test(e) || e.args.some((arg) => some(arg, test));
}

export function contains(e: Expr, part: Expr): boolean {
  return e.size <= part.size ? e.key === part.key : e.args.some((arg) => contains(arg, part));
}

export function distinct<T extends Expr>(items: Iterable<T>): T[] {
  return [...new Map(Array.from(items, (item) => [item.key, item])).values()];
}

/** The distinct parts of `e` that pass `test`, innermost first. */
export function collect(e: Expr, test: (part: Expr) => boolean): Expr[] {
  const found: Expr[] = [];
  const visit = (part: Expr): void => {
    part.args.forEach(visit);
    if (test(part)) found.push(part);
  };
  visit(e);
  return distinct(found);
}

/** The free symbols, by name. `RootSum(polynomial, t, body)` binds `t`. */
export function symbolsOf(...expressions: Expr[]): Sym[] {
  const found = new Map<string, Sym>();
  const visit = (e: Expr): void => {
    if (e.kind === "symbol") found.set(e.name, e);
    else if (!isCall(e, "RootSum")) e.args.forEach(visit);
    else symbolsOf(...e.args).filter((free) => !same(free, e.args[1])).forEach(visit);
  };
  expressions.forEach(visit);
  return [...found.values()].sort((a, b) => a.name < b.name ? -1 : 1);
}

/** The free symbols other than `x`. */
export function parametersBeside(x: Sym, ...expressions: Expr[]): Sym[] {
  return symbolsOf(...expressions).filter(({ name }) => name !== x.name);
}

/** Whether `x` is among the free symbols, marked positive or not. */
export function mentions(e: Expr, x: Sym): boolean {
  return symbolsOf(e).some(({ name }) => name === x.name);
}

export function isConstant(e: Expr): boolean {
  return isCall(e, "RootSum")
    ? symbolsOf(e).length === 0
    : e.kind !== "symbol" && e.args.every(isConstant);
}

/** A symbol that none of `taken` uses, named by the first free letter of `letters` if possible. */
export function freshSymbol(letters: string[], taken: Expr[], positive = false): Sym {
  const used = new Set(
    taken.flatMap((e) => collect(e, (part) => part.kind === "symbol")).map((s) => (s as Sym).name),
  );
  let name = letters.find((letter) => !used.has(letter));
  for (let i = 1; name === undefined || used.has(name); i++) name = `${letters[0]}${i}`;
  return sym(name, positive);
}
