/** Loads every function's record. Whatever reads or works on expressions imports this first. */
import { canonical } from "../canonical/substitute.ts";
import { type FunctionRecord, register } from "../expression/function_record.ts";
import { BESSEL_FUNCTIONS } from "./bessel.ts";
import { CIRCULAR_FUNCTIONS } from "./circular.ts";
import { GAMMA_FUNCTIONS } from "./gamma.ts";
import { HYPERBOLIC_FUNCTIONS } from "./hyperbolic.ts";
import { HYPERGEOMETRIC_FUNCTIONS } from "./hypergeometric.ts";
import { IMPULSE_FUNCTIONS } from "./impulses.ts";
import { INTEGRAL_FUNCTIONS } from "./integrals.ts";
import { LIST_FUNCTIONS } from "./lists.ts";
import { PART_FUNCTIONS } from "./parts.ts";
import { POLYLOGARITHMS } from "./polylogarithm.ts";
import { POWER_FUNCTIONS } from "./powers.ts";
import { SEQUENCE_FUNCTIONS } from "./sequences.ts";
import { SPECIAL_FUNCTIONS } from "./special.ts";
import { STEP_FUNCTIONS } from "./steps.ts";
import { WHOLE_NUMBER_FUNCTIONS } from "./whole_numbers.ts";

export const FUNCTIONS: readonly FunctionRecord[] = [
  ...POWER_FUNCTIONS,
  ...CIRCULAR_FUNCTIONS,
  ...HYPERBOLIC_FUNCTIONS,
  ...PART_FUNCTIONS,
  ...STEP_FUNCTIONS,
  ...IMPULSE_FUNCTIONS,
  ...WHOLE_NUMBER_FUNCTIONS,
  ...LIST_FUNCTIONS,
  ...GAMMA_FUNCTIONS,
  ...SEQUENCE_FUNCTIONS,
  ...INTEGRAL_FUNCTIONS,
  ...POLYLOGARITHMS,
  ...HYPERGEOMETRIC_FUNCTIONS,
  ...SPECIAL_FUNCTIONS,
  ...BESSEL_FUNCTIONS,
];

for (const record of FUNCTIONS) {
  const { meaning } = record;
  register(meaning ? { ...record, exact: (...args) => canonical(meaning(...args)) } : record);
}
