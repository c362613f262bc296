import { deepEqual, equal } from "../support/assert.ts";
import { checkAnswer, integral, solve } from "../../mod.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "an expression",
    "check_answer",
    String.raw`
    sin(2x) ; 2 sin(x) cos(x) → correct
    (x + 1)^2 ; x^2 + 1 → incorrect
    sqrt(x^2) ; x → incorrect
    sqrt(x^2) ; x ; assume: x > 0 → correct
    cbrt(x^3) ; abs(x) → incorrect
    log(x) + log(y) ; log(x y) → correct
    log(x y) ; log(x) + log(y) → incorrect
    (x^2 - 1)/(x - 1) ; x + 1 → correct
    x + 1 ; (x^2 - 1)/(x - 1) → incorrect // has no value
    min(x, 7000) ; x → incorrect
    exp(pi sqrt(163)) ; 262537412640768744 → incorrect
    pi ; 3.14 → correct // digits that it shows
    pi ; 3.1415 → incorrect // does not round
    sqrt(-4) ; 2i → correct
    1 + exp(-10^9) ; 1 → !Not settled
    x ; x + → !In answer
  `,
  ],
  [
    "calculus",
    "check_answer",
    String.raw`
    diff(x^3, x) ; f'(x) = 3x^2 → correct
    diff(x^3, x) ; -3x^2 → incorrect // off by a sign
    integrate(x exp(x), x) ; (x - 1)e^x + C → correct
    integrate(1/x, x) ; ln|x| + C → correct
    integrate(cos(2x), x) ; sin(2x) → incorrect // 2 times
    integrate(x, x) ; x^2/2 + floor(x) → incorrect // jumps
    integrate(x, x) ; integrate(x, x) → !repeats the problem
    integrate(x^x (1 + log(x)) + besselj(0, x) x, x) ; x^x + x besselj(1, x) → correct
    integrate(1/x^2, (x, -1, 1)) ; -2 → incorrect // diverges
    integrate(1/x, (x, 1, oo)) ; diverges → correct
    integrate(x^x, (x, 0, 1)) ; 0.7834 → correct
    limit((1 + 2/n)^n, n, oo) ; e^2 → correct
    limit(atan(x/10^200), x, oo) ; 0 → incorrect
    limit(sin(1/x), x, 0) ; DNE → correct
    limit(1/x, x, 0) ; oo → incorrect
    series(exp(x), x, 0, 3) ; 1 + x + x^2/2 + O(x^3) → correct
    series(exp(x), x, 0, 3) ; 1 + x + x^2 → incorrect
    idiff(x^2 + y^2 = 25, y, x, 2) ; -25/y^3 → correct // curve
  `,
  ],
  [
    "equations and inequalities",
    "check_answer",
    String.raw`
    solve(x^2 = 4, x) ; x = 2 or x = -2 → correct
    solve(x^2 = 4, x) ; [2] → incorrect // A missing root: x = -2
    solve(sqrt(x + 2) = x, x) ; [2, -1] → incorrect // A false root: x = -1
    x^2 - 2x - 1 = 0 ; x = 1 ± sqrt(2) → correct
    x^2 - 2x - 1 = 0 ; x = 2.41, x = -0.41 → correct // digits
    solve(exp(x/1000) = x, x) ; [-1000 LambertW(-1/1000)] → incorrect // missing
    solve(sin(x) = 0, x) ; pi k → correct
    solve(sin(x) = 0, x) ; 2 pi k → incorrect // x = pi
    x^2 + 1 = 0 ; no solution ; assume: x real → correct
    x + y = 3, x y = 2 ; (2, 1), (1, 2) → correct
    x + y = 3, x y = 2 ; x = 2, y = 1 → incorrect // missing
    x^2 > 25x ; (-∞, 0) ∪ (25, ∞) → correct
    x^2 > 25x ; x > 25 → incorrect // leaves out
    1/(x - 3) <= 4 ; x <= 3 or x >= 13/4 → incorrect // no solution
    (x - 2)^2 > 0 ; x != 2 → correct
  `,
  ],
];

Deno.test("check answer", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
});

Deno.test("the library gives verdicts, conditions and solutions as data", async () => {
  const { correct, counterexample } = await checkAnswer("max(0, 1 - abs(x - 40))", "0");
  deepEqual({ correct, counterexample }, { correct: false, counterexample: { x: "40" } });
  deepEqual((await integral("exp(a x)", { variable: "x", lower: 0, upper: 1 })).conditions, [
    "a != 0",
  ]);
  const { solutions, periods } = await solve("sin(x) = 1");
  deepEqual({ solutions, periods }, { solutions: [{ x: "pi/2" }], periods: { x: "2*pi" } });
  deepEqual((await solve("x^2 <= 4")).intervals, [{
    from: "-2",
    to: "2",
    from_included: true,
    to_included: true,
  }]);
  equal((await solve("x^2 = 4", { assume: "x negative" })).result, "[-2]");
});
