import { grouped } from "../dice/limits.ts";
import type { Words } from "../dice/words.ts";
import { ReckonerError } from "../errors.ts";
import { fenced, row, symbol, text } from "../export/notation.ts";
import { Rational } from "../numbers/rational.ts";
import type { Truncation } from "./cutoff.ts";
import { drawBars, MOST_LISTED } from "./histogram.ts";
import type { ResultOdds } from "./odds_types.ts";
import { type Statement, statement } from "./statements.ts";
import type { Weights } from "./weights.ts";

/** Of all the fractions of one result together, which keeps its reply small. */
const MAX_FRACTIONS_LENGTH = 3000;

/** The chance of each word, and of any numbers among them, in the order that they were written. */
export function oddsOfWords(
  { outcomes, weights, total }: Weights,
  words: Words,
  notes: Set<string>,
  truncation?: Truncation,
): [ResultOdds, Statement[]] {
  if (outcomes.length > MOST_LISTED) {
    throw new ReckonerError(
      `The result has ${grouped(outcomes.length)} outcomes with words among them, and at most ` +
        `${MOST_LISTED} are listed: count a pool's faces, as in count(p, "skull"), or give 0 for a word`,
    );
  }
  const chances = outcomes.map((outcome, i) =>
    [words.show(outcome), Rational.of(weights[i], total)] as const
  );
  const numbers = chances.map(([word, exact]) => [word, exact.toNumber()] as const);
  const fractions = chances.map(([word, exact]) => [word, String(exact)]);
  const fits = fractions.flat().join("").length <= MAX_FRACTIONS_LENGTH;
  if (!fits) notes.add("fractions is left out: it is too long");
  const odds = {
    distribution: Object.fromEntries(numbers),
    ...fits && { fractions: Object.fromEntries(fractions) },
    histogram: drawBars(numbers),
  };
  const statements = chances.map(([word, exact]) =>
    statement(
      { notation: row(symbol("P"), fenced(text(word))), text: `P(${word})` },
      exact,
      truncation,
    )
  );
  return [odds, statements];
}
