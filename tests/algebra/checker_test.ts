// Each check is given a true answer, which must pass, and then corruptions of it, which must not.
import { deepEqual, equal } from "../support/assert.ts";
import { checkArea } from "../../lib/algebra/check/area.ts";
import { checkDivergence } from "../../lib/algebra/check/divergence.ts";
import { checkEqual } from "../../lib/algebra/check/equality.ts";
import { checkLimit } from "../../lib/algebra/check/limits.ts";
import { hasOnlyRoots } from "../../lib/algebra/check/root_count.ts";
import { searchForRoots } from "../../lib/algebra/check/root_search.ts";
import { standingAt } from "../../lib/algebra/check/roots.ts";
import { checkSeries } from "../../lib/algebra/check/series.ts";
import { checkAntiderivative, checkDerivative } from "../../lib/algebra/check/slopes.ts";
import { anotherSolution } from "../../lib/algebra/check/system.ts";
import type { Verdict } from "../../lib/algebra/check/verdict.ts";
import { sym } from "../../lib/algebra/expression/tree.ts";
import { newContext } from "../../lib/algebra/methods.ts";
import { read as readAssuming } from "./trees.ts";

const x = sym("x");
const NO_PARAMETERS = new Map();
const read = (text: string) => readAssuming(text);

function holds(verdict: Verdict | boolean) {
  return typeof verdict === "boolean" ? verdict : verdict.outcome === "holds";
}

/** The first of `answers` must pass, and no other. */
function passesOnlyFirst<T>(passes: (answer: T) => Verdict | boolean, ...answers: T[]) {
  deepEqual(answers.filter((answer) => holds(passes(answer))), answers.slice(0, 1));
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
  equal(holds(passes("1/x", ["-1", "1"], "0")), false);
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
    searchForRoots(read(f), { x, point: NO_PARAMETERS, from: -Infinity, to: Infinity }, known)
      .outcome;
  equal(verdict("abs(x - 1) - 1000", [-999, 1001]), "proved");
  equal(verdict("abs(x - 1) - 1000", [1001]), "missing");
  equal(verdict("2^x - x^2", [2, 4]), "missing");
  equal(verdict("e^x - 10^9", []), "missing");
  equal(verdict("abs(x) - x", [0]), "interval");

  const solution = (p: string, q: string) => new Map([["x", read(p)], ["y", read(q)]]);
  const search = { isComplex: true, starts: 18, periods: [0, 0] };
  passesOnlyFirst(
    (solutions) =>
      !anotherSolution(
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

Deno.test("equality is tried at every corner, jump and scale", () => {
  for (
    const [given, ...answers] of [
      ["max(0, 1 - abs(x - 40))", "(1 - abs(x - 40) + abs(1 - abs(x - 40)))/2", "0"],
      ["floor(x) + 1", "floor(x + 1)", "ceiling(x)"],
      ["sign(x)^2", "abs(sign(x))", "1"],
      ["sign((x^2 - 2)^2)", "abs(sign(x^2 - 2))", "1"],
      ["1 + exp(-10^6 (x - 0.3)^2)", "1 + 1/exp((1000x - 300)^2)", "1"],
      [
        "abs(x - 1) + abs(x - 1 - 10^-30)",
        "abs(1 - x) + abs(1 + 10^-30 - x)",
        "abs(2x - 2 - 10^-30)",
      ],
      ["max(0, 1 - abs(x - 40) - abs(y - 70))", "-min(0, abs(x - 40) + abs(y - 70) - 1)", "0"],
      ["cos(x/10^50)", "1 - 2 sin(x/10^50/2)^2", "1"],
      ["abs(f(x))", "sqrt(f(x)^2)", "f(x)"],
    ]
  ) passesOnlyFirst((answer) => checkEqual(read(given), read(answer)), ...answers);
});

Deno.test("a limit is followed past every scale that its constants set", () => {
  for (
    const [f, ...answers] of [
      ["x/(1 + x/10^30)", "10^30", "oo"],
      ["1/log(x)", "0", "1/1000"],
      ["atan(x/10^200)", "pi/2", "0"],
      ["x^0.001/log(x)", "oo", "0"],
      ["x^100/exp(x^0.01)", "0", "oo"],
      ["1000 log(x)/(1000 + log(x))", "1000", "oo"],
      ["x (1 + sin(x))", undefined, "oo"],
      ["x (2 + sin(x))", "oo", undefined],
      ["sin(x)/(1 + x/10^30)", "0", undefined],
    ]
  ) {
    const approach = { x, target: read("oo"), side: -1 } as const;
    passesOnlyFirst(
      (answer) => checkLimit(read(f!), approach, answer ? read(answer) : undefined),
      ...answers,
    );
  }
  equal(
    holds(checkLimit(read("(1 - x)^x"), { x, target: read("oo"), side: -1 }, read("oo"))),
    false,
  );
});

Deno.test("an area takes in narrow peaks, and divergence is not a slow or late convergence", () => {
  const whole = ["-oo", "oo"].map(read);
  passesOnlyFirst(
    (answer) => checkArea(read("exp(-(x - 300)^2)"), x, whole, read(answer)),
    "sqrt(pi)",
    "0",
  );
  passesOnlyFirst(
    (answer) =>
      checkArea(read("1 + max(0, 1 - abs(x - 40))"), x, ["0", "1000"].map(read), read(answer)),
    "1001",
    "1000",
  );
  passesOnlyFirst(
    (f) => checkDivergence(read(f), { x, target: read("0"), side: 1 }, ["0", "1"].map(read)),
    "1/x",
    "x^-0.999",
    "1/(x + 10^-100)",
  );
  passesOnlyFirst(
    (f) => checkDivergence(read(f), { x, target: read("oo"), side: -1 }, ["1", "oo"].map(read)),
    "sin(x)",
    "sin(x)/x",
    "sin(x^2)",
  );
});

Deno.test("the search for roots sees those that touch zero, lie at a corner, or need a whole exponent", () => {
  const line = { x, point: NO_PARAMETERS, from: -Infinity, to: Infinity };
  for (
    const f of [
      "abs(cos(x) - x)",
      "(cos(x) - x)^2",
      "(-2)^x - 4",
      "abs(x - 3) + sqrt(x - 3)",
      "log(x) + 100",
    ]
  ) {
    equal(searchForRoots(read(f), line, []).outcome, "missing", f);
  }
  equal(searchForRoots(read("9^x - 2*6^x + 3*4^x"), line, []).outcome, "proved");
  equal(
    searchForRoots(read("exp(x/1000) - x^2"), line, [-0.9995003748336, 1.000500375167]).outcome,
    "missing",
  );
  equal(searchForRoots(read("exp(x) + x^2"), line, []).outcome, "proved");
  equal(searchForRoots(read("sqrt(x + 1) - sqrt(x) - 5"), line, []).outcome, "sampled");
});

Deno.test("a rejected answer falls to the next method, and at last to none", () => {
  const check = (answer: string) =>
    holds(checkEqual(read("sqrt(x^2)"), read(answer))) ? answer : undefined;
  equal(
    newContext().firstChecked({ careless: () => "x", careful: () => "abs(x)" }, check),
    "abs(x)",
  );
  equal(
    newContext().firstChecked({ careless: () => "x", silent: () => undefined }, check),
    undefined,
  );
});
