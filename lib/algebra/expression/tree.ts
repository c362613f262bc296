/** The kinds of node, and how each is made. Nothing here works anything out. */
import { Rational } from "../../numbers/rational.ts";
import { spend, TooLarge } from "../../numerics/budget.ts";
import type { Complex } from "../../numerics/complex.ts";
import { LIMITS } from "../limits.ts";

/**
 * A `typed` tree is a problem as it was written, which is what the checker reads. A `canonical`
 * one is sorted and worked out, which is what the methods take. Neither passes for the other. A
 * leaf belongs to both, so a tree of leaves alone has the stage `never`.
 */
export type Stage = "typed" | "canonical";

interface Leaf {
  /** Equal for equal trees. */
  readonly key: string;
  readonly args: readonly never[];
  /** The number of nodes. */
  readonly size: number;
}

interface Branch<Kind, S extends Stage> {
  readonly kind: Kind;
  readonly key: string;
  readonly args: readonly Tree<S>[];
  readonly size: number;
  /** Never set: it only keeps the stages apart for the compiler. */
  readonly stage?: S;
}

export interface Num extends Leaf {
  readonly kind: "number";
  readonly value: Rational;
  /** How to show it, when it is written as a decimal. */
  readonly decimal?: string;
}

/** What the caller, or an enclosing operation, has said of a symbol. */
export interface Assumed {
  readonly low: number;
  readonly high: number;
  readonly includesLow: boolean;
  readonly includesHigh: boolean;
  readonly isInteger?: boolean;
  /** The remainder by two of an integer. */
  readonly parity?: 0 | 1;
  /** Values that it does not take. */
  readonly excluded?: readonly number[];
  /** Set on the variable of an enclosing integral or sum: an answer must hold for all of its values. */
  readonly isRanging?: boolean;
  /** The names of symbols that are smaller. */
  readonly exceeds?: readonly string[];
}

/** A symbol stands for a real number. */
export interface Sym extends Leaf {
  readonly kind: "symbol";
  readonly name: string;
  /** A method's working guess, which the checker ignores. */
  readonly positive: boolean;
  /** Part of the problem, and so the same wherever the name appears. */
  readonly assumed?: Assumed;
}

export type ConstantName = "pi" | "E" | "I" | "oo" | "EulerGamma";

export interface Constant extends Leaf {
  readonly kind: "constant";
  readonly name: ConstantName | "root";
  /** For a number that has no closed form: its value at the working precision. */
  readonly locate?: () => Complex;
}

export interface Arithmetic<Kind, S extends Stage = Stage> extends Branch<Kind, S> {
  /** Set on a sum or product that is shown in the order of its `args`, not in SymPy's. */
  readonly verbatim: boolean;
}

/** A function that has a record. */
export interface Call<S extends Stage = Stage> extends Branch<"call", S> {
  readonly name: string;
}

/** An unknown function, differentiated `orders[i]` times in its argument `i`: `y''(0)` has `[2]`. */
export interface Applied<S extends Stage = Stage> extends Branch<"applied", S> {
  readonly name: string;
  readonly orders: readonly number[];
}

/**
 * A number that is defined through a variable of its own. The `args` are the body, then for
 * `RootSum` a polynomial in the variable, and for `Integral` the two bounds, which are outside it.
 */
export interface Binder<S extends Stage = Stage> extends Branch<"binder", S> {
  readonly operator: "RootSum" | "Integral";
  readonly variable: Sym;
}

/** Values, each followed by its condition. A last value with no condition is the default. */
export type Piecewise<S extends Stage = Stage> = Branch<"piecewise", S>;

export type Comparison = "=" | "≠" | "<" | "≤" | ">" | "≥";

/** Two sides. A congruence has its modulus as a third argument. */
export interface Relation<S extends Stage = Stage> extends Branch<"relation", S> {
  readonly operator: Comparison | "≡";
}

/** With no arguments, `and` is true and `or` is false. */
export interface Logic<S extends Stage = Stage> extends Branch<"logic", S> {
  readonly operator: "and" | "or";
}

/** The arguments of a `matrix` are its rows, as lists. A `record` has a name for each argument. */
export interface List<S extends Stage = Stage> extends Branch<"list", S> {
  readonly shape: "list" | "tuple" | "matrix" | "record";
  readonly names?: readonly string[];
}

/** A nested operation such as `diff(f, x)`. It is replaced by its answer before any method runs. */
export interface Nested<S extends Stage = Stage> extends Branch<"operation", S> {
  readonly name: string;
  /** Keyword arguments whose values are words, such as `dir`. */
  readonly options: Readonly<Record<string, string>>;
}

/** A magnitude, which is the one argument, and its unit. */
export interface Quantity<S extends Stage = Stage> extends Branch<"quantity", S> {
  readonly unit: string;
}

