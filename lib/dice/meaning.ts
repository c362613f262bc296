// Whether a value is a total, a count of successes, or a pass or fail.
import { addendsOf, isCheck, isCount, unbracketed } from "./nodes.ts";
import { shapeOf } from "./pool_ranges.ts";
import type { Ranges } from "./ranges.ts";
import { keepsOneDie } from "./rules.ts";
import type { Binding, Node } from "./tree.ts";

/** Whether a node can only pass or fail: a condition, or one comparison on one die. */
export function isPassOrFail(root: Node, ranges: Ranges, seen?: Set<Binding>): boolean {
  const node = unbracketed(root);
  if (node.kind === "operation") return isCheck(node);
  const inner = (part: Node): boolean => isPassOrFail(part, ranges, seen ??= new Set());
  /** Whatever is met twice is decided where it was met first. */
  const through = (binding: Binding, part: Node): boolean =>
    (seen ??= new Set()).has(binding) || (seen.add(binding), inner(part));
  switch (node.kind) {
    case "logic":
      return true;
    case "constant":
      return node.written === "true" || node.written === "false";
    case "branch":
      return inner(node.ifTrue) && inner(node.ifFalse);
    case "block":
      return inner(node.body);
    case "name":
      return "node" in node.binding && through(node.binding, node.binding.node);
    case "call":
      return through(node.routine, node.routine.body);
    case "dice":
    case "group": {
      const { clauses } = node.modifiers;
      if (clauses.length !== 1 || !clauses[0].bare) return false;
      return ranges.has(node) ? shapeOf(node, ranges).size.max === 1 : keepsOneDie(node);
    }
    default:
      return false;
  }
}

/** Whether a sum holds counts of dice and nothing else but numbers. */
export function countsDice(root: Node): boolean {
  const first = root.kind === "operation" ? root.operands[0] : root;
  if (first.kind === "dice" && !isCount(first)) return false;
  const nodes = addendsOf(root).map(({ node }) => unbracketed(node));
  return nodes.some(isCount) && nodes.every((node) => isCount(node) || node.kind === "constant");
}

export function verdict(passed: boolean): string {
  return passed ? "passed" : "failed";
}
