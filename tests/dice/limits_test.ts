import { attackRolls, odds, roll, rollOnTable, savingThrows } from "../../mod.ts";
import { ok, throws } from "../support/assert.ts";

const list = (length: number, item: (i: number) => string) =>
  Array.from({ length }, (_, i) => item(i));
const nested = (open: string, close: string) => (n: number) =>
  `${open.repeat(n)}d6${close.repeat(n)}`;

/** Each limit, and an input of a given size. */
const ROLLED: Record<string, [number, (size: number) => string]> = {
  "brackets": [100, nested("(", ")")],
  "braces": [100, nested("{", "}")],
  "functions in functions": [100, nested("abs(", ")")],
  "dice": [10_000, (n) => `${n}d2`],
  "cards": [10_000, (n) => `draw(${n}, {1: 20000})`],
  "sides": [1_000_000, (n) => `d${n}`],
  "a listed face": [1e9, (n) => `d{${n}}`],
  "characters": [10_000, (n) => "d6".padEnd(n)],
  "a label": [100, (n) => `d6[${"x".repeat(n)}]`],
  "a result's name": [100, (n) => `${"x".repeat(n)}: d6`],
  "a name": [100, (n) => `${"x".repeat(n)} = d6; ${"x".repeat(n)}`],
  "a word": [100, (n) => `d{${"x".repeat(n)}}`],
  "dice terms": [100, (n) => list(n, () => "d2").join("+")],
  "plain numbers": [100, (n) => list(n, () => "1").join("+")],
  "numbers and names in a program": [500, (n) => `a = d6; ${list(n, () => "a").join("+")}`],
  "names": [
    100,
    (n) => `a0 = d2; ${list(n - 1, (i) => `a${i + 1} = a${i} + 1;`).join("")} a${n - 1}`,
  ],
  "results": [100, (n) => `${n}x d6`],
  "modifiers": [100, (n) => `2d6${"kh2".repeat(n)}`],
  "terms worked out": [100_000, (n) => `{${n - 1}x 1}`],
  "calls": [10_000, (n) => `f(n) = if n == 1 then 0 else f(n - 1); f(${n})`],
};

for (const [what, [limit, make]] of Object.entries(ROLLED)) {
  Deno.test(`the limit on ${what} is ${limit}`, () => {
    ok(Number.isInteger(roll(make(limit)).total));
    throws(() => roll(make(limit + 1)), { name: "ReckonerError", message: /limit|10,000|100/ });
  });
}

Deno.test("the odds take programs at the limits too", () => {
  for (const what of ["brackets", "braces", "names", "numbers and names in a program", "calls"]) {
    const [limit, make] = ROLLED[what];
    ok(Number.isFinite(odds(make(limit)).mean), what);
  }
  throws(() => odds(ROLLED.calls[1](10_001)), /after 10,000 calls/);
  const inside = (n: number) => `f(n) = if n == 1 then 0 else max(d2, f(n - 1)); f(${n})`;
  ok(odds(inside(200)).mean > 1);
  throws(() => odds(inside(201)), /more than 200 calls/);
});

Deno.test("a call takes 100 attacks or targets, and a table 1,000 different rolls", () => {
  const works: [number, (n: number) => unknown][] = [
    [100, (n) => attackRolls(n, 5, 15)],
    [100, (n) => savingThrows(15, list(n, String).map((name) => ({ name })))],
    [1000, (n) => rollOnTable(list(n, (i) => `1d${i + 1} gold`))],
  ];
  for (const [limit, work] of works) {
    ok(work(limit));
    throws(() => work(limit + 1), /100|1,000/);
  }
});
