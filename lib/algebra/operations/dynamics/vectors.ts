/** An unknown vector, as in x′ = A·x, written out as its entries. */
import type { Context } from "../../context.ts";
import { applied, list, matrix, type Sym, type Tree, type Typed } from "../../expression/tree.ts";
import { partsOfKind, rewriteVerbatim, symbolsOf } from "../../expression/walk.ts";

/** The symbols in which functions are differentiated. A value for one waits until the equation is solved. */
export function differentiatedIn(args: readonly Tree[]): Sym[] {
  const derivatives = args.flatMap((e) => e.key.includes("{?") ? partsOfKind(e, "applied") : []);
  return symbolsOf(
    ...derivatives.filter(({ orders }) => orders.some(Boolean)).flatMap((use) => use.args),
  );
}

/** Statements in which a lone differentiated name stands beside a square matrix, with that name as a column. */
export function withVectorsOpened(context: Context, statements: Typed[]): Typed[] {
  const whole = list(statements);
  if (!whole.key.includes("{matrix") || !whole.key.includes("{?")) return statements;
  const uses = partsOfKind(whole, "applied");
  const square = partsOfKind(whole, "list").find(({ shape, args }) =>
    shape === "matrix" && args.length === args[0].args.length
  );
  const [name, other] = new Set(
    uses.filter((use) => use.orders.some(Boolean) || whole.key.includes(`{!diff{} ${use.key}`)).map(
      (use) => use.name,
    ),
  );
  if (!square || !name || other) return statements;
  const names = square.args.map((_, i) => `${name}${i + 1}`);
  context.note`Read ${name} as a vector with the entries ${names.join(", ")}`;
  return statements.map((e) =>
    rewriteVerbatim(
      e,
      (part) =>
        part.kind === "applied" && part.name === name
          ? matrix(names.map((own) => [applied(own, part.args, part.orders)]))
          : undefined,
    )
  );
}
