import { Rational } from "../numbers/rational.ts";
import { constantOf, toValue } from "./arithmetic.ts";
import { refuseUnread } from "./hints.ts";
import { grouped, MAX_PROGRAM_TERMS, MAX_TERMS } from "./limits.ts";
import { holdsStatements, isWholeCondition } from "./lookahead.ts";
import { constant, operation } from "./nodes.ts";
import { arithmeticCall, BUILT_IN, builtInCall, groupOf, isRepeated } from "./parse_calls.ts";
import { type Die, readDie, readListed } from "./parse_faces.ts";
import {
  ADVANTAGE,
  CLOSING_ADVANTAGE,
  noModifiers,
  readModifiers,
  setAdvantage,
} from "./parse_modifiers.ts";
import { keyword, NAME } from "./name_patterns.ts";
import { type Parsing, readQuoted, readWord } from "./parsing.ts";
import type { Scanner } from "./scanner.ts";
import { DEFINITION, isName, type Scope } from "./scope.ts";
import type { Dice, Group, Member, Node } from "./tree.ts";
import type { Words } from "./words.ts";

const DECIMAL = /\d*\.\d+/y;
/** A `d` that is not the start of a word. */
const DIE = /d(?![a-ceg-z]|d[a-z])/y;
const ADVANTAGE_CALL = new RegExp(String.raw`${ADVANTAGE.source}(?=\s*\()`, "y");
const IF = keyword("if");
const TRUTH = keyword("true|false");

/** The sum being read, which decides whether a bare comparison counts. */
export interface Sum {
  /** Where its expression opens; -1 on the right of a check. */
  opening: number;
  hasCount: boolean;
  isCondition: boolean;
}

/** Reads what operators join: numbers, dice, groups, names, words, brackets and calls. */
export abstract class TermParser implements Parsing {
  #diceTerms = 0;
  #numbers = 0;
  readonly #decks: string[] = [];

  constructor(readonly scanner: Scanner, readonly scope: Scope, readonly words: Words) {}

  abstract readSum(): Node;
  protected abstract member(isCondition?: boolean): Member;
  /** Reads from after `if`. */
  protected abstract branch(start: number): Node;
  /** Reads from after the opening bracket. */
  protected abstract block(closer: string, start: number): Node;

  readAtom(): Node {
    const name = this.scope.nameAt(this.scanner.at);
    return name === undefined ? this.#bracket() : this.#named(name);
  }

  protected term(sum: Sum): Node {
    const scanner: Scanner = this.scanner;
    const start = scanner.at;
    if (scanner.take("{")) {
      if (this.#atBlock()) return this.block("}", start);
      return this.#modified(groupOf(this.#members("}", start), start), sum);
    }
    const decimal = scanner.afterDigits === "." && scanner.match(DECIMAL);
    if (decimal) {
      const value = toValue(Rational.fromDecimal(decimal));
      return this.#number({ kind: "constant", start, value, written: decimal });
    }
    const whole = scanner.takeWhole();
    if (this.#atDie(whole !== undefined)) return this.#dice(whole ?? 1, start, sum);
    if (whole !== undefined) return this.#number(constant(whole, start));
    if (scanner.match(IF)) return this.branch(start);
    const leaf = this.#leaf();
    if (leaf) return this.#number(leaf);
    const node = this.#enclosed(sum);
    if (node.kind === "dice" || (node.kind === "group" && !node.spelling)) {
      return this.#modified(node, sum);
    }
    if (!this.#atDie(true)) return this.#suffixed(node);
    const isBare = node.kind !== "operation" && node.kind !== "block";
    return this.#dice(isBare ? operation("bracket", [node]) : node, start, sum);
  }

  #atDie(hasCount: boolean): boolean {
    const { scanner, scope } = this;
    return scanner.next === "d" && scanner.peek(DIE) !== undefined &&
      !(hasCount && scanner.followsLine) && scope.nameAt(scanner.at) === undefined;
  }

  #atBlock(): boolean {
    const { scanner, scope } = this;
    const name = scope.nameAt(scanner.at);
    return name !== undefined && scanner.peek(DEFINITION) !== undefined && holdsStatements(scanner);
  }

  /** A word, `true` or `false`, if one comes next. */
  #leaf(): Node | undefined {
    const { scanner, scope, words } = this;
    const start = scanner.at;
    if (scanner.next === "(") return undefined;
    const truth = scanner.match(TRUTH);
    if (truth) return { kind: "constant", start, value: Number(truth === "true"), written: truth };
    const bare = scanner.peek(NAME) ?? "";
    const isFace = words.faces.has(words.find(bare) ?? 0) && !scope.nameAt(start) &&
      !scanner.peek(BUILT_IN);
    if (isFace) scanner.advance(bare.length);
    const text = isFace ? scanner.typed(start) : readQuoted(scanner);
    if (text === undefined) return undefined;
    return { kind: "word", start, value: readWord(this, text, start), written: `"${text}"` };
  }

  /** The name in `nd6`, where `n` is one. */
  #countName(): string | undefined {
    const { scanner, scope } = this;
    const run = scope.declared.size > 0 && scanner.peek(/[\p{L}_]+?(?=d(\d|%|\{|f\b))/uy);
    return run && isName(run) && scope.find(run) ? run : undefined;
  }

  /** A name, a call or a bracket. */
  #enclosed(sum: Sum): Node {
    const scanner: Scanner = this.scanner;
    const start = scanner.at;
    const name = this.scope.nameAt(start) ?? this.#countName();
    const isBuiltIn = scanner.peek(BUILT_IN) ?? scanner.peek(ADVANTAGE_CALL);
    if (name !== undefined && (!isBuiltIn || this.scope.hasRoutine(name))) {
      return this.#named(name);
    }

