// Closed forms beside plain stepping, and the checks beside answers that have been spoiled.
import { deepEqual, ok } from "../support/assert.ts";
import { type Job, runJob } from "../../lib/algebra/job.ts";
import type { CheckResult } from "../../lib/algebra/result.ts";
import { lehmerFractions } from "../../lib/numerics/lehmer.ts";
import { withLoading } from "../../lib/on_demand.ts";

const random = lehmerFractions(13);
const small = () => Math.floor(random() * 7) - 3;
const run = (operation: string, args: unknown, format?: string) =>
  withLoading(() => runJob({ operation, args, format } as Job, () => false));
const valueOf = async (expression: string, values: Record<string, string>) =>
  Number((await run("evaluate", { expression, values })).result);
const isClose = (a: number, b: number) => Math.abs(a - b) <= 1e-6 * (1 + Math.abs(b));

Deno.test("a solution of a forced equation is where many small steps lead", async () => {
  const forcings: [string, (x: number) => number][] = [
    ["x*exp(x)", (x) => x * Math.exp(x)],
    ["cos(x)", Math.cos],
    ["Heaviside(x - 1/2)*x", (x) => x > 0.5 ? x : 0],
  ];
  for (let i = 0; i < 12; i++) {
    const [p, q, height, speed] = [small(), small(), small(), small()];
    const [text, forcing] = forcings[i % forcings.length];
    const equation = `y'' + (${p})*y' + (${q})*y = ${text}, y(0) = ${height}, y'(0) = ${speed}`;
    const count = 20_000;
    let [y, v] = [height, speed];
    for (let k = 0; k < count; k++) {
      const [h, push] = [1 / count, forcing((k + 0.5) / count)];
      const [midY, midV] = [y + h * v / 2, v + h * (push - p * v - q * y) / 2];
      [y, v] = [y + h * midV, v + h * (push - p * midV - q * midY)];
    }
    const { result } = await run("solve", { equation });
    ok(isClose(await valueOf(result, { x: "1" }), y), `${equation}: ${result}`);
  }
});

Deno.test("the closed form of a recurrence gives the terms that a loop does", async () => {
  for (let i = 0; i < 12; i++) {
    const [p, q, base] = [small(), small() || 1, small() || 2];
    const terms = [small(), small()];
    const equation = `a(n) = (${p})*a(n-1) + (${q})*a(n-2) + n*(${base})^n, a(0) = ${
      terms[0]
    }, a(1) = ${terms[1]}`;
    for (let n = 2; n <= 9; n++) terms.push(p * terms[n - 1] + q * terms[n - 2] + n * base ** n);
    const { result } = await run("solve", { equation });
    ok(
      isClose(await valueOf(`${result} + 1/2`, { n: "9" }), terms[9] + 0.5),
      `${equation}: ${result}`,
    );
    deepEqual((await run("solve", { equation, at: "9" })).result, `${terms[9]}`);
  }
});

Deno.test("a transform is the area that the midpoint rule gives, and its inverse leads back", async () => {
  for (let i = 0; i < 6; i++) {
    const [a, b, power] = [small(), small(), i % 3];
    const f = `t^${power}*exp(${a}*t)*cos(${b}*t + 1)*Heaviside(t - 1/4)`;
    const at = (t: number) => t ** power * Math.exp(a * t) * Math.cos(b * t + 1);
    let area = 0;
    for (let t = 0.25 + 5e-5; t < 20; t += 1e-4) area += 1e-4 * at(t) * Math.exp(-5 * t);
    const { result } = await run("simplify", { expression: `laplace(${f})` });
    ok(isClose(await valueOf(result, { s: "5" }), area), `${f}: ${result}`);
    ok(isClose(await valueOf(`ilaplace(${result})`, { t: "1" }), at(1)), result);
  }
});

/** Each problem with its variable. None has a constant that could take up a change. */
const PROBLEMS = [
  ["dsolve(y'' + 4y = x, y(0) = 3, y'(0) = 8)", "x"],
  ["dsolve(y' = y^2, y(0) = 1/9)", "x"],
  ["dsolve(x y' + 2y = x^2, y(1) = 1)", "x"],
  ["dsolve(y'' + y = DiracDelta(t - 1), y(0) = 1, y'(0) = 0)", "t"],
  ["dsolve(y' = -k y + 1, y(0) = 2)", "x"],
  ["rsolve(a(n) = a(n-1) + 2a(n-2), a(0) = 2, a(1) = 7)", "n"],
  ["laplace(t sin(t) + Heaviside(t - 2))", "s"],
  ["ilaplace(exp(-s)/(s^2 + 1) + 1/s^2)", "t"],
];

Deno.test("check_answer passes each answer, and none that has been spoiled", async () => {
  const misjudged = [];
  for (const [problem, x] of PROBLEMS) {
    const { result } = await run("simplify", { expression: problem });
    const spoiled = [
      `-(${result})`,
      `(${result})*(1 + 10^-25)`,
      `${result} + ${x}^3/10^20`,
      `${result} + Heaviside(${x} - 7)*(${x} - 7)^3`,
      `${result} + Heaviside(${x} - 5/2) - Heaviside(${x} - 31/10)`,
    ];
    for (const answer of [result, ...spoiled]) {
      const { correct } = await run("check_answer", { problem, answer }) as CheckResult;
      if (correct !== (answer === result)) misjudged.push(`${problem}: ${answer}`);
    }
  }
  deepEqual(misjudged, []);
});

Deno.test("the steps name the method's own objects, and the answer is typeset", async () => {
  const equation = "y'' - 3y' + 2y = e^x, y(0) = 0, y'(0) = 1";
  const wanted = {
    steps: "The characteristic equation is r^2 - 3r + 2 = 0",
    latex: String.raw`\implies y{\left(x \right)} =`,
    mathml: "<msup>",
  };
  for (const [format, part] of Object.entries(wanted)) {
    const { formatted = "" } = await run("solve", { equation }, format);
    ok(formatted.includes(part), formatted);
  }
  deepEqual((await run("solve", { equation: "y' = y^2, y(0) = 1" })).conditions, ["x < 1"]);
});
