import { plot, type PlotRequest } from "../../mod.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { pictureOf } from "./picture.ts";

const test = (name: string, fn: () => Promise<void>) =>
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });
const refused = (request: PlotRequest, message: RegExp) =>
  rejects(plot(request), { name: "ReckonerError", message });
const ten = (x: number) => Number(x.toPrecision(10));
const { PI, SQRT2, E } = Math;

async function drawn(text: string, from?: number | string, to?: number | string) {
  const { svg, series: [series], ...rest } = await plot({ functions: [text], from, to });
  return { ...pictureOf(svg), ...series, ...rest };
}

test("roots, extrema and poles are those that the algebra has on paper", async () => {
  type Row = [string, number | string, number | string, number[], number[], number[]];
  const rows: Row[] = [
    ["x^3 - 3x", -3, 3, [-Math.sqrt(3), 0, Math.sqrt(3)], [-1, 1], []],
    ["sin(x)", 0, "2pi", [0, PI, 2 * PI], [PI / 2, 3 * PI / 2], []],
    ["sin(x)^2", 1, 7, [PI, 2 * PI], [PI / 2, PI, 3 * PI / 2, 2 * PI], []],
    ["tan(x)", -2, 5, [0, PI], [], [-PI / 2, PI / 2, 3 * PI / 2]],
    ["1/x^2", -1, 1, [], [], [0]],
    ["sqrt(1-x^2)", -2, 2, [-1, 1], [0], []],
    ["sqrt(2-x^2)", -2, 2, [-SQRT2, SQRT2], [0], []],
    ["abs(x^2-2)", -3, 3, [-SQRT2, SQRT2], [-SQRT2, 0, SQRT2], []],
    ["x*ln(x)", -1, 2, [1], [1 / E], []],
    ["ln(x)", -1, 2, [1], [], [0]],
    ["cbrt(x - 1/3)", -1, 1, [1 / 3], [], []],
    ["x^3", -1, 1.3, [0], [], []],
    ["x^2 + 10^-30", -1, 1, [], [0], []],
    ["(x-1)^2 + 10^-40", 0, 3, [], [1], []],
    ["(x-0.3)^2 - 10^-18", -9, 9, [0.3 - 1e-9, 0.3 + 1e-9], [0.3], []],
    ["x^4 - 4x^3 + 6x^2 - 4x + 1", -3, 3.1, [1], [1], []],
    ["1/(x^4 - 4x^2 + 4)", -3, 3, [], [0], [-SQRT2, SQRT2]],
    ["1/(x^2 - 2x + 1.000001)", -9, 9, [], [1], []],
    ["(x^2-1)/(x-1)", -3, 3, [-1], [], []],
    ["x^2/x", -3, 3, [], [], []],
    ["sin(x)/x", -4, 4, [-PI, PI], [], []],
    ["(1-cos(x))/x^2", -1, 1, [], [], []],
    ["exp(-x^2)", -50, 50, [], [0], []],
    ["exp(-1/x^2)", -2, 2, [], [], []],
    ["exp(-10^6*(x-0.3)^2)", -10, 10, [], [0.3], []],
    ["x + 10^-9/(x - pi)^2 - 4", 3.5, 5, [4 - 1e-9 / (4 - PI) ** 2], [], []],
    ["sin(x + 1)^2 + 10^-25", 0, 3, [], [PI / 2 - 1, PI - 1], []],
    ["tanh(1/(x^2 - 3)^2)", 1, 3, [], [], []],
    ["exp(-1/(x^2 - 2)^2)", 1, 3, [], [], []],
    ["ln(x) + 100", -1, 3, [], [], [0]],
    ["abs(x)/x", -2, 3, [], [], []],
    ["sign(sin(x))", 1, 7, [PI, 2 * PI], [], []],
    ["asin(sin(x + 1)) + 2", 0, 4, [], [PI / 2 - 1, 3 * PI / 2 - 1], []],
    ["sqrt(2-x^2) + 10^-8", -2, 2, [], [0], []],
    ["e^x/(1 + e^x)", -50, 50, [], [], []],
    ["x - floor(x)", -0.5, 2.5, [0, 1, 2], [], []],
    ["sin(x)^2 + cos(x)^2", -5, 5, [], [], []],
    ["gamma(x)", -1.2, 3, [], [-0.5040830082644554, 1.4616321449683623], [-1, 0]],
  ];
  for (const [text, from, to, roots, extrema, poles] of rows) {
    const found = await drawn(text, from, to);
    deepEqual(
      [text, found.roots, found.extrema!.map(({ x }) => x), found.poles, found.complete],
      [text, roots.map(ten), extrema.map(ten), poles.map(ten), undefined],
    );
  }
});

