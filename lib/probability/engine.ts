import { lastOf } from "../numbers/lists.ts";
import { apply, roundsQuotient, safe } from "../dice/arithmetic.ts";
import { grouped, MAX_DICE, MAX_SIDES } from "../dice/limits.ts";
import { print, printBare } from "../dice/print.ts";
import { isRank, passes, score, unpooled } from "../dice/rules.ts";
import { excerpt } from "../dice/scanner.ts";
import {
  type Addend,
  addendsOf,
  childrenOf,
  isComparator,
  isOpenEnded,
  mayBeFractional,
} from "../dice/nodes.ts";
import { checkCount, checkDivisor, checkStops, settleSides } from "../dice/settle.ts";
import type { Dice, Group, Node, Operation, Value } from "../dice/tree.ts";
import { isWord } from "../dice/words.ts";
import { ReckonerError } from "../errors.ts";
import { bitLength } from "../numbers/integers.ts";
import { Budget } from "./budget.ts";
import { flatAddends, foreseePlainSum, productBounds } from "./forecasts.ts";
import { combineFractions } from "./fractions.ts";
import { fixedPool, joinPools, mixPools, type Pool, selectFrom, trimPool } from "./hands.ts";
import { extreme } from "./order.ts";
import { totalOfKept, type Worked } from "./selections.ts";
import { addAll, addFlat, repeat } from "./sums.ts";
import { type Cut, Term } from "./term.ts";
import {
  certain,
  combine,
  contest,
  fromDense,
  mapOutcomes,
  mix,
  negate,
  Tally,
  type Weights,
} from "./weights.ts";

const HOLDING_COST = 250;

