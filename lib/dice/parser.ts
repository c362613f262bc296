import { inArgument, ReckonerError } from "../errors.ts";
import { constantOf } from "./arithmetic.ts";
import { type Comment, takeComments } from "./comments.ts";
import { refuseUnread } from "./hints.ts";
import { constant, findDice, isCheck } from "./nodes.ts";
import { BUILT_IN } from "./parse_calls.ts";
import { ExpressionParser } from "./parse_expressions.ts";
import { NAME } from "./name_patterns.ts";
import { readWord } from "./parsing.ts";
import { MAX_LABEL } from "./limits.ts";
import { joinLinesInBrackets } from "./lookahead.ts";
import { excerpt, Scanner } from "./scanner.ts";
import { declaredIn, isName, Scope } from "./scope.ts";
import type { Definition, Node, Program, Result } from "./tree.ts";
import { Words } from "./words.ts";

/** Names for a program: each a number, dice such as `"2d6+3"`, a word, or true or false. */
export type Variables = Readonly<Record<string, number | string | boolean>>;

/** A program, and the variables that it does not use. */
export interface ParsedProgram extends Program {
  unused: string[];
}

/** The name of a result, up to its colon. */
const RESULT_NAME = /("[^"\n]*" *|[^:;,\n{["]+):/y;

function keyOf(name: string): string {
  return name.trim().toLowerCase().normalize();
}

/** Reads the statements of a program. */
class ProgramParser extends ExpressionParser {
  readonly definitions: Definition[] = [];
  readonly results: Result[] = [];
  /** Where each statement begins, and its result if it is one. */
  readonly statements: { start: number; result?: Result }[] = [];
  several = false;

  variable(name: string, value: unknown): Definition {
    if (!isName(keyOf(name))) {
      throw new ReckonerError(
        `"${
          excerpt(name)
        }" cannot name a variable: use letters, such as ac, that do not read as dice`,
      );
    }
    if (this.scope.find(keyOf(name))) throw new ReckonerError(`Give the variable ${name} once`);
    const node = inArgument(`the variable ${name}`, () => this.#valueOf(value));
    const definition = this.scope.define(keyOf(name), { name: name.trim(), start: -1, node });
    this.definitions.push(definition);
    return definition;
  }

  #valueOf(value: unknown): Node {
    if (Number.isSafeInteger(value) || typeof value === "boolean") return constant(Number(value));
    if (typeof value !== "number" && typeof value !== "string") {
      throw new ReckonerError('Give a number, dice such as "2d6+3", or a word');
    }
    const text = String(value).trim();
    if (typeof value === "string" && /^(?!(df|true|false)$)\p{L}[\p{L} _-]*$/iu.test(text)) {
      return { kind: "word", start: 0, value: readWord(this, text, 0), written: `"${text}"` };
    }
    const scanner = new Scanner(text);
    const node = new ExpressionParser(scanner, new Scope(scanner), this.words)
      .expression();
    if (scanner.next !== "") refuseUnread(scanner, "operator");
    for (const note of scanner.notes) this.scanner.notes.add(note);
    return node;
  }

  read(): void {
    const { scanner, scope } = this;
    while (true) {
      const start = scanner.at;
      this.statements.push({ start, result: this.#statement() });
      const separator = scanner.take(";") ?? scanner.take(",");
      if (scanner.next === "" && (!separator || scope.declared.size > 0)) break;
      if (!separator && !scanner.followsLine) refuseUnread(scanner, "operator");
    }
    if (this.results.length === 0) {
      const name = this.definitions.at(-1)?.name ?? "f(1)";
      scanner.fail("The program has no result", `a definition is none, so end it with ; ${name}`);
    }
    scope.finish();
  }

  #statement(): Result | undefined {
    const next = this.peekDefinition();
    if (!next) return this.#result();
    if (next.isRoutine) this.#routine(next.name);
    else this.definitions.push(this.definition(next.name));
  }

  #routine(name: string): void {
    const scanner: Scanner = this.scanner;
    if (scanner.peek(BUILT_IN)) {
      scanner.fail(`"${name}" is built in`, "give the function another name, or compare with ==");
    }
    this.scope.defineRoutine(name, scanner.at, (routine) => {
      scanner.advance(name.length);
      scanner.take("(");
      while (!scanner.take(")")) {
        const start = scanner.at;
        const parameter = scanner.match(NAME) ?? "";
        if (!isName(parameter) || (scanner.next !== ")" && !scanner.take(","))) {
          const advice = `write ${routine.name}(a, b) = a + b, or compare with ==`;
          scanner.fail("A parameter is a name that does not read as dice,", advice, start);
        }
        const written = scanner.typed(start, start + parameter.length);
        routine.parameters.push(this.scope.define(parameter, { name: written, start }));
      }
      scanner.take("=");
      routine.body = this.expression();
    });
  }

