import { bignumber } from "mathjs";
import { evaluate } from "../../mod.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";

function rowsOf(file: string) {
  return Deno.readTextFileSync(new URL(file, import.meta.url)).trim().split(/\r?\n/).slice(1)
    .map((row) => row.split("\t"));
}

Deno.test("twenty digits of every distribution are those of mpmath, far tails included", async () => {
  const rows = rowsOf("distributions.tsv");
  ok(rows.length > 700);
  const differences = [];
  for (const [call, reference] of rows) {
    const { result } = await evaluate(call, { digits: 20, timeout: 60 });
    const wanted = bignumber(reference);
    const isRight = wanted.minus(result).abs().lte(wanted.abs().times("0.51e-19"));
    if (!isRight) differences.push(`${call} is ${reference}, not ${result}`);
  }
  deepEqual(differences, []);
});

Deno.test("summaries, tests and finance agree with SciPy and mpmath", async () => {
  const rows = rowsOf("samples.tsv");
  ok(rows.length > 100);
  for (const [call, reference] of rows) {
    const { result } = await evaluate(call);
    const [got, wanted] = [result.replace(/(\w+):/g, '"$1":'), reference].map((text) =>
      JSON.parse(text)
    );
    const pairs = typeof wanted === "number"
      ? [[got, wanted]]
      : Object.keys(wanted).map((field) => [got[field], wanted[field]]);
    for (const [own, theirs] of pairs) {
      ok(
        Math.abs(own - theirs) <= 1e-10 * Math.abs(theirs),
        `${call} is ${reference}, not ${result}`,
      );
    }
  }
});

// NIST's Statistical Reference Datasets (itl.nist.gov/div898/strd) build these by rule: a centre,
// then pairs of values 0.1 below and above it. Doubles keep about 8 digits of the deviation.
Deno.test("data with a large offset give NIST's certified values", async () => {
  for (const whole of ["1", "1000000", "10000000"]) {
    const data = `a = ${whole}.1; b = ${whole}.3; xs = [${whole}.2${", a, b".repeat(500)}]`;
    equal((await evaluate(`${data}; [mean(xs), stdev(xs)]`)).result, `[${whole}.2, 0.1]`);
  }
});

Deno.test("an offset changes nothing but the intercept of a line, and nothing in a test", async () => {
  const [xs, ys] = [[1.1, 2.3, 2.9, 4.2, 5], [2.4, 4.1, 6.3, 8, 10.4]];
  const moved = (data: number[]) => `[${data.map((value) => `1e15 + ${value}`).join(", ")}]`;
  for (
    const call of [
      "linreg(x, y).slope",
      "linreg(x, y).stderr",
      "corr(x, y)",
      "ttest(x, y)",
      "anova(x, y)",
    ]
  ) {
    const near = await evaluate(call, {
      values: { x: `[${xs.join(", ")}]`, y: `[${ys.join(", ")}]` },
    });
    const far = await evaluate(call, { values: { x: moved(xs), y: moved(ys) } });
    equal(far.result, near.result);
  }
});

Deno.test("the line through NIST's Norris data has the certified values", async () => {
  const x = `[0.2, 337.4, 118.2, 884.6, 10.1, 226.5, 666.3, 996.3, 448.6, 777.0, 558.2, 0.4, 0.6,
    775.5, 666.9, 338.0, 447.5, 11.6, 556.0, 228.1, 995.8, 887.6, 120.2, 0.3, 0.3, 556.8, 339.1,
    887.2, 999.0, 779.0, 11.1, 118.3, 229.2, 669.1, 448.9, 0.5]`;
  const y = `[0.1, 338.8, 118.1, 888.0, 9.2, 228.1, 668.5, 998.5, 449.1, 778.9, 559.2, 0.3, 0.1,
    778.1, 668.8, 339.3, 448.9, 10.8, 557.7, 228.3, 998.0, 888.8, 119.6, 0.3, 0.6, 557.6, 339.3,
    888.0, 998.5, 778.9, 10.2, 117.6, 228.9, 668.4, 449.2, 0.2]`;
  const certified = {
    slope: "1.00211681802045",
    intercept: "-0.262323073774029",
    r_squared: "0.999993745883712",
    stderr: "0.000429796848199937",
    residual_sd: "0.884796396144373",
  };
  for (const [field, value] of Object.entries(certified)) {
    equal((await evaluate(`linreg(${x}, ${y}).${field}`)).result, value);
  }
});
