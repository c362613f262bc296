/** The top of each family of methods, and of the operations, for every context to reach. */
import "./functions/mod.ts";
import { Context, type Methods } from "./context.ts";
import { integrate } from "./integrate/integrate.ts";
import { resolve } from "./operations/resolve.ts";
import { operationNamed } from "./operations/table.ts";
import { oneSidedLimit } from "./series/limit.ts";
import { zeroCandidates } from "./solve/candidates.ts";
import { rootsOfPolynomial } from "./solve/formulas.ts";
import { systemCandidates } from "./solve/systems.ts";

const METHODS: Methods = {
  integrate,
  solve: zeroCandidates,
  polynomialRoots: rootsOfPolynomial,
  solveSystem: systemCandidates,
  limit: oneSidedLimit,
  resolve,
  operationNamed,
};

/** A context for one job. */
export function newContext(assume?: string): Context {
  return new Context(METHODS, assume);
}
