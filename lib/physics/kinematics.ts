import { ReckonerError } from "../errors.ts";
import type { FormatOptions } from "../export/report.ts";
import type { Variable } from "./equations.ts";
import { solveMotion } from "./motion.ts";
import type { Amount } from "./quantities.ts";
import { commentary } from "./report.ts";
import { Working } from "./working.ts";

/** Motion in a straight line under constant acceleration. One direction is positive throughout. */
export interface Motion {
  /** The change of position, in metres. */
  displacement: number;
  /** The velocity at the start, in m/s. */
  initial_velocity: number;
  /** The velocity at the end, in m/s. */
  final_velocity: number;
  /** In m/s². */
  acceleration: number;
  /** From start to end, in seconds. Never negative. */
  time: number;
}

/** What {@link kinematics} found. */
export interface Kinematics {
  /** One solution or two, the earlier first. */
  solutions: Motion[];
  /** How anything doubtful was read. Absent when there is nothing to say. */
  notes?: string[];
  /** The calculation in the `format` that was asked for. */
  formatted?: string;
}

const VARIABLES: Readonly<Record<keyof Motion, Variable>> = {
  displacement: "s",
  initial_velocity: "u",
  final_velocity: "v",
  acceleration: "a",
  time: "t",
};

const FIELDS = Object.keys(VARIABLES) as (keyof Motion)[];

function toMotion(solution: Working): Motion {
  const entries = FIELDS.map((field) => [field, solution.get(VARIABLES[field]).double]);
  return Object.fromEntries(entries);
}

/**
 * Solves the equations of motion for whichever of the five quantities are missing.
 *
 * @param knowns Three or more of them, each a number in SI units or text such as `"60 mph"`.
 * More than three must agree to about 9 digits.
 * @throws {ReckonerError} When they contradict each other, leave the motion undetermined, or need a
 * negative time.
 *
 * @example A ball thrown up at 20 m/s passes 15 m twice.
 * ```ts
 * import { kinematics } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * const { solutions } = kinematics({ initial_velocity: 20, acceleration: -10, displacement: 15 });
 * deepEqual(solutions.map(({ time }) => time), [1, 3]);
 * ```
 */
export function kinematics(
  knowns: Partial<Record<keyof Motion, Amount>>,
  options: FormatOptions = {},
): Kinematics {
  const stray = Object.keys(knowns).find((key) => !Object.hasOwn(VARIABLES, key));
  if (stray) throw new ReckonerError(`Unknown quantity "${stray}": use ${FIELDS.join(", ")}`);
  const given = FIELDS.filter((field) => knowns[field] !== undefined);
  if (given.length < 3) {
    throw new ReckonerError(
      `Give at least three of ${FIELDS.join(", ")}; this has ${given.join(" and ") || "none"}. ` +
        "Something that starts from rest has an initial_velocity of 0",
    );
  }
  const working = Working.from(
    Object.fromEntries(given.map((field) => [VARIABLES[field], knowns[field]])),
  );
  if (working.has("t") && working.exact.t.sign < 0) {
    throw new ReckonerError(`The time must be 0 or more, not ${knowns.time}`);
  }
  const unknown = Object.values(VARIABLES).filter((variable) => !working.has(variable));
  const solutions = solveMotion(working, unknown);
  return { solutions: solutions.map(toMotion), ...commentary(solutions, unknown, options.format) };
}
