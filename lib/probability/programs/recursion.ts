import type { Call, Node, Routine } from "../../dice/tree.ts";
import type { Worked } from "../selections.ts";
import type { Weights } from "../weights.ts";
import { Chain, type Followed } from "./chain.ts";
import { Circle } from "./circle.ts";
import type { Evaluator } from "./evaluator.ts";
import { Nest } from "./nested.ts";
import { untilAnswered } from "./questions.ts";

/** Works out the calls of functions that call themselves. */
export class Recursions {
  /** Whether some recursion was cut before its end. */
  isCut = false;
  /** The chains that were cut, by their tables. */
  readonly cutChains = new Map<Weights, Followed>();
  readonly #circles = new Map<Routine, Circle>();
  /** Those that are being worked out. */
  readonly #nests: Nest[] = [];

  constructor(readonly engine: Evaluator, readonly rarityBits: number) {}

  /** Whether some recursion that need not end was worked out with no cut. */
  get hasRetries(): boolean {
    return this.#circles.values().some((circle) => circle.hasRetries);
  }

  /** Whether a node's table depends on how deep the call that holds it is. */
  isUnsettled(node: Node): boolean {
    return this.#nests.length > 0 && this.#nests.some(({ circle }) => circle.leadsIn(node));
  }

  #circleOf(routine: Routine): Circle {
    const known = this.#circles.get(routine);
    if (known) return known;
    const circle = new Circle(this.engine.facts.circleOf(routine), this.engine);
    for (const member of circle.routines) this.#circles.set(member, circle);
    return circle;
  }

  solve(call: Call): Worked {
    const circle = this.#circleOf(call.routine);
    const running = this.#nests.find((nest) => nest.circle === circle);
    if (running) return { table: running.call(call), method: "" };
    return untilAnswered(
      (inquiry) => circle.owns(inquiry),
      () => circle.isChain ? this.#chain(circle, call) : this.#nested(circle, call),
    );
  }

  #chain(circle: Circle, call: Call): Worked {
    const followed = new Chain(circle, this.rarityBits).follow(call);
    const { table, calls, frontier } = followed;
    if (frontier.size > 0) {
      this.isCut = true;
      this.cutChains.set(table, followed);
    }
    return { table, method: `followed the chance of each state through ${calls} calls` };
  }

  #nested(circle: Circle, call: Call): Worked {
    const nest = new Nest(circle, this.rarityBits);
    this.#nests.push(nest);
    try {
      return { table: nest.solve(call), method: "worked out each call once for its arguments" };
    } finally {
      this.#nests.pop();
      this.isCut ||= nest.isCut;
    }
  }
}
