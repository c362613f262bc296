/** Trees as one line of text that parses back to the same tree. */
import { spend } from "../../numerics/budget.ts";
import { inDecimals } from "../expression/decimal.ts";
import { recordOf } from "../expression/function_record.ts";
import { isExp, piecesOfCases, same } from "../expression/inspect.ts";
import { type Letter, readingOf } from "../expression/letters.ts";
import {
  type Applied,
  type Arithmetic,
  type Call,
  HALF,
  type List,
  type Logic,
  MINUS_ONE,
  ratio,
  sym,
  type Tree,
} from "../expression/tree.ts";
import { freshSymbol, mentions } from "../expression/walk.ts";
import { asShownFraction, isChain, orderedTerms } from "./order.ts";

interface Dialect {
  power: string;
  /** Whether a number is written against what follows it, as in `5x`. */
  isCompact: boolean;
  /** Whether comparisons are written with `≠`, `≤` and `≥`. */
  hasSigns?: boolean;
  /** Those of `E` and `I` that would not read back as constants. */
  misread?: readonly string[];
}

const STATEMENT = -1;

const SUM = 0;
const PRODUCT = 1;
const POWER = 2;
const ATOM = 3;

/** Text, and how tightly it holds together. */
type Printed = [text: string, rank: number];

function atLeast(rank: number, e: Tree, dialect: Dialect): string {
  const [text, own] = print(e, dialect);
  return own < rank ? `(${text})` : text;
}