/** `a - b` is `a + (-1)*b`, `a / b` is `a * b**-1`, and `exp(x)` is `E**x`. */
export type Tree<S extends Stage = Stage> =
  | Num
  | Sym
  | Constant
  | Arithmetic<"add", S>
  | Arithmetic<"mul", S>
  | Arithmetic<"pow", S>
  | Call<S>
  | Applied<S>
  | Binder<S>
  | Piecewise<S>
  | Relation<S>
  | Logic<S>
  | List<S>
  | Nested<S>
  | Quantity<S>;

export type Typed = Tree<"typed">;
export type Expr = Tree<"canonical">;

const NO_ARGS: readonly never[] = [];

export function num(value: Rational | number | bigint, decimal?: string): Num {
  const exact = value instanceof Rational ? value : Rational.of(value);
  return { kind: "number", key: `#${exact}`, args: NO_ARGS, size: 1, value: exact, decimal };
}

export function ratio(top: number | bigint, bottom: number | bigint): Num {
  return num(Rational.of(top, bottom));
}

export function sym(name: string, positive = false, assumed?: Assumed): Sym {
  const key = positive ? `${name}'` : name;
  return { kind: "symbol", key, args: NO_ARGS, size: 1, name, positive, assumed };
}

export function constant(name: ConstantName): Constant {
  return { kind: "constant", key: `%${name}`, args: NO_ARGS, size: 1, name };
}

/** Only makes keys unique. */
let rootCount = 0;

/** A number that has no closed form. It is exact to the methods, and is shown in decimals. */
export function numericRoot(locate: () => Complex): Constant {
  const key = `%root${rootCount++}`;
  return { kind: "constant", key, args: NO_ARGS, size: 1, name: "root", locate };
}

function describe(head: string, args: readonly Tree[]): { key: string; size: number } {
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

type Args<S extends Stage> = readonly Tree<S>[];

export function arithmeticNode<S extends Stage = never>(
  kind: "add" | "mul" | "pow",
  args: Args<S>,
  verbatim: boolean,
): Tree<S> {
  const { key, size } = describe(kind, args);
  return { kind, key, args, size, verbatim };
}

/** For arguments that the caller has already put in canonical order. */
export function node(kind: "add" | "mul" | "pow", args: readonly Expr[]): Expr {
  return arithmeticNode(kind, args, false);
}

export function callNode<S extends Stage = never>(name: string, args: Args<S>): Call<S> {
  const { key, size } = describe(`~${name}`, args);
  return { kind: "call", key, args, size, name };
}

export function applied<S extends Stage = never>(
  name: string,
  args: Args<S>,
  orders: readonly number[] = args.map(() => 0),
): Applied<S> {
  return { kind: "applied", ...describe(`?${name}/${orders}`, args), args, name, orders };
}

export function binder<S extends Stage = never>(
  operator: Binder["operator"],
  variable: Sym,
  args: Args<S>,
): Binder<S> {
  const head = `${operator}:${variable.name}`;
  return { kind: "binder", ...describe(head, args), args, operator, variable };
}

export function piecewise<S extends Stage = never>(args: Args<S>): Piecewise<S> {
  return { kind: "piecewise", ...describe("piecewise", args), args };
}

export function relation<S extends Stage = never>(
  operator: Relation["operator"],
  ...args: Tree<S>[]
): Relation<S> {
  return { kind: "relation", ...describe(operator, args), args, operator };
}

export function logic<S extends Stage = never>(operator: "and" | "or", args: Args<S>): Logic<S> {
  return { kind: "logic", ...describe(operator, args), args, operator };
}

export function list<S extends Stage = never>(
  args: Args<S>,
  shape: List["shape"] = "list",
  names?: readonly string[],
): List<S> {
  return { kind: "list", ...describe(`${shape}${names ?? ""}`, args), args, shape, names };
}

export function matrix<S extends Stage = never>(rows: readonly Args<S>[]): List<S> {
  return list(rows.map((row) => list(row)), "matrix");
}

/** Named values, shown as `{x: 4, y: 3}`. */
export function record<S extends Stage = never>(
  entries: Iterable<readonly [string, Tree<S>]>,
): List<S> {
  const pairs = [...entries];
  return list(pairs.map(([, value]) => value), "record", pairs.map(([name]) => name));
}

export function nested<S extends Stage = never>(
  name: string,
  args: Args<S>,
  options: Nested["options"] = {},
): Nested<S> {
  const head = `!${name}${JSON.stringify(options)}`;
  return { kind: "operation", ...describe(head, args), args, name, options };
}

export function quantity<S extends Stage = never>(magnitude: Tree<S>, unit: string): Quantity<S> {
  return { kind: "quantity", ...describe(`[${unit}]`, [magnitude]), args: [magnitude], unit };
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
export const MINUS_INFINITY: Tree<never> = arithmeticNode("mul", [MINUS_ONE, INFINITY], false);
