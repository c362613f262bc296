/** Equations that mix a power with an exponential or a logarithm. */
import { call, div, exp, mul, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isNonnegative, toDouble } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import { isCall } from "../expression/inspect.ts";
import { type Expr, MINUS_ONE, ZERO } from "../expression/tree.ts";
import { collect, contains, isConstant } from "../expression/walk.ts";
import { asLinear, cancel } from "../polynomial/forms.ts";
import type { Search } from "./search.ts";

/** The branches of W that may be real at `z`. */
function realBranches(z: Expr): Expr[] {
  const value = toDouble(z);
  const mayHaveTwo = isConstant(z) ? value < 0 && value > -1 / Math.E - 1e-15 : !isNonnegative(z);
  const branches = mayHaveTwo ? [ZERO, MINUS_ONE] : [ZERO];
  return branches.map((branch) => call("LambertW", z, branch));
}

/** a·x + b·log(c·x + d) + e = 0. */
export function byLambertW(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const { x } = search;
  const [log, ...others] = collect(f, (part) => isCall(part, "log") && contains(part, x));
  const [weight, rest] = (log && others.length === 0 && asLinear(f, log)) || [];
  if (!weight || !rest || contains(weight, x)) return undefined;
  const [line, inner] = [asLinear(rest, x), asLinear(log.args[0], x)];
  if (!line || !inner) return undefined;
  // With u = c·x + d this is k·u + log u = m, and so k·u·e^(k·u) = k·e^m.
  const k = cancel(div(line[0], mul(inner[0], weight)));
  const m = expand(sub(mul(k, inner[1]), div(line[1], weight)));
  const z = mul(k, exp(m));
  context.step`Rearrange to ${
    mul(k, log.args[0], exp(mul(k, log.args[0])))
  } = ${z}, which Lambert's W function solves`;
  return realBranches(z).map((w) => div(sub(div(w, k), inner[1]), inner[0]));
}
