// What the parts of the parser share.
import { MAX_LABEL } from "./limits.ts";
import type { Scanner } from "./scanner.ts";
import type { Scope } from "./scope.ts";
import type { Node } from "./tree.ts";
import type { Words } from "./words.ts";

/** The parser, as the readers of faces and modifiers need it. */
export interface Parsing {
  readonly scanner: Scanner;
  readonly scope: Scope;
  readonly words: Words;
  /** Reads arithmetic, with no comparison. */
  readSum(): Node;
  /** Reads a bracket, a name or a call, and nothing after it. */
  readAtom(): Node;
}

/** The text in the quotes that come next, if any do. */
export function readQuoted(scanner: Scanner): string | undefined {
  const { next: quote, at: start } = scanner;
  if (quote !== '"' && quote !== "'") return undefined;
  const end = scanner.text.indexOf(quote, start + 1);
  if (end < 0) scanner.fail("The word is not closed", `end it with ${quote}, as in "miss"`);
  scanner.advance(end + 1 - start);
  return scanner.typed(start + 1, end);
}

/** The code of a word that was typed at `start`. */
export function readWord({ scanner, words }: Parsing, text: string, start: number): number {
  if (text === "" || text.length > MAX_LABEL) {
    scanner.fail(`A word has from 1 to ${MAX_LABEL} characters`, 'write it as in "miss"', start);
  }
  if (/^-?\d+$/.test(text)) {
    scanner.fail("A word cannot be a number", `write ${text} without quotes`, start);
  }
  return words.codeOf(text);
}
