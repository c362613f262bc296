// Chooses how to answer questions about a pool whose kinds of dice are known.
import { safe } from "../../dice/arithmetic.ts";
import { holds, isRank, score } from "../../dice/rules.ts";
import type { Clause, RankSelection, Selection } from "../../dice/tree.ts";
import type { Words } from "../../dice/words.ts";
import type { Budget } from "../budget.ts";
import { hasDeck, listFalls, type Pool, selectFrom } from "../hands.ts";
import { totalOfKept } from "../selections.ts";
import { type Cases, merged } from "./cases.ts";
import { sweepFaces } from "./face_sweep.ts";
import { answerFromDice, type Asked, type Question } from "./questions.ts";
import { byShortcut } from "./shortcuts.ts";

/** Dice, and what is done with them once they have fallen. */
export interface Source {
  pool: Pool;
  selections: Selection[];
  clauses: Clause[];
  /** Set if some faces are words, so that the total is a word too. */
  words?: Words;
}

function keep(end: RankSelection["end"], amount: number): RankSelection {
  return { keep: true, end, amount };
}

/** A question that is the total of some further selection, which the plain kernels answer. */
function asTotal({ reader, argument = 1 }: Question): RankSelection[] | undefined {
  if (reader === "max" || reader === "highest") return [keep("highest", argument)];
  if (reader === "min" || reader === "lowest") return [keep("lowest", argument)];
  if (reader !== "nth_highest" && reader !== "nth_lowest") return undefined;
  const end = reader === "nth_highest" ? "highest" : "lowest";
  return [{ keep: false, end, amount: argument - 1 }, keep(end, 1)];
}

function byKernel(source: Source, question: Question, budget: Budget): Cases<number[]> | undefined {
  const { pool, selections, clauses } = source;
  const { reader, comparator, argument } = question;
  const further = asTotal(question);
  const countsKept = reader === "count" && selections.some(isRank);
  if (hasDeck(pool) || !(further || countsKept || reader === "total")) return undefined;
  const worth = (value: number): number =>
    reader === "count"
      ? Number(argument === undefined || holds(value, comparator, argument))
      : score(further ? [] : clauses, value);
  const { table } = totalOfKept(pool, [...selections, ...further ?? []], worth, budget);
  return { ...table, outcomes: table.outcomes.map((answer) => [answer]) };
}

function everyFall({ pool, selections, clauses, words }: Source, budget: Budget): Cases<number[]> {
  const falls = listFalls(pool, selections, budget);
  const totalOf = (values: number[]): number =>
    words?.ofPool(values) ?? values.reduce((sum, value) => safe(sum + score(clauses, value)), 0);
  return {
    outcomes: falls.map(({ values }) => [totalOf(values), ...values]),
    weights: falls.map(({ weight }) => weight),
    total: pool.total,
  };
}

function withoutListing(
  source: Source,
  questions: readonly Question[],
  budget: Budget,
): Cases<number[]> | undefined {
  const { selections, clauses, words } = source;
  if (words && questions.some(({ reader }) => reader === "total")) return undefined;
  const single = questions.length === 1 && byKernel(source, questions[0], budget);
  if (single) return single;
  // The last run of selections by rank is one window of places.
  const start = selections.findLastIndex((selection) => !isRank(selection)) + 1;
  const pool = selectFrom(source.pool, selections.slice(0, start), budget);
  const ranks = selections.slice(start).filter(isRank);
  return (ranks.length === 0 ? byShortcut(pool, questions, budget) : undefined) ??
    sweepFaces(pool, { ranks, clauses, questions }, budget);
}

/** Each row of answers that a source can give, with its weight. */
export function answersOf(source: Source, asked: Asked, budget: Budget): Cases<number[]> {
  if (asked === "dice") return everyFall(source, budget);
  const rows = withoutListing(source, asked, budget);
  if (rows) return rows;
  const falls = everyFall(source, budget);
  budget.spendOnWays(falls.outcomes.length, 500 * asked.length);
  const outcomes = falls.outcomes.map((row) => asked.map((one) => answerFromDice(one, row)));
  return merged({ ...falls, outcomes }, String);
}
