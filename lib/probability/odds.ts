import { MAX_TERMS } from "../dice/limits.ts";
import type { Span } from "../dice/pool_ranges.ts";
import { rangeFromParts, type Ranges } from "../dice/ranges.ts";
import { isPassOrFail } from "../dice/roll.ts";
import { type Comparator, constant, type Node, operation } from "../dice/tree.ts";
import { compile } from "../dice/validate.ts";
import { ReckonerError } from "../errors.ts";
import { lines } from "../export/notation.ts";
import type { FormatOptions, Report } from "../export/report.ts";
import { Rational } from "../numbers/rational.ts";
import { analyse, compileOne, quantiles, repeatNote, truncationNote, waysOf } from "./analysis.ts";
import { boundsOf } from "./bounds.ts";
import { Budget, TooLarge, unlessTooLarge } from "./budget.ts";
import { type Truncation, truncationOf } from "./cutoff.ts";
import { checkTarget, type DepthOptions, finite, LOOSE_BOUNDS_NOTE } from "./distribution.ts";
import { Engine, waysText } from "./engine.ts";
import { tabulate } from "./histogram.ts";
import { type Moments, momentsOf, momentsOfTable } from "./moments.ts";
import { finish, fractionField, quantity, reportOf, statement } from "./statements.ts";
import type { Weights } from "./weights.ts";

const PERCENTILES = [5, 25, 50, 75, 95];
/** The share of a full allowance that the mean and bounds get after a table is refused. */
const SPARE_SHARE = 0.25;
const COMPARATORS = new Map<string, Comparator>([["gte", ">="], ["gt", ">"], ["lte", "<="], [
  "lt",
  "<",
], ["eq", "="]]);

/** Options of {@link probability}. */
export interface ProbabilityOptions extends DepthOptions {
  /** How the total must stand to the target; `gte` unless given. */
  comparison?: "gte" | "gt" | "lte" | "lt" | "eq";
}

/** Options of {@link odds}. */
export interface OddsOptions extends ProbabilityOptions, FormatOptions {
  /** Asks for the chance of meeting this number. A check needs none. */
  target?: number;
  /** Whole numbers to add to the total. */
  modifiers?: readonly number[];
  /** Adds `distribution` and `histogram`. */
  distribution?: boolean;
}

/** A summary of an expression's odds. A fraction of more than 1,000 characters is left out. */
export interface Odds {
  /** The chance of meeting the target, or of passing the check. */
  probability?: number;
  /** That chance exactly, such as `"11/20"`. */
  fraction?: string;
  /** The expected total. */
  mean: number;
  /** The mean exactly. */
  mean_fraction?: string;
  /** How widely totals spread round the mean. */
  standard_deviation: number;
  /** The least total of the uncut dice, unless there is none. */
  min?: number;
  /** The greatest total of the uncut dice, unless there is none. */
  max?: number;
  /** The 5th, 25th, 50th, 75th and 95th. Left out if only the mean and bounds could be had. */
  percentiles?: Record<string, number>;
  /** The chance of each total, or of each bin such as `"10..19"`. */
  distribution?: Record<string, number>;
  /** The distribution as a chart in text. */
  histogram?: string;
  /** For open-ended dice, the most extra rolls that a chain was given. */
  depth?: number;
  /** For open-ended dice, the chance that a chain would have gone on. */
  cutoff?: number;
  /** How anything doubtful was read, and what was left out. */
  notes?: string[];
  /** The odds in the `format` that was asked for. */
  formatted?: string;
}

/** The odds of each result of a list. */
export interface OddsOfList extends Pick<Odds, "notes" | "formatted"> {
  results: (Odds & { expression: string })[];
}

/** What is known of an expression: everything, or all but its table. */
interface Findings extends Moments {
  table?: Weights;
  bounds: Span;
  truncation?: Truncation;
}

/** One expression of a call, with what the call's other expressions share. */
interface Question {
  node: Node;
  ranges: Ranges;
  notes: Set<string>;
  budget: Budget;
  /** For the mean and bounds, when the table is too large. */
  spareBudget: Budget;
}

