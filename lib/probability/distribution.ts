import type { Variables } from "../dice/parser.ts";
import type { Comparator } from "../dice/tree.ts";
import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { analyse, compileOne, ofNumbers, quantiles, waysOf } from "./analysis.ts";
import { type Moments, momentsOfTable } from "./moments.ts";

/** An exact number in lowest terms. */
export interface Fraction {
  /** Carries the sign. */
  readonly numerator: bigint;
  /** Always positive. */
  readonly denominator: bigint;
  /** The nearest double, however long the numerator and denominator are. */
  toNumber(): number;
  /** `"11/20"`, or `"1"` for a whole number. */
  toString(): string;
}

/** The options that every calculation of odds takes. */
export interface DepthOptions {
  /**
   * The most extra rolls that a chain of explosions gets. Left out, it is the least that brings
   * the cut-off to 1e-12 or less.
   */
  depth?: number;
  /** Defines names for the program, such as `{ ac: 15 }`. */
  variables?: Variables;
}

/** The exact odds of every total of an expression. It cannot be changed. */
export interface Distribution {
  /** The totals that can come up, in ascending order. */
  readonly outcomes: readonly number[];
  /** For each outcome, in how many of `denominator` equally likely ways it comes up. */
  readonly weights: readonly bigint[];
  /** The sum of the weights. */
  readonly denominator: bigint;
  /** The least total of the uncut dice; undefined if there is none. */
  readonly min?: number;
  /** The greatest total of the uncut dice; undefined if there is none. */
  readonly max?: number;
  /** For open-ended dice, the most extra rolls that a chain was given. */
  readonly depth?: number;
  /** The chance that an explosion or a recursion would have gone on. No probability is off by more. */
  readonly cutoff?: number;
  /** How anything doubtful was read. */
  readonly notes: readonly string[];
  /** The expected total. */
  readonly mean: Fraction;
  /** The expected square of the distance from the mean. */
  readonly variance: Fraction;
  /** The square root of the variance. */
  readonly standardDeviation: number;
  /** The chance of exactly this total. */
  probability(total: number): Fraction;
  /** The chance of this total or more. */
  atLeast(total: number): Fraction;
  /** The chance of this total or less. */
  atMost(total: number): Fraction;
  /** The least total that at least this percentage of rolls, from 0 to 100, do not exceed. */
  percentile(percent: number): number;
}

export const LOOSE_BOUNDS_NOTE =
  "No roll passes min or max, but it could not be shown that some roll reaches them";

/** A bound as results give it: absent where there is none. */
export function finite(bound: number): number | undefined {
  return Number.isFinite(bound) ? bound : undefined;
}

/** Refuses a target that is not a finite number. */
export function checkTarget(target: number): number {
  if (Number.isFinite(target)) return target;
  throw new ReckonerError(`The target must be a finite number, such as 15, not ${target}`);
}

/**
 * Works out the whole distribution of anything that {@link roll} can roll, in whole-number
 * arithmetic. What would take more than about two seconds or 500 MB is refused.
 *
 * @example
 * ```ts
 * import { distribution } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const score = distribution("4d6kh3");
 * equal(score.mean.toString(), "15869/1296");
 * equal(score.atLeast(18).toString(), "7/432");
 * equal(score.percentile(50), 12);
 * ```
 */
export function distribution(expression: string, options: DepthOptions = {}): Distribution {
  const program = compileOne(expression, options.variables);
  const { node, notes } = program;
  const { table, bounds, truncation } = ofNumbers(analyse(program, node, { depth: options.depth }));
  if (!bounds.tight) notes.add(LOOSE_BOUNDS_NOTE);
  let moments: Moments | undefined;
  const moment = (name: keyof Moments): Fraction =>
    Object.freeze((moments ??= momentsOfTable(table))[name]);
  const chance = (comparator: Comparator, total: number): Fraction =>
    Rational.of(waysOf(table, comparator, checkTarget(total)), table.total);
  return Object.freeze({
    outcomes: Object.freeze(table.outcomes),
    weights: Object.freeze(table.weights),
    denominator: table.total,
    min: finite(bounds.min),
    max: finite(bounds.max),
    depth: truncation?.depth,
    cutoff: truncation?.cutoff,
    notes: Object.freeze([...notes]),
    get mean(): Fraction {
      return moment("mean");
    },
    get variance(): Fraction {
      return moment("variance");
    },
    get standardDeviation(): number {
      return Math.sqrt(moment("variance").toNumber());
    },
    probability: (total: number) => chance("=", total),
    atLeast: (total: number) => chance(">=", total),
    atMost: (total: number) => chance("<=", total),
    percentile(percent: number): number {
      if (!(percent >= 0 && percent <= 100)) {
        throw new ReckonerError(`A percentile lies from 0 to 100, not ${percent}`);
      }
      return quantiles(table, [Rational.fromDecimal(percent).div(Rational.of(100))])[0];
    },
  });
}
