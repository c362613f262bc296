/** The one walk over trees. Only `withArgs` and `scopeOf` know the kinds of node. */
import { meaningOf } from "./function_record.ts";
import {
  applied,
  arithmeticNode,
  type Binder,
  binder,
  callNode,
  list,
  logic,
  nested,
  piecewise,
  quantity,
  relation,
  type Stage,
  type Sym,
  sym,
  type Tree,
} from "./tree.ts";

/** The node of the same kind as `e` over other arguments, with nothing worked out. */
export function withArgs<S extends Stage>(e: Tree, args: readonly Tree<S>[]): Tree<S> {
  switch (e.kind) {
    case "number":
    case "symbol":
    case "constant":
      return e;
    case "add":
    case "mul":
    case "pow":
      return arithmeticNode(e.kind, args, e.verbatim);
    case "call":
      return callNode(e.name, args);
    case "applied":
      return applied(e.name, args, e.orders);
    case "binder":
      return binder(e.operator, e.variable, args);
    case "piecewise":
      return piecewise(args);
    case "relation":
      return relation(e.operator, ...args);
    case "logic":
      return logic(e.operator, args);
    case "list":
      return list(args, e.shape, e.names);
    case "operation":
      return nested(e.name, args, e.options);
    case "quantity":
      return quantity(args[0], e.unit);
  }
}

/** How many of a binder's first arguments its variable is bound in. */
export function scopeOf({ operator }: Binder): number {
  switch (operator) {
    case "RootSum":
      return 2;
    case "Integral":
      return 1;
  }
}

/** `e` with `change` applied to each argument, and nothing worked out. */
export function mapVerbatim<S extends Stage>(
  e: Tree<S>,
  change: (arg: Tree<S>, index: number) => Tree<S>,
): Tree<S> {
  const args = e.args.map(change);
  return args.every((arg, i) => arg === e.args[i]) ? e : withArgs(e, args);
}

/** Applies `rule` to every part, innermost first. The rule gives undefined to leave a part alone. */
export function rewriteVerbatim<S extends Stage = never>(
  e: Tree<S>,
  rule: (part: Tree<S | "typed">) => Tree<S | "typed"> | undefined,
): Tree<S | "typed"> {
  const inner = mapVerbatim<S | "typed">(e, (arg) => rewriteVerbatim<S | "typed">(arg, rule));
  return rule(inner) ?? inner;
}

/** Puts values in for free symbols, all at once, and works nothing out. */
export function substituteVerbatim<S extends Stage = never, T extends Stage = never>(
  e: Tree<S>,
  values: ReadonlyMap<string, Tree<T>>,
): Tree<S | T | "typed"> {
  type Mixed = S | T | "typed";
  if (e.kind === "symbol") return values.get(e.name) ?? e;
  if (e.kind !== "binder") return mapVerbatim<Mixed>(e, (arg) => substituteVerbatim(arg, values));
  // The variable is renamed if a value would otherwise be caught by it.
  const isCaught = [...values.values()].some((value) => mentions(value, e.variable));
  const variable = isCaught ? freshSymbol(["t", "u", "v"], [e, ...values.values()]) : e.variable;
  const inside = new Map(values).set(e.variable.name, variable);
  const args = e.args.map((arg, i) => substituteVerbatim(arg, i < scopeOf(e) ? inside : values));
  return binder(e.operator, variable, args);
}

/** Whether `test` holds for `e` or any part of it. */
export function some<S extends Stage = never>(
  e: Tree<S>,
  test: (part: Tree<S>) => boolean,
): boolean {
  return test(e) || e.args.some((arg) => some(arg, test));
}

export function contains(e: Tree, part: Tree): boolean {
  return e.size <= part.size ? e.key === part.key : e.args.some((arg) => contains(arg, part));
}

export function distinct<T extends Tree>(items: Iterable<T>): T[] {
  const byKey = new Map<string, T>();
  for (const item of items) byKey.set(item.key, item);
  return [...byKey.values()];
}

/** The distinct parts of `e` that pass `test`, innermost first. */
export function collect<S extends Stage = never>(
  e: Tree<S>,
  test: (part: Tree<S>) => boolean,
): Tree<S>[] {
  const found: Tree<S>[] = [];
  const visit = (part: Tree<S>): void => {
    for (const arg of part.args) visit(arg);
    if (test(part)) found.push(part);
  };
  visit(e);
  return found.length > 1 ? distinct(found) : found;
}

/** The distinct parts of one kind, innermost first. */
export function partsOfKind<S extends Stage, Kind extends Tree["kind"]>(
  e: Tree<S>,
  kind: Kind,
): Extract<Tree<S>, { kind: Kind }>[] {
  return collect(e, (part) => part.kind === kind) as Extract<Tree<S>, { kind: Kind }>[];
}

/** The free symbols, by name. */
export function symbolsOf(...expressions: Tree[]): Sym[] {
  const found = new Map<string, Sym>();
  const visit = (e: Tree): void => {
    if (e.kind === "symbol") found.set(e.name, e);
    else if (e.kind !== "binder") { for (const arg of e.args) visit(arg); }
    else {
      parametersBeside(e.variable, ...e.args.slice(0, scopeOf(e))).forEach(visit);
      e.args.slice(scopeOf(e)).forEach(visit);
    }
  };
  expressions.forEach(visit);
  return [...found.values()].sort((a, b) => a.name < b.name ? -1 : 1);
}

/** The free symbols other than `x`. */
export function parametersBeside(x: Sym, ...expressions: Tree[]): Sym[] {
  return symbolsOf(...expressions).filter(({ name }) => name !== x.name);
}

/** Whether `x` is among the free symbols, marked positive or not. */
export function mentions(e: Tree, x: Sym): boolean {
  if (e.kind === "symbol") return e.name === x.name;
  const first = e.kind === "binder" && e.variable.name === x.name ? scopeOf(e) : 0;
  return e.args.some((arg, i) => i >= first && mentions(arg, x));
}

/** Whether `e` has neither a free symbol nor an unknown function. */
export function isConstant(e: Tree): boolean {
  if (e.kind === "symbol" || e.kind === "applied") return false;
  if (e.kind !== "binder") return e.args.every(isConstant);
  return symbolsOf(e).length === 0 && !some(e, ({ kind }) => kind === "applied");
}

/** A symbol that none of `taken` uses, named by the first free letter of `letters` if possible. */
export function freshSymbol(letters: string[], taken: Tree[], positive = false): Sym {
  const used = new Set(taken.flatMap((e) => partsOfKind(e, "symbol")).map(({ name }) => name));
  let name = letters.find((letter) => !used.has(letter));
  for (let i = 1; name === undefined || used.has(name); i++) name = `${letters[0]}${i}`;
  return sym(name, positive);
}

/** The distinct parts that hold `x`, innermost first, with shorthand read as what it stands for. */
export function partsWith(x: Sym, ...trees: Tree[]): Tree[] {
  const found = new Map<string, Tree>();
  const visit = (e: Tree): void => {
    if (found.has(e.key) || !mentions(e, x)) return;
    const meaning = meaningOf(e);
    if (meaning) return visit(meaning);
    e.args.slice(e.kind === "binder" ? scopeOf(e) : 0).forEach(visit);
    found.set(e.key, e);
  };
  trees.forEach(visit);
  return [...found.values()];
}