/** The expression with numbers added to its total. */
export function withModifiers(root: Node, ranges: Ranges, modifiers: readonly number[] = []): Node {
  if (modifiers.length > MAX_TERMS || !modifiers.every(Number.isSafeInteger)) {
    throw new ReckonerError(
      `The modifiers must be up to ${MAX_TERMS} whole numbers, such as [3, -1]`,
    );
  }
  if (modifiers.length > 0 && isPassOrFail(root, ranges)) {
    throw new ReckonerError(
      "A check is worth 1 or 0, so write its modifiers inside it, as in 1d20+5>=15",
    );
  }
  return modifiers.reduce((node, modifier) => {
    const amount = constant(Math.abs(modifier));
    const sum = operation(modifier < 0 ? "-" : "+", [node, amount]);
    for (const part of [amount, sum]) ranges.set(part, rangeFromParts(part, ranges));
    return sum;
  }, root);
}

function meanAndBounds({ node, ranges, spareBudget: budget }: Question, depth?: number): Findings {
  const truncation = truncationOf(node, depth, budget);
  const cut = { depth: truncation?.depth ?? 0 };
  return {
    ...momentsOf(node, new Engine(cut, budget)),
    bounds: boundsOf(node, ranges, cut.depth, budget),
    truncation,
  };
}

function investigate(
  question: Question,
  depth: number | undefined,
  needsTable: boolean,
  steps?: string[],
): Findings {
  const { node, ranges, budget, notes } = question;
  try {
    const analysis = analyse(node, ranges, { depth, budget, steps });
    return { ...analysis, ...momentsOfTable(analysis.table) };
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    const findings = unlessTooLarge(() => meanAndBounds(question, depth));
    const advice = findings
      ? "Without a target, its mean and bounds can be given"
      : "Use fewer dice or sides";
    if (!findings || needsTable) throw new TooLarge(`${error.message}. ${advice}`);
    notes.add(`${error.message}, so only the mean, deviation and bounds are given, exactly`);
    steps?.splice(
      0,
      Infinity,
      "The distribution is too large to list, so the means of the parts were combined",
    );
    return findings;
  }
}

function answer(question: Question, options: OddsOptions): [Odds, Report] {
  const { target, comparison = "gte", depth, format } = options;
  const comparator = COMPARATORS.get(comparison);
  if (!comparator) {
    throw new ReckonerError(`Unknown comparison "${comparison}": use gte, gt, lte, lt or eq`);
  }
  const { ranges, notes } = question;
  const node = withModifiers(question.node, ranges, options.modifiers);
  const isCheck = isPassOrFail(node, ranges);
  if (isCheck && target !== undefined && target !== 1) {
    notes.add("A check is worth 1 or 0; leave out the target for its chance of passing");
  }
  if (target === undefined && comparison !== "gte") {
    notes.add("comparison has no effect without a target");
  }
  const asksChance = target !== undefined || isCheck;
  const bound = target === undefined ? 1 : checkTarget(target);
  const steps: string[] = [];
  const { table, mean, variance, bounds, truncation } = investigate(
    { ...question, node },
    depth,
    asksChance,
    format === "steps" ? steps : undefined,
  );
  const statements = isCheck && target === undefined
    ? []
    : [statement(quantity("E", node), mean, truncation)];
  let chance: Pick<Odds, "probability" | "fraction"> = {};
  if (table && asksChance) {
    const sign = target === undefined ? ">=" : comparator;
    const ways = waysOf(table, sign, bound);
    const exact = Rational.of(ways, table.total);
    chance = { probability: exact.toNumber(), ...fractionField("fraction", exact, notes) };
    if (ways > 0n && chance.probability === 0) {
      notes.add("The probability is above 0, but too small for a number to hold");
    }
    if (ways < table.total && chance.probability === 1) {
      notes.add("The probability is below 1 by less than a number can show");
    }
    steps.push(
      `Add the ways to ${target === undefined ? "pass" : `a total ${sign} ${bound}`}: ${
        waysText(ways)
      } of ${waysText(table.total)}`,
    );
    statements.unshift(
      statement(
        quantity("P", node, target === undefined ? undefined : [sign, constant(bound)]),
        exact,
        truncation,
      ),
    );
  }
  if (table && !isCheck) {
    steps.push(
      `For the mean, multiply each total by its ways, add, and divide by ${waysText(table.total)}`,
    );
  }
  if (truncation) notes.add(truncationNote(truncation));
  if (!bounds.tight) notes.add(LOOSE_BOUNDS_NOTE);
  const percentiles = table &&
    quantiles(table, PERCENTILES.map((percent) => Rational.of(percent, 100)));
  const result: Odds = {
    ...chance,
    mean: mean.toNumber(),
    ...fractionField("mean_fraction", mean, notes),
    standard_deviation: Math.sqrt(variance.toNumber()),
    ...finite(bounds.min) !== undefined && { min: bounds.min },
    ...finite(bounds.max) !== undefined && { max: bounds.max },
    ...percentiles &&
      {
        percentiles: Object.fromEntries(PERCENTILES.map((percent, i) => [percent, percentiles[i]])),
      },
    ...table && options.distribution && tabulate(table, notes),
    ...truncation,
  };
  return [result, reportOf(statements, steps, truncation)];
}

