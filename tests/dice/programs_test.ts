import katex from "katex";
import { distribution, odds, oddsOfEach, randomChoice, roll, rollOnTable } from "../../mod.ts";
import { deepEqual, doesNotMatch, equal, match, ok, throws } from "../support/assert.ts";
import { programMaker } from "./programs.ts";

const text = (program: string) => roll(program, { seed: 3 }).text;

Deno.test("a program's text shows every die and the value of each name", () => {
  deepEqual(
    [
      "r = 8d6; Full: r; Half: r/2",
      "hit(b) = d20 + b >= 15; hit(7) + hit(2)",
      'r = d20\nif r == 1 then "fumble" else "fine"',
      "{1d8!,1d6!}kh1",
      "draw(3, {land: 24, spell: 36})",
      "4d6u",
      "1d20+3 # Aria; 1d20-1 # Borin",
      "8d6 /* fireball */ // 2 // saved",
    ].map(text),
    [
      "r = 8d6 [2, 3, 5, 4, 3, 6, 1, 2] = 26; Full: r {26} = 26; Half: r {26} / 2 = 13",
      "hit(7) {1d20 [20] + b {7} >= 15 = 1} + hit(2) {1d20 [11] + b {2} >= 15 = 0} = 1",
      'r = 1d20 [20]; if r {20} == 1 … else "fine": fine',
      "{1d8! [8!, 3], 1d6! [5]}kh1 [11, (5)] = 11",
      "draw(3, {land: 24, spell: 36}) [land, land, land]: land, land, land",
      "4d6u [2, 1, 3, 5] = 11",
      "1d20 [20] + 3 = 23 # Aria; 1d20 [11] - 1 = 10 # Borin",
      "8d6 [2, 3, 5, 4, 3, 6, 1, 2] / 2 = 13 # fireball; saved",
    ],
  );
});

Deno.test("generated programs are written out in every format", () => {
  const program = programMaker("rolls");
  let rolled = 0;
  for (let seed = 0; seed < 400; seed++) {
    const source = program();
    let result;
    try {
      const format = (["steps", "latex", "mathml", "plaintext"] as const)[seed % 4];
      result = roll(source, { seed, format });
    } catch (error) {
      equal((error as Error).name, "ReckonerError", source);
      continue;
    }
    doesNotMatch(JSON.stringify(result), /undefined|NaN|\[object|87654321/, source);
    if (seed % 4 === 1) katex.renderToString(result.formatted!, { strict: "error" });
    equal(roll(source, { seed, detail: "brief" }).total, result.total, source);
    rolled++;
  }
  ok(rolled > 350, `only ${rolled} rolled`);
});

Deno.test("named results are sorted on request, and a brief roll keeps what is read out", () => {
  deepEqual(roll("Borin: d20-9; Åsa 2: d20+9", { seed: 3, sort: "high", detail: "brief" }), {
    total: 31,
    text: "Åsa 2: 1d20 [11] + 9 = 20; Borin: 1d20 [20] - 9 = 11",
    results: [{ name: "Åsa 2", total: 20 }, { name: "Borin", total: 11 }],
    seed: 3,
  });
});

Deno.test("a comparison on one die is a check against all the arithmetic after it", () => {
  const fractions = {
    "1d100<=45+20": "13/20",
    "1d100<=60/2": "3/10",
    "2d20kh1>=10+5": "51/100",
    "if 2d6 >= 7 then true else false": "7/12",
    "d20 != 1 and d2 == 1": "19/40",
    "p = 2d10; p >= 10": "16/25",
  };
  for (const [check, want] of Object.entries(fractions)) equal(odds(check).fraction, want, check);
  deepEqual(distribution("1d6>=4+1d6>=4").outcomes, [0, 1, 2]);
  equal(odds("5d10cs>=(4+4)").mean, 1.5);
});

Deno.test("a program that is often meant otherwise gets a note", () => {
  const notes = {
    "r = d6; sum(3x r)": /r holds one roll/,
    "max(3d6) - min(3d6)": /Each 3d6 is a roll of its own/,
    "if d20 == 20 then 2 else if d20 >= 10 then 1 else 0": /Each 1d20 is a roll of its own/,
    "t = 8; 5d10 >= t": /count\(5d10 >= name\)/,
    "a = d6; p = 4d6; count(a < p)": /put it first/,
    "max(draw(5, {1..13: 4})) > max(draw(5, {1..13: 4}))": /deck of its own/,
    "n = 2; d6 // n": /divides by n/,
  };
  for (const [program, note] of Object.entries(notes)) match(roll(program).notes!.join(), note);
  match(roll("d20 + b", { variables: { b: "d4" } }).notes!.join(), /rolled once/);
});

Deno.test("a fault in a program is named with its position, by a roll and by its odds", () => {
  const refused: [string, RegExp][] = [
    ["a = d6; a + b", /"b" at position 13: it is not defined/],
    ["r = d20; r == 19 or 20", /A number alone after or is no condition at position 21/],
    ["a = d6; d6", /"a" is defined and never used at position 1/],
    ["f() = d6; d6", /"f" is defined and never used/],
    ["r = d20; r = r + 1; r", /defined twice at position 10/],
    ["f(x) = x + d6; f(1, 2)", /takes 1 argument, not 2, at position 16/],
    ["sets(5d6)", /Wrong arguments for sets at position 1/],
    ['"hit" + 1', /word is no number, at position 1/],
    ['(if d2 == 1 then "a" else 1) > 0', /can be a word/],
    ['count(3d{skull, blank}, "skul")', /did you mean "skull"/],
    ["count(3 >= 2)", /reads a pool/],
    ["if d6 > 3 then 1", /Expected "else" at position 17/],
    ["r = d6; 2 <= r <= 4", /r >= 2 and r <= 4/],
    ["d20 >= 15 ? 2d6 : 0", /"\?" at position 11: write a branch/],
    ["let a = d6; a", /no keyword/],
    ["n = 3; 4d6khn", /kh\(n\)/],
    ["draw(5, {1..4})", /5 different cards from 4/],
    ["r = d6", /no result/],
  ];
  for (const [program, message] of refused) {
    for (const read of [roll, oddsOfEach]) throws(() => read(program), message, program);
  }
  throws(() => roll("d20", { variables: { ac: 15 } }), /ac is given and never used/);
});

Deno.test("the dice in a picked item are rolled from the same seed", () => {
  const items = ["2d1 x 1,000 gp and 1d1+1 gems", "1d1 +1 arrows", "[[3d1kh2*2]] rats", "R2D2"];
  const picked = rollOnTable(items, { count: 4, seed: 1 });
  deepEqual(picked.indices, randomChoice(items, { count: 4, seed: 1 }).indices);
  deepEqual(picked.rolled.toSorted(), ["1 +1 arrows", "2000 gp and 2 gems", "4 rats", "R2D2"]);
  equal(picked.rolls[picked.indices.indexOf(1)], "1d1 [1] = 1");
  match(picked.notes!.join(), /only 1d1 is rolled/);
  throws(() => rollOnTable(["gem", "2d0 gold"], { weights: [1, 0] }), /In item 2: .*0 sides/);
  match(randomChoice(["a", "b"], { weights: [9, 1], count: 2 }).notes!.join(), /at most once/);
});
