/** Integral, sum and limit signs, Leibniz's derivatives, and LaTeX's matrices and cases. */
import { GREEK } from "../../text/greek.ts";
import { list, logic, matrix, nested, type Sym, sym, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { buildCall, casesOf } from "./calls.ts";
import { closerOf, type Cursor, depthChange, type Grammar } from "./cursor.ts";
import { syntaxError, type Token } from "./tokens.ts";
import { leafNamed } from "./vocabulary.ts";

function readVariable({ cursor }: Grammar, advice: string): Sym {
  const { kind, text, position } = cursor.take();
  if (kind !== "name") throw syntaxError("Expected a variable", position, advice);
  return sym(text);
}

/** In `\int_0^1 x`, the script is one token or one group, with any sign. */
export function script(grammar: Grammar): Typed {
  const { cursor } = grammar;
  if (cursor.accept("-")) return verbatim.neg(script(grammar));
  const { kind, text } = cursor.peek();
  if (kind !== "name") return cursor.nested(() => grammar.primary());
  cursor.take();
  return leafNamed(text);
}

/** The variable of `dx` or `d theta` if that comes next, and how many tokens it takes. */
export function differentialAt(cursor: Cursor): [variable: string, tokens: number] | undefined {
  const [first, second] = [cursor.peek(), cursor.peek(1)];
  if (first.kind !== "name") return undefined;
  if (first.text === "d") return second.kind === "name" ? [second.text, 2] : undefined;
  const rest = first.text.slice(1);
  const isVariable = /^[A-Za-z](_?\d+)?$/.test(rest) || GREEK.has(rest);
  return first.text[0] === "d" && isVariable ? [rest, 1] : undefined;
}

function integralSign(grammar: Grammar, sign: Token): Typed {
  const { cursor, differentials } = grammar;
  const scripts = new Map<string, Typed>();
  while (/^[_^]$/.test(cursor.peek().text) && !scripts.has(cursor.peek().text)) {
    scripts.set(cursor.take().text, script(grammar));
  }
  const [lower, upper] = [scripts.get("_"), scripts.get("^")];
  if (scripts.size === 1) throw syntaxError("An integral has one bound only", sign.position);
  differentials.push(undefined);
  const body = cursor.nested(() => grammar.sum());
  const [closing, count = 0] = differentialAt(cursor) ?? [];
  const inside = differentials.pop();
  const name = inside ?? closing;
  if (!name) throw syntaxError("An integral has no differential", sign.position, "end it with dx");
  if (!inside) cursor.at += count;
  const x = sym(name);
  return nested("integrate", [body, lower && upper ? list([x, lower, upper], "tuple") : x]);
}

function sumSign(grammar: Grammar, sign: Token): Typed {
  const { cursor } = grammar;
  const advice = `write ${sign.text}_{k=1}^{n} k^2`;
  cursor.expect("_", advice);
  const isRound = cursor.accept("(");
  if (!isRound) cursor.expect("{", advice);
  const index = readVariable(grammar, advice);
  cursor.expect("=", advice);
  const from = cursor.nested(() => grammar.sum());
  cursor.expect(isRound ? ")" : "}", advice);
  cursor.expect("^", advice);
  const range = list([index, from, script(grammar)], "tuple");
  const body = operand(grammar, sign.text);
  return nested(sign.text === "\\sum" ? "Sum" : "Product", [body, range]);
}

/** What an operator written in front applies to: the term that follows it. */
function operand(grammar: Grammar, operator: string): Typed {
  const { context, cursor } = grammar;
  const isBracketed = depthChange(cursor.peek()) > 0;
  const body = cursor.nested(() => grammar.term());
  if (/^[-+]$/.test(cursor.peek().text) && !isBracketed) {
    context.note`Applied ${operator} to ${body} alone; bracket a longer expression`;
  }
  return body;
}

/** After the `lim` of `lim_{x -> 0^+} f` or `lim x->0 f`. */
export function limitSign(grammar: Grammar): Typed {
  const { cursor } = grammar;
  const advice = "write lim_{x -> 0} sin(x)/x, or limit(sin(x)/x, x, 0)";
  cursor.accept("_");
  const closer = cursor.accept("{") ? "}" : cursor.accept("(") ? ")" : undefined;
  const x = readVariable(grammar, advice);
  cursor.expect("→", advice);
  const point = closer ? cursor.nested(() => grammar.sum()) : script(grammar);
  const side = cursor.peek().kind === "side" ? { dir: cursor.take().text.slice(-1) } : undefined;
  if (closer) cursor.expect(closer, advice);
  return nested("limit", [operand(grammar, "lim"), x, point], side);
}

/** `dy/dx`, `d^2y/dx^2` or the operator `d/dx`. */
export function leibniz(grammar: Grammar, token: Token): Typed {
  const variables = (token.variables ?? []).map((name) => sym(name));
  if (!token.unknown) {
    // A bracket right after the operator is all that it applies to.
    const { cursor } = grammar;
    const isBracketed = depthChange(cursor.peek()) > 0;
    const after = cursor.tokens[closerOf(cursor.tokens, cursor.at) + 1];
    const body = operand(grammar, token.text);
    if (isBracketed && body.kind === "mul" && after !== cursor.peek()) {
      grammar.context.note`Applied ${token.text} to all of ${body}`;
    }
    return nested("diff", [body, ...variables]);
  }
  return nested("diff", [sym(token.unknown), ...variables]);
}

function rowsOf(grammar: Grammar, cell: (column: number) => Typed): Typed[][] {
  const { cursor } = grammar;
  const rows: Typed[][] = [];
  do {
    if (cursor.peek().text === "\\end") break;
    const row: Typed[] = [];
    do row.push(cursor.nested(() => cell(row.length))); while (cursor.accept("&"));
    rows.push(row);
  } while (cursor.accept("\\\\"));
  cursor.expect("\\end", "entries are separated by & and rows by \\\\");
  return rows;
}

function environment(grammar: Grammar, begin: Token): Typed {
  const { cursor } = grammar;
  if (begin.text === "\\begin{cases}") {
    const rows = rowsOf(grammar, (column) => {
      if (column > 0 && cursor.accept("otherwise", "else")) return logic("and", []);
      if (column > 0) cursor.accept("if", "for", "when");
      const cell = column > 0 ? grammar.statement() : grammar.sum();
      cursor.accept(",");
      return cell;
    });
    return casesOf(rows.map((row) => list(row, "tuple")), begin);
  }
  const rows = rowsOf(grammar, () => grammar.sum());
  if (rows.some((row) => row.length !== rows[0].length) || rows.length === 0) {
    throw syntaxError("The rows of a matrix differ in length", begin.position);
  }
  return begin.text === "\\begin{vmatrix}" ? nested("det", [matrix(rows)]) : matrix(rows);
}

/** What a LaTeX command that starts an operand stands for. */
export function command(grammar: Grammar, token: Token): Typed {
  const { cursor, context } = grammar;
  if (token.text === "\\int") return integralSign(grammar, token);
  if (token.text === "\\sum" || token.text === "\\prod") return sumSign(grammar, token);
  if (token.text.startsWith("\\begin")) return environment(grammar, token);
  const [top, bottom] = cursor.nested(() => [grammar.primary(), grammar.primary()]);
  return token.text === "\\frac"
    ? verbatim.div(top, bottom)
    : buildCall(context, token, "binomial", [top, bottom]);
}
