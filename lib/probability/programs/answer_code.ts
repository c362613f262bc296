// The answers so far to several questions about a pool, packed into one whole number as the digits
// of a mixed radix. Most questions add up something over a window of places, so that a step of the
// sweep adds one amount to the code, whatever the code is.
import { holds, keptWindow, score } from "../../dice/rules.ts";
import type { Clause, RankSelection } from "../../dice/tree.ts";
import type { Question } from "./questions.ts";

export interface Survey {
  /** The selections that decide which dice are kept. */
  ranks: RankSelection[];
  clauses: Clause[];
  questions: readonly Question[];
}

/** Places in a sorted pool, as [from, to). */
export type Window = [from: number, to: number];

export interface Digit {
  question: Question;
  /** What one unit of it adds to the code. */
  unit: number;
  /** How many values it can have, and the least of them. */
  radix: number;
  least: number;
}

/** Whether a question looks at how many dice show a face, and not at each die alone. */
export function readsSets({ reader }: Question): boolean {
  return reader === "sets" || reader === "largest_set" || reader === "longest_run";
}

/** What a die in its window adds to the answer. */
export function worthTo(question: Question, clauses: Clause[], face: number): number {
  const { reader, comparator, argument } = question;
  if (reader === "count") {
    return Number(argument === undefined || holds(face, comparator, argument));
  }
  return reader === "total" ? score(clauses, face) : face;
}

/** The places that a question looks at among so many dice, from the lowest. */
export function windowOf(
  { reader, argument = 1 }: Question,
  ranks: RankSelection[],
  size: number,
): Window {
  const [from, to] = keptWindow(ranks, size);
  const [all, before] = [Math.min(argument, to - from), Math.min(argument - 1, to - from)];
  switch (reader) {
    case "max":
    case "highest":
      return [to - all, to];
    case "min":
    case "lowest":
      return [from, from + all];
    case "nth_highest":
      return [to - all, to - before];
    case "nth_lowest":
      return [from + before, from + all];
    default:
      return [from, to];
  }
}

function rangeOf(
  question: Question,
  survey: Survey,
  faces: number[],
  size: number,
): [least: number, radix: number] {
  const [from, to] = windowOf(question, survey.ranks, size);
  const most = Math.min(to - from, faces.length) + 1;
  // A run takes two digits: the longest so far, and the one that is going on.
  if (question.reader === "longest_run") return [0, most * most];
  if (readsSets(question)) return [0, to - from + 1];
  let [low, high] = [0, 0];
  for (const face of faces) {
    const worth = worthTo(question, survey.clauses, face);
    [low, high] = [Math.min(low, worth), Math.max(high, worth)];
  }
  return [low * (to - from), (high - low) * (to - from) + 1];
}

/** For pools of up to `size` dice. Undefined if a code would not stay exact. */
export function digitsFor(survey: Survey, faces: number[], size: number): Digit[] | undefined {
  let unit = 1;
  const digits = survey.questions.map((question): Digit => {
    const [least, radix] = rangeOf(question, survey, faces, size);
    const digit = { question, unit, radix, least };
    unit *= radix;
    return digit;
  });
  return unit <= Number.MAX_SAFE_INTEGER ? digits : undefined;
}

/** The code before any die is seen. */
export function firstCode(digits: Digit[]): number {
  return digits.reduce((code, { least, unit }) => code - least * unit, 0);
}

function digitOf({ unit, radix }: Digit, code: number): number {
  return (code - code % unit) / unit % radix;
}

export function answersIn(digits: Digit[], code: number): number[] {
  return digits.map((digit) => {
    const value = digitOf(digit, code);
    return digit.question.reader === "longest_run"
      ? Math.floor(value / Math.sqrt(digit.radix))
      : value + digit.least;
  });
}

/**
 * The code after `shown` kept dice show one face, as far as a largest set or a longest run goes.
 * `adjoins` is whether the face is next to the one before it.
 */
export function afterFace(digit: Digit, code: number, shown: number, adjoins: boolean): number {
  const value = digitOf(digit, code);
  if (digit.question.reader === "largest_set") {
    return code + Math.max(shown - value, 0) * digit.unit;
  }
  const base = Math.sqrt(digit.radix);
  const run = shown === 0 ? 0 : adjoins ? value % base + 1 : 1;
  return code + (Math.max(Math.floor(value / base), run) * base + run - value) * digit.unit;
}
