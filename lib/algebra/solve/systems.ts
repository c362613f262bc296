/** Candidate solutions of systems. As with one equation, the caller puts them back. */
import { attempt, TooLarge } from "../budget.ts";
import type { Solution } from "../check/system.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asLinear } from "../polynomial/forms.ts";
import { groebnerBasis } from "../polynomial/groebner.ts";
import { rowReduce } from "../polynomial/linear.ts";
import * as P from "../polynomial/poly.ts";
import type { Poly } from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import type { Quotient } from "../polynomial/quotient.ts";
import { Ring } from "../polynomial/ring.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { add, mul, sub, sum } from "../tree/arithmetic.ts";
import { expand, expandOutside } from "../tree/expand.ts";
import {
  callNode,
  contains,
  type Expr,
  hasNumericRoot,
  isConstant,
  same,
  type Sym,
  ZERO,
} from "../tree/expr.ts";
import { replace, substitute } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { firstAnswer, note, step, tentatively } from "../working.ts";
import { candidatesFor, searchFor } from "./candidates.ts";
import { rootsOfPolynomial } from "./formulas.ts";
import { allOf, occurrences } from "./isolate.ts";

const MOST_BRANCHES = 200;

function isPolynomialIn(ring: Ring, unknowns: readonly Sym[]): boolean {
  return ring.kernels.every((kernel, i) =>
    i < unknowns.length ? same(kernel, unknowns[i]) : !unknowns.some((x) => contains(kernel, x))
  );
}

function byRowReduction(equations: Expr[], unknowns: Sym[]): Solution[] | undefined {
  const ring = new Ring(equations, unknowns);
  const tops = equations.map((e) => ring.toQuotient(e).top);
  const isLinear = (p: Poly): boolean =>
    P.termsOf(p).every(({ powers }) =>
      powers.reduce((n, [v, k]) => v < unknowns.length ? n + k : n, 0) <= 1
    );
  if (!isPolynomialIn(ring, unknowns) || !tops.every(isLinear)) return undefined;
  const rows = tops.map((p) => [
    ...unknowns.map((_, i) => Q.of(P.coefficientsIn(p, i)[1] ?? P.ZERO)),
    Q.of(P.neg(unknowns.reduce((rest, _, i) => P.coefficientsIn(rest, i)[0], p))),
  ]);
  const sidesOf = (
    row: Quotient[],
  ): Expr[] => [
    sum(unknowns.map((x, i) => mul(ring.toFraction(row[i]), x))),
    ring.toFraction(row.at(-1)!),
  ];
  const show = (how: string): void => {
    if (rows.length <= 8) step`${how}: ${rows.map((row) => callNode("Eq", sidesOf(row)))}`;
  };
  show("Gather the unknowns on the left");
  const isNil = (entry: Quotient): boolean =>
    P.isNumber(entry.top) ? Q.isZero(entry) : vanishes(ring.toExpr(entry.top));
  const pivots = rowReduce(
    rows,
    isNil,
    (column) => show(`Eliminate ${unknowns[column].name} from all equations but one`),
  );
  if (!pivots) {
    step`The equations contradict each other`;
    if (ring.kernels.slice(unknowns.length).some((kernel) => !isConstant(kernel))) {
      note`There may be solutions for special values of the parameters`;
    }
    return [];
  }
  return [
    new Map(pivots.map((column, i) => {
      const [left, right] = sidesOf(rows[i]);
      return [unknowns[column].name, add(sub(right, left), unknowns[column])];
    })),
  ];
}

export function withValues(e: Expr, solution: Solution): Expr {
  return replace(e, (part) => part.kind === "symbol" ? solution.get(part.name) : undefined);
}

/** Up a triangular basis from its last unknown. An unknown that no polynomial fixes stays free. */
function backSubstitute(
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
        if (vanishes(coefficients.at(-1)!)) continue;
        if (unknowns.some((free) => contains(coefficients.at(-1)!, free))) branch(polys.at(-1)!);
        return rootsOfPolynomial(coefficients, x).map((root) =>
          new Map([...partial, [x.name, root]])
        );
      }
      return [partial];
    });
  }, [new Map()]);
}

