import { mul } from "../tree/arithmetic.ts";
import {
  callNode,
  collect,
  contains,
  type Expr,
  isCall,
  MINUS_ONE,
  ONE,
  same,
} from "../tree/expr.ts";
import { replace } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { candidatesFor, type Search } from "./candidates.ts";
import { allOf } from "./isolate.ts";

/** |u| is u or −u, so each is tried. */
export function byCases(f: Expr, search: Search): Expr[] | undefined {
  const [bars] = collect(f, (part) => isCall(part, "Abs", "sign") && contains(part, search.x));
  if (!bars) return undefined;
  const [u] = bars.args;
  const branches = [ONE, MINUS_ONE].map((sign) => withSignOf(u, sign, f));
  step`Where ${u} is positive, ${branches[0]} = 0; where it is negative, ${branches[1]} = 0`;
  return allOf(
    contains(f, callNode("sign", [u])) ? [...branches, u] : branches,
    (branch) => candidatesFor(branch, search),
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
