import { pow, product, sum } from "./arithmetic.ts";
import {
  callNode,
  contains,
  type Expr,
  node,
  num,
  type Operation,
  same,
  type Sym,
  sym,
} from "./expr.ts";
import { call } from "./functions.ts";

/** The node of the same kind as `e` over other arguments, in canonical form. */
export function rebuild(e: Expr, args: readonly Expr[]): Expr {
  if (e.kind === "add") return sum(args);
  if (e.kind === "mul") return product(args);
  if (e.kind === "pow") return pow(args[0], args[1]);
  return e.kind === "call" ? call(e.name, ...args) : e;
}

/** A verbatim tree in canonical form. */
export function canonical(e: Expr): Expr {
  if (e.kind === "number") return e.decimal ? num(e.value) : e;
  return rebuild(e, e.args.map(canonical));
}

/** `e` with `change` applied to each argument. */
export function mapArgs(e: Expr, change: (arg: Expr) => Expr): Expr {
  const args = e.args.map((arg) => change(arg));
  return args.every((arg, i) => arg === e.args[i]) ? e : rebuild(e, args);
}

/** Applies `rule` to every part, innermost first. The rule gives undefined to leave a part alone. */
export function rewrite(e: Expr, rule: (part: Expr) => Expr | undefined): Expr {
  const inner = mapArgs(e, (arg) => rewrite(arg, rule));
  return rule(inner) ?? inner;
}

/** Applies `rule` to the outermost parts that it accepts, and not again to what it gives. */
export function replace(e: Expr, rule: (part: Expr) => Expr | undefined): Expr {
  return rule(e) ?? mapArgs(e, (arg) => replace(arg, rule));
}

export function substitute(e: Expr, target: Expr, value: Expr): Expr {
  return replace(e, (part) => same(part, target) ? value : undefined);
}

/** As {@link rewrite}, but working nothing out. */
export function rewriteVerbatim(e: Expr, rule: (part: Expr) => Expr | undefined): Expr {
  const args = e.args.map((arg) => rewriteVerbatim(arg, rule));
  const isChanged = args.some((arg, i) => arg !== e.args[i]);
  const inner = !isChanged
    ? e
    : e.kind === "call"
    ? callNode(e.name, args)
    : node(e.kind as "add" | "mul" | "pow", args, (e as Operation<"add">).verbatim);
  return rule(inner) ?? inner;
}

/** Puts values in for symbols, all at once, and works nothing out. */
export function substituteVerbatim(e: Expr, values: ReadonlyMap<string, Expr>): Expr {
  return rewriteVerbatim(e, (part) => part.kind === "symbol" ? values.get(part.name) : undefined);
}

/** `e` with the symbols that pass `test` marked positive, and no others. */
export function markPositive(e: Expr, test: (symbol: Sym) => boolean): Expr {
  return replace(
    e,
    (part) =>
      part.kind === "symbol" && part.positive !== test(part)
        ? sym(part.name, !part.positive)
        : undefined,
  );
}

export function unmark(e: Expr): Expr {
  return markPositive(e, () => false);
}

/** The factors or terms that are free of `x`, and those that hold it. */
export function partition(parts: readonly Expr[], x: Expr): [free: Expr[], bound: Expr[]] {
  return [parts.filter((part) => !contains(part, x)), parts.filter((part) => contains(part, x))];
}
