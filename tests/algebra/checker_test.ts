// Each check is given a true answer, which must pass, and then corruptions of it, which must not.
import { startJob } from "../../lib/numerics/budget.ts";
import { checkLimit, checkSeries } from "../../lib/algebra/check/approach.ts";
import { checkArea, checkDivergence } from "../../lib/algebra/check/area.ts";
import { checkEqual } from "../../lib/algebra/check/equality.ts";
import { hasOnlyRoots } from "../../lib/algebra/check/root_count.ts";
import { realCompleteness, standingAt } from "../../lib/algebra/check/roots.ts";
import { checkAntiderivative, checkDerivative } from "../../lib/algebra/check/slopes.ts";
import { findsAnotherSolution } from "../../lib/algebra/check/system.ts";
import { runJob } from "../../lib/algebra/job.ts";
import { readPoint } from "../../lib/algebra/syntax/read.ts";
import { sym } from "../../lib/algebra/tree/expr.ts";
import { firstChecked } from "../../lib/algebra/working.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";
import { readCases } from "./cases.ts";

const x = sym("x");
const NO_PARAMETERS = new Map();

function read(text: string) {
  startJob(() => false);
  return readPoint(text);
}

/** The first of `answers` must pass, and no other. */
function passesOnlyFirst<T>(passes: (answer: T) => unknown, ...answers: T[]) {
  deepEqual(answers.filter(passes), answers.slice(0, 1));
}

Deno.test("equality fails for a wrong branch, a near miss, or a decimal dressed as a fraction", () => {
  for (
    const [given, ...answers] of [
      ["sqrt(x^2)", "abs(x)", "x", "-x"],
      ["log(x^2)", "2 log(abs(x))", "2 log(x)"],
      ["atan(x) + atan(1/x)", "pi sign(x)/2", "pi/2"],
      ["abs(x - 500)", "sqrt((x - 500)^2)", "500 - x"],
      ["asin(sin(x))", "atan(sin(x)/abs(cos(x)))", "x"],
      ["sqrt(8)", "2 sqrt(2)", "2.8284271247461903", "768398401/271669860"],
      ["x^4 - 1", "(x - 1)(x + 1)(x^2 + 1)", "(x - 1)(x + 1)(x^2 + 1) + 10^-15"],
      ["sin(x)^2", "(1 - cos(2x))/2", "(1 + cos(2x))/2", "sin(x^2)"],
    ]
  ) passesOnlyFirst((answer) => checkEqual(read(given), read(answer)), ...answers);
});

Deno.test("a slope check fails for a wrong derivative or antiderivative", () => {
  passesOnlyFirst(
    (answer) => checkDerivative(read("x sqrt(x^2)"), x, 1, read(answer)),
    "2 abs(x)",
    "2x",
    "2.0000000001 abs(x)",
  );
  passesOnlyFirst(
    (answer) => checkAntiderivative(read("1/(2 + cos(x))"), x, read(answer)),
    "2 atan(tan(x/2)/sqrt(3))/sqrt(3)",
    "log(2 + cos(x))",
    "1.1547005384 atan(tan(x/2)/sqrt(3))",
  );
  passesOnlyFirst(
    (answer) => checkAntiderivative(read("1/(x sqrt(x^2 - 1))"), x, read(answer)),
    "atan(sqrt(x^2 - 1))",
    "asec(x)",
  );
});

Deno.test("an area check fails across a pole, and for a value that is only near", () => {
  const passes = (f: string, bounds: string[], answer: string) =>
    checkArea(read(f), x, bounds.map(read), read(answer));
  passesOnlyFirst((from) => passes("1/x^2", [from, "1"], `1/(${from}) - 1`), "1/2", "-1", "-1/3");
  equal(passes("1/x", ["-1", "1"], "0"), undefined);
  passesOnlyFirst(
    (answer) => passes("1/(2 + cos(x))", ["0", "2 pi"], answer),
    "2 pi/sqrt(3)",
    "0",
    "3.6275987",
  );
  passesOnlyFirst(
    (f) => checkDivergence(read(f), { x, target: read("0"), side: 1 }, ["0", "1/2"].map(read)),
    "1/x",
    "1/sqrt(x)",
    "log(x)",
    "1/(x log(x)^2)",
  );
});

