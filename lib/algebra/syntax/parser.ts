/** Tokens to a verbatim tree. Writing side by side multiplies, with the same rank as `*`. */
import { Rational } from "../../numbers/rational.ts";
import { LIMITS } from "../limits.ts";
import { literalOf } from "../numeric/evaluate.ts";
import { verbatim } from "../tree/definitions.ts";
import {
  callNode,
  constant,
  type Expr,
  isConstant,
  isOne,
  MINUS_ONE,
  node,
  num,
  sym,
} from "../tree/expr.ts";
import { note } from "../working.ts";
import { buildCall, requireFactor } from "./calls.ts";
import { isSpaced } from "./run_together.ts";
import { syntaxError, type Token } from "./tokens.ts";
import { ARITY, constantNamed, functionNamed, isProse, needsBrackets } from "./vocabulary.ts";

const CLOSERS = new Map([["(", ")"], ["[", "]"], ["{", "}"], ["|", "|"], ["|(", "|)"], ["⌊", "⌋"], [
  "⌈",
  "⌉",
]]);
const FENCED_FUNCTIONS = new Map([["|", "Abs"], ["|(", "Abs"], ["⌊", "floor"], ["⌈", "ceiling"]]);
const ROOT_SIGNS = new Map([["√", "sqrt"], ["∛", "cbrt"], ["∜", "root"]]);

const INFIX_WORDS = ["mod", "choose"];

function joined(factors: Expr[]): Expr {
  return factors.length > 1 ? node("mul", factors) : factors[0];
}

export class Parser {
  #at = 0;
  #depth = 0;
  #isInsideBars = false;

  /** A name in `declared` is a symbol even where it also names a constant. */
  constructor(private readonly tokens: Token[], private readonly declared: ReadonlySet<string>) {}

