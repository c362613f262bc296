import { GREEK_NAMES } from "../text/greek.ts";

const SPELLINGS: Record<string, string> = {
  "−": "-",
  "–": "-",
  "—": "-",
  "×": "*",
  "·": "*",
  "÷": "/",
  "≠": "!=",
  "≈": "~",
  "≤": "<=",
  "≥": ">=",
  "→": "->",
  "±": "+/-",
  "°": "deg",
  "²": "^2",
  "³": "^3",
  "µ": "u",
  "ß": "ss",
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
};

/** Text in printable ASCII. A character with no spelling there is named by its code, `U+1F525`. */
export function toAscii(text: string): string {
  return text.normalize("NFC").replace(/[^\n -~]/gu, (character) => {
    if (/\s/.test(character)) return " ";
    const plain = SPELLINGS[character] ?? GREEK_NAMES.get(character) ??
      character.normalize("NFKD").replace(/\p{M}/gu, "");
    if (/^[ -~]*$/.test(plain)) return plain;
    return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
  });
}
