import { createGenerator } from "../../lib/random/generator.ts";
import { compileForRoll } from "../../lib/dice/plain.ts";
import { compile } from "../../lib/dice/validate.ts";
import { distribution, ReckonerError, roll } from "../../mod.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";
import { expressionMaker } from "./expressions.ts";
import vectors from "./frozen_rolls.json" with { type: "json" };

Deno.test("every seed yields what it did in the first release", () => {
  for (
    const [expression, seed, totals, rolls] of vectors as [
      string,
      string | number,
      string,
      string,
    ][]
  ) {
    const rolled = roll(expression, { seed });
    const results = rolled.results ?? [rolled];
    equal(results.map(({ total }) => total).join(" "), totals, expression);
    equal(
      results.flatMap(({ terms }) => terms.flatMap((term) => term.rolls ?? [])).join(" "),
      rolls,
      expression,
    );
  }
});

Deno.test("each die is one draw from the seed's stream, in order", () => {
  const generator = createGenerator("tavern");
  const faces = [20, 6, 6].map((sides) => 1 + generator.below(sides));
  deepEqual(roll("1d20+2d6", { seed: "tavern" }).terms.flatMap(({ rolls }) => rolls), faces);
});

Deno.test("random and mutated expressions give a total within bounds or a clean error", () => {
  const { expression, mutated } = expressionMaker("rolls");
  let [rolled, refused] = [0, 0];
  for (let seed = 0; seed < 12_000; seed++) {
    const text = seed % 3 === 0 ? expression(3) : mutated();
    try {
      const format = ([undefined, "steps", "latex", "mathml", "plaintext"] as const)[seed % 5];
      const result = roll(text, { seed, format });
      const { results: [{ node }], ranges } = compile(text);
      const [{ total }, { min, max }] = [
        result.results?.[0] ?? result,
        ranges.get(node) ?? { min: -Infinity, max: Infinity },
      ];
      ok(Number.isSafeInteger(total) && total >= +min && total <= +max, `${text} gave ${total}`);
      ok(!/undefined|NaN|\[object/.test(JSON.stringify(result)), text);
      equal(roll(text, { seed, detail: "compact" }).total, result.total, text);
      rolled++;
    } catch (error) {
      ok(error instanceof ReckonerError, `${text}: ${(error as Error).stack}`);
      match(error.message, /position \d+|more than 10,000 dice|kept exact|Division by zero/, text);
      refused++;
    }
  }
  ok(rolled > 3000 && refused > 3000, `${rolled} rolled and ${refused} were refused`);
});

Deno.test("rolls follow the exact distribution (chi-squared)", () => {
  for (const expression of ["4d6kh3", "2d6r1+dF.1", "min(3d4!p,15)", "d{1:3,2,7..9:2}"]) {
    const { outcomes, probability } = distribution(expression);
    const seen = Map.groupBy(
      Array.from({ length: 6000 }, (_, seed) => roll(expression, { seed }).total),
      (total) => total,
    );
    const statistic = outcomes.reduce((sum, total) => {
      const due = 6000 * probability(total).toNumber();
      return sum + ((seen.get(total)?.length ?? 0) - due) ** 2 / due;
    }, 0);
    ok(
      statistic < outcomes.length + 4 * Math.sqrt(2 * outcomes.length),
      `${expression}: ${statistic}`,
    );
  }
});

Deno.test("a term lists every roll, and says what became of each", () => {
  const { terms, modifier, total_dice, text } = roll("4d6r1kh3+2[str]-1d1[bane]-5 # smite", {
    seed: 7,
  });
  deepEqual(terms, [
    {
      count: 4,
      sides: 6,
      subtotal: 13,
      rolls: [4, 5, 1, 4, 1, 3],
      kept: [4, 5, 4],
      rerolled: [2, 4],
      dropped: [5],
    },
    { count: 1, sides: 1, subtotal: 1, subtracted: true, label: "bane", rolls: [1] },
  ]);
  deepEqual([modifier, total_dice], [-3, 7]);
  equal(text, "4d6r1kh3 [4, 5, 1→4, (1→3)] + 2 [str] - 1d1 [1] [bane] - 5 = 9 # smite");
  deepEqual(roll("d20adv+5>=15", { seed: 7 }).terms, [{
    count: 2,
    sides: 20,
    subtotal: 14,
    rolls: [14, 7],
    kept: [14],
    dropped: [1],
  }]);
  deepEqual(roll("2d6!!p5", { seed: 7 }).terms, [{
    count: 2,
    sides: 6,
    subtotal: 9,
    rolls: [4, 5, 1],
    kept: [4, 5],
    exploded: [1],
  }]);
  deepEqual(
    roll("{4d6kh3+2d8}kh2", { seed: 7 }).terms.map(({ subtotal, dropped }) => [subtotal, dropped]),
    [[5, [0, 2, 3]], [5, [1]]],
  );
  deepEqual(roll("4d6sd", { seed: 7 }).terms[0].rolls, [5, 4, 4, 1]);
  deepEqual(roll("(1d4)d(1d1+5)").terms.map(({ sides }) => sides), [4, 6, 1]);
});

Deno.test("auto lists up to 100 dice in all, extra rolls included", () => {
  const details = ["100d6", "50d6+51d6", "100d2r1", "2x 51d6"].map((expression) =>
    roll(expression, { seed: 1 }).detail
  );
  deepEqual(details, ["full", "compact", "compact", "compact"]);
  equal(roll("2d6", { detail: "compact" }).terms[0].rolls, undefined);
  equal(roll("200d6", { detail: "full" }).terms[0].rolls!.length, 200);
  throws(() => roll("2d6", { detail: "all" as "full" }), /use auto, full, compact or brief/);
});

Deno.test("repeats and lists give separate results", () => {
  const { results, total, total_dice } = roll("2x 1d1+1; 3d1, 1d1>=1");
  deepEqual(results!.map((one) => [one.expression, one.total]), [["1d1+1", 2], ["1d1+1", 2], [
    "3d1",
    3,
  ], ["1d1>=1", 1]]);
  deepEqual([total, total_dice, results![3].passed], [8, 6, true]);
});

Deno.test("the short cut for plain sums refuses and counts as the full check does", () => {
  const { expression, mutated } = expressionMaker("plain");
  const outcome = (check: typeof compile, text: string) => {
    try {
      return check(text).leastDice;
    } catch (error) {
      return (error as Error).message;
    }
  };
  const edges = [
    "10000d6",
    "5000d6+5001d6",
    "1d6+9007199254740990",
    "1d6+1.5",
    "9999d{1000000000}-7",
  ];
  for (
    const text of [
      ...edges,
      ...Array.from({ length: 4000 }, (_, i) => i % 2 ? expression(1) : mutated()),
    ]
  ) {
    equal(outcome(compileForRoll, text), outcome(compile, text), text);
  }
});
