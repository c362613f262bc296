import { neg, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { replace } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { factorsOf, isCall, same, termsOf } from "../expression/inspect.ts";
import type { Expr } from "../expression/tree.ts";
import { collect, contains } from "../expression/walk.ts";
import { factored } from "../polynomial/forms.ts";
import { logarithmOfSize } from "../simplify/logarithms.ts";
import { candidatesFor, type Search } from "./search.ts";

/** Two terms that cancel have equal sizes, and so equal logarithms of their sizes. */
export function byTakingLogarithms(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const isGrowing = (factor: Expr): boolean =>
    factor.kind === "pow" && contains(factor, search.x) && factor.args[1].kind !== "number";
  const groups = Map.groupBy(termsOf(f), (term) => product(factorsOf(term).filter(isGrowing)).key);
  if (groups.size !== 2) return undefined;
  const [left, right] = [...groups.values()].map((terms) => factored(sum(terms)));
  const sizeOf = (side: Expr): Expr =>
    replace(
      logarithmOfSize(side),
      (part) =>
        isCall(part, "Abs") &&
          (!contains(part, search.x) ||
            collect(f, isGrowing).some(({ args }) => same(args[0], part.args[0])))
          ? part.args[0]
          : undefined,
    );
  const solved = (logarithm: (side: Expr) => Expr): Expr[] | undefined => {
    const changed = expand(sub(logarithm(left), logarithm(right)));
    context.step`${left} = ${neg(right)}; take logarithms: ${changed} = 0`;
    return candidatesFor(context, changed, search);
  };
  const hasVaryingBase = collect(f, isGrowing).some(({ args }) =>
    args.every((arg) => contains(arg, search.x))
  );
  if (!hasVaryingBase) return solved(sizeOf);
  return context.tentatively(() => solved(logarithmOfSize)) ?? solved(sizeOf);
}
