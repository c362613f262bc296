import { ReckonerError } from "../errors.ts";
import { compileOne, ofNumbers } from "./analysis.ts";
import { answer, newAllowance } from "./answer.ts";
import type { DepthOptions } from "./distribution.ts";
import type { Odds, OddsOptions, ProbabilityOptions } from "./odds_types.ts";
import { finish } from "./statements.ts";

/**
 * Sums up the exact odds of an expression, as the `probability_calculate` tool does. If the whole
 * distribution is too large but the mean and bounds are not, it gives those and says so.
 *
 * @example
 * ```ts
 * import { odds } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { fraction, mean, max } = odds("1d20+5", { target: 15 });
 * equal(fraction, "11/20");
 * equal(mean, 15.5);
 * equal(max, 25);
 * ```
 */
export function odds(expression: string, options: OddsOptions = {}): Odds {
  const program = compileOne(expression, options.variables);
  const { odds, report } = ofNumbers(answer(program, program.node, newAllowance(), options));
  return finish(odds as Odds, program.notes, report, options);
}

/**
 * The chance that an expression meets a target, or that a check passes.
 *
 * @example
 * ```ts
 * import { probability } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal(probability("1d20+5", 15), 0.55);
 * equal(probability("1d20+5>=15"), 0.55);
 * equal(probability("2d6", 7, { comparison: "eq" }), 1 / 6);
 * ```
 */
export function probability(
  expression: string,
  target?: number,
  options: ProbabilityOptions = {},
): number {
  const chance = odds(expression, { ...options, target }).probability;
  if (chance !== undefined) return chance;
  throw new ReckonerError("Give a target, or write a check such as 1d20+5>=15");
}

/**
 * The mean total of an expression.
 *
 * @example
 * ```ts
 * import { expected } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal(expected("2d6+3"), 10);
 * equal(expected("10000d1000000"), 5_000_005_000);
 * ```
 */
export function expected(expression: string, options: DepthOptions = {}): number {
  return odds(expression, options).mean;
}
