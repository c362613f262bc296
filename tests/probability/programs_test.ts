import { unlessHeavy } from "../../lib/probability/budget.ts";
import { createGenerator } from "../../lib/random/generator.ts";
import { compare, distribution, odds, oddsOfEach, ReckonerError, roll } from "../../mod.ts";
import { programMaker } from "../dice/programs.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";
import { agreesWithRoller } from "./agreement.ts";
import { enumerate } from "./enumerate.ts";

Deno.test("the odds of generated programs equal exhaustive rolling", () => {
  const program = programMaker("programs");
  let compared = 0;
  for (let made = 0; made < 3000; made++) {
    const [text, depth] = [program(), made % 2];
    try {
      if (!enumerate(text, depth, 250)) continue;
    } catch (error) {
      ok(error instanceof ReckonerError, text);
      continue;
    }
    if (agreesWithRoller(text, depth, 250)) compared++;
  }
  ok(compared > 2000, `only ${compared} were compared`);
});

Deno.test("each way of reading a pool equals exhaustive rolling on larger pools", () => {
  const pools = [
    "5d5",
    "5d{1,1,2,4}",
    "draw(4, {1..5: 2})",
    "draw(4, {1: 4, 2: 1, 3..4: 2})",
    "3d5+2d3",
    "5d4dl1dh1",
  ];
  const readings = [
    "longest_run(p)",
    "10*largest_set(p) + sets(p, 2)",
    "10*max(p) + min(p)",
    "10*nth_highest(p, 2) + nth_lowest(p, 2) + 100*longest_run(p)",
    "count(p == max(p)) + 10*p",
  ];
  for (const pool of pools) {
    for (const reading of readings) ok(agreesWithRoller(`p = ${pool}; ${reading}`, 0, 6000));
  }
  ok(agreesWithRoller("p = 2d30; count(p >= d30) + count(p > 3)", 0, 30_000), "many questions");
});

// The programs are model-written. Their values come from icepool 2.2.2.
Deno.test("programs from many games match icepool", () => {
  const lines = Deno.readTextFileSync(new URL("program_cases.jsonl", import.meta.url));
  for (
    const { expression, target, ...want } of lines.trim().split("\n").map((line) =>
      JSON.parse(line)
    )
  ) {
    const got = odds(expression, { target });
    ok(Math.abs(got.probability! - want.at_least_float) < 1e-9, expression);
    ok(Math.abs(got.mean - want.mean_float) < 1e-8, expression);
    deepEqual([got.min ?? null, got.max ?? null], [want.min, want.max], expression);
    if (want.at_least) {
      deepEqual([got.fraction, got.mean_fraction], [want.at_least, want.mean], expression);
    }
  }
});

Deno.test("an open recursion agrees with the same one stopped after some calls", () => {
  const generator = createGenerator("open");
  const pick = (...choices: string[]) => choices[generator.below(choices.length)];
  for (let made = 0; made < 60; made++) {
    const ends = pick("d3 > 1", "n > 3 or d2 == 1", "d6 + n > 3 or d3 > 1");
    const [value, next] = [pick("n", "d2", "-n", "0"), pick("n", "n + 1", "n + d3 - 2", "d3")];
    const step = pick(
      "#",
      "1 + #",
      "# - d2",
      "1 - #",
      "max(#, n)",
      "(r = d3; if r > 1 then # else r)",
    );
    const body = (call: string) => `if ${ends} then ${value} else ${step.replace("#", call)}`;
    const text = `f(n) = ${body(`f(${next})`)}; f(1)`;
    if (!/\bn\b/.test(body(next))) continue;
    const open = distribution(text);
    const stopped = distribution(
      `f(n, k) = if k == 0 then 1000000 else ${body(`f(${next}, k - 1)`)}; f(1, 60)`,
    );
    ok((open.cutoff ?? 0) <= 1e-12, text);
    for (const total of stopped.outcomes.filter((total) => Math.abs(total) < 1000)) {
      const gap = open.probability(total).toNumber() - stopped.probability(total).toNumber();
      ok(Math.abs(gap) <= 1.001e-12, `${text} at ${total}`);
      ok(
        total >= (open.min ?? -Infinity) && total <= (open.max ?? Infinity),
        `${text} gives ${total}`,
      );
    }
  }
});