/**
 * Sums up the exact odds of an expression, as the `probability_calculate` tool does. If the whole
 * distribution is too large but the mean and bounds are not, it gives those and says so.
 *
 * @example
 * ```ts
 * import { odds } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { fraction, mean, max } = odds("1d20+5", { target: 15 });
 * equal(fraction, "11/20");
 * equal(mean, 15.5);
 * equal(max, 25);
 * ```
 */
export function odds(expression: string, options: OddsOptions = {}): Odds {
  const { node, ranges, notes } = compileOne(expression);
  const [result, report] = answer({
    node,
    ranges,
    notes,
    budget: new Budget(),
    spareBudget: new Budget(SPARE_SHARE),
  }, options);
  return finish(result, notes, report, options);
}

/** Like {@link odds}, but a list gets the odds of each of its results. */
export function oddsOfEach(expression: string, options: OddsOptions): Odds | OddsOfList {
  const { results: members, ranges, notes } = compile(expression);
  const shared = { ranges, notes, budget: new Budget(), spareBudget: new Budget(SPARE_SHARE) };
  const answers = members.map(({ node, times }) => {
    if (times > 1) notes.add(repeatNote(times));
    return answer({ node, ...shared }, options);
  });
  if (answers.length === 1) return finish(answers[0][0], notes, answers[0][1], options);
  const results = answers.map(([result], i) => ({ expression: members[i].written, ...result }));
  const reports = answers.map(([, report]) => report);
  return finish({ results }, notes, {
    statement: () => lines(reports.map((report) => report.statement())),
    plaintext: () => reports.map((report) => report.plaintext()).join("\n"),
    steps: () => reports.flatMap((report) => report.steps()),
  }, options);
}

/**
 * The chance that an expression meets a target, or that a check passes.
 *
 * @example
 * ```ts
 * import { probability } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal(probability("1d20+5", 15), 0.55);
 * equal(probability("1d20+5>=15"), 0.55);
 * equal(probability("2d6", 7, { comparison: "eq" }), 1 / 6);
 * ```
 */
export function probability(
  expression: string,
  target?: number,
  options: ProbabilityOptions = {},
): number {
  const chance = odds(expression, { ...options, target }).probability;
  if (chance !== undefined) return chance;
  throw new ReckonerError("Give a target, or write a check such as 1d20+5>=15");
}

/**
 * The mean total of an expression.
 *
 * @example
 * ```ts
 * import { expected } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal(expected("2d6+3"), 10);
 * equal(expected("10000d1000000"), 5_000_005_000);
 * ```
 */
export function expected(expression: string, options: DepthOptions = {}): number {
  return odds(expression, options).mean;
}
