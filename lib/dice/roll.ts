import { ReckonerError } from "../errors.ts";
import { type FormatOptions, render } from "../export/report.ts";
import { createGenerator, freshSeed, type Seed } from "../random/generator.ts";
import { safe } from "./arithmetic.ts";
import { SeededChance } from "./chance.ts";
import { countsDice, isPassOrFail, verdict } from "./meaning.ts";
import type { Variables } from "./parser.ts";
import { compileForRoll } from "./plain.ts";
import type { Trace } from "./roller.ts";
import { type Rolled, rollProgram, type Statement, statementLines } from "./roll_program.ts";
import { reportOf } from "./roll_report.ts";
import { located } from "./settle.ts";
import { modifierOf, rolledSide, type RolledTerm, termsOf } from "./terms.ts";
import { checkText, traceText } from "./trace_text.ts";
import type { CheckedProgram } from "./validate.ts";

/** Options of {@link roll}. */
export interface RollOptions extends FormatOptions {
  /** Repeats an earlier roll. Left out, a fresh seed is made. */
  seed?: Seed;
  /** `full` lists every die and `compact` none. `auto`, the default, lists up to 100 dice. */
  detail?: "auto" | "full" | "compact";
  /** Defines names for the program, such as `{ ac: 15 }`. */
  variables?: Variables;
  /** Orders `results` by total, from the highest or the lowest. Ties stay as they were written. */
  sort?: "high" | "low";
}

/** What one expression came to. */
export interface RollResult {
  /** The name that the result was given, as in `Aria: d20+3`. */
  name?: string;
  /** The word that it came to, if it came to one. `total` is then 0. */
  outcome?: string;
  /** The expression that was rolled. */
  expression: string;
  /** Whether the terms list their rolls. */
  detail: "full" | "compact";
  /** Dice rolled, counting rerolls and those that explosions added. */
  total_dice: number;
  /** The value: 1 or 0 for a check, and for a repeat or a list the sum of its results. */
  total: number;
  /** The sum of the plain numbers added to the dice; in a check, to those on its left. */
  modifier: number;
  /** The dice terms in input order. A repeat or a list keeps all but the shared ones in its `results`. */
  terms: RolledTerm[];
  /** The total, when the expression counts dice. */
  successes?: number;
  /** The outcome of a check, or of a count on one die such as `1d100<=45`. */
  passed?: boolean;
  /** One line for a player to read. */
  text: string;
}

/** A roll and the seed that repeats it. */
export interface Roll extends RollResult {
  /** The separate results of a repeat or a list. */
  results?: RollResult[];
  /** Pass this back to get the same roll. */
  seed: Seed;
  /** How anything doubtful was read. */
  notes?: string[];
  /** The roll in the `format` that was asked for. */
  formatted?: string;
}

/** A roll as `detail: "brief"` gives it: only what is read at the table. */
export interface BriefRoll
  extends Pick<Roll, "name" | "outcome" | "total" | "text" | "seed" | "notes" | "formatted"> {
  /** The separate results of a repeat or a list. */
  results?: Pick<RollResult, "name" | "outcome" | "total">[];
}

/** `shared` are the definitions that go into the account of a program's only result. */
function resultOf(
  rolled: Rolled["results"][number],
  shared: Statement[],
  { ranges, several, source }: CheckedProgram,
  full: boolean,
): RollResult {
  const { trace, calls, result: { name, written, comment } } = rolled;
  const outcome = trace.words?.textOf(trace.value as number);
  const total = outcome === undefined ? trace.value as number : 0;
  const result: RollResult = {
    expression: several ? written : source,
    detail: full ? "full" : "compact",
    total_dice: shared.reduce((sum, { dice }) => sum + dice, rolled.dice),
    total,
    modifier: modifierOf(rolledSide(trace.node)),
    terms: shared.length + calls.length === 0
      ? termsOf(trace, full)
      : termsOf(trace, full, shared.flatMap(tracesOf), calls.map(({ body }) => body)),
    text: traceText(trace, full),
  };
  if (countsDice(trace.node)) result.successes = total;
  if (outcome !== undefined) {
    result.outcome = outcome;
    result.text += `: ${outcome}`;
  } else if (isPassOrFail(trace.node, ranges)) {
    const sides = checkText(trace);
    result.passed = total === 1;
    result.text += `: ${sides ? `${sides}, ` : ""}${verdict(result.passed)}`;
  } else {
    const unit = result.successes === undefined ? "" : total === 1 ? " success" : " successes";
    result.text += ` = ${total}${unit}`;
  }
  if (calls.length > 0) result.text = [...statementLines(rolled, full), result.text].join("; ");
  if (comment) result.text += ` # ${comment}`;
  if (name === undefined) return result;
  return { name, ...result, text: `${name}: ${result.text}` };
}

