/** Statistics and finance for the expression language. This is loaded on demand. */
import type { Context } from "../context.ts";
import type { Nested, Tree } from "../expression/tree.ts";
import type { Statistic } from "./arguments.ts";
import { sciPyStatistic, shorthandStatistic, TWO_TAILED_STATISTICS } from "./distributions.ts";
import { MONEY_STATISTICS } from "./money.ts";
import { FAMILY_NAMES, QUESTIONS, type StatisticsName } from "./names.ts";
import { SHORTHANDS } from "./shorthands.ts";
import { TEST_STATISTICS } from "./significance.ts";
import { SUMMARY_STATISTICS } from "./summaries.ts";

const STATISTICS = new Map<string, Statistic>([
  ...FAMILY_NAMES.flatMap((family) =>
    QUESTIONS.map((asked) => [`${family}.${asked}`, sciPyStatistic(family, asked)] as const)
  ),
  ...Object.entries(SHORTHANDS).map(([name, own]) => [name, shorthandStatistic(own)] as const),
  ...Object.entries(TWO_TAILED_STATISTICS),
  ...Object.entries({ ...SUMMARY_STATISTICS, ...TEST_STATISTICS, ...MONEY_STATISTICS }),
]);

/** The value of a call whose arguments are numbers and lists of them. */
export function workOut(context: Context, name: StatisticsName, call: Nested<"typed">): Tree {
  const statistic = STATISTICS.get(name);
  if (!statistic) throw new Error(`${name} has a name but no code`);
  return statistic(context, call);
}
