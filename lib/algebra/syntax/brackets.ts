/** What stands in brackets: a group, a list, a matrix, or the arguments of a call. */
import { Rational } from "../../numbers/rational.ts";
import { allDefined } from "../all_of.ts";
import { isScalar, same } from "../expression/inspect.ts";
import {
  callNode,
  E,
  list,
  logic,
  matrix,
  MINUS_ONE,
  nested,
  num,
  record,
  sym,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { closerOf, type Grammar } from "./cursor.ts";
import type { Names } from "./names.ts";
import { isSpaced, syntaxError, type Token } from "./tokens.ts";

export const CLOSERS: ReadonlyMap<string, string> = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
  ["|", "|"],
  ["|(", "|)"],
  ["⌊", "⌋"],
  ["⌈", "⌉"],
]);
const FENCED_FUNCTIONS = new Map([["|", "Abs"], ["|(", "Abs"], ["⌊", "floor"], ["⌈", "ceiling"]]);

/** What the readers of operands need from the reader of operators. */
export interface OperatorGrammar extends Grammar {
  readonly names: Names;
  isInsideBars: boolean;
  power(): Typed;
  /** Reads any signs that come next, and says whether they negate. */
  isNegated(): boolean;
  startsOperand(token?: Token): boolean;
  /** Whether a factor comes next, and not the differential that ends an integral. */
  continuesProduct(): boolean;
}

/** Reads the bracket that comes next, with `contents` reading all that is inside it. */
function inBracket<T>(grammar: OperatorGrammar, contents: (closer: string) => T): T {
  const { cursor } = grammar;
  const open = cursor.take();
  const [outer, closer] = [grammar.isInsideBars, CLOSERS.get(open.text) ?? ")"];
  grammar.isInsideBars = open.text === "|";
  const result = contents(closer);
  grammar.isInsideBars = outer;
  if (cursor.accept(closer)) return result;
  throw syntaxError(
    `Expected "${closer[0]}" but found ${cursor.found()}`,
    cursor.peek().position,
    `the "${open.text[0]}" at position ${open.position} is not closed`,
  );
}

/** An item, where SymPy's `&` and `|` between bracketed comparisons mean "and" and "or". */
function item(grammar: OperatorGrammar): Typed {
  const { cursor } = grammar;
  let whole = grammar.statement();
  while (!isScalar(whole) && whole.kind !== "list" && cursor.accept("&")) {
    whole = logic("and", [whole, cursor.nested(() => grammar.statement())]);
  }
  return whole;
}

/** The index and bounds of `for k in range(a, b)`, which stops short of `b`. */
function generatorRange(grammar: OperatorGrammar): Typed {
  const { cursor } = grammar;
  const advice = "write sum(k^2 for k in range(1, n + 1))";
  const index = cursor.take();
  if (!cursor.accept("in")) cursor.expect("∈", advice);
  cursor.expect("range", advice);
  const ends = cursor.peek().text === "(" ? argumentsOf(grammar).args : [];
  if (index.kind !== "name" || ends.length < 1 || ends.length > 2) {
    throw syntaxError("Unreadable range", index.position, advice);
  }
  const [from, stop] = ends.length > 1 ? ends : [ZERO, ends[0]];
  return list([sym(index.text), from, verbatim.add(stop, MINUS_ONE)], "tuple");
}

export interface Arguments {
  args: Typed[];
  /** Quoted words: `dir="+"` under its name, and one with no name under `word`. */
  options: Record<string, string>;
}

export function argumentsOf(grammar: OperatorGrammar): Arguments {
  const { cursor } = grammar;
  return inBracket(grammar, (closer) => {
    const { args, options }: Arguments = { args: [], options: {} };
    if (cursor.peek().text === closer) return { args, options };
    do {
      const isNamed = cursor.peek(1).text === "=" && cursor.peek(2).kind === "string";
      const name = isNamed ? cursor.take().text : "word";
      if (isNamed) cursor.take();
      if (cursor.peek().kind === "keyword") {
        const keyword = cursor.take().text;
        cursor.take();
        args.push(record([[keyword, item(grammar)]]));
      } else if (cursor.peek().kind === "string") options[name] = cursor.take().text.slice(1, -1);
      else args.push(item(grammar));
      if (cursor.accept("for")) args.push(cursor.nested(() => generatorRange(grammar)));
    } while (cursor.accept(","));
    return { args, options };
  });
}

function namedValues(grammar: OperatorGrammar): Typed {
  const { cursor } = grammar;
  const entries: [string, Typed][] = [];
  do {
    const name = cursor.take();
    cursor.expect(":", "write {x: 1, y: 2}");
    entries.push([name.text, grammar.sum()]);
  } while (cursor.accept(","));
  return record(entries);
}

