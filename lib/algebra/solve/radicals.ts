import { mul, pow, sub } from "../canonical/arithmetic.ts";
import { replace } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isRadical, rationalOf, same } from "../expression/inspect.ts";
import { type Expr, num } from "../expression/tree.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import { resultant } from "../polynomial/gcd.ts";
import * as P from "../polynomial/poly.ts";
import { Ring } from "../polynomial/ring.ts";
import { candidatesFor, type Search } from "./search.ts";

/** Removes the outermost root by a resultant, which for a square root is isolating it and squaring. */
export function byClearingRoots(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const own = new Ring([f]);
  const [root, ...others] = own.kernels.filter((kernel) =>
    isRadical(kernel) && contains(kernel, search.x)
  ).sort((a, b) => b.size - a.size);
  const index = root && Number(rationalOf(root.args[1])!.denominator);
  // Each root that is cleared at least doubles the degree.
  if (!root || index > 6 || others.length > 3) return undefined;
  const u = freshSymbol(["u"], [f]);
  const inU = replace(
    f,
    (part) =>
      isRadical(part) && same(part.args[0], root.args[0])
        ? pow(u, mul(part.args[1], num(index)))
        : undefined,
  );
  const relation = sub(pow(u, index), root.args[0]);
  const ring = new Ring([inU, relation], [u]);
  const [first, second] = [inU, relation].map((e) => ring.toQuotient(e).top);
  const cleared = ring.toExpr(P.primitive(resultant(first, second, 0)));
  context
    .step`Isolate ${root} and raise both sides to the power ${index}, which may bring in false roots: ${cleared} = 0`;
  return candidatesFor(context, cleared, search);
}
