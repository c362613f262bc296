import type { Faces } from "../dice/faces.ts";
import { isPlain } from "../dice/rules.ts";
import { mayBeFractional } from "../dice/nodes.ts";
import type { Dice, Node } from "../dice/tree.ts";
import { Rational } from "../numbers/rational.ts";
import { addCost, type Budget } from "./budget.ts";
import type { Engine } from "./engine.ts";
import { Term } from "./term.ts";
import { bitsOf, type Weights } from "./weights.ts";

export interface Moments {
  mean: Rational;
  variance: Rational;
}

function fromSums(sum: bigint, squares: bigint, total: bigint): Moments {
  return {
    mean: Rational.of(sum, total),
    variance: Rational.of(squares * total - sum * sum, total * total),
  };
}

/** Charges for reading a table's moments and probabilities, and reducing them to lowest terms. */
export function spendOnSummary(table: Weights, budget: Budget): void {
  const [{ length }, bits] = [table.outcomes, bitsOf(table)];
  budget.spendOnTable(length * 7 * addCost(bits) + bits * bits / 50, length, 0);
}

export function momentsOfTable({ outcomes, weights, total }: Weights): Moments {
  let [sum, squares] = [0n, 0n];
  outcomes.forEach((outcome, i) => {
    const value = BigInt(outcome);
    const weighted = value * weights[i];
    sum += weighted;
    squares += value * weighted;
  });
  return fromSums(sum, squares, total);
}

function momentsOfFaces({ runs, size }: Faces): Moments {
  const sumTo = (n: bigint): bigint => n * (n + 1n) / 2n;
  const squaresTo = (n: bigint): bigint => n * (n + 1n) * (2n * n + 1n) / 6n;
  let [sum, squares] = [0n, 0n];
  for (const run of runs) {
    const [before, high, copies] = [run.low - 1, run.high, run.copies].map(BigInt);
    sum += (sumTo(high) - sumTo(before)) * copies;
    squares += (squaresTo(high) - squaresTo(before)) * copies;
  }
  return fromSums(sum, squares, BigInt(size));
}

function exactly(value: number): Moments {
  return { mean: Rational.of(value), variance: Rational.ZERO };
}

function plus(a: Moments, b: Moments): Moments {
  return { mean: a.mean.add(b.mean), variance: a.variance.add(b.variance) };
}

function product(a: Moments, b: Moments): Moments {
  const meanSquare = ({ mean, variance }: Moments): Rational => variance.add(mean.pow(2));
  const mean = a.mean.mul(b.mean);
  return { mean, variance: meanSquare(a).mul(meanSquare(b)).sub(mean.pow(2)) };
}

/** Wald's identities, for the sum of a random number of copies. */
function copies(count: Moments, each: Moments): Moments {
  return {
    mean: count.mean.mul(each.mean),
    variance: count.mean.mul(each.variance).add(count.variance.mul(each.mean.pow(2))),
  };
}

export function summarize(table: Weights, budget: Budget): Moments {
  spendOnSummary(table, budget);
  return momentsOfTable(table);
}

function ofIndependentDice({ count, faces, modifiers }: Dice, engine: Engine): Moments | undefined {
  if (faces.kind !== "faces") return undefined;
  const { cut, budget } = engine;
  const die = isPlain(modifiers) ? undefined : new Term(faces, modifiers, cut, budget).perDie();
  const each = die ? summarize(die, budget) : isPlain(modifiers) && momentsOfFaces(faces);
  return each
    ? copies(typeof count === "number" ? exactly(count) : momentsOf(count, engine), each)
    : undefined;
}

function byFormula(node: Node, engine: Engine): Moments | undefined {
  if (node.kind === "dice") return ofIndependentDice(node, engine);
  if (
    node.kind === "group" && node.modifiers.selections.length + node.modifiers.clauses.length === 0
  ) {
    return node.members.map(({ node, times }) => copies(exactly(times), momentsOf(node, engine)))
      .reduce(plus);
  }
  if (node.kind !== "operation" || node.operands.some(mayBeFractional)) return undefined;
  const { operator, operands } = node;
  if (!["bracket", "negate", "+", "-", "*"].includes(operator)) return undefined;
  const [a, b] = operands.map((operand) => momentsOf(operand, engine));
  if (operator === "bracket") return a;
  if (operator === "negate") return product(a, exactly(-1));
  return operator === "*" ? product(a, b) : plus(a, operator === "+" ? b : product(b, exactly(-1)));
}

/** The exact mean and variance, with no table for any part that sums and products can spare. */
export function momentsOf(node: Node, engine: Engine): Moments {
  engine.budget.subject = node;
  return (!node.advantage && byFormula(node, engine)) ||
    summarize(engine.weigh(node), engine.budget);
}