Deno.test("a root fails if it is false, extraneous, or at a hole", () => {
  const standing = (f: string, root: string) =>
    standingAt(read(f), new Map([["x", read(root)]]), NO_PARAMETERS);
  for (
    const [f, ...roots] of [
      ["sqrt(x + 2) - x", "2", "-1"],
      ["x^2 - 2", "sqrt(2)", "1.4142135623730951", "665857/470832"],
      ["(x^2 - 4)/(x - 2)", "-2", "2"],
      ["log(x - 2) + log(x + 1) - log(4)", "3", "-2"],
    ]
  ) passesOnlyFirst((root) => standing(f, root) === "real", ...roots);
});

Deno.test("a list of roots fails if one is missing or repeated, or if it is empty without cause", () => {
  passesOnlyFirst(
    (roots) => hasOnlyRoots(read("(x^4 - 1)(x - 1)"), x, roots.map(read), NO_PARAMETERS),
    ["-1", "1", "I", "-I"],
    ["-1", "1"],
    ["1", "1", "I", "-I"],
    [],
  );
  const verdict = (f: string, known: number[]) =>
    realCompleteness(read(f), x, known, NO_PARAMETERS);
  equal(verdict("abs(x - 1) - 1000", [-999, 1001]), "proved");
  equal(verdict("abs(x - 1) - 1000", [1001]), "missing");
  equal(verdict("2^x - x^2", [2, 4]), "missing");
  equal(verdict("e^x - 10^9", []), "missing");
  equal(verdict("abs(x) - x", [0]), "interval");

  const solution = (p: string, q: string) => new Map([["x", read(p)], ["y", read(q)]]);
  const search = { isComplex: true, starts: 18, periods: [0, 0] };
  passesOnlyFirst(
    (solutions) =>
      !findsAnotherSolution(
        [read("x y - 12"), read("x + y - 7")],
        ["x", "y"],
        solutions,
        NO_PARAMETERS,
        search,
      ),
    [solution("3", "4"), solution("4", "3")],
    [solution("3", "4")],
    [],
  );
});

Deno.test("a limit or a series fails unless the values near the point bear it out", () => {
  const near = (point: string, side: 1 | -1) => ({ x, target: read(point), side });
  const limitPasses = (f: string, point: string) => (answer?: string) =>
    checkLimit(read(f), near(point, -1), answer === undefined ? undefined : read(answer));
  passesOnlyFirst(limitPasses("(1 + 1/x)^x", "oo"), "e", "1", "2.71828", "oo", undefined);
  passesOnlyFirst(limitPasses("1/x", "0"), "-oo", "oo", "0", undefined);
  passesOnlyFirst(limitPasses("sin(1/x)", "0"), undefined, "0", "1");
  passesOnlyFirst(
    (terms) => checkSeries(read("tan(x)"), near("0", 1), read(terms), 6),
    "x + x^3/3 + 2x^5/15",
    "x + x^3/3",
    "x + x^3/3 + x^5/5",
  );
});

Deno.test("no answer to a case passes once a millionth is added to it", () => {
  let corrupted = 0;
  for (const { tool, args } of readCases("textbook")) {
    if (!["simplify", "expand", "factor", "derivative", "integral"].includes(tool)) continue;
    if ("lower" in args) continue;
    const { result } = runJob(
      { operation: tool, args } as Parameters<typeof runJob>[0],
      () => false,
    );
    const [given, variable] = [read(`${args.expression}`), sym(`${args.variable ?? "x"}`)];
    const answer = read(`(${result})*(1 + 10^-6) + ${variable.name}/10^6`);
    const verified = tool === "derivative"
      ? checkDerivative(given, variable, Number(args.order ?? 1), answer)
      : tool === "integral"
      ? checkAntiderivative(given, variable, answer)
      : checkEqual(given, answer);
    equal(verified, undefined, `${tool} ${args.expression}`);
    corrupted++;
  }
  ok(corrupted > 150);
});

Deno.test("a rejected answer falls to the next proposer, and at last to none", () => {
  const check = (answer: string) => checkEqual(read("sqrt(x^2)"), read(answer)) && answer;
  equal(firstChecked({ careless: () => "x", careful: () => "abs(x)" }, check), "abs(x)");
  equal(firstChecked({ careless: () => "x", silent: () => undefined }, check), undefined);
});
