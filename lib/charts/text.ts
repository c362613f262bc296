/** Text in a chart. SVG can neither measure nor wrap it, so widths are estimated. */
import { escapeXml } from "../export/xml.ts";

export const FONT_SIZE = 13;

/** In ems, for DejaVu Sans, which is as wide as any font that a viewer is likely to use. */
const WIDTHS: readonly [RegExp, number][] = [
  [/[ ijl.,:;'|/fIJ]/, 0.33],
  [/[rt()[\]!-]/, 0.41],
  [/[mwMW%@…]/, 0.98],
  [/[+−=<>^#~×]/, 0.84],
  [/[\p{Lu}&]/u, 0.75],
  [/[\0-\u052f]/, 0.64],
];

function widthOfCharacter(character: string): number {
  return WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 1;
}

/** In pixels. */
export function widthOf(text: string, size = FONT_SIZE): number {
  return size * [...text].reduce((sum, character) => sum + widthOfCharacter(character), 0);
}

/** As much of the text as fits in `width` pixels, ending in … if that is not all. */
export function shorten(text: string, width: number, size = FONT_SIZE): string {
  if (widthOf(text, size) <= width) return text;
  let [kept, room] = ["", width - widthOf("…", size)];
  for (const character of text) {
    room -= widthOf(character, size);
    if (room < 0 && kept !== "") break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** A number to so many significant digits, with a true minus sign. */
export function numeral(value: number, digits: number): string {
  const rounded = Number.isSafeInteger(value) ? value : Number(value.toPrecision(digits));
  const isExtreme = rounded !== 0 && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e16);
  return (isExtreme ? rounded.toExponential() : `${rounded}`).replace("+", "").replace(/^-/, "−");
}

/** A position, as finely as is worth writing. */
export function px(position: number): number {
  return Math.round(position * 100) / 100;
}

export function textAt(text: string, x: number, y: number, attributes = ""): string {
  const rest = attributes && ` ${attributes}`;
  return `<text x="${px(x)}" y="${px(y)}"${rest}>${escapeXml(text)}</text>`;
}
