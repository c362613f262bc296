/** Finds how far a unit reaches in the text of an expression. What it means is for lib/units. */

import type { Rational } from "../../numbers/rational.ts";
import { attempt } from "../../numerics/budget.ts";
import { numberAt } from "../../units/amount.ts";
import { theCatalogue } from "../../units/catalogue.ts";
import { physicalConstant } from "../../units/constants.ts";
import { joinedName } from "../../units/parse.ts";
import { tokenize as unitTokens } from "../../units/tokens.ts";
import { TRADE_MEANINGS } from "../../units/usage.ts";
import { syntaxError } from "../syntax/tokens.ts";
import { constantNamed, functionNamed } from "../syntax/vocabulary.ts";

/** One more name, or bracket of names, in a unit. */
export interface Factor {
  names: string[];
  /** Where its names start, and where it ends with its power. */
  start: number;
  end: number;
  /** What joins it to the factor before. */
  joiner: "/" | "*" | " ";
  /** Whether a sign that joins it has a space beside it. */
  isSpaced: boolean;
}

export const IDENTIFIER = /\p{L}[\p{L}\d_₀-₉]*/uy;
const SIGN = /[°º˚] ?[CFKR](?![\p{L}\d_])|[°º˚℃℉‰‱]|per (?:cent|mille)\b/uy;
const WORDS = /\p{L}+\.?(?:[ -]\p{L}[\p{L}\d]*\.?){1,3}/uy;
/** The `h` of `2h30min`. */
const FIRST_PART = /(?<=\d)(?:d|h|min|ft|lb|st)(?=\d+[a-z])/y;
const POWER_BEFORE = /(?:square|sq\.?|cubic|cu\.?) +/y;
const POWER_AFTER =
  / *(?:\^|\*\*) *(?:[-−+]?\d+(?!\.?\d)|[({] *[-−+]?\d+ *[)}])|[⁺⁻]?[⁰¹²³⁴-⁹]+| (?:squared|cubed)\b/y;
/** A power that is no whole number, or a tower of them, is the parser's to read. */
const OTHER_POWER = / *(?:\^|\*\*)/y;
const JOINER =
  / *(?:\/(?!\/)|[*·⋅](?!\*)) *| +(?:per|an?(?= +(?:hour|day|week|month|year)\b)) +|-|\.(?=[A-Za-z])| +|(?=[°º℃℉]|K\b)/y;
/** The distance of `L/100km`, and the mass of `g/100 g`. */
const HUNDRED = /(?<=\/)100 ?(?=(?:km|mi|miles|m[lL]|g)\b)/y;
/** The dot of an abbreviation. */
const STOP = /(?<=\p{L})\.(?![\p{L}\d])/uy;
/** Units that are written with a hyphen, as `ft-lb` and `kW-h` are. */
const HYPHENATED = /^(ft|foot|in|inch|lbf?|pound|oz|k?N|newton|acre|\w*(W|watt)|amp)$/i;
/** Products that are written with nothing between their symbols. */
const RUN_TOGETHER = /^(?:(?:k?g|mol|cm)K|kgm|m?Pas|(?:[cm]?m|in|ft)H2O)$/;
const MOST_FACTORS = 8;

export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

function spellingOf(word: string): string {
  if (/^[A-Za-z_]+$/.test(word)) return word.replaceAll("_", "");
  const tokens = attempt(() => unitTokens(word)) ?? [];
  return tokens.every(({ kind }) => kind === "word") ? tokens.map(({ text }) => text).join("") : "";
}

/** Whether a word names a unit. One letter must be in its right case, and so must any if `isExact`. */
export function isUnitName(word: string, isExact = false): boolean {
  if (constantNamed(word) || (word.includes("_") && physicalConstant(word)) || word === "NA") {
    return false;
  }
  if (
    /^(of|or|and|mod|per|to)$/.test(word) || /^.?._|_.$/.test(word) && !/^[MRL]_\w{3}/.test(word)
  ) {
    return false;
  }
  // A lone µ is no dalton, and Ωs and eVs are no plurals.
  if (/^[µμ]$|(?:Ω|eV)s$/.test(word.normalize("NFKC"))) return false;
  const spelling = spellingOf(word);
  const found = theCatalogue().lookUp(spelling);
  // A mass is no plural of the milliarcsecond.
  if (!found || (found.typed !== spelling && /ss$/i.test(spelling))) return false;
  if (TRADE_MEANINGS.has(spelling) || (!isExact && spelling.length > 1)) return true;
  return found.meanings.some((own) => own.spelling === found.typed && own.isEveryday);
}

