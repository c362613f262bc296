/** Complex equations in real unknowns, as equations between their parts. */
import { attempt } from "../../numerics/budget.ts";
import { canonical } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { I, relation, type Sym, type Typed, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import { differenceOf, type Equation } from "../solve/equation.ts";
import { equationOf } from "./problem.ts";

/**
 * Whether complex equations in too few unknowns are of the kind `(x + I*y)^2 = 3 + 4*I`. One that
 * zero satisfies is likelier to ask for a family of complex solutions, as for an eigenvector.
 */
export function isForRealParts(differences: Typed[], unknowns: Sym[]): boolean {
  const hasParameters = symbolsOf(...differences).length > unknowns.length;
  if (hasParameters || !differences.some((e) => contains(e, I))) return false;
  if (unknowns.every(({ assumed }) => assumed)) return true;
  const origin = new Map(unknowns.map(({ name }) => [name, ZERO]));
  return !unknowns.some(({ name }) => /^[zw]/.test(name)) &&
    !differences.every((e) => attempt(() => vanishes(canonical(substituteVerbatim(e, origin)))));
}

export function realAndImaginaryParts(equation: Equation): Equation[] {
  const difference = differenceOf(equation);
  if (!contains(difference, I)) return [equation];
  return ["re", "im"].map((part) =>
    equationOf(relation("=", verbatim.call(part, difference), ZERO))
  );
}
