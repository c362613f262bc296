import { Rational } from "../numbers/rational.ts";
import { applyAll, toValue } from "./arithmetic.ts";
import { refuseUnread } from "./hints.ts";
import { MAX_NESTING, MAX_TERMS } from "./limits.ts";
import { readDie } from "./parse_faces.ts";
import {
  ADVANTAGE,
  CLOSING_ADVANTAGE,
  noModifiers,
  readModifiers,
  setAdvantage,
} from "./parse_modifiers.ts";
import { Scanner } from "./scanner.ts";
import {
  type Arithmetic,
  constant,
  type Dice,
  findDice,
  type FunctionName,
  type Group,
  isCount,
  isRounding,
  type Member,
  type Node,
  operation,
  type Program,
  type Result,
  type Value,
} from "./tree.ts";

const DECIMAL = /\d*\.\d+/y;
/** A `d` that is not the start of a word. */
const DIE = /d(?![a-ceg-z]|d[a-z])/y;
const FUNCTION = /(floor|ceil|round|abs|min|max)(?=\s*\()/y;
const ADVANTAGE_CALL = new RegExp(String.raw`${ADVANTAGE.source}(?=\s*\()`, "y");
/** `6x`, `6#` before an expression, or `6` before dice that have a count of their own. */
const REPEAT =
  /\d+(\s*x|\s*#(?=\s*([-+\d({]|d\s*[\d%({]|d[df]\b|d[df][\d.k]|[a-z]+\())|\s+(?=\d+\s*d))/y;

/** The sum being read, which decides whether a bare comparison counts. */
interface Sum {
  /** Where its expression opens; -1 on the right of a check. */
  opening: number;
  hasCount: boolean;
}

function keepExact(node: Node): void {
  if (node.kind !== "operation") return;
  node.exact = true;
  node.operands.forEach(keepExact);
}

/** The terms of an expression that only adds dice, each worth the sum of its own. */
function addedDice(node: Node): Dice[] | undefined {
  if (node.kind === "dice") return node.advantage || isCount(node) ? undefined : [node];
  if (node.kind !== "operation" || node.operator !== "+") return undefined;
  const [left, right] = node.operands.map(addedDice);
  return left && right && [...left, ...right];
}

/** Recursive descent, with one method for each level of precedence from the loosest down. */
class Parser {
  #nesting = 0;
  #diceTerms = 0;
  #numbers = 0;
  #repeats = false;

  constructor(readonly scanner: Scanner) {}

  program(): Program {
    const scanner: Scanner = this.scanner;
    const results = [this.#member()];
    while (scanner.take(";") ?? scanner.take(",")) results.push(this.#member());
    const at = scanner.at;
    const comment = scanner.next === "#"
      ? scanner.match(/.*/y) && scanner.source.slice(at + 1, scanner.lastEnd)
      : undefined;
    if (comment !== undefined && scanner.next !== "") {
      scanner.fail("Text follows the comment's line", "put the comment last: 1d20; 2d6 # attack");
    }
    if (scanner.next !== "") refuseUnread(scanner, "operator");
    if (results.length > 1 && results.some(({ node }) => !findDice(node))) {
      scanner.notes.add("A comma or semicolon separates results: write numbers as 1000 and 1.5");
    }
    const { source, notes } = scanner;
    const several = results.length > 1 || this.#repeats;
    return { source, results, several, notes, comment: comment?.trim().replace(/\s+/g, " ") };
  }

  #member(): Result {
    const scanner: Scanner = this.scanner;
    let at = scanner.at;
    let member: Result;
    const prefix = scanner.afterDigits !== "d" && scanner.match(REPEAT);
    if (prefix) member = this.#repeated(parseInt(prefix, 10));
    else if (scanner.next === "r" && scanner.match(/repeat\s*\(/y)) {
      member = this.#repeated(1);
      const times = scanner.take(",") && (at = scanner.at, scanner.takeWhole());
      if (typeof times !== "number" || !scanner.take(")")) {
        scanner.fail("repeat takes an expression and a number", "write repeat(4d6kh3,6)");
      }
      member.times = times;
    } else return this.#repeated(1);
    if (member.times === 0) scanner.fail("Cannot repeat 0 times", "write 6x 4d6kh3", at);
    this.#repeats ||= this.#nesting === 0;
    return member;
  }

  #repeated(times: number): Result {
    const { scanner } = this;
    const start = scanner.at;
    return {
      times,
      node: this.#expression(),
      written: scanner.source.slice(start, scanner.lastEnd),
    };
  }

  #expression(): Node {
    const scanner: Scanner = this.scanner;
    const left = this.#closed(this.#sum({ opening: scanner.at, hasCount: false }));
    if (scanner.next === "") return left;
    if (scanner.peek(/==/y) && (left.kind === "dice" || left.kind === "group")) {
      scanner.notes.add("== checks the total; to count the dice that show a number write =");
    }
    const comparator = scanner.takeComparator();
    if (!comparator) return left;
    const right = this.#sum({ opening: -1, hasCount: false });
    const check = this.#closed(operation(comparator, [left, right]));
    const at = scanner.at;
    if (scanner.takeComparator()) {
      scanner.fail("Checks cannot be chained", "bracket the first, as in (1d20+5>=15)>=1", at);
    }
    return check;
  }

  /** Hands a closing `adv` or `dis` to the first dice term. */
  #closed(node: Node): Node {
    const { scanner } = this;
    const at = scanner.at;
    const word = scanner.followsSpace && scanner.match(CLOSING_ADVANTAGE);
    if (!word) return node;
    const first = findDice(node) ??
      scanner.fail(`No dice take the ${word}`, "write 1d20+5 adv", at);
    setAdvantage(scanner, first, word, at);
    scanner.takeLabels(first);
    return node;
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

  #signed(sum: Sum): Node {
    const { scanner } = this;
    const start = scanner.at;
    if (++this.#nesting > MAX_NESTING) {
      scanner.fail("The expression is nested too deeply", `the limit is ${MAX_NESTING} levels`);
    }
    let node: Node;
    if (scanner.take("+")) node = this.#signed(sum);
    else if (scanner.take("-")) node = operation("negate", [this.#signed(sum)], start);
    else {
      node = this.#term(sum);
      sum.hasCount ||= isCount(node);
      if (scanner.take("^") ?? (scanner.next === "*" && scanner.match(/\*\*/y))) {
        node = operation("^", [node, this.#signed(sum)]);
      }
    }
    this.#nesting--;
    return node;
  }

  #term(sum: Sum): Node {
    const scanner: Scanner = this.scanner;
    const start = scanner.at;
    if (scanner.take("{")) return this.#group(this.#members("}", start), start, sum);
    const decimal = scanner.afterDigits === "." && scanner.match(DECIMAL);
    if (decimal) {
      const value = toValue(Rational.fromDecimal(decimal));
      return this.#number({ kind: "constant", start, value, written: decimal });
    }
    const whole = scanner.takeWhole();
    if (scanner.next === "d" && scanner.peek(DIE)) return this.#dice(whole ?? 1, start, sum);
    if (whole !== undefined) return this.#number(constant(whole, start));

    const advantage = scanner.match(ADVANTAGE_CALL);
    const name = scanner.match(FUNCTION) as FunctionName | undefined;
    if (!scanner.take("(")) refuseUnread(scanner, "term");
    const members = this.#members(")", start);
    const isList = members.length > 1 || members[0].times > 1;
    if (isList && !name && !advantage) return this.#group(members, start, sum);
    const node = this.#call(name, members, start);
    if (advantage) setAdvantage(scanner, node, advantage, start);
    if (scanner.peek(DIE)) return this.#dice(node, start, sum);
    scanner.takeLabels(node);
    const at = scanner.at;
    const closes = scanner.followsSpace && scanner.peek(CLOSING_ADVANTAGE);
    const suffix = !closes && scanner.match(ADVANTAGE);
    if (suffix) setAdvantage(scanner, node, suffix, at);
    scanner.takeLabels(node);
    return node;
  }

  #number(node: Node): Node {
    if (++this.#numbers > MAX_TERMS) {
      this.scanner.fail("Too many terms", `the limit is ${MAX_TERMS} plain numbers`, node.start);
    }
    this.scanner.takeLabels(node);
    return node;
  }

  #members(closer: string, start: number): Member[] {
    const { scanner } = this;
    const members: Member[] = [this.#member()];
    while (scanner.take(",")) members.push(this.#member());
    if (scanner.take(closer)) return members;
    if (!"#;)}".includes(scanner.next)) refuseUnread(scanner, "operator");
    return scanner.fail("The bracket is not closed", `end it with ${closer}`, start);
  }

  #call(name: FunctionName | undefined, members: Member[], start: number): Node {
    const takesMany = name === "min" || name === "max";
    if (members.some(({ times }) => times > 1)) {
      this.scanner.fail("Only a group takes a repeat", "write {3x 1d6}kh1", start);
    }
    if (takesMany !== members.length > 1) {
      const cause = takesMany ? `${name} takes two or more arguments` : "Expected one argument";
      const advice = takesMany ? `${name}(1,1d4-2), or 4d6kh1` : `${name ?? "adv"}(2d6/3)`;
      this.scanner.fail(cause, `write ${advice}`, start);
    }
    const node = operation(name ?? "bracket", members.map((member) => member.node), start);
    if (isRounding(node.operator)) keepExact(node);
    return node;
  }

  #bracket(): Node {
    const start = this.scanner.at;
    this.scanner.advance(1);
    return this.#call(undefined, this.#members(")", start), start);
  }

  #dice(count: number | Node, start: number, sum: Sum): Dice {
    const { scanner } = this;
    if (count === 0) {
      const isGrouped = scanner.text[start - 1] === ",";
      const advice = isGrouped ? "write 1000d6 without a comma" : "write at least 1d6";
      scanner.fail("Cannot roll 0 dice", advice, start);
    }
    if (++this.#diceTerms > MAX_TERMS) {
      scanner.fail("Too many terms", `the limit is ${MAX_TERMS} dice terms`, start);
    }
    const at = scanner.at;
    scanner.advance(1);
    const { faces, die } = scanner.next === "("
      ? { faces: this.#bracket(), die: "d" }
      : readDie(scanner, at);
    const dice: Dice = { kind: "dice", start, count, faces, die, modifiers: noModifiers() };
    this.#modifiers(dice, sum);
    return dice;
  }

  #group(members: Member[], start: number, sum: Sum): Group {
    const isLone = members.length === 1 && members[0].times === 1;
    const pooled = isLone ? addedDice(members[0].node) : undefined;
    const group: Group = { kind: "group", start, members, pooled, modifiers: noModifiers() };
    this.#modifiers(group, sum);
    return group;
  }

  #modifiers(term: Dice | Group, sum: Sum): void {
    const opens = term.start === sum.opening;
    readModifiers(this.scanner, term, {
      mayCount: opens || sum.hasCount,
      isFirst: opens && term.kind === "dice",
      readConstant: () => this.#constantValue(this.#bracket()),
    });
  }

  #constantValue(node: Node): Value {
    if (node.kind === "constant") return node.value;
    if (node.kind !== "operation") {
      const advice = "write kh3 or kh(2+1)";
      return this.scanner.fail("The number of dice must be a constant", advice, node.start);
    }
    return applyAll(node, node.operands.map((operand) => this.#constantValue(operand)));
  }
}

/** Reads the grammar. What the dice can come to is checked afterwards, by `validate`. */
export function parse(source: string): Program {
  return new Parser(new Scanner(source)).program();
}