test("no line crosses a pole or a jump", async () => {
  const rows: [string, number[]][] = [
    ["tan(x)", [-PI / 2, PI / 2]],
    ["1/x^2", [0]],
    ["floor(x)", [-2, -1, 0, 1, 2]],
    ["x + floor(x/pi*2)/1000", [-PI / 2, 0, PI / 2]],
    ["x + 10^-9/(x - 1/3)", [1 / 3]],
    ["atan(1/x)", [0]],
    ["Piecewise((x, x < 1), (x + 1, True))", [1]],
  ];
  for (const [text, breaks] of rows) {
    const { lines, pixel } = await drawn(text, -2.5, 2.5);
    equal(lines.length, breaks.length + 1, text);
    for (const line of lines) {
      const [start, end] = [line[0][0] + pixel.x / 5, line.at(-1)![0] - pixel.x / 5];
      ok(breaks.every((x) => x < start || x > end), `${text} from ${start} to ${end}`);
    }
  }
});

test("jumps and holes get open and closed dots, and a corner none", async () => {
  const dots = async (text: string) => {
    const { count, lines } = await drawn(text, -1.5, 1.5);
    return [count("open"), count("closed"), lines.length];
  };
  deepEqual(await dots("floor(x)"), [3, 3, 4]);
  deepEqual(await dots("sin(x)/x"), [1, 0, 2]);
  deepEqual((await dots("cos(1/x)")).slice(0, 2), [0, 0]);
  deepEqual(await dots("abs(x) + 1"), [0, 0, 1]);
});

test("nothing is drawn where a function is not real", async () => {
  const { lines, pixel } = await drawn("sqrt(1-x^2)", -3, 3);
  equal(lines.length, 1);
  ok(Math.abs(lines[0][0][0] + 1) < pixel.x / 5 && Math.abs(lines[0].at(-1)![0] - 1) < pixel.x / 5);
  const sliver = await drawn("sqrt(10^-8 - (x-0.123)^2)", -10, 10);
  deepEqual(sliver.roots, [0.1229, 0.1231]);
});

test("a spike far narrower than a pixel is drawn to its full height", async () => {
  for (const text of ["exp(-10^6*(x-0.3)^2)", "x^2/1000 - x/1000 + exp(-10^14*(x-1/3)^2)"]) {
    const { lines } = await drawn(text, -10, 10);
    const top = Math.max(...lines.flat().map(([, y]) => y));
    ok(Math.abs(top - 1) < 0.005, `${text} reaches ${top}`);
  }
});

test("the line agrees with plain dense sampling, to a pixel", async () => {
  let state = 7;
  const next = (size: number) => ((state = state * 48271 % 2147483647) % 2001 - 1000) * size / 1000;
  for (let round = 0; round < 12; round++) {
    const [a, b, c, d] = [next(3), next(6), next(1), next(4)];
    const f = (x: number) => a * Math.sin(b * x) + c * x * x + 2 / (1 + 50 * (x - d) ** 2);
    const text = `(${a})*sin((${b})*x) + (${c})*x^2 + 2/(1 + 50*(x - (${d}))^2)`;
    const { lines: [line], pixel, roots, extrema } = await drawn(text, -5, 5);
    const xs = Array.from({ length: 20_001 }, (_, i) => -5 + i / 2000);
    const changes = (values: number[]) => values.filter((y, i) => y * values[i + 1] < 0).length;
    equal(roots!.length, changes(xs.map(f)), text);
    equal(extrema!.length, changes(xs.slice(1).map((x, i) => f(x) - f(xs[i]))), text);
    let at = 0;
    for (const x of xs) {
      while (at + 2 < line.length && line[at + 1][0] < x) at++;
      const [[x0, y0], [x1, y1]] = [line[at], line[at + 1]];
      const slope = (y1 - y0) / (x1 - x0);
      const gap = Math.abs(y0 + slope * (x - x0) - f(x));
      ok(gap <= pixel.y + Math.abs(slope) * pixel.x, `${text} at ${x}`);
    }
  }
});

