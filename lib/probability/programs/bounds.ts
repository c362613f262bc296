// The least and greatest totals of a program whose table was cut.
import type { Span } from "../../dice/pool_ranges.ts";
import type { Binding, Node, Routine } from "../../dice/tree.ts";
import { ReckonerError } from "../../errors.ts";
import { boundsOf } from "../bounds.ts";
import { massOf, type Weights } from "../weights.ts";
import { type Cases, productOf, unlessCut } from "./cases.ts";
import { closureOf, type Followed } from "./chain.ts";
import type { ProgramEngine } from "./engine.ts";
import { ANYTHING, hull, type Interval, NOTHING } from "./intervals.ts";
import { type Oracle, SpanFinder } from "./spans.ts";

/** The engine is asked about a recursive call for at most this many values of the names in it. */
const MOST_CASES_ASKED = 100;

type Known = ReadonlyMap<Binding, Interval>;

export function endsOf({ outcomes }: Weights): Interval {
  return { min: outcomes[0], max: outcomes[outcomes.length - 1] };
}

function everyValue({ min, max }: Interval): Cases<number> {
  const outcomes = Array.from({ length: max - min + 1 }, (_, i) => min + i);
  return { outcomes, weights: outcomes.map(() => 1n), total: 1n };
}

/** Asks an engine that leaves out what it cuts, so that a table with all its weight is exact. */
class EngineOracle implements Oracle {
  constructor(readonly engine: ProgramEngine) {}

  bodyOf(routine: Routine): Node {
    return this.engine.bodyOf(routine);
  }

  boundsOf(node: Node, known: Known): Interval | undefined {
    const { engine, engine: { plan, budget, cut } } = this;
    const { names, isFixed } = plan.facts.of(node);
    const isRecursion = node.kind === "call" && node.routine.isRecursive;
    if (isFixed || (names.length > 0 && !isRecursion)) return undefined;
    const spans = names.map((name) =>
      plan.pools.has(name) ? ANYTHING : known.get(name) ?? ANYTHING
    );
    const size = spans.reduce((product, { min, max }) => product * (max - min + 1), 1);
    if (!(size >= 1 && size <= MOST_CASES_ASKED)) return undefined;
    try {
      if (plan.ranges.has(node)) return boundsOf(node, plan.ranges, cut.depth, budget);
      let all = NOTHING;
      for (const values of productOf(spans.map(everyValue), budget).outcomes) {
        engine.names.set(names, values);
        const table = unlessCut(() => engine.weigh(node));
        const found = table && this.#ofTable(table, known);
        if (!found) return undefined;
        all = hull(all, found);
      }
      return all;
    } catch (error) {
      // The intervals can hold values that no roll gives, and that the program has no answer for.
      if (!(error instanceof ReckonerError)) throw error;
    }
  }

  #ofTable(table: Weights, known: Known): Interval | undefined {
    if (massOf(table) === table.total) return endsOf(table);
    const chain = this.engine.recursions.cutChains.get(table);
    return chain?.isWhole ? hull(endsOf(table), this.#beyondCut(chain, known)) : undefined;
  }

  /** What the rolls that a chain left unfinished can come to. */
  #beyondCut({ frontier }: Followed, known: Known): Interval {
    const closure = closureOf(frontier.keys());
    const steps = [...closure?.values() ?? []];
    let rest = NOTHING;
    if (closure && steps.every((moves) => massOf(moves) === moves.total)) {
      const moves = steps.flatMap(({ outcomes }) => outcomes);
      for (const { amount, next } of moves) {
        if (!next) rest = hull(rest, { min: amount, max: amount });
      }
      if (moves.some(({ amount, next }) => next && amount < 0)) rest.min = -Infinity;
      if (moves.some(({ amount, next }) => next && amount > 0)) rest.max = Infinity;
    } else {
      const finder = new SpanFinder({
        bodyOf: (one) => this.bodyOf(one),
        boundsOf: () => undefined,
      });
      for (const [routine, states] of Map.groupBy(frontier.keys(), (state) => state.routine)) {
        const given = routine.parameters.map((_, i) =>
          states.map(({ values: { [i]: value } }) =>
            typeof value === "number" ? { min: value, max: value } : ANYTHING
          )
            .reduce(hull)
        );
        rest = hull(rest, finder.recursion(routine, given, known));
      }
    }
    let sums = NOTHING;
    for (const some of frontier.values()) {
      some.forEach((_, sum) => sums = hull(sums, { min: sum, max: sum }));
    }
    return { min: sums.min + rest.min, max: sums.max + rest.max };
  }
}

/**
 * `reached` is the table of the rolls that were not cut. A finite end is confirmed by a roll that
 * reaches it, and an infinite one by those rolls going further than the `shallower` ones.
 */
export function programBounds(
  root: Node,
  engine: ProgramEngine,
  reached: Weights,
  shallower: () => Weights | undefined,
): Span {
  const outer = new SpanFinder(new EngineOracle(engine)).of(root, new Map());
  const { min, max } = hull(outer, endsOf(reached));
  const isBounded = Number.isFinite(max - min);
  const [inner, nearer] = [reached, isBounded ? reached : shallower()].map((table) =>
    table && endsOf(table)
  );
  const agrees = (end: "min" | "max", bound: number): boolean =>
    Number.isFinite(bound)
      ? bound === inner?.[end]
      : nearer !== undefined && inner?.[end] !== nearer[end];
  return { min, max, tight: agrees("min", min) && agrees("max", max) };
}
