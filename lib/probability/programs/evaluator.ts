import type { Binding, Block, Branch, Call, Dice, Node, Routine } from "../../dice/tree.ts";
import type { Budget } from "../budget.ts";
import type { Pool } from "../hands.ts";
import type { Weights } from "../weights.ts";
import type { Cases } from "./cases.ts";
import type { Facts } from "./facts.ts";
import type { Names } from "./names.ts";
import type { Held, Inquiry } from "./questions.ts";

/** A node whose value is that of one of its parts, in some case. */
export type Passage = Branch | Block | Call;

/** The engine of programs, as its parts need it. All of it works in the case at hand. */
export interface Evaluator {
  readonly budget: Budget;
  readonly facts: Facts;
  readonly names: Names;
  weigh(node: Node): Weights;
  /** The dice of a term before its selections. */
  thrownDice(dice: Dice): Pool;
  /** A function's body, with its definitions moved down. */
  bodyOf(routine: Routine): Node;
  /** A new inquiry for a name, if its dice are ever read. */
  inquiryFor(binding: Binding): Inquiry | undefined;
  /** What a name for this node can hold. */
  hold(node: Node, inquiry: Inquiry | undefined): Cases<Held>;
  /** Does work on the part that gives the value, once for each case. */
  through<Result>(node: Passage, work: (part: Node) => Result): Cases<Result>;
}
