import {
  compare,
  distribution,
  expected,
  odds,
  probability,
  ReckonerError,
  roll,
} from "../../mod.ts";
import { expressionMaker } from "../dice/expressions.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";
import { enumerate } from "./enumerate.ts";

function readCases(name: string) {
  return Deno.readTextFileSync(new URL(name, import.meta.url)).trim().split("\n").map((line) =>
    JSON.parse(line)
  );
}

/** Compares the odds with every way that the roller can go. False if those are too many. */
function agreesWithRoller(expression: string, depth: number, mostRolls: number): boolean {
  const rolled = enumerate(expression, depth, mostRolls);
  if (!rolled) return false;
  const exact = distribution(expression, { depth });
  const context = `${expression} at depth ${depth}`;
  deepEqual(
    exact.outcomes.map((total) => `${total}: ${exact.probability(total)}`),
    [...rolled.chances].sort(([a], [b]) => a - b).map(([total, chance]) => `${total}: ${chance}`),
    context,
  );
  equal(exact.cutoff ?? 0, rolled.cutoff.toNumber(), context);
  for (const total of rolled.real) {
    ok(total >= (exact.min ?? -Infinity) && total <= (exact.max ?? Infinity), context);
  }
  return true;
}

Deno.test("a distribution equals the enumeration of the roller's own outcomes", () => {
  const { expression, below } = expressionMaker("odds");
  let compared = 0;
  for (let made = 0; made < 1200; made++) {
    const text = expression();
    try {
      roll(text, { seed: 0 });
    } catch (error) {
      ok(error instanceof ReckonerError, text);
      throws(() => distribution(text), error);
      continue;
    }
    if (agreesWithRoller(text, below(3), 600)) compared++;
  }
  ok(compared > 500, `only ${compared} were compared`);
});

Deno.test("each special method equals enumeration on pools larger than the generator makes", () => {
  const expressions = [
    "5d5",
    "6d{1,1,2,4}",
    "4d{0,3,100}",
    "5d5kh3",
    "5d5kl2",
    "6d4dl1",
    "5d4dl1dh2",
    "(1d4)d5",
    "(1d2*2)d4ro1",
    "{2d6+2d4+1d3}kh3",
    "{2d5+3d3}dl1",
    "3d4!kh2",
    "3d4!>=3dl1",
    "3d3!pkl2",
    "4d4kh2!",
    "3d4kh2!!max6",
    "3d4kh2!kl2",
    "5d4kh4k>=2kl2",
    "{3d4kh2+2d3!o}kh2",
    "3d3!o>=1kh2",
    "{2d3!+2d{1,4,4}!}kh2",
    "{2d3!1+1d4!p}kl1",
    "4d4max3k>=3!4",
  ];
  for (const expression of expressions) ok(agreesWithRoller(expression, 2, 30_000), expression);
});

// The expressions of both files are model-written. Their values come from icepool 2.2.2.
Deno.test("large pools match icepool", () => {
  for (const { expression, depth, target, ...want } of readCases("icepool_cases.jsonl")) {
    const { outcomes, mean, variance, atLeast } = distribution(expression, { depth });
    const got = {
      outcomes: outcomes.length,
      mean: `${mean}`,
      variance: `${variance}`,
      at_least: `${atLeast(target)}`,
    };
    deepEqual(got, want, expression);
  }
});

Deno.test("rolls from many games match icepool", () => {
  for (const { expression, target, ...want } of readCases("game_cases.jsonl")) {
    const got = odds(expression, { target });
    ok(Math.abs(got.probability! - want.at_least_float) < 1e-9, expression);
    ok(Math.abs(got.mean - want.mean_float) < 1e-8, expression);
    deepEqual([got.min ?? null, got.max ?? null], [want.min, want.max], expression);
    if (want.at_least) equal(got.fraction, want.at_least.replace(/\/1$/, ""), expression);
  }
});

Deno.test("the default depth is the least that brings the cut-off to 1e-12", () => {
  for (
    const expression of [
      "1d6!",
      "10d10!!>=8kh3",
      "(1d4)d6!",
      "(1d6!)d4",
      "4d6kh2!",
      "{3x d8!}kh1 + d4!adv",
    ]
  ) {
    const { depth, cutoff } = distribution(expression);
    ok(
      cutoff! <= 1e-12 && distribution(expression, { depth: depth! - 1 }).cutoff! > 1e-12,
      expression,
    );
  }
  equal(distribution("1d10!").depth, 11, "a cut-off of exactly 1e-12 is enough");
  for (const expression of ["2d6", "2d6r1", "2d6!o"]) {
    equal(distribution(expression, { depth: 3 }).depth, undefined);
  }
});