  #resultName(): string | undefined {
    const { scanner } = this;
    const start = scanner.at;
    if (!scanner.text.includes(":", start) || !scanner.match(RESULT_NAME)) return undefined;
    if (/\?.*:$/.test(scanner.since(start)) && !scanner.since(start).endsWith("?:")) {
      const at = scanner.text.indexOf("?", start);
      scanner.fail('Cannot read "?"', "write a branch as in if 1d20+5>=15 then 2d6 else 0", at);
    }
    const name = scanner.typed(start, scanner.lastEnd - 1).replace(/^["“](.*)["”]$/, "$1");
    if (name.length > MAX_LABEL) {
      scanner.fail("The name is too long", `the limit is ${MAX_LABEL} characters`, start);
    }
    return name;
  }

  #result(): Result {
    const { scanner } = this;
    const name = this.#resultName();
    const start = scanner.at;
    const result = this.member();
    const { node, rolledTimes } = result;
    if (node.kind === "word" && name === undefined) {
      scanner.fail("A word alone is no roll", "give the dice alone, without quotes", start);
    }
    if (rolledTimes && constantOf(rolledTimes) !== 1) {
      const advice = "for the total of a rolled number of repeats write sum((1d4)x 1d6)";
      scanner.fail("The number of results is fixed, and at least 1,", advice, start);
    }
    if (name !== undefined) result.name = name;
    this.several ||= this.repeated || this.results.length > 0;
    this.results.push(result);
    return result;
  }
}

/** Notes results that were more likely meant as something else. */
function noteResults(results: Result[], notes: Set<string>): void {
  if (results.length < 2) return;
  for (const { node, name, written } of results) {
    if (name !== undefined) continue;
    if (constantOf(node) !== undefined && !/\p{L}/u.test(written)) {
      notes.add("A comma or semicolon separates results: write numbers as 1000 and 1.5");
    }
    const die = isCheck(node) && /^d\d+(?= *=(?!=))/i.exec(written)?.[0];
    if (die) {
      notes.add(`${die} is a die, so ${die} = … compares; a name such as a or r1 holds a roll`);
    }
  }
}

/** Gives each comment to its result. One comment alone at the end belongs to them all. */
function placeComments(parser: ProgramParser, comments: Comment[]): string | undefined {
  const { statements } = parser;
  const owners = comments.map(({ start }) => statements.findLast((one) => one.start < start));
  if (comments.length === 1 && owners[0] === statements.at(-1)) return comments[0].text;
  comments.forEach(({ start, text }, i) => {
    const result = owners[i]?.result;
    const isOwnLine = /\n\s*$/.test(parser.scanner.text.slice(0, start));
    if (!result || !text || isOwnLine) return;
    result.comment = result.comment ? `${result.comment}; ${text}` : text;
  });
}

function rollsByItself(text: string): boolean {
  try {
    return parse(text).results.some(({ node }) => findDice(node));
  } catch (error) {
    if (error instanceof ReckonerError) return false;
    throw error;
  }
}

/** Reads the grammar. What the dice can come to is checked afterwards, by `validate`. */
export function parse(source: string, variables?: Variables): ParsedProgram {
  const scanner = new Scanner(source);
  const given = variables ? Object.entries(variables) : [];
  const keys = given.map(([name]) => keyOf(name));
  const comments = takeComments(scanner, keys, rollsByItself);
  const declared = declaredIn(scanner.text);
  if (declared.length === 0) joinLinesInBrackets(scanner);
  const scope = new Scope(
    scanner,
    keys.length + declared.length > 0 ? new Set([...keys, ...declared]) : undefined,
  );
  const parser = new ProgramParser(scanner, scope, new Words());
  const supplied = given.map(([name, value]) => parser.variable(name, value));
  parser.read();
  const { results, several, words } = parser;
  const { notes } = scanner;
  noteResults(results, notes);
  return {
    source,
    definitions: parser.definitions.filter((definition) => scope.isUsed(definition)),
    routines: scope.routines,
    results,
    several,
    comment: comments.length > 0 ? placeComments(parser, comments) : undefined,
    words,
    notes,
    unused: supplied.filter((definition) => !scope.isUsed(definition)).map(({ name }) => name),
  };
}

/** Refuses variables that nothing reads, which are most often a slip in a name. */
export function refuseUnused([name]: string[]): void {
  if (name === undefined) return;
  throw new ReckonerError(
    `The variable ${name} is given and never used: remove it, or use it, as in 1d20+${name}`,
  );
}
