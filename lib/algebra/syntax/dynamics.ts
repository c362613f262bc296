/** Notation that has its meaning only in a differential equation or a Laplace transform. */
import type { Context } from "../context.ts";
import { closerOf, directlyInside } from "./cursor.ts";
import {
  placedAt,
  refusePartialSubscripts,
  withDifferentialsDivided,
  withPrimedSplit,
  withProductsMarked,
} from "./differentials.ts";
import type { Token } from "./tokens.ts";

const TRANSFORMS =
  /^(i?laplace|(inverse_?)?laplace_?transform|inverse_?laplace|invlaplace|dsolve|series_solution)$/i;

/** Spellings that the tokenizer does not know, each replaced by as many characters, which keeps positions. */
export function withTransformSigns(text: string): string {
  if (!/[\\ℒ"]/.test(text)) return text;
  return text
    .replace(
      /\\math(?:cal|scr)\s*\{?L\}?(\s*\^\s*\{\s*-1\s*\})?/g,
      (whole, inverse) => (inverse ? "ilaplace" : "laplace").padEnd(whole.length),
    )
    .replace(/ℒ/g, "L")
    .replace(/(?<![\w"])([A-Za-z])"(?=\s*[-+=(])/g, "$1″");
}

/** `L{…}` and `L^-1{…}`. */
function withTransformNames(tokens: readonly Token[]): Token[] {
  if (!tokens.some(({ text }) => text === "L")) return [...tokens];
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const after = tokens[at].text === "L"
      ? tokens.slice(at + 1, at + 7).map(({ text }) => text[0]).join("")
      : "";
    const [head] = /^(\^(-1|\(-1\)|\{-1\}))?(?=\{)/.exec(after) ?? [];
    if (head === undefined || tokens[at - 1]?.text === "{") result.push(tokens[at]);
    else {
      result.push({ ...tokens[at], text: head ? "ilaplace" : "laplace" });
      at += head.length;
    }
  }
  return result;
}

/** `a[n] = 2*a[n - 1]` with round brackets. */
function withIndicesRounded(tokens: Token[]): Token[] {
  const opens = tokens.flatMap(({ text }, at) =>
    text === "[" && /^[A-Za-z]$/.test(tokens[at - 1]?.text ?? "") ? [at] : []
  );
  const indexAt = (at: number): string =>
    tokens.slice(at + 1, closerOf(tokens, at)).map(({ text }) => text).join("");
  const namesWith = (index: RegExp): Set<string> =>
    new Set(opens.filter((at) => index.test(indexAt(at))).map((at) => tokens[at - 1].text));
  const sequences = namesWith(/^[ijknm][-+]\d+$/).intersection(namesWith(/^[ijknm]$/));
  const own = opens.filter((at) => sequences.has(tokens[at - 1].text));
  const closes = own.map((at) => closerOf(tokens, at));
  return tokens.map((token, at) =>
    own.includes(at)
      ? { ...token, text: "(" }
      : closes.includes(at)
      ? { ...token, text: ")" }
      : token
  );
}

/** SymPy's `ics={y(0): 1}` as a list of equations. */
function withConditionsOpened(tokens: readonly Token[]): Token[] {
  const open = tokens.findIndex(({ text }, at) =>
    text === "{" && /^[,=]$/.test(tokens[at - 1]?.text) && tokens[at + 2]?.text !== ":" &&
    directlyInside(tokens, at).some((i) => tokens[i].text === ":")
  );
  if (open < 0) return [...tokens];
  const [close, inside] = [closerOf(tokens, open), directlyInside(tokens, open)];
  const opened = tokens.map((token, at) => {
    const text = at === open
      ? "["
      : at === close
      ? "]"
      : token.text === ":" && inside.includes(at)
      ? "="
      : token.text;
    return { ...token, text };
  });
  return tokens[open - 1].text === "=" ? opened.toSpliced(open - 2, 2) : opened;
}

/** `u(t - 2)`, `u_2(t)` and `δ(t - 2)`, where the letter has no other use. */
function withStepsNamed(context: Context, tokens: Token[], declared: ReadonlySet<string>): Token[] {
  const isOtherwiseUsed = (name: string): boolean =>
    declared.has(name) || tokens.some(({ text, unknown }, at) => {
      if (unknown === name) return true;
      if (text !== name || tokens[at + 1].text === "_") return false;
      const isDefined = tokens[closerOf(tokens, at + 1) + 1]?.text === "=" &&
        /^[;,]?$/.test(tokens[at - 1]?.text ?? "");
      const isDifferentiated = /^(diff|derivative)$/i.test(tokens[at - 2]?.text ?? "") ||
        tokens[closerOf(tokens, at + 1) + 1]?.text === ".";
      return tokens[at + 1].text !== "(" || isDefined || isDifferentiated;
    });
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    const [, stem, subscript] =
      (token.kind === "name" && /^(u|H|theta|step|delta)(?:_(\w+))?$/.exec(token.text)) || [];
    const lowered = stem && tokens[at + 1].text === "_"
      ? tokens.slice(at + 2, closerOf(tokens, at + 2) + 1)
      : [];
    const open = at + 1 + (lowered.length && lowered.length + 1);
    const inside = stem && tokens[open]?.text === "("
      ? tokens.slice(open, closerOf(tokens, open) + 1)
      : [];
    if (!inside.some(({ text }) => /^[tx]$/.test(text)) || isOtherwiseUsed(token.text)) {
      result.push(token);
      continue;
    }
    const name = stem === "delta" ? "DiracDelta" : "Heaviside";
    const delay = subscript ? placedAt(token, `(${subscript})`) : lowered;
    const meaning = stem === "delta" ? "the unit impulse" : "the unit step";
    context.note`Read ${token.text}(…) as ${meaning}, ${name}${
      delay.length > 0 ? ", delayed by its subscript" : ""
    }`;
    result.push({ ...token, text: name });
    if (delay.length === 0) continue;
    result.push(...inside.slice(0, -1), ...placedAt(token, "-"), ...delay, ...inside.slice(-1));
    at = open + inside.length - 1;
  }
  return result;
}

/** `declared` are names that the caller has given a meaning. */
export function withDynamicsRead(
  context: Context,
  given: readonly Token[],
  declared: ReadonlySet<string>,
  readsSteps = false,
): Token[] {
  const tokens = withPrimedSplit(
    context,
    withDifferentialsDivided(context, withTransformNames(given), declared),
    declared,
  );
  const texts = tokens.map(({ text }) => text);
  const has = (...wanted: string[]): boolean => wanted.some((text) => texts.includes(text));
  const isEquation = has("=");
  if (isEquation) refusePartialSubscripts(tokens, declared);
  const isDifferential = isEquation && (has("'", "diff") || tokens.some(({ unknown }) => unknown));
  const opened = has("dsolve", "rsolve", "series_solution") ? withConditionsOpened(tokens) : tokens;
  if (readsSteps || isDifferential || texts.some((text) => TRANSFORMS.test(text))) {
    return withStepsNamed(context, withProductsMarked(context, opened), declared);
  }
  const [raised] = /(?<=^| )y \^ \( [3-9] \)/.exec(isEquation ? texts.join(" ") : "") ??
    [];
  if (raised) {
    context.note`Read ${
      raised.replaceAll(" ", "")
    } as a power; write primes, as in y'''', for a derivative`;
  }
  return has("[") ? withIndicesRounded(opened) : opened;
}
