/** What methods and checker both ask about steps, impulses and cases. */
import { integerOf, isCall, piecesOfCases } from "./inspect.ts";
import { type Stage, type Sym, type Tree, ZERO } from "./tree.ts";
import { collect, mentions, partsOfKind, rewriteVerbatim, some } from "./walk.ts";

export function hasImpulses(e: Tree): boolean {
  return e.key.includes("~DiracDelta");
}

export function impulsesIn<S extends Stage>(e: Tree<S>): Tree<S>[] {
  return hasImpulses(e) ? collect(e, (part) => isCall(part, "DiracDelta")) : [];
}

/** How many times an impulse has been differentiated. */
export function orderOfImpulse({ args: [, order] }: Tree): number {
  return order ? integerOf(order) ?? 0 : 0;
}

/** `e` as it is away from its impulses. */
export function regularPart<S extends Stage>(e: Tree<S>): Tree<S | "typed"> {
  if (!hasImpulses(e)) return e;
  return rewriteVerbatim(e, (part) => isCall(part, "DiracDelta") ? ZERO : undefined);
}

/** Whether `e` has a step or an impulse in `x`. */
export function hasSteps(e: Tree, x: Sym): boolean {
  return /~(Heaviside|DiracDelta)/.test(e.key) &&
    some(e, (part) => isCall(part, "Heaviside", "DiracDelta") && mentions(part.args[0], x));
}

/** Whether `e` has cases that depend on `x`. */
export function hasCases(e: Tree, x: Sym): boolean {
  return e.key.includes("{piecewise") &&
    partsOfKind(e, "piecewise").flatMap(piecesOfCases)
      .some(({ condition }) => condition && mentions(condition, x));
}

export function hasPieces(e: Tree, x: Sym): boolean {
  return hasSteps(e, x) || hasCases(e, x);
}
