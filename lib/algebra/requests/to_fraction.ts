/** A decimal as an exact fraction. */
import { ReckonerError } from "../../errors.ts";
import { simplestWithin } from "../../numerics/scan.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { num } from "../expression/tree.ts";
import type { Answer } from "../operations/answer.ts";
import { firstEqual } from "../operations/rewrite.ts";
import { toText } from "../print/text.ts";
import { simplify } from "../simplify/simplify.ts";
import { readExpression } from "./reading.ts";

/** `0.1666...` with its repeating block in brackets. */
function withRepeatMarked(context: Context, value: string): string {
  const [, head, digits] = /^\s*([-+−]?\d*\.)(\d{1,200})\s*(?:\.{3}|…)\s*$/.exec(value) ?? [];
  if (!head) return value;
  const [, lead, cycle] = /^(\d*?)(\d+?)\2+$/.exec(digits) ?? [];
  if (!cycle) {
    throw new ReckonerError(
      `Cannot tell which digits of ${value.trim()} repeat: bracket them, as in 0.1(6)`,
    );
  }
  context.note`Read ${value.trim()} as ${head}${lead}(${cycle}), with ${cycle} repeating`;
  return `${head}${lead}(${cycle})`;
}

export function runToFraction(context: Context, { value }: { value: string }): Answer {
  const given = readExpression(context, withRepeatMarked(context, value), { decimalsRepeat: true });
  const form = simplify(canonical(given));
  if (form.kind !== "number") {
    throw new ReckonerError(
      `${toText(form)} is not a fraction of whole numbers: give a decimal such as 0.75 or 0.(3)`,
    );
  }
  const places = /^\s*-?\d*\.(\d+)\s*$/.exec(value)?.[1].length;
  if (places) context.step`Write the digits over ${num(10n ** BigInt(places))}`;
  context.step`In lowest terms: ${given} = ${form}`;
  const simple = places && places > 2 &&
    simplestWithin(
      form.value.toNumber() - 10 ** -places,
      form.value.toNumber() + 10 ** -places,
      12,
    );
  if (simple && !simple.equals(form.value) && !simple.isInteger) {
    context.note`The decimal is taken as exact; it is close to ${num(simple)}`;
  }
  return firstEqual(context, given, [form], "fraction");
}
