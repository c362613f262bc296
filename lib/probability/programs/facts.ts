// What can be told of a program's nodes before anything is worked out.
import { constantOf } from "../../dice/arithmetic.ts";
import { childrenOf, unbracketed, walk } from "../../dice/nodes.ts";
import type { Binding, Call, Definition, Node, Routine } from "../../dice/tree.ts";
import type { Question } from "./questions.ts";

export interface Fact {
  /** The names that it reads and does not define, those read by the functions that it calls too. */
  names: Binding[];
  /** The functions that working it out can come to. */
  routines: Routine[];
  /** Whether those names decide its value, with nothing to roll. */
  isFixed: boolean;
}

/** What the uses of a definition refer to, wherever it has been moved. */
export function bindingOf(definition: Definition): Binding {
  return definition.original ?? definition;
}

function union<Item>(lists: Item[][]): Item[] {
  const some = lists.filter((list) => list.length > 0);
  return some.length > 1 ? [...new Set(some.flat())] : some[0] ?? [];
}

export class Facts {
  readonly #ofNode = new Map<Node, Fact>();
  readonly #ofRoutine = new Map<Routine, Fact>();

  /** `shared` are the program's own definitions, which its functions can read. */
  constructor(readonly shared: Binding[]) {}

  of(node: Node): Fact {
    let fact = this.#ofNode.get(node);
    if (!fact) this.#ofNode.set(node, fact = this.#find(node));
    return fact;
  }

  #find(node: Node): Fact {
    if (node.kind === "name") return { names: [node.binding], routines: [], isFixed: true };
    const parts = childrenOf(node).map((child) => this.of(child));
    if (node.kind === "call") parts.push(this.ofCalling(node.routine));
    let names = union(parts.map((part) => part.names));
    if (node.kind === "block") {
      const own = node.definitions.map(bindingOf);
      names = names.filter((name) => !own.includes(name));
    }
    const rolls = node.kind === "dice" || node.kind === "group" || node.kind === "block" ||
      (node.kind === "reading" && unbracketed(node.pool).kind !== "name");
    return {
      names,
      routines: union(parts.map((part) => part.routines)),
      isFixed: !rolls && parts.every((part) => part.isFixed),
    };
  }

  /** Of a call, apart from its arguments. */
  ofCalling(routine: Routine): Fact {
    let fact = this.#ofRoutine.get(routine);
    if (fact) return fact;
    const [routines, names] = [new Set([routine]), new Set<Binding>()];
    for (const { body } of routines) {
      walk(body, (node) => {
        if (node.kind === "call") routines.add(node.routine);
        if (node.kind === "name" && this.shared.includes(node.binding)) names.add(node.binding);
      });
    }
    fact = { names: [...names], routines: [...routines], isFixed: false };
    this.#ofRoutine.set(routine, fact);
    return fact;
  }

  /** The functions that a recursive one calls and is called by, itself among them. */
  circleOf(routine: Routine): Routine[] {
    return this.ofCalling(routine).routines
      .filter((other) => this.ofCalling(other).routines.includes(routine));
  }
}

/**
 * The names whose dice some reader looks at, each with the questions that it is sure to be asked.
 * Any other name needs only its total.
 */
export function poolNames(roots: Node[]): Map<Binding, Question[]> {
  const pools = new Map<Binding, Question[]>();
  const [calls, entered] = [[] as Call[], new Set<Routine>()];
  const mark = (node: Node): void => {
    if (node.kind === "name" && !pools.has(node.binding)) {
      const { binding } = node;
      pools.set(binding, []);
      if ("node" in binding) mark(binding.node);
      for (const { routine, operands } of calls) {
        if (routine.parameters.includes(binding)) {
          mark(operands[routine.parameters.indexOf(binding)]);
        }
      }
    } else if (node.kind === "call" && !entered.has(node.routine)) {
      entered.add(node.routine);
      mark(node.routine.body);
    } else if (node.kind === "branch") [node.ifTrue, node.ifFalse].forEach(mark);
    else if (node.kind === "block") mark(node.body);
    else if (node.kind === "operation") node.operands.forEach(mark);
  };
  for (const root of roots) walk(root, (node) => node.kind === "call" && calls.push(node));
  for (const root of roots) {
    walk(root, (node) => {
      if (node.kind !== "reading") return;
      const { reader, comparator, pool } = node;
      mark(pool);
      const argument = node.argument?.kind === "word"
        ? node.argument.value
        : node.argument && constantOf(node.argument);
      if (pool.kind !== "name" || typeof argument === "object") return;
      // An argument below 1 is a fault for most readers, and may never be reached.
      const isSure = argument === undefined ? !node.argument : reader === "count" || argument > 0;
      if (isSure) pools.get(pool.binding)?.push({ reader, comparator, argument });
    });
  }
  return pools;
}
