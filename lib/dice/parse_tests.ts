import { constantOf } from "./arithmetic.ts";
import type { Parsing } from "./parsing.ts";
import { HIGHEST_FACE, testOf } from "./rules.ts";
import type { Scanner } from "./scanner.ts";
import type { Dice, Group, Modifiers, Test } from "./tree.ts";

export const TEST = /(<=|>=|<>|[<>=≤≥≠])\s*([-+]\s*)?\d+(?![\d.])/y;
/** A comparator before what may be a bracket or a name. */
const COMPUTED_TEST = /(<=|>=|<>|[<>=≤≥≠])\s*(?=[(\p{L}_])/uy;

/** The default test of a modifier, if all the dice have the same face at that end. */
function endFace(term: Dice | Group, end: "lowest" | "highest"): Test | undefined {
  if (term.kind === "dice" && term.faces.kind !== "faces") {
    return end === "lowest" ? testOf("=", 1) : HIGHEST_FACE;
  }
  const terms = term.kind === "dice" ? [term] : term.pooled ?? [];
  const [face, ...others] = terms.map(({ faces }) =>
    faces.kind === "faces" ? faces[end] : undefined
  );
  if (face !== undefined && others.every((other) => other === face)) return testOf("=", face);
}

/** Reads what follows the letters of a modifier: a number, a test, a bracket or a name. */
export class TestReader {
  protected readonly scanner: Scanner;
  protected readonly modifiers: Modifiers;
  /** The modifier being read, and where it begins. */
  protected word = "";
  protected start = 0;
  /** Where the parameter of the modifier being read begins, if it has one. */
  protected parameterAt?: number;

  constructor(readonly parsing: Parsing, readonly term: Dice | Group) {
    this.scanner = parsing.scanner;
    this.modifiers = term.modifiers;
  }

  protected fail(cause: string, advice: string): never {
    this.scanner.fail(cause, advice, this.start);
  }

  /** Whether a bracket or a name begins at a place. */
  #isComputedAt(at: number): boolean {
    return this.scanner.text[at] === "(" || this.parsing.scope.nameAt(at) !== undefined;
  }

  /** The comparator, and any plain number, of a test that comes next. */
  protected peekTest(): string | undefined {
    const { scanner } = this;
    if (!"<>=≤≥≠".includes(scanner.next || " ")) return undefined;
    const computed = scanner.peek(COMPUTED_TEST);
    if (computed === undefined) return scanner.peek(TEST);
    return this.#isComputedAt(scanner.at + computed.length) ? computed : undefined;
  }

  protected get atBracket(): boolean {
    return this.scanner.next === "(" && !this.scanner.followsLine;
  }

  /** Reads a bracket or a name: its value, or else its place among the parameters. */
  protected readComputed(): number | { place: number } {
    const { scanner } = this;
    const from = scanner.at;
    const node = this.parsing.readAtom();
    const value = constantOf(node);
    if (typeof value === "number") return value;
    if (value !== undefined) this.fail("Expected a whole number", `write ${this.word}(2+1)`);
    this.parameterAt = from;
    return { place: (this.modifiers.parameters ??= []).push(node) - 1 };
  }

  /** A comparison, or a bare number that stands for `bare` and that number. */
  protected test(bare: "=" | "<=" | ">=" = "="): Test | undefined {
    const { scanner } = this;
    const whole = scanner.takeWhole();
    if (whole !== undefined) return testOf(bare, whole);
    const comparator = this.atBracket ? bare : this.peekTest() && scanner.takeComparator();
    if (!comparator) return undefined;
    if (comparator === "<" || comparator === ">") {
      scanner.notes.add(
        `${comparator} is strict here; write ${comparator}= to include the number, as Roll20 does`,
      );
    }
    const number = scanner.takeSigned() ?? this.readComputed();
    return typeof number === "number"
      ? testOf(comparator, number)
      : { ...testOf(comparator, 0), pending: { comparator, place: number.place } };
  }

  protected testOr(end: "lowest" | "highest"): Test {
    return this.test() ?? this.endFace(end);
  }

  protected endFace(end: "lowest" | "highest"): Test {
    return endFace(this.term, end) ??
      this.fail(`The group has no one ${end} face`, `give a test, as in ${this.word}>=5`);
  }

  protected threshold(comparator: "=" | "<=" | ">="): Test {
    return this.test(comparator) ??
      this.fail(`"${this.word}" needs a number`, `write ${this.word}8, or words as a [label]`);
  }
}
