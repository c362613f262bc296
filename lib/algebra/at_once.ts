/** Answers plain arithmetic on quantities on the calling thread, with no worker. */
import { notesField } from "../text/notes.ts";
import { calculate } from "../units/arithmetic.ts";
import type { EvaluateArguments } from "./operations/evaluate.ts";
import type { EvaluateResult } from "./result.ts";

/** Undefined if the input needs the worker. */
export function evaluatedAtOnce(
  { expression, unit, digits = 15 }: EvaluateArguments,
): EvaluateResult | undefined {
  const found = calculate(expression, unit, digits);
  const value = Number(found?.digits);
  if (!found || !Number.isFinite(value) || (value === 0 && found.digits !== "0")) return undefined;
  return {
    result: found.unit ? `${found.digits} ${found.unit}` : found.digits,
    verified: found.isExact ? "exact" : "numeric",
    evidence: "the dimensions agree, and the arithmetic is in fractions or with error bounds",
    value,
    ...found.unit && { unit: found.unit },
    read_as: found.readAs,
    ...notesField(found.notes),
  };
}
