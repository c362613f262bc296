/** Every operation that can be nested. A new one is one more entry in one of these lists. */
import { DERIVATIVE_OPERATIONS } from "./derivative.ts";
import { DYNAMICS_OPERATIONS } from "./dynamics/table.ts";
import { EXTREMUM_OPERATIONS } from "./extremum.ts";
import { FRACTION_OPERATIONS } from "./fractions.ts";
import { INTEGER_OPERATIONS } from "./integers/table.ts";
import { INTEGRATE } from "./integral.ts";
import { LIMIT } from "./limit.ts";
import { MATRIX_OPERATIONS } from "./matrices/table.ts";
import type { Operation } from "./operation.ts";
import { REWRITING_OPERATIONS } from "./rewritings.ts";
import { SERIES } from "./series.ts";
import { SOLVE } from "./solve.ts";
import { STATISTICS_OPERATIONS } from "./statistics.ts";
import { SUBS } from "./subs.ts";
import { SUM_OPERATIONS } from "./sums/table.ts";

const OPERATIONS: readonly Operation[] = [
  ...REWRITING_OPERATIONS,
  ...FRACTION_OPERATIONS,
  ...DERIVATIVE_OPERATIONS,
  INTEGRATE,
  LIMIT,
  SERIES,
  SUBS,
  SOLVE,
  ...DYNAMICS_OPERATIONS,
  ...EXTREMUM_OPERATIONS,
  ...MATRIX_OPERATIONS,
  ...STATISTICS_OPERATIONS,
  ...SUM_OPERATIONS,
  ...INTEGER_OPERATIONS,
];

const BY_SPELLING = new Map(
  OPERATIONS.flatMap((operation) =>
    [operation.name.toLowerCase(), ...operation.spellings ?? []].map((name) =>
      [name, operation] as const
    )
  ),
);

export function operationNamed(typed: string): Operation | undefined {
  return BY_SPELLING.get(typed.toLowerCase());
}
