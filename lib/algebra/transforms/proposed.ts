/** Transforms from the last proposer, for what no table here has. */
import { call } from "../canonical/arithmetic.ts";
import type { Context } from "../context.ts";
import { isCall } from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains, mentions, some } from "../expression/walk.ts";
import { askNerdamer } from "../nerdamer/ask.ts";
import { exponentialTerms } from "./exponential_terms.ts";
import { growthOf, type Pair, pairOf } from "./pairs.ts";

/** Whether `e` may grow as fast as an exponential of `t`. */
function mayGrowFast(e: Expr, t: Sym): boolean {
  return some(e, (part) =>
    contains(part, t) &&
    (part.kind === "pow"
      ? contains(part.args[1], t)
      : part.kind === "call" && !isCall(part, ...SLOW_FUNCTIONS)));
}

const SLOW_FUNCTIONS = ["sin", "cos", "log", "atan", "erf", "Si", "Ci", "Abs"];

/** nerdamer gives no region, so a pair is made only where the growth can be read from `time`. */
function pairsFor(time: Expr, image: Expr, t: Sym): Pair[] | undefined {
  const terms = exponentialTerms(time, t);
  if (terms.length === 0 || terms.some(({ other }) => mayGrowFast(other, t))) return undefined;
  const growths = terms.map(({ rate }) => growthOf(rate));
  const [abscissa, frequency] = (["abscissa", "frequency"] as const).map((field) =>
    growths.map((growth) => growth[field]).reduce((a, b) => call("Max", a, b))
  );
  return [pairOf(time, image, { abscissa, frequency })];
}

export function byProposedImage(context: Context, f: Expr, t: Sym, s: Sym): Pair[] | undefined {
  const image = askNerdamer(context, "laplace", f, t, s);
  return image && !mentions(image, t) ? pairsFor(f, image, t) : undefined;
}

export function byProposedOriginal(
  context: Context,
  image: Expr,
  t: Sym,
  s: Sym,
): Pair[] | undefined {
  const time = askNerdamer(context, "ilt", image, s, t);
  return time && !mentions(time, s) ? pairsFor(time, image, t) : undefined;
}
