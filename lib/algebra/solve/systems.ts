/** Candidate solutions of systems. As with one equation, the caller puts them back. */
import type { Solution } from "../check/system.ts";
import { asLinear } from "../polynomial/forms.ts";
import type { Ring } from "../polynomial/ring.ts";
import { contains, type Expr, isConstant, same, type Sym } from "../tree/expr.ts";
import { replace } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { firstAnswer } from "../working.ts";
import { byElimination } from "./elimination.ts";
import { byRowReduction } from "./row_reduction.ts";
import { bySubstituting } from "./system_substitution.ts";

export function isPolynomialIn(ring: Ring, unknowns: readonly Sym[]): boolean {
  return ring.kernels.every((kernel, i) =>
    i < unknowns.length ? same(kernel, unknowns[i]) : !unknowns.some((x) => contains(kernel, x))
  );
}

export function withValues(e: Expr, solution: Solution): Expr {
  return replace(e, (part) => part.kind === "symbol" ? solution.get(part.name) : undefined);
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
