import { analyseEach } from "../../lib/probability/analysis.ts";
import { Rational } from "../../lib/numbers/rational.ts";
import { deepEqual, ok } from "../support/assert.ts";
import { enumerate } from "./enumerate.ts";

/** Compares a program's odds with every way that the roller can go. False if those are too many. */
export function agreesWithRoller(program: string, depth: number, mostRolls: number): boolean {
  const rolled = enumerate(program, depth, mostRolls);
  if (!rolled) return false;
  const [{ table, words, bounds, truncation }] = analyseEach(program, { depth }).results;
  const context = `${program} at depth ${depth}`;
  deepEqual(
    table.outcomes.map((outcome, i) =>
      `${words?.show(outcome) ?? outcome}: ${Rational.of(table.weights[i], table.total)}`
    ).sort(),
    [...rolled.chances].map(([total, chance]) => `${rolled.words.show(total)}: ${chance}`).sort(),
    context,
  );
  // A name that a branch never reads is rolled, but its cut cannot change the result.
  ok((truncation?.cutoff ?? 0) <= rolled.cutoff.toNumber(), context);
  // Rolls of a deeper cut are real too, so they put the bounds to a harder test.
  const deeper = truncation && enumerate(program, depth + 2, mostRolls);
  for (const total of words ? [] : (deeper ?? rolled).real) {
    ok(total >= bounds.min && total <= bounds.max, `${context} can come to ${total}`);
  }
  return true;
}
