// What a comparison means can depend on the text after it. These look there without reading it.
import { keyword, NAME_ENDS } from "./name_patterns.ts";
import type { Parsing } from "./parsing.ts";
import type { Scanner } from "./scanner.ts";

const CONTINUES = keyword("then|else|and|or");
/** On a line of its own, these cannot be modifiers of the dice before them. */
const OPENS_STATEMENT = /d(\d|[%({]|f|d\d)|(if|not)\b|[a-z_]{3,} *\(|[^\n;,{[]*:/y;

const NAME_STARTS = String.raw`(?<![\p{L}\p{M}\p{N}_])`;
const TOKEN = new RegExp(
  String.raw`"[^"]*"|\[[^\]]*\]|${NAME_STARTS}(if|then|else)${NAME_ENDS}|[(){};,\n]`,
  "gu",
);
const LOGIC = new RegExp(String.raw`${NAME_STARTS}(and|or)${NAME_ENDS}|&&|\|\|`, "u");
const LINE_GOES_ON = /(?<=([-+*/^<>=&|]|\b(and|or|not))\s*)|\s*([-+*/%^<>=&|]|!=|(and|or)\b)/y;
const COMPARES = /[<>=≤≥≠]/;

/** Whether the words or the line that come next end the term before them. */
export function atBreak({ scanner, scope }: Parsing): boolean {
  if (scanner.peek(CONTINUES)) return true;
  if (!scanner.followsLine || !scanner.peek(/[\p{L}_]/uy)) return false;
  return scope.declared.size > 0 || scanner.peek(OPENS_STATEMENT) !== undefined;
}

export function hasLogic(text: string): boolean {
  // A pattern with Unicode classes takes a millisecond to compile, which most rolls are spared.
  return /and|or|&&|\|\|/.test(text) && LOGIC.test(text);
}

/** The text from a place to the end of its expression: all of it, and with brackets emptied. */
function restOfExpression({ text }: Scanner, from: number): { whole: string; outer: string } {
  let [outer, depth, copied] = ["", 0, from];
  TOKEN.lastIndex = from;
  for (let found; (found = TOKEN.exec(text));) {
    const { 0: token, index } = found;
    if (depth === 0) outer += text.slice(copied, index);
    copied = index + token.length;
    if (token[0] === '"' || token[0] === "[") continue;
    if (token === "(" || token === "{") {
      if (depth++ === 0) outer += "()";
    } else if (depth > 0) {
      if (token === ")" || token === "}") depth--;
    } else {
      LINE_GOES_ON.lastIndex = index;
      if (token !== "\n" || !LINE_GOES_ON.test(text)) {
        return { whole: text.slice(from, index), outer };
      }
      outer += " ";
    }
  }
  return { whole: text.slice(from), outer: depth === 0 ? outer + text.slice(copied) : outer };
}

/** Whether the expression that begins here is joined by `and` or `or`. */
export function joinsConditions(scanner: Scanner): boolean {
  return LOGIC.test(restOfExpression(scanner, scanner.at).outer);
}

/** The rest of one condition, up to any `and` or `or`. */
function restOfCondition(scanner: Scanner, from: number): string {
  return restOfExpression(scanner, from).outer.split(LOGIC, 1)[0];
}

/** Whether the bracket that opens here is all of its condition. */
export function isWholeCondition(scanner: Scanner): boolean {
  return restOfCondition(scanner, scanner.at).trim() === "()";
}

/** Whether a condition has another comparison after a place. */
export function comparesLater(scanner: Scanner, from: number): boolean {
  return COMPARES.test(restOfCondition(scanner, from));
}

/** Whether arithmetic follows a place, with no other comparison or count in it. */
export function checksAgainstArithmetic(scanner: Scanner, from: number): boolean {
  if (from === scanner.text.length) return false;
  const { whole, outer } = restOfExpression(scanner, from);
  return /^\s*[-+*/%^]/.test(outer) && !COMPARES.test(outer) &&
    !/d[\d%f]+ *([<>=≤≥≠]|c[sf]|t\d)/.test(whole);
}

/** Whether the bracket that is open holds several statements. */
export function holdsStatements(scanner: Scanner): boolean {
  const { text } = scanner;
  let depth = 0;
  TOKEN.lastIndex = scanner.at;
  for (let found; depth >= 0 && (found = TOKEN.exec(text));) {
    const [token] = found;
    if (token === "(" || token === "{") depth++;
    else if (token === ")" || token === "}") depth--;
    else if (depth === 0 && (token === ";" || token === "\n")) {
      LINE_GOES_ON.lastIndex = found.index;
      if (token === ";" || !LINE_GOES_ON.test(text)) return true;
    }
  }
  return false;
}

/** Where no name is defined a bracket holds no statements, so a new line in it is only a space. */
export function joinLinesInBrackets(scanner: Scanner): void {
  if (!scanner.text.includes("\n")) return;
  let depth = 0;
  scanner.restart(scanner.text.replace(TOKEN, (token) => {
    if (token === "(" || token === "{") depth++;
    if (token === ")" || token === "}") depth--;
    return token === "\n" && depth > 0 ? " " : token;
  }));
}
