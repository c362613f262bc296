import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "operations nest, and their conditions reach the outer answer",
    "simplify",
    String.raw`
    integrate(3x + 4y, (x, 0, 4), (y, 0, 2)) → 80
    integrate(1, (z, 0, 1 - x - y), (y, 0, 1 - x), (x, 0, 1)) → 1/6
    integrate(1, (y, -sqrt(R^2 - x^2), sqrt(R^2 - x^2)), (x, -R, R)) → pi*R**2 // R > 0
    integrate(exp(-x y), (y, 0, oo), (x, 1, 2)) → log(2)
    integrate(exp(-(x - 1) y) sin(y), (y, 0, oo), (x, 0, 3)) → !depends on the sign
    \int_0^1 \int_0^x (x + 2y) \, dy \, dx → 2/3
    2 integrate(exp(a x), (x, 0, 1)) → 2*(exp(a)/a - 1/a) // a ≠ 0
    integrate(exp(a x), (x, 0, 1)).subs(a, 0) → 1
    integrate(1/x, (x, 0, 1)) + 1 → !the integral diverges
    diff(x^x, x).subs(x, 2) → 4*log(2) + 4
    diff(abs(x), x).subs(x, 0) → !holds only where x ≠ 0
    diff(x^2/x, x).subs(x, 0) → !holds only where x ≠ 0
    diff(x^2 y^3, x, y, 2) → 12*x*y
    diff(integrate(exp(-t^2), (t, 0, x^2)), x) → 2*x*exp(-x**4)
    idiff(x^2 + y^2 = 25, y, x) → -x/y
    limit((diff(sin(x), x) - 1)/x^2, x, 0) → -1/2
    limit(1/x, x, 0, "-") → -oo
    limit(1/x, x, 0) + 1 → !does not exist
    apart(1/(x^2 - 1)) → -1/(2*(x + 1)) + 1/(2*(x - 1))
    div(5x^2 + 2, x - 3) → (5*x + 15, 47)
    maximum(x exp(-x), x, Interval(0, 5)) → exp(-1) // x = 1
    minimum(x^3 - 3x, x, Interval(-3, 2)) → -18
    maximum(atan(x), x) → pi/2 // not reached
    maximum(x (L - x), x, Interval(0, L)) → L**2/4 // L > 0
    maximum(x, x, Interval(2, 1)) → !range is empty
    diff(x^2, 3) → !needs a variable
  `,
  ],
  [
    "definitions, unknown functions and assumptions",
    "simplify",
    String.raw`
    f(x) = x^3; f'(2) → 12
    f(x) = x^2; g(x) = x + 1; f(g(a)) → (a + 1)**2
    y = x^2; diff(y, x) → 2*x
    x = 2; diff(x^3, x) → 12
    f(x) = a x; a = 3; f(2) → 6
    a = b; b = a; a + 1 → !circle
    f(x) = x; f(1, 2) → !defined with 1
    a = 2; x → x // a is defined but not used
    diff(f(x) g(x), x) → f(x)*Derivative(g(x), x) + g(x)*Derivative(f(x), x)
    sqrt(x^2) ; assume: x > 0 → x // Assumed x > 0
    cos(n pi) ; assume: n integer → (-1)**n
    x + x ; assume: y > 0 → 2*x // has no y
    x ; assume: x > 2, x < 1 → !No value of x
    x ; assume: x is purple → !Cannot read
    sign(x)^2 → sign(x)**2
  `,
  ],
  [
    "a value waits for the operation whose variable it is",
    "evaluate",
    String.raw`
    diff(x^3, x) ; {"x": 2} → 12
    2 integrate(x^x, (x, 0, 1)) → 1.56686102142427
  `,
  ],
  [
    "solve takes operations and assumptions",
    "solve",
    String.raw`
    diff(x^3 - 3x^2 - 9x, x) = 0 → [-1, 3]
    diff(abs(x^2 - 1), x) = 0 → [0] // Left out x = 1
    x^2 = 4 ; x ; assume: x > 0 → [2]
    x^3 = 8 ; x ; assume: x real → [2]
    x + y = 3, x - y = 1 → [{x: 2, y: 1}]
  `,
  ],
];

Deno.test("nested operations", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
});
