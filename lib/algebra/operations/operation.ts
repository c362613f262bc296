/** What an operation declares, so that it can be nested, and so that an answer to it can be judged. */
import type { Context, Signature } from "../context.ts";
import type { Point } from "../expression/evaluate.ts";
import type { Nested, Typed } from "../expression/tree.ts";
import type { Verified } from "../expression/verified.ts";
import type { Answer } from "./answer.ts";

/** What somebody wrote as the answer. */
export interface Claim {
  /** Its statements, as commas part them. None if it is a `word`. */
  items: Typed[];
  /** As it was written, in lower case. */
  text?: string;
  word?: "diverges" | "does not exist" | "no solution" | "all numbers";
}

export interface Judgement {
  correct: boolean;
  reason: string;
  /** Where the claim was seen to be false. */
  counterexample?: Point;
  verified: Verified;
}

export interface Operation extends Signature {
  /** Other names, in lower case. Its own is read in any letter case too. */
  spellings?: string[];
  /** The words in quotes that it takes, by their keywords; `word` is one with no keyword. */
  options?: string[];
  /** Set if it carries out the operations in its arguments itself. Otherwise they come done. */
  holdsArguments?: boolean;
  /** Set if `simplify` should go on to simplify its answer. */
  leavesUnsimplified?: boolean;
  run(context: Context, call: Nested<"typed">): Answer;
  /** Needed only where a right answer may differ from `run`'s, or can be checked without it. */
  judge?(context: Context, call: Nested<"typed">, claim: Claim): Judgement;
}
