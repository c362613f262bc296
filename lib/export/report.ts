import { ReckonerError } from "../errors.ts";
import { toAscii } from "./ascii.ts";
import { toLatex } from "./latex.ts";
import { toMathml } from "./mathml.ts";
import type { Notation } from "./notation.ts";

/** The ways to write a calculation out. */
export type Format = "latex" | "mathml" | "plaintext" | "steps";

export const FORMATS: readonly Format[] = ["latex", "mathml", "plaintext", "steps"];

/** The option that every exportable calculation takes. */
export interface FormatOptions {
  /** Adds the string `formatted` to the result and changes nothing else. */
  format?: Format;
}

/** What a calculation can say about itself. Only the part that is asked for is built. */
export interface Report {
  /** The whole statement, question and answer. */
  statement(): Notation;
  /** The same statement as text that reads without rendering. */
  plaintext(): string;
  /** The working in order, as recorded by the code that did it. */
  steps(): string[];
}

/** Writes a report out in one format. */
export function render(report: Report, format: Format): string {
  switch (format) {
    case "latex":
      return toLatex(report.statement());
    case "mathml":
      return toMathml(report.statement());
    case "plaintext":
      return toAscii(report.plaintext());
    case "steps":
      return report.steps().map((step, i) => `${i + 1}. ${step}`).join("\n");
    default:
      throw new ReckonerError(`Unknown format "${format}": use ${FORMATS.join(", ")}`);
  }
}
