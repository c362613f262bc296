/** Equations in which the unknown appears only through one expression, as in u·e^u = 3 with u = x² + x. */
import { allOf } from "../all_of.ts";
import { div, exp, mul, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition, rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import {
  factorsOf,
  isCall,
  isExp,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import { type Expr, num, ONE, type Sym } from "../expression/tree.ts";
import { collect, contains, distinct, freshSymbol } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asLinear, isRationalIn } from "../polynomial/forms.ts";
import { occurrences, undo } from "./isolate.ts";
import { candidatesFor, candidatesIn, type Search } from "./search.ts";

const MOST_TRIED = 4;
/** The method is tried on the equation as asked and on its factors, not on what other methods make of it. */
const MOST_DEPTH = 2;

/** What stands in an exponent, under a logarithm or in a power's base, less any constant term and factor. */
function innerExpressions(f: Expr, x: Sym): Expr[] {
  const inside = collect(
    f,
    (part) => contains(part, x) && (part.kind === "pow" || part.kind === "call"),
  )
    .map((part) => part.args[isExp(part) ? 1 : 0]);
  const cores = inside.flatMap((u) => {
    const varying = partition(termsOf(u), x)[1];
    const [scale] = splitCoefficient(varying[0] ?? ONE);
    const core = expand(div(sum(varying), num(scale)));
    return [u, core, ...varying.map((term) => product(partition(factorsOf(term), x)[1]))];
  });
  const isRepeated = (u: Expr): number => Number(occurrences(f, u) > 1);
  const logs = collect(f, (part) => isCall(part, "log"));
  return distinct([...cores, ...logs]).filter((u) => contains(u, x) && !asLinear(u, x))
    .sort((a, b) => isRepeated(b) - isRepeated(a) || b.size - a.size).slice(0, MOST_TRIED);
}

/** `f` with `u` written as `name`, in each of the ways that may remove `x`. */
function* rewritings(
  context: Context,
  f: Expr,
  u: Expr,
  name: Sym,
  search: Search,
): Generator<Expr> {
  const direct = substitute(f, u, name);
  yield direct;
  // One term of a sum, or one exponential factor of a product, is what is left of u without the rest.
  for (const term of u.kind === "add" ? u.args : []) {
    const [scale, rest] = splitCoefficient(term);
    if (contains(rest, search.x) && !same(rest, search.x)) {
      yield expand(substitute(f, rest, div(sub(name, sub(u, term)), num(scale))));
    }
  }
  for (const growth of u.kind === "mul" ? u.args.filter(isExp) : []) {
    const standIn = div(mul(name, growth), u);
    yield rewrite(
      direct,
      (part) =>
        isExp(part) && termsOf(part.args[1]).some((term) => same(term, growth.args[1]))
          ? mul(standIn, exp(sub(part.args[1], growth.args[1])))
          : undefined,
    );
  }
  const inverses = occurrences(u, search.x) === 1
    ? context.quietly(() => undo(context, u, name, search))
    : [];
  if (inverses?.length === 1 && !contains(inverses[0], search.turns)) {
    yield substitute(direct, search.x, inverses[0]);
  }
}

export function byInnerExpression(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const { x, turns } = search;
  if (search.depth > MOST_DEPTH) return undefined;
  const name = freshSymbol(["u", "v", "w"], [f, turns]);
  for (const u of innerExpressions(f, x)) {
    const found = context.tentatively(() => {
      const changed = rewritings(context, f, u, name, search).find((own) => !contains(own, x));
      if (!changed) return undefined;
      context.step`Put ${name} = ${u}: ${changed} = 0`;
      const values = candidatesIn(context, name, changed, search);
      if (values?.some((value) => contains(value, turns))) return undefined;
      return values && allOf(values, (value) => candidatesFor(context, sub(u, value), search));
    }, 10 * FORM_ALLOWANCE);
    if (found) return found;
  }
}

/** Whether `x` appears only inside copies of one sum that is no polynomial. */
export function repeatsOnePart(f: Expr, x: Sym): boolean {
  const isWhole = (u: Expr): boolean =>
    occurrences(f, u) > 1 && occurrences(f, u) * occurrences(u, x) === occurrences(f, x);
  return collect(f, (part) => part.kind === "add" && !isRationalIn(part, x)).some(isWhole);
}
