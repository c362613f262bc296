// From a node that stands for a pool, to the chances of each set of answers about it.
import { safe } from "../../dice/arithmetic.ts";
import { constant, isBracket } from "../../dice/nodes.ts";
import { clamp } from "../../dice/rules.ts";
import {
  checkArgument,
  checkCount,
  checkStops,
  checkTimes,
  checkUnique,
  settleParameters,
  settleSides,
} from "../../dice/settle.ts";
import type { Dice, Group, Member, Node, Reading } from "../../dice/tree.ts";
import {
  drawnPool,
  fixedPool,
  joinPools,
  mixPools,
  type Pool,
  selectFrom,
  settledDice,
} from "../hands.ts";
import { tableOfFaces } from "../one_die.ts";
import type { Worked } from "../selections.ts";
import { repeatRolled } from "../sums.ts";
import { mapOutcomes, type Weights } from "../weights.ts";
import {
  type Cases,
  flatten,
  mapCases,
  merged,
  mixCases,
  onlyCase,
  productOf,
  tableOf,
} from "./cases.ts";
import type { Evaluator } from "./evaluator.ts";
import { type Asked, type Question, TOTAL } from "./questions.ts";
import { answersOf, type Source } from "./sources.ts";

/** Whether the plain engine can work out a term, given the tables of its parts. */
export function isOrdinary(term: Dice | Group): boolean {
  if (term.words || term.modifiers.unique || term.modifiers.parameters) return false;
  if (term.kind === "dice") return true;
  return term.pooled?.every(isOrdinary) ?? term.members.every((member) => !member.rolledTimes);
}

function plainSource(pool: Pool): Source {
  return { pool, selections: [], clauses: [] };
}

export class Pools {
  constructor(readonly engine: Evaluator) {}

  /** The total of a term that is not ordinary. `ordinary` works out one that is. */
  total(term: Dice | Group, ordinary: (term: Dice | Group) => Worked): Worked {
    const { engine, engine: { budget } } = this;
    const lone = term.kind === "group" && term.members.length === 1 && term.members[0];
    if (lone && lone.rolledTimes && !term.words && !term.modifiers.written) {
      const times = this.#times(lone);
      const table = mixCases(this.#repeats(lone.node, times), budget);
      return { table, method: "added up each number of repeats, by its weight" };
    }
    const cases = mapCases(
      this.#settled(term),
      (one) => isOrdinary(one) ? ordinary(one).table : this.#answer(one, TOTAL),
    );
    return {
      table: mixCases(cases, engine.budget),
      method: "counted the ways for its dice to fall",
    };
  }

  /** No repeat at all is a case apart, as what is repeated may be cut, or have a fault. */
  #repeats(node: Node, times: Weights): Cases<Weights> {
    const { engine } = this;
    const none = times.outcomes[0] === 0 ? 1 : 0;
    const parts = [[0, none], [none, times.outcomes.length]].filter(([from, to]) => from < to)
      .map(([from, to]): Weights => ({
        outcomes: times.outcomes.slice(from, to),
        weights: times.weights.slice(from, to),
        total: times.total,
      }));
    // Each part carries its own share of the total, which the factor 2 leaves as it is.
    return mapCases(
      { outcomes: parts, weights: parts.map(() => 2n), total: 2n },
      (part) =>
        part.outcomes[0] === 0 ? part : repeatRolled(engine.weigh(node), part, engine.budget),
    );
  }

  reading(node: Reading): Weights {
    const { reader, comparator, pool } = node;
    const given = node.argument ? this.engine.weigh(node.argument) : onlyCase(undefined);
    const cases = mapCases<number | undefined, Weights>(given, (argument) => {
      if (argument !== undefined) checkArgument(node, argument);
      return this.#answer(pool, { reader, comparator, argument });
    });
    return mixCases(cases, this.engine.budget);
  }

