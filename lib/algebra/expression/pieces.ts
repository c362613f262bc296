/** What methods and checker both ask about steps, impulses and cases. */
import { integerOf, isCall, piecesOfCases } from "./inspect.ts";
import { applied, type Stage, type Sym, type Tree, ZERO } from "./tree.ts";
import { collect, mentions, partsOfKind, rewriteVerbatim, some } from "./walk.ts";

/** Whether `e` has an impulse: in `x`, if that is given. */
export function hasImpulses(e: Tree, x?: Sym): boolean {
  return e.key.includes("~DiracDelta") && (!x || some(e, (part) => isImpulse(part, x)));
}

export function isImpulse(e: Tree, x?: Sym): boolean {
  return isCall(e, "DiracDelta") && (!x || mentions(e, x));
}

export function impulsesIn<S extends Stage>(e: Tree<S>): Tree<S>[] {
  return hasImpulses(e) ? collect(e, (part) => isImpulse(part)) : [];
}

/** To a check in `x`, an impulse in other symbols is a constant of which nothing is known. */
export function withOtherImpulsesUnknown<S extends Stage>(e: Tree<S>, x: Sym): Tree<S | "typed"> {
  if (!hasImpulses(e)) return e;
  return rewriteVerbatim(
    e,
    (part) =>
      isImpulse(part) && !mentions(part, x)
        ? applied(`δ${orderOfImpulse(part)}`, [part.args[0]])
        : undefined,
  );
}

/** How many times an impulse has been differentiated. */
export function orderOfImpulse({ args: [, order] }: Tree): number {
  return order ? integerOf(order) ?? 0 : 0;
}

/** `e` as it is away from its impulses: those in `x`, if that is given. */
export function regularPart<S extends Stage>(e: Tree<S>, x?: Sym): Tree<S | "typed"> {
  if (!hasImpulses(e)) return e;
  return rewriteVerbatim(e, (part) => isImpulse(part, x) ? ZERO : undefined);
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
