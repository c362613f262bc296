import { ReckonerError } from "../errors.ts";
import { grouped, MAX_CHARACTERS, MAX_LABEL } from "./limits.ts";
import type { Comparator } from "./tree.ts";

const PASTED: [RegExp, string][] = [
  [/[\u2010-\u2015−]/, "-"],
  [/[×✕·⋅∗]/, "*"],
  [/[÷∕⁄]/, "/"],
  [/[“”„]/, '"'],
  [/[‘’]/, "'"],
  [/[\s\u200b-\u200f\u2060]/, " "],
];

/** Spaces, capitals and anything outside ASCII. */
const UNTIDY = /[^!-@[-~]/;
const COMPARATOR = /<=|>=|<>|==|!=|[<>=≤≥≠]/y;
const COMPARATORS: Record<string, Comparator> = {
  "==": "=",
  "!=": "<>",
  "≠": "<>",
  "≤": "<=",
  "≥": ">=",
};

/** Lower case, with pasted symbols in ASCII. Each character keeps its position. */
function fold(source: string): string {
  return source.replace(/[^ -~\n]/g, (character) => {
    if (/[！-～]/.test(character)) return character.normalize("NFKC");
    const plain = PASTED.find(([pattern]) => pattern.test(character))?.[1];
    // The one letter whose lower case is longer than itself.
    return plain ?? (character === "İ" ? "?" : character);
  }).toLowerCase();
}

/** Text cut short for a message. */
export function excerpt(text: string, most = 60): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > most ? `${line.slice(0, most - 1).toWellFormed()}…` : line;
}

/** A refusal that gives the cause, where it lies (counted from 1) and a valid spelling. */
export function errorAt(source: string, at: number, cause: string, advice: string): ReckonerError {
  return new ReckonerError(
    `${cause} at position ${[...source.slice(0, at)].length + 1}: ${advice}`,
  );
}

/** A place in the text. It always rests on the start of a token, or at the end. */
export class Scanner {
  /** The source in lower case, with any comments blanked out. */
  text: string;
  readonly notes = new Set<string>();
  at = 0;
  /** The next character; empty at the end. */
  next = "";
  /** Where the token before this one ended. */
  lastEnd = 0;
  #isTidy: boolean;

  constructor(readonly source: string) {
    if (typeof source !== "string") {
      throw new ReckonerError(`A dice expression is text, such as "2d6+3", not ${source}`);
    }
    if (source.length > MAX_CHARACTERS) {
      throw new ReckonerError(
        `The expression has ${grouped(source.length)} characters, and the limit is ${
          grouped(MAX_CHARACTERS)
        }`,
      );
    }
    this.#isTidy = !UNTIDY.test(source);
    this.text = this.#isTidy ? source : fold(source);
    this.advance(0);
  }

  get followsSpace(): boolean {
    return this.lastEnd < this.at;
  }

  get followsLine(): boolean {
    for (let at = this.lastEnd; at < this.at; at++) if (this.text[at] === "\n") return true;
    return false;
  }

  /** Starts again on a text of the same length. */
  restart(text: string): void {
    this.text = text;
    this.#isTidy = false;
    this.at = 0;
    this.advance(0);
    this.lastEnd = 0;
  }

  /** What was typed between two places, on one line. */
  typed(from: number, to = this.lastEnd): string {
    return this.source.slice(from, to).trim().replace(/\s+/g, " ");
  }

  get atDigit(): boolean {
    return this.#digitAt(this.at) >= 0;
  }

  /** The digit at a place, or -1. */
  #digitAt(at: number): number {
    const digit = at < this.text.length ? this.text.charCodeAt(at) - 48 : -1;
    return digit >= 0 && digit <= 9 ? digit : -1;
  }

  /** The character after any digits that come next. It spares the parser most of its patterns. */
  get afterDigits(): string {
    let end = this.at;
    while (this.#digitAt(end) >= 0) end++;
    return end < this.text.length ? this.text[end] : "";
  }

  advance(length: number): void {
    const { text } = this;
    let at = this.lastEnd = this.at + length;
    while (at < text.length && (text[at] === " " || text[at] === "\n")) at++;
    this.at = at;
    this.next = at < text.length ? text[at] : "";
  }

  /** What a sticky pattern matches here, without moving on. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, pattern.lastIndex) : undefined;
  }

  /** Moves past a character, if it comes next. */
  take(character: string): string | undefined {
    if (this.next !== character) return undefined;
    this.advance(1);
    return character;
  }

  /** Moves past what a sticky pattern matches here. */
  match(pattern: RegExp): string | undefined {
    const found = this.peek(pattern);
    if (found !== undefined) this.advance(found.length);
    return found;
  }

  takeComparator(): Comparator | undefined {
    const typed = this.match(COMPARATOR);
    return typed === undefined ? undefined : COMPARATORS[typed] ?? typed;
  }

  takeWhole(): number | undefined {
    if (!this.atDigit) return undefined;
    let end = this.at;
    let value = 0;
    for (let digit; (digit = this.#digitAt(end)) >= 0; end++) value = value * 10 + digit;
    if (value > Number.MAX_SAFE_INTEGER) {
      this.fail("The number is too large", "the limit is 9,007,199,254,740,991");
    }
    this.advance(end - this.at);
    return value;
  }

  takeSigned(): number | undefined {
    const sign = this.match(/[-+](?=\s*\d)/y);
    const size = this.takeWhole();
    return sign === "-" && size !== undefined ? 0 - size : size;
  }

  /** Gives a term the labels that come next, as they were typed. */
  takeLabels(term: { label?: string }): void {
    while (this.next === "[") {
      const end = this.text.indexOf("]", this.at);
      if (end < 0) this.fail("The label is not closed", "end it with ], as in 2d6[fire]");
      const label = this.typed(this.at + 1, end);
      if (label) term.label = term.label ? `${term.label}, ${label}` : label;
      if (term.label && term.label.length > MAX_LABEL) {
        this.fail(`The label has more than ${MAX_LABEL} characters`, "put long text after a #");
      }
      this.advance(end + 1 - this.at);
    }
  }

  /** What was read from `start` on, in lower case and without spaces. */
  since(start: number): string {
    const text = this.text.slice(start, this.lastEnd);
    return this.#isTidy ? text : text.replace(/\s/g, "");
  }

  fail(cause: string, advice: string, at = this.at): never {
    throw errorAt(this.source, at, cause, advice);
  }
}
