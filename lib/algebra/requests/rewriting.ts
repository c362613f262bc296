/** The tools whose answer is their input in another form. */
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import type { Typed } from "../expression/tree.ts";
import { symbolsOf } from "../expression/walk.ts";
import { type Answer, entryByEntry, withDecimals } from "../operations/answer.ts";
import { expanded } from "../operations/expand.ts";
import { factorized } from "../operations/factor.ts";
import { inLowestTerms } from "../operations/fractions.ts";
import { equated, whenPhrase } from "../operations/phrases.ts";
import { answerOf } from "../operations/resolve.ts";
import { firstEqual } from "../operations/rewrite.ts";
import { simplified } from "../operations/simplify.ts";
import { substituted } from "../operations/subs.ts";
import { operationNamed } from "../operations/table.ts";
import { hasOperations } from "../operations/values.ts";
import { requireValue } from "../operations/variables.ts";
import { readExpression, readStatement, withGivenValues, withLetterImaginary } from "./reading.ts";

interface ExpressionArguments {
  expression: string;
}

/** Among numbers alone, `i` or `j` is far likelier the imaginary unit than a symbol. */
function readNumberOrStatement(context: Context, expression: string): Typed {
  const typed = readStatement(context, expression);
  const [only, other] = symbolsOf(typed);
  if (!only || other || !/^[ij]$/.test(only.name) || only.assumed || hasOperations(typed)) {
    return typed;
  }
  return withLetterImaginary(context, [typed], only.name)[0];
}

export function runSimplify(context: Context, { expression }: ExpressionArguments): Answer {
  const typed = readNumberOrStatement(context, expression);
  const isFinal = typed.kind === "operation" && !operationNamed(typed.name)?.leavesUnsimplified;
  if (isFinal) return answerOf(context, typed);
  const resolved = context.resolve(typed);
  // An entry that is a plain number has nothing to simplify, and no step to show for it.
  const answer = entryByEntry(
    resolved,
    (entry) =>
      entry !== resolved && entry.kind === "number"
        ? firstEqual(context, entry, [canonical(entry)], "entry")
        : simplified(context, entry),
  );
  return resolved !== typed
    ? { ...answer, statement: () => equated(typed, withDecimals(answer.value)) }
    : answer;
}

export function runExpand(context: Context, { expression }: ExpressionArguments): Answer {
  const given = context.resolve(readNumberOrStatement(context, expression));
  return entryByEntry(requireValue(given), (entry) => expanded(context, entry));
}

export function runFactor(context: Context, { expression }: ExpressionArguments): Answer {
  return entryByEntry(readExpression(context, expression), (entry) => factorized(context, entry));
}

export function runSimplifyFraction(context: Context, { fraction }: { fraction: string }): Answer {
  return entryByEntry(readExpression(context, fraction), (entry) => inLowestTerms(context, entry));
}

export function runSubstitute(
  context: Context,
  { expression, values: texts }: ExpressionArguments & { values: Record<string, string> },
): Answer {
  const { typed, filled, values } = withGivenValues(context, expression, texts);
  const answer = substituted(context, filled);
  return {
    ...answer,
    statement: () => whenPhrase(equated(typed, withDecimals(answer.value)), values),
  };
}
