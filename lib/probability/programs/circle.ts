import { addendsOf, mayBeFractional, sumOf, walk } from "../../dice/nodes.ts";
import type { Binding, Call, Node, Routine } from "../../dice/tree.ts";
import type { Weights } from "../weights.ts";
import { CASE_COST, type Cases, onlyCase } from "./cases.ts";
import type { Evaluator } from "./evaluator.ts";
import { Trie } from "./names.ts";
import type { Held, Inquiry } from "./questions.ts";

/** Of finding one state that a call comes to, and of holding the move to it. */
const LOOKUP_COST = 250;

/** What one call does at once: it adds an amount, and then ends or goes on to another call. */
export interface Move {
  amount: number;
  next?: State;
}

/** A function with its arguments, and what has been worked out of it. */
export interface State {
  routine: Routine;
  values: Held[];
  /** The move to it that adds nothing, which all its callers share. */
  entry?: Move;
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

/** The slots under some slots, for each value of one more argument. */
function descend(slots: Cases<Trie<State>>, argument: Cases<Held>): Cases<Trie<State>> {
  const outcomes: Trie<State>[] = [];
  for (const slot of slots.outcomes) {
    for (const held of argument.outcomes) outcomes.push(slot.under(held));
  }
  if (slots.total === 1n) return { outcomes, weights: argument.weights, total: argument.total };
  const weights = slots.weights.flatMap((ways) => argument.weights.map((more) => ways * more));
  return { outcomes, weights, total: slots.total * argument.total };
}

/** One choice from each list, by its place among all those that `descend` makes in this order. */
function choiceAt(index: number, lists: Cases<Held>[], order: number[]): Held[] {
  const values = new Array<Held>(lists.length);
  for (let i = order.length - 1, rest = index; i >= 0; i--) {
    const { outcomes } = lists[order[i]];
    values[order[i]] = outcomes[rest % outcomes.length];
    rest = Math.floor(rest / outcomes.length);
  }
  return values;
}

/** Functions that call one another, and the states of theirs that have been met. */
export class Circle {
  /** Whether each call makes at most one more, whose value it hands on or adds to. */
  readonly isChain: boolean;
  /** Whether some call was found to come back to itself with nothing added. */
  hasRetries = false;
  readonly #inquiries: Map<Binding, Inquiry | undefined>;
  readonly #states = new Trie<State>();
  readonly #orders: Map<Routine, number[]>;
  readonly #tails = new Map<Node, Tail>();
  readonly #leads = new Map<Node, boolean>();

  constructor(readonly routines: Routine[], readonly engine: Evaluator) {
    const parameters = routines.flatMap((routine) => routine.parameters);
    this.#inquiries = new Map(parameters.map((one) => [one, engine.inquiryFor(one)]));
    this.#orders = new Map(routines.map((routine) => [routine, this.#orderOf(routine)]));
    this.isChain = routines.every((routine) => this.#callsLast(engine.bodyOf(routine)));
  }

  /** The places of a function's parameters, with those that no call rolls first, to be looked up once. */
  #orderOf(routine: Routine): number[] {
    const isRolled = routine.parameters.map(() => false);
    for (const { body } of this.routines) {
      walk(body, (node) => {
        if (node.kind !== "call" || node.routine !== routine) return;
        node.operands.forEach((operand, i) =>
          isRolled[i] ||= !this.engine.facts.of(operand).isFixed
        );
      });
    }
    return [...isRolled.keys()].sort((a, b) => Number(isRolled[a]) - Number(isRolled[b]));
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
    const size = lists.reduce((product, { outcomes }) => product * outcomes.length, 1);
    engine.budget.spendOnCases(size, LOOKUP_COST);
    const order = this.#orders.get(routine) ?? [];
    let slots = onlyCase(root);
    for (const place of order) slots = descend(slots, lists[place]);
    const states = slots.outcomes.map((slot, i) => {
      if (slot.item) return slot.item;
      engine.budget.spendOnCases(1, CASE_COST, size);
      const values = choiceAt(i, lists, order);
      return slot.item = { routine, values, entry: undefined, moves: undefined };
    });
    return { outcomes: states, weights: slots.weights, total: slots.total };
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
