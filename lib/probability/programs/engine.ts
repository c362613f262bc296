import { safe } from "../../dice/arithmetic.ts";
import { mayBeFractional } from "../../dice/nodes.ts";
import { print } from "../../dice/print.ts";
import type { Ranges } from "../../dice/ranges.ts";
import { excerpt } from "../../dice/scanner.ts";
import type { Binding, Logic, Node, Operation, Routine } from "../../dice/tree.ts";
import type { Budget } from "../budget.ts";
import { Engine } from "../engine.ts";
import type { Worked } from "../selections.ts";
import type { Cut } from "../term.ts";
import { certain, mapOutcomes, negate, type Weights } from "../weights.ts";
import {
  CASE_COST,
  type Cases,
  mapCases,
  mixCases,
  onlyCase,
  productOf,
  reduced,
} from "./cases.ts";
import type { Evaluator, Passage } from "./evaluator.ts";
import { bindingOf, type Facts } from "./facts.ts";
import { FIXED_NODE_COST, Names, Trie } from "./names.ts";
import { isOrdinary, Pools } from "./pools.ts";
import { type Held, HeldPool, Inquiry, type Question, untilAnswered } from "./questions.ts";
import { Recursions } from "./recursion.ts";
import type { Sinker } from "./sinking.ts";

/** Of working out one node that has something to roll, beyond what its kernel charges. */
const ROLLED_NODE_COST = 2500;
/** Later cases can cost less than the first, so a forecast from those is divided by this. */
const FORECAST_MARGIN = 8;
/** A forecast waits until this share of a full allowance is gone. */
const FORECAST_AFTER = 1e8;

/** All that is known of a program before its dice are looked at. */
export interface Plan {
  facts: Facts;
  sinker: Sinker;
  pools: Map<Binding, Question[]>;
  /** Of the closed nodes. */
  ranges: Ranges;
}

/** Where a run stops following what need not end. */
export interface Limits extends Cut {
  /** A recursion is followed until the chance that it goes on is below 2 to the minus this. */
  rarityBits: number;
}

/**
 * Adds names, branches and calls to the engine. Once every name in a node holds something, its
 * parts are independent again, so the plain kernels serve inside each case.
 */
export class ProgramEngine extends Engine implements Evaluator {
  readonly names: Names = new Names();
  readonly facts: Facts;
  readonly recursions: Recursions;
  readonly #pools = new Pools(this);
  /** For each node, its table under each value of the names that it reads. */
  readonly #tables = new Map<Node, Trie<Weights>>();
  /** The cases of all the names that are being gone through, multiplied. */
  #cases = 1;

  constructor(readonly plan: Plan, limits: Limits, budget: Budget, steps?: string[]) {
    super(limits, budget, steps);
    this.facts = plan.facts;
    this.recursions = new Recursions(this, limits.rarityBits);
  }

  override weigh(node: Node): Weights {
    const { names, isFixed } = this.facts.of(node);
    if (isFixed) return certain(this.names.valueOf(node) as number);
    const slot = this.recursions.isUnsettled(node) ? undefined : this.#slotOf(node, names);
    if (slot?.item) return slot.item;
    this.budget.spendOnCases(1, ROLLED_NODE_COST + this.names.takeCost(), this.#cases);
    const table = super.weigh(node);
    if (slot) slot.item = table;
    return table;
  }

  /** No slot if the node reads a pool, whose cases never repeat. */
  #slotOf(node: Node, names: Binding[]): Trie<Weights> | undefined {
    let slot = this.#tables.get(node);
    if (!slot) this.#tables.set(node, slot = new Trie());
    for (const name of names) {
      const held = this.names.get(name);
      if (typeof held !== "number") return undefined;
      slot = slot.under(held);
    }
    return slot;
  }

  /** What is worked out anew for each case would swamp the account. */
  protected override isRecorded(node: Node): boolean {
    return this.facts.of(node).names.length === 0 && !this.recursions.isUnsettled(node);
  }