/** The name of a unit that starts at `at`, which may be several words, with its length as written. */
function nameAt(text: string, at: number): { name: string; length: number } | undefined {
  const sign = matchAt(SIGN, text, at);
  if (sign) return { name: sign, length: sign.length };
  const words = matchAt(WORDS, text, at)?.split(/[ -]/) ?? [];
  for (; words.length > 1; words.pop()) {
    const bare = words.map((word) => word.replace(".", "").replace(/^H2O$/i, "water"));
    const name = joinedName(bare, { isName: (own) => theCatalogue().lookUp(own) !== undefined });
    if (name) return { name, length: words.join(" ").length };
  }
  const word = matchAt(FIRST_PART, text, at) ?? matchAt(IDENTIFIER, text, at);
  if (!word) return undefined;
  const next = text.slice(at + word.length, at + word.length + 20);
  const isCall = /^\.\w+\(/.test(next) || (word.length > 1 && next[0] === "(") ||
    (/^ *\(/.test(next) && functionNamed(word) !== undefined);
  // The digit of `cm3` is a power.
  const isUnit = RUN_TOGETHER.test(word) ||
    isUnitName(word.replace(/(?<=^(?:[kcm]?m|s|ft|in|yd|mi))[234]$/, ""));
  return isUnit && !isCall ? { name: word, length: word.length } : undefined;
}

type Reach = Pick<Factor, "names" | "end">;

function bracketAt(text: string, at: number): Reach | undefined {
  const inside = factorsAt(text, at + (matchAt(/\( */y, text, at)?.length ?? 0));
  const end = inside.at(-1)?.end ?? at;
  const closer = matchAt(/ *\)/y, text, end);
  if (inside.length === 0 || !closer) return undefined;
  return { names: inside.flatMap(({ names }) => names), end: end + closer.length };
}

function reachAt(text: string, at: number, takesBracket: boolean): Reach | undefined {
  const start = at + (matchAt(POWER_BEFORE, text, at) ?? matchAt(HUNDRED, text, at) ?? "").length;
  const found = nameAt(text, start);
  const reach = found
    ? { names: [found.name], end: start + found.length }
    : takesBracket && text[start] === "("
    ? bracketAt(text, start)
    : undefined;
  if (!reach) return undefined;
  const tail = matchAt(POWER_AFTER, text, reach.end) ?? matchAt(STOP, text, reach.end) ?? "";
  return { names: reach.names, end: reach.end + tail.length };
}

/** Whether what ends at `at` is raised to a power that a unit cannot hold. */
export function hasOtherPower(text: string, at: number): boolean {
  return matchAt(OTHER_POWER, text, at) !== undefined;
}

/** The factors of the longest unit that starts at `at`. None if no unit does. */
export function factorsAt(text: string, at: number): Factor[] {
  const factors: Factor[] = [];
  for (let link: string | undefined = ""; link !== undefined && factors.length < MOST_FACTORS;) {
    const [start, previous] = [at + link.length, factors.at(-1)];
    const joiner = /\/|[a-z]/.test(link) ? "/" : /[*·⋅.-]/.test(link) ? "*" : " ";
    // The c of MeV/c^2 belongs to the unit.
    const light = joiner === "/" && previous?.names[0].endsWith("eV") &&
      matchAt(/c(?:\^2|\*\*2|²)?(?![\p{L}\d_^])/uy, text, start);
    const reach: Reach | undefined = light
      ? { names: ["c"], end: start + light.length }
      : reachAt(text, start, joiner !== " ");
    if (!reach || matchAt(/ *:?=(?!=)/y, text, reach.end)) break;
    if (link === "-" && !HYPHENATED.test(previous?.names[0] ?? "")) break;
    const isLast = hasOtherPower(text, reach.end);
    if (isLast && previous) break;
    factors.push({ ...reach, start, joiner, isSpaced: /^[ /*]{2,}$/.test(link) && joiner !== " " });
    at = reach.end;
    link = isLast ? undefined : matchAt(JOINER, text, at);
  }
  return factors;
}

export interface LaterPart {
  amount: Rational;
  /** The number, as it was written. */
  written: string;
  name: string;
  end: number;
}

export function afterSpaces(text: string, at: number): number {
  return at + (matchAt(/ */y, text, at)?.length ?? 0);
}

export const FEET_OR_INCHES = /''|['"′″’”]/y;

/** The parts after the first of a mixed amount, such as the `3 in` of `5 ft 3 in`. */
export function laterParts(text: string, at: number): LaterPart[] {
  const parts = [];
  for (;;) {
    const gap = matchAt(/ *(?:and +)?(?=\.?\d)/y, text, at);
    if (gap === undefined) return parts;
    const start = at + gap.length;
    const number = numberAt(text, start);
    if (!number) return parts;
    const from = afterSpaces(text, start + number.written.length);
    const end = from + (matchAt(FEET_OR_INCHES, text, from)?.length ?? 0);
    at = end > from ? end : factorsAt(text, from).at(0)?.end ?? from;
    if (at === from) {
      const advice = "give it a unit, as in 5 ft 3 in, or put an operator before it";
      throw syntaxError(`${number.written} follows a unit`, start + 1, advice);
    }
    parts.push({ ...number, name: text.slice(from, at), end: at });
  }
}
