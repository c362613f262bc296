/** The variable of an operation, and the parameters beside it. */
import { ReckonerError } from "../../errors.ts";
import { canonical, markPositive } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { infinitySign, same } from "../expression/inspect.ts";
import { type Expr, INFINITY, type Sym, sym, type Tree, type Typed } from "../expression/tree.ts";
import { substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import { toPlain, toText } from "../print/text.ts";
import { readName } from "../syntax/tokens.ts";

/** The variable that was named, or else the only symbol there is. */
export function variableOf(
  context: Context,
  variable: string | undefined,
  ...expressions: Tree[]
): Sym {
  const symbols = symbolsOf(...expressions);
  const names = symbols.map(({ name }) => name);
  if (variable === undefined) {
    if (names.length <= 1) return symbols[0] ?? sym("x");
    throw new ReckonerError(`Name the variable: the expression has ${names.join(", ")}`);
  }
  const name = readName(variable);
  if (names.includes(name)) return symbols[names.indexOf(name)];
  const alike = names.find((other) =>
    other.toLowerCase() === name.toLowerCase() || `d${other}` === name ||
    other.replace("_", "") === name.replace("_", "")
  );
  if (alike) {
    throw new ReckonerError(
      `The variable is ${name}, but the expression has ${alike}: spell them alike`,
    );
  }
  if (names.length) {
    context.note`${name} does not appear, so ${names.join(", ")} ${
      names.length > 1 ? "are" : "is"
    } taken as constant`;
  }
  return sym(name);
}

/** `e` in canonical form with every symbol but `x` taken as positive. */
export function withPositiveParameters(e: Tree, x: Sym): Expr {
  return markPositive(canonical(e), ({ name }) => name !== x.name);
}

/** An argument that must be a symbol. */
export function requireSymbol(e: Tree, operation: string): Sym {
  if (e.kind === "symbol") return e;
  const advice = e.kind === "constant"
    ? `; to use it as one, set assume to "${toPlain(e)} real"`
    : "";
  throw new ReckonerError(
    `${operation} needs a variable where it has ${toText(e).slice(0, 60)}${advice}`,
  );
}

/** The symbols among some arguments, and those that start a range such as `(x, 0, 1)`. */
export function variablesAmong(args: readonly Tree[]): Tree[] {
  return args.map((arg) => arg.kind === "list" ? arg.args[0] : arg).filter((arg) =>
    arg?.kind === "symbol"
  );
}

/** Refuses a statement or `oo` where a value belongs. */
export function requireValue(e: Typed): Typed {
  if (e.kind === "relation" || e.kind === "logic") {
    const sign = e.kind === "relation" ? `"${e.operator}"` : "a statement";
    throw new ReckonerError(
      `Expected an expression but found ${sign}: send one side, or use solve for an equation`,
    );
  }
  const holdsInfinity = (part: Tree): boolean =>
    same(part, INFINITY) ||
    (part.kind !== "binder" && part.kind !== "relation" && part.args.some(holdsInfinity));
  if (!e.key.includes(INFINITY.key) || !holdsInfinity(e)) return e;
  throw new ReckonerError(
    "oo is not a number: it can only be a whole bound of an integral, or the point of a limit or series",
  );
}

/** One expression, which is no list. */
export function requireScalar(e: Typed): Typed {
  if (requireValue(e).kind !== "list") return e;
  throw new ReckonerError("Expected one expression but found a list");
}

/** An expression, `oo` or `-oo`. */
export function requirePlace(e: Typed): Typed {
  return infinitySign(e) ? e : requireScalar(e);
}

/** A symbol as it is assumed, except that it may lie between the whole numbers. */
export function asReal(x: Sym): Sym {
  return x.assumed?.isInteger
    ? sym(x.name, false, { ...x.assumed, isInteger: false, parity: undefined })
    : x;
}

export function withRealParameters(e: Typed): Typed {
  const integers = symbolsOf(e).filter(({ assumed }) => assumed?.isInteger);
  return integers.length > 0
    ? substituteVerbatim(e, new Map(integers.map((n) => [n.name, asReal(n)])))
    : e;
}
