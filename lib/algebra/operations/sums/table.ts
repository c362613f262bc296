/** Sums, products and the tests of convergence, as the reader knows them. */
import type { Tree, Typed } from "../../expression/tree.ts";
import { type Declaration, deferred } from "../deferred.ts";
import type { Operation } from "../operation.ts";
import { variablesAmong } from "../variables.ts";

function indicesOf([, second, ...rest]: readonly Typed[]): Tree[] {
  return second?.kind === "list" ? variablesAmong([second, ...rest]) : second ? [second] : [];
}

function indexed(least: number, ...spellings: string[]): Declaration {
  return { arity: [least, Infinity], spellings, holdsArguments: true, variablesOf: indicesOf };
}

export const SUM_OPERATIONS: Operation[] = deferred({
  Sum: indexed(1, "summation", "nsum", "symsum"),
  Product: indexed(1, "prod", "nprod", "symprod"),
  converges: indexed(1, "is_convergent", "convergence", "sumconvergence"),
  interval_of_convergence: indexed(1),
  radius_of_convergence: indexed(1),
}, async () => (await import("./sum.ts")).SUM_IMPLEMENTATIONS);
