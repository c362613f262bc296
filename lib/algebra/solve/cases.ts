import { allOf } from "../all_of.ts";
import { mul } from "../canonical/arithmetic.ts";
import { replace } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isCall, same } from "../expression/inspect.ts";
import { callNode, type Expr, MINUS_ONE, ONE } from "../expression/tree.ts";
import { collect, contains } from "../expression/walk.ts";
import { candidatesFor, type Search } from "./search.ts";

/** |u| is u or −u, so each is tried. */
export function byCases(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const [bars] = collect(f, (part) => isCall(part, "Abs", "sign") && contains(part, search.x));
  if (!bars) return undefined;
  const [u] = bars.args;
  const branches = [ONE, MINUS_ONE].map((sign) => withSignOf(u, sign, f));
  context.step`Where ${u} is positive, ${branches[0]} = 0; where it is negative, ${
    branches[1]
  } = 0`;
  return allOf(
    contains(f, callNode("sign", [u])) ? [...branches, u] : branches,
    (branch) => candidatesFor(context, branch, search),
  );
}

/** `e` as it is where `u` has the given sign. */
export function withSignOf(u: Expr, sign: Expr, e: Expr): Expr {
  return replace(
    e,
    (part) =>
      isCall(part, "Abs", "sign") && same(part.args[0], u)
        ? mul(sign, isCall(part, "Abs") ? u : ONE)
        : undefined,
  );
}
