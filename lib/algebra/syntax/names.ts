/** Decides whether a name before a bracket is a factor, as in `x(x + 1)`, or an unknown function. */
import type { ReckonerError } from "../../errors.ts";
import { GREEK } from "../../text/greek.ts";
import { nearest } from "../../text/nearest.ts";
import type { Context } from "../context.ts";
import { closerOf, type Cursor, directlyInside } from "./cursor.ts";
import { isSpaced, syntaxError, type Token } from "./tokens.ts";
import { constantNamed, FUNCTION_NAMES, functionNamed, subscriptedFunction } from "./vocabulary.ts";

export interface Names {
  /** Each is one symbol, whatever else it spells. */
  declared: ReadonlySet<string>;
  /** Defined by the input, or unknown. */
  functions: ReadonlySet<string>;
}

/** Names that are well-known functions in some field, and what to write for each meaning. */
const KNOWN_ELSEWHERE: Record<string, string> = {
  phi: "totient(…) for Euler's function",
  Phi: "normalcdf(…) for the normal distribution",
  delta: "DiracDelta(…) for the impulse",
  psi: "polygamma(0, …) for the digamma function",
  sigma: "the sum of the divisors out in full",
  W: "LambertW(…) for Lambert's function",
  u: "Heaviside(…) for the unit step",
  H: "Heaviside(…) for the unit step",
  theta: "Heaviside(…) for the unit step",
  C: "binomial(n, k) for combinations",
  P: "permutations(n, k) for permutations, or the likes of normalcdf(…) for a probability",
};

const BESSEL_NAMES = /^[IJKY]_?[012]$/;

const STEP_NAMES = ["u", "H", "theta"];

function isLetterLike(name: string): boolean {
  return GREEK.has(name) || /^[A-Za-z](\d+|_\w+)?$/.test(name);
}

function isFree(context: Context, name: string): boolean {
  return isLetterLike(name) && !functionNamed(name) && !context.methods.operationNamed(name) &&
    !subscriptedFunction(name) && (!constantNamed(name) || name === "E" || name === "I");
}

/**
 * The names that are functions throughout: those with a prime or a derivative, and those applied
 * to a lone symbol, as in `P(t)`, and never used as a number.
 */
export function unknownFunctionsIn(
  context: Context,
  tokens: readonly Token[],
  declared: ReadonlySet<string>,
  defined: ReadonlySet<string>,
): Set<string> {
  const found = new Set<string>();
  const bare = new Set<string>();
  const appliedToSymbols = new Set<string>();
  tokens.forEach(({ kind, text, unknown }, at) => {
    if (unknown) found.add(unknown);
    if (kind !== "name") return;
    const next = tokens[at + 1];
    if (next.text === "'") found.add(text);
    else if (next.text !== "(") bare.add(text);
    else if (isFree(context, text)) {
      const inside = directlyInside(tokens, at + 1).map((i) => tokens[i]);
      const isSymbols = inside.length % 2 === 1 &&
        inside.every((own, i) => i % 2 ? own.text === "," : isFree(context, own.text));
      // P(A) and E(X) are a probability and an expectation, and C(n, k) is a count.
      const isOtherNotation = /^[PEC]$/.test(text) &&
        (inside.length > 1 || /^[A-Z]/.test(inside[0]?.text ?? ""));
      if ((isSymbols && !isOtherNotation) || text === "f") appliedToSymbols.add(text);
    }
  });
  for (const name of appliedToSymbols) {
    const isRecurrence = tokens.filter(({ text }) => text === name).length > 1;
    const isDifferentiated = tokens.some(({ kind, text }) =>
      kind === "derivative" || /^(diff|derivative)$/i.test(text)
    );
    if (!bare.has(name) && (!declared.has(name) || isRecurrence || isDifferentiated)) {
      found.add(name);
    }
  }
  for (const name of found) {
    if (defined.has(name) || declared.has(name) || !appliedToSymbols.has(name)) continue;
    if (BESSEL_NAMES.test(name) || name === "delta" || name === "Phi") {
      throw unknownFunction(tokens[tokens.findIndex(({ text }) => text === name)], false);
    }
    if (name === "W" || name === "psi") {
      context.note`Read ${name} as an unknown function; write ${KNOWN_ELSEWHERE[name]}`;
    }
  }
  if (found.has("f") && !bare.has("g") && !declared.has("g")) found.add("g");
  return found;
}

