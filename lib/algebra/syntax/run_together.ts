/** Decides whether letters typed with no space are one name, as `mass` is, or several, as `xy` is. */
import { GREEK } from "../../text/greek.ts";
import type { Context } from "../context.ts";
import { isSpaced, type Token } from "./tokens.ts";
import { constantNamed, functionNamed, isProse } from "./vocabulary.ts";

const LEADING_FUNCTION =
  /^((?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|ln|log|sqrt|exp)(\d*)([A-Za-z]*)$/;

/** One link of `sinxcosx`. */
const FUNCTION_OF_LETTER = /(sin|cos|tan|cot|sec|csc|ln|log)(\d*)([txyz])/g;

/** Two letters, or three with a capital inside as in nRT. A leading d is more likely a differential. */
const SHORT_RUN = /^(?!d)[A-Za-z]([A-Za-z]|[A-Z][A-Za-z]|[a-z][A-Z])$/;

interface Surroundings {
  /** Names that the caller gave as variables or values. */
  declared: ReadonlySet<string>;
  /** Every name in the input. */
  present: ReadonlySet<string>;
  /** The text of the token after this one. */
  next: string;
}

function isLikelyVariable(name: string, { declared, present }: Surroundings): boolean {
  return /^[xyz]$/.test(name) || GREEK.has(name) || declared.has(name) || present.has(name);
}

/** `sinx`, `cos2t`, `xsin(…)` and `pir`. */
function aroundKnownName(name: string, around: Surroundings): string[] | undefined {
  const [, head, digits, tail] = LEADING_FUNCTION.exec(name) ?? [];
  if (head && (tail ? isLikelyVariable(tail, around) : digits && around.next !== "(")) {
    return [head, digits, tail].filter(Boolean);
  }
  const chain = [...name.matchAll(FUNCTION_OF_LETTER)];
  if (chain.length > 1 && chain.map(([whole]) => whole).join("") === name) {
    return chain.flatMap(([, ...pieces]) => pieces.filter(Boolean));
  }
  const [first, rest] = [name[0], name.slice(1)];
  if (/^pi[a-z]$/.test(name)) {
    return name[2] === "r" || isLikelyVariable(name[2], around) ? ["pi", name[2]] : undefined;
  }
  if (rest === "pi" || (rest === "e" && around.next === "^")) return [first, rest];
  if (!LEADING_FUNCTION.test(rest) || !(isLikelyVariable(first, around) || first === "e")) {
    return undefined;
  }
  const pieces = functionNamed(rest) ? [rest] : aroundKnownName(rest, around);
  return pieces && [first, ...pieces];
}

function isProductOfLetters(name: string, { declared, present }: Surroundings): boolean {
  if (!/^[A-Za-z]{2,4}$/.test(name)) return false;
  const letters = [...name];
  const isAlgebraic = /^(?=..)(a?b?c?d?x?y?z?|[kmnpq][xyz]|[xyz]+|[abc]{2}|pq|uv|mn)$/.test(name) &&
    !/^d[xyz]$/.test(name);
  if (isAlgebraic || letters.every((letter) => present.has(letter) || declared.has(letter))) {
    return true;
  }
  if (name.length === 2 && declared.has(name[1]) && name[0] !== "d") return true;
  return name.length < 4 && letters.some((letter) => declared.has(letter) && !present.has(letter));
}

/** The tokens with each run of names split, and a note for each reading that could go two ways. */
export function splitRunTogether(
  context: Context,
  tokens: Token[],
  declared: ReadonlySet<string>,
): Token[] {
  const hasIntegral = tokens.some(({ text }) => text === "\\int");
  const present = new Set(tokens.filter(({ kind }) => kind === "name").map(({ text }) => text));
  const isOperation = (name: string, at: number): boolean => {
    const signature = context.methods.operationNamed(name);
    return !!signature && (!signature.isAlsoSymbol || tokens[at + 1].text === "(");
  };
  const isOpen = ({ kind, text }: Token, at: number): boolean =>
    kind === "name" && text.length > 1 && !/^(deg|in|True|False)$/.test(text) &&
    !(hasIntegral && /^d[A-Za-z]$/.test(text)) && !isOperation(text, at) &&
    tokens[at - 1]?.text !== "." &&
    !(declared.has(text) || GREEK.has(text) || functionNamed(text) || constantNamed(text) ||
      isProse(text));
  // Whoever writes ut for a product means at to be one too.
  const isHabit = tokens.some((token, at) =>
    isOpen(token, at) && isProductOfLetters(token.text, { declared, present, next: "" })
  );
  return tokens.flatMap((token, i) => {
    const name = token.text;
    if (
      /^[xX]$/.test(name) && !declared.has(name) && [-1, 1].every((side) =>
        tokens[i + side]?.kind === "number"
      ) && isSpaced(tokens[i - 1], token) && tokens[i - 2]?.text !== "^"
    ) {
      context.note`Read the ${name} between ${tokens[i - 1].text} and ${
        tokens[i + 1].text
      } as a times sign`;
      return [{ ...token, kind: "mark" as const, text: "*" }];
    }
    if (!isOpen(token, i)) return [token];
    const around = { declared, present, next: tokens[i + 1].text };
    const differentials = hasIntegral && /^([a-ce-z]?)((?:d[a-z])+)$/.exec(name);
    if (differentials) {
      return [differentials[1], ...differentials[2].split(/(?=d)/)].filter(Boolean)
        .map((text) => ({ ...token, text }));
    }
    const pieces = aroundKnownName(name, around) ??
      (isProductOfLetters(name, around) || (isHabit && SHORT_RUN.test(name))
        ? [...name]
        : undefined);
    if (!pieces) {
      if (/^[A-Za-z]{2,3}$/.test(name)) {
        context.note`Read ${name} as one symbol; write ${[...name].join("*")} for a product`;
      }
      return [token];
    }
    context.note`Read ${name} as ${
      pieces.join(pieces.some(functionNamed) ? " " : "*")
    }, not as one symbol`;
    return pieces.map((text): Token => ({
      ...token,
      kind: /^\d/.test(text) ? "number" : "name",
      text,
    }));
  });
}
