import { ReckonerError } from "../errors.ts";

/** A piece of a written unit. A `power` is an exponent, such as the 2 of `m2`, `m^2` or `m²`. */
export type Token =
  | { kind: "word" | "number"; text: string }
  | { kind: "power"; text: string }
  | { kind: "*" | "/" | "(" | ")"; text: string };

/** Applied in order, before compatibility characters such as `℃` and `㎏` are unfolded. */
const BEFORE_UNFOLDING: readonly (readonly [RegExp, string])[] = [
  [/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&"],
  [/[º˚]/g, "°"],
  [/[″”“]|''|′′/g, '"'],
  [/[′’‘]/g, "'"],
  [/\p{Cf}/gu, ""],
];

/** Applied in order, to leave only ASCII words and operators. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/_/g, " "],
  [/[−‐‑–]/g, "-"],
  [/[·⋅∙•×]/g, "*"],
  [/[÷⁄∕]/g, "/"],
  [/\*\*/g, "^"],
  [/μ/g, "u"],
  [/Ω/g, "ohm"],
  [/[Åå](ngstr[oö]m)?/g, "angstrom"],
  [/°/g, " deg "],
  [
    /(?<!deg(?:rees?)?\s*)\b([CFK]|celsius|centigrade|fahrenheit|kelvin)\s+deg(?:rees?)?\s*$/gi,
    "deg $1",
  ],
  [/\bdeka/gi, "deca"],
  [/[Δ∆]/g, " delta "],
  [/%/g, " percent "],
  [/‰|\bper[ -]mille\b/gi, " permille "],
  [/‱/g, " permyriad "],
  [/\bper cent\b/gi, "percent"],
  [/ø/g, "oe"],
  [/[☉⊙]/g, " sun"],
  [/⊕/g, " earth"],
  [/\b([MRL]) +(?=sun|earth|moon|jup)/gi, "$1"],
  [/h2o/gi, " water "],
  [/([a-z])Per([A-Z])/g, "$1 per $2"],
  [/\bu\.([sk])\b/gi, "U$1"],
  [/\b([mkr])\.p\.([hgm])\b/gi, "$1p$2"],
  [/\b(lb|kg|oz) f\b/g, "$1f"],
  [/\boz\.? t\b/g, "ozt"],
  [/\(\s*(us|uk|imp|imperial|british|metric|troy)\.?\s*\)/gi, " $1 "],
  [/\(s\)$(?<=[a-z]{3}\(s\))/g, ""],
  [/(?<=\w\s+)of\s/gi, " "],
  [/^\s*r\s*(?=\/\s*(min|s)\b)/g, "rev"],
  [/\blp?(?=100\s*km)/gi, "L/"],
  // Symbols run together. The power in `ms^-1` is the second's alone.
  [/\b([kcm]?m|ft|rad|k?g|L)(s|h)(?=\^?[({]?-\d)/g, "$1 $2"],
  [/\b(k?[gNWJ]|mol)([cd]?m|kg|mol|K|L)(?=\^?[({]?-\d)/g, "$1 $2"],
  [/\b(k?g|mol|cm|(?<=W\s*\/\s*\(?)m)(K)\b|\b(kg)(m)(?![a-z])|\b(mPa|Pa)(s)\b/g, "$1$3$5 $2$4$6"],
  [/\bper\b|(?<=\w\s+)an?(?=\s+(second|minute|hour|day|week|month|year)\b)/gi, "/"],
];

const TOKEN = new RegExp(
  [
    /\^\s*(?:[({]\s*(?<bracketed>[-+]?\d+)\s*[)}]|(?<raised>[-+]?\d+)(?!\.?\d))/,
    /(?<=[\p{L})])(?<attached>-?\d+)(?!\.?\d)/u,
    /(?<number>\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)/,
    /(?<word>\p{L}+|['"])/u,
    /(?<operator>[*/()])/,
    /(?<gap>\s+|(?<=[\p{L}\d)])[.-](?!\d))/u,
    /(?<stray>\^.*|.)/,
  ].map(({ source }) => source).join("|"),
  "gsu",
);

function respell(text: string, rules: typeof RESPELLINGS): string {
  return rules.reduce((result, [pattern, spelling]) => result.replace(pattern, spelling), text);
}

/** Splits a unit as people write it. Dots, hyphens and underscores between words are spaces. */
export function tokenize(unit: string): Token[] {
  const text = respell(respell(unit, BEFORE_UNFOLDING).normalize("NFKC"), RESPELLINGS);
  return [...text.matchAll(TOKEN)].flatMap(({ groups }): Token[] => {
    const { bracketed, raised, attached, number, word, operator, stray } = groups!;
    if (stray) {
      const cause = stray.startsWith("^") ? "a power must be a whole number" : "unexpected";
      throw new ReckonerError(
        `Cannot read "${stray}" in the unit "${unit}": ${cause}. Write a unit such as kg*m/s^2`,
      );
    }
    const power = bracketed ?? raised ?? attached;
    if (power) return [{ kind: "power", text: power }];
    if (number) return [{ kind: "number", text: number.replaceAll(",", "") }];
    if (word) return [{ kind: "word", text: word }];
    return operator ? [{ kind: operator as "*" | "/" | "(" | ")", text: operator }] : [];
  });
}