test("what cannot be followed or listed is said, and what is listed is true", async () => {
  const wild = await drawn("sin(1/x)", -1, 1);
  equal(wild.complete, false);
  match(wild.notes!.join(), /could not be followed.*Only 40 of the roots and extrema/);
  for (const root of wild.roots!) ok(Math.abs(Math.sin(1 / root)) < 1e-6);
  ok(wild.lines.every((line) => line[0][0] > -wild.pixel.x || line.at(-1)![0] < wild.pixel.x));
  deepEqual(wild.poles, []);
  for (const { y } of (await drawn("sin(x/(x^2 - 1/3))", -4, 0)).extrema!) equal(Math.abs(y), 1);
  match((await drawn("floor(x)", -2, 3)).notes![0], /is 0 from 0 to 1, which roots leaves out/);
  match((await drawn("exp(x)", 0, 1000)).notes!.join(), /beyond ±1e300/);
  equal((await drawn("ln(-ln(x))", -1, 2)).complete, false);
  const sampled = await drawn("zeta(x)", -3, 3);
  deepEqual([sampled.roots, sampled.poles, sampled.complete], [[-2], [1], false]);
});

test("a range that is left out takes in the features, and little more", async () => {
  const rows: [string, number, number][] = [
    ["(x - 100)*(x - 300)", 100, 300],
    ["sin(x)", -2 * PI, 2 * PI],
    ["sin(100x)", -PI / 50, PI / 50],
    ["cos(x/100)", -200 * PI, 200 * PI],
    ["sqrt(1-x^2)", -1, 1],
    ["sin(1/x)", -2 / PI, 2 / PI],
    ["exp(-10^6*(x-0.3)^2)", 0.2985, 0.3015],
    ["exp(-(x-50)^2/200)", 30, 70],
  ];
  for (const [text, low, high] of rows) {
    const { from, to } = await drawn(text);
    ok(from! < low && to! > high && to! - from! < 3 * (high - low), `${text}: ${from} to ${to}`);
  }
  const half = await drawn("(x - 2)*(x + 50)", 0);
  deepEqual([half.from, half.roots], [0, [2]]);
});

test("functions may be named, share any one variable, and lie over data", async () => {
  const { series, svg } = await plot({ functions: ["h(t) = 20t − 5t²", "y = 15"], from: 0, to: 5 });
  deepEqual(series[0].extrema, [{ kind: "maximum", x: 2, y: 20 }]);
  match(svg, />t<\/text>/);
  const over = await plot({ x: [1, 2, 3], y: [1, 4, 9], functions: ["x^2"] });
  deepEqual(over.series.map(({ label }) => label), ["data", "x^2"]);
  deepEqual((await drawn("diff(x^3 - 3x, x)", -2, 2)).roots, [-1, 1]);
});

test("what is no function of one variable over a range is refused with the cause", async () => {
  const of = (text: string, more = {}) => ({ functions: [text], ...more });
  await refused(of("x", { from: 2, to: 2 }), /range is empty/);
  await refused(of("x", { from: "pi", to: 3 }), /range is reversed/);
  await refused(of("x", { from: 1, to: 1 + 1e-12 }), /too narrow/);
  await refused(of("x", { from: "a", to: 1 }), /from must be a finite real number/);
  await refused(of("x", { to: "oo" }), /to must be a finite real number/);
  await refused(of("sqrt(-1 - x^2)"), /no real value/);
  await refused(of("ln(x)", { from: -5, to: -1 }), /no real value from -5 to -1/);
  await refused(of("x*y"), /one variable.*x, y/);
  await refused(of("a*x", { variable: "x" }), /one variable.*a, x/);
  await refused({ functions: ["x", "t"] }, /one variable/);
  await refused(of("x^2 + y^2 = 1"), /equation/);
  await refused(of("x = 3"), /equation/);
  await refused(of("x = y^2"), /equation/);
  await refused(of("2d6"), /dice/);
  await refused({ functions: ["x", "x +"] }, /item 2 of functions/);
  await refused({ functions: Array(9).fill("x") }, /at most 8 series/);
});
