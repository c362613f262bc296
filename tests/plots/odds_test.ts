import { distribution, plot, type PlotRequest } from "../../mod.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { pictureOf } from "./picture.ts";

const test = (name: string, fn: () => Promise<void>) =>
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });
const refused = (request: PlotRequest, message: RegExp) =>
  rejects(plot(request), { name: "ReckonerError", message });
const near = (a: number, b: number, within: number) => ok(Math.abs(a - b) <= within, `${a}, ${b}`);

test("every point of every view reads off the axes as its exact chance", async () => {
  const dice = ["3d6", "4d6kh3", "1d20", "2d8!", "2d4-10", "d20adv", "5d4", "3d6ro<=2"];
  const views = { exactly: "probability", at_least: "atLeast", at_most: "atMost" } as const;
  for (const view of ["exactly", "at_least", "at_most"] as const) {
    for (const shown of [dice, dice.slice(0, 1)]) {
      const { svg, series } = await plot({ dice: shown, view });
      const { lines, bars, pixel } = pictureOf(svg);
      equal(lines.length + bars.length, shown.length);
      [...lines, ...bars].forEach((points, i) => {
        const odds = distribution(shown[i]);
        equal(series[i].mean, odds.mean.toNumber());
        ok(points.length >= 7);
        for (const [x, y] of points) {
          near(y, 100 * odds[views[view]](Math.round(x)).toNumber(), pixel.y / 10);
        }
      });
    }
  }
});

test("no line passes over a total that cannot be rolled", async () => {
  const { svg } = await plot({ dice: ["(d20>=11)*(d4+10)", "d2", "d3"] });
  const ends = pictureOf(svg).lines.map((line) =>
    [line[0], line.at(-1)!].map(([x]) => Math.round(x) + 0)
  );
  deepEqual(ends, [[0, 0], [11, 14], [1, 2], [1, 3]]);
});

test("many totals are binned, the axis says so, and the bins hold the right chances", async () => {
  const { svg } = await plot({ dice: ["1d1000"] });
  match(svg, /in bins of 5/);
  const [bars] = pictureOf(svg).bars;
  deepEqual([bars[0], bars[1], bars.at(-1)!].map(([, y]) => +y.toFixed(2)), [0.4, 0.5, 0.1]);
});

test("from and to choose the totals in view, and change no chance", async () => {
  const { svg } = await plot({ dice: ["1d20"], view: "at_least", from: 16, to: "2*9" });
  deepEqual(pictureOf(svg).bars[0].map((bar) => bar.map(Math.round)), [[16, 25], [17, 20], [
    18,
    15,
  ]]);
  await refused({ dice: ["1d20"], from: 21 }, /totals run from 1 to 20/);
});

test("named results are series, and words and checks are bars with their names", async () => {
  const named = await plot({ dice: ["r = d6; Twice: r + r; Once: r"] });
  deepEqual(named.series, [{ label: "Twice", mean: 7 }, { label: "Once", mean: 3.5 }]);
  const attack = 'A: (r = d20; if r == 20 then "crit" else if r >= 11 then "hit" else "miss")';
  const { series, svg } = await plot({ dice: [attack] });
  deepEqual(series, [{ label: "A", distribution: { crit: 0.05, hit: 0.45, miss: 0.5 } }]);
  match(svg, />crit<[^]*>hit<[^]*>miss</);
  deepEqual(pictureOf(svg).bars[0].map(([, y]) => Math.round(y)), [5, 45, 50]);
  match((await plot({ dice: ["d20+5>=15"] })).svg, />fail<[^]*>pass</);
  await refused({ dice: [attack], view: "at_least" }, /no order/);
});

test("a sweep draws means, chances, words, or a line for each value of a second name", async () => {
  const sweep = { ac: [16, 11] };
  const means = await plot({ dice: ["Axe: if d20 >= ac then 1d7 else 0", "Flat: ac"], sweep });
  deepEqual(means.series, [
    { label: "Axe", points: [[11, 2], [16, 1]] },
    { label: "Flat", points: [[11, 11], [16, 16]] },
  ]);
  const chances = await plot({ dice: ["d20 + bonus >= ac"], sweep: { ...sweep, bonus: "0..1" } });
  deepEqual(chances.series.map(({ label }) => label), ["bonus = 0", "bonus = 1"]);
  deepEqual(
    pictureOf(chances.svg).lines.map((line) => line.map(([, y]) => Math.round(y))),
    [[50, 25], [55, 30]],
  );
  const words = await plot({
    dice: ['if d20 >= ac then "hit" else "miss"'],
    sweep: { ac: [1, 11] },
  });
  deepEqual(words.series, [
    { label: "hit", points: [[1, 1], [11, 0.5]] },
    { label: "miss", points: [[1, 0], [11, 0.5]] },
  ]);
  await refused({ dice: ["d20 + b >= ac"], sweep: { ...sweep, b: "1..9" } }, /at most 8 series/);
});

test("data are drawn where they lie, joined only if x rises", async () => {
  const { lines, pixel } = pictureOf((await plot({ x: [1, 2.5, 4], y: [-3, 10, 2] })).svg);
  [[1, -3], [2.5, 10], [4, 2]].forEach(([x, y], i) => {
    near(lines[0][i][0], x, pixel.x / 10);
    near(lines[0][i][1], y, pixel.y / 10);
  });
  equal(pictureOf((await plot({ x: [2, 1, 3], y: [1, 2, 3] })).svg).lines.length, 0);
  for (const y of [[0], [5, 5], [1e-320, 0], [1e300, -1e300], [1e15, 1e15 + 1]]) {
    ok(!/NaN|Infinity/.test((await plot({ x: y, y })).svg), `${y}`);
  }
});

test("each limit holds at its edge", async () => {
  const list = (length: number) => Array.from({ length }, (_, i) => i);
  equal((await plot({ y: list(10_000) })).series[0].count, 10_000);
  await refused({ y: list(10_001) }, /10001 values; the limit is 10000/);
  await refused({ dice: list(9).map(() => "d6") }, /at most 8 series/);
  await refused({ dice: ["d4; d6; d8; d10; d12", "d4; d6; d8; d10"] }, /at most 8 series/);
  const words = (count: number) => [`d{${list(count).map((i) => `word${i}: 1`).join(", ")}}`];
  equal(Object.keys((await plot({ dice: words(30) })).series[0].distribution!).length, 30);
  await refused({ dice: words(31) }, /at most 30 outcomes/);
  await plot({ y: [1], title: "t".repeat(200) });
  await refused({ y: [1], title: "t".repeat(201) }, /at most 200 characters/);
});

test("arguments that do not go together are refused with the cause", async () => {
  await refused({}, /nothing to plot/);
  await refused({ x: [1, 2, 3], y: [1, 2] }, /equal length, but x has 3 and y has 2/);
  await refused({ x: [0, 5], functions: ["x"] }, /give from and to/);
  await refused({ y: [1, NaN] }, /Value 2 of y/);
  await refused({ dice: ["d6"], functions: ["x"] }, /draw two plots/);
  await refused({ functions: ["a*x"], sweep: { a: "1..3" } }, /sweep is for dice/);
  await refused({ dice: ["d6", "2d"] }, /item 2 of dice/);
});