Deno.test("a recursion is exact if it must end or only rolls again, and is otherwise cut", () => {
  const finite = odds("f(n) = if n == 0 or d10 > 1 then n else f(n - 1); f(30)");
  deepEqual([finite.min, finite.cutoff], [0, undefined]);
  const tie = odds("duel() = (a = d20+3; b = d20+1; if a == b then duel() else a > b); duel()");
  deepEqual([tie.fraction, tie.cutoff, tie.notes], ["229/382", 0, undefined]);
  const means: [string, number, number, number?][] = [
    ["sum(20x f()); f() = if d6 == 6 then 1 else 1 + f()", 120, 20],
    ["f(n) = if n == 0 or n == 10 then n else f(n + d{-1,1}); f(3)", 3, 0, 10],
    ["f() = if d6 == 6 then 1 else 1 - f(); f()", 6 / 11, 0, 1],
    ["f() = (r = d6; if r == 6 then f() + f() else r); f()", 3.75, 1],
    ["f(n) = if d2! > 3 then n else f(n + 1); f(1)", 4, 1],
  ];
  for (const [program, mean, min, max] of means) {
    const got = odds(program);
    ok(Math.abs(got.mean - mean) < 1e-8 && got.cutoff! > 0 && got.cutoff! <= 1e-12, program);
    deepEqual([got.min, got.max], [min, max], program);
  }
});

Deno.test("bounds are those of the uncut program, or are said to be loose", () => {
  const tries = "t() = if d2 == 1 then 1 else 1 + t(); ";
  const rare = odds(`${tries}if t() > 500 then 7 else 0`);
  deepEqual([rare.min, rare.max], [0, 7]);
  match(rare.notes!.join(), /could not be shown/);
  const capped = odds("r = d6!; if r >= 10 then 10 else r");
  deepEqual([capped.min, capped.max, capped.notes!.length], [1, 10, 1]);
});

Deno.test("recursion that cannot end is refused, by a roll too", () => {
  for (
    const program of [
      "f() = f(); f()",
      "f(n) = if n == 0 then f(0) else if d6! > 0 then f(0) else 1; f(1)",
      "f(n) = f(n+1) + f(n+1); f(0)",
      "f(n) = if n < 0 then 0 else f(n + 1); f(0)",
      "f(n) = if n < 0 then 0 else f(n + 1) + f(n + 1); f(0)",
      "f(n) = if n > 2 then 0 else f(3 - n); f(1)",
      "f(n) = if n > 2 then 0 else 2 * f(n); f(1)",
    ]
  ) {
    for (const read of [roll, odds]) throws(() => read(program), /"f" .* at position 1:/, program);
  }
  throws(
    () => odds("f(n) = if n == 3 then 0 else if n == 5 then f(5) else f(d6); f(1)"),
    /without end/,
  );
});

Deno.test("a fault in some case refuses the odds, and a branch can guard against it", () => {
  throws(() => odds("r = d4 - 1; r + 12/r"), /divisor can be 0 at position 20/);
  throws(() => odds("n = d4 - 2; n + (n)d6"), /can be negative/);
  equal(odds("r = d4 - 1; if r > 0 then 12/r else 0").mean_fraction, "11/2");
});

Deno.test("too many cases are refused with their number, and a light try gives up on them", () => {
  throws(
    () =>
      odds(
        "p = 100d6; count(p == 1) * count(p == 2) * count(p == 3) * count(p == 4) * count(p == 5)",
      ),
    /97,000,000 ways/,
  );
  throws(() => odds("f(a, b, c) = a*b*c; f(10d100, 10d100, 10d100)"), /about 970,000,000 cases/);
  equal(unlessHeavy(() => odds("a = d300; b = d300; a*b - a + b")), undefined);
});

Deno.test("words get a chance each and no mean", () => {
  const program = 'if d4 == 1 then "miss" else d2';
  const { histogram: _, ...mixed } = oddsOfEach(program, { target: 2 }).results[0];
  deepEqual(mixed, {
    probability: 0.375,
    fraction: "3/8",
    distribution: { 1: 0.375, 2: 0.375, miss: 0.25 },
    fractions: { 1: "3/8", 2: "3/8", miss: "1/4" },
  });
  for (const work of [odds, distribution, (a: string) => compare(a, "d6")]) {
    throws(() => work(program), /can come to a word/);
  }
  throws(() => oddsOfEach(program, { modifiers: [1] }), /can be a word/);
  equal(
    Object.keys(oddsOfEach('if d2 == 1 then "x" else d119').results[0].distribution!).length,
    120,
  );
  throws(() => oddsOfEach('if d2 == 1 then "x" else d120'), /at most 120/);
});

Deno.test("two programs are compared within one cutoff", () => {
  const tries = "t() = if d6 == 6 then 1 else 1 + t(); t()";
  const { win, tie, loss, cutoff } = compare(tries, tries);
  ok(win === loss && Math.abs(tie - 1 / 11) < 1e-12 && cutoff! <= 1e-12);
  equal(compare("r = d6; r + r + x", "2*d6", { variables: { x: 0 } }).tie_fraction, "1/6");
});
