import type { Span } from "../dice/pool_ranges.ts";
import type { Ranges } from "../dice/ranges.ts";
import { matches, testOf } from "../dice/rules.ts";
import type { Comparator, Node } from "../dice/tree.ts";
import { type CheckedProgram, compile } from "../dice/validate.ts";
import { ReckonerError } from "../errors.ts";
import type { Rational } from "../numbers/rational.ts";
import { boundsOf } from "./bounds.ts";
import { Budget } from "./budget.ts";
import { type Truncation, truncationOf } from "./cutoff.ts";
import { Engine } from "./engine.ts";
import { spendOnSummary } from "./moments.ts";
import type { Weights } from "./weights.ts";

/** The whole distribution of one expression. */
export interface Analysis {
  table: Weights;
  /** Of the uncut dice. */
  bounds: Span;
  truncation?: Truncation;
}

export interface AnalysisOptions {
  depth?: number;
  budget?: Budget;
  /** Collects the working. */
  steps?: string[];
}

export function analyse(
  node: Node,
  ranges: Ranges,
  { depth, budget = new Budget(), steps }: AnalysisOptions,
): Analysis {
  const truncation = truncationOf(node, depth, budget);
  const table = new Engine({ depth: truncation?.depth ?? 0 }, budget, steps).weigh(node);
  budget.subject = node;
  spendOnSummary(table, budget);
  const bounds = truncation
    ? boundsOf(node, ranges, truncation.depth, budget)
    : { min: table.outcomes[0], max: table.outcomes.at(-1)!, tight: true };
  return { table, bounds, truncation };
}

/** Reads an expression that has one distribution. A repeat has: that of each of its results. */
export function compileOne(expression: string): CheckedProgram & { node: Node } {
  const program = compile(expression);
  const [{ node, times }, ...others] = program.results;
  if (others.length > 0) {
    throw new ReckonerError(
      "A list has separate odds for each result: give one at a time, or add them with +",
    );
  }
  if (times > 1) program.notes.add(repeatNote(times));
  return Object.assign(program, { node });
}

export function repeatNote(times: number): string {
  return `These are the odds of each of the ${times} results; for their sum write {${times}x …}`;
}

export function truncationNote({ depth }: Truncation): string {
  return `Explosions are followed for ${depth} extra rolls. Each probability is within cutoff of the true one; ` +
    "fractions, means and deviations are those of the dice so cut";
}

/** The weight of the totals that stand so to a target, which need not be whole. */
export function waysOf(
  { outcomes, weights }: Weights,
  comparator: Comparator,
  target: number,
): bigint {
  const test = testOf(comparator, 0);
  let ways = 0n;
  for (let i = 0; i < outcomes.length; i++) {
    if (matches(test, Math.sign(outcomes[i] - target))) ways += weights[i];
  }
  return ways;
}

/** For each share, in ascending order, the least total that at least that share of rolls do not exceed. */
export function quantiles({ outcomes, weights, total }: Weights, shares: Rational[]): number[] {
  let [i, atMost] = [0, weights[0]];
  return shares.map((share) => {
    const needed = (share.numerator * total + share.denominator - 1n) / share.denominator;
    while (atMost < needed) atMost += weights[++i];
    return outcomes[i];
  });
}
