// The summary of one result's odds, as the tools give it.
import { checkKinds } from "../dice/kinds.ts";
import { MAX_TERMS } from "../dice/limits.ts";
import { isPassOrFail } from "../dice/meaning.ts";
import { constant, operation } from "../dice/nodes.ts";
import type { Span } from "../dice/pool_ranges.ts";
import { rangeFromParts } from "../dice/ranges.ts";
import type { Comparator, Node } from "../dice/tree.ts";
import type { CheckedProgram } from "../dice/validate.ts";
import type { Words } from "../dice/words.ts";
import { ReckonerError } from "../errors.ts";
import type { Report } from "../export/report.ts";
import { Rational } from "../numbers/rational.ts";
import { analyse, type Analysis, quantiles, waysOf } from "./analysis.ts";
import { boundsOf } from "./bounds.ts";
import { Budget, TooLarge, unlessTooLarge } from "./budget.ts";
import { cutFields, isCut, type Truncation, truncationNote, truncationOf } from "./cutoff.ts";
import { checkTarget, finite, LOOSE_BOUNDS_NOTE } from "./distribution.ts";
import { Engine, waysText } from "./engine.ts";
import { tabulate } from "./histogram.ts";
import { type Moments, momentsOf, momentsOfTable } from "./moments.ts";
import type { OddsOptions, ResultOdds } from "./odds_types.ts";
import { fractionField, quantity, reportOf, type Statement, statement } from "./statements.ts";
import { type Weights, where } from "./weights.ts";
import { oddsOfWords } from "./word_odds.ts";

const PERCENTILES = [5, 25, 50, 75, 95];
/** The share of a full allowance that the mean and bounds get after a table is refused. */
const SPARE_SHARE = 0.25;
const COMPARATORS = new Map<string, Comparator>(
  Object.entries({ gte: ">=", gt: ">", lte: "<=", lt: "<", eq: "=" } as const),
);

/** The work that all the results of one call share. */
export interface Allowance {
  budget: Budget;
  /** For the mean and bounds, when a table is too large. */
  spare: Budget;
}

export interface Answer {
  odds: ResultOdds;
  report: Report;
  /** Set if the result can be a word. */
  words?: Words;
}

/** What is known of a result whose table is too large. */
interface Outline {
  table?: undefined;
  words?: undefined;
  moments: Moments;
  bounds: Span;
  truncation?: Truncation;
}

export function newAllowance(): Allowance {
  return { budget: new Budget(), spare: new Budget(SPARE_SHARE) };
}

/** A result with numbers added to its total. */
export function withModifiers(
  program: CheckedProgram,
  root: Node,
  modifiers: readonly number[] = [],
): Node {
  const { ranges } = program;
  if (modifiers.length > MAX_TERMS || !modifiers.every(Number.isSafeInteger)) {
    throw new ReckonerError(
      `The modifiers must be up to ${MAX_TERMS} whole numbers, such as [3, -1]`,
    );
  }
  if (modifiers.length === 0) return root;
  if (isPassOrFail(root, ranges)) {
    throw new ReckonerError(
      "A check is worth 1 or 0, so write its modifiers inside it, as in 1d20+5>=15",
    );
  }
  const node = modifiers.reduce((node, modifier) => {
    const amount = constant(Math.abs(modifier));
    const sum = operation(modifier < 0 ? "-" : "+", [node, amount]);
    if (ranges.has(node)) {
      for (const part of [amount, sum]) ranges.set(part, rangeFromParts(part, ranges));
    }
    return sum;
  }, root);
  if (program.words.size > 0) {
    checkKinds({ ...program, results: [...program.results, { node, times: 1, written: "" }] });
  }
  return node;
}

function outlineOf(
  { ranges }: CheckedProgram,
  node: Node,
  budget: Budget,
  depth?: number,
): Outline {
  const truncation = truncationOf(node, depth, budget);
  const cut = { depth: truncation?.depth ?? 0 };
  const moments = momentsOf(node, new Engine(cut, budget));
  return { moments, bounds: boundsOf(node, ranges, cut.depth, budget), truncation };
}

function investigate(
  program: CheckedProgram,
  node: Node,
  { budget, spare }: Allowance,
  { depth, needsTable, steps }: { depth?: number; needsTable: boolean; steps?: string[] },
): Analysis | Outline {
  try {
    return analyse(program, node, { depth, budget, steps });
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    const isClosed = program.ranges.has(node);
    const outline = isClosed && unlessTooLarge(() => outlineOf(program, node, spare, depth));
    const advice = outline
      ? "Without a target, its mean and bounds can be given"
      : `Use fewer dice or sides${isClosed ? "" : ", or read fewer names in one place"}`;
    if (!outline || needsTable) throw new TooLarge(`${error.message}. ${advice}`);
    program.notes.add(
      `${error.message}, so only the mean, deviation and bounds are given, exactly`,
    );
    const step = "The distribution is too large to list, so the means of the parts were combined";
    steps?.splice(0, Infinity, step);
    return outline;
  }
}