Deno.test("min and max are those of the uncut dice at any depth", () => {
  const bounds: [string, number?, number?][] = [
    ["1d6!", 1],
    ["4d6!kh3", 3, 18],
    ["4d6!kl1", 1, 5],
    ["4d6!kl4", 4, 20],
    ["4d6!dh1", 3],
    ["4d6!<2", 8],
    ["10-1d6!", undefined, 9],
    ["min(1d6!,200)", 1, 200],
    ["3d6!!max50", 3, 150],
    ["4d6!k<3", 0, 8],
    ["(1d6!)>=500", 0, 1],
    ["5d10!>=8cs>=8f1", -5],
    ["12/1d6!", 0, 12],
    ["4d6kh3!", 3],
  ];
  for (const [expression, ...want] of bounds) {
    for (const depth of [0, undefined]) {
      const { min, max } = distribution(expression, { depth });
      deepEqual([min, max], [want[0], want[1]], expression);
    }
  }
  match(distribution("1d6!%6").notes.join(), /could not be shown/);
});

Deno.test("a distribution cannot be changed, and reads between and beyond its outcomes", () => {
  const twoDice = distribution("2d6");
  throws(() => (twoDice.weights as bigint[]).push(1n), TypeError);
  throws(() => Object.assign(twoDice, { min: 0 }), TypeError);
  throws(() => Object.assign(twoDice.mean, { numerator: 0n }), TypeError);
  deepEqual([6.5, 13, -1].map((total) => `${twoDice.atLeast(total)}`), ["7/12", "0", "1"]);
  deepEqual([`${twoDice.atMost(3)}`, `${twoDice.variance}`], ["1/12", "35/6"]);
  deepEqual([0, 50, 100].map(twoDice.percentile), [2, 7, 12]);
  equal(distribution("1d20").percentile(50), 10);
  throws(() => twoDice.percentile(101), /from 0 to 100/);
  throws(() => twoDice.atLeast(NaN), /finite number/);
});

Deno.test("floats stay right when the denominator is far past 1e308", () => {
  const result = odds("2001d2", { target: 3002 });
  deepEqual([result.probability, result.fraction, result.standard_deviation], [
    0.5,
    "1/2",
    Math.sqrt(2001) / 2,
  ]);
  const rare = odds("2000d6", { target: 12_000 });
  equal(rare.fraction, undefined);
  match(rare.notes!.join(), /fraction is left out.*above 0/);
});

Deno.test("what is too large is refused by name, or gets its mean and bounds alone", () => {
  throws(
    () => distribution("max(1d4,1000d1000)"),
    /odds of 1000d1000 are too large.*1,000,000 totals/,
  );
  throws(() => odds("10000d1000000", { target: 5 }), /Without a target/);
  throws(() => odds("5000d100dl7dh9"), /too large.*fewer dice/);
  const { notes, ...huge } = odds("10000d1000000");
  deepEqual(huge, {
    mean: 5_000_005_000,
    mean_fraction: "5000005000",
    standard_deviation: Math.sqrt(10_000 * (1e12 - 1) / 12),
    min: 10_000,
    max: 1e10,
  });
  match(notes!.join(), /only the mean/);
});

Deno.test("the formulas for a mean without a table agree with the table", () => {
  const huge = odds("1000d1000");
  for (const expression of ["(1d4)d6ro1*2d3-d{-3..2:2}", "{3x 4d6kh3,dF}", "-5d10cs>=8f1/2"]) {
    const [part, whole] = [odds(expression), odds(`1000d1000+(${expression})`)];
    equal(whole.percentiles, undefined);
    ok(Math.abs(whole.mean - huge.mean - part.mean) < 1e-9, expression);
    ok(
      Math.abs(
        Math.hypot(huge.standard_deviation, part.standard_deviation) - whole.standard_deviation,
      ) < 1e-9,
      expression,
    );
    deepEqual([whole.min, whole.max], [huge.min! + part.min!, huge.max! + part.max!]);
  }
});

Deno.test("the short forms answer or say what is missing", () => {
  equal(probability("1d100<=45"), 0.45);
  equal(probability("1d6", 3.5, { comparison: "lt" }), 0.5);
  equal(expected("6x 1d4"), 2.5);
  throws(() => probability("2d6"), /Give a target/);
  throws(() => expected("1d4; 1d6"), /one at a time/);
  throws(() => expected("1d6!", { depth: -1 }), /whole number from 0/);
  throws(() => compare("1d6", "1d"), /In b: .*position 3/);
  const { win, loss, depth } = compare("1d6!", "1d6!");
  equal(win, loss);
  equal(depth, distribution("2d6!").depth);
});
