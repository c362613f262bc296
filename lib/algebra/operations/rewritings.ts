/** The operations whose answer is their argument in another form. */
import type { Context } from "../context.ts";
import type { Typed } from "../expression/tree.ts";
import { type Answer, entryByEntry } from "./answer.ts";
import { expanded } from "./expand.ts";
import { factorized } from "./factor.ts";
import { inLowestTerms } from "./fractions.ts";
import { judgeEquality } from "./judging.ts";
import type { Operation } from "./operation.ts";
import { simplified } from "./simplify.ts";

function rewriting(
  name: string,
  spellings: string[],
  rewrite: (context: Context, given: Typed) => Answer,
): Operation {
  return {
    name,
    spellings,
    arity: [1, 1],
    run: (context, { args }) => entryByEntry(args[0], (entry) => rewrite(context, entry)),
    // Any equal form is right, so the method need not be run.
    judge: (context, { args }, claim) => judgeEquality(context, args[0], claim),
  };
}

export const REWRITING_OPERATIONS: Operation[] = [
  rewriting("simplify", ["trigsimp", "radsimp", "powsimp"], simplified),
  rewriting("expand", ["expand_trig", "expand_log"], expanded),
  rewriting("factor", ["factorise", "factorize"], factorized),
  rewriting("cancel", ["together"], inLowestTerms),
];
