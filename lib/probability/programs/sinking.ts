// Each definition is moved down to the smallest part of the program that holds all its uses. Only
// that part is worked out case by case, and a name that is read once disappears.
import {
  addendsOf,
  childrenOf,
  mayBeFractional,
  sumOf,
  walk,
  withChildren,
} from "../../dice/nodes.ts";
import type { Binding, Block, Definition, Node } from "../../dice/tree.ts";
import { bindingOf, type Facts } from "./facts.ts";

/** The children that are worked out at most once when their parent is. */
function singleChildren(node: Node): Node[] {
  if (node.advantage) return [];
  if (node.kind !== "group") return childrenOf(node).filter((child) => !mayBeFractional(child));
  const once = node.members.filter(({ times, rolledTimes }) => times === 1 && !rolledTimes);
  const repeats = node.members.flatMap(({ rolledTimes }) => rolledTimes ?? []);
  return [...node.pooled ? [] : once.map((member) => member.node), ...repeats];
}

export class Sinker {
  readonly #lowered = new Map<Node, Node>();

  constructor(readonly facts: Facts) {}

  /** A node with some definitions put inside it. Every block in it then has one definition. */
  lowerWith(definitions: Definition[], body: Node): Node {
    return definitions.reduceRight(
      (node, definition) =>
        this.#reads(node, definition)
          ? this.#sink(
            { ...definition, node: this.lower(definition.node), original: definition },
            node,
          )
          : node,
      this.lower(body),
    );
  }

  lower(node: Node): Node {
    let lowered = this.#lowered.get(node);
    if (!lowered) {
      lowered = node.kind === "block" && !node.advantage
        ? this.lowerWith(node.definitions, node.body)
        : node.kind === "block"
        ? { ...node, definitions: [], body: this.lowerWith(node.definitions, node.body) }
        : withChildren(node, (child) => this.lower(child));
      this.#lowered.set(node, lowered);
    }
    return lowered;
  }

  #reads(node: Node, binding: Binding): boolean {
    return this.facts.of(node).names.includes(binding);
  }

  #sink(definition: Definition, node: Node): Node {
    if (node.kind === "name" && !node.advantage) return definition.node;
    const binding = bindingOf(definition);
    const around = (body: Node): Block => ({
      kind: "block",
      start: body.start,
      definitions: [definition],
      body,
    });
    const isReadByCall = node.kind === "call" &&
      this.facts.ofCalling(node.routine).names.includes(binding);
    if (isReadByCall || (node.kind === "block" && this.#setsQuestion(binding, node))) {
      return around(node);
    }
    const [only, ...others] = childrenOf(node).filter((child) => this.#reads(child, binding));
    if (others.length === 0 && singleChildren(node).includes(only)) {
      const sunk = this.#sink(definition, only);
      return withChildren(node, (child) => child === only ? sunk : child);
    }
    const addends = addendsOf(node);
    const apart = addends.filter((addend) => !this.#reads(addend.node, binding));
    if (apart.length === 0) return around(node);
    const together = sumOf(addends.filter((addend) => !apart.includes(addend)));
    return sumOf([{ node: around(together), sign: 1 }, ...apart]);
  }

  /** Whether a block reads its pool against the name, as `count(p >= target)` does. */
  #setsQuestion(binding: Binding, { definitions, body }: Block): boolean {
    let found = false;
    walk(body, (node) => {
      found ||= node.kind === "reading" && node.argument !== undefined &&
        this.#reads(node.argument, binding) &&
        definitions.some((definition) => this.#reads(node.pool, bindingOf(definition)));
    });
    return found;
  }
}
