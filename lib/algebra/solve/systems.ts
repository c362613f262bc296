/** Candidate solutions of systems. As with one equation, the caller puts them back. */
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains, isConstant } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { byElimination } from "./elimination.ts";
import { byRowReduction } from "./row_reduction.ts";
import type { Solution } from "./solutions.ts";
import { bySubstituting } from "./system_substitution.ts";

/** `equations` each equal zero. */
export function systemCandidates(
  context: Context,
  equations: Expr[],
  unknowns: Sym[],
): Solution[] | undefined {
  const open = equations.filter((e) => unknowns.some((x) => contains(e, x)));
  if (!equations.every((e) => open.includes(e) || vanishes(e))) return [];
  if (open.length === 0) return [new Map()];
  // Two equations, one of which gives an unknown outright, are solved as they are by hand.
  const isDirect = open.length === unknowns.length &&
    (open.length === 1 ||
      (open.length === 2 &&
        open.some((e) => unknowns.some((x) => isConstant(asLinear(e, x)?.[0] ?? x)))));
  return context.firstAnswer(
    {
      "row reduction": byRowReduction,
      "direct substitution": (_context, ...problem: [Expr[], Sym[]]) =>
        isDirect ? bySubstituting(context, ...problem) : undefined,
      "Gröbner basis": byElimination,
      "substitution in a system": bySubstituting,
    },
    open,
    unknowns,
  );
}
