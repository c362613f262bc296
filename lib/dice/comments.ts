import { NAME } from "./name_patterns.ts";
import type { Scanner } from "./scanner.ts";
import { declaredIn } from "./scope.ts";

export interface Comment {
  start: number;
  text: string;
}

/** What may open a comment, and the words and labels in which nothing does. */
const OPENER = /"[^"\n]*"|\[[^\]]*\]|#|\/\/|\/\*/g;
/** The `#` of `6#4d6kh3`, which repeats, or of `Goblin #2: d20`, which is part of a name. */
const NO_COMMENT =
  /(?<=(^|[;,({\n])\s*\d+\s*)#(?=\s*([-+\d({]|d\s*[\d%({]|d[df]\b|d[df][\d.k]|[a-z_]+\())|(?<=(^|[;,\n]) *\p{L}[\p{L} ]*)#\d+ *:/uy;
const STARTS_DICE = String.raw`\d* *d *(\d|[%({]|f\b|d\d)`;
const DIVISOR = new RegExp(
  String
    .raw`^\s*([-+.\d({]|${STARTS_DICE}|df|(floor|ceil|round|abs|min|max|adv\w*|dis\w*) *\(|\w+\()`,
);
const STATEMENT = new RegExp(String.raw`^(${STARTS_DICE}|\d+ *x|\(|if |\w+\()`);

function firstName(text: string): string {
  NAME.lastIndex = 0;
  return NAME.exec(text.trimStart())?.[0].normalize() ?? "";
}

/** Finds comments and blanks them out, so that every other character keeps its position. */
class CommentReader {
  readonly comments: Comment[] = [];
  text: string;

  /** `rolls` says whether a text is a roll by itself. */
  constructor(
    readonly scanner: Scanner,
    readonly given: string[],
    readonly rolls: (text: string) => boolean,
  ) {
    this.text = scanner.text;
    for (let at = 0, found; (OPENER.lastIndex = at, found = OPENER.exec(this.text));) {
      const { 0: opener, index } = found;
      at = this.#endOf(opener, index) ?? index + opener.length;
    }
  }

  #namesBefore(at: number): string[] {
    return [...this.given, ...declaredIn(this.text.slice(0, at))];
  }

  /** Takes out the comment that opens here, if one does, and gives its end. */
  #endOf(opener: string, start: number): number | undefined {
    const { text, scanner } = this;
    let [end, closer] = [0, 0];
    if (opener === "/*") {
      [end, closer] = [text.indexOf("*/", start + 2), 2];
      if (end < 0) scanner.fail("The comment is not closed", "end it with */", start);
    } else {
      NO_COMMENT.lastIndex = start;
      const opens = opener === "#"
        ? !NO_COMMENT.test(text)
        : opener === "//" && !this.#divides(start);
      if (!opens) return undefined;
      end = this.#endOfLine(start);
    }
    this.comments.push({ start, text: scanner.typed(start + opener.length, end) });
    end += closer;
    this.text = text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
    return end;
  }

  #divides(at: number): boolean {
    const { text } = this;
    if (/(^|[;,({]|\n) *$/.test(text.slice(0, at))) return false;
    const rest = text.slice(at + 2).split("\n", 1)[0];
    // A number or a name with a word after it is the start of a sentence.
    if (/^ *(\d+|\p{L}+) +(?!(then|else|and|or|adv\w*|dis\w*)\b)\p{L}{3}/u.test(rest)) return false;
    if (DIVISOR.test(rest)) return true;
    const name = firstName(rest);
    if (!this.#namesBefore(at).includes(name)) return false;
    this.scanner.notes.add(`// divides by ${name}; a comment there starts with #`);
    return true;
  }

  /** A comment runs to the end of its line, or to a `;` that a roll follows. */
  #endOfLine(start: number): number {
    const [first, ...pieces] = this.text.slice(start).split("\n", 1)[0].split(";");
    let end = start + first.length;
    const names = pieces.length > 0 ? this.#namesBefore(start) : [];
    for (const piece of pieces) {
      if (this.#isStatement(piece, names, end + 1 + piece.length)) break;
      end += 1 + piece.length;
    }
    return end;
  }

  #isStatement(piece: string, names: string[], end: number): boolean {
    const [defined] = declaredIn(piece.trim());
    if (defined !== undefined && this.text.includes(defined, end)) return true;
    const roll = piece.replace(/^[^:{]*:/, "").split(/(?<!^ *\d+ *)#|\/\/ *\p{L}/u, 1)[0].trim();
    if (names.length > 0) return names.includes(firstName(roll)) || STATEMENT.test(roll);
    if (this.rolls(roll)) return true;
    if (STATEMENT.test(roll)) {
      this.scanner.notes.add("The text after ; is no roll, so it stays in the comment");
    }
    return false;
  }
}

/** Takes the comments out of a scanner's text. `given` are the names of the variables. */
export function takeComments(
  scanner: Scanner,
  given: string[],
  rolls: (text: string) => boolean,
): Comment[] {
  if (!scanner.text.includes("#") && !scanner.text.includes("/")) return [];
  const { text, comments } = new CommentReader(scanner, given, rolls);
  if (comments.length > 0) scanner.restart(text);
  return comments;
}
