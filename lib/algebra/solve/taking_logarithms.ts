import { factored } from "../polynomial/forms.ts";
import { logarithmOfSize } from "../simplify/logarithms.ts";
import { neg, product, sub, sum } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import { collect, contains, type Expr, factorsOf, isCall, same, termsOf } from "../tree/expr.ts";
import { replace } from "../tree/substitute.ts";
import { step, tentatively } from "../working.ts";
import { candidatesFor, type Search } from "./candidates.ts";

/** Two terms that cancel have equal sizes, and so equal logarithms of their sizes. */
export function byTakingLogarithms(f: Expr, search: Search): Expr[] | undefined {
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
    step`${left} = ${neg(right)}; take logarithms: ${changed} = 0`;
    return candidatesFor(changed, search);
  };
  const hasVaryingBase = collect(f, isGrowing).some(({ args }) =>
    args.every((arg) => contains(arg, search.x))
  );
  if (!hasVaryingBase) return solved(sizeOf);
  return tentatively(() => solved(logarithmOfSize)) ?? solved(sizeOf);
}
