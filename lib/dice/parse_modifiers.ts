import { refuseUnread } from "./hints.ts";
import { MAX_TERMS } from "./limits.ts";
import { atBreak, checksAgainstArithmetic, comparesLater } from "./lookahead.ts";
import { noteModifier, noteModifiers } from "./modifier_notes.ts";
import { readFace } from "./parse_faces.ts";
import { TEST, TestReader } from "./parse_tests.ts";
import type { Parsing } from "./parsing.ts";
import { beforeClamp, keepsOneDie } from "./rules.ts";
import type { Scanner } from "./scanner.ts";
import {
  type Advantage,
  type Dice,
  type Group,
  type Modifiers,
  PARAMETER,
  type Test,
} from "./tree.ts";

export const ADVANTAGE = /(adv(antage)?|dis(adv(antage)?)?)/y;
/** Advantage that ends its expression, or one side of a check. */
export const CLOSING_ADVANTAGE = new RegExp(
  String
    .raw`${ADVANTAGE.source}(?=\s*(\[[^\]]*\]\s*)*($|[;,)}#<>=≤≥≠\n]|!=|\b(then|else|and|or)\b))`,
  "y",
);

/** Longer spellings come first. A lookahead leaves a letter to the modifier that it begins. */
const MODIFIER = new RegExp(
  String.raw`k[hl]?|${ADVANTAGE.source}|d[lhf]?|!(?!=(?!\s*([-+]\s*)?\d|=))!?(p(?![lh])|o)?|` +
    String
      .raw`r(?!a(?!dv))[ro]?|i[re]|xo?|e(?!ven)|p(?!lus)[lh]?|mi(?!nus)n?|max?|c[sf]|t(?!ime)|f|` +
    String.raw`s(?!f(?![a-z]))(a(?!dv)|d(?![lhi\d]))?|-\s*[lh](?![a-z]{3})|u(?![on])`,
  "y",
);
/** `8df1` is the number 8 and a failure clause, where `8dF` is eight dice. */
const TEST_BEFORE_DIE = new RegExp(
  String.raw`${TEST.source} *d\s*([\d%({]|d\s*\d|f(?!\s*[\d<>=≤≥≠]))`,
  "y",
);
/** Letters that no number or test follows, which may be a word and not a run of modifiers. */
const LONE_WORD = /[a-z]{3,}(?![a-z]|\s*[\d<>=≤≥≠(!])/y;

/** What the parser knows about the place where modifiers stand. */
export interface Setting {
  /** Whether a bare comparison counts here, instead of beginning a check. */
  mayCount: boolean;
  /** Whether a closing `adv` belongs to this term. */
  isFirst: boolean;
  /** Whether it opens its expression, so that no count comes before it. */
  opens: boolean;
  /** In a condition, the last comparison is the check and belongs to no modifier. */
  isCondition: boolean;
}

export function noModifiers(): Modifiers {
  return { least: -Infinity, most: Infinity, selections: [], clauses: [], written: "" };
}

/** Gives a term advantage or disadvantage. */
export function setAdvantage(
  scanner: Scanner,
  term: { advantage?: Advantage },
  word: string,
  at: number,
): void {
  if (term.advantage) scanner.fail("A term takes one adv or dis", "for more write 3d20kh1", at);
  term.advantage = word[0] === "a" ? "adv" : "dis";
}

class ModifierReader extends TestReader {
  #countsBy?: "cs" | "cf";

  constructor(parsing: Parsing, term: Dice | Group, readonly setting: Setting) {
    super(parsing, term);
  }

  read(): void {
    const { scanner, term, term: { modifiers } } = this;
    for (let read = 0; this.#readOne(); read++) {
      if (read === MAX_TERMS) this.fail("Too many modifiers", `the limit is ${MAX_TERMS} a term`);
    }
    if (modifiers.written === "") return;
    const { unique, reroll, explosion, clauses } = modifiers;
    if (clauses.length > 0 && !this.#countsBy) {
      scanner.fail("Failures need a success clause", "write 6d10>=7f1", term.start);
    }
    if (unique && (reroll || explosion)) {
      const cause = "Cards and unique dice are not rerolled and do not explode";
      scanner.fail(cause, "leave faces out instead, as in 4d{2..6}u", term.start);
    }
    if (explosion) explosion.after = explosion.after.map((one) => beforeClamp(one, modifiers));
    noteModifiers(modifiers, scanner.notes);
  }

  #readOne(): boolean {
    const { scanner, setting } = this;
    scanner.takeLabels(this.term);
    const start = this.start = scanner.at;
    const spaced = scanner.followsSpace;
    if (scanner.next === "" || scanner.next === "+") return false;
    if (spaced && atBreak(this.parsing)) return false;
    if (scanner.next === "-" && this.#subtractsName()) return false;
    if (spaced && !setting.isFirst && scanner.peek(CLOSING_ADVANTAGE)) return false;
    let word = scanner.peek(MODIFIER);
    if (setting.isCondition && word?.endsWith("!") && scanner.text[start + word.length] === "=") {
      const differs = scanner.text[start + word.length + 1] !== "=" &&
        !comparesLater(scanner, start + word.length + 1);
      if (differs) word = word.slice(0, -1) || undefined;
    }
    if (word === undefined) {
      if (!setting.mayCount || !scanner.peek(TEST)) return false;
      const die = scanner.peek(TEST_BEFORE_DIE);
      if (die?.endsWith("f")) {
        scanner.notes.add("dF is read as Fudge dice; to subtract failures write f");
      }
      if (die || this.#isCheckedOnArithmetic()) return false;
      this.#readBareCount();
    } else {
      // "1d6 red" would otherwise reroll, explode and drop.
      if (spaced && (scanner.peek(LONE_WORD) ?? word) !== word) refuseUnread(scanner, "operator");
      scanner.advance(word.length);
      if (word[0] === "a" || word.startsWith("dis")) {
        setAdvantage(scanner, this.term, word, start);
        return true;
      }
      this.word = word[0] === "-" ? `p${word.at(-1)}` : word;
      noteModifier(this.word, this.term, scanner);
      this.#readNamed();
    }
    // The space keeps `! p<3` from being shown as `!p<3`.
    const gap = spaced && this.modifiers.written ? " " : "";
    this.modifiers.written += gap + this.#writtenSince(start);
    return true;
  }

  #writtenSince(start: number): string {
    const { scanner } = this;
    const end = this.parameterAt;
    if (end === undefined) return scanner.since(start);
    this.parameterAt = undefined;
    return scanner.text.slice(start, end).replace(/\s/g, "") + PARAMETER;
  }

  /** `4d6-L` drops the lowest, unless a name such as `l` or `hp` is taken away. */
  #subtractsName(): boolean {
    const { scanner, parsing: { scope } } = this;
    const sign = scope.declared.size > 0 && scanner.peek(/-\s*/y);
    return Boolean(sign && scope.nameAt(scanner.at + sign.length));
  }

  /** `1d100<=45+20` is a check against 65, and no count of one die with 20 added. */
  #isCheckedOnArithmetic(): boolean {
    const { scanner, term, setting } = this;
    const test = scanner.peek(TEST) ?? "";
    return setting.opens && checksAgainstArithmetic(scanner, scanner.at + test.length) &&
      term.modifiers.clauses.length === 0 && keepsOneDie(term);
  }

  #readNamed(): void {
    const { scanner } = this;
    const word = this.word;
    if (word === "cs" || word === "cf" || word === "t") return this.#readSuccess();
    if (word === "f" || word === "df") {
      this.modifiers.clauses.push({ test: this.testOr("lowest"), worth: -1, bare: false });
    } else if (word[0] === "s") {
      this.modifiers.sort = word === "sd" ? "descending" : "ascending";
    } else if ("kdp".includes(word[0]) && (word !== "p" || scanner.atDigit || this.peekTest())) {
      this.#readSelection();
    } else if (this.term.kind === "group") {
      this.fail("A group only keeps, drops, counts and sorts", "put this inside: {1d8!,1d6!}kh1");
    } else if (word === "u") this.modifiers.unique = true;
    else if (word[0] === "m") this.#readClamp();
    else if (word[0] === "r" || word === "ir") this.#readReroll();
    else this.#readExplosion();
  }

  /** Foundry writes a cap on the number of rerolls or explosions before the test. */
  #refuseCap(): void {
    if (this.scanner.peek(/\d+\s*=(?!=)/y)) {
      this.fail("Capped rerolls and explosions are not supported", "ro1 and !o act once");
    }
  }

  #readReroll(): void {
    const once = this.word === "ro";
    const reroll = this.modifiers.reroll ??= { tests: [], once };
    if (reroll.once !== once) this.fail("r and ro cannot be mixed", "write r1r2 or ro1ro2");
    if (this.word === "r") {
      this.scanner.notes.add("r rerolls until it no longer matches; ro, once");
    }
    this.#refuseCap();
    reroll.tests.push(this.word === "ir" ? this.threshold("<=") : this.testOr("lowest"));
  }

  #readExplosion(): void {
    const [word, modifiers, { scanner, term }] = [this.word, this.modifiers, this];
    if (modifiers.explosion) this.fail("A term takes one explosion", "join the faces, as in !>=5");
    if (word === "!!o") this.fail("Compounding once is not supported", "write !! or !o");
    if (word[0] === "x") this.#refuseCap();
    if (word === "x" && scanner.atDigit) {
      scanner.notes.add("x explodes here; to multiply write *, and to repeat write 6x 4d6kh3");
    }
    const testAt = scanner.at;
    const ahead = this.peekTest();
    const isCheck = ahead && this.setting.isCondition &&
      !comparesLater(scanner, testAt + ahead.length);
    const test = word === "ie"
      ? this.threshold(">=")
      : isCheck
      ? this.endFace("highest")
      : this.testOr("highest");
    const dropped = scanner.at > testAt && scanner.peek(/d\d+/y)?.slice(1);
    if (dropped && term.kind === "dice" && Number(dropped) >= Number(term.count)) {
      this.fail(
        "This reads as a test for the explosion and a drop of every die",
        "bracket a total to compare it, as in (1d6!)>1d8, or drop with dl",
      );
    }
    if (ahead && !isCheck) {
      const compared = tidied(scanner.since(testAt));
      scanner.notes.add(
        word === "!" && compared[0] === "="
          ? `!${compared} says which faces explode; for "differs" write (1d20)!${compared}`
          : `${compared} says which faces explode; to count write ${word}cs>=8, and to ` +
            `check a total write (1d6${word})>=8`,
      );
    }
    const [once, compound, penetrate] = [word.endsWith("o"), word[1] === "!", word.endsWith("p")];
    modifiers.explosion = { test, once, compound, penetrate, after: modifiers.selections };
    modifiers.selections = [];
  }

  #readClamp(): void {
    const modifiers = this.modifiers;
    const bound = readFace(this.scanner, "4d6min2 or 4d6max5");
    if (this.word[1] === "i") modifiers.least = Math.max(modifiers.least, bound);
    else modifiers.most = Math.min(modifiers.most, bound);
    if (modifiers.least > modifiers.most) this.fail("min is above max", "write 4d6min2max5");
  }

  #readSelection(): void {
    const { scanner } = this;
    const word = this.word;
    const keep = word[0] === "k";
    if (word === "p" || (word.length === 1 && this.peekTest())) {
      const [at, bare] = [scanner.at, scanner.atDigit];
      const test = this.threshold("=");
      const written = (bare ? "=" : "") + scanner.since(at);
      if (bare) scanner.notes.add(`p${test.low} drops the dice that show ${test.low}`);
      this.modifiers.selections.push({ keep, test, written });
      return;
    }
    const amount = this.atBracket ? this.readComputed() : scanner.takeWhole() ?? 1;
    if (typeof amount === "number" && amount < 0) {
      this.fail("The number of dice must be whole and not negative", `write ${word}1`);
    }
    const end = word[1] === "h" || word === "k" ? "highest" : "lowest";
    if (typeof amount !== "number") {
      this.modifiers.selections.push({ keep, end, amount: 0, pending: amount.place });
      return;
    }
    if (word === "d" && this.term.kind === "dice" && amount >= Number(this.term.count)) {
      scanner.notes.add(`d${amount} after dice drops the lowest ${amount}; to add a die write +`);
    }
    this.modifiers.selections.push({ keep, end, amount });
  }

  #addSuccess(by: "cs" | "cf", test: Test, bare: boolean): void {
    if ((this.#countsBy ??= by) !== by) {
      this.fail("cf cannot be mixed with a count of successes", "subtract with f: 6d10>=7f1");
    }
    this.modifiers.clauses.push({ test, worth: 1, bare });
  }

  #readSuccess(): void {
    const word = this.word;
    if (word === "t") return this.#addSuccess("cs", this.threshold(">="), false);
    if (word === "cs") this.#addSuccess("cs", this.testOr("highest"), false);
    else this.#addSuccess("cf", this.testOr("lowest"), false);
  }

  #readBareCount(): void {
    if (this.#countsBy) {
      this.scanner.notes.add(
        "A second comparison adds to the count; to check a count write (5d10>=8)>=3",
      );
    }
    this.#addSuccess("cs", this.threshold("="), true);
    if (this.scanner.peek(/[-+*/%^][^<>=≤≥≠;,)}#]*($|[;,)}#])/y)) {
      this.scanner.notes.add(
        "Arithmetic after a count applies to the count; to check a total write (1d20)>=8+1",
      );
    }
  }
}

function tidied(test: string): string {
  return test.replace(/\s/g, "").replace(/\b0+(?=\d)/, "");
}

/** Reads the modifiers, labels and advantage that follow dice or a group, into that term. */
export function readModifiers(parsing: Parsing, term: Dice | Group, setting: Setting): void {
  new ModifierReader(parsing, term, setting).read();
}
