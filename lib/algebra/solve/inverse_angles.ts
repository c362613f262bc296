/** Equations in several inverse circular functions. */
import { add, div, mul, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isCall, nameOf, splitCoefficient, termsOf } from "../expression/inspect.ts";
import { callNode, type Expr, num } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { toPlain } from "../print/text.ts";
import { CIRCULAR, withAnglesOpened } from "../simplify/angles.ts";
import type { Search } from "./search.ts";
import { solvedAs } from "./trigonometric.ts";

/** asin u = v gives u = sin v, and the sine of a sum of inverse functions is algebraic. */
export function byUndoingAnAngle(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const isAngle = (e: Expr): boolean => isCall(e, "asin", "acos", "atan");
  const [free, bound] = partition(termsOf(f), search.x);
  const parts = bound.map(splitCoefficient).sort(([p], [q]) => p.abs().compare(q.abs()));
  if (parts.length < 2 || !parts.every(([, rest]) => isAngle(rest))) return undefined;
  const [scale, angle] = parts[0];
  const others = parts.slice(1).map(([p, rest]) => mul(num(p), rest));
  const value = expand(div(add(...free, ...others), num(scale.neg())));
  const opened = withAnglesOpened(
    callNode(nameOf(angle).slice(1), [value]),
    CIRCULAR,
    parts.map(([, rest]) => rest),
  );
  if (some(opened, (part) => isAngle(part) && contains(part, search.x))) return undefined;
  return solvedAs(
    context,
    sub(angle.args[0], opened),
    search,
    `Isolate ${toPlain(angle)} and undo it`,
  );
}
