/** All that is known of one function, and the table in which every algorithm looks it up. */
import type { Notation } from "../../export/notation.ts";
import type { Complex } from "../../numerics/complex.ts";
import type { Bounds, Interval } from "../../numerics/interval.ts";
import { isExp, isZero, literalOf } from "./inspect.ts";
import { type Expr, num, PI, type Tree } from "./tree.ts";
import { verbatim } from "./verbatim.ts";

/** A place where a function is not smooth: where `at` is zero, or any whole multiple of `spacing`. */
export interface Break {
  /** At an `edge` the function stops being real. */
  kind: "corner" | "jump" | "pole" | "edge";
  at: Tree;
  spacing?: Tree;
  /** Set when the positive multiples of `spacing` are not breaks. */
  stopsAtZero?: boolean;
}

/** How to expand a function in its main argument `u`. `parameters` are the other arguments. */
export interface SeriesRules {
  /** Set when its derivatives hold the function again, so that they must be taken one by one. */
  isSelfReferring?: boolean;
  /**
   * The same value in terms that have a plain series, where `u` tends to `at`, or without `at`
   * grows. `sign` gives the sign of `u` there.
   */
  rewritten?(u: Expr, at: Expr | undefined, sign: () => Expr, parameters: Expr[]): Expr | undefined;
  /** A series at zero that differentiation cannot give, perhaps with log(u) or log|u| added. */
  atZero?: { coefficient(k: number): Expr; logarithm?: "principal" | "of the size" };
  /** The first terms as `u` runs to infinity with `sign`. The checker catches a limit that needs more. */
  atInfinity?(u: Expr, sign: Expr, parameters: Expr[]): Expr | undefined;
}

/** The printer's ways to set a part. */
export interface Typesetter {
  whole(e: Tree): Notation;
  /** In brackets unless it can carry an exponent as it is. */
  base(e: Tree): Notation;
  applied(head: Notation, args: readonly Tree[]): Notation;
}

export interface FunctionRecord {
  /** SymPy's, where it has one. It is read in any letter case. */
  name: string;
  /** Other names, in lower case. */
  spellings?: string[];
  /** Those of its names that are as often a quantity, and so are the function only before a bracket. */
  alsoSymbols?: string[];
  /** A letter that names it with its first argument as a subscript, as `J` does in `J0(x)`. */
  letter?: string;
  /** The least and the most arguments; one unless given. With no most, a list may stand for them. */
  arity?: readonly [least: number, most: number];
  /** The lengths of the tuples in which its first arguments are written, as in `hyper((a, b), (c,), z)`. */
  tuples?: readonly number[];
  /** The argument that `parity`, `bounds`, `slope`, `series` and `inverse` speak of; 0 unless given. */
  main?: number;
  /** Says why the function is not known for these arguments, if it is not. */
  objection?(args: readonly Tree[]): string | undefined;

  /** Makes it shorthand: methods and checker both read this in its place, and need nothing below. */
  meaning?(...args: Tree[]): Tree;
  /** The same value in simpler functions, for the algorithms that have no rule for this one. */
  plainly?(...args: Tree[]): Tree | undefined;
  parity?: "odd" | "even";
  /** Its exact value or canonical form, where that is not the call itself. */
  exact?(...args: Expr[]): Expr | undefined;

  /** Its value with an error bound. */
  ball?(...args: Complex[]): Complex;
  /** For a value that must not be worked out from the inside. `at` gives the value of a part. */
  ballOfParts?(args: readonly Tree[], at: (part: Tree) => Complex): Complex | undefined;
  /** Bounds on its real values over a range. Without them it may be anything, which proves nothing. */
  bounds?(range: Interval, ...parameters: number[]): Bounds;
  /** Its corners, jumps, poles and the edges of its real domain. */
  breaks?(...args: Tree[]): Break[];
  /** What may be added to its argument without changing its value. */
  period?: Tree;
  /** Set when it is one formula on the whole plane, poles apart. */
  isMeromorphic?: boolean;
  /** For which arguments it is surely real. */
  realFor?: "any" | "real" | "nonnegative";
  sign?: "of the argument" | "positive" | "positive for positive" | "nonnegative";

  /** Its derivative in the main argument, while the others stay fixed. */
  slope?(...args: Expr[]): Expr;
  /** For a function that can be differentiated in every argument: all its partial derivatives. */
  gradient?(...args: Expr[]): Expr[];
  series?: SeriesRules;
  /** Every real argument at which it takes `value` is among these. `turn` is π times any whole number. */
  inverse?(value: Expr, turn: () => Expr): Expr[];

  /** How LaTeX and MathML set it, if not as its name and bracketed arguments. */
  layOut?(args: readonly Tree[], set: Typesetter): Notation;
  /** Its place among factors and terms in SymPy's order; after all that have one, unless given. */
  printRank?: number;
}

/** Filled once, as `functions/mod.ts` loads. The records need the arithmetic, which needs this table. */
const RECORDS = new Map<string, FunctionRecord>();

export function register(record: FunctionRecord): void {
  if (RECORDS.has(record.name)) throw new Error(`${record.name} has two records`);
  RECORDS.set(record.name, record);
}

export function recordOf(name: string): FunctionRecord {
  const record = RECORDS.get(name);
  if (!record) throw new Error(`${name} has no record`);
  return record;
}

export function hasRecord(name: string): boolean {
  return RECORDS.has(name);
}

const meanings = new WeakMap<Tree, Tree | undefined>();

/** What a call of shorthand stands for; undefined for anything else. */
export function meaningOf(e: Tree): Tree | undefined {
  if (e.kind !== "call") return undefined;
  const { meaning } = recordOf(e.name);
  if (meaning && !meanings.has(e)) meanings.set(e, meaning(...e.args));
  return meaning && meanings.get(e);
}

/** The breaks of the outermost node of `e`. */
export function breaksOf(e: Tree): Break[] {
  if (e.kind === "call") return recordOf(e.name).breaks?.(...e.args) ?? [];
  if (e.kind === "relation") return [{ kind: "jump", at: verbatim.sub(e.args[0], e.args[1]) }];
  if (e.kind !== "pow" || isExp(e)) return [];
  const [base, exponent] = [e.args[0], literalOf(e.args[1])];
  if (isZero(base)) return [{ kind: "jump", at: e.args[1] }];
  if (exponent?.sign === -1) return [{ kind: "pole", at: base }];
  return exponent?.isInteger ? [] : [{ kind: "edge", at: base }];
}

/** The `breaks` of a function of one argument that has them at these values. */
export function breaksAt(kind: Break["kind"], ...values: number[]): (u: Tree) => Break[] {
  return (u) => values.map((value) => ({ kind, at: value ? verbatim.add(u, num(-value)) : u }));
}

/** What is zero at a break, and nowhere else. */
export function guardOf({ at, spacing }: Break): Tree {
  return spacing ? verbatim.call("sin", verbatim.div(verbatim.mul(PI, at), spacing)) : at;
}