function unknownFunction({ text: name, position }: Token, isWord: boolean): ReckonerError {
  const close = isWord ? nearest(name, FUNCTION_NAMES) : [];
  const advice = isWord
    ? `${close.length ? `did you mean ${close.join(" or ")}? If not, ` : ""}define it first, as ` +
      `in ${name}(x) = x^2; ${name}(3)`
    : [
      ...name in KNOWN_ELSEWHERE ? [`write ${KNOWN_ELSEWHERE[name]}`] : [],
      `define it first, as in ${name}(x) = x^2; ${name}(3)`,
      `if ${name} is a number, put * after it`,
    ].join(", or ");
  return syntaxError(`Unknown function "${name}"`, position, advice);
}

/** Refuses the name just read unless it is surely a factor of the bracket that comes next. */
export function requireFactor(context: Context, cursor: Cursor, { declared }: Names): void {
  const [token, open] = [cursor.peek(-1), cursor.peek()];
  const { tokens, at } = cursor;
  const name = token.text;
  const inside = directlyInside(tokens, at).map((i) => tokens[i]);
  if (open.text === "[" && /^(E|P|Pr|Var|Cov)$/.test(name) && !declared.has(name)) {
    const advice = "expectations and probabilities of events are not read; give sums or integrals";
    throw syntaxError(`Unknown notation "${name}[…]"`, token.position, advice);
  }
  const isIndex = /^[A-Z]$/.test(name) && declared.has(name) && !isSpaced(token, open) &&
    /^\d+,\d+$/.test(inside.map(({ text }) => text).join(""));
  if (isIndex) {
    throw syntaxError(
      `Cannot index ${name}`,
      open.position,
      `put * after ${name} for its product with a vector`,
    );
  }
  const isGrouping =
    inside.some(({ text }, i) => /^[-+/]$/.test(text) || (i > 0 && text === "*")) ||
    tokens[closerOf(tokens, at) + 1]?.text === "^";
  const hasComma = inside.some(({ text }) => /^[,<>≤≥=|]$/.test(text));
  if (open.text === "[") {
    if (isGrouping || hasComma || isSpaced(token, open)) return;
    const advice = `write ${name}_1 for a subscript, or put * after ${name} for a product`;
    throw syntaxError(`Cannot index ${name}`, open.position, advice);
  }
  if (name === "pi" && inside.length === 1 && inside[0].kind === "number" && !isGrouping) {
    context.note`Read pi(…) as a product; primepi counts primes`;
  }
  if (declared.has(name) || (constantNamed(name) && name !== "E")) return;
  if (!isLetterLike(name) || hasComma) throw unknownFunction(token, !isLetterLike(name));
  const isShiftOfTime = inside.length >= 3 && /^[tx]$/.test(inside[0].text) &&
    inside[1].text === "-" && !/^[A-Za-z]_?0$/.test(inside[2].text);
  const isBareElsewhere = tokens.some(({ text }, i) => text === name && tokens[i + 1].text !== "(");
  if (isBareElsewhere) return;
  if (name === "delta" || (STEP_NAMES.includes(name) && isShiftOfTime)) {
    throw unknownFunction(token, false);
  }
  // A bracket that a product would not need is more likely a function's.
  const isOfNumber = inside.length === 1 && inside[0].kind === "number";
  if (!isGrouping && (isOfNumber || !/^[a-z]$/.test(name))) throw unknownFunction(token, false);
  const isTerm = /^[nk][-+]\d+$/.test(inside.map(({ text }) => text).join(""));
  const mayBeFunction = !isGrouping || isTerm || /^([ghFG]|[JYKHPTL]_?\d+)$/.test(name) ||
    name in KNOWN_ELSEWHERE;
  if (mayBeFunction) context.note`Read ${name}(…) as a product, not as a function`;
}
