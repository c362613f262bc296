import { apply, applyAll, roundsQuotient, safe } from "../../dice/arithmetic.ts";
import { unbracketed } from "../../dice/nodes.ts";
import { checkArgument, checkDivisor } from "../../dice/settle.ts";
import type { Binding, Logic, Node, Operation, Reading, Value } from "../../dice/tree.ts";
import { type Held, type HeldPool, TOTAL } from "./questions.ts";

/** Of working out one node that has nothing to roll. */
export const FIXED_NODE_COST = 50;

/** What each name holds in the case at hand, and the values that follow from that alone. */
export class Names {
  /** Whether some division has lost a remainder. */
  rounded = false;
  #evaluations = 0;
  readonly #held = new Map<Binding, Held | undefined>();

  /** The cost of the nodes worked out since it was last taken. */
  takeCost(): number {
    const cost = this.#evaluations * FIXED_NODE_COST;
    this.#evaluations = 0;
    return cost;
  }

  get(binding: Binding): Held {
    const held = this.#held.get(binding);
    if (held === undefined) throw new TypeError(`${binding.name} is read before it is rolled`);
    return held;
  }

  pool(binding: Binding): HeldPool {
    const held = this.get(binding);
    if (typeof held === "number") throw new TypeError(`${binding.name} is held without its dice`);
    return held;
  }

  set(bindings: Binding[], values: (Held | undefined)[]): void {
    for (let i = 0; i < bindings.length; i++) this.#held.set(bindings[i], values[i]);
  }

  /** Does work that sets some names, and then puts back what an outer call had in them. */
  restoring<Result>(bindings: Binding[], work: () => Result): Result {
    const outer = bindings.map((binding) => this.#held.get(binding));
    try {
      return work();
    } finally {
      this.set(bindings, outer);
    }
  }

  /** The value of a node that has nothing to roll. */
  valueOf(node: Node): Value {
    this.#evaluations++;
    switch (node.kind) {
      case "constant":
      case "word":
        return node.value;
      case "name": {
        const held = this.get(node.binding);
        return typeof held === "number" ? held : held.answer(TOTAL);
      }
      case "operation":
        return this.#operate(node);
      case "branch":
        return this.valueOf(this.valueOf(node.condition) === 0 ? node.ifFalse : node.ifTrue);
      case "logic":
        return Number(this.#holds(node));
      case "reading":
        return this.#read(node);
      default:
        throw new TypeError(`A ${node.kind} has something to roll`);
    }
  }

  #operate(node: Operation): Value {
    const { operator, operands } = node;
    if (operands.length !== 2) return applyAll(node, operands.map((one) => this.valueOf(one)));
    const a = this.valueOf(operands[0]);
    const b = this.valueOf(operands[1]);
    if (operator === "/" || operator === "%") {
      checkDivisor(operands[1], b);
      this.rounded ||= roundsQuotient(node, a, b);
    }
    return apply(node, a, b);
  }

  #holds({ operator, operands }: Logic): boolean {
    const first = this.valueOf(operands[0]) !== 0;
    if (operator === "not") return !first;
    return first === (operator === "or") ? first : this.valueOf(operands[1]) !== 0;
  }

  #read(node: Reading): number {
    const { reader, comparator } = node;
    const name = unbracketed(node.pool);
    if (name.kind !== "name") throw new TypeError("A pool without a name has to be rolled");
    const argument = node.argument && this.valueOf(node.argument) as number;
    if (argument !== undefined) checkArgument(node, argument);
    const pool = this.pool(name.binding);
    if (pool.asked === "dice") this.#evaluations += pool.row.length;
    return safe(pool.answer({ reader, comparator, argument }));
  }
}

/** Values filed under a path of keys, without the cost of joining the keys into text. */
export class Trie<Item> {
  item?: Item;
  #branches?: Map<unknown, Trie<Item>>;

  under(held: Held | Binding): Trie<Item> {
    const key = typeof held === "object" && "key" in held ? held.key : held;
    this.#branches ??= new Map();
    let branch = this.#branches.get(key);
    if (!branch) this.#branches.set(key, branch = new Trie());
    return branch;
  }
}
