/** Trees as one line of text that parses back to the same tree. */
import { spend } from "../../numerics/budget.ts";
import { inDecimals } from "../numeric/decimal.ts";
import { type Expr, HALF, isExp, MINUS_ONE, type Operation, ratio, same } from "../tree/expr.ts";
import { asShownFraction, orderedTerms } from "./order.ts";

interface Dialect {
  power: string;
  /** Whether a number is written against what follows it, as in `5x`. */
  isCompact: boolean;
}

const SUM = 0;
const PRODUCT = 1;
const POWER = 2;
const ATOM = 3;

/** Text, and how tightly it holds together. */
type Printed = [text: string, rank: number];

function atLeast(rank: number, e: Expr, dialect: Dialect): string {
  const [text, own] = print(e, dialect);
  return own < rank ? `(${text})` : text;
}

function printFactors(factors: Expr[], dialect: Dialect): string {
  const texts = factors.map((factor) => {
    const isSelfContained = factor.kind === "mul" && asShownFraction(factor).bottom.length === 0;
    return atLeast(isSelfContained ? PRODUCT : POWER, factor, dialect);
  });
  const isCoefficient = dialect.isCompact && /^\d+$/.test(texts[0]) &&
    /^([a-df-zA-DF-Z]\b|\()/.test(texts[1] ?? "");
  return isCoefficient ? texts[0] + texts.slice(1).join("*") : texts.join("*");
}

function printProduct(e: Expr, dialect: Dialect): Printed {
  const { isNegative, top, bottom } = asShownFraction(e);
  let text = printFactors(top, dialect) || "1";
  if (bottom.length === 1) text += `/${atLeast(POWER, bottom[0], dialect)}`;
  if (bottom.length > 1) text += `/(${printFactors(bottom, dialect)})`;
  return isNegative ? [`-${text}`, SUM] : [text, PRODUCT];
}

function printSum(e: Expr, dialect: Dialect): string {
  return orderedTerms(e).map((term, i) => {
    const text = atLeast(term.kind === "add" ? PRODUCT : SUM, term, dialect);
    return i === 0 ? text : text.startsWith("-") ? ` - ${text.slice(1)}` : ` + ${text}`;
  }).join("");
}

function printPower(e: Operation<"pow">, dialect: Dialect): Printed {
  const [base, exponent] = e.args;
  if (isExp(e) && !dialect.isCompact && !(e.verbatim && same(exponent, MINUS_ONE))) {
    return [`exp(${print(exponent, dialect)[0]})`, ATOM];
  }
  if (same(exponent, HALF) && !isExp(e)) return [`sqrt(${print(base, dialect)[0]})`, ATOM];
  const isReciprocal = same(exponent, MINUS_ONE) || same(exponent, ratio(-1, 2)) ||
    dialect.isCompact;
  if (isReciprocal && asShownFraction(e).bottom.length) return printProduct(e, dialect);
  return [atLeast(ATOM, base, dialect) + dialect.power + atLeast(ATOM, exponent, dialect), POWER];
}

function print(e: Expr, dialect: Dialect): Printed {
  spend();
  switch (e.kind) {
    case "number":
      return [
        e.decimal ?? `${e.value}`,
        e.value.sign < 0 ? SUM : e.decimal || e.value.isInteger ? ATOM : PRODUCT,
      ];
    case "symbol":
      return [e.name, ATOM];
    case "constant":
      if (e.name === "root") return print(inDecimals(e), dialect);
      return [e.name === "E" && dialect.isCompact ? "e" : e.name, ATOM];
    case "add":
      return [printSum(e, dialect), SUM];
    case "mul":
      return printProduct(e, dialect);
    case "pow":
      return printPower(e, dialect);
    case "call": {
      const args = e.args.map((arg) => print(arg, dialect)[0]);
      if (e.name === "Eq") return [args.join(" = "), SUM];
      if (e.name === "RootSum") {
        return [`RootSum(${args[0]}, Lambda(${args[1]}, ${args[2]}))`, ATOM];
      }
      return [
        `${e.name === "Abs" && dialect.isCompact ? "abs" : e.name}(${args.join(", ")})`,
        ATOM,
      ];
    }
  }
}

/** In SymPy's syntax and order. */
export function toText(e: Expr): string {
  return print(e, { power: "**", isCompact: false })[0];
}

/** As people type it: `5x^2`. */
export function toPlain(e: Expr): string {
  return print(e, { power: "^", isCompact: true })[0];
}

/** Whether the two are written with the same numbers and names, in whatever order. */
export function isRearrangement(a: Expr, b: Expr): boolean {
  const [first, second] = [a, b].map((e) =>
    (toText(e).match(/[\d.]+|[A-Za-z]\w*/g) ?? []).sort().join()
  );
  return first === second;
}
