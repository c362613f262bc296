/** Tokens to a typed tree. Writing side by side multiplies, with the same rank as `*`. */
import type { Context } from "../context.ts";
import { isOne, isScalar, same } from "../expression/inspect.ts";
import {
  callNode,
  logic,
  MINUS_ONE,
  nested,
  num,
  quantity,
  type Relation,
  relation,
  sym,
  type Typed,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { isConstant, some } from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";
import { CLOSERS, type OperatorGrammar } from "./brackets.ts";
import { remainder, withoutModulus } from "./calls.ts";
import { Cursor } from "./cursor.ts";
import type { Names } from "./names.ts";
import { differentialAt } from "./notations.ts";
import { postfixed, primaryOf, ROOT_SIGNS } from "./operands.ts";
import { isSpaced, syntaxError, type Token } from "./tokens.ts";

const INFIX_WORDS = ["mod", "choose"];
const ENDING_WORDS = ["and", "or", "for"];
const COMPARISONS: readonly Relation["operator"][] = ["=", "≠", "<", "≤", ">", "≥", "≡"];

function isWrittenVector(e: Typed): boolean {
  return e.kind === "list" ? e.shape !== "matrix" : e.kind === "operation" && e.name === "cross";
}

function joined(factors: Typed[]): Typed {
  return factors.length > 1 ? verbatim.mul(...factors) : factors[0];
}

/** The operators. `Operands` reads what stands between them. */
export class Parser implements OperatorGrammar {
  readonly cursor: Cursor;
  readonly differentials: (string | undefined)[] = [];
  isInsideBars = false;

  constructor(readonly context: Context, tokens: readonly Token[], readonly names: Names) {
    this.cursor = new Cursor(tokens);
  }

  /** All of the tokens, as one statement. */
  whole(): Typed {
    const statement = this.statement();
    const { kind, text, position } = this.cursor.peek();
    if (kind === "end") return statement;
    const advice = kind === "name"
      ? "send the mathematics alone, in symbols"
      : [...CLOSERS.values()].includes(text)
      ? "it closes no bracket"
      : "an operator such as + or * belongs here";
    throw syntaxError(`Unexpected ${kind === "name" ? "word " : ""}"${text}"`, position, advice);
  }

  statement(): Typed {
    return this.#joinedBy(
      "or",
      ["or", "∨"],
      () => this.#joinedBy("and", ["and", "&&"], () => this.#comparison()),
    );
  }

  #joinedBy(operator: "and" | "or", words: string[], part: () => Typed): Typed {
    const parts = [part()];
    for (let word = this.cursor.peek(); this.cursor.accept(...words); word = this.cursor.peek()) {
      parts.push(part());
      if (parts.some(isScalar)) {
        const advice = "it joins comparisons, as in x < 1 or x > 2";
        throw syntaxError(`Unexpected word "${word.text}"`, word.position, advice);
      }
    }
    return parts.length > 1 ? logic(operator, parts) : parts[0];
  }

  /** `x in [0, 2*pi)`, after its `in`. */
  #membership(member: Typed): Typed {
    const { cursor } = this;
    const advice = "write x in [0, 1)";
    const includesLow = cursor.accept("[");
    if (!includesLow) cursor.expect("(", advice);
    const low = this.sum();
    cursor.expect(",", advice);
    const high = this.sum();
    const includesHigh = cursor.accept("]");
    if (!includesHigh) cursor.expect(")", advice);
    return logic("and", [
      relation(includesLow ? "≤" : "<", low, member),
      relation(includesHigh ? "≤" : "<", member, high),
    ]);
  }

  #comparison(): Typed {
    const { cursor } = this;
    let left = this.sum();
    if (cursor.accept("∈")) return this.#membership(left);
    const links: Relation<"typed">[] = [];
    for (;;) {
      const { text, position } = cursor.peek();
      const operator = COMPARISONS.find((own) => own === text);
      if (!operator) break;
      cursor.take();
      // A closing equals sign, as on a calculator, asks for the value and adds nothing.
      if (operator === "=" && cursor.peek().kind === "end") break;
      if (links.length > 0 && [operator, links[0].operator].some((own) => /[=≠≡]/.test(own))) {
        throw syntaxError(`Unexpected "${text}"`, position, "an equation has one equals sign");
      }
      const right = this.sum();
      links.push(relation(operator, left, right));
      left = right;
    }
    const [link] = links;
    const { position } = cursor.peek();
    if (cursor.accept("(mod")) {
      const modulus = this.sum();
      cursor.expect(")");
      if (!link) return remainder(this.context, left, modulus);
      if (/[=≡]/.test(link.operator)) return relation("≡", ...link.args, modulus);
      throw syntaxError("Only an equation can have a modulus", position);
    }
    if (link?.operator === "≡") {
      const [residue, modulus] = withoutModulus(left) ?? [];
      if (!residue || !modulus) {
        throw syntaxError("≡ has no modulus", position, "write 3x ≡ 1 (mod 7)");
      }
      return relation("≡", link.args[0], residue, modulus);
    }
    return links.length > 1 ? logic("and", links) : link ?? left;
  }

  sum(): Typed {
    const terms = [this.term()];
    while (/^[-+]$/.test(this.cursor.peek().text)) terms.push(this.term());
    return terms.length > 1 ? verbatim.add(...terms) : terms[0];
  }

  isNegated(): boolean {
    let isNegated = false;
    while (/^[-+]$/.test(this.cursor.peek().text)) {
      if (this.cursor.take().text === "-") isNegated = !isNegated;
    }
    return isNegated;
  }

  startsOperand({ kind, text }: Token = this.cursor.peek()): boolean {
    if (kind === "name") return !INFIX_WORDS.includes(text) && !ENDING_WORDS.includes(text);
    if (kind !== "mark") return kind === "number" || kind === "derivative" || kind === "tree";
    if (text === "|") return !this.isInsideBars;
    return CLOSERS.has(text) || ROOT_SIGNS.has(text) || /^\\(?!\\|end)/.test(text);
  }

  continuesProduct(): boolean {
    return this.startsOperand() && !(this.differentials.length > 0 && differentialAt(this.cursor));
  }

  term(): Typed {
    const { cursor, context } = this;
    let sign = this.isNegated() ? [MINUS_ONE] : [];
    const isUnary = cursor.at < 2 || !/^[\w)\]}!]/.test(cursor.peek(-2).text);
    let factors = [this.#measured(this.#mixedNumber() ?? this.power())];
    let divisor: Typed | undefined;
    for (let moduli = 0; moduli < LIMITS.nesting;) {
      const { text, ofVectors } = cursor.peek();
      const previousDivisor = divisor;
      divisor = undefined;
      if (cursor.accept("*")) {
        if (this.continuesProduct() || !differentialAt(cursor)) factors.push(this.signed());
        if (ofVectors && factors.length > 1 && factors.slice(-2).every(isWrittenVector)) {
          factors.push(nested(ofVectors, factors.splice(-2)));
        }
      } else if (cursor.accept("@")) factors.push(this.signed());
      else if (cursor.accept("/")) factors.push(verbatim.pow(divisor = this.signed(), MINUS_ONE));
      else if (cursor.accept("%", "mod", "choose", "//")) {
        const first = joined(isUnary ? [...sign, ...factors] : factors);
        if (isUnary) sign = [];
        factors = [this.#infix(text, first, this.signed())];
        moduli++;
      } else if (this.continuesProduct()) {
        const factor = this.#adjacent();
        if (previousDivisor) {
          context
            .note`Divided by ${previousDivisor} alone, then multiplied by ${factor}; bracket the two to divide by both`;
        }
        factors.push(factor);
      } else break;
    }
    return joined([...sign, ...factors]);
  }

  #infix(operator: string, first: Typed, second: Typed): Typed {
    if (operator === "choose") return callNode("binomial", [first, second]);
    if (operator === "//") return callNode("floor", [verbatim.div(first, second)]);
    const isSumOfTerms = /^[-+]$/.test(this.cursor.peek().text) ||
      this.cursor.tokens.some(({ text }, i) => i > 0 && i < this.cursor.at && /^[-+]$/.test(text));
    if (operator === "mod" && isSumOfTerms && first.kind !== "add" && first.size < 4) {
      this.context.note`Applied mod to ${first} alone; bracket a sum to reduce all of it`;
    }
    return remainder(this.context, first, second);
  }

  #mixedNumber(): Typed | undefined {
    const { cursor } = this;
    if (cursor.peek().kind !== "number" || cursor.peek(1).text === "") return undefined;
    const written = cursor.tokens.slice(cursor.at, cursor.at + 8).map(({ text }) => text).join(" ");
    const [all, whole, top, bottom] = /^(\d+) (\d+) \/ (\d+)(?= |$)/.exec(written) ??
      /^(\d+) \\frac \{ (\d+) \} \{ (\d+) \}$/.exec(written) ?? [];
    if (!all || BigInt(top) >= BigInt(bottom)) return undefined;
    cursor.at += all.split(" ").length;
    this.context.note`Read ${whole} ${top}/${bottom} as a mixed number`;
    return verbatim.add(num(BigInt(whole)), verbatim.div(num(BigInt(top)), num(BigInt(bottom))));
  }

  /** A factor that follows another with no operator. */
  #adjacent(): Typed {
    const { cursor } = this;
    const [before, { kind, text, position }] = [cursor.peek(-1), cursor.peek()];
    if (kind === "number" && before.kind === "number" && cursor.peek(-2).text !== "^") {
      const advice = "write 2*3, or 1000 with no space";
      throw syntaxError("Two numbers with no operator between them", position, advice);
    }
    const lastBar = (): Token | undefined => cursor.tokens.findLast(({ text }) => text === "|");
    if (before.text === "|" && text !== "|" && lastBar() !== before) {
      this.context
        .note`Read the bar at position ${before.position} as closing; write abs(…) to nest absolute values`;
    }
    return this.#measured(this.power());
  }

  /** An operand with the unit that follows it, which binds tighter than `*` and `/`. */
  #measured(operand: Typed): Typed {
    const { unit } = this.cursor.peek();
    if (unit === undefined) return operand;
    this.cursor.take();
    return quantity(operand, unit);
  }

  /** An exponent takes no unit: in `10^3 kg` that belongs to the power. */
  signed(isExponent = false): Typed {
    const operand = (): Typed => {
      const isAfterFraction = this.cursor.peek(1).text === "\\frac" &&
        this.cursor.peek(-1).text !== "^";
      const value = (isAfterFraction ? this.#mixedNumber() : undefined) ?? this.power();
      return isExponent ? value : this.#measured(value);
    };
    return this.isNegated() ? verbatim.neg(operand()) : operand();
  }

  /** Whether `^T` after this base is a transpose. */
  #isTranspose(base: Typed): boolean {
    const { cursor, names } = this;
    const written = [0, 1, 2].map((ahead) => cursor.peek(ahead).text).join("");
    const length = cursor.peek().text === "T" ? 1 : written === "{T}" ? 3 : 0;
    const mayBeMatrix = some(base, (part) =>
      part.kind === "list" || part.kind === "operation" ||
      (part.kind === "symbol" && (/^[A-DF-Z]$/.test(part.name) || names.declared.has(part.name))));
    if (!length || !mayBeMatrix || names.declared.has("T")) return false;
    cursor.at += length;
    return true;
  }

  power(): Typed {
    const { cursor, context } = this;
    return cursor.nested(() => {
      const base = postfixed(this);
      if (!cursor.accept("^")) return base;
      if (this.#isTranspose(base)) return nested("transpose", [base]);
      const exponent = this.signed(true);
      const [last, next] = [cursor.peek(-1), cursor.peek()];
      const touches = last.kind === "number" && !isSpaced(last, next);
      const result = verbatim.pow(base, exponent);
      if (touches && next.kind === "name" && (isConstant(base) || same(base, sym("E")))) {
        context
          .note`Read ${result} as a factor beside ${next.text}; bracket a longer exponent, as in e^(2x)`;
      } else if (touches && next.text === "/" && isOne(exponent)) {
        context.note`Read the exponent of ${base} as 1 alone; bracket a fraction, as in x^(1/2)`;
      }
      return result;
    });
  }

  primary(): Typed {
    return primaryOf(this);
  }
}
