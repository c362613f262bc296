import * as notation from "../export/notation.ts";
import { type Format, render } from "../export/report.ts";
import { QUANTITIES, type Quantity } from "./quantities.ts";
import { describe, type Known, type Working } from "./working.ts";

const { commaSeparated, lines, number, operator, power, row, symbol, text, tight } = notation;

function amount({ quantity, shown }: Known): notation.Notation {
  const { unit } = QUANTITIES[quantity];
  if (unit === "deg") {
    // Brackets keep the degree sign off the exponent of a power of ten.
    const base = `${shown}`.includes("e") ? notation.fenced(number(shown)) : number(shown);
    return power(base, operator("∘"));
  }
  const [stem, exponent] = unit.split("^");
  const written = text(` ${stem}`);
  return tight(number(shown), exponent ? power(written, number(exponent)) : written);
}

function equation(known: Known): notation.Notation {
  const relation = operator(known.shown === known.double ? "=" : "≈");
  return row(symbol(known.quantity), relation, amount(known));
}

function labelled(known: Known): notation.Notation {
  return row(text(`${QUANTITIES[known.quantity].name} `), equation(known));
}

/** One of several solutions keeps to one line, which shows what belongs together. */
function answerLines(knowns: Known[], index: number, all: Known[][]): notation.Notation[] {
  const parts = knowns.map(labelled);
  const lead = index > 0 ? text("or ") : operator("⟹");
  if (all.length > 1) return [row(lead, commaSeparated(parts))];
  return parts.map((part, i) => i > 0 ? part : row(lead, part));
}

/** The `notes` and `formatted` of a result: what was given, then `found` in each solution. */
export function commentary(
  solutions: Working[],
  found: readonly Quantity[],
  format?: Format,
): { notes?: string[]; formatted?: string } {
  const [first] = solutions;
  const given = first.given.map((quantity) => first.get(quantity));
  const answers = solutions.map((solution) => found.map((quantity) => solution.get(quantity)));
  const report = {
    statement: () =>
      lines([
        commaSeparated(given.map(equation)),
        ...answers.flatMap(answerLines),
        ...found.length === 0 ? [text("These values agree")] : [],
      ]),
    plaintext: () =>
      `Given ${given.map(describe).join(", ")}: ${
        answers.map((knowns) => knowns.map(describe).join(", ")).join("; or ") ||
        "these values agree"
      }`,
    steps: () => first.steps,
  };
  return {
    ...first.notes.length > 0 && { notes: first.notes },
    ...format !== undefined && { formatted: render(report, format) },
  };
}
