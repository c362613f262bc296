/** Differential equations, recurrences and transforms, as the reader and `solve` know them. */
import { same } from "../../expression/inspect.ts";
import { type Applied, sym } from "../../expression/tree.ts";
import { isConstant, mentions, partsOfKind, symbolsOf } from "../../expression/walk.ts";
import { type Declaration, deferred, deferredKind } from "../deferred.ts";
import type { Operation } from "../operation.ts";
import type { ProblemKind, SolveProblem } from "../problem.ts";
import { differentiatedIn } from "./vectors.ts";

function appliedIn({ statements }: SolveProblem): Applied[] {
  return statements.flatMap((e) => e.key.includes("{?") ? partsOfKind(e, "applied") : []);
}

export const DIFFERENTIAL_EQUATION: ProblemKind = {
  ...deferredKind(
    (problem) => appliedIn(problem).some(({ orders }) => orders.some(Boolean)),
    async () => (await import("./ode.ts")).DIFFERENTIAL_EQUATIONS,
  ),
  takesPlace: true,
};

export const RECURRENCE: ProblemKind = {
  ...deferredKind(
    (problem) => {
      const terms = appliedIn(problem).filter(({ args }) =>
        args.length === 1 && !isConstant(args[0])
      );
      return terms.some((a) =>
        terms.some((b) =>
          a.name === b.name && !same(a, b) && symbolsOf(a).some((n) => mentions(b, n))
        )
      );
    },
    async () => (await import("./recurrence.ts")).RECURRENCES,
  ),
  takesPlace: true,
};

/** A transform from one of `variables`, the first unless only another is there, to `to`. */
function transform(variables: string[], to: string, ...spellings: string[]): Declaration {
  return {
    arity: [1, 5],
    spellings,
    holdsArguments: true,
    // SymPy's noconds=True asks for what is given anyway.
    completed: ([body, ...rest]) => {
      const usual = variables.map((name) => sym(name));
      const given = rest.filter(({ kind, args }) =>
        kind !== "relation" || !/^(noconds|simplify)$/.test(args[0].key)
      );
      return [
        body,
        given[0] ?? usual.find((x) => mentions(body, x)) ?? usual[0],
        given[1] ?? sym(to),
        ...given.slice(2),
      ];
    },
    variablesOf: (args) => args.slice(1).filter(({ kind }) => kind === "symbol"),
  };
}

export const DYNAMICS_OPERATIONS: Operation[] = [
  ...deferred({
    laplace_transform: transform(["t", "x"], "s", "laplace", "laplacetransform"),
    inverse_laplace_transform: transform(
      ["s", "p"],
      "t",
      "ilaplace",
      "invlaplace",
      "inverse_laplace",
      "inverselaplace",
      "inverselaplacetransform",
    ),
  }, async () => (await import("./laplace.ts")).TRANSFORMS),
  ...deferred({
    series_solution: {
      arity: [1, Infinity],
      spellings: ["dsolve_series", "frobenius"],
      variablesOf: (args) => differentiatedIn(args),
    },
  }, async () => (await import("./series_solution.ts")).SERIES_SOLUTIONS),
];
