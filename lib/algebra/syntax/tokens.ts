/** Typed, pasted or LaTeX text as tokens that remember where they stood. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { GREEK, GREEK_NAMES } from "../../text/greek.ts";
import type { Typed } from "../expression/tree.ts";
import { leibnizAt } from "./leibniz.ts";
import { constantNamed, functionNamed } from "./vocabulary.ts";

export interface Token {
  /** A `side` is the sign that ends `x -> 0^+`. A `tree` is an operand that is already built. */
  kind:
    | "number"
    | "name"
    | "keyword"
    | "mark"
    | "string"
    | "side"
    | "derivative"
    | "tree"
    | "unit"
    | "end";
  text: string;
  /** Counted from 1. */
  position: number;
  /** Set on the first token of a line other than the first. */
  startsLine?: boolean;
  /** Of a `derivative`: the function, unless it is the bare operator, and each variable in turn. */
  unknown?: string;
  variables?: string[];
  tree?: Typed;
  /** Of a `*` that was typed as a cross or a dot: the product that it is between two vectors. */
  ofVectors?: "cross" | "dot";
  unit?: string;
}

/** A stretch of text that the caller has read: an operand, or the unit of the operand before it. */
export type Claimed = { length: number } & ({ tree: Typed } | { unit: string });

export interface TokenOptions {
  /** Reads `0.1(6)` as 1/6, where it would otherwise be a product. */
  decimalsRepeat?: boolean;
  /** Lets `\det` and `norm.cdf` be names. */
  isOperation?(name: string): boolean;
  /** Asked at the start of each token. */
  claim?(text: string, at: number, before: readonly Token[]): Claimed | undefined;
}

export function syntaxError(problem: string, position: number, advice?: string): ReckonerError {
  return new ReckonerError(`${problem} at position ${position}${advice ? `: ${advice}` : ""}`);
}

function pairs(table: string): Map<string, string> {
  return new Map(table.split(" ").map((pair) => pair.split("→") as [string, string]));
}

const MARKS = pairs(
  "**→^ ==→= −→- –→- —→- ‐→- ‑→- ×→* ·→* ⋅→* ∙→* •→* ∗→* ✕→* ÷→/ ∕→/ ⁄→/ ∣→| º→° ˆ→^ \\%→% " +
    "\\{→( \\}→) \\cdot→* \\times→* \\ast→* \\div→/ \\lvert→|( \\rvert→|) \\vert→| \\left|→|( " +
    "\\right|→|) \\lfloor→⌊ \\rfloor→⌋ \\lceil→⌈ \\rceil→⌉ \\frac→\\frac \\dfrac→\\frac " +
    "\\tfrac→\\frac \\cfrac→\\frac \\binom→\\binom \\dbinom→\\binom \\sqrt→√ \\degree→° " +
    "^\\circ→° ^{\\circ}→° <=→≤ >=→≥ =<→≤ ⩽→≤ ⩾→≥ ≦→≤ ≧→≥ <>→≠ \\le→≤ \\leq→≤ \\leqslant→≤ " +
    "\\ge→≥ \\geq→≥ \\geqslant→≥ \\lt→< \\gt→> \\ne→≠ \\neq→≠ \\equiv→≡ \\in→∈ :=→= ′→' ’→' " +
    "∫→\\int \\int→\\int ∑→\\sum \\sum→\\sum ∏→\\prod \\prod→\\prod \\\\→\\\\ //→// &&→&& ∧→&& " +
    "\\land→&& \\lor→∨",
);
const ARROWS = ["->", "→", "\\to", "\\rightarrow"];
const PLAIN_MARKS = "+-*/^=()[]{},!|%°√∛∜⌊⌋⌈⌉_<>≤≥≠≡∈∨;:&'@";
const NAMES = pairs(
  "∞→oo ℯ→E ⅇ→E ⅈ→I \\varphi→phi \\varepsilon→epsilon \\vartheta→theta \\bmod→mod " +
    "\\mod→mod \\lim→lim \\top→T",
);

const ADVICE: [RegExp, string][] = [
  [/^(±|\\pm)$/, "send the + and the - case one at a time"],
  [/^[.…]$/, "a decimal is written like 2.5, and a repeating one like 0.(3)"],
];

