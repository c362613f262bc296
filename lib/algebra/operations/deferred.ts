/** Operations whose code is loaded when one of them is first used, so that other calls start sooner. */
import { onDemand } from "../../on_demand.ts";
import { judgeAgainst } from "./judging.ts";
import type { Operation } from "./operation.ts";
import type { ProblemKind } from "./problem.ts";

/** What carries an operation out. Without a `judge`, a claim must equal what `run` gives. */
export type Implementation = Pick<Operation, "run" | "judge">;

export type Declaration = Omit<Operation, "name" | keyof Implementation>;

/** An operation that takes from `least` to `most` arguments, and has these other names. */
export function taking(least: number, most: number, ...spellings: string[]): Declaration {
  return { arity: [least, most], spellings };
}

/** The compiler sees to it that each name declared has its implementation. */
export function deferred<Name extends string>(
  declarations: Record<Name, Declaration>,
  load: () => Promise<Record<NoInfer<Name>, Implementation>>,
): Operation[] {
  const loaded = onDemand(load);
  return (Object.keys(declarations) as Name[]).map((name): Operation => ({
    name,
    ...declarations[name],
    run: (context, call) => loaded()[name].run(context, call),
    judge: (context, call, claim) => {
      const { run, judge } = loaded()[name];
      return judge?.(context, call, claim) ?? judgeAgainst(context, run(context, call), claim);
    },
  }));
}

/** As {@link deferred}, for a kind of problem. */
export function deferredKind(
  accepts: ProblemKind["accepts"],
  load: () => Promise<Pick<ProblemKind, "solve" | "judge">>,
): ProblemKind {
  const loaded = onDemand(load);
  return {
    accepts,
    solve: (context, problem) => loaded().solve(context, problem),
    judge: (context, problem, claim) => loaded().judge(context, problem, claim),
  };
}
