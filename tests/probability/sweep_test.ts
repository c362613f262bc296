import { compare, compareOver, odds, oddsOfEach, type Sweep } from "../../mod.ts";
import { deepEqual, equal, match, throws } from "../support/assert.ts";

const pointsOf = (sweep: Sweep) =>
  oddsOfEach("d4 + n", { sweep }).results.map(({ variables }) => variables!.n);

Deno.test("each point of a sweep has the odds of that point alone", () => {
  const [axe, maul] = ["d12", "2d6"].map((dice) => `if d20 + b >= ac then ${dice} + extra else 0`);
  const { results, table } = oddsOfEach(`Axe: ${axe}; Maul: ${maul}`, {
    sweep: { ac: "12..13", b: [1, 5] },
    variables: { extra: 2 },
  });
  equal(results.length, 8);
  for (const { variables, name, ...got } of results) {
    const { percentiles: _, ...want } = odds(name === "Axe" ? axe : maul, {
      variables: { ...variables, extra: 2 },
    });
    deepEqual(got, want);
  }
  deepEqual(table!.split("\n").slice(0, 2), [
    "ac  b  Axe mean  Maul mean",
    "12  1      4.25       4.50",
  ]);
  const { variables, ...second } = compareOver("d20 + b", "d20", { b: "0..1" }).results[1];
  deepEqual([variables, second], [{ b: 1 }, compare("d20 + 1", "d20")]);
});

Deno.test("one figure over two names is a grid, and words get a column each", () => {
  equal(
    oddsOfEach("count((n)d2 >= t)", { sweep: { n: "1..2", t: "1..2" }, target: 1 }).table,
    "chance\nn \\ t        1       2\n    1  100.00%  50.00%\n    2  100.00%  75.00%",
  );
  equal(
    oddsOfEach('if d2 >= t then "hit" else "miss"', { sweep: { t: [1, 2] } }).table,
    "t      hit    miss\n1  100.00%       -\n2   50.00%  50.00%",
  );
});

Deno.test("the values of a sweep are read as people write them", () => {
  for (const n of ["1..3", "1 to 3", "1-3", "[1, 2, 3]", "1, 2..3", [1, "2", 3], ["1..3"]]) {
    deepEqual(pointsOf({ n }), [1, 2, 3], String(n));
  }
  deepEqual(pointsOf({ n: "−2..5 step 3" }), [-2, 1, 4]);
  deepEqual(pointsOf({ n: "d6, max(d4, 2), d{1..2}" }), ["d6", "max(d4, 2)", "d{1..2}"]);
});

Deno.test("a sweep is refused with its cause, and works at its limits", () => {
  equal(pointsOf({ n: "1..400" }).length, 400);
  equal(oddsOfEach("n; n; n", { sweep: { n: "1..400" } }).results.length, 1200);
  const refused: [Sweep, RegExp][] = [
    [{ n: "1..401" }, /401 points, and the limit is 400/],
    [{ n: "1..21", m: "1..20" }, /420 points/],
    [{ n: "1..999999999999" }, /limit is 400/],
    [{ n: "5..1" }, /must rise/],
    [{ n: "1.." }, /Cannot read the values of n/],
    [{ n: [] }, /Cannot read the values of n/],
    [{ n: 1, m: 1, k: 1 }, /one or two names/],
    [{ n: 1, m: "1..2" }, /m is given and never used/],
  ];
  for (const [sweep, message] of refused) throws(() => pointsOf(sweep), message);
  throws(() => oddsOfEach("n; n; n; n", { sweep: { n: "1..301" } }), /limit is 1,200/);
  throws(() => oddsOfEach("d4 + n", { sweep: { n: 1 }, variables: { n: 2 } }), /both/);
  throws(() => oddsOfEach("12/n", { sweep: { n: "-1..1" } }), /With n = 0: The divisor/);
  match(oddsOfEach("(n)d6kh3", { sweep: { n: [50] } }).notes!.join(), /long fractions/);
});
