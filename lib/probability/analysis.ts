import { lastOf } from "../numbers/lists.ts";
import { DIVISION_NOTE } from "../dice/arithmetic.ts";
import { isPassOrFail } from "../dice/meaning.ts";
import type { Variables } from "../dice/parser.ts";
import type { Span } from "../dice/pool_ranges.ts";
import { holds } from "../dice/rules.ts";
import { located } from "../dice/settle.ts";
import type { Comparator, Node, Result } from "../dice/tree.ts";
import { type CheckedProgram, compile } from "../dice/validate.ts";
import type { Words } from "../dice/words.ts";
import { ReckonerError } from "../errors.ts";
import type { Rational } from "../numbers/rational.ts";
import { boundsOf } from "./bounds.ts";
import { Budget } from "./budget.ts";
import { type Truncation, truncationOf } from "./cutoff.ts";
import { Engine } from "./engine.ts";
import { spendOnSummary } from "./moments.ts";
import { analyseProgram, type ProgramOdds } from "./programs/analyse.ts";
import type { Weights } from "./weights.ts";

/** The whole distribution of one result. */
export interface Analysis {
  table: Weights;
  /** Of the uncut dice. They mean nothing if there are `words`. */
  bounds: Span;
  truncation?: Truncation;
  /** Set if some outcomes are the codes of words. */
  words?: Words;
}

export interface AnalysisOptions {
  depth?: number;
  budget?: Budget;
  /** Collects the working. */
  steps?: string[];
  /** How many results share the cutoff that is allowed. */
  share?: number;
}

function analyseClosed(
  { ranges }: CheckedProgram,
  node: Node,
  { depth, budget, steps }: AnalysisOptions & { budget: Budget },
): ProgramOdds {
  const truncation = truncationOf(node, depth, budget);
  const engine = new Engine({ depth: truncation?.depth ?? 0 }, budget, steps);
  const table = engine.weigh(node);
  const bounds = (): Span =>
    truncation
      ? boundsOf(node, ranges, truncation.depth, budget)
      : { min: table.outcomes[0], max: lastOf(table.outcomes), tight: true };
  return { table, bounds, truncation, rounded: engine.rounded };
}

/** `node` is one of the program's results, or is made from one. Its bounds cost nothing until asked for. */
export function weighResult(
  program: CheckedProgram,
  node: Node,
  { depth, budget = new Budget(), steps, share }: AnalysisOptions,
): ProgramOdds & Pick<Analysis, "words"> {
  const work = program.ranges.has(node) && share === undefined ? analyseClosed : analyseProgram;
  const found = located(program.source, () => work(program, node, { depth, budget, steps, share }));
  if (found.rounded) program.notes.add(DIVISION_NOTE);
  const hasWords = program.words.textOf(lastOf(found.table.outcomes)) !== undefined;
  return hasWords ? { ...found, words: program.words } : found;
}

/** As `weighResult`, with the bounds, and with the cost of summing up the table allowed for. */
export function analyse(program: CheckedProgram, node: Node, options: AnalysisOptions): Analysis {
  const { depth, budget = new Budget(), steps } = options;
  const { table, bounds, truncation, words } = weighResult(program, node, { depth, budget, steps });
  budget.subject = node;
  spendOnSummary(table, budget);
  return { table, bounds: words ? { min: 0, max: 0, tight: true } : bounds(), truncation, words };
}

/** The distribution of each result of a program. */
export function analyseEach(
  expression: string,
  { variables, depth, budget = new Budget() }: AnalysisOptions & { variables?: Variables } = {},
): { results: (Analysis & Result & { isCheck: boolean })[]; notes: Set<string> } {
  const program = compile(expression, variables);
  const results = program.results.map((result) => {
    if (result.times > 1) program.notes.add(repeatNote(result.times));
    const isCheck = isPassOrFail(result.node, program.ranges);
    return { ...result, isCheck, ...analyse(program, result.node, { depth, budget }) };
  });
  return { results, notes: program.notes };
}

/** The one result of a program. A repeat has one distribution: that of each of its results. */
export function onlyResult({ results, notes }: CheckedProgram): Node {
  if (results.length > 1) {
    throw new ReckonerError(
      "A list has separate odds for each result: give one at a time, or add them with +",
    );
  }
  const [{ node, times }] = results;
  if (times > 1) notes.add(repeatNote(times));
  return node;
}

/** Reads an expression that has one distribution. */
export function compileOne(
  expression: string,
  variables?: Variables,
): CheckedProgram & { node: Node } {
  const program = compile(expression, variables);
  return Object.assign(program, { node: onlyResult(program) });
}

export function repeatNote(times: number): string {
  return `These are the odds of each of the ${times} results; for their sum write {${times}x …}`;
}

/** Refuses words where totals are needed. */
export function ofNumbers<Found extends Pick<Analysis, "words">>(found: Found): Found {
  if (!found.words) return found;
  throw new ReckonerError(
    'This can come to a word, which has no total: compare it, as in r == "hit", or get the chance ' +
      "of each word from probability_calculate or oddsOfEach",
  );
}

/** The weight of the totals that stand so to a target, which need not be whole. */
export function waysOf(
  { outcomes, weights }: Weights,
  comparator: Comparator,
  target: number,
): bigint {
  let ways = 0n;
  for (let i = 0; i < outcomes.length; i++) {
    if (holds(outcomes[i], comparator, target)) ways += weights[i];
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
