import { ReckonerError } from "../errors.ts";
import { createGenerator, freshSeed, type Generator, type Seed } from "./generator.ts";
import { portableLog } from "./logarithm.ts";

/** The most values that one call draws, and the most items that it chooses among. */
export const MAX_COUNT = 10_000;

/** What every sampler takes. */
export interface SampleOptions {
  /** Repeats an earlier draw. Left out, a fresh seed is made. */
  seed?: Seed;
  /** How many values to draw, from 1 to 10,000. The result then has `values`, not `value`. */
  count?: number;
}

/** Options of {@link randomInterval}. */
export interface IntervalOptions extends SampleOptions {
  /** Floats, the default, lie in [minimum, maximum). Integers include both ends. */
  kind?: "float" | "integer";
}

/** Options of {@link randomNormal}. */
export interface NormalOptions extends SampleOptions {
  /** The centre of the distribution; 0 unless given. */
  mean?: number;
  /** Its spread, which must be positive; 1 unless given. */
  standardDeviation?: number;
}

/** One value and the seed that repeats it. */
export interface Sample {
  /** The value drawn. */
  value: number;
  /** Pass this back to draw the same value. */
  seed: Seed;
}

/** Several values and the seed that repeats them. */
export interface Samples {
  /** The values in the order drawn. */
  values: number[];
  /** Pass this back to draw the same values. */
  seed: Seed;
}

/** {@link Samples} when the options hold a `count`, and a {@link Sample} when they do not. */
export type Sampled<Options extends SampleOptions> = Options extends { count: number } ? Samples
  : "count" extends keyof Options ? Sample | Samples
  : Sample;

/** Refuses a count that is not a whole number within the limit. */
export function checkCount(count: number): void {
  if (!Number.isInteger(count) || count < 1 || count > MAX_COUNT) {
    throw new ReckonerError(`The count must be a whole number from 1 to 10,000, not ${count}`);
  }
}

function checkFinite(name: string, value: number): void {
  if (!Number.isFinite(value)) {
    throw new ReckonerError(`The ${name} must be a finite number, not ${value}`);
  }
}

function sample<Options extends SampleOptions>(
  options: Options | undefined,
  draw: (generator: Generator) => number,
): Sampled<Options> {
  const { count, seed = freshSeed() }: SampleOptions = options ?? {};
  const generator = createGenerator(seed);
  if (count === undefined) return { value: draw(generator), seed } as Sampled<Options>;
  checkCount(count);
  return { values: Array.from({ length: count }, () => draw(generator)), seed } as Sampled<Options>;
}

/**
 * Draws a number in [0, 1) with 53 random bits.
 *
 * @example
 * ```ts
 * import { randomNumber } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { value, seed } = randomNumber();
 * equal(randomNumber({ seed }).value, value);
 * equal(randomNumber({ count: 3 }).values.length, 3);
 * ```
 */
export function randomNumber<Options extends SampleOptions = { seed?: Seed }>(
  options?: Options & SampleOptions,
): Sampled<Options> {
  return sample<Options>(options, (generator) => generator.float());
}

function integerBetween(generator: Generator, minimum: number, maximum: number): number {
  if (maximum - minimum < 2 ** 53) return minimum + generator.below(maximum - minimum + 1);
  // Too wide for one draw. Take any safe integer until one fits, which at least half of them do.
  while (true) {
    const value = generator.below(2 ** 53) - generator.below(2) * 2 ** 53;
    if (value >= minimum && value <= maximum) return value;
  }
}

function floatBetween(generator: Generator, minimum: number, maximum: number): number {
  if (minimum === maximum) return minimum;
  while (true) {
    const value = minimum + generator.float() * (maximum - minimum);
    // Rounding can reach the end that is left out.
    if (value < maximum) return value;
  }
}

/**
 * Draws uniformly between two bounds: a float in [minimum, maximum), or an integer that may be
 * either end. Equal bounds give that value.
 *
 * @example
 * ```ts
 * import { randomInterval } from "@reckoner/mcp";
 * import { ok } from "node:assert/strict";
 *
 * const { value } = randomInterval(1, 6, { kind: "integer" });
 * ok([1, 2, 3, 4, 5, 6].includes(value));
 * ```
 */
export function randomInterval<Options extends IntervalOptions = { seed?: Seed }>(
  minimum: number,
  maximum: number,
  options?: Options & IntervalOptions,
): Sampled<Options> {
  checkFinite("minimum", minimum);
  checkFinite("maximum", maximum);
  if (minimum > maximum) {
    throw new ReckonerError(`The minimum, ${minimum}, is above the maximum, ${maximum}: swap them`);
  }
  const kind = options?.kind ?? "float";
  if (kind === "float") {
    checkFinite("distance between the bounds", maximum - minimum);
    return sample<Options>(options, (generator) => floatBetween(generator, minimum, maximum));
  }
  if (kind !== "integer") throw new ReckonerError(`Unknown kind "${kind}": use float or integer`);
  for (const bound of [minimum, maximum]) {
    if (Number.isSafeInteger(bound)) continue;
    throw new ReckonerError(
      Number.isInteger(bound)
        ? `Integer bounds must lie within ±${Number.MAX_SAFE_INTEGER}, and ${bound} does not`
        : `Integer bounds must be whole, and ${bound} is not: round it, or use the kind "float"`,
    );
  }
  return sample<Options>(options, (generator) => integerBetween(generator, minimum, maximum));
}

/** Marsaglia's polar method, which needs no sine or cosine. */
function standardNormal(generator: Generator): number {
  while (true) {
    const x = 2 * generator.float() - 1;
    const y = 2 * generator.float() - 1;
    const square = x * x + y * y;
    if (square > 0 && square < 1) return x * Math.sqrt(-2 * portableLog(square) / square);
  }
}

/**
 * Draws from a normal distribution. A seed gives the same bits on every machine.
 *
 * @example
 * ```ts
 * import { randomNormal } from "@reckoner/mcp";
 * import { ok } from "node:assert/strict";
 *
 * const { values } = randomNormal({ mean: 170, standardDeviation: 7, count: 5, seed: "heights" });
 * ok(values.every((height) => height > 140 && height < 200));
 * ```
 */
export function randomNormal<Options extends NormalOptions = { seed?: Seed }>(
  options?: Options & NormalOptions,
): Sampled<Options> {
  const { mean = 0, standardDeviation = 1 }: NormalOptions = options ?? {};
  checkFinite("mean", mean);
  checkFinite("standard deviation", standardDeviation);
  if (standardDeviation <= 0) {
    throw new ReckonerError(`The standard deviation must be above 0, not ${standardDeviation}`);
  }
  return sample<Options>(options, (generator) => {
    const value = mean + standardDeviation * standardNormal(generator);
    if (Number.isFinite(value)) return value;
    throw new ReckonerError(
      "The sample is too large for a finite number: use a smaller mean or standard deviation",
    );
  });
}
