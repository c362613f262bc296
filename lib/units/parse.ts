import { ReckonerError } from "../errors.ts";
import { type Token, tokenize } from "./tokens.ts";

/** A unit's name or a number, to a power. A written unit is a product of these. */
export interface Term {
  text: string;
  isNumber: boolean;
  power: number;
}

export interface ParseOptions {
  /** Whether words, run together, name one unit, as `nauticalmiles` does. */
  isName(name: string): boolean;
  /** Reads `J/kg*K` as `(J/kg)*K` rather than `J/(kg*K)`. */
  leftToRight?: boolean;
}

const MAX_POWER = 12;
const MOST_WORDS_IN_A_NAME = 5;
const POWER_BEFORE = new Map([["square", 2], ["sq", 2], ["cubic", 3], ["cu", 3]]);
const POWER_AFTER = new Map([["squared", 2], ["cubed", 3]]);

function raise(terms: Term[], power: number): Term[] {
  return terms.map((term) => ({ ...term, power: term.power * power }));
}

/** The name that several words spell, whichever of them is plural: `degrees Celsius`. */
export function joinedName(words: string[], { isName }: ParseOptions): string | undefined {
  // Symbols side by side are a product: `m sec` is no millisecond and `mol s` no plural.
  if (words[0].length < 2 || /^s$/i.test(words.at(-1)!)) return undefined;
  const singular = words.map((word, i) =>
    i < words.length - 1 ? word.replace(/(?<=..)s$/i, "") : word
  );
  return [words.join(""), singular.join("")].find((name) => name.length > 3 && isName(name));
}

/** Joins the words of each name, longest first, and parts `sqkm` into `sq km`. */
function gatherNames(tokens: Token[], options: ParseOptions): Token[] {
  const gathered: Token[] = [];
  for (let i = 0; i < tokens.length;) {
    const ahead = tokens.slice(i, i + MOST_WORDS_IN_A_NAME);
    const end = ahead.findIndex(({ kind }) => kind !== "word");
    const words = ahead.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
    // The power in `lb ft^2` is the foot's alone, though `lbft` is a name.
    if (ahead[end]?.kind === "power" && /^(lbf?|ft|in)$/i.test(words[0])) words.splice(1);
    let name: string | undefined;
    while (words.length > 1 && !(name = joinedName(words, options))) words.pop();
    if (words.length === 0) {
      gathered.push(tokens[i++]);
      continue;
    }
    name ??= words[0];
    const glued = /^(square(?!d$)|sq|cubic|cu)(.+)$/i.exec(name);
    const parted = glued && !options.isName(name) && options.isName(glued[2]);
    for (const text of parted ? glued.slice(1) : [name]) gathered.push({ kind: "word", text });
    i += words.length;
  }
  return gathered;
}

/** Reads a unit into its terms. Units side by side bind tighter than `/`: `J/kg K` is `J/(kg*K)`. */
export function parseUnit(unit: string, options: ParseOptions): Term[] {
  const tokens = gatherNames(tokenize(unit), options);
  let next = 0;

  function refuse(cause: string): never {
    throw new ReckonerError(
      `Cannot read the unit "${unit}": ${cause}. Write a unit such as km/h or J/(kg*K)`,
    );
  }

  function take(kind: Token["kind"]): Token | undefined {
    return tokens[next]?.kind === kind ? tokens[next++] : undefined;
  }

  function takePowerWord(words: ReadonlyMap<string, number>): number {
    const power = words.get(tokens[next]?.text.toLowerCase());
    if (power) next++;
    return power ?? 1;
  }

  function atom(): Term[] {
    if (take("(")) {
      const terms = quotient();
      return take(")") ? terms : refuse('a "(" is never closed');
    }
    const token = take("word") ?? take("number");
    if (token) return [{ text: token.text, isNumber: token.kind === "number", power: 1 }];
    return refuse(
      `a unit is missing ${next < tokens.length ? `before "${tokens[next].text}"` : "at the end"}`,
    );
  }

  function factor(): Term[] {
    const before = takePowerWord(POWER_BEFORE);
    const base = atom();
    const after = Number(take("power")?.text ?? takePowerWord(POWER_AFTER));
    return raise(base, before * after);
  }

  function product(): Term[] {
    const terms = factor();
    const continues = () => ["word", "number", "("].includes(tokens[next]?.kind);
    while (continues() || (!options.leftToRight && take("*"))) terms.push(...factor());
    return terms;
  }

  function quotient(): Term[] {
    const terms = tokens[next]?.kind === "/" ? [] : product();
    for (let sign; (sign = take("/") ?? take("*"));) {
      terms.push(...raise(product(), sign.kind === "/" ? -1 : 1));
    }
    return terms;
  }

  const terms = quotient();
  if (next < tokens.length) refuse(`"${tokens[next].text}" is out of place`);
  if (terms.some(({ power }) => !(Math.abs(power) <= MAX_POWER))) {
    refuse(`a power is beyond ±${MAX_POWER}`);
  }
  return terms;
}

/** Terms as one unit that reads back as itself, such as `J/(kg*K)`. */
export function writeTerms(terms: readonly { text: string; power: number }[]): string {
  const written = (sign: number): string[] =>
    terms.filter(({ power }) => Math.sign(power) === sign)
      .map(({ text, power }) => power === sign ? text : `${text}^${power * sign}`);
  const [above, below] = [written(1), written(-1)];
  const top = above.join("*") || "1";
  if (below.length === 0) return top;
  return below.length === 1 ? `${top}/${below[0]}` : `${top}/(${below.join("*")})`;
}
