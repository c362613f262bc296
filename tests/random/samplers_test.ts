import {
  randomChoice,
  randomInterval,
  randomNormal,
  randomNumber,
  ReckonerError,
} from "../../mod.ts";
import { deepEqual, equal, notDeepEqual, ok, throws } from "../support/assert.ts";

const N = 10_000;

/** Fails a fit that chance would give less than once in 10,000 tries (Wilson and Hilferty). */
function assertChiSquared(outcomes: unknown[], chances: Map<unknown, number>) {
  const seen = Map.groupBy(outcomes, (outcome) => outcome);
  deepEqual([...seen.keys()].filter((outcome) => !chances.has(outcome)), []);
  let statistic = 0;
  for (const [outcome, chance] of chances) {
    const expected = chance * outcomes.length;
    statistic += ((seen.get(outcome)?.length ?? 0) - expected) ** 2 / expected;
  }
  const freedom = chances.size - 1;
  const spread = 2 / (9 * freedom);
  const critical = freedom * (1 - spread + 3.72 * Math.sqrt(spread)) ** 3;
  ok(statistic < critical, `chi-squared ${statistic} is above ${critical}`);
}

function even(size: number) {
  return new Map(Array.from({ length: size }, (_, outcome) => [outcome, 1 / size]));
}

/** Kolmogorov–Smirnov at the 0.1% level. */
function assertFits(samples: number[], cdf: (x: number) => number) {
  const n = samples.length;
  const gaps = samples.toSorted((a, b) => a - b)
    .map((x, i) => Math.max(cdf(x) - i / n, (i + 1) / n - cdf(x)));
  ok(Math.max(...gaps) < 1.95 / Math.sqrt(n), `the largest gap is ${Math.max(...gaps)}`);
}

function normalCdf(x: number) {
  let sum = 0;
  for (let term = x, odd = 3; Math.abs(term) > 1e-17; term *= x * x / odd, odd += 2) sum += term;
  return 0.5 + sum * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
}

function integers(minimum: number, maximum: number, seed: string) {
  return randomInterval(minimum, maximum, { kind: "integer", count: N, seed }).values;
}

Deno.test("the statistical checks notice a bias", () => {
  const { values } = randomNumber({ count: N, seed: "control" });
  throws(() => assertFits(values.map((x) => x ** 1.1), (x) => x));
  throws(() => assertChiSquared(integers(0, 19, "control").map((n) => n % 6), even(6)));
});

Deno.test("floats are uniform, and use all 53 bits", () => {
  const { values } = randomNumber({ count: N, seed: "floats" });
  assertFits(values, (x) => x);
  assertChiSquared(values.map((x) => x * 2 ** 53 % 16), even(16));
  assertFits(randomInterval(-3, 5, { count: N, seed: "range" }).values, (x) => (x + 3) / 8);
});

Deno.test("integers are uniform, alone and in successive pairs", () => {
  for (const sides of [2, 6, 20, 100]) {
    assertChiSquared(integers(0, sides - 1, `d${sides}`), even(sides));
  }
  const rolls = integers(0, 5, "pairs");
  assertChiSquared(
    Array.from({ length: N / 2 }, (_, i) => 6 * rolls[2 * i] + rolls[2 * i + 1]),
    even(36),
  );
});

Deno.test("ranges where a plain remainder would favour low values are uniform", () => {
  const widest = Number.MAX_SAFE_INTEGER;
  for (
    const [low, high] of [[0, 3 * 2 ** 30], [0, 3 * 2 ** 51], [-(2 ** 52), widest], [
      -widest,
      widest,
    ]]
  ) {
    const values = integers(low, high, "wide");
    ok(values.every(Number.isSafeInteger));
    assertFits(values, (x) => (x - low) / (high - low));
    assertChiSquared(values.map((x) => Math.abs(x % 2)), even(2));
  }
});

Deno.test("neighbouring seeds are unrelated", () => {
  assertFits(Array.from({ length: N }, (_, seed) => randomNumber({ seed }).value), (x) => x);
  const stream = (seed: string) => randomNumber({ count: 4, seed }).values;
  notDeepEqual(stream("1"), stream("11"));
  notDeepEqual(stream("a"), stream("a\0"));
});

Deno.test("fresh seeds are distinct and spread over all 128 bits", () => {
  const seeds = Array.from({ length: 1000 }, () => String(randomNumber().seed));
  equal(new Set(seeds).size, 1000);
  for (let at = 0; at < 32; at++) equal(new Set(seeds.map((seed) => seed[at])).size, 16);
});

