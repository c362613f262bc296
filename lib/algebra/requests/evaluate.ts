/** The calculator tool. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { same } from "../expression/inspect.ts";
import { I, sym, type Typed } from "../expression/tree.ts";
import { mentions, substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import { LIMITS, requireWholeIn } from "../limits.ts";
import { type Answer, entryByEntry } from "../operations/answer.ts";
import { evaluated } from "../operations/evaluate.ts";
import { type Phrase, phraseOf, related, whenPhrase } from "../operations/phrases.ts";
import { withGivenValues } from "./reading.ts";

interface EvaluateArguments {
  expression: string;
  values?: Record<string, string>;
  digits?: number;
}

function requireValues(given: Typed): void {
  const missing = symbolsOf(given).map(({ name }) => name);
  if (missing.length === 0) return;
  const advice = missing.includes("I")
    ? '; for the imaginary unit, set assume to "I imaginary"'
    : missing.includes("E")
    ? `; for Euler's number, write e`
    : "";
  throw new ReckonerError(
    `No value is given for ${missing.join(", ")}: pass values such as {"${
      missing[0]
    }": 3}, or use simplify${advice}`,
  );
}

export function runEvaluate(
  context: Context,
  { expression, values: texts = {}, digits = 15 }: EvaluateArguments,
): Answer {
  requireWholeIn("digits", digits, 1, LIMITS.shownDigits);
  const { typed, filled, values } = withGivenValues(context, expression, texts);
  if (mentions(filled, sym("i"))) context.note`Read i as the imaginary unit`;
  const given = substituteVerbatim(filled, new Map([["i", I]]));
  requireValues(given);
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
}
