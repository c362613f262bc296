import { GREEK } from "../text/greek.ts";
import type { Notation } from "./notation.ts";
import { splitSubscript } from "./symbol_name.ts";
import { escapeXml } from "./xml.ts";

function element(tag: string, ...children: Notation[]): string {
  return `<${tag}>${children.map(toElement).join("")}</${tag}>`;
}

function symbolToElement(name: string): string {
  const [stem, subscript] = splitSubscript(name);
  if (subscript !== undefined) {
    return `<msub>${symbolToElement(stem)}${symbolToElement(subscript)}</msub>`;
  }
  return /^\d+$/.test(stem) ? `<mn>${stem}</mn>` : `<mi>${escapeXml(GREEK.get(stem) ?? stem)}</mi>`;
}

/** Whether a row item is a word, which would run into a neighbour that is not an operator. */
function isWord(node: Notation): boolean {
  if (node.kind === "row") return node.items.length > 0 && isWord(node.items[0]);
  if (node.kind === "apply") return true;
  if (node.kind === "scripts") return isWord(node.base);
  if (node.kind === "symbol") {
    const [stem] = splitSubscript(node.name);
    return stem.length > 1 && !GREEK.has(stem);
  }
  return node.kind === "function";
}

function rowToElement(items: Notation[], tight?: boolean): string {
  const children = items.map((item, i) => {
    const before = items[i - 1];
    const gap = !tight && before && before.kind !== "operator" && item.kind !== "operator" &&
      (isWord(before) || isWord(item));
    return (gap ? '<mspace width="0.167em"></mspace>' : "") + toElement(item);
  });
  // Text counts as space, so a lone operator among texts would make the whole row one operator.
  const operands = items.filter(({ kind }) => kind !== "operator");
  if (
    operands.length > 0 && items.length === operands.length + 1 &&
    operands.every(({ kind }) => kind === "text")
  ) children.push("<mi></mi>");
  return `<mrow>${children.join("")}</mrow>`;
}

/** Exactly one element, so that it can be the argument of any other. */
function toElement(node: Notation): string {
  switch (node.kind) {
    case "number":
      return `<mn>${node.digits}</mn>`;
    case "symbol":
      return symbolToElement(node.name);
    case "function":
      return `<mi>${escapeXml(node.name)}</mi>`;
    case "apply":
      return `<mrow>${toElement(node.head)}<mo>&#x2061;</mo>${toElement(node.argument)}</mrow>`;
    case "operator":
      return "∞∅".includes(node.operator)
        ? `<mi>${node.operator}</mi>`
        : `<mo>${escapeXml(node.operator)}</mo>`;
    case "text":
      // Browsers trim ordinary spaces at the ends of a token.
      return `<mtext>${escapeXml(node.text).replace(/^ | $/g, "&#160;")}</mtext>`;
    case "row":
      return rowToElement(node.items, node.tight);
    case "fraction":
      return element("mfrac", node.top, node.bottom);
    case "binomial":
      return `<mrow><mo>(</mo><mfrac linethickness="0">${toElement(node.top)}${
        toElement(node.bottom)
      }</mfrac><mo>)</mo></mrow>`;
    case "scripts": {
      const { base, sub, sup } = node;
      if (sub && sup) return element("msubsup", base, sub, sup);
      if (sub) {
        return element(
          base.kind === "function" && base.name === "lim" ? "munder" : "msub",
          base,
          sub,
        );
      }
      return sup ? element("msup", base, sup) : toElement(base);
    }
    case "root":
      return node.index
        ? element("mroot", node.radicand, node.index)
        : element("msqrt", node.radicand);
    case "fenced":
      return `<mrow><mo>${node.fence[0]}</mo>${toElement(node.body)}<mo>${
        node.fence[1]
      }</mo></mrow>`;
    case "table": {
      const rows = node.rows.map((row) =>
        `<mtr>${row.map((cell) => element("mtd", cell)).join("")}</mtr>`
      );
      const table = `<mtable>${rows.join("")}</mtable>`;
      return node.style === "matrix"
        ? `<mrow><mo>[</mo>${table}<mo>]</mo></mrow>`
        : `<mrow><mo>{</mo>${table}</mrow>`;
    }
    case "lines":
      return `<mtable>${
        node.lines.map((line) => `<mtr>${element("mtd", line)}</mtr>`).join("")
      }</mtable>`;
  }
}

/** A whole `<math>` element in MathML Core. */
export function toMathml(node: Notation): string {
  return `<math xmlns="http://www.w3.org/1998/Math/MathML" display="block">${
    toElement(node)
  }</math>`;
}
