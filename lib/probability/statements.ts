import { COMPARATOR_SIGNS, nodeNotation } from "../dice/notation.ts";
import { print } from "../dice/print.ts";
import { operation } from "../dice/nodes.ts";
import type { Comparator, Node } from "../dice/tree.ts";
import {
  fenced,
  fraction,
  lines,
  type Notation,
  number,
  operator,
  row,
  symbol,
  text,
  tight,
} from "../export/notation.ts";
import { type FormatOptions, render, type Report } from "../export/report.ts";
import { Rational } from "../numbers/rational.ts";
import { notesField } from "../text/notes.ts";
import { isCut, type Truncation } from "./cutoff.ts";

const MAX_FRACTION_LENGTH = 1000;
/** A longer fraction would crowd the rest out of a formatted statement. */
const MAX_SHOWN_LENGTH = 60;

/** A result's `…fraction` field, or a note in its place if it is too long. */
export function fractionField<Name extends string>(
  name: Name,
  exact: Rational,
  notes: Set<string>,
): { [Key in Name]?: string } {
  const text = String(exact);
  if (text.length <= MAX_FRACTION_LENGTH) return { [name]: text } as Record<Name, string>;
  notes.add(`${name} is left out: it has ${text.length} characters`);
  return {};
}

/** Some quantity and its value, both ways that it can be written out. */
export interface Statement {
  notation: Notation;
  text: string;
}

/** `name = 11/20 = 0.55`, with `≈` wherever the value is rounded or the dice were cut. */
export function statement(name: Statement, exact: Rational, truncation?: Truncation): Statement {
  const decimal = Number(exact.toNumber().toPrecision(10));
  const { numerator, denominator } = exact;
  const showsExact = !isCut(truncation) && String(exact).length <= MAX_SHOWN_LENGTH;
  const parts: [sign: "=" | "≈", Notation, string][] = [];
  if (showsExact) {
    const size = fraction(number(numerator < 0n ? -numerator : numerator), number(denominator));
    const signed = numerator < 0n ? tight(operator("−"), size) : size;
    parts.push(["=", exact.isInteger ? number(numerator) : signed, String(exact)]);
  }
  if (!showsExact || !exact.isInteger) {
    const isExact = showsExact && Rational.fromDecimal(decimal).equals(exact);
    // A chance too small for a double must not read as impossible.
    if (decimal === 0 && !exact.isZero) parts.push(["≈", text("0, but not 0"), "0, but not 0"]);
    else parts.push([isExact ? "=" : "≈", number(decimal), String(decimal)]);
  }
  return {
    notation: row(name.notation, ...parts.flatMap(([sign, value]) => [operator(sign), value])),
    text: name.text + parts.map(([sign, , value]) => ` ${sign} ${value}`).join(""),
  };
}

/** `P(…)` or `E(…)` of an expression, or of two with a comparator between them. */
export function quantity(letter: "P" | "E", left: Node, versus?: [Comparator, Node]): Statement {
  const sides = [left, ...versus ? [versus[1]] : []]
    .map((node) => versus && /[<>=]/.test(print(node)) ? operation("bracket", [node]) : node);
  const [a, b] = sides.map(nodeNotation);
  return {
    notation: row(
      symbol(letter),
      fenced(versus ? row(a, operator(COMPARATOR_SIGNS[versus[0]]), b) : a),
    ),
    text: `${letter}(${sides.map(print).join(` ${versus?.[0]} `)})`,
  };
}

export function reportOf(
  statements: Statement[],
  steps: string[],
  truncation?: Truncation,
): Report {
  const cut = isCut(truncation)
    ? [
      (truncation.depth === undefined
        ? "Follow the calls until few go on"
        : `Follow explosions for ${truncation.depth} extra rolls`) +
      `; the chance that one would go on is ${truncation.cutoff.toPrecision(3)}`,
    ]
    : [];
  return {
    statement: () =>
      statements.length > 1
        ? lines(statements.map(({ notation }) => notation))
        : statements[0].notation,
    plaintext: () => statements.map(({ text }) => text).join("\n"),
    steps: () => [...cut, ...steps, ...statements.map(({ text }) => text)],
  };
}

/** The result with its notes, and written out if a format was asked for. */
export function finish<Result extends object>(
  result: Result,
  notes: Set<string>,
  report: Report,
  { format }: FormatOptions,
): Result {
  return {
    ...result,
    ...notesField(notes),
    ...format && { formatted: render(report, format) },
  };
}
