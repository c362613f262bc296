import { safe } from "./arithmetic.ts";
import type { Chance } from "./chance.ts";
import { grouped, MAX_CALLS, MAX_STEPS } from "./limits.ts";
import { readPool } from "./readers.ts";
import { Roller, type Trace } from "./roller.ts";
import { checkArgument, Fault } from "./settle.ts";
import type { Binding, Call, Definition, Node, Reading } from "./tree.ts";
import type { Words } from "./words.ts";

/** Work on one node, which yields each node that it needs and is handed back its trace. */
type Work = Generator<Node, Trace, Trace>;

/** A call of a recursive function. Its body is kept apart, so that no trace grows deep. */
export interface RecursiveCall {
  call: Trace;
  body: Trace;
}

/** The kept dice of the pool that a trace came to. */
function keptDice(trace: Trace): number[] {
  if (trace.chosen) return [trace.value as number];
  if (trace.origin) return keptDice(trace.origin);
  return trace.pool
    ? trace.pool.filter((die) => !die.droppedBy).map((die) => die.value)
    : trace.parts.flatMap(keptDice);
}

/** Rolls names, branches and calls too. It keeps its own stack, so recursion can go deep. */
export class ProgramRoller extends Roller {
  /** In the order in which they began. */
  readonly recursiveCalls: RecursiveCall[] = [];
  evaluations = 0;
  readonly #shared = new Map<Binding, Trace>();
  /** The names of the call that is running. */
  #local = new Map<Binding, Trace>();

  constructor(chance: Chance, readonly words: Words) {
    super(chance, true);
  }

  /** Rolls a definition of the program itself. */
  define(definition: Definition): Trace {
    const trace = this.roll(definition.node);
    this.#shared.set(definition, trace);
    return trace;
  }

  override roll(node: Node): Trace {
    this.#count(node);
    return super.roll(node);
  }

  #count(node: Node): void {
    if (++this.evaluations <= MAX_STEPS) return;
    const advice = `the limit is ${grouped(MAX_STEPS)} steps in all`;
    throw new Fault(node, "The roll takes too many repeats and calls", advice);
  }

  protected override once(node: Node): Trace {
    if (this.#isLeaf(node)) return this.#leaf(node);
    const stack = [this.#work(node)];
    let step = stack[0].next();
    while (true) {
      if (step.done) {
        stack.pop();
        if (stack.length === 0) return step.value;
        step = stack[stack.length - 1].next(step.value);
      } else if (step.value.advantage || this.#isLeaf(step.value)) {
        step = stack[stack.length - 1].next(this.roll(step.value));
      } else {
        this.#count(step.value);
        step = stack[stack.push(this.#work(step.value)) - 1].next();
      }
    }
  }

  #isLeaf({ kind }: Node): boolean {
    return kind === "constant" || kind === "word" || kind === "name" || kind === "dice" ||
      kind === "group";
  }

  #leaf(node: Node): Trace {
    const { words } = this;
    if (node.kind === "word") return { node, value: node.value, parts: [], words };
    if (node.kind !== "name") return super.once(node);
    const held = this.#local.get(node.binding) ?? this.#shared.get(node.binding);
    if (!held) throw new TypeError(`${node.binding.name} is read before it is rolled`);
    const origin = held.node.kind === "name" && !held.chosen ? held.origin : held;
    return { node, value: held.value, parts: [], origin, words };
  }

  *#all(nodes: Node[]): Generator<Node, Trace[], Trace> {
    const traces: Trace[] = [];
    for (const node of nodes) traces.push(yield node);
    return traces;
  }

  *#work(node: Node): Work {
    const { words } = this;
    switch (node.kind) {
      case "operation":
        return this.operate(node, yield* this.#all(node.operands));
      case "branch": {
        const condition = yield node.condition;
        const origin = yield condition.value === 0 ? node.ifFalse : node.ifTrue;
        return { node, value: origin.value, parts: [condition, origin], origin, words };
      }
      case "logic": {
        const first = yield node.operands[0];
        const holds = first.value !== 0;
        if (node.operator === "not") return { node, value: Number(!holds), parts: [first] };
        if (holds === (node.operator === "or")) {
          return { node, value: Number(holds), parts: [first] };
        }
        const second = yield node.operands[1];
        return { node, value: Number(second.value !== 0), parts: [first, second] };
      }
      case "block": {
        const parts: Trace[] = [];
        for (const definition of node.definitions) {
          const trace = yield definition.node;
          this.#local.set(definition, trace);
          parts.push(trace);
        }
        const origin = yield node.body;
        return { node, value: origin.value, parts: [...parts, origin], origin, words };
      }
      case "call":
        return yield* this.#call(node);
      case "reading":
        return yield* this.#reading(node);
      default:
        return this.#leaf(node);
    }
  }

  *#call(node: Call): Work {
    const { routine } = node;
    const parts = yield* this.#all(node.operands);
    const call: Trace = { node, value: 0, parts, words: this.words };
    const entry = { call, body: call };
    if (routine.isRecursive && this.recursiveCalls.push(entry) > MAX_CALLS) {
      const cause = `"${routine.name}" had not ended after ${grouped(MAX_CALLS)} calls,`;
      throw new Fault(routine, cause, "make sure that each call comes nearer to a way out");
    }
    const outer = this.#local;
    this.#local = new Map(routine.parameters.map((parameter, i) => [parameter, parts[i]]));
    entry.body = yield routine.body;
    this.#local = outer;
    call.value = entry.body.value;
    if (!routine.isRecursive) parts.push(call.origin = entry.body);
    return call;
  }

  *#reading(node: Reading): Work {
    const parts = [yield node.pool];
    const argument = node.argument && parts[parts.push(yield node.argument) - 1].value as number;
    if (argument !== undefined) checkArgument(node, argument);
    const values = keptDice(parts[0]).sort((a, b) => a - b);
    // Reading a large pool again and again is work too.
    this.evaluations += values.length >> 3;
    const { reader, comparator } = node;
    return { node, value: safe(readPool({ reader, comparator, argument }, values)), parts };
  }
}
