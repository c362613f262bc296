/** Finds `dy/dx`, `d^2y/dx^2`, `∂/∂x` and their LaTeX, which would otherwise cancel as fractions. */
import { GREEK, GREEK_NAMES } from "../../text/greek.ts";

const D = String.raw`(?:d|∂|\\partial\s*|\\mathrm\{d\})`;
const ORDER = String.raw`(?:\s?(?:\^|\*\*)\s?[{(]?\d+[})]?|[²³⁴])?`;
const NAME = String.raw`(?:\\?(?:${[...GREEK].join("|")})|[A-Za-z](?:_\w+)?|\p{Script=Greek})`;
const TOP = String.raw`${D}(${ORDER}|\d)\s?(${NAME}\d?)?`;
const BOTTOM = String.raw`((?:${D}\s?${NAME}(?:\d|${ORDER})\s?(?=∂|\\partial|d[a-z]\b))*` +
  String.raw`${D}\s?${NAME}(?:\d|${ORDER}))`;

const FORMS = [
  new RegExp(String.raw`${TOP}\s?/\s?${BOTTOM}(?![A-Za-z\d])`, "uy"),
  new RegExp(String.raw`${TOP}\s?/\s?\(${BOTTOM}\)`, "uy"),
  new RegExp(String.raw`\\[dt]?frac\s*\{\s*${TOP}\s*\}\s*\{\s*${BOTTOM}\s*\}`, "uy"),
];
const DIFFERENTIAL = new RegExp(String.raw`${D}\s?(${NAME})(\d|${ORDER})`, "gu");

export interface Leibniz {
  length: number;
  /** The function, unless this is the bare operator. */
  unknown?: string;
  /** One for each differentiation; empty if the top and the bottom differ in order. */
  variables: string[];
}

function nameOf(written: string): string {
  return GREEK_NAMES.get(written) ?? written.replace("\\", "");
}

function orderOf(written: string): number {
  return Math.min(Number(written.normalize("NFKC").replace(/\D/g, "") || 1), 1000);
}

export function leibnizAt(text: string, at: number): Leibniz | undefined {
  if (!"d∂\\".includes(text[at])) return undefined;
  for (const form of FORMS) {
    form.lastIndex = at;
    const [whole, order, unknown, bottom] = form.exec(text) ?? [];
    if (!whole) continue;
    const variables = [...bottom.matchAll(DIFFERENTIAL)]
      .flatMap(([, name, times]) => new Array<string>(orderOf(times)).fill(nameOf(name)));
    return {
      length: whole.length,
      unknown: unknown && nameOf(unknown),
      variables: variables.length === orderOf(order) ? variables : [],
    };
  }
}
