import { GREEK } from "../text/greek.ts";
import { toAscii } from "./ascii.ts";
import { FENCES, type Notation, OPERATORS } from "./notation.ts";
import { splitSubscript } from "./symbol_name.ts";

const BUILT_IN_FUNCTIONS = new Set(
  "sin cos tan cot sec csc sinh cosh tanh coth log lim min max gcd".split(" "),
);

const TEXT_ESCAPES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
};

/** Text is reduced to ASCII first: strict renderers refuse characters that their fonts lack. */
function escapeText(text: string): string {
  return toAscii(text).replace(/\s/g, " ")
    .replace(/[\\^~<>|{}$&#%_]/g, (special) => TEXT_ESCAPES[special] ?? `\\${special}`);
}

function symbolToLatex(name: string): string {
  const [stem, subscript] = splitSubscript(name);
  if (subscript !== undefined) return `${symbolToLatex(stem)}_{${symbolToLatex(subscript)}}`;
  if (GREEK.has(stem)) return `\\${stem}`;
  return /^([A-Za-z]|\d+)$/.test(stem) ? stem : `\\mathit{${escapeText(stem)}}`;
}

/** LaTeX for math mode, without delimiters. */
export function toLatex(node: Notation): string {
  switch (node.kind) {
    case "number":
      return node.digits;
    case "symbol":
      return symbolToLatex(node.name);
    case "function":
      return BUILT_IN_FUNCTIONS.has(node.name)
        ? `\\${node.name}`
        : `\\operatorname{${escapeText(node.name)}}`;
    case "apply":
      return `${toLatex(node.head)}{${toLatex(node.argument).replace(/\\right\)$/, " $&")}}`;
    case "operator":
      return OPERATORS[node.operator];
    case "text":
      return `\\text{${escapeText(node.text)}}`;
    case "row":
      return node.items.map(toLatex).reduce((source, next) => {
        const runsOn = /^[A-Za-z]/.test(next) && /\\[A-Za-z]+$/.test(source.slice(-20));
        return source + (source && (!node.tight || runsOn) ? " " : "") + next;
      }, "");
    case "fraction":
      return `\\frac{${toLatex(node.top)}}{${toLatex(node.bottom)}}`;
    case "binomial":
      return `\\binom{${toLatex(node.top)}}{${toLatex(node.bottom)}}`;
    case "scripts":
      return toLatex(node.base) + (node.sub ? `_{${toLatex(node.sub)}}` : "") +
        (node.sup ? `^{${toLatex(node.sup)}}` : "");
    case "root":
      return `\\sqrt${node.index ? `[${toLatex(node.index)}]` : ""}{${toLatex(node.radicand)}}`;
    case "fenced": {
      const [open, close] = FENCES[node.fence];
      return `\\left${open}${/\w$/.test(open) ? " " : ""}${toLatex(node.body)}\\right${close}`;
    }
    case "table": {
      const name = node.style === "matrix" ? "bmatrix" : "cases";
      const rows = node.rows.map((row) => row.map(toLatex).join(" & "));
      return `\\begin{${name}} ${rows.join(" \\\\ ")} \\end{${name}}`;
    }
    case "lines":
      return `\\begin{array}{l} ${node.lines.map(toLatex).join(" \\\\ ")} \\end{array}`;
  }
}
