/** Polynomial systems, by a Gröbner basis that is split wherever it factors. */
import { lastOf } from "../../numbers/lists.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { expand } from "../canonical/expand.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { hasNumericRoot } from "../expression/inspect.ts";
import { type Expr, relation, type Sym, ZERO } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { groebnerBasis } from "../polynomial/groebner.ts";
import * as P from "../polynomial/poly.ts";
import type { Poly } from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import { Ring } from "../polynomial/ring.ts";
import { rootsOfPolynomial } from "./formulas.ts";
import { isPolynomialIn, type Solution, withValues } from "./solutions.ts";

const MOST_BRANCHES = 200;

/** Up a triangular basis from its last unknown. An unknown that no polynomial fixes stays free. */
function backSubstitute(
  context: Context,
  basis: Poly[],
  ring: Ring,
  unknowns: Sym[],
  branch: (extra: Poly) => void,
): Solution[] {
  return unknowns.reduceRight((partials: Solution[], x, i) => {
    const own = basis.filter((p) => P.mainVariable(p) === i).sort((a, b) =>
      P.degreeIn(a, i) - P.degreeIn(b, i)
    );
    return partials.flatMap((partial) => {
      for (const p of own) {
        const polys = P.coefficientsIn(p, i);
        const coefficients = polys.map((c) => {
          const value = withValues(ring.toExpr(c), partial);
          return value.size < 400 && !hasNumericRoot(value) ? expand(value) : value;
        });
        if (vanishes(lastOf(coefficients))) continue;
        if (unknowns.some((free) => contains(lastOf(coefficients), free))) branch(lastOf(polys));
        return rootsOfPolynomial(context, coefficients, x).map((root) =>
          new Map([...partial, [x.name, root]])
        );
      }
      return [partial];
    });
  }, [new Map()]);
}

export function byElimination(
  context: Context,
  equations: Expr[],
  unknowns: Sym[],
): Solution[] | undefined {
  const ring = new Ring(equations, unknowns);
  if (!isPolynomialIn(ring, unknowns)) return undefined;
  const count = unknowns.length;
  const pending = [equations.map((e) => ring.toQuotient(e).top)];
  const [solutions, seen] = [[] as Solution[], new Set<string>()];
  for (let round = 0, polys = pending.pop(); polys; round++, polys = pending.pop()) {
    if (round > MOST_BRANCHES) throw new TooLarge("The system splits into too many cases");
    const basis = groebnerBasis(polys, count).sort((a, b) => P.mainVariable(b) - P.mainVariable(a));
    const shown = basis.map((p) => ring.toExpr(p));
    const key = shown.map(({ key }) => key).join();
    if (seen.has(key) || basis.some((p) => P.mainVariable(p) >= count)) continue;
    seen.add(key);
    context.step`Eliminate unknowns (a Gröbner basis): ${shown.map((e) => relation("=", e, ZERO))}`;
    const reducible = basis.values().map((p) => ({ p, factors: factorPoly(p).factors }))
      .find(({ factors }) => factors.length > 1 || factors[0][1] > 1);
    if (reducible) {
      context.step`Factor, and take each factor in turn: ${ring.toFactored(Q.of(reducible.p))} = 0`;
      pending.push(...reducible.factors.map(([factor]) => [factor, ...basis]));
    } else {solutions.push(...backSubstitute(context, basis, ring, unknowns, (extra) =>
        pending.push([extra, ...basis])));}
  }
  return solutions;
}