function tracesOf({ trace, calls }: Statement): Trace[] {
  return [trace, ...calls.map(({ body }) => body)];
}

function together(
  expression: string,
  results: RollResult[],
  { definitions, full }: Rolled,
): Omit<Roll, "seed"> {
  const sum = (field: "total_dice" | "total" | "modifier"): number =>
    results.reduce((sum, result) => safe(sum + result[field]), 0);
  const [first, ...others] = definitions.flatMap(tracesOf);
  return {
    expression,
    detail: results[0].detail,
    total_dice: definitions.reduce((all, { dice }) => all + dice, sum("total_dice")),
    total: sum("total"),
    modifier: sum("modifier"),
    terms: first ? termsOf(first, full, [], others) : [],
    text: results.map((result) => result.text).join("; "),
    results,
  };
}

/** Words have no order, so they come after the numbers. */
function sortResults({ results }: Rolled, sort: "high" | "low"): void {
  const rank = ({ trace: { value, words } }: Statement): number =>
    words?.textOf(+value) !== undefined ? Number.MAX_VALUE : sort === "high" ? -value : +value;
  results.sort((a, b) => rank(a) - rank(b));
}

function accountOf(
  program: CheckedProgram,
  seed: Seed,
  { detail, sort, format }: RollOptions,
): Roll {
  const { source, several, comment, notes } = program;
  const rolled = rollProgram(program, new SeededChance(createGenerator(seed)), detail);
  const { definitions, full } = rolled;
  if (sort) sortResults(rolled, sort);
  if (sort && !several) {
    notes.add("sort orders separate results; to order dice write 4d6sd or 4d6sa");
  }
  const results = rolled.results.map((one) =>
    resultOf(one, several ? [] : definitions, program, full)
  );
  const whole = (several ? together(source, results, rolled) : results[0]) as Roll;
  if (definitions.length > 0) {
    whole.text = [...definitions.flatMap((one) => statementLines(one, full)), whole.text].join(
      "; ",
    );
  }
  if (comment) whole.text += ` # ${comment}`;
  whole.seed = seed;
  if (notes.size > 0) whole.notes = [...notes];
  if (format) whole.formatted = render(reportOf(rolled, results, whole.text, comment), format);
  return whole;
}

function briefly(
  { name, outcome, total }: RollResult,
): Pick<RollResult, "name" | "outcome" | "total"> {
  return { ...name !== undefined && { name }, ...outcome !== undefined && { outcome }, total };
}

function briefOf(whole: Roll): BriefRoll {
  const { text, results, seed, notes, formatted } = whole;
  return {
    ...briefly(whole),
    text,
    ...results && { results: results.map(briefly) },
    seed,
    ...notes && { notes },
    ...formatted && { formatted },
  };
}

/**
 * Rolls dice in the notation that players type: sums, keep and drop, rerolls, explosions, pools,
 * groups, checks and repeats, and programs with names, branches and functions. The same expression
 * and seed always give the same roll.
 *
 * @example
 * ```ts
 * import { roll } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { total, terms, seed } = roll("4d6kh3+2");
 * equal(terms[0].rolls?.length, 4);
 * equal(roll("4d6kh3+2", { seed }).total, total);
 * equal(roll("6x 4d6kh3").results?.length, 6);
 * equal(roll("r = d20; r - r + bonus", { variables: { bonus: 3 } }).total, 3);
 * ```
 */
export function roll(expression: string, options?: RollOptions): Roll;
/** With `detail: "brief"` it gives only the totals, names, text and seed. */
export function roll(
  expression: string,
  options: Omit<RollOptions, "detail"> & { detail: RollOptions["detail"] | "brief" },
): BriefRoll;
export function roll(
  expression: string,
  options: Omit<RollOptions, "detail"> & { detail?: RollOptions["detail"] | "brief" } = {},
): BriefRoll {
  const { seed = freshSeed(), detail = "auto", sort, format } = options;
  if (detail !== "auto" && detail !== "full" && detail !== "compact" && detail !== "brief") {
    throw new ReckonerError(`Unknown detail "${detail}": use auto, full, compact or brief`);
  }
  if (sort !== undefined && sort !== "high" && sort !== "low") {
    throw new ReckonerError(`Unknown sort "${sort}": use high or low`);
  }
  const program = compileForRoll(expression, options.variables);
  const settings = { detail: detail === "brief" ? "auto" : detail, sort, format } as const;
  const whole = located(expression, () => accountOf(program, seed, settings));
  return detail === "brief" ? briefOf(whole) : whole;
}
