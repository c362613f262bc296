import { ReckonerError } from "../errors.ts";
import { lines, type Notation, number, operator, row, text } from "../export/notation.ts";
import { type FormatOptions, render, type Report } from "../export/report.ts";
import { createGenerator, freshSeed, type Seed } from "../random/generator.ts";
import { safe } from "./arithmetic.ts";
import { SeededChance } from "./chance.ts";
import { traceNotation } from "./notation.ts";
import { compileForRoll } from "./plain.ts";
import { shapeOf } from "./pool_ranges.ts";
import { checkText, traceText } from "./print.ts";
import type { Ranges } from "./ranges.ts";
import { Roller, type Trace } from "./roller.ts";
import { stepsOf } from "./steps.ts";
import { modifierOf, rolledSide, type RolledTerm, termsOf } from "./terms.ts";
import { addendsOf, isCheck, isCount, type Node, unbracketed } from "./tree.ts";
import type { CheckedProgram } from "./validate.ts";

/** With more dice than this, `auto` leaves the rolls out. */
const MOST_DICE_SHOWN = 100;

/** Options of {@link roll}. */
export interface RollOptions extends FormatOptions {
  /** Repeats an earlier roll. Left out, a fresh seed is made. */
  seed?: Seed;
  /** `full` lists every die and `compact` none. `auto`, the default, lists up to 100 dice. */
  detail?: "auto" | "full" | "compact";
}

/** What one expression came to. */
export interface RollResult {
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
  /** The dice terms in input order. A repeat or a list keeps them in its `results`. */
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

/** Whether a node can only pass or fail: a check, or one comparison on one die. */
export function isPassOrFail(root: Node, ranges: Ranges): boolean {
  const node = unbracketed(root);
  if (node.kind !== "dice" && node.kind !== "group") return isCheck(node);
  const { clauses } = node.modifiers;
  return clauses.length === 1 && clauses[0].bare && shapeOf(node, ranges).size.max === 1;
}

/** Whether a sum holds counts of dice and nothing else but numbers. */
function countsDice(root: Node): boolean {
  const first = root.kind === "operation" ? root.operands[0] : root;
  if (first.kind === "dice" && !isCount(first)) return false;
  const nodes = addendsOf(root).map(({ node }) => unbracketed(node));
  return nodes.some(isCount) && nodes.every((node) => isCount(node) || node.kind === "constant");
}

function verdict(passed: boolean): string {
  return passed ? "passed" : "failed";
}

/** The result of one trace, which took `dice` dice. */
function resultOf(
  trace: Trace,
  { expression, dice, full, ranges }: {
    expression: string;
    dice: number;
    full: boolean;
    ranges: Ranges;
  },
): RollResult {
  const total = trace.value as number;
  const result: RollResult = {
    expression,
    detail: full ? "full" : "compact",
    total_dice: dice,
    total,
    modifier: modifierOf(rolledSide(trace.node)),
    terms: termsOf(trace, full),
    text: traceText(trace, full),
  };
  if (countsDice(trace.node)) result.successes = total;
  if (isPassOrFail(trace.node, ranges)) {
    const sides = checkText(trace);
    result.passed = total === 1;
    result.text += `: ${sides ? `${sides}, ` : ""}${verdict(result.passed)}`;
  } else {
    const unit = result.successes === undefined ? "" : total === 1 ? " success" : " successes";
    result.text += ` = ${total}${unit}`;
  }
  return result;
}

/** Rolls each result of a program in turn, and says whether their dice are to be listed. */
export function rollProgram(
  program: CheckedProgram,
  chance: SeededChance,
  detail: RollOptions["detail"] = "auto",
): { traces: Trace[]; dice: number[]; full: boolean } {
  const fits = (dice: number): boolean =>
    detail === "full" || (detail === "auto" && dice <= MOST_DICE_SHOWN);
  const roller = new Roller(chance, fits(program.leastDice));
  const traces: Trace[] = [];
  const dice: number[] = [];
  const start = chance.dice;
  for (const { node, times } of program.results) {
    for (let i = 0; i < times; i++) {
      const before = chance.dice;
      traces.push(roller.roll(node));
      dice.push(chance.dice - before);
    }
  }
  return { traces, dice, full: fits(chance.dice - start) };
}

function together(expression: string, results: RollResult[]): Omit<Roll, "seed"> {
  const sum = (field: "total_dice" | "total" | "modifier"): number =>
    results.reduce((sum, result) => safe(sum + result[field]), 0);
  return {
    expression,
    detail: results[0].detail,
    total_dice: sum("total_dice"),
    total: sum("total"),
    modifier: sum("modifier"),
    terms: [],
    text: results.map((result) => result.text).join("; "),
    results,
  };
}

function reportOf(roll: Roll, traces: Trace[], comment?: string): Report {
  const [results, full] = [roll.results ?? [roll], roll.detail === "full"];
  const outcome = ({ passed, total }: RollResult): Notation[] =>
    passed === undefined ? [operator("="), number(total)] : [text(`: ${verdict(passed)}`)];
  return {
    statement(): Notation {
      const rows = traces.map((trace, i) =>
        row(traceNotation(trace, full), ...outcome(results[i]))
      );
      if (comment) rows.push(text(comment));
      return rows.length > 1 ? lines(rows) : rows[0];
    },
    plaintext: () => roll.text,
    steps: () =>
      traces.flatMap((trace, i) => {
        const { passed, total } = results[i];
        const name = roll.results ? `Result ${i + 1}` : "Result";
        const remark = comment && i === traces.length - 1 ? ` (${comment})` : "";
        const value = passed === undefined ? total : verdict(passed);
        return [...stepsOf(trace, full), `${name}: ${value}${remark}`];
      }),
  };
}

/**
 * Rolls dice in the notation that players type: sums, keep and drop, rerolls, explosions, pools,
 * groups, checks and repeats. The same expression and seed always give the same roll.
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
 * ```
 */
export function roll(expression: string, options: RollOptions = {}): Roll {
  const { seed = freshSeed(), detail = "auto", format } = options;
  if (detail !== "auto" && detail !== "full" && detail !== "compact") {
    throw new ReckonerError(`Unknown detail "${detail}": use auto, full or compact`);
  }
  const program = compileForRoll(expression);
  const { several, ranges, comment, notes } = program;
  const { traces, dice, full } = rollProgram(
    program,
    new SeededChance(createGenerator(seed)),
    detail,
  );
  const results = traces.map((trace, i) =>
    resultOf(trace, {
      expression: several
        ? program.results.find(({ node }) => node === trace.node)!.written
        : expression,
      dice: dice[i],
      full,
      ranges,
    })
  );
  const rolled = (several ? together(expression, results) : results[0]) as Roll;
  if (comment) rolled.text += ` # ${comment}`;
  rolled.seed = seed;
  if (notes.size > 0) rolled.notes = [...notes];
  if (format) rolled.formatted = render(reportOf(rolled, traces, comment), format);
  return rolled;
}