function comparatorOf({ target, comparison = "gte" }: OddsOptions, notes: Set<string>): Comparator {
  const comparator = COMPARATORS.get(comparison);
  if (!comparator) {
    throw new ReckonerError(`Unknown comparison "${comparison}": use gte, gt, lte, lt or eq`);
  }
  if (target !== undefined) return comparator;
  if (comparison !== "gte") notes.add("comparison has no effect without a target");
  return ">=";
}

function chanceFields(ways: bigint, total: bigint, notes: Set<string>): [ResultOdds, Rational] {
  const exact = Rational.of(ways, total);
  const fields = { probability: exact.toNumber(), ...fractionField("fraction", exact, notes) };
  if (ways > 0n && fields.probability === 0) {
    notes.add("The probability is above 0, but too small for a number to hold");
  }
  if (ways < total && fields.probability === 1) {
    notes.add("The probability is below 1 by less than a number can show");
  }
  return [fields, exact];
}

function totalFields(
  { mean, variance }: Moments,
  { min, max }: Span,
  notes: Set<string>,
): ResultOdds {
  return {
    mean: mean.toNumber(),
    ...fractionField("mean_fraction", mean, notes),
    standard_deviation: Math.sqrt(variance.toNumber()),
    ...finite(min) !== undefined && { min },
    ...finite(max) !== undefined && { max },
  };
}

function percentilesOf(table: Weights): Record<string, number> {
  const totals = quantiles(table, PERCENTILES.map((percent) => Rational.of(percent, 100)));
  return Object.fromEntries(PERCENTILES.map((percent, i) => [percent, totals[i]]));
}

/** `root` is one of the program's results. Notes go to the program. */
export function answer(
  program: CheckedProgram,
  root: Node,
  allowance: Allowance,
  options: OddsOptions,
): Answer {
  const { target, depth, format } = options;
  const { ranges, notes } = program;
  const sign = comparatorOf(options, notes);
  const node = withModifiers(program, root, options.modifiers);
  const isCheck = isPassOrFail(node, ranges);
  if (isCheck && target !== undefined && target !== 1) {
    notes.add("A check is worth 1 or 0; leave out the target for its chance of passing");
  }
  const needsTable = target !== undefined || isCheck;
  const bound = target === undefined ? 1 : checkTarget(target);
  const steps: string[] = [];
  const found = investigate(program, node, allowance, {
    depth,
    needsTable,
    steps: format === "steps" ? steps : undefined,
  });
  const { table, bounds, truncation, words } = found;
  const [odds, statements]: [ResultOdds, Statement[]] = [{}, []];

  const numbers = table && words ? where(table, (one) => words.textOf(one) === undefined) : table;
  if (words && needsTable) notes.add("A word meets no target; for its chance see distribution");
  if (numbers?.outcomes.length && needsTable) {
    const ways = waysOf(numbers, sign, bound);
    const [fields, exact] = chanceFields(ways, numbers.total, notes);
    Object.assign(odds, fields);
    const goal = target === undefined ? "pass" : `a total ${sign} ${bound}`;
    steps.push(`Add the ways to ${goal}: ${waysText(ways)} of ${waysText(numbers.total)}`);
    const asked = quantity("P", node, target === undefined ? undefined : [sign, constant(bound)]);
    statements.push(statement(asked, exact, truncation));
  }
  if (table && words) {
    const [fields, chances] = oddsOfWords(table, words, notes, truncation);
    Object.assign(odds, fields);
    statements.push(...chances);
  } else {
    const moments = found.table ? momentsOfTable(found.table) : found.moments;
    Object.assign(odds, totalFields(moments, bounds, notes));
    if (!isCheck || target !== undefined) {
      statements.push(statement(quantity("E", node), moments.mean, truncation));
    }
    if (table && !isCheck) {
      const total = waysText(table.total);
      steps.push(`For the mean, multiply each total by its ways, add, and divide by ${total}`);
    }
  }
  if (isCut(truncation)) notes.add(truncationNote(truncation));
  if (!bounds.tight) notes.add(LOOSE_BOUNDS_NOTE);
  if (table && !words) {
    odds.percentiles = percentilesOf(table);
    if (options.distribution) Object.assign(odds, tabulate(table, notes));
  }
  Object.assign(odds, cutFields(truncation));
  return { odds, report: reportOf(statements, steps, truncation), words };
}
