/** A place in a run of tokens, and what the parts of the parser ask of each other. */
import type { Context } from "../context.ts";
import type { Typed } from "../expression/tree.ts";
import { LIMITS } from "../limits.ts";
import { syntaxError, type Token } from "./tokens.ts";

export class Cursor {
  at = 0;
  #depth = 0;

  constructor(readonly tokens: readonly Token[]) {}

  /** The token `ahead` places on, or the last one. */
  peek(ahead = 0): Token {
    return this.tokens[Math.max(0, Math.min(this.at + ahead, this.tokens.length - 1))];
  }

  take(): Token {
    const token = this.peek();
    if (token.kind !== "end") this.at++;
    return token;
  }

  accept(...texts: string[]): boolean {
    const { kind, text } = this.peek();
    const isThere = kind !== "string" && texts.includes(text);
    if (isThere) this.at++;
    return isThere;
  }

  expect(text: string, advice?: string): void {
    if (this.accept(text)) return;
    throw syntaxError(`Expected "${text}" but found ${this.found()}`, this.peek().position, advice);
  }

  /** The next token, for an error. */
  found(): string {
    return this.peek().kind === "end" ? "the end" : `"${this.peek().text}"`;
  }

  nested<T>(parse: () => T): T {
    if (this.#depth++ > LIMITS.nesting) {
      throw syntaxError(`Nested more than ${LIMITS.nesting} deep`, this.peek().position);
    }
    const result = parse();
    this.#depth--;
    return result;
  }
}

/** The grammar's rules, from the loosest to the tightest. */
export interface Grammar {
  readonly context: Context;
  readonly cursor: Cursor;
  statement(): Typed;
  sum(): Typed;
  term(): Typed;
  signed(): Typed;
  primary(): Typed;
  /** For each integral being read, the variable of a differential met inside its integrand. */
  readonly differentials: (string | undefined)[];
}

export function depthChange({ kind, text }: Token): number {
  if (kind !== "mark") return 0;
  if (/^[([{]$/.test(text) || text === "(mod" || text.startsWith("\\begin")) return 1;
  return /^[)\]}]$/.test(text) || text === "\\end" ? -1 : 0;
}

/** The index of the token that closes the bracket at `open`; the last index if none does. */
export function closerOf(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (let at = open; at < tokens.length; at++) {
    depth += depthChange(tokens[at]);
    if (depth === 0) return at;
  }
  return tokens.length - 1;
}

/** The indexes of the tokens that lie directly inside the bracket at `open`. */
export function directlyInside(tokens: readonly Token[], open: number): number[] {
  const inside: number[] = [];
  for (let at = open + 1, depth = 0; at < tokens.length; at++) {
    const change = depthChange(tokens[at]);
    if (depth + change < 0) break;
    if (depth === 0) inside.push(at);
    depth += change;
  }
  return inside;
}

/** LaTeX often sets arguments as `f{(x)}`. The braces mean nothing, and would hide the bracket. */
export function withoutArgumentBraces(tokens: Token[]): Token[] {
  const dropped = new Set<number>();
  tokens.forEach(({ text }, at) => {
    const isAfterName = tokens[at - 1]?.kind === "name" || tokens[at - 1]?.text === "'";
    if (text !== "{" || !isAfterName || tokens[at + 1].text !== "(") return;
    const end = closerOf(tokens, at);
    if (tokens[end].text === "}" && closerOf(tokens, at + 1) === end - 1) dropped.add(at).add(end);
  });
  return dropped.size > 0 ? tokens.filter((_, at) => !dropped.has(at)) : tokens;
}
