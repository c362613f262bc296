/** `solve`: finds the kind of a problem and hands it over. A new kind is one more entry in `KINDS`. */
import { ReckonerError } from "../../errors.ts";
import type { Context } from "../context.ts";
import { hasImpulses } from "../expression/pieces.ts";
import type { Nested, Tree, Typed } from "../expression/tree.ts";
import { symbolsOf } from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";
import { toStatement } from "../print/text.ts";
import type { Answer } from "./answer.ts";
import { DIFFERENTIAL_EQUATION, RECURRENCE } from "./dynamics/table.ts";
import { differentiatedIn } from "./dynamics/vectors.ts";
import { EQUATION, STATEMENT, SYSTEM } from "./equation_kinds.ts";
import { CONGRUENCE } from "./integers/table.ts";
import { MATRIX_EQUATION } from "./matrices/table.ts";
import type { Claim, Judgement, Operation } from "./operation.ts";
import { isEquation, type ProblemKind, type SolveProblem } from "./problem.ts";

/** The first that accepts a problem takes it. */
const KINDS: readonly ProblemKind[] = [
  DIFFERENTIAL_EQUATION,
  RECURRENCE,
  CONGRUENCE,
  MATRIX_EQUATION,
  EQUATION,
  STATEMENT,
  SYSTEM,
];

function kindOf(problem: SolveProblem): ProblemKind {
  const { statements, unknowns, at } = problem;
  if (statements.length === 0 || Math.max(statements.length, unknowns.length) > LIMITS.equations) {
    throw new ReckonerError(
      `Give from 1 to ${LIMITS.equations} equations, and no more variables than that`,
    );
  }
  const kind = KINDS.find((own) => own.accepts(problem));
  if (!kind && unknowns.length > 1 && !statements.some(isEquation)) {
    throw new ReckonerError("Inequalities are solved in one unknown only");
  }
  if (!kind) {
    throw new ReckonerError(
      `No method here solves a problem of this kind: ${
        statements.map(toStatement).join(", ").slice(0, 200)
      }`,
    );
  }
  if (kind !== DIFFERENTIAL_EQUATION && statements.some((e) => hasImpulses(e))) {
    throw new ReckonerError(
      "DiracDelta has no values to compare: it has a meaning under an integral, or in a differential equation",
    );
  }
  if (at && !kind.takesPlace) {
    throw new ReckonerError("at is for a differential equation or a recurrence");
  }
  return kind;
}

export function solved(context: Context, problem: SolveProblem): Answer {
  return kindOf(problem).solve(context, problem);
}

export function judgeSolution(context: Context, problem: SolveProblem, claim: Claim): Judgement {
  return kindOf(problem).judge(context, problem, claim);
}

/** The statements in a list, or the one statement. */
export function statementsIn(e: Typed): Typed[] {
  return e.kind === "list" && e.shape !== "matrix" ? e.args.flatMap(statementsIn) : [e];
}

/** `solve(eq, x)`, `solve([eq, eq], [x, y])` and the like: the unknowns stand last. */
function split(args: readonly Typed[]): { statements: Typed[]; unknowns: Typed[] } {
  const isUnknown = (e: Tree): boolean =>
    e.kind === "symbol" || (e.kind === "applied" && !e.orders.some(Boolean));
  const last = Math.max(0, args.findLastIndex((arg) => !statementsIn(arg).every(isUnknown)));
  // In dsolve and rsolve, conditions may follow the unknown functions.
  const isNamed = (arg: Typed, i: number): boolean =>
    i > last || (i > 0 && statementsIn(arg).every((e) => e.kind === "applied" && isUnknown(e)));
  return {
    statements: args.filter((arg, i) => !isNamed(arg, i)).flatMap(statementsIn),
    unknowns: args.filter(isNamed).flatMap(statementsIn),
  };
}

function problemOf({ args }: Nested<"typed">): SolveProblem {
  const { statements, unknowns } = split(args);
  const names = unknowns.flatMap((e) =>
    e.kind === "symbol" || e.kind === "applied" ? [e.name] : []
  );
  return { statements, unknowns: names, isSystem: names.length > 1 };
}

export const SOLVE: Operation = {
  name: "solve",
  spellings: ["solveset", "solve_system", "dsolve", "rsolve"],
  arity: [1, Infinity],
  variablesOf: (args) => {
    const { statements, unknowns } = split(args);
    const variables = differentiatedIn(statements);
    if (variables.length > 0) return variables;
    const symbols = symbolsOf(...unknowns.length > 0 ? unknowns : statements);
    return unknowns.length > 0 || symbols.length === 1 ? symbols : [];
  },
  run: (context, call) => solved(context, problemOf(call)),
  judge: (context, call, claim) => judgeSolution(context, problemOf(call), claim),
};
