import { lastOf } from "../numbers/lists.ts";
import { constantOf } from "./arithmetic.ts";
import { MAX_NESTING } from "./limits.ts";
import { hasLogic, joinsConditions } from "./lookahead.ts";
import { findDice, isCount, operation } from "./nodes.ts";
import { asValue } from "./parse_calls.ts";
import { CLOSING_ADVANTAGE, setAdvantage } from "./parse_modifiers.ts";
import { type Sum, TermParser } from "./parse_terms.ts";
import { keyword, NAME } from "./name_patterns.ts";
import type { Scanner } from "./scanner.ts";
import { DEFINITION } from "./scope.ts";
import type { Arithmetic, Definition, Member, Node, Result } from "./tree.ts";

/** Whether a condition ends in `==` or `!=`, after which `or 20` would seem to go on with it. */
function isEqualityCheck(node: Node): boolean {
  if (node.kind === "logic") return isEqualityCheck(lastOf(node.operands));
  return node.kind === "operation" && ["=", "<>"].includes(node.operator);
}

/** `6x`, `6#` before an expression, or `6` before dice that have a count of their own. */
const REPEAT = /\d+( *x|\s*#| +(?=\d+\s*d))/y;
/** The `x` of `(n)x hit()` or `n x hit()`. */
const TIMES = /x(?![\p{L}\p{M}_])|x(?=d\d)/uy;
const [IF, THEN, ELSE, ELSE_IF] = ["if", "then", "else", "elif"].map((word) => keyword(word));
const JOINS = { or: keyword("or", String.raw`\|\|`), and: keyword("and", "&&") };
const NOT = keyword("not");
const BRANCH_EXAMPLE = "write if 1d20+5>=15 then 2d6 else 0";

/** Recursive descent, with one method for each level of precedence from the loosest down. */
export class ExpressionParser extends TermParser {
  /** Whether the last member read was written as a repeat, even of one. */
  repeated = false;
  #nesting = 0;
  readonly #hasLogic = hasLogic(this.scanner.text);

  override member(isCondition = false): Result {
    const scanner: Scanner = this.scanner;
    let at = scanner.at;
    let member: Result;
    const prefix = scanner.afterDigits !== "d" && scanner.match(REPEAT);
    if (prefix) member = this.#repeated(parseInt(prefix, 10), isCondition);
    else if (scanner.next === "r" && scanner.match(/repeat\s*\(/y)) {
      member = this.#nested(() => this.#repeated(1, isCondition));
      const times = scanner.take(",") && (at = scanner.at, scanner.takeWhole());
      if (typeof times !== "number" || !scanner.take(")")) {
        scanner.fail("repeat takes an expression and a number", "write repeat(4d6kh3,6)");
      }
      member.times = times;
    } else return this.#maybeComputedRepeat(isCondition);
    if (member.times === 0) scanner.fail("Cannot repeat 0 times", "write 6x 4d6kh3", at);
    this.repeated = true;
    return member;
  }

  #maybeComputedRepeat(isCondition: boolean): Result {
    const { scanner } = this;
    const opensBracket = scanner.next === "(" || this.scope.nameAt(scanner.at);
    const first = this.#repeated(1, isCondition);
    this.repeated = false;
    if (!opensBracket || scanner.followsLine || !this.#isTimes(first.node)) return first;
    scanner.advance(1);
    const times = constantOf(first.node);
    const member = this.#repeated(1, isCondition);
    if (typeof times === "number" && times > 1) member.times = times;
    else member.rolledTimes = first.node;
    this.repeated = true;
    return member;
  }

  /** `(2d6+1)x10` is a rulebook's multiplication, and gets a hint instead. */
  #isTimes(node: Node): boolean {
    const { scanner } = this;
    const isAtom = node.kind !== "operation" || node.operator === "bracket";
    return isAtom && scanner.peek(TIMES) !== undefined && !scanner.peek(/x\s*\d+(?!\d|\s*d)/y);
  }

  #repeated(times: number, isCondition: boolean): Result {
    const { scanner } = this;
    const start = scanner.at;
    const node = this.expression(isCondition);
    return { times, node, written: scanner.source.slice(start, scanner.lastEnd) };
  }

  expression(isCondition = false): Node {
    if (!this.#hasLogic) return this.#negation(isCondition);
    return this.#joined("or", isCondition || joinsConditions(this.scanner));
  }

  #joined(operator: "or" | "and", isCondition: boolean): Node {
    const operand = (): Node =>
      operator === "or" ? this.#joined("and", isCondition) : this.#negation(isCondition);
    let node = operand();
    while (this.scanner.match(JOINS[operator])) {
      const right = operand();
      if (isEqualityCheck(node) && right.kind === "constant" && /^\d/.test(right.written)) {
        const advice = "compare it too, as in r == 19 or r == 20";
        this.scanner.fail(`A number alone after ${operator} is no condition`, advice, right.start);
      }
      node = { kind: "logic", start: node.start, operator, operands: [node, right] };
    }
    return node;
  }

  #negation(isCondition: boolean): Node {
    const { scanner } = this;
    const start = scanner.at;
    if (scanner.next !== "n" || !scanner.match(NOT)) return this.#check(isCondition);
    const operands = [this.#nested(() => this.#negation(true))];
    return { kind: "logic", start, operator: "not", operands };
  }

  #check(isCondition: boolean): Node {
    const scanner: Scanner = this.scanner;
    const left = this.#closed(this.#sum({ opening: scanner.at, hasCount: false, isCondition }));
    if (scanner.next === "") return left;
    const isPool = left.kind === "dice" || (left.kind === "group" && !left.spelling);
    if (isPool && !left.words && !isCondition && scanner.peek(/==(?!\s*["'])/y)) {
      scanner.notes.add("== checks the total; to count the dice that show a number write =");
    }
    const comparator = scanner.takeComparator();
    if (!comparator) return left;
    const right = this.#sum({ opening: -1, hasCount: false, isCondition });
    if (isPool && !isCondition) this.#noteCheckOnPool(left, right);
    if (right.kind === "group" && right.members.length > 1 && !right.modifiers.written) {
      scanner.notes.add(
        "The list is added up and checked once; for a check on each number write " +
          "1d20+7>=12; 1d20+7>=13, or sweep a name for the odds",
      );
    }
    const check = this.#closed(operation(comparator, [left, right]));
    const at = scanner.at;
    if (scanner.takeComparator()) {
      const advice =
        "join two with and, as in r >= 2 and r <= 4; to check a count write (5d10>=8)>=3";
      scanner.fail("Checks cannot be chained", advice, at);
    }
    return check;
  }

  /** `5d10>=8` counts, so it may surprise that `5d10>=tn` does not. */
  #noteCheckOnPool(pool: Node, against: Node): void {
    const isName = against.kind === "name" || (against.kind === "constant" && against.isNamed);
    if (!isName || isCount(pool) || (pool.kind === "dice" && pool.count === 1)) return;
    this.scanner.notes.add(
      "A comparison with a name checks the total; to count dice write count(5d10 >= name)",
    );
  }

  /** Hands a closing `adv` or `dis` to the first dice term. */
  #closed(node: Node): Node {
    const { scanner } = this;
    const at = scanner.at;
    const word = scanner.followsSpace && !this.scope.nameAt(at) && scanner.match(CLOSING_ADVANTAGE);
    if (!word) return node;
    const first = findDice(node) ??
      scanner.fail(`No dice take the ${word}`, "write 1d20+5 adv", at);
    setAdvantage(scanner, first, word, at);
    scanner.takeLabels(first);
    return node;
  }

  override readSum(): Node {
    return this.#sum({ opening: -1, hasCount: false, isCondition: false });
  }

  #sum(sum: Sum): Node {
    const { scanner } = this;
    let node = this.#product(sum);
    for (let sign; (sign = scanner.take("+") ?? scanner.take("-"));) {
      node = operation(sign as Arithmetic, [node, this.#product(sum)]);
    }
    return node;
  }

  #product(sum: Sum): Node {
    const { scanner } = this;
    let node = this.#signed(sum);
    for (let operator; (operator = scanner.next) === "*" || operator === "/" || operator === "%";) {
      scanner.match(/\/\/|./y);
      node = operation(operator as Arithmetic, [node, this.#signed(sum)]);
    }
    return node;
  }

  /** What stands in no bracket is at level 0. */
  #descend(): void {
    if (this.#nesting++ <= MAX_NESTING) return;
    this.scanner.fail("The expression is nested too deeply", `the limit is ${MAX_NESTING} levels`);
  }

  #nested<Read>(read: () => Read): Read {
    this.#descend();
    const result = read();
    this.#nesting--;
    return result;
  }

  #signed(sum: Sum): Node {
    const { scanner } = this;
    const start = scanner.at;
    this.#descend();
    let node: Node;
    if (scanner.take("+")) node = this.#signed(sum);
    else if (scanner.take("-")) node = operation("negate", [this.#signed(sum)], start);
    else {
      node = this.term(sum);
      sum.hasCount ||= isCount(node);
      if (scanner.take("^") ?? (scanner.next === "*" && scanner.match(/\*\*/y))) {
        node = operation("^", [node, this.#signed(sum)]);
      }
    }
    this.#nesting--;
    return node;
  }

  /** A chain of `else if` is a table, and does not count as nesting. */
  protected override branch(start: number): Node {
    const scanner: Scanner = this.scanner;
    const condition = this.expression(true);
    if (!scanner.match(THEN)) scanner.fail('Expected "then"', BRANCH_EXAMPLE);
    const ifTrue = this.expression();
    const at = scanner.at;
    const chains = scanner.match(ELSE_IF);
    if (!chains && !scanner.match(ELSE)) scanner.fail('Expected "else"', BRANCH_EXAMPLE);
    const ifFalse = chains ?? scanner.match(IF) ? this.branch(at) : this.expression();
    return { kind: "branch", start, condition, ifTrue, ifFalse };
  }

  /** The name that a definition here defines, and whether it is a function. */
  peekDefinition(): { name: string; isRoutine: boolean } | undefined {
    const { scanner } = this;
    const name = this.scope.nameAt(scanner.at);
    const head = name && scanner.peek(DEFINITION);
    return name && head ? { name, isRoutine: head.includes("(") } : undefined;
  }

  /** Reads `name = value`. */
  definition(name: string): Definition {
    const { scanner } = this;
    const start = scanner.at;
    scanner.match(NAME);
    const written = scanner.typed(start);
    scanner.take("=");
    const at = scanner.at;
    const member: Member = this.member();
    return this.scope.define(name, { name: written, start, node: asValue(member, at) });
  }

  protected override block(closer: string, start: number): Node {
    const scanner: Scanner = this.scanner;
    return this.scope.within(() => {
      const definitions: Definition[] = [];
      for (let next; (next = this.peekDefinition());) {
        if (next.isRoutine) {
          scanner.fail("A block cannot define a function", "define it before, outside any bracket");
        }
        definitions.push(this.definition(next.name));
        if (!scanner.take(";") && !scanner.followsLine) {
          scanner.fail("A block ends with its value", "write (a = d6; a * a), or == to compare");
        }
      }
      const body = this.expression();
      scanner.take(";");
      this.close(closer, start);
      return { kind: "block", start, definitions, body };
    });
  }
}
