import { lastOf } from "../numbers/lists.ts";
import { type Range, rangeFromParts, type Ranges } from "../dice/ranges.ts";
import { type Span, spanOf } from "../dice/pool_ranges.ts";
import { isRank } from "../dice/rules.ts";
import { childrenOf, isOpenEnded, isPlainNode, mayBeFractional } from "../dice/nodes.ts";
import type { Node } from "../dice/tree.ts";
import { type Budget, unlessTooLarge } from "./budget.ts";
import { Engine } from "./engine.ts";

/** The least and greatest totals of the rolls whose chains all end within a depth. */
function reached(node: Node, depth: number, budget: Budget): Span {
  const { outcomes } = new Engine({ depth, endedOnly: true }, budget).weigh(node);
  return { min: outcomes[0], max: lastOf(outcomes), tight: true };
}

/**
 * For a pool that explosions add dice to. Once a chain is long enough to fill every place that a
 * selection speaks of, a longer one either changes nothing or goes on changing the total for ever.
 */
function saturated(node: Node, budget: Budget): Span | undefined {
  const terms = node.kind === "dice" ? [node] : node.kind === "group" ? node.pooled : undefined;
  const isSettled = terms?.every((dice) =>
    !dice.modifiers.explosion?.compound && !childrenOf(dice).some(isOpenEnded)
  );
  if (!terms || !isSettled) return undefined;
  const places = [...terms, ...node.kind === "group" ? [node] : []]
    .flatMap(({ modifiers }) => [...modifiers.explosion?.after ?? [], ...modifiers.selections])
    .reduce((sum, selection) => sum + (isRank(selection) ? selection.amount : 0), 0);
  const [long, longer] = [reached(node, places + 2, budget), reached(node, places + 3, budget)];
  return {
    min: longer.min < long.min ? -Infinity : long.min,
    max: longer.max > long.max ? Infinity : long.max,
    tight: true,
  };
}

/** The least and greatest totals of the uncut dice. Not `tight` if that could not be shown. */
export function boundsOf(root: Node, known: Ranges, depth: number, budget: Budget): Span {
  const whole = spanOf(root, known);
  if (whole.tight) return whole;
  const ranges: Ranges = new Map();
  const narrow = (node: Node): Range | undefined =>
    isOpenEnded(node) ? saturated(node, budget) : reached(node, 0, budget);
  const visit = (node: Node): void => {
    childrenOf(node).forEach(visit);
    if (!isPlainNode(node)) throw new TypeError(`A closed expression holds no ${node.kind}`);
    const range = rangeFromParts(node, ranges);
    const narrower = !range.tight && !mayBeFractional(node) && unlessTooLarge(() => narrow(node));
    ranges.set(node, narrower || range);
  };
  visit(root);
  const outer = ranges.get(root) as Span;
  if (outer.tight) return outer;
  // A finite end is confirmed by a roll that reaches it, and an infinite one by deeper rolls going further.
  const inner = unlessTooLarge(() => reached(root, depth + 1, budget));
  const isBounded = Number.isFinite(outer.max - outer.min);
  const shallower = isBounded ? inner : unlessTooLarge(() => reached(root, depth >> 1, budget));
  const agrees = (end: "min" | "max"): boolean =>
    inner !== undefined && shallower !== undefined &&
    (Number.isFinite(outer[end]) ? outer[end] === inner[end] : inner[end] !== shallower[end]);
  return { ...outer, tight: agrees("min") && agrees("max") };
}