/** MATLAB's `[1 -2; 3 1/2]`, if the bracket holds only numbers and some have only a space between them. */
function spacedNumbers({ cursor }: OperatorGrammar): Typed | undefined {
  const end = closerOf(cursor.tokens, cursor.at - 1);
  const inside = cursor.tokens.slice(cursor.at, end);
  if (!inside.every(({ kind, text }) => kind === "number" || /^[-/;]$/.test(text))) {
    return undefined;
  }
  const written = inside.map((token, i) =>
    (i && isSpaced(inside[i - 1], token) ? " " : "") + token.text
  ).join("");
  const rows = written.split(";").map((row) => row.trim().split(" "));
  // Alone, [1 -2] is a difference and [1 1/2] a mixed number; as one row of several, they are not.
  const isRow = /^[[,]$/.test(cursor.peek(-2).text) &&
    /^[\],]$/.test(cursor.tokens[end + 1]?.text ?? "");
  const isSeparated = rows.length > 1 || isRow
    ? rows[0].length > 1
    : /\d \d/.test(written) && !/^-?\d+ \d+\/\d+$/.test(written);
  const entries = allDefined(rows.map((row) => allDefined(row.map(spacedEntry))));
  if (!isSeparated || !entries) return undefined;
  if (entries.some((row) => row.length !== entries[0].length)) {
    throw syntaxError("The rows of the matrix differ in length", cursor.peek(-1).position);
  }
  cursor.at = end;
  return entries.length > 1 ? matrix(entries) : list(entries[0]);
}

function spacedEntry(text: string): Typed | undefined {
  const [, sign, top, bottom] = /^(-?)(?!0\d)([\d.]+(?:e[-+]?\d+)?)(?:\/(\d+))?$/i.exec(text) ?? [];
  if (!top) return undefined;
  const size = num(Rational.fromDecimal(top), /^\d+$/.test(top) ? undefined : top);
  const entry = bottom ? verbatim.div(size, num(BigInt(bottom))) : size;
  return sign ? verbatim.neg(entry) : entry;
}

/** Between the entries `d` and `f`, an `e` is the next letter. */
function withLetterE({ context }: OperatorGrammar, rows: Typed[][]): Typed[][] {
  const keys = rows.flat().map(({ key }) => key);
  if (!["d", E.key, "f"].every((key) => keys.includes(key))) return rows;
  context.note`Read the entry e as a symbol, like d and f; write exp(1) for Euler's number`;
  return rows.map((row) => row.map((entry) => same(entry, E) ? sym("e") : entry));
}

/** `[a, b]`, `[[a, b], [c, d]]` or `[a, b; c, d]`. One item alone is only a group, unless it is a row. */
function listed(grammar: OperatorGrammar, closer: string): Typed {
  const { cursor } = grammar;
  const { position } = cursor.peek(-1);
  if (cursor.peek().text === closer && closer !== ")") return list([]);
  if (closer === "}" && cursor.peek(1).text === ":") return namedValues(grammar);
  const spaced = closer === "]" ? spacedNumbers(grammar) : undefined;
  if (spaced) return spaced;
  const rows: Typed[][] = [];
  let areAllRows = closer === "]";
  do {
    const items: Typed[] = [];
    do {
      const [start, end] = [cursor.peek(), closerOf(cursor.tokens, cursor.at)];
      items.push(item(grammar));
      areAllRows &&= start.text === "[" && end === cursor.at - 1;
    } while (cursor.accept(",") && !(closer === ")" && cursor.peek().text === closer));
    rows.push(items);
  } while (closer === "]" && cursor.accept(";"));
  const [items] = rows;
  const isOneRow = items.length === 1 && items[0].kind === "list";
  if (rows.length === 1 && items.length === 1 && !(areAllRows && isOneRow)) return items[0];
  if (rows.length === 1 && !areAllRows) return list(items, closer === ")" ? "tuple" : "list");
  const entries = rows.length > 1
    ? rows
    : items.map((row) => row.kind === "list" ? [...row.args] : [row]);
  if (entries.some((row) => !row.every(isScalar))) return list(items);
  const ragged = entries.find((row) => row.length !== entries[0].length);
  if (!ragged) return matrix(withLetterE(grammar, entries));
  throw syntaxError(
    `The rows of the matrix differ in length, ${entries[0].length} and ${ragged.length},`,
    position,
  );
}

/** The bracket that comes next, as an operand. */
export function bracketed(grammar: OperatorGrammar): Typed {
  const name = FENCED_FUNCTIONS.get(grammar.cursor.peek().text);
  if (name) {
    const inner = inBracket(grammar, () => grammar.sum());
    const isLength = name === "Abs" && inner.kind === "list" && inner.args.every(isScalar);
    return isLength ? nested("norm", [inner]) : callNode(name, [inner]);
  }
  return inBracket(grammar, (closer) => listed(grammar, closer));
}