  protected override once(node: Node): Worked {
    switch (node.kind) {
      case "dice":
      case "group":
        return isOrdinary(node)
          ? super.once(node)
          : this.#pools.total(node, (one) => super.once(one));
      case "operation":
        return this.#shifted(node) ?? super.once(node);
      case "reading":
        return { table: this.#pools.reading(node), method: "went through the faces of the pool" };
      case "logic":
        return { table: this.#logic(node), method: "weighed each way for its conditions to go" };
      case "branch":
      case "block":
        return this.#mixed(node);
      case "call":
        return node.routine.isRecursive ? this.recursions.solve(node) : this.#mixed(node);
      default:
        return super.once(node);
    }
  }

  /** A name with dice added or taken away, which is most of what a recursion works out. */
  #shifted({ operator, operands: [left, right] }: Operation): Worked | undefined {
    if (left.kind !== "name" || (operator !== "+" && operator !== "-")) return undefined;
    if (mayBeFractional(right)) return undefined;
    const [amount, table] = [this.weigh(left).outcomes[0], this.weigh(right)];
    const signed = operator === "+" ? table : negate(table);
    this.budget.spendOnCases(table.outcomes.length, FIXED_NODE_COST, this.#cases);
    return {
      table: { ...signed, outcomes: signed.outcomes.map((x) => safe(amount + x)) },
      method: "",
    };
  }

  #mixed(node: Passage): Worked {
    const cases = this.through(node, (part) => this.weigh(part));
    const table = mixCases(cases, this.budget);
    if (!this.steps || cases.total === 1n) return { table, method: "" };
    const what = node.kind === "branch"
      ? excerpt(print(node.condition))
      : node.kind === "block"
      ? node.definitions[0].name
      : "its arguments";
    return { table, method: `weighed ${cases.outcomes.length} cases of ${what}` };
  }

  /** The weights of 0 for false and 1 for true. */
  #truth(node: Node, isNegated = false): Weights {
    const table = this.weigh(node);
    const truth = (value: number): number => Number((value === 0) === isNegated);
    if (table.total === 1n) return certain(truth(table.outcomes[0]));
    return reduced(mapOutcomes(table, truth, this.budget));
  }

  #logic({ operator, operands: [first, second] }: Logic): Weights {
    if (operator === "not") return this.#truth(first, true);
    const decisive = Number(operator === "or");
    const cases = mapCases(
      this.#truth(first),
      (truth) => truth === decisive ? certain(truth) : this.#truth(second),
    );
    return mixCases(cases, this.budget);
  }

  bodyOf(routine: Routine): Node {
    return this.plan.sinker.lower(routine.body);
  }

  inquiryFor(binding: Binding): Inquiry | undefined {
    const questions = this.plan.pools.get(binding);
    return questions && new Inquiry(binding, questions);
  }

  hold(node: Node, inquiry: Inquiry | undefined): Cases<Held> {
    if (!inquiry) return this.weigh(node);
    const { asked } = inquiry;
    const rows = this.#pools.answers(node, asked);
    return { ...rows, outcomes: rows.outcomes.map((row) => new HeldPool(inquiry, asked, row)) };
  }

  through<Result>(node: Passage, work: (part: Node) => Result): Cases<Result> {
    if (node.kind === "branch") {
      const { condition, ifTrue, ifFalse } = node;
      return mapCases(this.#truth(condition), (truth) => work(truth ? ifTrue : ifFalse));
    }
    const isCall = node.kind === "call";
    const bindings = isCall ? node.routine.parameters : node.definitions.map(bindingOf);
    const values = isCall ? node.operands : node.definitions.map((one) => one.node);
    const body = isCall ? this.bodyOf(node.routine) : node.body;
    if (bindings.length === 0) return onlyCase(work(body));
    const inquiries = bindings.map((binding) => this.inquiryFor(binding));
    return untilAnswered((inquiry) => inquiries.includes(inquiry), () => {
      const lists = values.map((value, i) => this.hold(value, inquiries[i]));
      return this.#eachCase(bindings, productOf(lists, this.budget), () => work(body));
    });
  }

  #eachCase<Result>(bindings: Binding[], cases: Cases<Held[]>, work: () => Result): Cases<Result> {
    const { budget, names } = this;
    const [outer, start, { length }] = [this.#cases, budget.spent, cases.outcomes];
    this.#cases *= length;
    try {
      return names.restoring(bindings, () =>
        mapCases(cases, (values, done) => {
          const spent = budget.spent - start;
          if (spent > FORECAST_AFTER && done > 0) {
            budget.foreseeCases(length - done, spent / done / FORECAST_MARGIN, this.#cases);
          }
          budget.spendOnCases(1, CASE_COST + names.takeCost(), this.#cases);
          names.set(bindings, values);
          return work();
        }));
    } finally {
      this.#cases = outer;
    }
  }
}