  #answer(node: Node, question: Question): Weights {
    const rows = this.answers(node, [question]);
    return tableOf({ ...rows, outcomes: rows.outcomes.map(([answer]) => safe(answer)) });
  }

  /** Each row of answers that a pool can give. */
  answers(node: Node, asked: Asked): Cases<number[]> {
    const { engine, engine: { budget } } = this;
    const join = (cases: Cases<Cases<number[]>>): Cases<number[]> =>
      cases.total === 1n ? cases.outcomes[0] : merged(flatten(cases, budget), String);
    if (!node.advantage) {
      if (node.kind === "name") return onlyCase(engine.names.pool(node.binding).answerAll(asked));
      if (isBracket(node)) return this.answers(node.operands[0], asked);
      if (node.kind === "branch" || node.kind === "block" || node.kind === "call") {
        return join(engine.through(node, (part) => this.answers(part, asked)));
      }
    }
    return join(mapCases(this.#sources(node), (source) => answersOf(source, asked, budget)));
  }

  #sources(node: Node): Cases<Source> {
    const { engine, engine: { budget } } = this;
    if (node.advantage) {
      return onlyCase(plainSource(fixedPool([{ die: engine.weigh(node), count: 1 }], budget)));
    }
    if (node.kind === "dice" || node.kind === "group") {
      return mapCases(this.#settled(node), (term) => ({
        pool: term.kind === "dice" ? this.#thrown(term) : this.#members(term),
        selections: term.modifiers.selections,
        clauses: term.modifiers.clauses,
        words: term.words,
      }));
    }
    if (node.kind === "operation") return onlyCase(plainSource(this.#together(node.operands)));
    const { outcomes, weights, total } = this.answers(node, "dice");
    const hands = outcomes.map((row, i) => ({
      dice: settledDice(row.slice(1)),
      weight: weights[i],
    }));
    return onlyCase(plainSource({ hands, total }));
  }

  /** The kept dice of several pools, as one. */
  #together(nodes: Node[]): Pool {
    const { budget } = this.engine;
    return nodes.map((node) => {
      const { outcomes, weights, total } = this.#sources(node);
      const kept = outcomes.map(({ pool, selections }) => selectFrom(pool, selections, budget));
      return mixPools(kept, weights, total, budget);
    }).reduce((a, b) => joinPools(a, b, budget));
  }

  #members({ pooled, members }: Group): Pool {
    const { engine } = this;
    if (pooled) return this.#together(pooled);
    const dice = members.map(({ node, times }) => ({ die: engine.weigh(node), count: times }));
    return fixedPool(dice, engine.budget);
  }

  #thrown(dice: Dice): Pool {
    const { engine, engine: { budget } } = this;
    const { faces, modifiers, count } = dice;
    if (!modifiers.unique || faces.kind !== "faces") return engine.thrownDice(dice);
    const deck = mapOutcomes(tableOfFaces(faces, budget), (face) => clamp(modifiers, face), budget);
    const counts = typeof count === "number" ? onlyCase(count) : engine.weigh(count);
    const draws = counts.outcomes.map((cards) => {
      checkCount(dice, cards);
      checkUnique(dice, faces, cards);
      return drawnPool(deck, cards, budget);
    });
    return mixPools(draws, counts.weights, counts.total, budget);
  }

  #times({ times, rolledTimes }: Member): Weights {
    if (!rolledTimes) return onlyCase(times);
    const table = this.engine.weigh(rolledTimes);
    for (const number of table.outcomes) checkTimes(rolledTimes, number);
    return table;
  }

  /** The term for each way that its sides, repeats and the numbers of its tests can come out. */
  #settled(term: Dice | Group): Cases<Dice | Group> {
    const { engine } = this;
    const { parameters = [] } = term.modifiers;
    const own = term.kind === "group"
      ? term.members.map((member) => this.#times(member))
      : term.faces.kind === "faces"
      ? []
      : [engine.weigh(term.faces)];
    const lists = [...own, ...parameters.map((parameter) => engine.weigh(parameter))];
    if (lists.length === 0) return onlyCase(term);
    return mapCases(productOf(lists, engine.budget), (values) => {
      const given = values.slice(own.length);
      if (term.kind === "group") {
        const members = term.members.map(({ node }, i) => ({ node, times: values[i] }))
          .filter(({ times }) => times > 0);
        const modifiers = settleParameters(term, term.modifiers, given);
        const none = [{ node: constant(0), times: 0 }];
        return {
          ...term,
          advantage: undefined,
          members: members.length > 0 ? members : none,
          modifiers,
        };
      }
      const [faces, sided] = term.faces.kind === "faces"
        ? [term.faces, term.modifiers]
        : settleSides(term, values[0]);
      const modifiers = settleParameters(term, sided, given);
      checkStops(term, faces, modifiers);
      return { ...term, advantage: undefined, faces, modifiers };
    });
  }
}
