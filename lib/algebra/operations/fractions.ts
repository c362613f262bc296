import { ReckonerError } from "../../errors.ts";
import { simplestWithin } from "../numeric/scan.ts";
import { cancel } from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";
import { lengthOf } from "../simplify/length.ts";
import { shortestFraction } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { readExpression } from "../syntax/read.ts";
import { isConstant, num } from "../tree/expr.ts";
import { canonical } from "../tree/substitute.ts";
import { credit, note, step } from "../working.ts";
import type { Outcome } from "./outcome.ts";
import { firstEqual, showFactored } from "./rewrite.ts";

export function runSimplifyFraction({ fraction }: { fraction: string }): Outcome {
  const given = readExpression(fraction);
  const e = canonical(given);
  showFactored(given);
  const reduced = isConstant(e) ? simplify(e) : cancel(e);
  const form = lengthOf(reduced) > 2 * lengthOf(e) ? shortestFraction(e) : reduced;
  step`In lowest terms: ${form}`;
  credit("cancelling");
  return firstEqual(given, [form], "fraction");
}

/** `0.1666...` with its repeating block in brackets. */
function withRepeatMarked(value: string): string {
  const [, head, digits] = /^\s*([-+−]?\d*\.)(\d{1,200})\s*(?:\.{3}|…)\s*$/.exec(value) ?? [];
  if (!head) return value;
  const [, lead, cycle] = /^(\d*?)(\d+?)\2+$/.exec(digits) ?? [];
  if (!cycle) {
    throw new ReckonerError(
      `Cannot tell which digits of ${value.trim()} repeat: bracket them, as in 0.1(6)`,
    );
  }
  note`Read ${value.trim()} as ${head}${lead}(${cycle}), with ${cycle} repeating`;
  return `${head}${lead}(${cycle})`;
}

export function runToFraction({ value }: { value: string }): Outcome {
  const given = readExpression(withRepeatMarked(value), { decimalsRepeat: true });
  const form = simplify(canonical(given));
  if (form.kind !== "number") {
    throw new ReckonerError(
      `${toText(form)} is not a fraction of whole numbers: give a decimal such as 0.75 or 0.(3)`,
    );
  }
  const places = /^\s*-?\d*\.(\d+)\s*$/.exec(value)?.[1].length;
  if (places) step`Write the digits over ${num(10n ** BigInt(places))}`;
  step`In lowest terms: ${given} = ${form}`;
  const simple = places && places > 2 &&
    simplestWithin(
      form.value.toNumber() - 10 ** -places,
      form.value.toNumber() + 10 ** -places,
      12,
    );
  if (simple && !simple.equals(form.value) && !simple.isInteger) {
    note`The decimal is taken as exact; it is close to ${num(simple)}`;
  }
  return firstEqual(given, [form], "fraction");
}