const SKIPPED =
  /(?:[\s\u200b-\u200d\u2060-\u2063$`]|\\[,;:! ()[\]]|\\text\{\s*\}|\\(?:q?quad|displaystyle|limits|(?:left|right|[bB]igg?[lr]?)(?![a-z|]))\b)+/y;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:[eE][-+−]?\d+)?/y;
const GROUPED_NUMBER = /[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)(?![\d,])/y;
const REPEATING =
  /(\d*)\.(\d*)(?:\((\d+)\)|\[(\d+)\]|\\(?:overline|bar)\{(\d+)\}|((?:\d[\u0304\u0305])+))/y;
const WRAPPED_NAME = /\\(?:operatorname|math(?:rm|it)|text)\s*\{\s*([A-Za-z]\w*)\s*\}/y;
const NAME = /\\?[A-Za-z]+|[\p{Script=Greek}µ∞ℯⅇⅈ]/uy;
const SUBSCRIPT = /(?:_?[A-Za-z\d]+|_\{\s*\\?[A-Za-z\d]+\s*\}|[₀-₉]+)+/y;
const SUPERSCRIPT = /[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱˣʸᵗ]+/y;
const MARK =
  /\*\*|==|[<>:]=|=<|<>|->|\/\/|&&|\^\\circ|\^\{\\circ\}|\\left\||\\right\||\\[A-Za-z]+|\\?[^]/uy;

const RADIX_NUMBER = /0(?:[xX][\da-fA-F]+|[bB][01]+|o[0-7]+)\b/y;
const MONEY = /(?<=\$ ?)[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?!\d)/y;
const MODULE = /(?:math|Math|cmath|np|numpy|sympy|sp|scipy|stats|linalg|special)\.(?=[A-Za-z])/y;
const DOTTED_NAME = /[A-Za-z]\w*\.[A-Za-z]\w*/y;
const TWICE_DOTTED_NAME = /[A-Za-z]+\.[A-Za-z]+\.\w+/y;
const QUOTED = /(['"])[-+\w ]{1,40}\1/y;
const MODULUS = /\(\s*(?:mod(?:ulo)?(?![a-z(])|\\b?mod(?![a-z])|\\text\{\s*mod\s*\})/y;
const LATEX_MODULUS = /\\pmod\s*(?:\{([^{}]*)\}|(\w+))/y;
const ENVIRONMENT = /\\(begin|end)\{([pbv]?matrix|cases)\}/y;
const LATEX_PRIMES = /\^\s*(?:\{(?:\s*\\prime)+\s*\}|\\prime)/y;
/** Spares the other characters a dozen patterns each. */
const PHRASE_STARTS = "'\"(\\!.^″iΣ";
const DOTTED_DERIVATIVE = /\\(d+)ot\s*\{?\s*(\\?[A-Za-z]+)\s*\}?/y;
/** The sign that ends a limit's point: `0^+`, `0^{-}`, `0⁺`, or `0+` before a closing bracket. */
const SIDE = /\^\s*(?:\{\s*([-+])\s*\}|([-+])(?=\s*[})]))|([-+])(?=\s*[})])|([⁺⁻])(?![⁰¹²³⁴-⁹])/y;

export function isSpaced(before: Token, after: Token): boolean {
  return before.position + before.text.length < after.position;
}

/** The name of one symbol, however it is spelled: `θ`, `\theta` and `theta` are the same. */
export function readName(text: string): string {
  if (/^[a-z]$/.test(text)) return text;
  const tokens = text.length > 100 ? [] : attempt(() => tokenize(text)) ?? [];
  if (tokens.length === 2 && tokens[0].kind === "name") return tokens[0].text;
  throw new ReckonerError(
    `"${text.slice(0, 100)}" is not a variable: give one name, such as x or theta`,
  );
}

export function tokenize(typed: string, options: TokenOptions = {}): Token[] {
  const { decimalsRepeat, isOperation } = options;
  // Full-width forms and mathematical italics stand for the plain characters.
  const text = typed.replace(/[！-～ℎ\u{1d400}-\u{1d7ff}]/gu, (wide) => wide.normalize("NFKC"));
  const tokens: Token[] = [];
  const isList: boolean[] = [];
  let [at, position, startsLine, isInLimit] = [0, 1, false, false];
  const peek = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const found = peek(pattern);
    at += found?.[0].length ?? 0;
    return found;
  };
  const push = (kind: Token["kind"], text: string, more?: Partial<Token>): true => {
    tokens.push({ kind, text, position, startsLine, ...more });
    startsLine = false;
    return true;
  };
  const pushAll = (plain: string): true => {
    for (const token of tokenize(plain).slice(0, -1)) push(token.kind, token.text);
    return true;
  };

  const claimed = (): boolean => {
    const found = options.claim?.(text, at, tokens);
    if (!found) return false;
    const written = text.slice(at, at += found.length);
    // The text must not pass for a name or a mark, as those of m, deg and ' would.
    return "unit" in found
      ? push("unit", `unit ${written}`, { unit: found.unit })
      : push("tree", `value ${written}`, { tree: found.tree });
  };

  const repeatingDecimal = (): boolean => {
    const found = peek(REPEATING);
    if (!found || (found[2] && (found[3] || found[4]) && !decimalsRepeat)) return false;
    at += found[0].length;
    const head = found[1] + found[2];
    const cycle = found.slice(3).join("").replace(/\D/g, "");
    const bottom = "9".repeat(cycle.length) + "0".repeat(found[2].length);
    return pushAll(`((${BigInt(head + cycle)} - ${BigInt(head)})/${bottom})`);
  };
  const number = (): boolean => {
    const radix = take(RADIX_NUMBER);
    if (radix) return push("number", `${BigInt(radix[0].toLowerCase())}`);
    const found = take(MONEY) || (!isList.includes(true) && take(GROUPED_NUMBER)) || take(NUMBER);
    if (found) push("number", found[0].replaceAll(",", "").replace("−", "-"));
    const vulgar = take(/ ?([¼-¾⅐-⅞])/y)?.[1].normalize("NFKC");
    if (vulgar) pushAll(found ? `(${tokens.pop()?.text} + ${vulgar})` : `(${vulgar})`);
    return !!(found || vulgar);
  };
  const dottedName = (): boolean => {
    const triple = peek(TWICE_DOTTED_NAME)?.[0];
    if (triple && isOperation?.(triple)) return !!take(TWICE_DOTTED_NAME) && push("name", triple);
    if (take(/lower\.tail(?=\s*=)/y)) return push("name", "lower_tail");
    const dotted = peek(DOTTED_NAME)?.[0];
    if (dotted && isOperation?.(dotted)) return !!take(DOTTED_NAME) && push("name", dotted);
    return !!dotted && !!take(MODULE);
  };
  const hasDot = text.includes(".");
  const name = (): boolean => {
    if (hasDot && dottedName()) return true;
    const found = peek(WRAPPED_NAME) ?? peek(NAME);
    if (!found || MARKS.has(peek(MARK)?.[0] ?? "") || ARROWS.includes(found[0])) return false;
    const stem = found[1] ?? NAMES.get(found[0]) ?? GREEK_NAMES.get(found[0].normalize("NFKC")) ??
      found[0].replace("\\", "");
    const isKnown = GREEK.has(stem) || functionNamed(stem) || constantNamed(stem) ||
      NAMES.has(found[0]) || isOperation?.(stem);
    if (!isKnown && !found[1] && !/^[A-Za-z]/.test(found[0])) return false;
    at += found[0].length;
    const next = text.slice(at, at + 4);
    const isTyped = /^[A-Za-z]/.test(found[0]);
    const endsHere = (/^(log|lim)$/i.test(stem) && /^[_₀-₉]/.test(next)) ||
      (!isTyped && !/^[_₀-₉]/.test(next));
    if (endsHere) return push("name", stem);
    const subscript = (take(SUBSCRIPT)?.[0] ?? "").replace(/[₀-₉]+/g, "_$&").normalize("NFKC");
    return push("name", stem + subscript.replace(/[{}\s\\]/g, ""));
  };
  const raisedOrLowered = (): boolean => {
    const [raised, lowered] = [take(SUPERSCRIPT), take(/[₀-₉]+/y)];
    if (raised) pushAll(`^(${raised[0].normalize("NFKC")})`);
    if (lowered) pushAll(`_${lowered[0].normalize("NFKC")}`);
    return !!(raised || lowered);
  };
  const derivative = (): boolean => {
    const dotted = take(DOTTED_DERIVATIVE);
    if (dotted) {
      const variables = [...dotted[1]].map(() => "t");
      return push("derivative", dotted[0], { unknown: dotted[2].replace("\\", ""), variables });
    }
    const found = leibnizAt(text, at);
    if (!found) return false;
    const { length, unknown, variables } = found;
    const written = text.slice(at, at += length);
    if (variables.length > 0) return push("derivative", written, { unknown, variables });
    throw syntaxError(`The top and the bottom of "${written}" differ in order`, position);
  };
  /** Marks that are longer than one symbol, or whose meaning depends on what stands beside them. */
  const phrase = (): boolean => {
    if (!isInLimit && !PHRASE_STARTS.includes(text[at])) return false;
    const previous = tokens.at(-1)?.text ?? "";
    const side = isInLimit && previous !== "→" && take(SIDE);
    if (side) return push("side", /[+⁺]/.test(side[0]) ? "side+" : "side-");
    const quoted = /^[=,(]$/.test(previous) && take(QUOTED);
    if (quoted) return push("string", quoted[0]);
    if (take(MODULUS)) return isList.push(false) > 0 && push("mark", "(mod");
    const modulus = take(LATEX_MODULUS);
    if (modulus) return pushAll(`(mod ${modulus[1] ?? modulus[2]})`);
    const environment = take(ENVIRONMENT);
    if (environment) return push("mark", environment[1] === "end" ? "\\end" : environment[0]);
    // In n!=6 the sign is a factorial's; it is "differs" only where it stands apart.
    if (take(/(?<=\s)!=|!=(?=\s)/y)) return push("mark", "≠");
    if (take(/(?<=[^\s\d])\.(?=[A-Za-z])/y)) return push("mark", ".");
    const primes = take(LATEX_PRIMES);
    if (primes) return pushAll("'".repeat(primes[0].split("prime").length - 1));
    if (take(/″/y)) return pushAll("''");
    if (take(/\bin\s*(?=[[(][^()[\]]*,)/y)) return push("mark", "∈");
    return !!take(/Σ(?=_[{(])/y) && push("mark", "\\sum");
  };
  const mark = (): void => {
    const written = take(MARK)?.[0] ?? "";
    if (ARROWS.includes(written)) {
      isInLimit = true;
      return void push("mark", "→");
    }
    const meant = MARKS.get(written) ?? (PLAIN_MARKS.includes(written) ? written : undefined);
    if (!meant) {
      const advice = ADVICE.find(([pattern]) => pattern.test(written))?.[1];
      throw syntaxError(
        `Unexpected "${written}"`,
        position,
        advice ?? "write mathematics such as 2x^2 + sin(x)",
      );
    }
    if ("([{".includes(meant)) isList.push(meant === "[" || tokens.at(-1)?.kind === "name");
    if (")]}".includes(meant)) isList.pop();
    if (meant === "}") isInLimit = false;
    const ofVectors = /[×✕]|times/.test(written)
      ? "cross"
      : /[·⋅∙•]|cdot/.test(written)
      ? "dot"
      : undefined;
    push("mark", meant, ofVectors && { ofVectors });
    const digits = meant === "\\frac" && take(/\s*(\d)\s*(\d)/y);
    if (digits) pushAll(`{${digits[1]}}{${digits[2]}}`);
  };

  for (;;) {
    if (take(SKIPPED)?.[0].includes("\n")) startsLine = true;
    position = at + 1;
    if (at >= text.length) break;
    const isPlainMark = "+*/)=,".includes(text[at]) && !isInLimit;
    const isRead = claimed() ||
      !isPlainMark && (repeatingDecimal() || number() || derivative() || phrase() ||
          name() ||
          raisedOrLowered());
    if (!isRead) mark();
  }
  push("end", "");
  return tokens;
}
