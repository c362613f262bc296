/** Typed, pasted or LaTeX text as tokens that remember where they stood. */
import { ReckonerError } from "../../errors.ts";
import { GREEK, GREEK_NAMES } from "../../text/greek.ts";
import { constantNamed, functionNamed } from "./vocabulary.ts";

export interface Token {
  kind: "number" | "name" | "mark" | "end";
  text: string;
  /** Counted from 1. */
  position: number;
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
    "^\\circ→° ^{\\circ}→°",
);
const PLAIN_MARKS = "+-*/^=()[]{},!|%°√∛∜⌊⌋⌈⌉_";
const NAMES = pairs(
  "∞→oo ℯ→E ⅇ→E ⅈ→I \\varphi→phi \\varepsilon→epsilon \\vartheta→theta \\bmod→mod",
);

const INEQUALITY = "inequalities are not supported; solve the equation for the boundary";
const ADVICE: [RegExp, string][] = [
  [/^([<>≤≥≠]|\\[lgn]eq?|\\[lg]t)$/, INEQUALITY],
  [/^(±|\\pm)$/, "send the + and the - case one at a time"],
  [/^['′]$/, "use the derivative tool"],
  [/^(∫|\\int)$/, "give the integral tool the integrand alone"],
  [/^\\lim$/, "give the limit tool the expression alone"],
  [/^;$/, "send one expression; solve_system takes a list of equations"],
  [/^[.…]$/, "a decimal is written like 2.5, and a repeating one like 0.(3)"],
];

const SKIPPED =
  /(?:[\s\u200b-\u200d\u2060-\u2063$`]|\\[,;:! ()[\]]|\\(?:q?quad|displaystyle|(?:left|right|[bB]igg?[lr]?)(?![a-z|]))\b)+/y;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:[eE][-+−]?\d+)?/y;
const GROUPED_NUMBER = /[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)(?![\d,])/y;
const REPEATING =
  /(\d*)\.(\d*)(?:\((\d+)\)|\[(\d+)\]|\\(?:overline|bar)\{(\d+)\}|((?:\d[\u0304\u0305])+))/y;
const WRAPPED_NAME = /\\(?:operatorname|math(?:rm|it)|text)\s*\{\s*([A-Za-z]\w*)\s*\}/y;
const NAME = /\\?[A-Za-z]+|[\p{Script=Greek}µ∞ℯⅇⅈ]/uy;
const SUBSCRIPT = /(?:_?[A-Za-z\d]+|_\{\s*\\?[A-Za-z\d]+\s*\}|[₀-₉]+)+/y;
const SUPERSCRIPT = /[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱˣʸᵗ]+/y;
const MARK = /\*\*|==|\^\\circ|\^\{\\circ\}|\\left\||\\right\||\\[A-Za-z]+|\\?[^]/uy;

/** `decimalsRepeat` reads `0.1(6)` as 1/6, where it would otherwise be a product. */
export function tokenize(typed: string, decimalsRepeat = false): Token[] {
  // Full-width forms and mathematical italics stand for the plain characters.
  const text = typed.replace(/[！-～ℎ\u{1d400}-\u{1d7ff}]/gu, (wide) => wide.normalize("NFKC"));
  const tokens: Token[] = [];
  const isList: boolean[] = [];
  let [at, position] = [0, 1];
  const peek = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const found = peek(pattern);
    at += found?.[0].length ?? 0;
    return found;
  };
  const push = (kind: Token["kind"], text: string): true =>
    !!tokens.push({ kind, text, position }) || true;
  const pushAll = (plain: string): true => {
    for (const token of tokenize(plain).slice(0, -1)) push(token.kind, token.text);
    return true;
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
    const found = (!isList.includes(true) && take(GROUPED_NUMBER)) || take(NUMBER);
    if (found) push("number", found[0].replaceAll(",", "").replace("−", "-"));
    const vulgar = take(/ ?([¼-¾⅐-⅞])/y)?.[1].normalize("NFKC");
    if (vulgar) pushAll(found ? `(${tokens.pop()!.text} + ${vulgar})` : `(${vulgar})`);
    return !!(found || vulgar);
  };
  const name = (): boolean => {
    const found = peek(WRAPPED_NAME) ?? peek(NAME);
    if (!found || MARKS.has(peek(MARK)![0])) return false;
    const stem = found[1] ?? NAMES.get(found[0]) ?? GREEK_NAMES.get(found[0].normalize("NFKC")) ??
      found[0].replace("\\", "");
    const isKnown = GREEK.has(stem) || functionNamed(stem) || constantNamed(stem);
    if (!isKnown && !found[1] && !/^[A-Za-z]/.test(found[0])) return false;
    at += found[0].length;
    const next = text.slice(at, at + 4);
    const isTyped = /^[A-Za-z]/.test(found[0]);
    const endsHere = (/^log$/i.test(stem) && /^[_₀-₉]/.test(next)) ||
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
  const mark = (): void => {
    const [written] = take(MARK)!;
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
    push("mark", meant);
    const digits = meant === "\\frac" && take(/\s*(\d)\s*(\d)/y);
    if (digits) pushAll(`{${digits[1]}}{${digits[2]}}`);
  };

  while (take(SKIPPED), position = at + 1, at < text.length) {
    if (!(repeatingDecimal() || number() || name() || raisedOrLowered())) mark();
  }
  push("end", "");
  return tokens;
}
