/** Gives `y` and `y'` the variable that they are functions of. */
import { applied, num, type Sym, sym, type Tree, type Typed } from "../expression/tree.ts";
import { collect, partsOfKind, rewriteVerbatim, symbolsOf } from "../expression/walk.ts";

/** The lone symbol that `diff(y, x)` or `dy/dx` differentiates, which must then be a function of x. */
function differentiatedSymbol(e: Tree): Sym | undefined {
  const [y, x] = e.args;
  const isLone = e.kind === "operation" && e.name === "diff" && y.kind === "symbol";
  return isLone && x?.kind === "symbol" && x.name !== y.name ? y : undefined;
}

/** The variable is the one written, else x, else t. */
function variableFor(trees: readonly Typed[], names: ReadonlySet<string>): Sym {
  // Beside bare primes on y, the L of y′(L) = 0 is a place.
  const bare = trees.flatMap((e) => partsOfKind(e, "applied")).filter(({ args }) =>
    args.length === 0
  );
  const isPlace = (e: Tree): boolean =>
    e.kind === "applied" && bare.some(({ name }) => name === e.name) &&
    !/^[xt]$/.test(e.args[0]?.key);
  const written = trees.flatMap((e) =>
    collect(e, (part) => part.kind !== "symbol" && !isPlace(part))
  ).flatMap((e) => {
    if (differentiatedSymbol(e)) return [e.args[1]];
    const isOfSymbol = e.kind === "applied" && names.has(e.name) && e.args[0]?.kind === "symbol";
    return isOfSymbol ? [e.args[0]] : [];
  }).filter((e) => e.kind === "symbol");
  // In y'(a) = 1 the symbol is a place, so a usual letter wins.
  const chosen = written.find(({ name }) => /^[xt]$/.test(name)) ?? written.at(0);
  const free = symbolsOf(...trees).map(({ name }) => name).filter((name) => !names.has(name));
  const usual = ["x", "t"].find((name) => free.includes(name));
  if (chosen && (!usual || /^[xt]$/.test(chosen.name))) return chosen;
  return sym(usual ?? ["x", "t", "s"].find((name) => !names.has(name)) ?? "tau");
}

/** `a_n` and `a_0` as terms of a sequence, once `a_{n-1}` has shown that `a` is one. */
function asTerm({ name }: Sym, sequences: ReadonlySet<string>): Typed | undefined {
  const [, stem, index] = /^([A-Za-z]+)_(\d+|[a-z])$/.exec(name) ?? [];
  if (!sequences.has(stem)) return undefined;
  return applied(stem, [/\d/.test(index) ? num(BigInt(index)) : sym(index)]);
}

/** `defined` are names that have a value, which are not unknown however they are differentiated. */
export function withFunctionsApplied(trees: Typed[], defined: ReadonlySet<string>): Typed[] {
  if (!trees.some(({ key }) => key.includes("{?") || key.includes("{!diff"))) return trees;
  const calls = trees.flatMap((e) => partsOfKind(e, "applied"));
  const lone = trees.flatMap((e) => partsOfKind(e, "operation"))
    .flatMap((e) => differentiatedSymbol(e) ?? []).filter(({ name }) => !defined.has(name));
  const names = new Set([...calls, ...lone].map(({ name }) => name));
  const sequences = new Set(
    calls.filter(({ args }) => args.length === 1 && args[0].size > 1)
      .filter(({ args }) => !/^[xt]$/.test(symbolsOf(args[0])[0]?.name)).map(({ name }) => name),
  );
  const x = variableFor(trees, names);
  const variablesOf = (name: string): Typed[] => {
    const written = trees.flatMap((e) => partsOfKind(e, "operation"))
      .filter((e) => differentiatedSymbol(e)?.name === name).flatMap(({ args }) => args.slice(1));
    const variables = symbolsOf(...written);
    return variables.length > 0 ? variables : [x];
  };
  return trees.map((e) =>
    rewriteVerbatim(e, (part) => {
      if (part.kind === "applied" && part.args.length === 0) {
        return applied(part.name, [x], part.orders);
      }
      if (part.kind !== "symbol") return undefined;
      const isFunction = names.has(part.name) && !defined.has(part.name);
      return isFunction ? applied(part.name, variablesOf(part.name)) : asTerm(part, sequences);
    })
  );
}
