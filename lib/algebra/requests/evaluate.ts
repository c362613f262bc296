/** The calculator tool. */
import { ReckonerError } from "../../errors.ts";
import { attempt, TooLarge } from "../../numerics/budget.ts";
import { onDemand } from "../../on_demand.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { same } from "../expression/inspect.ts";
import { LIMITS, requireWholeIn } from "../limits.ts";
import { type Answer, entryByEntry } from "../operations/answer.ts";
import { asConstant, type EvaluateArguments, evaluated } from "../operations/evaluate.ts";
import { type Phrase, phraseOf, related, whenPhrase } from "../operations/phrases.ts";
import { answerOf } from "../operations/resolve.ts";
import { withValuesPutIn } from "../operations/values.ts";
import { withGivenValues } from "./reading.ts";

const worksheet = onDemand(() => import("../worksheet/mod.ts"));

const NUMERALS = ["bin", "oct", "hex", "base_repr"];

const HAS_DEFINITION = /=[^]*[;,\n]/;

/** Reads an expression that needs no units, and gives the way to work it out. */
function readPlain(
  context: Context,
  { expression, values: texts = {} }: EvaluateArguments,
  digits: number,
): () => Answer {
  const { typed, filled, values } = withGivenValues(context, expression, texts);
  const given = asConstant(context, filled);
  return () => {
    // A numeral in another base is text, which only its own operation writes.
    if (typed.kind === "operation" && NUMERALS.includes(typed.name)) {
      const numeral = withValuesPutIn(context, typed, values);
      if (numeral.kind === "operation") return answerOf(context, numeral);
    }
    const answer = entryByEntry(given, (entry) => evaluated(context, entry, digits));
    const statement = (): Phrase => {
      const isExact = answer.verified === "exact" ||
        attempt(() => same(canonical(given), canonical(answer.value)));
      return whenPhrase(
        related(
          phraseOf(typed),
          isExact || answer.value.kind === "logic" ? "=" : "≈",
          phraseOf(answer.value),
        ),
        values,
      );
    };
    return { ...answer, statement };
  };
}

export function runEvaluate(context: Context, args: EvaluateArguments): Answer {
  const { expression, unit, digits = 15 } = args;
  requireWholeIn("digits", digits, 1, LIMITS.shownDigits);
  const withUnit = unit?.trim() ? worksheet().runWorksheet(context, args, digits) : undefined;
  if (withUnit) return withUnit;
  let plain;
  try {
    plain = context.aside(() => readPlain(context, args, digits));
  } catch (refusal) {
    if (!(refusal instanceof ReckonerError) || refusal instanceof TooLarge) throw refusal;
    // What was carried out took units for symbols, and its notes are lost.
    context.resolved.clear();
    const answer = worksheet().runWorksheet(context, args, digits);
    if (answer) return answer;
    throw refusal;
  }
  plain.record();
  if (!HAS_DEFINITION.test(expression)) return plain.value();
  const details = worksheet().plainNamedValues(context, args, digits);
  return { ...plain.value(), details };
}
