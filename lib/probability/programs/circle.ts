import { addendsOf, mayBeFractional, sumOf } from "../../dice/nodes.ts";
import type { Binding, Call, Node, Routine } from "../../dice/tree.ts";
import type { Weights } from "../weights.ts";
import { type Cases, productOf } from "./cases.ts";
import type { Evaluator } from "./evaluator.ts";
import { Trie } from "./names.ts";
import type { Held, Inquiry } from "./questions.ts";

/** What one call does at once: it adds an amount, and then ends or goes on to another call. */
export interface Move {
  amount: number;
  next?: State;
}

/** A function with its arguments, and what has been worked out of it. */
export interface State {
  routine: Routine;
  values: Held[];
  /** Empty if every move is cut. */
  moves?: Cases<Move>;
  /** Its table, if no call under it was cut. */
  table?: Weights;
  /** Otherwise its table for each depth of calls that is left to it, or null if all is cut. */
  cutTables?: Map<number, Weights | null>;
}

/** A sum as the one part that leads to a call, and all the rest. */
export interface Tail {
  onward: Node;
  rest?: Node;
}

/** Functions that call one another, and the states of theirs that have been met. */
export class Circle {
  /** Whether each call makes at most one more, whose value it hands on or adds to. */
  readonly isChain: boolean;
  /** Whether some call was found to come back to itself with nothing added. */
  hasRetries = false;
  readonly #inquiries: Map<Binding, Inquiry | undefined>;
  readonly #states = new Trie<State>();
  readonly #tails = new Map<Node, Tail>();
  readonly #leads = new Map<Node, boolean>();

  constructor(readonly routines: Routine[], readonly engine: Evaluator) {
    const parameters = routines.flatMap((routine) => routine.parameters);
    this.#inquiries = new Map(parameters.map((one) => [one, engine.inquiryFor(one)]));
    this.isChain = routines.every((routine) => this.#callsLast(engine.bodyOf(routine)));
  }

  /** Whether working out a node can come to one of the functions. */
  leadsIn(node: Node): boolean {
    let leads = this.#leads.get(node);
    if (leads === undefined) {
      leads = this.engine.facts.of(node).routines.includes(this.routines[0]);
      this.#leads.set(node, leads);
    }
    return leads;
  }

  #callsLast(node: Node): boolean {
    if (!this.leadsIn(node)) return true;
    if (node.advantage || mayBeFractional(node)) return false;
    switch (node.kind) {
      case "call":
        return !node.operands.some((operand) => this.leadsIn(operand));
      case "block":
        return !node.definitions.some((one) => this.leadsIn(one.node)) &&
          this.#callsLast(node.body);
      case "branch":
        return !this.leadsIn(node.condition) && this.#callsLast(node.ifTrue) &&
          this.#callsLast(node.ifFalse);
      default: {
        const addends = addendsOf({ ...node, label: undefined });
        const [call, ...others] = addends.filter((addend) => this.leadsIn(addend.node));
        const isSum = addends.length > 1 ||
          (node.kind === "operation" && node.operator === "bracket");
        if (!isSum || others.length > 0 || call.sign < 0) return false;
        const rest = addends.filter((addend) => addend !== call);
        this.#tails.set(node, {
          onward: call.node,
          rest: rest.length > 0 ? sumOf(rest) : undefined,
        });
        return this.#callsLast(call.node);
      }
    }
  }

  /** For a sum in the body of a chain. */
  tailOf(node: Node): Tail {
    const tail = this.#tails.get(node);
    if (!tail) throw new TypeError("The node is no sum in a chain of calls");
    return tail;
  }

  owns(inquiry: Inquiry): boolean {
    return this.#inquiries.get(inquiry.binding) === inquiry;
  }

  /** The states that a call can come to, as its arguments fall. */
  statesOf({ routine, operands }: Call): Cases<State> {
    const { engine } = this;
    let root = this.#states.under(routine);
    for (const name of engine.facts.ofCalling(routine).names) {
      root = root.under(engine.names.get(name));
    }
    const lists = operands.map((operand, i) =>
      engine.hold(operand, this.#inquiries.get(routine.parameters[i]))
    );
    const { outcomes, weights, total } = productOf(lists, engine.budget);
    const states = outcomes.map((values) => {
      let slot = root;
      for (const value of values) slot = slot.under(value);
      return slot.item ??= { routine, values, moves: undefined };
    });
    return { outcomes: states, weights, total };
  }

  /** Does work on the body of a state's function, with its parameters set. */
  inside<Result>({ routine, values }: State, work: (body: Node) => Result): Result {
    const { engine, engine: { names } } = this;
    return names.restoring(routine.parameters, () => {
      names.set(routine.parameters, values);
      return work(engine.bodyOf(routine));
    });
  }
}