    const advantage = scanner.match(ADVANTAGE_CALL);
    const builtIn = scanner.match(BUILT_IN);
    const isCondition = builtIn === "count" ||
      (sum.isCondition && start === sum.opening && isWholeCondition(scanner));
    if (!scanner.take("(")) refuseUnread(scanner, "term", this.scope.declared);
    if (builtIn === "draw") return this.#draw(start);
    const members = this.#members(")", start, isCondition);
    if (builtIn) return builtInCall(scanner, builtIn, members, start);
    const isList = members.length > 1 || isRepeated(members[0]);
    if (isList && !advantage) return groupOf(members, start);
    const node = arithmeticCall(scanner, undefined, members, start);
    if (advantage) setAdvantage(scanner, node, advantage, start);
    return node;
  }

  #named(name: string): Node {
    const scanner: Scanner = this.scanner;
    const start = scanner.at;
    scanner.advance(name.length);
    if (scanner.followsLine || !scanner.take("(")) {
      return this.#counted(this.scope.use(name, start));
    }
    const routine = this.scope.useRoutine(name, start);
    const members = scanner.take(")") ? [] : this.#members(")", start);
    const operands = members.map((one) =>
      isRepeated(one) ? groupOf([one], start, "bare") : one.node
    );
    return this.#counted({ kind: "call", start, routine, operands });
  }

  #suffixed(node: Node): Node {
    const { scanner } = this;
    scanner.takeLabels(node);
    const at = scanner.at;
    const closes = scanner.followsSpace &&
      (scanner.followsLine || scanner.peek(CLOSING_ADVANTAGE) || this.scope.nameAt(at));
    const suffix = !closes && scanner.match(ADVANTAGE);
    if (suffix) setAdvantage(scanner, node, suffix, at);
    scanner.takeLabels(node);
    return node;
  }

  #counted(node: Node): Node {
    const { scanner, scope } = this;
    if (++this.#numbers <= MAX_TERMS) return node;
    const isProgram = scope.declared.size > 0 || /\bif\b/.test(scanner.text);
    if (isProgram && this.#numbers <= MAX_PROGRAM_TERMS) return node;
    const limit = isProgram
      ? `${grouped(MAX_PROGRAM_TERMS)} numbers, names and words`
      : `${MAX_TERMS} plain numbers`;
    return scanner.fail("Too many terms", `the limit is ${limit}`, node.start);
  }

  #number(node: Node): Node {
    this.scanner.takeLabels(this.#counted(node));
    return node;
  }

  #members(closer: string, start: number, isCondition = false): Member[] {
    const { scanner } = this;
    if (closer === ")" && this.#atBlock()) return [{ node: this.block(closer, start), times: 1 }];
    const members: Member[] = [this.member(isCondition)];
    while (scanner.take(",")) members.push(this.member());
    this.close(closer, start);
    return members;
  }

  protected close(closer: string, start: number): void {
    const { scanner } = this;
    if (scanner.take(closer)) return;
    if (!"#;)}".includes(scanner.next)) refuseUnread(scanner, "operator");
    scanner.fail("The bracket is not closed", `end it with ${closer}`, start);
  }

  #bracket(): Node {
    const start = this.scanner.at;
    this.scanner.advance(1);
    return arithmeticCall(this.scanner, undefined, this.#members(")", start), start);
  }

  #draw(start: number): Dice {
    const scanner: Scanner = this.scanner;
    const cards = this.readSum();
    const at = scanner.take(",") ? scanner.at : -1;
    if (at < 0 || !scanner.take("{")) {
      const advice = "write draw(7, {land: 24, spell: 36}) or draw(5, {1..13: 4})";
      scanner.fail("draw takes a number of cards and a deck", advice, start);
    }
    const count = cards.kind === "constant" && !cards.isNamed ? constantOf(cards) : undefined;
    const dice = this.#newDice(
      typeof count === "number" ? count : cards,
      readListed(this, at),
      start,
    );
    this.close(")", start);
    dice.modifiers.unique = true;
    if (this.#decks.includes(dice.die)) {
      scanner.notes.add(
        "Each draw has a full deck of its own; cards from one deck come in one draw",
      );
    }
    this.#decks.push(dice.die);
    return dice;
  }

  #newDice(
    count: number | Node,
    die: Omit<Die, "faces"> & Pick<Dice, "faces">,
    start: number,
  ): Dice {
    if (++this.#diceTerms > MAX_TERMS) {
      this.scanner.fail("Too many terms", `the limit is ${MAX_TERMS} dice terms`, start);
    }
    const { faces, words } = die;
    return { kind: "dice", start, count, faces, die: die.die, words, modifiers: noModifiers() };
  }

  #dice(count: number | Node, start: number, sum: Sum): Dice {
    const { scanner } = this;
    if (count === 0) {
      const isGrouped = scanner.text[start - 1] === ",";
      const advice = isGrouped ? "write 1000d6 without a comma" : "write at least 1d6";
      scanner.fail("Cannot roll 0 dice", advice, start);
    }
    const at = scanner.at;
    scanner.advance(1);
    const die = scanner.next === "(" ? { faces: this.#bracket(), die: "d" } : readDie(this, at);
    return this.#modified(this.#newDice(count, die, start), sum);
  }

  #modified<Term extends Dice | Group>(term: Term, { opening, hasCount, isCondition }: Sum): Term {
    const opens = term.start === opening;
    readModifiers(this, term, {
      mayCount: !isCondition && (opens || hasCount),
      isFirst: opens && term.kind === "dice",
      opens,
      isCondition,
    });
    return term;
  }
}
