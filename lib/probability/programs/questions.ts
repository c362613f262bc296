// A named pool is known only by its answers to what the program asks of it. When something new is
// asked, the work that rests on the pool starts again with that question added.
import { type Question as PoolQuestion, readPool } from "../../dice/readers.ts";
import type { Binding } from "../../dice/tree.ts";

export type Question = PoolQuestion | typeof TOTAL;

export const TOTAL = { reader: "total", comparator: "=", argument: undefined } as const;

/** Some questions, or `dice` for a pool's total followed by its kept dice in ascending order. */
export type Asked = readonly Question[] | "dice";

/** Past this many questions the answers are as many as the ways to fall, so the dice are listed. */
const MOST_QUESTIONS = 24;

function placeOf(
  questions: readonly Question[],
  { reader, comparator, argument }: Question,
): number {
  for (let i = 0; i < questions.length; i++) {
    const other = questions[i];
    if (other.argument === argument && other.reader === reader && other.comparator === comparator) {
      return i;
    }
  }
  return -1;
}

/** The answer to a question, from a pool's total and kept dice. */
export function answerFromDice(question: Question, row: number[]): number {
  return question.reader === "total" ? row[0] : readPool(question, row.slice(1));
}

/** What has been asked of a name so far. */
export class Inquiry {
  asked: Asked;

  constructor(readonly binding: Binding, questions: Question[]) {
    this.asked = questions.filter((question, i) => placeOf(questions, question) === i);
  }

  add(question: Question | "dice"): void {
    const { asked } = this;
    if (question === "dice" || asked === "dice" || asked.length >= MOST_QUESTIONS) {
      this.asked = "dice";
    } else if (placeOf(asked, question) < 0) this.asked = [...asked, question];
  }
}

/** Unwinds to where the pool was given its name. */
class Unanswered extends Error {
  constructor(readonly inquiry: Inquiry) {
    super();
  }
}

/** Does work again for as long as it has new questions for the inquiries that `owns` takes. */
export function untilAnswered<Result>(
  owns: (inquiry: Inquiry) => boolean,
  work: () => Result,
): Result {
  while (true) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unanswered && owns(error.inquiry))) throw error;
    }
  }
}

/** One way for a named pool to have fallen. */
export class HeldPool {
  constructor(readonly inquiry: Inquiry, readonly asked: Asked, readonly row: number[]) {}

  answer(question: Question): number {
    if (this.asked === "dice") return answerFromDice(question, this.row);
    const place = placeOf(this.asked, question);
    return place < 0 ? this.#reopen(question) : this.row[place];
  }

  answerAll(asked: Asked): number[] {
    if (asked !== "dice") return asked.map((question) => this.answer(question));
    return this.asked === "dice" ? this.row : this.#reopen(asked);
  }

  #reopen(question: Question | "dice"): never {
    this.inquiry.add(question);
    throw new Unanswered(this.inquiry);
  }

  /** The same for two pools only if they have given the same answers to the same questions. */
  get key(): string {
    return JSON.stringify([this.asked, this.row]);
  }
}

/** What a name holds in the case that is being worked out. */
export type Held = number | HeldPool;