function printFactors(factors: Tree[], dialect: Dialect): string {
  const texts = factors.map((factor) => {
    const isSelfContained = factor.kind === "mul" && asShownFraction(factor).bottom.length === 0;
    return atLeast(isSelfContained ? PRODUCT : POWER, factor, dialect);
  });
  const isCoefficient = dialect.isCompact && /^\d+$/.test(texts[0]) &&
    /^([a-df-zA-DF-Z]\b|\()/.test(texts[1] ?? "");
  return isCoefficient ? texts[0] + texts.slice(1).join("*") : texts.join("*");
}

function printProduct(e: Tree, dialect: Dialect): Printed {
  const { isNegative, top, bottom } = asShownFraction(e);
  let text = printFactors(top, dialect) || "1";
  if (bottom.length === 1) text += `/${atLeast(POWER, bottom[0], dialect)}`;
  if (bottom.length > 1) text += `/(${printFactors(bottom, dialect)})`;
  return isNegative ? [`-${text}`, SUM] : [text, PRODUCT];
}

function printSum(e: Tree, dialect: Dialect): string {
  return orderedTerms(e).map((term, i) => {
    const text = atLeast(term.kind === "add" ? PRODUCT : SUM, term, dialect);
    return i === 0 ? text : text.startsWith("-") ? ` - ${text.slice(1)}` : ` + ${text}`;
  }).join("");
}

function printPower(e: Arithmetic<"pow">, dialect: Dialect): Printed {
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

function print(e: Tree, dialect: Dialect): Printed {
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
      if (dialect.misread?.includes(e.name)) return [e.name === "E" ? "exp(1)" : "sqrt(-1)", ATOM];
      return [e.name === "E" && dialect.isCompact ? "e" : e.name, ATOM];
    case "add":
      return [printSum(e, dialect), SUM];
    case "mul":
      return printProduct(e, dialect);
    case "pow":
      return printPower(e, dialect);
    case "call":
      return [printCall(e, dialect), ATOM];
    case "operation":
      return [withArguments(e.name, e, dialect), ATOM];
    case "applied":
      return [printApplied(e, dialect), ATOM];
    case "binder": {
      const [body, first, second] = texts(e.args, dialect);
      const { name } = e.variable;
      return e.operator === "RootSum"
        ? [`RootSum(${first}, Lambda(${name}, ${body}))`, ATOM]
        : [`Integral(${body}, (${name}, ${first}, ${second}))`, ATOM];
    }
    case "piecewise": {
      const cases = piecesOfCases(e).map(({ value, condition }) =>
        `(${print(value, dialect)[0]}, ${condition ? printCondition(condition, dialect) : "True"})`
      );
      return [`Piecewise(${cases.join(", ")})`, ATOM];
    }
    case "relation": {
      const [left, right, modulus] = texts(e.args, dialect);
      const sign = dialect.hasSigns ? e.operator : TYPED_SIGNS[e.operator] ?? e.operator;
      return [`${left} ${sign} ${right}${modulus ? ` (mod ${modulus})` : ""}`, STATEMENT];
    }
    case "logic":
      return [printLogic(e, dialect), e.args.length > 0 ? STATEMENT : ATOM];
    case "list":
      return [printList(e, dialect), ATOM];
    case "quantity":
      return [`${atLeast(isDecimal(e.args[0]) ? SUM : POWER, e.args[0], dialect)} ${e.unit}`, SUM];
  }
}

/** A whole number or a decimal, with any sign. */
function isDecimal(e: Tree): boolean {
  const size = e.kind === "mul" && e.args.length === 2 && same(e.args[0], MINUS_ONE)
    ? e.args[1]
    : e;
  return size.kind === "number" && (size.value.isInteger || !!size.decimal);
}

const TYPED_SIGNS: Record<string, string> = { "≠": "!=", "≤": "<=", "≥": ">=", "≡": "=" };

function texts(args: readonly Tree[], dialect: Dialect): string[] {
  return args.map((arg) => print(arg, dialect)[0]);
}

function withArguments(head: string, { args }: Tree, dialect: Dialect): string {
  return `${head}(${texts(args, dialect).join(", ")})`;
}

function printCall({ name, args }: Call, dialect: Dialect): string {
  const items = texts(args, dialect);
  const tuples = (recordOf(name).tuples ?? []).map((length) =>
    `(${items.splice(0, length).join(", ")}${length === 1 ? "," : ""})`
  );
  const head = name === "Abs" && dialect.isCompact ? "abs" : name;
  return `${head}(${[...tuples, ...items].join(", ")})`;
}

function printApplied(e: Applied, dialect: Dialect): string {
  const { name, args, orders } = e;
  if (!orders.some(Boolean)) return withArguments(name, e, dialect);
  if (dialect.isCompact && orders.length === 1) {
    return withArguments(name + "'".repeat(orders[0]), e, dialect);
  }
  // SymPy differentiates only in a symbol, and puts any other argument in afterwards.
  const variables: Tree[] = [];
  for (const [i, arg] of args.entries()) {
    const isOwn = arg.kind === "symbol" &&
      !args.some((other, j) => j !== i && mentions(other, arg));
    variables.push(isOwn || !orders[i] ? arg : freshSymbol(["xi"], [e, ...variables]));
  }
  const shown = texts(variables, dialect);
  const times = shown.flatMap((x, i) =>
    orders[i] > 1 ? [`(${x}, ${orders[i]})`] : orders[i] ? [x] : []
  );
  return args.reduce(
    (text, arg, i) =>
      arg === variables[i] ? text : `Subs(${text}, ${shown[i]}, ${print(arg, dialect)[0]})`,
    `Derivative(${name}(${shown.join(", ")}), ${times.join(", ")})`,
  );
}

/** As SymPy reads it, where `=` and `and` are not expressions. */
function printCondition(e: Tree, dialect: Dialect): string {
  if (e.kind === "logic" && e.args.length > 0) {
    const parts = e.args.map((part) => printCondition(part, dialect));
    return `${e.operator === "and" ? "And" : "Or"}(${parts.join(", ")})`;
  }
  const isEquality = e.kind === "relation" && /[=≠]/.test(e.operator);
  if (!isEquality) return print(e, dialect)[0];
  return withArguments(e.operator === "=" ? "Eq" : "Ne", e, dialect);
}

function printLogic(e: Logic, dialect: Dialect): string {
  if (e.args.length === 0) return e.operator === "and" ? "True" : "False";
  const parts = texts(e.args, dialect);
  if (isChain(e)) return parts[0] + parts[1].slice(print(e.args[1].args[0], dialect)[0].length);
  return parts.map((text, i) => {
    const part = e.args[i];
    return part.kind === "logic" && part.operator === "or" ? `(${text})` : text;
  }).join(` ${e.operator} `);
}

function printList({ shape, args, names }: List, dialect: Dialect): string {
  const items = texts(args, dialect);
  switch (shape) {
    case "list":
      return `[${items.join(", ")}]`;
    case "tuple":
      return `(${items.join(", ")})`;
    case "matrix":
      return `Matrix([${items.join(", ")}])`;
    case "record":
      return `{${items.map((text, i) => `${names?.[i]}: ${text}`).join(", ")}}`;
  }
}

function misreadIn(e: Tree): Letter[] {
  return (["E", "I"] as const).filter((letter) =>
    e.key.includes(`%${letter}`) &&
    (mentions(e, sym(letter)) || readingOf(letter, [e], true)?.isQuantity)
  );
}

/** In SymPy's syntax and order. */
export function toText(e: Tree): string {
  return print(e, { power: "**", isCompact: false, misread: misreadIn(e) })[0];
}

/** A condition, for a note: `x ≠ 2`. */
export function toStatement(e: Tree): string {
  return print(e, { power: "**", isCompact: false, hasSigns: true })[0];
}

/** As people type it: `5x^2`. */
export function toPlain(e: Tree): string {
  return print(e, { power: "^", isCompact: true })[0];
}

/** Whether the two are written with the same numbers and names, in whatever order. */
export function isRearrangement(a: Tree, b: Tree): boolean {
  const [first, second] = [a, b].map((e) =>
    (toText(e).match(/[\d.]+|[A-Za-z]\w*/g) ?? []).sort().join()
  );
  return first === second;
}