  /** The whole input: one expression, or the sides of an equation. */
  sides(): Expr[] {
    const sides = [this.#sum()];
    // A closing equals sign, as on a calculator, asks for the value and adds nothing.
    if (this.#accept("=") && this.#next.kind !== "end") sides.push(this.#sum());
    const { kind, text, position } = this.#next;
    if (kind === "end") return sides;
    const advice = text === ","
      ? "write a decimal with a point and thousands with no separator, and send one expression"
      : text === "="
      ? "an equation has one equals sign"
      : [...CLOSERS.values()].includes(text)
      ? "it closes no bracket"
      : "an operator such as + or * belongs here";
    throw syntaxError(`Unexpected "${text}"`, position, advice);
  }

  get #next(): Token {
    return this.tokens[this.#at];
  }

  #accept(text: string): boolean {
    const isThere = this.#next.text === text;
    if (isThere) this.#at++;
    return isThere;
  }

  #nested<T>(parse: () => T): T {
    if (++this.#depth > LIMITS.nesting) {
      throw syntaxError(`Nested more than ${LIMITS.nesting} deep`, this.#next.position);
    }
    const result = parse();
    this.#depth--;
    return result;
  }

  #sum(): Expr {
    const terms = [this.#term()];
    while (this.#next.text === "+" || this.#next.text === "-") terms.push(this.#term());
    return terms.length > 1 ? node("add", terms) : terms[0];
  }

  #isNegated(): boolean {
    let isNegated = false;
    while (this.#accept("+") || (this.#accept("-") && (isNegated = !isNegated, true)));
    return isNegated;
  }

  #startsOperand({ kind, text }: Token = this.#next): boolean {
    if (kind !== "mark") return kind !== "end" && !INFIX_WORDS.includes(text);
    if (text === "|") return !this.#isInsideBars;
    return CLOSERS.has(text) || ROOT_SIGNS.has(text) || text.startsWith("\\");
  }

  #term(): Expr {
    const sign = this.#isNegated() ? [MINUS_ONE] : [];
    const isUnary = sign.length > 0 && !/^[\w)\]}!]/.test(this.tokens[this.#at - 2]?.text ?? "");
    let factors = [this.#mixedNumber() ?? this.#power()];
    let divisor: Expr | undefined;
    for (let moduli = 0; moduli < LIMITS.nesting;) {
      if (this.#accept("*")) [divisor, factors[factors.length]] = [undefined, this.#signed()];
      else if (this.#accept("/")) factors.push(verbatim.pow(divisor = this.#signed(), MINUS_ONE));
      else if (this.#accept("%") || this.#accept("mod") || this.#accept("choose")) {
        const name = this.tokens[this.#at - 1].text === "choose" ? "binomial" : "Mod";
        const dividend = joined([...sign.splice(0, isUnary ? 1 : 0), ...factors]);
        [divisor, factors, moduli] = [
          undefined,
          [callNode(name, [dividend, this.#signed()])],
          moduli + 1,
        ];
      } else if (this.#startsOperand()) {
        const factor = this.#adjacent();
        if (divisor) {
          note`Divided by ${divisor} alone, then multiplied by ${factor}; bracket the two to divide by both`;
        }
        [divisor, factors[factors.length]] = [undefined, factor];
      } else break;
    }
    return joined([...sign, ...factors]);
  }

  #mixedNumber(): Expr | undefined {
    const written = this.tokens.slice(this.#at, this.#at + 4).map(({ text }) => text).join(" ");
    const [, whole, top, bottom] = /^(\d+) (\d+) \/ (\d+)$/.exec(written) ?? [];
    if (!whole || BigInt(top) >= BigInt(bottom)) return undefined;
    this.#at += 4;
    note`Read ${whole} ${top}/${bottom} as a mixed number`;
    return verbatim.add(num(BigInt(whole)), verbatim.div(num(BigInt(top)), num(BigInt(bottom))));
  }

  /** A factor that follows another with no operator. */
  #adjacent(): Expr {
    const [before, { kind, position }] = [this.tokens[this.#at - 1], this.#next];
    if (kind === "number" && before.kind === "number" && this.tokens[this.#at - 2]?.text !== "^") {
      throw syntaxError(
        "Two numbers with no operator between them",
        position,
        "write 2*3, or 1000 with no space",
      );
    }
    if (
      before.text === "|" && this.#next.text !== "|" &&
      this.tokens.findLast(({ text }) => text === "|") !== before
    ) {
      note`Read the bar at position ${before.position} as closing; write abs(…) to nest absolute values`;
    }
    return this.#power();
  }

  #signed(): Expr {
    return this.#isNegated() ? verbatim.neg(this.#power()) : this.#power();
  }

  #power(): Expr {
    return this.#nested(() => {
      const base = this.#postfix();
      if (!this.#accept("^")) return base;
      const exponent = this.#signed();
      const [last, next] = [this.tokens[this.#at - 1], this.#next];
      const touches = last.kind === "number" && !isSpaced(last, next);
      const result = verbatim.pow(base, exponent);
      if (touches && next.kind === "name" && isConstant(base)) {
        note`Read ${result} as a factor beside ${next.text}; bracket a longer exponent, as in e^(2x)`;
      } else if (touches && next.text === "/" && isOne(exponent)) {
        note`Read the exponent of ${base} as 1 alone; bracket a fraction, as in x^(1/2)`;
      }
      return result;
    });
  }

  #postfix(): Expr {
    let e = this.#primary();
    if (this.#accept("!")) {
      if (this.#next.text === "!" || (this.#next.text === "=" && this.#touchesOnlyRight())) {
        throw syntaxError(
          `Ambiguous "!${this.#next.text}"`,
          this.#next.position - 1,
          "write a factorial as (n!)",
        );
      }
      e = callNode("factorial", [e]);
    }
    const isWord = /^deg(rees?)?$/.test(this.#next.text) && this.tokens[this.#at + 1].text !== "(";
    if (this.#accept("°") || (isWord && this.#accept(this.#next.text))) {
      return callNode("radians", [e]);
    }
    if (!this.#isPercent()) return e;
    this.#at++;
    this.#accept("of");
    note`Read ${e}% as ${e}/100`;
    return verbatim.div(e, num(100));
  }

  /** Whether a `%` that comes next is a percentage, as in `15%` and `15% x`, and not a remainder. */
  #isPercent(): boolean {
    const [before, sign, after] = this.tokens.slice(this.#at - 1, this.#at + 2);
    if (sign.text !== "%") return false;
    return !this.#startsOperand(after) || after.text === "of" ||
      (before.kind === "number" && after.kind === "name" && !isSpaced(before, sign));
  }

  /** Whether the `!` just read stands apart from its operand, as in `x != 2`. */
  #touchesOnlyRight(): boolean {
    const [operand, bang] = this.tokens.slice(this.#at - 2, this.#at);
    return isSpaced(operand, bang) && !isSpaced(bang, this.#next);
  }

  /** The comma-separated contents of the bracket that comes next. */
  #bracketed(isList = false): Expr[] {
    const open = this.tokens[this.#at++];
    const outer = this.#isInsideBars;
    this.#isInsideBars = open.text === "|";
    const items: Expr[] = [];
    do {
      const isInnerList = isList && items.length === 0 && this.#isWrappedList();
      items.push(...(isInnerList ? this.#nested(() => this.#bracketed(true)) : [this.#sum()]));
    } while (isList && this.#accept(","));
    this.#isInsideBars = outer;
    const closer = CLOSERS.get(open.text)!;
    if (this.#accept(closer)) return items;
    const found = this.#next.kind === "end" ? "the end" : `"${this.#next.text}"`;
    throw syntaxError(
      `Expected "${closer[0]}" but found ${found}`,
      this.#next.position,
      found === '","'
        ? "a list belongs in a known function, as in binomial(10, 3)"
        : `the "${open.text[0]}" at position ${open.position} is not closed`,
    );
  }

  /** Whether the next bracket is all that the one before it holds, as in `mean([1, 2])`. */
  #isWrappedList(): boolean {
    let [at, depth] = [this.#at, 0];
    do {
      const { kind, text } = this.tokens[at++];
      if (kind === "end") return false;
      depth += Number("([{".includes(text)) - Number(")]}".includes(text));
    } while (depth > 0);
    return at > this.#at + 1 && /^[)}]$/.test(this.tokens[at].text);
  }

  #primary(): Expr {
    const token = this.#next;
    const { kind, text, position } = token;
    if (CLOSERS.has(text)) {
      const [inner] = this.#bracketed();
      return FENCED_FUNCTIONS.has(text) ? callNode(FENCED_FUNCTIONS.get(text)!, [inner]) : inner;
    }
    if (!this.#startsOperand() && !INFIX_WORDS.includes(text)) {
      const found = kind === "end" ? "the end" : `"${text}"`;
      throw syntaxError(
        `Expected a number, a name or "(" but found ${found}`,
        position,
        "write mathematics such as 2*x + 1",
      );
    }
    this.#at++;
    if (kind === "number") {
      if (/^[2-9]e[-+][1-3]$/.test(text)) {
        note`Read ${text} as a power of ten; write ${text[0]}*e for Euler's number`;
      }
      return num(Rational.fromDecimal(text), /^\d+$/.test(text) ? undefined : text);
    }
    if (kind === "name") return this.#named(token);
    if (ROOT_SIGNS.has(text)) return this.#root(token);
    const [top, bottom] = this.#nested(() => [this.#primary(), this.#primary()]);
    return text === "\\frac" ? verbatim.div(top, bottom) : callNode("binomial", [top, bottom]);
  }

  #root(sign: Token): Expr {
    const index = sign.text === "∜" ? [num(4)] : this.#next.text === "[" ? this.#bracketed() : [];
    const isBare = !CLOSERS.has(this.#next.text);
    const radicand = this.#nested(() =>
      this.#isNegated() ? verbatim.neg(this.#primary()) : this.#primary()
    );
    if (isBare && (this.#next.kind === "name" || this.#next.text === "^")) {
      note`Took the root of ${radicand} alone; bracket a longer radicand`;
    }
    return buildCall(sign, index.length ? "root" : ROOT_SIGNS.get(sign.text)!, [
      radicand,
      ...index,
    ]);
  }

  #named(token: Token): Expr {
    const isDeclared = this.declared.has(token.text);
    const isBeforeBracket = /^[([{]$/.test(this.#next.text);
    const name = functionNamed(token.text);
    if (name && (isBeforeBracket || !(isDeclared || needsBrackets(token.text)))) {
      return this.#call(token, name);
    }
    if (!isDeclared && isProse(token.text)) {
      throw syntaxError(
        `Unexpected word "${token.text}"`,
        token.position,
        "send the mathematics alone, in symbols",
      );
    }
    if (this.#next.text === "(") {
      requireFactor(
        token,
        this.tokens.slice(this.#at + 1, this.#at + 3).concat(this.#next, this.#next),
        isDeclared,
      );
    }
    const known = isDeclared ? undefined : constantNamed(token.text);
    return known ? constant(known) : sym(token.text);
  }

  #call(token: Token, name: string): Expr {
    const base = name === "log" && this.#accept("_") ? [this.#nested(() => this.#primary())] : [];
    let exponent: Expr | undefined;
    if (this.#accept("^")) {
      exponent = this.#nested(() =>
        this.#isNegated() ? verbatim.neg(this.#primary()) : this.#primary()
      );
    }
    if (exponent && literalOf(exponent)?.neg().isOne && ARITY.has(`a${name}`)) {
      note`Read ${token.text}^-1 as the inverse function a${name}`;
      [name, exponent] = [`a${name}`, undefined];
    }
    const args = /^[([{]$/.test(this.#next.text)
      ? this.#bracketed(true)
      : [this.#bareArgument(token)];
    const applied = buildCall(token, name, [...args, ...base]);
    return exponent ? verbatim.pow(applied, exponent) : applied;
  }

  /** The `2x` of `sin 2x cos x`: factors side by side, up to the next function or bracket. */
  #bareArgument(name: Token): Expr {
    if (!this.#startsOperand() && this.#next.text !== "-") {
      throw syntaxError(
        `${name.text} needs an argument`,
        this.#next.position,
        `write ${name.text}(x)`,
      );
    }
    const factors = [this.#signed()];
    while (this.#next.kind === "name" && !functionNamed(this.#next.text)) {
      factors.push(this.#power());
    }
    const argument = joined(factors);
    if (argument.size > 1 || this.#next.text === "/") note`Applied ${name.text} to ${argument}`;
    return argument;
  }
}
