import { neg } from "../tree/arithmetic.ts";
import { collect, contains, type Expr, isCall } from "../tree/expr.ts";
import { substitute } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { candidatesFor, type Search } from "./candidates.ts";
import { allOf } from "./isolate.ts";

/** |u| is u or −u, so each is tried. */
export function byCases(f: Expr, search: Search): Expr[] | undefined {
  const [bars] = collect(f, (part) => isCall(part, "Abs") && contains(part, search.x));
  if (!bars) return undefined;
  return allOf([bars.args[0], neg(bars.args[0])], (inside) => {
    const branch = substitute(f, bars, inside);
    step`Where ${bars} = ${inside}: ${branch} = 0`;
    return candidatesFor(branch, search);
  });
}
