/** Roots from the last proposer, for an equation that no method solves. */
import { attempt } from "../../numerics/budget.ts";
import { substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { askNerdamer } from "../nerdamer/ask.ts";

/** Those of nerdamer's roots that seem to be roots. It gives decimals as fractions, which are not. */
export function byNerdamerRoots(context: Context, f: Expr, x: Sym): Expr[] | undefined {
  const answer = askNerdamer(context, "solve", f, x);
  const roots = (answer?.kind === "list" ? answer.args : answer ? [answer] : [])
    .filter((root) => !contains(root, x) && attempt(() => vanishes(substitute(f, x, root))));
  if (roots.length === 0) return undefined;
  context.note`These solutions were proposed by nerdamer and checked; there may be others`;
  return roots;
}