Deno.test("normal samples fit the normal distribution", () => {
  const { values } = randomNormal({ mean: 100, standardDeviation: 15, count: N, seed: "normal" });
  assertFits(values, (x) => normalCdf((x - 100) / 15));
});

Deno.test("normal samples equal the polar method worked with Math.log", () => {
  const uniform = randomNumber({ count: N, seed: "twin" }).values.map((u) => 2 * u - 1);
  const expected = [];
  for (let i = 0; i < N; i += 2) {
    const square = uniform[i] ** 2 + uniform[i + 1] ** 2;
    if (square < 1) expected.push(uniform[i] * Math.sqrt(-2 * Math.log(square) / square));
  }
  const { values } = randomNormal({ count: expected.length, seed: "twin" });
  expected.forEach((value, i) => ok(Math.abs(values[i] / value - 1) < 2e-15));
});

Deno.test("every shuffle is equally likely", () => {
  const orders = ["abc", "acb", "bac", "bca", "cab", "cba"];
  assertChiSquared(
    Array.from(
      { length: N },
      (_, seed) => randomChoice([..."abc"], { count: 3, seed }).values.join(""),
    ),
    new Map(orders.map((order) => [order, 1 / 6])),
  );
});

Deno.test("weighted picks have the chances that enumeration gives", () => {
  const weights = [5, 0, 1, 2.5, 1.5];
  const items = [...weights.keys()];
  const possible = items.filter((i) => weights[i] > 0);
  assertChiSquared(
    randomChoice(items, { weights, count: N, replace: true, seed: "table" }).values,
    new Map(possible.map((i) => [i, weights[i] / 10])),
  );
  assertChiSquared(
    Array.from(
      { length: N },
      (_, seed) => randomChoice(items, { weights, count: 2, seed }).values.join(),
    ),
    new Map(possible.flatMap((i) =>
      possible.filter((j) => j !== i)
        .map((j) => [`${i},${j}`, weights[i] / 10 * weights[j] / (10 - weights[i])] as const)
    )),
  );
});

Deno.test("small weights survive the removal of a huge one", () => {
  const second = (seed: number) =>
    randomChoice([0, 1, 2], { weights: [1, 1, 1e300], count: 2, seed }).values[1];
  assertChiSquared(Array.from({ length: 2000 }, (_, seed) => second(seed)), even(2));
});

Deno.test("a float never reaches the maximum, and equal bounds give that value", () => {
  const { values } = randomInterval(1, 1 + Number.EPSILON, { count: 50, seed: "edge" });
  deepEqual(new Set(values), new Set([1]));
  equal(randomInterval(0.1, 0.1).value, 0.1);
});

Deno.test("impossible requests are refused with their cause", () => {
  const refusals: [() => unknown, RegExp][] = [
    [() => randomNumber({ count: 0 }), /from 1 to 10,000, not 0/],
    [() => randomNumber({ count: 10_001 }), /from 1 to 10,000/],
    [() => randomNumber({ seed: 2 ** 53 }), /A seed is text or a whole number/],
    [() => randomInterval(0, Infinity), /maximum must be a finite number/],
    [() => randomInterval(NaN, 1), /minimum must be a finite number/],
    [() => randomInterval(-1e308, 1e308), /distance between the bounds/],
    [() => randomInterval(1.5, 3, { kind: "integer" }), /must be whole, and 1.5/],
    [() => randomInterval(0, 2 ** 53, { kind: "integer" }), /within ±9007199254740991/],
    [() => randomNormal({ standardDeviation: 0 }), /above 0/],
    [
      () => randomNormal({ mean: 1e308, standardDeviation: 1e308, count: 99, seed: 1 }),
      /too large/,
    ],
    [() => randomChoice([]), /from 1 to 10,000 items/],
    [() => randomChoice([1], { count: 2 }), /set replace to true/],
    [() => randomChoice([1, 2], { weights: [1] }), /2 items and 1 weights/],
    [() => randomChoice([1, 2], { weights: [1, -1] }), /Weight 2 is -1/],
    [() => randomChoice([1, 2], { weights: [0, 0] }), /Every weight is 0/],
    [() => randomChoice([1, 2], { weights: [1, 0], count: 2 }), /from 1 with a positive weight/],
    [() => randomChoice([1, 2], { weights: [1e308, 1e308] }), /too large/],
  ];
  for (const [attempt, message] of refusals) {
    throws(attempt, (error) => error instanceof ReckonerError && message.test(error.message));
  }
});