function byElimination(equations: Expr[], unknowns: Sym[]): Solution[] | undefined {
  const ring = new Ring(equations, unknowns);
  if (!isPolynomialIn(ring, unknowns)) return undefined;
  const count = unknowns.length;
  const pending = [equations.map((e) => ring.toQuotient(e).top)];
  const [solutions, seen] = [[] as Solution[], new Set<string>()];
  for (let round = 0; pending.length > 0; round++) {
    if (round > MOST_BRANCHES) throw new TooLarge("The system splits into too many cases");
    const basis = groebnerBasis(pending.pop()!, count).sort((a, b) =>
      P.mainVariable(b) - P.mainVariable(a)
    );
    const shown = basis.map((p) => ring.toExpr(p));
    const key = shown.map(({ key }) => key).join();
    if (seen.has(key) || basis.some((p) => P.mainVariable(p) >= count)) continue;
    seen.add(key);
    step`Eliminate unknowns (a Gröbner basis): ${shown.map((e) => callNode("Eq", [e, ZERO]))}`;
    const reducible = basis.values().map((p) => ({ p, factors: factorPoly(p).factors }))
      .find(({ factors }) => factors.length > 1 || factors[0][1] > 1);
    if (reducible) {
      step`Factor, and take each factor in turn: ${ring.toFactored(Q.of(reducible.p))} = 0`;
      pending.push(...reducible.factors.map(([factor]) => [factor, ...basis]));
    } else {solutions.push(...backSubstitute(basis, ring, unknowns, (extra) =>
        pending.push([extra, ...basis])));}
  }
  return solutions;
}

/** Solves the simplest equation for one unknown and puts the result into the others. */
function bySubstituting(equations: Expr[], unknowns: Sym[]): Solution[] | undefined {
  const choices = equations.flatMap((e) =>
    unknowns.filter((x) => contains(e, x)).map((x) => {
      const [slope] = asLinear(e, x) ?? [];
      return { e, x, cost: (slope && isConstant(slope) ? 0 : 100 * occurrences(e, x)) + e.size };
    })
  ).sort((a, b) => a.cost - b.cost);
  for (const { e, x } of choices.slice(0, 4)) {
    const found = tentatively(() => {
      const search = searchFor(x, ...equations);
      step`Solve ${e} = 0 for ${x}`;
      const values = candidatesFor(e, search);
      const isExact = values && !search.metIdentity && !search.range &&
        !values.some((value) => contains(value, search.turns));
      return !isExact ? undefined : allOf(
        values.map((value) =>
          hasNumericRoot(value) ? value : expandOutside(withLogarithmsOpened(value))
        ),
        (value) => {
          const others = equations.filter((other) => other !== e).map((other) =>
            substitute(other, x, value)
          );
          if (others.length) {
            step`Put ${x} = ${value} into the rest: ${
              others.map((other) => callNode("Eq", [other, ZERO]))
            }`;
          }
          return systemCandidates(others, unknowns.filter((other) => other !== x))
            ?.flatMap((rest) =>
              attempt(() => [new Map([...rest, [x.name, withValues(value, rest)]])]) ?? []
            );
        },
      );
    });
    if (found) return found;
  }
}

/** `equations` each equal zero. */
export function systemCandidates(equations: Expr[], unknowns: Sym[]): Solution[] | undefined {
  const open = equations.filter((e) => unknowns.some((x) => contains(e, x)));
  if (!equations.every((e) => open.includes(e) || vanishes(e))) return [];
  if (open.length === 0) return [new Map()];
  // Two equations, one of which gives an unknown outright, are solved as they are by hand.
  const isDirect = open.length === unknowns.length &&
    (open.length === 1 ||
      (open.length === 2 &&
        open.some((e) => unknowns.some((x) => isConstant(asLinear(e, x)?.[0] ?? x)))));
  return firstAnswer(
    {
      "row reduction": byRowReduction,
      "direct substitution": (...problem: [Expr[], Sym[]]) =>
        isDirect ? bySubstituting(...problem) : undefined,
      "Gröbner basis": byElimination,
      "substitution in a system": bySubstituting,
    },
    open,
    unknowns,
  );
}