/** A number of ways, shortened once it is too long to read. */
export function waysText(ways: bigint): string {
  if (bitLength(ways) < 100) return String(ways);
  const digits = String(ways);
  return `about ${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

/** Works out the exact weights of the totals of a syntax tree, from the leaves up. */
export class Engine {
  /** Whether some division has lost a remainder. */
  rounded = false;

  /** `steps` collects an account of each table as it is made. */
  constructor(
    readonly cut: Cut,
    readonly budget: Budget = new Budget(),
    readonly steps?: string[],
  ) {}

  /** For a node whose value is whole. */
  weigh(node: Node): Weights {
    if (node.kind === "constant") return certain(node.value as number);
    const { budget } = this;
    const outer = budget.subject;
    budget.subject = node;
    let { table, method } = this.once(node);
    const isRecorded = this.steps && this.isRecorded(node);
    if (method) {
      // Tables of parts are held until they are combined, and this charge bounds their memory.
      budget.spendOnTable(table.outcomes.length * HOLDING_COST, table.outcomes.length, 0);
      if (isRecorded) this.#record(printBare(node), method, table);
    }
    if (node.advantage) {
      const end = node.advantage === "adv" ? "highest" : "lowest";
      table = extreme([{ die: table, count: 2 }], end, budget);
      const method = `took the ${end} of two by squaring cumulative weights`;
      if (isRecorded) this.#record(print(node), method, table);
    }
    budget.subject = outer;
    return table;
  }

  /** For any node. Fractions come in no particular order. */
  values(node: Node): Weights<Value> {
    if (!mayBeFractional(node)) return this.weigh(node);
    if (node.kind === "constant") return { outcomes: [node.value], weights: [1n], total: 1n };
    const once = this.#onFractions(node as Operation);
    if (!node.advantage) return once;
    const operator = node.advantage === "adv" ? "max" : "min";
    return combineFractions({ operator, exact: true }, once, once, this.budget);
  }

  /** Whether a node's table belongs in the account of the steps. */
  protected isRecorded(_node: Node): boolean {
    return true;
  }

  #record(name: string, method: string, { outcomes, total }: Weights): void {
    const totals = isWord(lastOf(outcomes))
      ? `${outcomes.length} outcomes`
      : outcomes.length > 1
      ? `${outcomes.length} totals from ${outcomes[0]} to ${outcomes.at(-1)}`
      : `always ${outcomes[0]}`;
    this.steps?.push(
      `${excerpt(name)}: ${method}. That gives ${totals}, in ${
        waysText(total)
      } equally likely ways`,
    );
  }

  /** One try at a node. This class knows only the plain ones. */
  protected once(node: Node): Worked {
    if (node.kind === "dice") return this.#dice(node);
    if (node.kind === "group") return this.#group(node);
    if (node.kind === "operation") return this.#operation(node);
    throw new TypeError(`A plain expression holds no ${node.kind}`);
  }

  /** The weights of a term's count, and a `Term` for each number of sides that it can have. */
  casesOf(dice: Dice): { counts: Weights; sides: Weights; termFor(sides: number): Term } {
    const { count, faces, modifiers } = dice;
    const counts = typeof count === "number" ? certain(count) : this.weigh(count);
    const sides = faces.kind === "faces" ? certain(faces.size) : this.weigh(faces);
    const [mostDice, mostSides] = [lastOf(counts.outcomes), lastOf(sides.outcomes)];
    const isOutside = counts.outcomes[0] < 0 || mostDice > MAX_DICE || sides.outcomes[0] < 1 ||
      mostSides > MAX_SIDES;
    if (isOutside && childrenOf(dice).some(isOpenEnded)) {
      throw new ReckonerError(
        `At depth ${this.cut.depth} a computed count leaves 0 to ${grouped(MAX_DICE)}, or ` +
          `computed sides leave 1 to ${grouped(MAX_SIDES)}: bound it with min and max, or change ` +
          "the depth",
      );
    }
    checkCount(dice, counts.outcomes[0]);
    checkCount(dice, mostDice);
    const faceCount = sides.outcomes.reduce((sum, size) => sum + size);
    this.budget.foreseeTable(faceCount * 100, mostSides, 0);
    foreseePlainSum([dice], this.budget);
    const termFor = (size: number): Term => {
      if (faces.kind === "faces") return new Term(faces, modifiers, this.cut, this.budget);
      const settled = settleSides(dice, size);
      checkStops(dice, ...settled);
      return new Term(...settled, this.cut, this.budget);
    };
    return { counts, sides, termFor };
  }

  #dice(dice: Dice): Worked {
    const { counts, sides, termFor } = this.casesOf(dice);
    const cases = this.budget.mapCases(sides.outcomes, (size) => termFor(size).total(counts));
    if (sides.total === 1n) return cases[0];
    return {
      table: mix(cases.map(({ table }) => table), sides.weights, sides.total, this.budget),
      method: `worked out each of ${cases.length} numbers of sides, then weighed the cases`,
    };
  }

  /** The dice of a term before its selections. */
  thrownDice(dice: Dice): Pool {
    const { budget } = this;
    const { counts, sides, termFor } = this.casesOf(dice);
    const bySides = sides.outcomes.map(termFor).map((term) =>
      mixPools(
        counts.outcomes.map((count) => term.pool(count)),
        counts.weights,
        counts.total,
        budget,
      )
    );
    return mixPools(bySides, sides.weights, sides.total, budget);
  }

  #group(group: Group): Worked {
    const { budget } = this;
    const { selections, clauses } = group.modifiers;
    const terms = unpooled(group)?.map((dice) => this.#dice(dice));
    if (terms?.length === 1) return terms[0];
    if (terms) {
      const table = addAll(terms.map((term) => term.table), budget);
      return { table, method: "convolved what the dice of each term are worth" };
    }
    const worth = (value: number): number => score(clauses, value);
    if (group.pooled) {
      const [first] = selections;
      const places = isRank(first) && first.keep ? first.amount : Infinity;
      const pool = group.pooled
        .map((dice) => selectFrom(this.thrownDice(dice), dice.modifiers.selections, budget))
        .map((kept) => trimPool(kept, places))
        .reduce((a, b) => joinPools(a, b, budget));
      return totalOfKept(pool, selections, worth, budget);
    }
    const members = group.members.map(({ node, times }) => ({
      die: this.weigh(node),
      count: times,
    }));
    if (selections.some(isRank)) {
      return totalOfKept(fixedPool(members, budget), selections, worth, budget);
    }
    const parts = members.map(({ die, count }) =>
      repeat(mapOutcomes(die, (x) => passes(selections, x) ? worth(x) : 0, budget), count, budget)
    );
    return { table: addAll(parts, budget), method: "convolved what each member is worth" };
  }

  #sum(node: Operation): Worked {
    const { budget } = this;
    const addends = addendsOf({ ...node, advantage: undefined, label: undefined });
    foreseePlainSum(addends.map(({ node }) => node), budget);
    const shifts = addends.filter(({ node }) => node.kind !== "constant").length < 2;
    const flat = flatAddends(addends);
    const tableOf = ({ node, sign }: Addend): Weights =>
      sign > 0 ? this.weigh(node) : negate(this.weigh(node));
    if (!flat) {
      const table = addAll(addends.values().map(tableOf), budget);
      return { table, method: shifts ? "shifted the totals" : "convolved the terms" };
    }
    const parts = [addFlat(flat.dice, flat.low, budget), ...flat.others.map(tableOf)];
    return {
      table: addAll(parts, budget),
      method: "convolved the ordinary dice in one recurrence",
    };
  }

  #operation(node: Operation): Worked {
    const { budget } = this;
    const { operator, operands } = node;
    if (operands.some(mayBeFractional)) {
      const { outcomes, weights, total } = this.#onFractions(node);
      const tally = new Tally();
      outcomes.forEach((outcome, i) => tally.add(outcome as number, weights[i]));
      return { table: tally.finish(total), method: "worked in exact fractions for every case" };
    }
    if (operator === "+" || operator === "-") return this.#sum(node);
    const tables = operands.map((operand) => this.weigh(operand));
    const [a, b] = tables;
    if (operator === "bracket") return { table: a, method: "" };
    if (operator === "min" || operator === "max") {
      const table = extreme(
        tables.map((die) => ({ die, count: 1 })),
        operator === "max" ? "highest" : "lowest",
        budget,
      );
      return { table, method: "multiplied cumulative weights" };
    }
    if (isComparator(operator)) {
      const ways = [0n, 0n];
      contest(a, b, budget).forEach((weight, i) => ways[apply(node, i, 1) as number] += weight);
      return {
        table: fromDense(ways, 0, 1, a.total * b.total),
        method: `compared the two sides, and ${waysText(ways[1])} ways pass`,
      };
    }
    if (operator === "/" || operator === "%") this.#checkDivision(node, a, b);
    const operate = operator === "*"
      ? (x: number, y = 0): number => safe(x * y)
      : (x: number, y?: number): number => apply(node, x, y) as number;
    if (!b || b.total === 1n) {
      const table = mapOutcomes(a, (x) => operate(x, b?.outcomes[0]), budget);
      return {
        table,
        method: operands[0].kind === "constant" ? "" : "applied the operation to each total",
      };
    }
    if (operator === "^") budget.spendOnWays(a.outcomes.length * b.outcomes.length, 300);
    return {
      table: combine([a, b], operate, budget, productBounds(node, a, b)),
      method: "tried every pair of totals",
    };
  }

  #checkDivision(node: Operation, a: Weights<Value>, b: Weights<Value>): void {
    if (b.outcomes.includes(0)) checkDivisor(node.operands[1], 0);
    if (node.operator !== "/" || node.exact || this.rounded) return;
    this.budget.spendOnTable(a.outcomes.length * 20, a.outcomes.length, 0);
    // Two divisors are enough to look at: no more is needed for a note.
    this.rounded = [b.outcomes[0], lastOf(b.outcomes)]
      .some((y) => a.outcomes.some((x) => roundsQuotient(node, x, y)));
  }

  #onFractions(node: Operation): Weights<Value> {
    const [first, ...others] = node.operands.map((operand) => this.values(operand));
    if (node.operator === "/" || node.operator === "%") this.#checkDivision(node, first, others[0]);
    return (others.length > 0 ? others : [certain(0)]).reduce(
      (a, b) => combineFractions(node, a, b, this.budget),
      first,
    );
  }
}
